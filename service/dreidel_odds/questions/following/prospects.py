"""The odds at each moment of a game, worked out once and kept in bounded memory.

They depend on the rules, the seed, the budget and the moment alone, so what is kept changes only
the time that an answer takes.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.keeping import Keeper
from dreidel_odds.engines.plan import glance
from dreidel_odds.engines.result import Estimate, Floats
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.table import variant_at, winners
from dreidel_odds.questions.following.course import Moment
from dreidel_odds.questions.following.request import MAX_SPINS, PlayedGame


@dataclass(frozen=True, slots=True)
class Prospect:
    chances: Floats
    """Each seat's chance of winning."""
    margins: Floats
    spins_left: Estimate
    games: int
    """Simulated for it; 0 if it is exact."""

    def win_chance(self, seat: int) -> Estimate:
        """For a seat counted from 0."""
        return Estimate(float(self.chances[seat]), float(self.margins[seat]))


_kept: Keeper[Prospect] = Keeper(32, lambda prospect: 24 * len(prospect.chances))


class Prospects:
    def __init__(self, game: PlayedGame, budget: Budget) -> None:
        self._approach, self._done = game.approach, (0, 1)

        def watch(share_done: float) -> None:
            steps_done, steps = self._done
            budget.watcher((steps_done + share_done) / steps)

        # A larger chain than the standard budget solves could not be kept for the next step.
        self._budget = replace(budget.preferring_simulation(Budget.exact_work), watcher=watch)

    def at(self, moment: Moment) -> Prospect:
        """Raises OverBudget."""
        return _kept.get((moment, self._approach), self._budget, partial(self._work_out, moment))

    def at_each(self, moments: Sequence[Moment]) -> list[Prospect]:
        """Raises OverBudget if they do not all fit, however many of them are kept."""
        prospects = []
        for moment in moments:
            self._done = moment.spin, len(moments)
            try:
                prospects.append(self.at(moment))
            except OverBudget:
                if self._budget.ledger.left < 0 and moment.spin:
                    raise self._refusal(moment.spin - 1) from None
                raise
        return prospects

    def count_unseen(self, moments: Sequence[Moment]) -> int:
        """Those that `at_each` would work out: none, if those that are kept already do not fit."""
        entries = [_kept.peek((moment, self._approach), self._budget) for moment in moments]
        with suppress(OverBudget):
            for _, receipt in filter(None, entries):
                self._budget.ledger.pay(receipt)
            return entries.count(None)
        return 0

    def _work_out(self, moment: Moment, budget: Budget) -> Prospect:
        budget.watcher(0)
        if not moment.throwers:
            seats = np.arange(1, moment.variant.seats + 1)
            has_won = np.isin(seats, winners(moment.table))
            return Prospect(has_won / has_won.sum(), np.zeros(len(seats)), Estimate(0.0, 0.0), 0)
        # With one seed, a position that comes up again would add the same error to luck each time.
        seed = self._approach.seed * (MAX_SPINS + 2) + moment.spin
        position = variant_at(moment.variant, moment.table)
        result = glance(position, replace(self._approach, seed=seed), budget)
        chances, margins = np.array([win[:2] for win in result.win_chances]).T
        games = result.simulation.games if result.simulation else 0
        return Prospect(chances, margins, result.length.mean, games)

    def _refusal(self, spins_that_fit: int) -> OverBudget:
        remedies = {"faces": f"fewer faces (the first {spins_that_fit:,} spins fit)"}
        if self._approach.games:
            remedies["games"] = "fewer games"
        if self._approach.method == "exact":
            remedies["method"] = "method=auto"
        elif not self._approach.is_exacting:
            remedies["method"] = "method=simulate, which is allowed more work"
        return OverBudget(
            "The odds after every spin are more work than the budget allows.", remedies
        )
