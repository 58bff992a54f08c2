"""Which game is in which lane, and how games come and go."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.simulate.games import Games, close_ranks
from dreidel_odds.engines.simulate.lanes import STEPS, Lanes, enter, leave, new_lanes
from dreidel_odds.engines.together import Rows
from dreidel_odds.game import spin
from dreidel_odds.game.spin import STACKS, Rules, Table, Throws
from dreidel_odds.jit.compiling import inline_kernel
from dreidel_odds.jit.simd import LANES

IDLE = -1


class Room(NamedTuple):
    lanes: Lanes
    occupants: NDArray[np.int64]
    """The game in each lane."""
    spins_left: NDArray[np.int64]
    """Until its limit. 0 in an idle lane."""
    stopped: NDArray[np.uint8]
    """The lanes that froze or reached the limit on the last visit."""
    throws: Throws
    """Those of the spin that is being handed over."""


def new_room(players: int) -> Room:
    return Room(
        lanes=new_lanes(players),
        occupants=np.full(LANES, IDLE),
        spins_left=np.zeros(LANES, np.int64),
        stopped=np.zeros(LANES, np.uint8),
        throws=np.zeros(players, np.uint8),
    )


@inline_kernel
def seat_next(games: Games, queue: int, rules: Rules, players: int, room: Room, lane: int) -> int:
    """If the lane is idle, seat the next game that is due from `queue` on. Returns what is left."""
    while room.occupants[lane] == IDLE and queue < len(games.spins):
        _seat_if_due(games, queue, rules, players, room, lane)
        queue += 1
    return queue


@inline_kernel
def hand_over(
    games: Games, rules: Rules, players: int, throws: Rows, room: Room, lane: int
) -> None:
    """Take a game out of its lane, and let the scalar rule play the throw that froze it."""
    game, steps = room.occupants[lane], room.lanes.status[STEPS, lane]
    table = games.tables[game, : STACKS + players]
    _unseat(games, rules, table, room, lane)
    if games.spins[game] < games.limit:
        throwers = players if rules.simultaneous else 1
        for place in range(throwers):
            room.throws[place] = throws[steps * throwers + place, lane]
        spin.spin(table, rules, room.throws)
        games.spins[game] += 1
    if players == games.starters:
        games.first_out[game] = games.spins[game]
    games.players[game] = close_ranks(table, games.seats[game])
    _seat_if_due(games, game, rules, players, room, lane)  # after a waived ante, no one has left


@inline_kernel
def clear_room(games: Games, rules: Rules, players: int, room: Room) -> None:
    """Put back the games that are under way, for the next slice to resume."""
    for lane, game in enumerate(room.occupants):
        if game != IDLE:
            table = games.tables[game, : STACKS + players]
            room.lanes.status[STEPS, lane] = 0  # it is new to the lane, or played whole rounds
            _unseat(games, rules, table, room, lane)
            games.players[game] = close_ranks(table, games.seats[game])


@inline_kernel
def _seat_if_due(
    games: Games, game: int, rules: Rules, players: int, room: Room, lane: int
) -> None:
    if games.players[game] == players and games.spins[game] < games.limit:
        enter(room.lanes, lane, rules, games.tables[game, : STACKS + players])
        room.occupants[lane], room.spins_left[lane] = game, games.limit - games.spins[game]


@inline_kernel
def _unseat(games: Games, rules: Rules, table: Table, room: Room, lane: int) -> None:
    leave(room.lanes, lane, rules, table)
    games.spins[room.occupants[lane]] = games.limit - room.spins_left[lane]
    room.occupants[lane], room.spins_left[lane] = IDLE, 0
