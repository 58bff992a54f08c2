"""Reads the martingales where each stretch of free play begins and ends.

Their changes are *controls*: each averages 0, yet follows the luck of the game closely.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.free_play import RICH, spin_when_rich, state_of
from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.simulate.games import Due, Games
from dreidel_odds.engines.simulate.general import GAIN, LEVY, NEXT_ROW, ROWS_A_STATE, Moves
from dreidel_odds.engines.simulate.martingales import (
    CUBES,
    DRIFT,
    EDGE,
    SPREAD,
    SPREAD_RATE,
    SQUARES,
    Martingales,
)
from dreidel_odds.game.state import POT, SPINS, STACKS, TURN, Table, wrap
from dreidel_odds.game.stretches import set_up
from dreidel_odds.jit.compiling import inline_kernel, kernel

POWERS = 3


class Controls(NamedTuple):
    """A row for each game."""

    by_seat: Floats
    """The change in each seat's worth."""
    by_players: Floats
    """For each number of players from the starters down, that in the sums of the worths, of their
    squares and of their cubes."""
    began: NDArray[np.int64]
    """The spin count when the latest stretch did."""
    scratch: Table


def new_controls(games: Games) -> Controls:
    count, seats = games.seats.shape
    return Controls(
        by_seat=np.zeros((count, seats)),
        by_players=np.zeros((count, max(games.starters - 1, 1), POWERS)),
        began=np.empty(count, np.int64),
        scratch=np.empty(STACKS + seats, np.int64),
    )


@kernel
def open_stretches(games: Games, due: Due, martingales: Martingales, controls: Controls) -> None:
    for game in due.games:
        table = games.tables[game, : STACKS + due.players]
        if table[POT] <= due.cap:
            controls.began[game] = table[SPINS]
            state = state_of(table, due.free_rules)
            _read(games, game, table[STACKS:], 0, table[TURN], state, 0, martingales, controls, -1)


@kernel
def close_stretches(
    games: Games, due: Due, martingales: Martingales, controls: Controls, moves: Moves
) -> None:
    """A stretch includes the spin that was handed over, played as if no one could be short.

    To stop before it would be to look ahead, and the controls would no longer average 0.
    """
    for game in due.games:
        table = games.tables[game, : STACKS + due.players]
        if table[POT] > due.cap:
            continue
        spins, state = table[SPINS] - controls.began[game] + 1, state_of(table, due.free_rules)
        if len(moves):
            move = moves[state * ROWS_A_STATE + games.throws[game, 0]]
            stacks, turn, levy = table[STACKS:], table[TURN], move[LEVY]
            stacks[turn] += move[GAIN]
            state = move[NEXT_ROW] // ROWS_A_STATE
            _read(games, game, stacks, levy, turn + 1, state, spins, martingales, controls, 1)
            stacks[turn] -= move[GAIN]
        else:
            stacks, state = _after_all_throw(table, due, games.throws[game], controls.scratch)
            _read(games, game, stacks, 0, 0, state, spins, martingales, controls, 1)


@inline_kernel
def _after_all_throw(
    table: Table, due: Due, throws: NDArray[np.uint8], scratch: Table
) -> tuple[Table, int]:
    """The stacks and the state after a spin, as the table of free play has it."""
    rich = scratch[: len(table)]
    set_up(rich, table[POT], 0)
    spin_when_rich(rich, due.free_rules, throws)
    if rich[POT] > due.cap:
        return table[STACKS:], state_of(table, due.free_rules)
    for cell in range(STACKS, len(table)):
        rich[cell] += table[cell] - RICH
    return rich[STACKS:], state_of(rich, due.free_rules)


@inline_kernel
def _read(
    games: Games,
    game: int,
    stacks: Table,
    unpaid: int,
    turn: int,
    state: int,
    spins: int,
    martingales: Martingales,
    controls: Controls,
    sign: int,
) -> None:
    """Add the martingales' values, this many spins into a stretch, to the controls."""
    by_place, by_state = martingales.by_place[state], martingales.by_state[state]
    seats, by_seat = games.seats[game], controls.by_seat[game]
    worths, squares = 0.0, by_state[SQUARES] - martingales.square_rate * spins
    cubes = by_state[CUBES] - martingales.cube_rate * spins
    for place in range(len(stacks)):
        index, entry = wrap(np.int64(turn) + place, len(stacks)), by_place[place]
        worth = stacks[index] - unpaid + entry[EDGE] - entry[DRIFT] * spins
        by_seat[seats[index]] += sign * worth
        worths += worth
        squares += worth * worth
        cubes += worth * (worth * worth + entry[SPREAD] - entry[SPREAD_RATE] * spins)
    sums = controls.by_players[game, games.starters - len(stacks)]
    in_spins = sign / martingales.square_rate
    sums[0] += worths * sign
    sums[1] += squares * in_spins
    sums[2] += cubes * in_spins
