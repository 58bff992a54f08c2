"""One batch of games, played to the end in slices of bounded work."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.simulate.crowd import play_in_a_crowd
from dreidel_odds.engines.simulate.games import Games, close_ranks
from dreidel_odds.engines.simulate.kernels import play_in_turns, play_together
from dreidel_odds.engines.simulate.lanes import ALLOWED, PLAYED, STEPS
from dreidel_odds.engines.simulate.room import (
    IDLE,
    Room,
    clear_room,
    hand_over,
    new_room,
    seat_next,
)
from dreidel_odds.engines.simulate.throws import Thrower, draw, new_thrower, thresholds_of
from dreidel_odds.game.spin import Rules
from dreidel_odds.game.table import opening_table, rules_of
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES

_SLICE = 2**25
_NO_LIMIT = 2**62
_SMALLEST_CROWD = 6

# What each step costs, in spins of a fair dreidel in the lanes.
_PLAIN_THROW_COST, _LOADED_THROW_COST = 1, 2
_CROWD_COST, _CROWD_COST_PER_PLAYER = 3, 0.3
_HANDOVER_COST, _HANDOVER_COST_PER_PLAYER = 150, 25


class Slice(NamedTuple):
    work: int
    idling: int
    """What the empty lanes cost besides, while the last games of a batch ran on."""


class Dealer:
    """Deals batches of one variant."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._rules = rules_of(variant)
        self._dreidel = thresholds_of(variant)
        self._opening = opening_table(variant)
        self._seats = np.arange(variant.seats, dtype=np.uint8)
        self._players = close_ranks(self._opening, self._seats)

    def deal(self, count: int) -> Games:
        return Games(
            tables=np.tile(self._opening, (count, 1)),
            seats=np.tile(self._seats, (count, 1)),
            players=np.full(count, self._players),
            spins=np.zeros(count, np.int64),
            first_out=np.zeros(count, np.int64),
            starters=len(self._variant.seats_in),
            limit=self._variant.limit or _NO_LIMIT,
        )

    def play(self, games: Games, seed: np.random.SeedSequence) -> Iterator[Slice]:
        """Play every game to its end, yielding the work of each slice."""
        thrower, room = new_thrower(self._dreidel, seed), new_room(self._variant.seats)
        spent = Slice(_SLICE, 0)
        while sum(spent) >= _SLICE:
            spent = Slice(*_play_slice(games, self._rules, thrower, room))
            yield spent


@kernel
def _play_slice(games: Games, rules: Rules, thrower: Thrower, room: Room) -> tuple[int, int]:
    """Take all the games through each number of players in turn, since lanes must agree on it."""
    work = idling = 0
    spins_per_exit = np.inf  # so the first exit is always handed over, where it is noted
    for players in range(games.starters, 1, -1):
        in_a_crowd = not rules.simultaneous and _crowd_is_cheaper(players, spins_per_exit)
        spin_cost = _spin_cost(rules, players, thrower, in_a_crowd)
        throwers = players if rules.simultaneous else 1
        queue = occupied = spins = exits = 0
        for lane in range(LANES):
            queue = seat_next(games, queue, rules, players, room, lane)
            occupied += room.occupants[lane] != IDLE
        throws_wanted = len(thrower.throws)
        while occupied and work + idling < _SLICE:
            rounds = min(throws_wanted, len(thrower.throws)) // players
            steps = rounds * players // throwers
            played, stopped = _visit(room, rules, players, thrower, rounds, steps, in_a_crowd)
            work += played * spin_cost + stopped * _handover_cost(players)
            idling += (LANES - occupied) * steps * spin_cost
            spins, exits = spins + played, exits + stopped * (players // 2 if in_a_crowd else 1)
            # Where lanes freeze early, come back sooner.
            throws_wanted = 2 * played * throwers // occupied + players
            for lane in room.stopped[:stopped]:
                hand_over(games, rules, players, thrower.throws, room, lane)
                queue = seat_next(games, queue, rules, players, room, lane)
                occupied -= room.occupants[lane] == IDLE
        clear_room(games, rules, players, room)
        spins_per_exit = spins / exits if exits else spins_per_exit
    return work, idling


@inline_kernel
def _visit(
    room: Room,
    rules: Rules,
    players: int,
    thrower: Thrower,
    rounds: int,
    steps: int,
    in_a_crowd: bool,
) -> tuple[int, int]:
    """Play some rounds in the lanes. Returns the spins played, and how many lanes stopped.

    Which lanes stop is unpredictable, so they are listed without a branch.
    """
    status = room.lanes.status
    for lane in range(LANES):
        status[ALLOWED, lane] = min(room.spins_left[lane], steps)
    draw(thrower, rounds * players)
    if rules.simultaneous:
        play_together(room.lanes, rules, players, thrower.throws, rounds)
    elif in_a_crowd:
        play_in_a_crowd(room.lanes, rules, players, thrower.throws, rounds)
    else:
        play_in_turns(room.lanes, rules, players, thrower.throws, rounds)
    total, stopped = 0, np.uint64(0)
    for lane in range(LANES):
        played, left = status[PLAYED, lane], room.spins_left[lane]
        total += played
        room.spins_left[lane], room.stopped[stopped] = left - played, lane
        stopped += np.uint64((left > 0) & ((status[STEPS, lane] < steps) | (played == left)))
    return total, int(np.int64(stopped))


@inline_kernel
def _crowd_is_cheaper(players: int, spins_per_exit: float) -> bool:
    """Judged by the exits so far. They grow rarer as a table empties, hence the wide margin."""
    return players >= _SMALLEST_CROWD and 2 * spins_per_exit * players < _handover_cost(players)


@inline_kernel
def _spin_cost(rules: Rules, players: int, thrower: Thrower, in_a_crowd: bool) -> int:
    throw_cost = _PLAIN_THROW_COST if thrower.is_plain else _LOADED_THROW_COST
    if in_a_crowd:
        return throw_cost + _CROWD_COST + int(_CROWD_COST_PER_PLAYER * players)
    return throw_cost * players if rules.simultaneous else throw_cost


@inline_kernel
def _handover_cost(players: int) -> int:
    return _HANDOVER_COST + _HANDOVER_COST_PER_PLAYER * players
