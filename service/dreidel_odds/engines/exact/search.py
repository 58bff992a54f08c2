"""Builds the chain: a breadth-first search from the starts."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.budget import Meter
from dreidel_odds.engines.exact import costs
from dreidel_odds.engines.exact.chain import Chain, Moves
from dreidel_odds.engines.exact.expand import (
    Falls,
    Room,
    Shortcut,
    Workspace,
    expand,
    expand_sorted,
)
from dreidel_odds.engines.exact.ordering import sort_into_layers
from dreidel_odds.engines.exact.positions import Places, PositionSet, locate, new_position_set
from dreidel_odds.game import spin
from dreidel_odds.game.spin import STACKS, Rules, Table
from dreidel_odds.game.table import pieces_in_play, rules_of, throw_chances
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit import simd
from dreidel_odds.jit.compiling import kernel
from dreidel_odds.jit.simd import LANES

_MOST_FALLS = 2**20
_MOST_KEYS_REMEMBERED = 2**20

Expander = Callable[[int, int], tuple[int, int]]


def search(
    variant: Variant,
    starts: Table,
    room: Room,
    meter: Meter,
    *,
    follow_seats: bool = True,
    merge_moves: bool = True,
) -> Chain:
    """Every position within reach of the start tables, and of the limit if there is one.

    Unmerged, a position has a move for each of `move_outcomes`, or, when all throw together,
    for each combination of them, with the first player's changing fastest.
    """
    rules, seats = rules_of(variant), len(variant.seats_in)
    throwers = seats if rules.simultaneous else 1
    most_falls = len(move_outcomes(variant)) ** throwers
    if most_falls > min(room.moves, _MOST_FALLS):
        raise meter.refusal()
    meter.spend(costs.listing(most_falls, throwers))
    work = _new_workspace(variant, room, len(starts) + most_falls, follow_seats, merge_moves)
    start_numbers = np.empty(len(starts), np.uint32)
    start_places = np.empty((len(starts), variant.seats), np.int8)
    _locate_all(work.found, starts, rules, start_numbers, start_places)
    expander, cost = _choose_expander(work, rules, starts)

    done, depth = 1, 0
    while done < work.found.size[0] and depth != variant.limit:
        frontier, depth = int(work.found.size[0]), depth + 1
        while done < frontier:
            done, falls = expander(done, frontier)
            if not falls:
                raise meter.refusal()
            meter.spend(costs.CALL + falls * cost)
    count = int(work.found.size[0])
    work.moves.first[done : count + 1] = work.moves.first[done]

    tables, moves, layers, renumbered = sort_into_layers(work.found.tables[:count], work.moves)
    by_face = not (rules.simultaneous or variant.eat_chance) and done == count
    return Chain(
        tables=tables,
        moves=moves,
        layers=layers,
        starts=renumbered[start_numbers],
        start_places=start_places,
        face_chances=tuple(work.falls.chances[1, :4].tolist()) if by_face else None,
        most_falls=most_falls,
    )


def move_outcomes(variant: Variant) -> list[int]:
    if variant.is_simultaneous or variant.eat_chance:
        return list(throw_chances(variant))
    return [spin.NUN, spin.GIMEL, spin.HEY, spin.SHIN]  # all four, to keep the rows one width


def _new_workspace(
    variant: Variant, room: Room, spare: int, follow_seats: bool, merge_moves: bool
) -> Workspace:
    """Sized for the most there may be: pages that are never touched cost nothing."""
    seats = len(variant.seats_in)
    positions, moves = room.positions + spare + 1, room.moves + spare + 1
    return Workspace(
        found=new_position_set(positions, seats),
        moves=Moves(
            first=np.zeros(positions + 1, np.uint32),
            successor=np.empty(moves, np.uint32),
            chance=np.empty(moves),
            places=np.empty((moves, seats if follow_seats else 0), np.int8),
        ),
        falls=_list_falls(variant, seats if variant.is_simultaneous else 1),
        room=room,
        merges=merge_moves and variant.is_simultaneous,
        table=np.empty(STACKS + seats, np.int32),
        throws=np.zeros(seats, np.uint8),
        places=np.zeros(seats, np.int8),
        latest_move_to=np.zeros(positions, np.uint32),
    )


def _list_falls(variant: Variant, throwers: int) -> Falls:
    outcomes, chance_of = move_outcomes(variant), throw_chances(variant)
    chances = np.array([float(chance_of.get(throw, 0)) for throw in outcomes])
    counts = len(outcomes) ** np.arange(throwers + 1)
    falls = np.arange(-(-counts[-1] // LANES) * LANES)
    picks = falls // counts[:-1, None] % len(outcomes)
    by_thrower = np.array(outcomes, np.uint16)[picks].reshape(throwers, -1, LANES)
    products = np.vstack([np.ones(len(falls)), chances[picks].cumprod(axis=0)])
    return Falls(counts, np.ascontiguousarray(by_thrower.swapaxes(0, 1)), products)


def _choose_expander(work: Workspace, rules: Rules, starts: Table) -> tuple[Expander, float]:
    """The fastest kernel that fits, and what it costs to try one fall."""
    seats, base = len(work.places), int(pieces_in_play(starts).max()) + 2
    if not work.merges or work.moves.places.shape[1] or base ** (seats + 1) >= 2**63:
        return partial(expand, work, rules), costs.fall(seats, in_lanes=False)
    remembered = min(1 << (8 * work.room.positions).bit_length(), _MOST_KEYS_REMEMBERED)
    shortcut = Shortcut(
        base=base,
        before=simd.zeros((seats, LANES), np.uint16),
        after=simd.zeros((seats, LANES), np.uint16),
        keys=simd.zeros((1, LANES), np.uint64),
        seen=np.zeros((remembered, 2), np.uint64),
    )
    return partial(expand_sorted, work, shortcut, rules), costs.fall(seats, in_lanes=True)


@kernel
def _locate_all(
    found: PositionSet, tables: Table, rules: Rules, numbers: NDArray[np.uint32], places: Places
) -> None:
    for index, table in enumerate(tables):
        numbers[index] = locate(found, table, rules, places[index])
