"""The odds at each moment of a game, worked out once and kept in bounded memory.

They depend on the rules, the seed, the budget and the moment alone, so what is kept changes only
the time that an answer takes.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from cachetools import LRUCache

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import glance, glance_cost
from dreidel_odds.engines.result import Estimate, Floats
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.table import variant_at, winners
from dreidel_odds.questions.following.course import Moment
from dreidel_odds.questions.following.request import PlayedGame
from dreidel_odds.questions.shared.budgets import for_part, within_standard_exact_work
from dreidel_odds.questions.shared.faces import MAX_FACES

_BUDGETS_FOR_ALL_STEPS = 5
_BYTES_KEPT = 32 * 2**20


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


@dataclass(slots=True)
class _Step:
    """What is known so far of one moment."""

    seats: int
    cost: float | None = None
    outcome: Prospect | OverBudget | None = None


_kept: LRUCache[tuple[str, int, bytes], _Step] = LRUCache(
    _BYTES_KEPT, getsizeof=lambda step: 900 + 20 * step.seats
)
_lock = threading.Lock()


class Prospects:
    def __init__(self, game: PlayedGame, budget: Budget) -> None:
        if game.approach.method == "auto":  # a larger chain could not be kept for the next step
            budget = within_standard_exact_work(budget)
        self._approach, self._budget = game.approach, budget
        self._name = repr((game.variant, game.approach, budget.moves, budget.spins, budget.memory))

    def at(self, moment: Moment) -> Prospect:
        """Raises OverBudget."""
        (step,) = self._steps([moment])
        return self._prospect(moment, step, 0, 1)

    def at_each(self, moments: Sequence[Moment]) -> list[Prospect]:
        """Raises OverBudget if they will not all fit, however many of them are kept."""
        steps, allowed = self._steps(moments), self._budget.spins / Budget().spins
        spent = 0.0
        for moment, step in zip(moments, steps, strict=True):
            if step.cost is None:
                step.cost = self._cost(moment)
            spent += step.cost
            if spent > allowed * _BUDGETS_FOR_ALL_STEPS and moment.spin:
                raise self._refusal(moment.spin - 1)
        return [
            self._prospect(moment, step, moment.spin, len(moments))
            for moment, step in zip(moments, steps, strict=True)
        ]

    def count_unseen(self, moments: Sequence[Moment]) -> int:
        with _lock:
            steps = [_kept.get(self._key(moment)) for moment in moments]
        return sum(step is None or step.outcome is None for step in steps)

    def _key(self, moment: Moment) -> tuple[str, int, bytes]:
        return self._name, moment.spin, moment.table.tobytes()

    def _steps(self, moments: Sequence[Moment]) -> list[_Step]:
        seats = moments[0].variant.seats
        with _lock:
            return [
                _kept.get(key) or _kept.setdefault(key, _Step(seats))
                for key in map(self._key, moments)
            ]

    def _cost(self, moment: Moment) -> float:
        self._budget.watcher(0)
        if not moment.throwers:
            return 0
        return glance_cost(variant_at(moment.variant, moment.table), self._approach, self._budget)

    def _prospect(self, moment: Moment, step: _Step, part: int, parts: int) -> Prospect:
        if step.outcome is None:
            try:
                step.outcome = self._work_out(moment, for_part(self._budget, part, parts))
            except OverBudget as refusal:  # kept without its traceback, which holds the work
                step.outcome = OverBudget(refusal.detail, refusal.remedies)
        if isinstance(step.outcome, OverBudget):
            raise OverBudget(step.outcome.detail, step.outcome.remedies)
        return step.outcome

    def _work_out(self, moment: Moment, budget: Budget) -> Prospect:
        budget.watcher(0)
        if not moment.throwers:
            seats = np.arange(1, moment.variant.seats + 1)
            has_won = np.isin(seats, winners(moment.table))
            return Prospect(has_won / has_won.sum(), np.zeros(len(seats)), Estimate(0.0, 0.0), 0)
        # With one seed, a position that comes up again would add the same error to luck each time.
        seed = self._approach.seed * (MAX_FACES + 2) + moment.spin
        position = variant_at(moment.variant, moment.table)
        result = glance(position, replace(self._approach, seed=seed), budget)
        chances, margins = np.array([win[:2] for win in result.win_chances]).T
        games = result.simulation.games if result.simulation else 0
        return Prospect(chances, margins, result.length.mean, games)

    def _refusal(self, spins_that_fit: int) -> OverBudget:
        remedies = {"faces": f"fewer faces (the first {spins_that_fit:,} spins fit)"}
        if self._approach.games:
            remedies["games"] = "fewer games"
        if self._approach.method != "auto":
            remedies["method"] = "method=auto"
        return OverBudget(
            "The odds after every spin are more work than the budget allows.", remedies
        )
