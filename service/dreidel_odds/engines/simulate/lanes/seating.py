"""Which game is in which lane, and how games come and go."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.simulate.games import Due, Games
from dreidel_odds.engines.simulate.lanes.kernels import play_in_turns, play_together
from dreidel_odds.engines.simulate.lanes.layout import (
    ALLOWED,
    PLAYED,
    THROW_ROWS,
    Lanes,
    enter,
    leave,
    new_lanes,
)
from dreidel_odds.engines.simulate.throws import Thrower, draw, throw_into
from dreidel_odds.game.position import has_a_clock
from dreidel_odds.game.state import EATS, NEVER, POT, STACKS, Rules
from dreidel_odds.game.stretches import spins_before_a_clock
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES

IDLE = -1
_VISITS_A_PASS = 64  # they take as long as it would to hand the last games on to another pass


class Seating(NamedTuple):
    lanes: Lanes
    occupants: NDArray[np.int64]
    """The game in each lane."""
    granted: NDArray[np.int64]
    """The spins that it could play when it came."""
    spins_left: NDArray[np.int64]
    frozen: NDArray[np.uint8]
    """The lanes that froze on the last visit."""


def new_seating(players: int) -> Seating:
    return Seating(
        lanes=new_lanes(players),
        occupants=np.full(LANES, IDLE),
        granted=np.zeros(LANES, np.int64),
        spins_left=np.zeros(LANES, np.int64),
        frozen=np.zeros(LANES, np.uint8),
    )


@cache
def stretches_in_lanes(together: bool) -> Callable[..., tuple[int, int]]:
    """The kernel for one kind of play, so that only that kind is compiled."""

    @kernel
    def play_stretches(
        games: Games, due: Due, thrower: Thrower, seating: Seating, fewest_lanes: int
    ) -> tuple[int, int]:
        """As `walk_stretches`, until too few lanes are busy. Also returns the lanes' capacity."""
        players, throwers = due.players, due.players if together else 1
        may_eat = len(thrower.thresholds) >= EATS
        is_basic = due.rules.extra_ante == NEVER and not (may_eat or has_a_clock(due.rules))
        queue = occupied = played = capacity = 0
        for lane in range(LANES):
            queue = _seat_next(games, due, thrower, seating, queue, lane)
            occupied += seating.occupants[lane] != IDLE
        rows, patience = THROW_ROWS, _VISITS_A_PASS
        while occupied and patience and capacity < due.allowance:
            patience -= occupied < fewest_lanes
            rounds = min(rows, THROW_ROWS) // players
            spins = rounds * players // throwers
            for lane in range(LANES):
                seating.lanes.status[ALLOWED, lane] = min(seating.spins_left[lane], spins)
            draw(thrower, seating.lanes.throws, rounds * players)
            if together:
                play_together(seating.lanes, due.free_rules, players, due.cap, rounds)
            else:
                play_in_turns(seating.lanes, due.free_rules, players, due.cap, rounds, is_basic)
            just_played, frozen = _list_frozen(seating, spins)
            played, capacity = played + just_played, capacity + LANES * spins
            # Where lanes freeze early, come back sooner.
            rows = 2 * just_played * throwers // occupied + players
            for lane in seating.frozen[:frozen]:
                first_row = seating.lanes.status[PLAYED, lane] * throwers
                throws = games.throws[_unseat(games, due.rules, players, seating, lane)]
                for place in range(throwers):
                    throws[place] = seating.lanes.throws[(first_row + place) * LANES + lane]
                queue = _seat_next(games, due, thrower, seating, queue, lane)
                occupied -= seating.occupants[lane] == IDLE

        for lane in range(LANES):
            if seating.occupants[lane] != IDLE:
                game = _unseat(games, due.rules, players, seating, lane)
                throw_into(thrower, games.throws[game, :throwers])
        for game in due.games[queue:]:
            throw_into(thrower, games.throws[game, :throwers])
        return played, capacity

    return play_stretches


@inline_kernel
def _list_frozen(seating: Seating, spins: int) -> tuple[int, int]:
    """Returns the spins played and the lanes listed. Which froze is unpredictable: no branch."""
    total, frozen = 0, np.uint64(0)
    for lane in range(LANES):
        played = seating.lanes.status[PLAYED, lane]
        total += played
        seating.spins_left[lane] -= played
        seating.frozen[frozen] = lane
        frozen += np.uint64((played < spins) & (seating.occupants[lane] != IDLE))
    return total, int(np.int64(frozen))


@inline_kernel
def _seat_next(
    games: Games, due: Due, thrower: Thrower, seating: Seating, queue: int, lane: int
) -> int:
    """Seat the next game from `queue` on that is in free play. Returns where the queue stands."""
    while queue < len(due.games):
        game, queue = due.games[queue], queue + 1
        table = games.tables[game, : STACKS + due.players]
        if table[POT] <= due.cap:
            enter(seating.lanes, lane, due.rules, table)
            seating.occupants[lane] = game
            seating.granted[lane] = spins_before_a_clock(table, due.rules)
            seating.spins_left[lane] = seating.granted[lane]
            break
        throw_into(thrower, games.throws[game])
    return queue


@inline_kernel
def _unseat(games: Games, rules: Rules, players: int, seating: Seating, lane: int) -> int:
    game, spins = seating.occupants[lane], seating.granted[lane] - seating.spins_left[lane]
    leave(seating.lanes, lane, rules, games.tables[game, : STACKS + players], spins)
    seating.occupants[lane], seating.spins_left[lane] = IDLE, 0
    return int(game)
