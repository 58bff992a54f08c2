"""A slow, plain solver, written from the rules alone. It shares no code with the engines."""

import math
from collections import defaultdict
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve


class State(NamedTuple):
    stacks: tuple  # None for a seat that is out
    pot: int
    turn: int
    spun: frozenset


class Table:
    def __init__(self, variant, state):
        self.rules, self.stacks = variant, list(state.stacks)
        self.pot, self.turn, self.spun = state.pot, state.turn, set(state.spun)

    def seats_in(self):
        return [seat for seat, stack in enumerate(self.stacks) if stack is not None]

    def pay(self, seat, amount):
        if self.stacks[seat] >= amount:
            self.take(seat, -amount)
        else:
            self.pot += self.stacks[seat]
            self.stacks[seat] = None

    def take(self, seat, amount):
        self.stacks[seat] += amount
        self.pot -= amount

    def eat(self, seat, wants_to):
        if wants_to and self.stacks[seat]:
            self.stacks[seat] -= 1

    def ante(self):
        self.spun = set()
        if any(self.stacks[seat] >= self.rules.ante for seat in self.seats_in()):
            for seat in self.seats_in():
                self.pay(seat, self.rules.ante)

    def broke_check(self):
        if self.rules.out_when == "broke" and any(self.stacks):
            self.stacks = [stack or None for stack in self.stacks]

    def spin_in_turn(self, face, eats):
        rules, seat = self.rules, self.turn
        if face == "gimel":
            self.take(seat, self.pot)
        if face == "hey":
            self.take(seat, (math.ceil if rules.hey_rounding == "up" else math.floor)(self.pot / 2))
        if face == "shin":
            self.pay(seat, rules.shin_cost)
        self.eat(seat, eats)
        self.spun.add(seat)
        extra = {
            "never": False,
            "each_round": self.spun >= set(self.seats_in()),
            "after_last_seat": max(self.seats_in()) <= seat,
            "each_spin": True,
        }
        if self.pot <= rules.refill_at or extra[rules.extra_ante]:
            self.ante()
        self.broke_check()
        self.turn += 1

    def spin_together(self, throws):
        cost = self.rules.shin_cost
        threw = defaultdict(list)
        for seat, (face, _) in throws.items():
            threw[face].append(seat)
        if threw["shin"] == self.seats_in() and all(self.stacks[s] < cost for s in throws):
            return
        for seat in threw["shin"]:
            self.pay(seat, cost)
        if self.pot >= len(threw["hey"]):
            for seat in threw["hey"]:
                self.take(seat, 1)
        share = self.pot // max(1, len(threw["gimel"]))
        for seat in threw["gimel"]:
            self.take(seat, share)
        for seat, (_, eats) in throws.items():
            self.eat(seat, eats)
        self.ante()
        self.broke_check()

    def state(self):
        seats = self.seats_in()
        turn = next((seat for seat in seats if seat >= self.turn), seats[0])
        spun = self.spun & set(seats) if self.rules.extra_ante == "each_round" else ()
        return State(tuple(self.stacks), self.pot, turn, frozenset(spun))


def start(variant):
    stacks = variant.stacks or [variant.pieces] * variant.players
    stacks = [None if seat in (variant.out or ()) else n for seat, n in enumerate(stacks, 1)]
    table = Table(variant, State(tuple(stacks), variant.pot or 0, (variant.turn or 1) - 1, ()))
    backwards = sorted(table.seats_in(), key=lambda seat: (table.turn - 1 - seat) % len(stacks))
    table.spun = set(backwards[: variant.spins_since_ante or 0])
    if table.pot <= (variant.refill_at or 0):
        table.ante()
    table.broke_check()
    return table.state()


def successors(variant, state):
    weights = {face: getattr(variant, f"{face}_weight") for face in ("nun", "gimel", "hey", "shin")}
    chances = {
        (face, eats): weight / sum(weights.values()) * chance
        for face, weight in weights.items()
        for eats, chance in [(True, variant.eat_chance), (False, 1 - variant.eat_chance)]
        if weight and chance
    }
    throwers = Table(variant, state).seats_in() if variant.play == "simultaneous" else [state.turn]
    found = defaultdict(float)
    for throws in product(chances, repeat=len(throwers)):
        table = Table(variant, state)
        if variant.play == "simultaneous":
            table.spin_together(dict(zip(throwers, throws, strict=True)))
        else:
            table.spin_in_turn(*throws[0])
        found[table.state()] += math.prod(chances[throw] for throw in throws)
    return found


def limit_of(variant):
    limits = [variant.spin_limit] if variant.spin_limit else []
    if variant.time_limit_minutes:
        seconds = Fraction(str(variant.time_limit_minutes)) * 60
        counted = 1 - Fraction(str(variant.bad_spin_chance))
        limits.append(math.floor(seconds * counted / Fraction(str(variant.seconds_per_spin))))
    return min(limits, default=None)


def solve(variant):
    states, moves = [start(variant)], []
    numbers, depths, limit = {states[0]: 0}, [0], limit_of(variant)
    for number, state in enumerate(states):  # grows as it goes
        if len(Table(variant, state).seats_in()) > 1 and depths[number] != limit:
            for after, chance in successors(variant, state).items():
                if after not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                    depths.append(depths[number] + 1)
                moves.append((numbers[after], number, chance))
    to, origin, chance = np.array(moves).reshape(-1, 3).T
    step = sparse.csc_array((chance, (to.astype(int), origin.astype(int))), (len(states),) * 2)

    stacks = np.array([[-1 if n is None else n for n in state.stacks] for state in states])
    players = (stacks >= 0).sum(axis=1)
    playing = players > 1
    all_in = playing & (players == stacks.shape[1] - len(variant.out or ()))
    leads = stacks == stacks.max(axis=1, keepdims=True)
    shares = leads / leads.sum(axis=1, keepdims=True)

    first = now = np.eye(1, len(states))[0]
    lasting, visits, weighted = [], 0 * first, 0 * first
    while len(lasting) < limit if limit else (not lasting or lasting[-1] > 0.005):
        visits, weighted = visits + now, weighted + (2 * len(lasting) + 1) * now
        lasting.append(now @ playing)
        now = step @ now
    if not limit:
        system = sparse.csc_array(sparse.eye_array(len(states)) - step)
        visits, now = spsolve(system, first), 0 * first
        weighted = 2 * spsolve(system, visits) - visits
    mean, first_out = visits @ playing, visits @ all_in
    return {
        "mean": mean,
        "variance": weighted @ playing - mean**2,
        "first_out": first_out,
        "first_out_variance": weighted @ all_in - first_out**2,
        "win_chances": (visits * ~playing + now) @ shares,
        "limit_chance": now @ playing if limit else None,
        "finished": 1 - np.array(lasting + ([0] if limit else [])),
    }
