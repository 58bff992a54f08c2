"""A stage's *lookup*: its table of free play, and the martingales that follow from that.

A lookup saves time and noise, and no value depends on having one. A stage whose lookup would take
too much work or memory gets a smaller one, or none, and more of its spins go to the scalar rule.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.keeping import Keeper
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.free_play import PASSES_THE_CAP, Dreidel, count_falls, tabulate
from dreidel_odds.engines.simulate.games import Pass
from dreidel_odds.engines.simulate.martingales import Martingales, derive, solve_poisson
from dreidel_odds.engines.simulate.walking import BYTES_A_STATE, NO_WALK, WalkTable, walk_table
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.state import Rules
from dreidel_odds.game.stretches import count_phases
from dreidel_odds.game.table import rules_of, throw_chances
from dreidel_odds.game.traits import STAKES, Trait, has
from dreidel_odds.game.variant import Variant

_MOST_WORK_A_STAGE, _MOST_BYTES_A_STAGE, _BYTES_FOR_ALL_STAGES = 2**27, 2**19, 2**25
_MOST_ENTRIES = 250_000  # deriving martingales takes some 50 bytes for each, for a moment
_MARTINGALE_BYTES = 48  # for each state and player
_PAYMENTS_OF_HEADROOM = 20
_NEGLIGIBLE_RATE, _SHARE_FOR_THE_CAP = 1e-8, 0.1
_SMALL_GAME = 128  # pieces


class Lookup(NamedTuple):
    cap: int
    """The largest pot that it covers."""
    walk: WalkTable
    martingales: Martingales | None = None
    is_complete: bool = False
    """Whether there are martingales, and a pot under the cap all but never passes it."""


NO_LOOKUP = Lookup(-1, NO_WALK)


class _Stage(NamedTuple):
    """All that a stage's lookup depends on."""

    rules: Rules
    players: int
    dreidel: Dreidel
    pieces: int

    @property
    def largest_stake(self) -> int:
        return int(max(getattr(self.rules, stake) for stake in STAKES))

    @property
    def usual_cap(self) -> int:
        return self.players * self.rules.ante + _PAYMENTS_OF_HEADROOM * self.largest_stake

    @property
    def entries_a_state(self) -> int:
        return count_falls(self.rules, self.players, self.dreidel) * self.players

    def largest_cap(self, states: float) -> int:
        return int(states / count_phases(self.rules, self.players)) - 1


_kept: Keeper[Lookup] = Keeper(
    20,
    lambda kept: kept.walk.nbytes + (kept.martingales.by_place.nbytes if kept.martingales else 0),
)


class Lookups:
    """Makes each stage's lookup when a game first gets there, and holds it for the next batch."""

    def __init__(self, variant: Variant, budget: Budget) -> None:
        self.variant = variant
        self._dreidel = tuple((throw, float(p)) for throw, p in throw_chances(variant).items())
        self._has_free_play = has(variant, Trait.IGNORES_STACKS)
        self._held: dict[tuple[object, ...], Lookup] = {}
        # Sizes are rounded to powers of two, so that games of about one size share lookups.
        self._pieces = max(_SMALL_GAME, 2 * _power_of_two(variant.total_pieces))
        levels = rules_of(variant).most_doublings + 1
        stages = levels * max(len(variant.seats_in) - variant.fewest_players + 1, 1)
        work = min(_power_of_two(budget.simulated_work / 2 / stages), _MOST_WORK_A_STAGE)
        memory = min(_power_of_two(_BYTES_FOR_ALL_STAGES / stages), _MOST_BYTES_A_STAGE)
        self._share = Budget(
            simulated_work=work, memory=memory, ledger=budget.ledger, receipt=budget.receipt
        )

    def for_walking(self, this_pass: Pass) -> Lookup:
        return self._get(_for_walking, this_pass)

    def with_martingales(self, this_pass: Pass) -> Lookup:
        return self._get(_with_martingales, this_pass)

    def _get(self, make: Callable[[_Stage, Budget], Lookup], this_pass: Pass) -> Lookup:
        if not self._has_free_play:
            return NO_LOOKUP
        if (key := (make, this_pass.free_rules, this_pass.players)) not in self._held:
            stage = _Stage(this_pass.free_rules, this_pass.players, self._dreidel, self._pieces)
            self._held[key] = _kept.get((make, stage), self._share, lambda own: make(stage, own))
        return self._held[key]


def _for_walking(stage: _Stage, budget: Budget) -> Lookup:
    affordable = budget.simulated_work / (costs.TABLE_ENTRY * stage.entries_a_state)
    states = min(budget.memory / BYTES_A_STATE, affordable)
    cap = min(4 * stage.usual_cap, stage.pieces, stage.largest_cap(states))
    if stage.rules.simultaneous or cap < 0:
        return NO_LOOKUP
    free_play = tabulate(stage.rules, stage.players, stage.dreidel, cap, Meter(budget, math.inf))
    walk = walk_table(free_play, stage.rules)
    return Lookup(cap, walk) if len(walk) else NO_LOOKUP


def _with_martingales(stage: _Stage, budget: Budget) -> Lookup:
    """The cap rises until the pot all but never passes it, or for as long as that is affordable.

    Martingales hold under any cap. They only miss the luck of the spins beyond it.
    """
    rules, players, meter = stage.rules, stage.players, Meter(budget, budget.simulated_work)
    highest = stage.pieces + players * (rules.ante + stage.largest_stake)
    fitting = budget.memory / (BYTES_A_STATE + _MARTINGALE_BYTES * players)
    largest = min(highest, stage.largest_cap(min(fitting, _MOST_ENTRIES / stage.entries_a_state)))
    cap = min(stage.usual_cap, highest)
    with suppress(OverBudget):
        while cap <= largest:
            free_play = tabulate(rules, players, stage.dreidel, cap, meter)
            passing = np.where(free_play.verdicts == PASSES_THE_CAP, free_play.chances, 0)
            _, rate = solve_poisson(free_play, passing.sum(axis=1, keepdims=True), meter)
            is_complete = cap == highest or bool(rate.max() <= _NEGLIGIBLE_RATE)
            if (
                is_complete
                or cap == largest
                or meter.spent > _SHARE_FOR_THE_CAP * budget.simulated_work
            ):
                walk = walk_table(free_play, rules)
                if not (len(walk) or rules.simultaneous):
                    break
                martingales = derive(free_play, not rules.simultaneous, meter)
                return Lookup(cap, walk, martingales, is_complete)
            cap = min(cap + cap // 2, largest)
    return NO_LOOKUP


def _power_of_two(amount: float) -> int:
    """The largest that is no more than this, and at least 1."""
    return 1 << int(amount / 2).bit_length()
