"""The exact figures of the luck question for a small game, by the plain solver's rules.

Each figure comes from a chain whose states also remember one thing about the game so far.
"""

import math
from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

from tests.support.plain_solver import State, Table, limit_of, spins_in, start

FACES = ("nun", "gimel", "hey", "shin")


class WatchedTable(Table):
    """Keeps the stacks that the faces leave, and stops the moment that one player is left."""

    after_acting = None

    def take(self, seat, amount):
        if amount < 0 or len(self.seats_in()) > 1:
            super().take(seat, amount)

    def eat(self, seat, wants_to):
        self.after_acting = self.after_acting or list(self.stacks)
        super().eat(seat, wants_to and len(self.seats_in()) > 1)


class Spin(NamedTuple):
    moves: dict  # the chance of each state after it, with whether a thrower of shin is out
    throws: np.ndarray  # expected, by face
    gains: np.ndarray


def spin_from(variant, state):
    eating = [(True, variant.eat_chance), (False, 1 - variant.eat_chance)]
    chances = {
        (face, eats): weight / sum(variant.weights) * chance
        for face, weight in zip(FACES, variant.weights, strict=True)
        for eats, chance in eating
        if weight and chance
    }
    together = variant.play == "simultaneous"
    throwers = Table(variant, state).seats_in() if together else [state.turn]
    spin = Spin(defaultdict(float), np.zeros(4), np.zeros(4))
    for throws in product(chances, repeat=len(throwers)):
        table, chance = WatchedTable(variant, state), math.prod(map(chances.get, throws))
        price = table.stake(variant.ante) * (variant.extra_ante == "own_turn")
        by_seat = dict(zip(throwers, throws, strict=True))
        table.spin_together(by_seat) if together else table.spin_in_turn(*throws[0])
        for seat, (face, _) in by_seat.items():
            held = (table.after_acting or table.stacks)[seat] or 0
            spin.throws[FACES.index(face)] += chance
            spin.gains[FACES.index(face)] += chance * (held - max(state.stacks[seat] - price, 0))
        shins = [seat for seat, (face, _) in by_seat.items() if face == "shin"]
        spin.moves[table.state(), any(table.stacks[seat] is None for seat in shins)] += chance
    return spin


class Node(NamedTuple):
    state: State
    spins: int  # counted only as far as something needs
    memory: object


class Chain:
    """`remember(node, shin_is_out)` is what is known after a spin that begins at the node."""

    def __init__(self, variant, spin_at, remember=lambda node, _: None, first=None, count_to=0):
        limit = limit_of(variant)
        nodes, moves, is_over = [Node(start(variant), 0, first)], [], []
        numbers = {nodes[0]: 0}
        for number, node in enumerate(nodes):  # grows as it goes
            is_over.append(bool(node.state.ending) or node.spins == limit)
            if is_over[-1]:
                continue
            spins = min(node.spins + 1, limit or count_to)
            for (state, shin_is_out), chance in spin_at(node.state).moves.items():
                after = Node(state, spins, remember(node, shin_is_out))
                if after not in numbers:
                    numbers[after] = len(nodes)
                    nodes.append(after)
                moves.append((numbers[after], number, chance))
        to, origin, chance = np.array(moves).reshape(-1, 3).T
        step = sparse.csc_array((chance, (to.astype(int), origin.astype(int))), (len(nodes),) * 2)
        system = sparse.csc_array(sparse.eye_array(len(nodes)) - step)
        visits = spsolve(system, np.eye(1, len(nodes))[0])
        self._visits = list(zip(nodes, visits, is_over, strict=True))

    def over_spins(self, figure):
        return sum(visits * figure(node.state) for node, visits, over in self._visits if not over)

    def at_the_end(self, figure):
        ends = (each for each in self._visits if each[2])
        return sum(chance * figure(node.state, node.memory) for node, chance, _ in ends)


def final_pieces(state):
    pot = state.pot * (state.ending == "won")
    return np.array([0 if stack is None else stack + pot for stack in state.stacks])


def richest(state):
    most = max(stack for stack in state.stacks if stack is not None)
    return frozenset(seat for seat, stack in enumerate(state.stacks) if stack == most)


def share_won(state, seats):
    return len(seats & richest(state)) / len(richest(state))


def ratio(total, count):
    return total / count if count else None


def solve(variant, leader_minutes):
    """Each figure is a number or a list of them, and None where its case cannot come up."""
    spin_at, leader_spins = (
        cache(lambda at: spin_from(variant, at)),
        spins_in(variant, leader_minutes),
    )

    def someone_left(state):
        return state.stacks.count(None) > len(variant.out or ())

    def with_empty_hands(node, _):
        return node.memory | {seat for seat, stack in enumerate(node.state.stacks) if stack == 0}

    def with_leaders(node, _):
        return richest(node.state) if node.spins == leader_spins else node.memory

    def with_first_exit(node, shin_is_out):
        return node.memory if someone_left(node.state) else shin_is_out

    games = Chain(variant, spin_at, with_first_exit, False)
    peaks = Chain(variant, spin_at, lambda node, _: max(node.memory, node.state.pot), 0)
    comebacks = Chain(variant, spin_at, with_empty_hands, frozenset())
    waits = Chain(variant, spin_at, lambda node, _: someone_left(node.state), False)
    leads = Chain(variant, spin_at, with_leaders, frozenset(), leader_spins + 1)

    spins, waiting = games.over_spins(lambda state: 1), games.over_spins(someone_left)
    seconds_a_spin = variant.seconds_per_spin / (1 - variant.bad_spin_chance)
    gains = np.zeros(4) + games.over_spins(lambda state: spin_at(state).gains)
    throws = np.zeros(4) + games.over_spins(lambda state: spin_at(state).throws)
    return {
        "face_gain": list(map(ratio, gains, throws)),
        "mean_pot": ratio(games.over_spins(lambda state: state.pot), spins),
        "peak_pot": peaks.at_the_end(lambda _, peak: peak) if spins else None,
        "final_pieces": list(games.at_the_end(lambda state, _: final_pieces(state))),
        "empty_handed_chance": list(games.at_the_end(lambda state, _: final_pieces(state) == 0)),
        "out_chance": list(games.at_the_end(lambda state, _: np.equal(state.stacks, None))),
        "final_pieces_by_rank": list(
            games.at_the_end(lambda state, _: np.sort(final_pieces(state))[::-1])
        ),
        "someone_empty_handed_chance": games.at_the_end(lambda state, _: 0 in final_pieces(state)),
        "tie_chance": games.at_the_end(lambda state, _: len(richest(state)) > 1),
        "waiting_spins": None if variant.out_when == "never" else waiting,
        "first_out_wait_minutes": ratio(
            waiting * seconds_a_spin / 60, waits.at_the_end(lambda _, waited: waited)
        ),
        "comeback_chance": ratio(
            comebacks.at_the_end(share_won), comebacks.at_the_end(lambda _, seats: len(seats))
        ),
        "leader_win_chance": ratio(
            leads.at_the_end(lambda state, seats: share_won(state, seats) / max(len(seats), 1)),
            leads.at_the_end(lambda _, seats: bool(seats)),
        ),
        "first_out_by_shin_chance": ratio(
            games.at_the_end(lambda _, by_shin: by_shin),
            games.at_the_end(lambda state, _: someone_left(state)),
        ),
    }
