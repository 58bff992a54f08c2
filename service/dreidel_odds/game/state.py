"""What the rules work on: the table, a throw, and the rules themselves as plain numbers.

A *table* is all that there is to know of a game at one moment, as an array of integers: the cells
named below, and then each seat's stack, or OUT. Seats count from 0 here.

A *throw* is what chance decides for one player: a face, plus EATS if they then eat a piece.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.jit.compiling import inline_kernel

Table = NDArray[np.signedinteger[Any]]
Throws = NDArray[np.uint8]

POT = 0
TURN = 1
"""The seat that spins next."""
CLOSER = 2
"""Under `each_round`, the last seat to spin before an ante is due."""
STATUS = 3
SPINS = 4
ROUNDS = 5
"""Those in which a spin has been played."""
STACKS = 6

OUT = -1

# A status says whether the next spin opens a round, or else how the game ended.
NEW_ROUND, MID_ROUND, ONE_LEFT, STOPPED, AT_LIMIT = range(5)

NUN, GIMEL, HEY, SHIN = range(4)
FACE, EATS = 0b011, 0b100

NOTHING, TAKE_ALL, TAKE_HALF, TAKE, PAY, MATCH_POT, LOSE_ALL, EVERYONE_PAYS = range(8)
ACTION_BITS = 3

NEVER, EACH_ROUND, AFTER_LAST_SEAT, EACH_SPIN, OWN_TURN = range(5)

UNLIMITED = 2**62


class Rules(NamedTuple):
    """What a spin needs to know of a variant, in types that kernels can take."""

    simultaneous: bool
    ante: int
    actions: int
    """Each face's action, packed from the lowest bits up, so that finding one takes no branch."""
    nun_amount: int
    gimel_amount: int
    hey_amount: int
    shin_cost: int
    hey_rounds_up: bool
    refill_at: int
    """Below 0 if the pot is never low."""
    extra_ante: int
    out_when_broke: bool
    left_if_short: int
    """The stack of a player who could not pay: OUT, or 0 where they play on."""
    loan: int
    stops_on_gimel: bool
    fewest_players: int
    """With fewer in, the game is stopped."""
    spin_limit: int
    round_limit: int
    doubling_spins: int
    spins_before: int
    """Those played before this table's count began."""
    most_doublings: int
    """By then each payment is more than the table holds. 0 if the stakes are level."""


@inline_kernel
def is_over(table: Table) -> bool:
    return bool(table[STATUS] >= ONE_LEFT)


@inline_kernel
def players_in(table: Table) -> int:
    count = 0
    for stack in table[STACKS:]:
        count += stack != OUT
    return count


@inline_kernel
def richest(stacks: Table) -> int:
    most = OUT
    for stack in stacks:
        most = max(most, stack)
    return most


@inline_kernel
def next_seat(table: Table, seat: int) -> int:
    return seat + 1 if STACKS + seat + 1 < len(table) else 0


@inline_kernel
def wrap(seat: int | np.int64, seats: int) -> np.uint64:
    """`seat % seats`, within two laps. Unsigned, so that numba checks for no negative index."""
    return np.uint64(seat - seats * (seat >= seats))


@inline_kernel
def close_ranks(table: Table, seats: NDArray[np.uint8]) -> int:
    """Move up those still in, with their seat numbers, and return how many they are.

    Cut off after them, the table plays on just as it would have with its gaps.
    """
    stacks, turn, closer = table[STACKS:], table[TURN], table[CLOSER]
    players = before_turn = up_to_closer = 0
    for seat in range(len(stacks)):  # whoever is out is written over, which saves a branch
        held, new_seat = stacks[seat], np.uint64(players)
        stacks[new_seat], seats[new_seat] = held, seats[seat]
        before_turn = players if seat == turn else before_turn
        players += held != OUT
        up_to_closer = players if seat == closer else up_to_closer
    table[TURN] = wrap(before_turn, players)
    table[CLOSER] = wrap(up_to_closer + players - 1, players)
    return players
