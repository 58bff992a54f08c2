"""When a game is over, and who gets what."""

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.state import (
    AT_LIMIT,
    NEW_ROUND,
    ONE_LEFT,
    POT,
    ROUNDS,
    SPINS,
    STACKS,
    STATUS,
    STOPPED,
    Rules,
    Table,
    players_in,
    richest,
)
from dreidel_odds.jit.compiling import inline_kernel


@inline_kernel
def judge(table: Table, rules: Rules) -> None:
    """Mark the game as over if it is, once a spin or the start is fully settled."""
    players = players_in(table)
    rounds_complete = table[ROUNDS] - (table[STATUS] != NEW_ROUND)
    if players == 1:
        table[STATUS] = ONE_LEFT
    elif players < rules.fewest_players:
        table[STATUS] = STOPPED
    elif table[SPINS] >= rules.spin_limit or rounds_complete >= rules.round_limit:
        table[STATUS] = AT_LIMIT


@inline_kernel
def mark_winners(table: Table, wins: NDArray[np.bool_]) -> int:
    """Mark the seats that share the win if play ends here, and return how many they are."""
    most, count = richest(table[STACKS:]), 0
    for seat, stack in enumerate(table[STACKS:]):
        wins[seat] = stack == most
        count += stack == most
    return count


@inline_kernel
def final_pieces(table: Table, seat: int) -> int:
    """What a seat takes home from a game that is over. Only a last player left gets the pot."""
    stack = int(table[STACKS + seat])
    return 0 if stack < 0 else stack + int(table[POT]) * (table[STATUS] == ONE_LEFT)
