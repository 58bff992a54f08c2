"""Free play as a table, made by playing the scalar rule once for each case on rich stacks.

A *state* is a pot and a phase. An *outcome* is one way for a spin to come out: a throw or, when all
throw, how many threw what. Places count from the spinner. The *cap* is the largest pot that
is covered.
"""

import math
from collections import Counter
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.budget import Meter
from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.simulate import costs
from dreidel_odds.game.spin import spin
from dreidel_odds.game.state import (
    POT,
    STACKS,
    TURN,
    Rules,
    Table,
    Throws,
    is_over,
    next_seat,
    wrap,
)
from dreidel_odds.game.stretches import count_phases, phase_of, set_up
from dreidel_odds.jit.compiling import inline_kernel, kernel

RICH = 2**40

FREE, ENDS_THE_GAME, PASSES_THE_CAP = range(3)


Dreidel = tuple[tuple[int, float], ...]
"""Each throw that can happen, with its chance."""


class FreePlay(NamedTuple):
    """An outcome that would take the pot past the cap is entered as moving no piece."""

    cap: int
    """The largest pot in the table."""
    phases: int
    throws: Throws
    """A row for each outcome, with a throw for each thrower."""
    chances: Floats
    """The chance of each outcome."""
    successors: NDArray[np.int32]
    """The next state, indexed by state and outcome."""
    gains: NDArray[np.int32]
    """What a player gains, indexed by state, outcome and place."""
    verdicts: NDArray[np.uint8]
    """FREE, ENDS_THE_GAME or PASSES_THE_CAP, indexed by state and outcome."""


def count_outcomes(rules: Rules, players: int, dreidel: Dreidel) -> int:
    return math.comb(players + len(dreidel) - 1, players) if rules.simultaneous else len(dreidel)


def tabulate(rules: Rules, players: int, dreidel: Dreidel, cap: int, meter: Meter) -> FreePlay:
    """For rules with no clock; see `free_rules`."""
    phases, chances = count_phases(rules, players), dict(dreidel)
    shape = ((cap + 1) * phases, count_outcomes(rules, players, dreidel))
    meter.spend(costs.TABLE + costs.TABLE_ENTRY * math.prod(shape) * players)
    outcomes = list(combinations_with_replacement(chances, players if rules.simultaneous else 1))
    free_play = FreePlay(
        cap=cap,
        phases=phases,
        throws=np.array(outcomes, np.uint8),
        chances=np.array([_chance_of(outcome, chances) for outcome in outcomes]),
        successors=np.empty(shape, np.int32),
        gains=np.zeros((*shape, players), np.int32),
        verdicts=np.empty(shape, np.uint8),
    )
    if not _fill(free_play, rules, np.empty(STACKS + players, np.int64)):
        raise AssertionError("A rule keeps or skips a turn, and has not said so in game/traits.py.")
    return free_play


def _chance_of(outcome: tuple[int, ...], chances: dict[int, float]) -> float:
    orders = math.factorial(len(outcome)) // math.prod(
        map(math.factorial, Counter(outcome).values())
    )
    return orders * math.prod(chances[throw] for throw in outcome)


@kernel
def _fill(free_play: FreePlay, rules: Rules, table: Table) -> bool:
    """Returns whether every spin passed the turn in order, as all that reads the table assumes."""
    players = len(table) - STACKS
    for state in range(len(free_play.successors)):
        for outcome, throws in enumerate(free_play.throws):
            set_up(table, state // free_play.phases, state % free_play.phases)
            spinner = 0 if rules.simultaneous else table[TURN]
            spin_when_rich(table, rules, throws)
            if not (
                rules.simultaneous or is_over(table) or table[TURN] == next_seat(table, spinner)
            ):
                return False
            if table[POT] > free_play.cap:
                table[POT] = state // free_play.phases
                free_play.successors[state, outcome] = state_of(table, rules)
                free_play.verdicts[state, outcome] = PASSES_THE_CAP
                continue
            free_play.successors[state, outcome] = state_of(table, rules)
            free_play.verdicts[state, outcome] = ENDS_THE_GAME if is_over(table) else FREE
            for place in range(players):
                stack = table[STACKS:][wrap(spinner + place, players)]
                free_play.gains[state, outcome, place] = stack - RICH
    return True


@inline_kernel
def spin_when_rich(table: Table, rules: Rules, throws: Throws) -> None:
    """Give everyone RICH pieces, and play a spin."""
    for cell in range(STACKS, len(table)):
        table[cell] = RICH
    spin(table, rules, throws)


@inline_kernel
def state_of(table: Table, rules: Rules) -> int:
    return int(table[POT]) * count_phases(rules, len(table) - STACKS) + phase_of(table, rules)
