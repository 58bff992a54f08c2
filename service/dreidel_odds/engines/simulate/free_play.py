"""Free play as a table, made by playing the scalar rule once for each case on rich stacks.

A *state* is a pot and a phase. A *fall* is one way for a spin to come out: a throw or, when all
throw, how many threw what. Places count from the spinner.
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
from dreidel_odds.game.state import POT, STACKS, TURN, Rules, Table, Throws, is_over, wrap
from dreidel_odds.game.stretches import count_phases, phase_of, set_up
from dreidel_odds.jit.compiling import inline_kernel, kernel

RICH = 2**40

FREE, ENDS_THE_GAME, PASSES_THE_CAP = range(3)


Dreidel = tuple[tuple[int, float], ...]
"""Each throw that can happen, with its chance."""


class FreePlay(NamedTuple):
    """A fall that would take the pot past the cap is entered as moving no piece."""

    cap: int
    """The largest pot in the table."""
    phases: int
    throws: Throws
    """A row for each fall, with a throw for each thrower."""
    chances: Floats
    """The chance of each fall."""
    successors: NDArray[np.int32]
    """The next state, indexed by state and fall."""
    gains: NDArray[np.int32]
    """What a player gains, indexed by state, fall and place."""
    verdicts: NDArray[np.uint8]
    """FREE, ENDS_THE_GAME or PASSES_THE_CAP, indexed by state and fall."""


def count_falls(rules: Rules, players: int, dreidel: Dreidel) -> int:
    return math.comb(players + len(dreidel) - 1, players) if rules.simultaneous else len(dreidel)


def tabulate(rules: Rules, players: int, dreidel: Dreidel, cap: int, meter: Meter) -> FreePlay:
    """For rules with no clock; see `free_rules`."""
    phases, chances = count_phases(rules, players), dict(dreidel)
    shape = ((cap + 1) * phases, count_falls(rules, players, dreidel))
    meter.spend(costs.TABLE + costs.TABLE_ENTRY * math.prod(shape) * players)
    falls = list(combinations_with_replacement(chances, players if rules.simultaneous else 1))
    free_play = FreePlay(
        cap=cap,
        phases=phases,
        throws=np.array(falls, np.uint8),
        chances=np.array([_chance_of(fall, chances) for fall in falls]),
        successors=np.empty(shape, np.int32),
        gains=np.zeros((*shape, players), np.int32),
        verdicts=np.empty(shape, np.uint8),
    )
    _fill(free_play, rules, np.empty(STACKS + players, np.int64))
    return free_play


def _chance_of(fall: tuple[int, ...], chances: dict[int, float]) -> float:
    orders = math.factorial(len(fall)) // math.prod(map(math.factorial, Counter(fall).values()))
    return orders * math.prod(chances[throw] for throw in fall)


@kernel
def _fill(free_play: FreePlay, rules: Rules, table: Table) -> None:
    players = len(table) - STACKS
    for state in range(len(free_play.successors)):
        for fall, throws in enumerate(free_play.throws):
            set_up(table, state // free_play.phases, state % free_play.phases)
            spinner = 0 if rules.simultaneous else table[TURN]
            spin_when_rich(table, rules, throws)
            if table[POT] > free_play.cap:
                table[POT] = state // free_play.phases
                free_play.successors[state, fall] = state_of(table, rules)
                free_play.verdicts[state, fall] = PASSES_THE_CAP
                continue
            free_play.successors[state, fall] = state_of(table, rules)
            free_play.verdicts[state, fall] = ENDS_THE_GAME if is_over(table) else FREE
            for place in range(players):
                stack = table[STACKS:][wrap(spinner + place, players)]
                free_play.gains[state, fall, place] = stack - RICH


@inline_kernel
def spin_when_rich(table: Table, rules: Rules, throws: Throws) -> None:
    """Give everyone RICH pieces, and play a spin."""
    for cell in range(STACKS, len(table)):
        table[cell] = RICH
    spin(table, rules, throws)


@inline_kernel
def state_of(table: Table, rules: Rules) -> int:
    return int(table[POT]) * count_phases(rules, len(table) - STACKS) + phase_of(table, rules)
