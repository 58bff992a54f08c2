"""Control variates: quantities that average 0, yet follow a game's chance swings closely.

Each is the change in a martingale, summed over a game's stretches of free play. The martingales
are read only where a stretch begins and ends, so the spins in between cost nothing more.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.simulate.free_play import RICH, spin_when_rich, state_of
from dreidel_odds.engines.simulate.games import FIRST_OUT, IN_ROUNDS, LENGTH, WINS, Games, Pass
from dreidel_odds.engines.simulate.martingales import (
    DRIFT,
    EDGE,
    SKEW,
    SKEW_RATE,
    VARIANCE,
    VARIANCE_RATE,
    Martingales,
)
from dreidel_odds.engines.simulate.walking import GAIN, LEVY, NEXT_ROW, ROWS_A_STATE, Walk
from dreidel_odds.game.state import POT, SPINS, STACKS, TURN, Table, wrap
from dreidel_odds.game.stretches import set_up
from dreidel_odds.game.traits import is_gamblers_ruin
from dreidel_odds.game.variant import Variant
from dreidel_odds.jit.compiling import inline_kernel, kernel

POWERS = 3


class Controls(NamedTuple):
    values: Floats
    """A row for each game. It begins with the change in each starter's worth, which tells of who
    wins, and then perhaps in its square and its cube. The rest tells of the length: the changes in
    the sum of the worths, of their squares and of their cubes while all were in, then the same
    three after one had left, and so on."""
    powers_by_seat: int
    """1 or POWERS."""
    began: NDArray[np.int64]
    """Each game's count of spins when its latest stretch began."""
    scratch: Table


class Coefficients(NamedTuple):
    """How much of each control to subtract."""

    wins: Floats
    """One for each power of a seat's own worth, the same for all seats."""
    lengths: Floats
    """A row for each control that tells of the length, and a column for each of the LENGTHS."""


class _StretchEnd(NamedTuple):
    """A table at one end of a stretch."""

    stacks: Table
    unpaid: int
    """What has still to come off every stack."""
    turn: int
    state: int
    spins: int
    """Since the stretch began."""


def new_controls(games: Games, variant: Variant) -> Controls:
    """In a gambler's ruin a win chance is a straight line in the worth, and needs no powers."""
    count, starters = len(games.tables), games.starters
    powers_by_seat = 1 if is_gamblers_ruin(variant) else POWERS
    return Controls(
        values=np.zeros((count, powers_by_seat * starters + POWERS * max(starters - 1, 1))),
        powers_by_seat=powers_by_seat,
        began=np.empty(count, np.int64),
        scratch=np.empty(STACKS + starters, np.int64),
    )


def less_controls(observations: Floats, values: Floats, coefficients: Coefficients) -> Floats:
    copy = observations.copy()
    _subtract_controls(copy, values, coefficients)
    return copy


@kernel
def _subtract_controls(adjusted: Floats, values: Floats, coefficients: Coefficients) -> None:
    """The seats share their mean adjustment out again, so that a game's wins still add up to 1."""
    starters = adjusted.shape[1] - WINS
    first_of_length = values.shape[1] - len(coefficients.lengths)
    for game in range(len(adjusted)):
        in_length = in_first_out = in_rounds = 0.0
        for control, value in enumerate(values[game, first_of_length:]):
            in_length += value * coefficients.lengths[control, LENGTH]
            in_first_out += value * coefficients.lengths[control, FIRST_OUT]
            in_rounds += value * coefficients.lengths[control, IN_ROUNDS]
        adjusted[game, LENGTH] -= in_length
        adjusted[game, FIRST_OUT] -= in_first_out
        adjusted[game, IN_ROUNDS] -= in_rounds
        all_shifts = 0.0
        for seat in range(starters):
            shift = 0.0
            for power, coefficient in enumerate(coefficients.wins):
                shift += coefficient * values[game, np.uint64(power * starters + seat)]
            adjusted[game, WINS + seat] -= shift
            all_shifts += shift
        for seat in range(starters):
            adjusted[game, WINS + seat] += all_shifts / starters


