"""Which game is in which lane, and how games come and go.

A *visit* plays a few rounds in all the busy lanes. A lane *freezes* when its stretch ends, and the
next game in the queue then takes it. Once the queue is empty, the last busy lane moves into it
instead, so that the busy lanes are always the first, and the rest are skipped.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.simulate.games import Games, Pass
from dreidel_odds.engines.simulate.lanes.kernels import (
    ALLOWED,
    PLAYED,
    THROW_ROWS,
    Lanes,
    LaneType,
    enter,
    leave,
    play_in_turns,
    play_together,
)
from dreidel_odds.engines.simulate.throws import Thrower, draw, throw_into
from dreidel_odds.game.position import has_a_clock
from dreidel_odds.game.state import EATS, NEVER, POT, STACKS, TURN, UNLIMITED, wrap
from dreidel_odds.game.stretches import spins_before_a_clock
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES, STRIP, zeros

# With too few lanes busy, a pass goes on for this many visits, which cost as much as a new pass.
_VISITS_A_PASS = 64
_LANES_CHARGED_TOGETHER = 16  # the narrowest strip, so that work counts alike on any processor
_LANES_CHARGED_FOR_THROWS = 8  # throws are drawn for idle lanes too
_MOST_BORROWED = 2**15 - 1


class Occupancy(NamedTuple):
    """Its arrays have an item for each lane."""

    lanes: Lanes
    occupants: NDArray[np.int64]
    """The game in each lane."""
    granted: NDArray[np.int64]
    """The spins that the game could play, when it came, before a clock would strike."""
    spins_left: NDArray[np.int64]
    """How many of those it has not played."""
    frozen: NDArray[np.uint8]
    """A list of the lanes that froze on the last visit."""


def new_occupancy(players: int, dtype: LaneType) -> Occupancy:
    occupants, granted, spins_left = np.zeros((3, LANES), np.int64)
    shapes = (4, LANES), *[(players, LANES)] * 3, (THROW_ROWS * LANES,)
    lanes = Lanes._make(zeros(shape, dtype) for shape in shapes)
    return Occupancy(lanes, occupants, granted, spins_left, np.zeros(LANES, np.uint8))


@cache
def stretches_in_lanes(together: bool) -> Callable[..., tuple[int, int]]:
    """The kernel for one kind of play, so that only that kind is compiled."""

    @kernel
    def play_stretches(
        games: Games, this_pass: Pass, thrower: Thrower, occupancy: Occupancy, fewest_lanes: int
    ) -> tuple[int, int]:
        """As `walk_stretches`, but it cuts the last stretches short when too few lanes are busy.

        Returns the spins played, and the spins to charge for, which count idle lanes too.
        """
        _, players, rules, free_rules, cap, allowance = this_pass
        lanes, throwers = occupancy.lanes, players if together else 1
        may_eat = len(thrower.thresholds) >= EATS
        is_basic = rules.extra_ante == NEVER and not (may_eat or rules.loan or has_a_clock(rules))
        queue = busy = played = charged = 0
        while busy < LANES and queue < len(this_pass.games):
            queue, is_loaded = _load_next(games, this_pass, thrower, occupancy, queue, busy)
            busy += is_loaded
        rows, patience = THROW_ROWS, _VISITS_A_PASS
        while busy and patience and charged < allowance:
            patience -= busy < fewest_lanes
            rounds, strips = min(rows, THROW_ROWS) // players, -(-busy // STRIP)
            spins = rounds * players // throwers
            for lane in range(busy):
                lanes.status[ALLOWED, lane] = min(occupancy.spins_left[lane], spins)
            draw(thrower, lanes.throws, rounds * players)
            if together:
                play_together(lanes, strips, free_rules, players, cap, rounds)
            else:
                play_in_turns(lanes, strips, free_rules, players, cap, rounds, is_basic)
            just_played, frozen = _list_frozen(occupancy, busy, spins)
            in_use = busy + -busy % _LANES_CHARGED_TOGETHER + _LANES_CHARGED_FOR_THROWS
            played, charged = played + just_played, charged + min(in_use, LANES) * spins
            # Where lanes freeze early, come back sooner.
            rows = 2 * just_played * throwers // busy + players
            for lane in occupancy.frozen[:frozen][::-1]:
                throws = games.throws[_unload(games, this_pass, occupancy, lane)]
                for place in range(throwers):
                    row = lanes.status[PLAYED, lane] * throwers + place
                    throws[place] = lanes.throws[row * LANES + lane]
                queue, is_loaded = _load_next(games, this_pass, thrower, occupancy, queue, lane)
                if not is_loaded:
                    busy -= 1
                    _move(occupancy, players, busy, lane)

        for lane in range(busy):
            throw_into(thrower, games.throws[_unload(games, this_pass, occupancy, lane), :throwers])
        for game in this_pass.games[queue:]:
            throw_into(thrower, games.throws[game, :throwers])
        return played, charged

    return play_stretches


@inline_kernel
def _list_frozen(occupancy: Occupancy, busy: int, spins: int) -> tuple[int, int]:
    """Returns the spins played, and how many lanes froze.

    Which ones did is unpredictable, so each is written to the list, and only some are counted.
    """
    total, frozen = 0, np.uint64(0)
    for lane in range(busy):
        played = occupancy.lanes.status[PLAYED, lane]
        total += played
        occupancy.spins_left[lane] -= played
        occupancy.frozen[frozen] = lane
        frozen += np.uint64(played < spins)
    return total, int(np.int64(frozen))


@inline_kernel
def _load_next(
    games: Games, this_pass: Pass, thrower: Thrower, occupancy: Occupancy, queue: int, lane: int
) -> tuple[int, bool]:
    """Load the next game from `queue` on that is in free play.

    Returns where the queue then stands, and whether there was such a game.
    """
    while queue < len(this_pass.games):
        game, queue = this_pass.games[queue], queue + 1
        table = games.tables[game, : STACKS + this_pass.players]
        if table[POT] <= this_pass.cap:
            enter(occupancy.lanes, lane, this_pass.rules, table)
            occupancy.occupants[lane] = game
            spins = min(spins_before_a_clock(table, this_pass.rules), _longest_stretch(this_pass))
            occupancy.granted[lane] = occupancy.spins_left[lane] = spins
            return queue, True
        throw_into(thrower, games.throws[game])
    return queue, False


@inline_kernel
def _longest_stretch(this_pass: Pass) -> int:
    """In which no place can borrow or lend more than its lane can count."""
    most_a_spin = this_pass.rules.loan * this_pass.players
    return _MOST_BORROWED // most_a_spin if most_a_spin else UNLIMITED


@inline_kernel
def _unload(games: Games, this_pass: Pass, occupancy: Occupancy, lane: int) -> int:
    """Copy a lane back to its game, and return which game that is."""
    game, spins = occupancy.occupants[lane], occupancy.granted[lane] - occupancy.spins_left[lane]
    table = games.tables[game, : STACKS + this_pass.players]
    for place in range(this_pass.players if this_pass.rules.loan else 0):
        seat = wrap(table[TURN] + place, this_pass.players)
        games.borrowed[game, seat] = np.int16(occupancy.lanes.borrowed[place, lane])
    leave(occupancy.lanes, lane, this_pass.rules, table, spins)
    return int(game)


@inline_kernel
def _move(occupancy: Occupancy, players: int, source: int, target: int) -> None:
    for column in (occupancy.occupants, occupancy.granted, occupancy.spins_left):
        column[target] = column[source]
    lanes = occupancy.lanes
    for rows in (lanes.status, lanes.stacks[:players], lanes.borrowed[:players]):
        for row in rows:
            row[target] = row[source]
