"""A slow, plain solver, written from the rules alone. It shares no code with the engines."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu


class State(NamedTuple):
    stacks: tuple  # None for a seat that is out
    pot: int
    turn: int
    spun: frozenset = frozenset()
    spins: int = 0  # counted only while the stakes may still double
    rounds: int = 0  # complete ones, counted only under a round limit
    opens_round: bool = True
    ending: str | None = None


@cache
def spins_in(variant, minutes):
    seconds = Fraction(str(minutes)) * 60 * (1 - Fraction(str(variant.bad_spin_chance)))
    return math.floor(seconds / Fraction(str(variant.seconds_per_spin)))


class Table:
    def __init__(self, variant, state):
        self.rules = variant
        vars(self).update(state._asdict(), stacks=list(state.stacks), spun=set(state.spun))

    def seats_in(self):
        return [seat for seat, stack in enumerate(self.stacks) if stack is not None]

    def stake(self, opening_stake):
        minutes, played = self.rules.double_stakes_minutes, self.rules.spins_played + self.spins
        return opening_stake * 2 ** (played // spins_in(self.rules, minutes) if minutes else 0)

    def pot_is_low(self):
        return self.rules.refill != "never" and self.pot <= self.stake(self.rules.refill_at or 0)

    def pay(self, seat, amount):
        if self.stacks[seat] >= amount:
            self.take(seat, -amount)
        else:
            self.pot += self.stacks[seat]
            self.stacks[seat] = 0 if self.rules.out_when == "never" else None

    def take(self, seat, amount):
        self.stacks[seat] += amount
        self.pot -= amount

    def eat(self, seat, wants_to):
        if wants_to and self.stacks[seat]:
            self.stacks[seat] -= 1

    def ante(self):
        self.spun = set()
        self.everyone_pays(self.stake(self.rules.ante))

    def everyone_pays(self, amount):
        if any(self.stacks[seat] >= amount for seat in self.seats_in()):
            for seat in self.seats_in():
                self.pay(seat, amount)

    def act(self, seat, face):
        rounded = math.ceil if self.rules.hey_rounding == "up" else math.floor
        amount = self.stake(
            getattr(self.rules, "shin_cost" if face == "shin" else f"{face}_amount")
        )
        match getattr(self.rules, f"{face}_does"):
            case "take_all":
                self.take(seat, self.pot)
            case "take_half":
                self.take(seat, rounded(self.pot / 2))
            case "take":
                self.take(seat, min(amount, self.pot))
            case "pay":
                self.pay(seat, amount)
            case "match_pot":
                self.pay(seat, self.pot)
            case "lose_all":
                self.pay(seat, self.stacks[seat])
            case "everyone_pays":
                self.everyone_pays(amount)

    def broke_check(self, next_to_spin=0):
        def going_round(first):
            return sorted(self.seats_in(), key=lambda seat: (seat - first) % len(self.stacks))

        for seat in going_round(next_to_spin) if self.rules.loan else ():
            lender = max(going_round(seat), key=self.stacks.__getitem__)
            if self.stacks[seat] == 0 and self.stacks[lender] - self.rules.loan >= self.rules.loan:
                self.stacks[lender] -= self.rules.loan
                self.stacks[seat] += self.rules.loan
        if self.rules.out_when == "broke" and any(self.stacks):
            self.stacks = [stack or None for stack in self.stacks]

    def count_a_spin(self):
        everything = self.pot + sum(filter(None, self.stacks))
        self.spins += bool(self.rules.double_stakes_minutes) and self.stake(1) <= everything

    def reach(self, seat):
        while True:
            seats = self.seats_in()
            self.turn = seat = next((each for each in seats if each >= seat), seats[0])
            must_pay = self.rules.extra_ante == "own_turn" and len(seats) > 1
            must_pay &= self.rules.out_when != "never"
            if not must_pay or self.stacks[seat] >= self.stake(self.rules.ante):
                return
            self.pay(seat, self.stake(self.rules.ante))

    def spin_in_turn(self, face, eats):
        rules, seat = self.rules, self.turn
        if rules.extra_ante == "own_turn":
            self.pay(seat, self.stake(rules.ante))
        self.act(seat, face)
        if len(self.seats_in()) == 1:
            self.ending = "won"
        elif face == "gimel" and rules.end_at == "first_gimel":
            self.ending = "stopped"
        if self.ending:
            return
        self.count_a_spin()
        self.eat(seat, eats)
        self.spun.add(seat)
        extra = {
            "each_round": self.spun >= set(self.seats_in()),
            "after_last_seat": max(self.seats_in()) <= seat,
            "each_spin": True,
        }
        if self.pot_is_low() or extra.get(rules.extra_ante):
            self.ante()
        self.broke_check(seat + 1)
        self.reach(seat + 1)
        self.end_spin(closes_round=self.turn <= seat)

    def spin_together(self, throws):
        cost = self.stake(self.rules.shin_cost)
        self.count_a_spin()
        threw = defaultdict(list)
        for seat, (face, _) in throws.items():
            threw[face].append(seat)
        if threw["shin"] != self.seats_in() or any(self.stacks[s] >= cost for s in throws):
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
        self.end_spin(closes_round=True)

    def end_spin(self, closes_round):
        self.opens_round = closes_round
        self.rounds += closes_round and bool(self.rules.round_limit)
        self.look_for_the_end()

    def look_for_the_end(self):
        newly_out = len(self.stacks) - len(self.rules.out or ()) - len(self.seats_in())
        if len(self.seats_in()) == 1:
            self.ending = "won"
        elif self.rules.end_at == "first_out" and newly_out:
            self.ending = "stopped"
        elif self.rounds == self.rules.round_limit:
            self.ending = "limit"

    def state(self):
        spun = self.spun & set(self.seats_in()) if self.rules.extra_ante == "each_round" else ()
        fields = {name: getattr(self, name) for name in State._fields}
        return State(**fields | {"stacks": tuple(self.stacks), "spun": frozenset(spun)})


def start(variant):
    stacks = variant.stacks or [variant.pieces] * variant.players
    stacks = [None if seat in (variant.out or ()) else n for seat, n in enumerate(stacks, 1)]
    pot = variant.pot if variant.pot is not None else variant.opening_pot
    table = Table(variant, State(tuple(stacks), pot or 0, (variant.turn or 1) - 1))
    backwards = sorted(table.seats_in(), key=lambda seat: (table.turn - 1 - seat) % len(stacks))
    table.spun = set(backwards[: variant.spins_since_ante or 0])
    if pot is None or (table.pot_is_low() and variant.low_pot != "spin_first"):
        table.ante()
    table.broke_check(table.turn)
    table.reach(table.turn)
    table.look_for_the_end()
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
        limits.append(spins_in(variant, variant.time_limit_minutes))
    return min(limits, default=None)


def explore(variant):
    """Every state within reach, and the matrix that moves their chances on by a spin."""
    states, moves = [start(variant)], []
    numbers, depths, limit = {states[0]: 0}, [0], limit_of(variant)
    for number, state in enumerate(states):  # grows as it goes
        if not state.ending and depths[number] != limit:
            for after, chance in successors(variant, state).items():
                if after not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                    depths.append(depths[number] + 1)
                moves.append((numbers[after], number, chance))
    to, origin, chance = np.array(moves).reshape(-1, 3).T
    step = sparse.csc_array((chance, (to.astype(int), origin.astype(int))), (len(states),) * 2)
    return states, step


def solve(variant):
    (states, step), limit = explore(variant), limit_of(variant)
    stacks = np.array([[-1 if n is None else n for n in state.stacks] for state in states])
    players = (stacks >= 0).sum(axis=1)
    playing = np.array([not state.ending for state in states])
    opens_round = playing & np.array([state.opens_round for state in states])
    at_round_limit = np.array([state.ending == "limit" for state in states])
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
        # In the order found, the states of rising stakes fill in fifty times less than reordered.
        system = splu(sparse.csc_array(sparse.eye_array(len(states)) - step), "NATURAL")
        visits, now = system.solve(first), 0 * first
        weighted = 2 * system.solve(visits) - visits
    mean, first_out, ends = visits @ playing, visits @ all_in, visits * ~playing + now
    return {
        "mean": mean,
        "variance": weighted @ playing - mean**2,
        "first_out": first_out,
        "first_out_variance": weighted @ all_in - first_out**2,
        "win_chances": ends @ shares,
        "limit_chance": ends @ (playing | at_round_limit) if limit or variant.round_limit else None,
        "tie_chance": ends @ (leads.sum(axis=1) > 1),
        "all_in_chance": ends @ (players == stacks.shape[1] - len(variant.out or ())),
        "rounds": visits @ opens_round,
        "finished": 1 - np.array(lasting + ([0] if limit else [])),
    }


def chances_of_rounds(variant):
    """The chance of each length in rounds, from 0, by following every game until few are left."""
    states, step = explore(variant)
    playing = np.array([not state.ending for state in states])
    opens_round = np.array([state.opens_round for state in states])
    if limit := limit_of(variant):  # a copy of the states for each number of spins played
        step = sparse.csr_array(sparse.kron(sparse.eye_array(limit, k=-1), step))
        playing, opens_round = np.tile(playing, limit), np.tile(opens_round, limit)
    waiting, lasting = np.eye(1, len(playing))[0] * playing, []
    while waiting.sum() > 1e-15:
        lasting.append(waiting.sum())
        now, waiting = step @ waiting * playing, 0 * waiting
        while now.any():
            waiting, now = waiting + now * opens_round, step @ (now * ~opens_round) * playing
    return -np.diff([1, *lasting, 0])
