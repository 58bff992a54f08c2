"""Numbers the positions in the order in which they are solved."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.exact.chain import Layer, Moves
from dreidel_odds.game.position import progress
from dreidel_odds.game.state import POT, STACKS, TURN, Table, is_over, players_in, wrap
from dreidel_odds.jit.compiling import kernel

_PIECE_BITS = 16
_ORDER_BITS = 40


def sort_into_layers(
    tables: Table, moves: Moves, is_clocked: bool
) -> tuple[Table, Moves, list[Layer], NDArray[np.uint32]]:
    """The sorted tables, moves and layers, and the new number of each position."""
    keys = np.empty(len(tables), np.int64)
    _sort_keys(tables, is_clocked, keys)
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

    layer_keys = keys[order] >> _ORDER_BITS
    edges = [*(np.flatnonzero(np.diff(layer_keys, prepend=0))).tolist(), len(order)]
    layers = [Layer(a, b, int(layer_keys[a] >> _PIECE_BITS)) for a, b in pairwise(edges)]
    return tables.take(order, axis=0), sorted_moves, layers, renumbered


@kernel
def _sort_keys(tables: Table, is_clocked: bool, keys: NDArray[np.int64]) -> None:
    """By players, pieces, pot (largest first), the stacks from the richest on, and whose turn.

    A Gauss-Seidel sweep in this order carries a whole run of shins, or of nuns, at once. The
    rotations of a table are neighbours, and so are their successors, which keeps them in cache.
    With a clock, later times come first instead, so that one sweep carries everything.
    """
    for number, table in enumerate(tables):
        stacks, players = table[STACKS:], players_in(table)
        pieces, richest = np.int64(table[POT]), 0
        for place in range(players):
            pieces += stacks[place]
            richest = place if stacks[place] > stacks[richest] else richest
        key, size, base = pieces - table[POT], pieces + 1, pieces + 1
        for place in range(richest + 1, richest + players):
            if size * base * players <= 1 << _ORDER_BITS:
                key, size = key * base + stacks[place - players * (place >= players)], size * base
        layer = players << _PIECE_BITS | pieces
        order = key * players + np.int64(wrap(richest + players - table[TURN], players))
        if is_clocked:
            order = (1 << _ORDER_BITS) - 1 - progress(table)
        keys[number] = 0 if is_over(table) else layer << _ORDER_BITS | order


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
