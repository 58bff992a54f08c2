"""Where the games of a batch are kept while they are not in a lane."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.spin import CLOSER, OUT, STACKS, TURN, Table
from dreidel_odds.jit.compiling import inline_kernel

Seats = NDArray[np.uint8]


class Games(NamedTuple):
    """A row for each game. Those still in come first in it, so that empty seats cost nothing."""

    tables: Table
    seats: Seats
    """The seat that each stack of a table belongs to."""
    players: NDArray[np.int64]
    spins: NDArray[np.int64]
    first_out: NDArray[np.int64]
    """Noted when the first player leaves, or the limit comes."""
    starters: int
    limit: int


@inline_kernel
def close_ranks(table: Table, seats: Seats) -> int:
    """Move up those still in, with their seat numbers, and return how many they are."""
    stacks, turn, closer = table[STACKS:], table[TURN], table[CLOSER]
    players = before_turn = up_to_closer = 0
    for place in range(len(stacks)):  # whoever is out is written over, which saves a branch
        held, new_place = stacks[place], np.uint64(players)
        stacks[new_place], seats[new_place] = held, seats[place]
        before_turn = players if place == turn else before_turn
        players += held != OUT
        up_to_closer = players if place == closer else up_to_closer
    table[TURN] = wrap(before_turn, players)
    table[CLOSER] = wrap(up_to_closer + players - 1, players)
    return players


@inline_kernel
def wrap(place: int, players: int) -> np.uint64:
    """`place % players`, within two laps. Unsigned, so that numba checks for no negative index."""
    return np.uint64(place - players * (place >= players))
