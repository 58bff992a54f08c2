"""One batch of games, played to the end in slices of bounded work."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import inline_kernel, kernel
from dreidel_odds.engines.simulate import lanes as lane_kernel
from dreidel_odds.engines.simulate.lanes import ALLOWED, LAST_THROW, PLAYED, Lanes, new_lanes
from dreidel_odds.engines.simulate.throws import LANES, Thrower, draw, new_thrower
from dreidel_odds.game import spin
from dreidel_odds.game.spin import Rules, Table, Throws
from dreidel_odds.game.table import opening_table, rules_of
from dreidel_odds.game.variant import Variant

_SLICE = 2**25
_SPINS_BETWEEN_VISITS = 32  # fewer means more scans of the lanes; more, longer frozen
_IDLE = -1
_NO_LIMIT = 2**62

# What each step costs, in spins of a fair dreidel in the lanes.
_LOADED_SPIN_COST = 2
_HANDOVER_COST, _HANDOVER_COST_PER_SEAT = 120, 25
_TOGETHER_COST, _TOGETHER_COST_PER_SEAT = 40, 25


class Games(NamedTuple):
    tables: Table
    players: NDArray[np.int64]
    spins: NDArray[np.int64]
    first_out: NDArray[np.int64]
    """The spins so far with no one out."""
    starters: int
    limit: int


class Dealer:
    """Deals batches of one variant."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._rules = rules_of(variant)
        self._opening = opening_table(variant)
        self._limit = variant.limit or _NO_LIMIT

    def deal(self, count: int) -> Games:
        return Games(
            tables=np.tile(self._opening, (count, 1)),
            players=np.full(count, spin.players_in(self._opening)),
            spins=np.zeros(count, np.int64),
            first_out=np.zeros(count, np.int64),
            starters=len(self._variant.seats_in),
            limit=self._limit,
        )

    def play(self, games: Games, seed: np.random.SeedSequence) -> Iterator[int]:
        """Play every game to its end, yielding the work of each slice."""
        thrower, seats = new_thrower(self._variant, seed), self._variant.seats
        lanes, occupants = new_lanes(seats), np.full(LANES, _IDLE)
        throws = np.zeros(seats, np.uint8)
        work = _SLICE
        while work >= _SLICE:
            if self._rules.simultaneous:
                work = _play_together(games, self._rules, thrower, throws)
            else:
                work = _play_in_turns(games, self._rules, thrower, lanes, occupants)
            yield work


@kernel
def _play_in_turns(
    games: Games, rules: Rules, thrower: Thrower, lanes: Lanes, occupants: NDArray[np.int64]
) -> int:
    """Take all the games through each number of players in turn, since lanes must agree on it."""
    spin_cost = 1 if thrower.is_plain else _LOADED_SPIN_COST
    handover_cost = _HANDOVER_COST + _HANDOVER_COST_PER_SEAT * len(lanes.stacks)
    work = 0
    for players in range(games.starters, 1, -1):
        rounds = max(1, _SPINS_BETWEEN_VISITS // players)
        queue = 0
        while work < _SLICE:
            queue, occupied = _fill(games, rules, players, rounds, lanes, occupants, queue)
            if not occupied:
                break
            draw(thrower, rounds * players)
            lane_kernel.play_rounds(lanes, rules, players, thrower.throws, rounds)
            for lane, game in enumerate(occupants):
                if game == _IDLE:
                    continue
                played = lanes.status[PLAYED, lane]
                games.spins[game] += played
                work += played * spin_cost
                if played < rounds * players or games.spins[game] == games.limit:
                    _hand_over(games, game, rules, players, lanes, lane)
                    occupants[lane] = _IDLE
                    work += handover_cost
                    if _is_at(games, game, players):  # a waived ante: no one left
                        lane_kernel.enter(lanes, lane, rules, players, games.tables[game])
                        occupants[lane] = game
        for lane, game in enumerate(occupants):  # the slice is over; the next one resumes these
            if game != _IDLE:
                lanes.status[PLAYED, lane] = 0
                lane_kernel.leave(lanes, lane, rules, players, games.tables[game])
                occupants[lane] = _IDLE
    return work


@inline_kernel
def _fill(
    games: Games,
    rules: Rules,
    players: int,
    rounds: int,
    lanes: Lanes,
    occupants: NDArray[np.int64],
    queue: int,
) -> tuple[int, int]:
    """Seat games from `queue` on in the idle lanes. Returns the new queue and the lanes in use."""
    occupied = 0
    for lane in range(LANES):
        while occupants[lane] == _IDLE and queue < len(games.spins):
            if _is_at(games, queue, players):
                lane_kernel.enter(lanes, lane, rules, players, games.tables[queue])
                occupants[lane] = queue
            queue += 1
        game = occupants[lane]
        spins_left = 0 if game == _IDLE else games.limit - games.spins[game]
        lanes.status[ALLOWED, lane] = min(spins_left, rounds * players)
        occupied += game != _IDLE
    return queue, occupied


@inline_kernel
def _hand_over(games: Games, game: int, rules: Rules, players: int, lanes: Lanes, lane: int) -> None:
    """Take a game out of its lane, and let the scalar rule play the throw that froze it."""
    lane_kernel.leave(lanes, lane, rules, players, games.tables[game])
    if games.spins[game] < games.limit:
        spin.spin_in_turn(games.tables[game], rules, lanes.status[LAST_THROW, lane])
        games.spins[game] += 1
    _take_stock(games, game)


@kernel
def _play_together(games: Games, rules: Rules, thrower: Thrower, throws: Throws) -> int:
    supply = thrower.throws.flat
    used, work = thrower.throws.size, 0
    for game in range(len(games.spins)):
        while games.players[game] > 1 and games.spins[game] < games.limit:
            if work >= _SLICE:
                return work
            if used + len(throws) > thrower.throws.size:
                draw(thrower, len(thrower.throws))
                used = 0
            for seat in range(len(throws)):
                throws[seat] = supply[used + seat]
            used += len(throws)
            spin.spin_together(games.tables[game], rules, throws)
            games.spins[game] += 1
            _take_stock(games, game)
            work += _TOGETHER_COST + _TOGETHER_COST_PER_SEAT * len(throws)
    return work


@inline_kernel
def _is_at(games: Games, game: int, players: int) -> bool:
    return bool(games.players[game] == players and games.spins[game] < games.limit)


@inline_kernel
def _take_stock(games: Games, game: int) -> None:
    if games.players[game] == games.starters:
        games.first_out[game] = games.spins[game]
    games.players[game] = spin.players_in(games.tables[game])
