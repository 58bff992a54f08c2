"""The kernel that finds a position's moves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.exact.chain import Moves
from dreidel_odds.engines.exact.positions import PositionSet, locate
from dreidel_odds.engines.result import Floats
from dreidel_odds.game.position import Places
from dreidel_odds.game.spin import spin
from dreidel_odds.game.state import Rules, Table, Throws, is_over, players_in
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES

OUTCOMES_PER_SLICE = 2**18


class Room(NamedTuple):
    """The most that a search has room for."""

    positions: int
    moves: int


class OutcomeList(NamedTuple):
    """Every way in which a spin can fall, in blocks of lanes, for each number of throwers."""

    counts: NDArray[np.int64]
    throws: NDArray[np.uint16]
    """By block, thrower and lane. Fewer throwers use the first rows of the first blocks."""
    chances: Floats
    """By number of throwers, then outcome."""


class Workspace(NamedTuple):
    found: PositionSet
    moves: Moves
    outcomes: OutcomeList
    room: Room
    merges: bool
    """Whether outcomes with the same result become one move."""
    table: Table
    throws: Throws
    places: Places
    latest_move_to: NDArray[np.uint32]


@kernel
def expand(work: Workspace, rules: Rules, number: int, stop: int) -> tuple[int, int]:
    """Add the moves of positions from `number` on. Returns the next, and the outcomes tried."""
    tried = 0
    while number < stop and tried < OUTCOMES_PER_SLICE and open_row(work, number):
        position = work.found.tables[number]
        throwers = players_in(position) if rules.simultaneous else 1
        outcomes = 0 if is_over(position) else work.outcomes.counts[throwers]
        for outcome in range(outcomes):
            chance = work.outcomes.chances[throwers, outcome]
            successor = follow(work, rules, number, throwers, outcome) if chance else number
            add_move(work, number, successor, chance)
        number, tried = number + 1, tried + outcomes
    return number, tried


@inline_kernel
def open_row(work: Workspace, number: int) -> bool:
    """Start a position's moves, and say whether there is room for them."""
    work.moves.first[number + 1] = used = work.moves.first[number]
    return bool(work.found.size[0] <= work.room.positions and used <= work.room.moves)


@inline_kernel
def follow(work: Workspace, rules: Rules, number: int, throwers: int, outcome: int) -> int:
    for place in range(throwers):
        work.throws[place] = work.outcomes.throws[outcome // LANES, place, outcome % LANES]
    for index in range(len(work.table)):
        work.table[index] = work.found.tables[number, index]
    spin(work.table, rules, work.throws)
    return locate(work.found, work.table, rules, work.places)


@inline_kernel
def add_move(work: Workspace, number: int, successor: int, chance: float) -> None:
    """Add a move, or add to its twin. Which it will be is unpredictable, so nothing branches."""
    moves = work.moves
    move = end = moves.first[number + 1]
    moves.chance[end] = 0
    if work.merges:
        twin = work.latest_move_to[successor]  # one more than its index, so that 0 is none
        is_same = twin > moves.first[number]
        for place in range(moves.places.shape[1]):
            is_same &= moves.places[twin - is_same, place] == work.places[place]
        move = np.uint32(end - is_same * (end - twin + 1))
        work.latest_move_to[successor] = move + 1
    moves.successor[move] = successor
    moves.chance[move] += chance
    for place in range(moves.places.shape[1]):
        moves.places[move, place] = work.places[place]
    moves.first[number + 1] = end + (move == end)
