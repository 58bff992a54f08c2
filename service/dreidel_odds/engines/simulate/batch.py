"""One batch of games, played to the end in slices of bounded work."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import inline_kernel, kernel
from dreidel_odds.engines.simd import LANES
from dreidel_odds.engines.simulate.kernels import play_in_turns, play_together
from dreidel_odds.engines.simulate.lanes import ALLOWED, PLAYED, Lanes, enter, leave, new_lanes
from dreidel_odds.engines.simulate.throws import Thrower, draw, new_thrower, thresholds_of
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


class Slice(NamedTuple):
    work: int
    idling: int
    """What the empty lanes cost besides, while the last games of a batch ran on."""


class _Room(NamedTuple):
    lanes: Lanes
    occupants: NDArray[np.int64]
    """The game in each lane."""
    spins_left: NDArray[np.int64]
    """Until its limit. 0 in an idle lane."""
    stopped: NDArray[np.uint8]
    """The lanes that froze or reached the limit on the last visit."""
    throws: Throws
    """Those of the spin that is being handed over."""


class Dealer:
    """Deals batches of one variant."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._rules = rules_of(variant)
        self._dreidel = thresholds_of(variant)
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

    def play(self, games: Games, seed: np.random.SeedSequence) -> Iterator[Slice]:
        """Play every game to its end, yielding the work of each slice."""
        thrower = new_thrower(self._dreidel, seed)
        room = _Room(
            lanes=new_lanes(self._variant.seats),
            occupants=np.full(LANES, _IDLE),
            spins_left=np.zeros(LANES, np.int64),
            stopped=np.zeros(LANES, np.uint8),
            throws=np.zeros(self._variant.seats, np.uint8),
        )
        spent = Slice(_SLICE, 0)
        while sum(spent) >= _SLICE:
            spent = Slice(*_play_slice(games, self._rules, thrower, room))
            yield spent


@kernel
def _play_slice(games: Games, rules: Rules, thrower: Thrower, room: _Room) -> tuple[int, int]:
    """Take all the games through each number of players in turn, since lanes must agree on it."""
    throw_cost = _PLAIN_THROW_COST if thrower.is_plain else _LOADED_THROW_COST
    handover_cost = _HANDOVER_COST + _HANDOVER_COST_PER_SEAT * len(room.throws)
    work = idling = 0
    for players in range(games.starters, 1, -1):
        throwers = players if rules.simultaneous else 1
        queue, occupied, rounds = 0, 0, len(thrower.throws) // players
        for lane in range(LANES):
            queue = _seat_next(games, queue, rules, players, room, lane)
            occupied += room.occupants[lane] != _IDLE
        while occupied and work + idling < _SLICE:
            spins = rounds * players // throwers
            played, stopped = _visit(room, rules, players, thrower, rounds, spins)
            work += played * throwers * throw_cost
            idling += (LANES - occupied) * rounds * players * throw_cost
            # Where lanes freeze early, come back sooner.
            throws_wanted = 2 * played * throwers // occupied + players
            rounds = min(throws_wanted, len(thrower.throws)) // players
            for lane in room.stopped[:stopped]:
                _hand_over(games, rules, players, thrower, room, lane)
                queue = _seat_next(games, queue, rules, players, room, lane)
                occupied -= room.occupants[lane] == _IDLE
            work += stopped * handover_cost
        for lane in range(LANES):  # the slice is over; the next one resumes these
            if room.occupants[lane] != _IDLE:
                room.lanes.status[PLAYED, lane] = 0
                _unseat(games, rules, players, room, lane)
    return work, idling


@inline_kernel
def _visit(
    room: _Room, rules: Rules, players: int, thrower: Thrower, rounds: int, spins: int
) -> tuple[int, int]:
    """Play some rounds in the lanes. Returns the spins played, and how many lanes stopped.

    Which lanes stop is unpredictable, so they are listed without a branch.
    """
    status = room.lanes.status
    for lane in range(LANES):
        status[ALLOWED, lane] = min(room.spins_left[lane], spins)
    draw(thrower, rounds * players)
    if rules.simultaneous:
        play_together(room.lanes, rules, players, thrower.throws, rounds)
    else:
        play_in_turns(room.lanes, rules, players, thrower.throws, rounds)
    total, stopped = 0, np.uint64(0)
    for lane in range(LANES):
        played, left = status[PLAYED, lane], room.spins_left[lane]
        total += played
        room.spins_left[lane], room.stopped[stopped] = left - played, lane
        stopped += np.uint64((left > 0) & ((played < spins) | (played == left)))
    return total, int(np.int64(stopped))


@inline_kernel
def _hand_over(
    games: Games, rules: Rules, players: int, thrower: Thrower, room: _Room, lane: int
) -> None:
    """Take a game out of its lane, and let the scalar rule play the throw that froze it."""
    game, played = room.occupants[lane], room.lanes.status[PLAYED, lane]
    _unseat(games, rules, players, room, lane)
    if games.spins[game] < games.limit:
        if rules.simultaneous:
            for place in range(players):
                throw = thrower.throws[played * players + place, lane]
                room.throws[room.lanes.seats[place, lane]] = throw
        else:
            room.throws[0] = thrower.throws[played, lane]
        spin.spin(games.tables[game], rules, room.throws)
        games.spins[game] += 1
    if players == games.starters:
        games.first_out[game] = games.spins[game]
    games.players[game] = spin.players_in(games.tables[game])
    _seat_if_due(games, game, rules, players, room, lane)  # after a waived ante, no one has left


@inline_kernel
def _seat_next(games: Games, queue: int, rules: Rules, players: int, room: _Room, lane: int) -> int:
    """If the lane is idle, seat the next game that is due from `queue` on. Returns what is left."""
    while room.occupants[lane] == _IDLE and queue < len(games.spins):
        _seat_if_due(games, queue, rules, players, room, lane)
        queue += 1
    return queue


@inline_kernel
def _seat_if_due(
    games: Games, game: int, rules: Rules, players: int, room: _Room, lane: int
) -> None:
    if games.players[game] == players and games.spins[game] < games.limit:
        enter(room.lanes, lane, rules, games.tables[game])
        room.occupants[lane], room.spins_left[lane] = game, games.limit - games.spins[game]


@inline_kernel
def _unseat(games: Games, rules: Rules, players: int, room: _Room, lane: int) -> None:
    game = room.occupants[lane]
    leave(room.lanes, lane, rules, players, games.tables[game])
    games.spins[game] = games.limit - room.spins_left[lane]
    room.occupants[lane], room.spins_left[lane] = _IDLE, 0
