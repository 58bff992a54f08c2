"""Builds the chain: a breadth-first search from the starts, with the scalar rule for every move."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import inline_kernel, kernel
from dreidel_odds.engines.budget import Meter
from dreidel_odds.engines.exact import costs
from dreidel_odds.engines.exact.chain import Chain, Moves
from dreidel_odds.engines.exact.ordering import sort_into_layers
from dreidel_odds.engines.exact.positions import (
    OVER,
    Places,
    PositionSet,
    locate,
    new_position_set,
)
from dreidel_odds.engines.result import Floats
from dreidel_odds.game import spin
from dreidel_odds.game.spin import STACKS, Rules, Table, Throws
from dreidel_odds.game.table import rules_of, throw_chances
from dreidel_odds.game.variant import Variant

_THROWS_PER_SLICE = 2**17


class Room(NamedTuple):
    """The most that a search may find."""

    positions: int
    moves: int


class _Dice(NamedTuple):
    outcomes: Throws
    chances: Floats
    merges: bool
    """Whether throws with the same result become one move."""


class _Scratch(NamedTuple):
    table: Table
    picks: NDArray[np.int64]
    throws: Throws
    places: Places
    latest_move_to: NDArray[np.uint32]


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
    for each item of their `itertools.product` over the players.
    """
    rules, seats = rules_of(variant), len(variant.seats_in)
    outcomes = move_outcomes(variant)
    chances = [float(throw_chances(variant).get(throw, 0)) for throw in outcomes]
    merges = merge_moves and rules.simultaneous
    dice = _Dice(np.array(outcomes, np.uint8), np.array(chances), merges)
    most_throws = len(outcomes) ** (seats if rules.simultaneous else 1)
    meter.require(most_throws * costs.throw(seats))
    if most_throws > room.moves:
        raise meter.refusal()
    followed = seats if follow_seats else 0

    found = new_position_set(room.positions + len(starts) + most_throws + 1, seats)
    moves = Moves(
        first=np.zeros(len(found.tables) + 1, np.uint32),
        successor=np.empty(room.moves + most_throws, np.uint32),
        chance=np.empty(room.moves + most_throws),
        places=np.empty((room.moves + most_throws, followed), np.int8),
    )
    scratch = _Scratch(
        table=np.empty(STACKS + seats, np.int32),
        picks=np.zeros(seats, np.int64),
        throws=np.zeros(seats, np.uint8),
        places=np.zeros(seats, np.int8),
        latest_move_to=np.zeros(len(found.tables), np.uint32),
    )
    start_numbers = np.empty(len(starts), np.uint32)
    start_places = np.empty((len(starts), variant.seats), np.int8)
    _locate_all(found, starts, rules, start_numbers, start_places)

    done, depth = 1, 0
    while done < found.count[0] and depth != variant.limit:
        frontier, depth = int(found.count[0]), depth + 1
        while done < frontier:
            done, throws = _expand(found, moves, rules, dice, scratch, room, done, frontier)
            if not throws:
                raise meter.refusal()
            meter.spend(costs.CALL + throws * costs.throw(seats))
    count = int(found.count[0])
    moves.first[done : count + 1] = moves.first[done]

    tables, moves, layers, renumbered = sort_into_layers(found.tables[:count], moves)
    by_face = not (rules.simultaneous or variant.eat_chance) and done == count
    return Chain(
        tables=tables,
        moves=moves,
        layers=layers,
        starts=renumbered[start_numbers],
        start_places=start_places,
        face_chances=tuple(chances) if by_face else None,
        most_throws=most_throws,
    )


def move_outcomes(variant: Variant) -> list[int]:
    if variant.is_simultaneous or variant.eat_chance:
        return list(throw_chances(variant))
    return [spin.NUN, spin.GIMEL, spin.HEY, spin.SHIN]  # all four, to keep the rows one width


@kernel
def _locate_all(
    found: PositionSet, tables: Table, rules: Rules, numbers: NDArray[np.uint32], places: Places
) -> None:
    for index, table in enumerate(tables):
        numbers[index] = locate(found, table, rules, places[index])


@kernel
def _expand(
    found: PositionSet,
    moves: Moves,
    rules: Rules,
    dice: _Dice,
    scratch: _Scratch,
    room: Room,
    number: int,
    stop: int,
) -> tuple[int, int]:
    """Add the moves of positions from `number` on. Returns where it stopped and the throws made."""
    throws = 0
    while number < stop and throws < _THROWS_PER_SLICE:
        if found.count[0] > room.positions or moves.first[number] > room.moves:
            break
        position = found.tables[number]
        picks = scratch.picks[: spin.players_in(position) if rules.simultaneous else 1]
        # With no one to follow, players with equal stacks are interchangeable.
        skips_ties = dice.merges and moves.places.shape[1] == 0
        moves.first[number + 1] = moves.first[number]
        while True:
            chance = _orderings(position, picks) if skips_ties else 1.0
            for place, pick in enumerate(picks):
                scratch.throws[place] = dice.outcomes[pick]
                chance *= dice.chances[pick]
            for index, value in enumerate(position):
                scratch.table[index] = value
            spin.spin(scratch.table, rules, scratch.throws)
            successor = locate(found, scratch.table, rules, scratch.places) if chance else OVER
            _add_move(moves, number, successor, chance, dice.merges, scratch)
            throws += 1
            if not _next_picks(position, picks, len(dice.outcomes), skips_ties):
                break
        number += 1
    return number, throws


@inline_kernel
def _next_picks(position: Table, picks: NDArray[np.int64], options: int, skips_ties: bool) -> bool:
    """Count up like an odometer. Skipping ties, the picks of equal stacks never increase."""
    for place in range(len(picks) - 1, -1, -1):
        tied = skips_ties and place > 0 and position[STACKS + place] == position[STACKS + place - 1]
        if picks[place] < (picks[place - 1] if tied else options - 1):
            picks[place] += 1
            return True
        picks[place] = 0
    return False


@inline_kernel
def _orderings(position: Table, picks: NDArray[np.int64]) -> float:
    """In how many ways players with equal stacks could trade these picks: a multinomial."""
    ways, tied, alike = 1.0, 1, 1
    for place in range(1, len(picks)):
        tied = tied + 1 if position[STACKS + place] == position[STACKS + place - 1] else 1
        alike = alike + 1 if tied > 1 and picks[place] == picks[place - 1] else 1
        if tied > 1:
            ways = ways * tied / alike
    return ways


@inline_kernel
def _add_move(
    moves: Moves, number: int, successor: int, chance: float, merges: bool, scratch: _Scratch
) -> None:
    move = moves.first[number + 1]
    if merges:
        twin = scratch.latest_move_to[successor]
        is_same = moves.first[number] <= twin < move and moves.successor[twin] == successor
        for place in range(moves.places.shape[1]):
            is_same = is_same and moves.places[twin, place] == scratch.places[place]
        if is_same:
            moves.chance[twin] += chance
            return
        scratch.latest_move_to[successor] = move
    moves.successor[move], moves.chance[move] = successor, chance
    for place in range(moves.places.shape[1]):
        moves.places[move, place] = scratch.places[place]
    moves.first[number + 1] += 1
