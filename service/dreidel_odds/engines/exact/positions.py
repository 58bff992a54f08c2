"""A hash set of positions, which numbers them as they are found."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.position import Places, to_position
from dreidel_odds.game.state import STACKS, Rules, Table
from dreidel_odds.jit.compiling import inline_kernel, kernel


class PositionSet(NamedTuple):
    tables: Table
    slots: NDArray[np.int32]
    """Open addressing. A slot holds a position's number plus 1, or 0 when free."""
    size: NDArray[np.int64]
    with_rounds: bool


def new_position_set(capacity: int, seats: int, with_rounds: bool) -> PositionSet:
    """It has no slots until `with_room_for` gives it some."""
    tables = np.empty((capacity + 1, STACKS + seats), np.int32)
    return PositionSet(tables, np.zeros(0, np.int32), np.zeros(1, np.int64), with_rounds)


def with_room_for(found: PositionSet, positions: int) -> PositionSet:
    grown = found._replace(slots=np.zeros(1 << (2 * positions).bit_length(), np.int32))
    _fill_slots(grown)
    return grown


@inline_kernel
def locate(found: PositionSet, table: Table, rules: Rules, places: Places) -> int:
    """The number of this table's position, added if new. Sets each seat's place in it, or OUT."""
    number = found.size[0]
    position = found.tables[number]  # built in the first free row, and kept there if new
    to_position(table, rules, found.with_rounds, position, places)
    slot = _slot_of(found, position)
    if not found.slots[slot]:
        found.slots[slot] = found.size[0] = number + 1
    return int(found.slots[slot] - 1)


@inline_kernel
def scramble(code: int) -> int:
    """Mix a number, so that near ones land in far slots. Products wrap around."""
    mixed = np.uint64(code) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.uint32(mixed >> np.uint64(32) ^ mixed >> np.uint64(47)))


@inline_kernel
def _slot_of(found: PositionSet, position: Table) -> int:
    """The slot that holds this position, or the free one where it belongs."""
    code = 0
    for value in position:
        code = code * 257 + value
    mask = len(found.slots) - 1
    slot = scramble(code) & mask
    while found.slots[slot]:
        known, differences = found.tables[np.uint32(found.slots[slot] - 1)], 0
        for cell in range(len(position)):
            differences |= known[cell] ^ position[cell]
        if not differences:
            break
        slot = (slot + 1) & mask
    return slot


@kernel
def _fill_slots(found: PositionSet) -> None:
    for number in range(found.size[0]):
        found.slots[_slot_of(found, found.tables[number])] = number + 1
