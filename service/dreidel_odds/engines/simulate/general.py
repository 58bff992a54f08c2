"""The general simulator, which holds no rule of its own.

It walks the table of free play, and hands every other spin over to the scalar rule.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.free_play import FREE, FreePlay, state_of
from dreidel_odds.engines.simulate.games import Due, Games, stage_of
from dreidel_odds.engines.simulate.throws import Thrower, next_throw, throw_into
from dreidel_odds.game.spin import spin
from dreidel_odds.game.state import (
    EATS,
    FACE,
    POT,
    SPINS,
    STACKS,
    TURN,
    Rules,
    Table,
    close_ranks,
    players_in,
    richest,
)
from dreidel_odds.game.stretches import count_phases, least_stacks, skip_ahead, spins_before_a_clock
from dreidel_odds.jit.compiling import inline_kernel, kernel

Moves = NDArray[np.int32]
"""Free play when players take turns, with a row for each state and throw."""

NEXT_ROW, GAIN, LEVY, ENOUGH = range(4)
"""The first row of the next state; what the spinner gains; what everyone then pays; and the
poorest stack afterwards at which the move is surely free."""

ROWS_A_STATE = (FACE | EATS) + 1
NO_MOVES: Moves = np.zeros((0, 4), np.int32)
_NEVER_ENOUGH = 2**30


def moves_of(free_play: FreePlay, rules: Rules) -> Moves:
    """None unless one player throws, and all the others are treated alike."""
    others = free_play.gains[..., 1:]
    if rules.simultaneous or (others != others[..., :1]).any():
        return NO_MOVES
    moves = np.zeros((len(others), ROWS_A_STATE, 4), np.int32)
    moves[:, free_play.throws[:, 0]] = np.stack(
        [
            free_play.successors * ROWS_A_STATE,
            free_play.gains[..., 0] - others[..., 0],
            -others[..., 0],
            np.where(free_play.outcomes == FREE, max(least_stacks(rules)), _NEVER_ENOUGH),
        ],
        axis=-1,
    )
    return moves.reshape(-1, 4)


@kernel
def walk_stretches(games: Games, due: Due, thrower: Thrower, moves: Moves) -> int:
    """Play a stretch of each game, and leave it the throws of its next spin. Returns the spins."""
    played = 0
    for game in due.games:
        table = games.tables[game, : STACKS + due.players]
        if len(moves) and table[POT] <= due.cap:
            allowed = min(spins_before_a_clock(table, due.rules), due.allowance - played)
            spins, games.throws[game, 0] = _walk(table, due.free_rules, moves, thrower, allowed)
            played += spins
        else:
            throw_into(thrower, games.throws[game, : due.players])
    return played


@inline_kernel
def _walk(
    table: Table, rules: Rules, moves: Moves, thrower: Thrower, allowed: int
) -> tuple[int, int]:
    """Returns the spins played, and the throw that was not.

    What everyone pays is added up in `paid`, and comes off the stacks at the end. `poorest` is
    only a lower bound, which is made exact when it gets near.
    """
    stacks, turn = table[STACKS:], np.uint64(table[TURN])
    row, used = np.uint64(state_of(table, rules) * ROWS_A_STATE), thrower.used[0]
    played = paid = poorest = 0
    last = np.uint64(len(stacks) - 1)
    while True:
        throw, used = next_throw(thrower, used)
        if played == allowed:
            break
        following_row, gain, levy, enough = _move(moves, row + np.uint64(throw))
        before = stacks[turn]
        stacks[turn] = held = before + gain
        owed, following = paid + levy, np.uint64((turn != last) * (np.int64(turn) + 1))
        poorest = min(poorest, held)
        if poorest - owed < enough:
            poorest = held
            for stack in stacks:
                poorest = min(poorest, stack)
            to_stay, to_spin = least_stacks(rules)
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
def _move(moves: Moves, row: np.uint64) -> tuple[Any, ...]:
    """As `moves[row]`, which would make each spin wait for a multiplication by the row's length."""
    cells, first = moves.flat, 4 * np.int64(row)
    return cells[first + NEXT_ROW], cells[first + GAIN], cells[first + LEVY], cells[first + ENOUGH]


@kernel
def play_handed_over(games: Games, due: Due, thrower: Thrower) -> int:
    """Play each game's throws by the scalar rule, and go on for as long as play is not free.

    Returns the spins that took, besides the first.
    """
    played = 0
    for game in due.games:
        table, throws = games.tables[game, : STACKS + due.players], games.throws[game]
        while True:
            spin(table, due.rules, throws)
            stage = stage_of(table, due.rules, players_in(table))
            if stage != games.stages[game] or played >= due.allowance or _may_be_free(table, due):
                break
            throw_into(thrower, throws[: due.players])
            played += 1
        if due.players == games.starters:
            games.first_out[game] = table[SPINS]
        games.players[game], games.stages[game] = close_ranks(table, games.seats[game]), stage
    return played


@inline_kernel
def _may_be_free(table: Table, due: Due) -> bool:
    """Only a guess, to save time: where no one holds an ante, a stretch would end at once."""
    return bool(table[POT] <= due.cap and richest(table[STACKS:]) >= due.free_rules.ante)
