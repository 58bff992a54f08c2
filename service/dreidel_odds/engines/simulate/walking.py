"""Free play for any rules in which players take turns, one game at a time, by walking a table.

It holds no rule of its own, since the table was made by the scalar rule. A spin there is a gain for
the spinner, and a *levy* that every player pays.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.simulate.free_play import FREE, FreePlay, state_of
from dreidel_odds.engines.simulate.games import Games, Pass
from dreidel_odds.engines.simulate.throws import Thrower, next_throw, throw_into
from dreidel_odds.game.state import EATS, FACE, POT, STACKS, TURN, Rules, Table
from dreidel_odds.game.stretches import count_phases, least_stacks, skip_ahead, spins_before_a_clock
from dreidel_odds.jit.compiling import inline_kernel, kernel

Walk = NDArray[np.int32]
"""Free play with a row for each state and throw, and these four columns."""

NEXT_ROW = 0
"""The first row of the next state."""
GAIN = 1
"""What the spinner gains, apart from the levy."""
LEVY = 2
"""What every player pays, such as an ante."""
ENOUGH = 3
"""The spin is surely free if the poorest player is left with this much."""

ROWS_A_STATE = (FACE | EATS) + 1
BYTES_A_STATE = ROWS_A_STATE * 4 * 4
NO_WALK: Walk = np.zeros((0, 4), np.int32)
_NEVER_ENOUGH = 2**30


def walk_from(free_play: FreePlay, rules: Rules) -> Walk:
    """It is empty unless one player throws, and all the others are treated alike."""
    others = free_play.gains[..., 1:]
    if rules.simultaneous or (others != others[..., :1]).any():
        return NO_WALK
    walk = np.zeros((len(others), ROWS_A_STATE, 4), np.int32)
    walk[:, free_play.throws[:, 0]] = np.stack(
        [
            free_play.successors * ROWS_A_STATE,
            free_play.gains[..., 0] - others[..., 0],
            -others[..., 0],
            np.where(free_play.verdicts == FREE, max(least_stacks(rules)), _NEVER_ENOUGH),
        ],
        axis=-1,
    )
    return walk.reshape(-1, 4)


@kernel
def walk_stretches(games: Games, this_pass: Pass, thrower: Thrower, walk: Walk) -> int:
    """Play a stretch of each game, and leave it the throws of its next spin. Returns the spins."""
    played = 0
    for game in this_pass.games:
        table = games.tables[game, : STACKS + this_pass.players]
        if table[POT] <= this_pass.cap and len(walk):
            allowed = min(
                spins_before_a_clock(table, this_pass.rules), this_pass.allowance - played
            )
            spins, games.throws[game, 0] = walk_a_stretch(
                table, this_pass.free_rules, walk, thrower, allowed
            )
            played += spins
        else:
            throw_into(thrower, games.throws[game, : this_pass.players])
    return played


@kernel
def walk_a_stretch(
    table: Table, rules: Rules, walk: Walk, thrower: Thrower, allowed: int
) -> tuple[int, int]:
    """Play at most the allowed spins. Returns how many, and the throw that ended the stretch.

    Levies are added up in `paid`, and come off the stacks at the end. `poorest` is only a lower
    bound on the stacks, and is made exact when it gets near to what is owed.
    Each throw that was played is replaced, in the thrower's stream, by its row of the walk.
    """
    stacks, turn = table[STACKS:], np.uint64(table[TURN])
    row, used = np.uint64(state_of(table, rules) * ROWS_A_STATE), thrower.used[0]
    played = paid = poorest = 0
    last = np.uint64(len(stacks) - 1)
    to_stay, to_spin = least_stacks(rules)
    allowed *= stacks[turn] >= to_spin
    while True:
        throw, used = next_throw(thrower, used)
        if played == allowed:
            break
        thrower.stream[used - np.uint64(1)] = row = row + np.uint64(throw)
        following_row, gain, levy, enough = _cells(walk, row)
        before = stacks[turn]
        stacks[turn] = held = before + gain
        owed, following = paid + levy, np.uint64((turn != last) * (np.int64(turn) + 1))
        poorest = min(poorest, held)
        if poorest - owed < enough:
            poorest = held
            for stack in stacks:
                poorest = min(poorest, stack)
            is_short = poorest - owed < to_stay or stacks[following] - owed < to_spin
            if is_short or enough == _NEVER_ENOUGH:
                stacks[turn] = before
                break
        row, turn, paid, played = np.uint64(following_row), following, owed, played + 1

    thrower.used[0] = used
    for seat in range(len(stacks)):
        stacks[seat] -= paid
    pot, phase = divmod(int(np.int64(row)) // ROWS_A_STATE, count_phases(rules, len(stacks)))
    skip_ahead(table, rules, played, pot, phase)
    return played, throw


@inline_kernel
def _cells(walk: Walk, row: np.uint64) -> tuple[Any, ...]:
    """As `walk[row]`, which would make each spin wait for a multiplication by the row's length."""
    cells, first = walk.flat, 4 * np.int64(row)
    return cells[first + NEXT_ROW], cells[first + GAIN], cells[first + LEVY], cells[first + ENOUGH]
