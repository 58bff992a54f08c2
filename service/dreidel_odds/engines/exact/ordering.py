"""Numbers the positions in the order in which they are solved."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.compiling import kernel
from dreidel_odds.engines.exact.chain import Layer, Moves
from dreidel_odds.game.spin import OUT, POT, STACKS, Table

_PIECE_BITS = 16
_STACK_BITS = 24


def sort_into_layers(
    tables: Table, moves: Moves
) -> tuple[Table, Moves, list[Layer], NDArray[np.uint32]]:
    """The sorted tables, moves and layers, and the new number of each position."""
    keys = np.empty(len(tables), np.int64)
    _sort_keys(tables, keys)
    order = keys.argsort()
    renumbered = np.empty(len(order), np.uint32)
    renumbered[order] = np.arange(len(order), dtype=np.uint32)

    count = moves.first[len(order)]
    sorted_moves = Moves(
        first=np.zeros(len(order) + 1, np.uint32),
        successor=np.empty(count, np.uint32),
        chance=np.empty(count),
        places=np.empty((count, moves.places.shape[1]), np.int8),
    )
    _copy_moves(moves, order, renumbered, sorted_moves)

    layer_keys = keys[order] >> _STACK_BITS + _PIECE_BITS
    edges = [*(np.flatnonzero(np.diff(layer_keys)) + 1).tolist(), len(order)]
    layers = [Layer(a, b, int(layer_keys[a] >> _PIECE_BITS)) for a, b in pairwise(edges)]
    return tables.take(order, axis=0), sorted_moves, layers, renumbered


@kernel
def _sort_keys(tables: Table, keys: NDArray[np.int64]) -> None:
    """By players, pieces, pot (largest first), and then as many stacks as the bits hold.

    That order of pots lets a Gauss-Seidel sweep carry a whole run of shins. The stacks put
    neighbours' successors near each other in memory.
    """
    for number, table in enumerate(tables):
        players, pieces = 0, np.int64(table[POT])
        for stack in table[STACKS:]:
            players += stack != OUT
            pieces += max(stack, 0)
        stacks, base = 0, pieces + 1
        for place in range(players - 1, 0, -1):
            if (stacks + 1) * base <= 1 << _STACK_BITS:
                stacks = stacks * base + table[STACKS + place]
        layer = players << _PIECE_BITS | pieces
        keys[number] = (layer << _PIECE_BITS | pieces - table[POT]) << _STACK_BITS | stacks


@kernel
def _copy_moves(
    moves: Moves, order: NDArray[np.int64], renumbered: NDArray[np.uint32], into: Moves
) -> None:
    copied = 0
    for number, old in enumerate(order):
        for move in range(moves.first[old], moves.first[old + 1]):
            into.successor[copied] = renumbered[moves.successor[move]]
            into.chance[copied] = moves.chance[move]
            for place in range(moves.places.shape[1]):
                into.places[copied, place] = moves.places[move, place]
            copied += 1
        into.first[number + 1] = copied
