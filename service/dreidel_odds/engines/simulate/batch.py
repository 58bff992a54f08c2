"""One batch of games, played to the end in slices of bounded work."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import inline_kernel, kernel
from dreidel_odds.engines.simd import LANES
from dreidel_odds.engines.simulate.kernels import play_in_turns, play_together
from dreidel_odds.engines.simulate.lanes import ALLOWED, PLAYED, Lanes, enter, leave, new_lanes
from dreidel_odds.engines.simulate.throws import Thrower, draw, new_thrower
from dreidel_odds.game import spin
from dreidel_odds.game.spin import Rules, Table, Throws
from dreidel_odds.game.table import opening_table, rules_of
from dreidel_odds.game.variant import Variant

_SLICE = 2**25
_IDLE = -1
_NO_LIMIT = 2**62

# What each step costs, in spins of a fair dreidel in the lanes.
_PLAIN_THROW_COST, _LOADED_THROW_COST = 1, 2
_HANDOVER_COST, _HANDOVER_COST_PER_SEAT = 120, 25


class Games(NamedTuple):
    tables: Table
    players: NDArray[np.int64]
    spins: NDArray[np.int64]
    first_out: NDArray[np.int64]
    """Noted when the first player leaves, or the limit comes."""
    starters: int
    limit: int


class _Room(NamedTuple):
    lanes: Lanes
    occupants: NDArray[np.int64]
    """The game in each lane."""
    throws: Throws
    """Those of the spin that is being handed over."""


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
        room = _Room(new_lanes(seats), np.full(LANES, _IDLE), np.zeros(seats, np.uint8))
        work = _SLICE
        while work >= _SLICE:
            work = _play_slice(games, self._rules, thrower, room)
            yield work


@kernel
def _play_slice(games: Games, rules: Rules, thrower: Thrower, room: _Room) -> int:
    """Take all the games through each number of players in turn, since lanes must agree on it."""
    lanes, occupants = room.lanes, room.occupants
    throw_cost = _PLAIN_THROW_COST if thrower.is_plain else _LOADED_THROW_COST
    handover_cost = _HANDOVER_COST + _HANDOVER_COST_PER_SEAT * len(room.throws)
    work = 0
    for players in range(games.starters, 1, -1):
        throwers = players if rules.simultaneous else 1
        queue, rounds = 0, len(thrower.throws) // players
        while work < _SLICE:
            spins = rounds * players // throwers
            queue, occupied = _fill(games, rules, players, spins, room, queue)
            if not occupied:
                break
            draw(thrower, rounds * players)
            if rules.simultaneous:
                play_together(lanes, rules, players, thrower.throws, rounds)
            else:
                play_in_turns(lanes, rules, players, thrower.throws, rounds)
            thrown = 0
            for lane, game in enumerate(occupants):
                if game == _IDLE:
                    continue
                played = lanes.status[PLAYED, lane]
                games.spins[game] += played
                thrown += played * throwers
                if played < spins or games.spins[game] == games.limit:
                    for place in range(throwers if played < spins else 0):
                        seat = lanes.seats[place, lane] if rules.simultaneous else 0
                        room.throws[seat] = thrower.throws[played * throwers + place, lane]
                    _hand_over(games, rules, players, room, lane)
                    work += handover_cost
            work += thrown * throw_cost
            # Where lanes freeze early, come back sooner.
            rounds = min(2 * thrown // occupied + players, len(thrower.throws)) // players
        for lane, game in enumerate(occupants):  # the slice is over; the next one resumes these
            if game != _IDLE:
                lanes.status[PLAYED, lane] = 0
                leave(lanes, lane, rules, players, games.tables[game])
                occupants[lane] = _IDLE
    return work


@inline_kernel
def _fill(
    games: Games, rules: Rules, players: int, spins: int, room: _Room, queue: int
) -> tuple[int, int]:
    """Seat games from `queue` on in the idle lanes. Returns the new queue and the lanes in use."""
    occupied = 0
    for lane in range(LANES):
        while room.occupants[lane] == _IDLE and queue < len(games.spins):
            _seat_if_due(games, queue, rules, players, room, lane)
            queue += 1
        game = room.occupants[lane]
        spins_left = 0 if game == _IDLE else games.limit - games.spins[game]
        room.lanes.status[ALLOWED, lane] = min(spins_left, spins)
        occupied += game != _IDLE
    return queue, occupied


@inline_kernel
def _hand_over(games: Games, rules: Rules, players: int, room: _Room, lane: int) -> None:
    """Take a game out of its lane, and let the scalar rule play the throw that froze it."""
    game, room.occupants[lane] = room.occupants[lane], _IDLE
    leave(room.lanes, lane, rules, players, games.tables[game])
    if games.spins[game] < games.limit:
        spin.spin(games.tables[game], rules, room.throws)
        games.spins[game] += 1
    if players == games.starters:
        games.first_out[game] = games.spins[game]
    games.players[game] = spin.players_in(games.tables[game])
    _seat_if_due(games, game, rules, players, room, lane)  # after a waived ante, no one has left


@inline_kernel
def _seat_if_due(
    games: Games, game: int, rules: Rules, players: int, room: _Room, lane: int
) -> None:
    if games.players[game] == players and games.spins[game] < games.limit:
        enter(room.lanes, lane, rules, players, games.tables[game])
        room.occupants[lane] = game