@kernel
def open_stretches(
    games: Games, this_pass: Pass, martingales: Martingales, controls: Controls
) -> None:
    for game in this_pass.games:
        table = games.tables[game, : STACKS + this_pass.players]
        if table[POT] <= this_pass.cap:
            controls.began[game], state = table[SPINS], state_of(table, this_pass.free_rules)
            reading = _StretchEnd(table[STACKS:], 0, table[TURN], state, 0)
            _add(games, game, reading, martingales, controls, -1)


@kernel
def close_stretches(
    games: Games, this_pass: Pass, martingales: Martingales, controls: Controls, walk: Walk
) -> None:
    """A stretch includes the spin that was handed over, played as if no one could be short.

    To stop before it would be to look ahead, and the controls would no longer average 0. Nor
    would they if they saw the stretch's loans, which the martingales know nothing of.
    """
    for game in this_pass.games:
        table = games.tables[game, : STACKS + this_pass.players]
        if table[POT] > this_pass.cap:
            continue
        spins = table[SPINS] - controls.began[game] + 1
        if len(walk):
            row = walk[state_of(table, this_pass.free_rules) * ROWS_A_STATE + games.throws[game, 0]]
            stacks, turn = table[STACKS:], table[TURN]
            stacks[turn] += row[GAIN]
            _shift(stacks, games.borrowed[game], -1)
            reading = _StretchEnd(stacks, row[LEVY], turn + 1, row[NEXT_ROW] // ROWS_A_STATE, spins)
            _add(games, game, reading, martingales, controls, 1)
            _shift(stacks, games.borrowed[game], 1)
            stacks[turn] -= row[GAIN]  # the scalar rule has yet to play this spin
        else:
            stacks, state = _after_all_throw(table, this_pass, games.throws[game], controls.scratch)
            _add(games, game, _StretchEnd(stacks, 0, 0, state, spins), martingales, controls, 1)


@inline_kernel
def _shift(stacks: Table, pieces: NDArray[np.int16], sign: int) -> None:
    for place, count in enumerate(pieces):
        stacks[place] += sign * count


@inline_kernel
def _after_all_throw(
    table: Table, this_pass: Pass, throws: NDArray[np.uint8], scratch: Table
) -> tuple[Table, int]:
    """The stacks and the state after a spin, as the table of free play has it."""
    rich, rules = scratch[: len(table)], this_pass.free_rules
    set_up(rich, table[POT], 0)
    spin_when_rich(rich, rules, throws)
    if rich[POT] > this_pass.cap:
        return table[STACKS:], state_of(table, rules)
    for cell in range(STACKS, len(table)):
        rich[cell] += table[cell] - RICH
    return rich[STACKS:], state_of(rich, rules)


@inline_kernel
def _add(
    games: Games,
    game: int,
    reading: _StretchEnd,
    martingales: Martingales,
    controls: Controls,
    sign: int,
) -> None:
    """Add the martingales' values to a game's controls, or take them off."""
    stacks, unpaid, turn, state, spins = reading
    by_place, starters = martingales.by_place[state], games.starters
    owners, values = games.owners[game], controls.values[game]
    worths = squares = cubes = 0.0
    for place in range(len(stacks)):
        index, entry = wrap(np.int64(turn) + place, len(stacks)), by_place[place]
        worth = stacks[index] - unpaid + entry[EDGE] - entry[DRIFT] * spins
        variance = entry[VARIANCE] - entry[VARIANCE_RATE] * spins
        square = worth * worth + variance
        cube = worth * (square + 2 * variance) + entry[SKEW] - entry[SKEW_RATE] * spins
        values[owners[index]] += sign * worth
        if controls.powers_by_seat == POWERS:
            values[starters + owners[index]] += sign * square
            values[2 * starters + owners[index]] += sign * cube
        worths, squares, cubes = worths + worth, squares + square, cubes + cube
    # Divided by the variance of a spin, the squares are in spins at every level of the stakes.
    first = controls.powers_by_seat * starters + POWERS * (starters - len(stacks))
    values[first] += sign * worths
    values[first + 1] += squares * (sign / martingales.square_rate)
    values[first + 2] += cubes * (sign / martingales.square_rate)
