"""The kernels that find a position's moves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.exact.chain import Moves
from dreidel_odds.engines.exact.positions import Places, PositionSet, locate, scramble
from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.together import Rows, spin_together_in_lanes
from dreidel_odds.game import spin
from dreidel_odds.game.spin import POT, STACKS, Rules, Table, Throws
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import inline_kernel, kernel
from dreidel_odds.jit.simd import LANES, STRIPS, get, put

_THROWS_PER_SLICE = 2**18


class Room(NamedTuple):
    """The most that a search may find."""

    positions: int
    moves: int


class Falls(NamedTuple):
    """Every way in which a spin can fall, in blocks of lanes, for each number of throwers."""

    counts: NDArray[np.int64]
    throws: NDArray[np.uint16]
    """By block, thrower and lane. Fewer throwers use the first rows of the first blocks."""
    chances: Floats
    """By number of throwers, then fall."""


class Workspace(NamedTuple):
    found: PositionSet
    moves: Moves
    falls: Falls
    room: Room
    merges: bool
    """Whether falls with the same result become one move."""
    table: Table
    throws: Throws
    places: Places
    latest_move_to: NDArray[np.uint32]


class Shortcut(NamedTuple):
    """What `expand_sorted` needs to recognise a result without building its position."""

    base: int
    """More than any stack plus 1, and than any pot."""
    before: Rows
    after: Rows
    keys: NDArray[np.uint64]
    seen: NDArray[np.uint64]
    """A direct-mapped cache: a key, and the number of its position."""


@kernel
def expand(work: Workspace, rules: Rules, number: int, stop: int) -> tuple[int, int]:
    """Add the moves of positions from `number` on. Returns where it stopped and the falls tried."""
    tried = 0
    while number < stop and tried < _THROWS_PER_SLICE and _open_row(work, number):
        throwers = spin.players_in(work.found.tables[number]) if rules.simultaneous else 1
        for fall in range(work.falls.counts[throwers]):
            chance = work.falls.chances[throwers, fall]
            successor = _follow(work, rules, number, throwers, fall) if chance else number
            _add_move(work, number, successor, chance)
        number, tried = number + 1, tried + work.falls.counts[throwers]
    return number, tried


@kernel
def expand_sorted(
    work: Workspace, shortcut: Shortcut, rules: Rules, number: int, stop: int
) -> tuple[int, int]:
    """As `expand`, for simultaneous play when no seat is followed.

    Five players' spin falls in 1,024 ways, nearly all of which lead somewhere seen before. Lanes
    give each result a key, and the scalar rule is asked only about keys that are new.
    """
    tried = 0
    while number < stop and tried < _THROWS_PER_SLICE and _open_row(work, number):
        position = work.found.tables[number]
        throwers = spin.players_in(position)
        for fall in range(work.falls.counts[throwers]):
            if fall % LANES == 0:
                throws = work.falls.throws[fall // LANES]
                for strip in range(STRIPS):
                    _find_keys(shortcut, strip, rules, position, throwers, throws)
            key = shortcut.keys[0, fall % LANES]
            seen = shortcut.seen[scramble(key) & (len(shortcut.seen) - 1)]
            if seen[0] != key:
                seen[0], seen[1] = key, _follow(work, rules, number, throwers, fall)
            _add_move(work, number, seen[1], work.falls.chances[throwers, fall])
        number, tried = number + 1, tried + work.falls.counts[throwers]
    return number, tried


@inline_kernel
def _find_keys(
    shortcut: Shortcut, strip: int, rules: Rules, position: Table, players: int, throws: Rows
) -> None:
    """A key has the pot and the sorted stacks as its digits. It is never 0, as someone is in."""
    before, after = shortcut.before[:players], shortcut.after
    blank = get(before, 0, strip)
    for place in range(players):
        put(before, place, strip, simd.full_like(blank, position[STACKS + place]))
    pot, _ = spin_together_in_lanes(
        before, strip, simd.full_like(blank, position[POT]), throws, rules, after
    )
    key = simd.astype(pot, np.uint64)
    for place in range(len(after)):  # a selection sort, richest first
        richest = get(after, place, strip)
        for other in range(place + 1, players):
            rival = get(after, other, strip)
            put(after, other, strip, simd.minimum(richest, rival))
            richest = simd.maximum(richest, rival)
        key = key * shortcut.base + simd.astype(richest * (place < players), np.uint64)
    put(shortcut.keys, 0, strip, key)


@inline_kernel
def _open_row(work: Workspace, number: int) -> bool:
    """Start a position's moves, and say whether there is room for them."""
    work.moves.first[number + 1] = used = work.moves.first[number]
    return bool(work.found.size[0] <= work.room.positions and used <= work.room.moves)


@inline_kernel
def _follow(work: Workspace, rules: Rules, number: int, throwers: int, fall: int) -> int:
    for place in range(throwers):
        work.throws[place] = work.falls.throws[fall // LANES, place, fall % LANES]
    for index in range(len(work.table)):
        work.table[index] = work.found.tables[number, index]
    spin.spin(work.table, rules, work.throws)
    return locate(work.found, work.table, rules, work.places)


@inline_kernel
def _add_move(work: Workspace, number: int, successor: int, chance: float) -> None:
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
