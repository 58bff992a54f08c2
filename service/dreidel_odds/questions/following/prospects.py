"""The odds at each moment of a game, worked out once and kept in bounded memory.

They depend on the rules, the seed, the budget and the moment alone, so what is kept changes only
the time that an answer takes.
"""

import hashlib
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
from dreidel_odds.questions.following.request import MAX_SPINS, PlayedGame
from dreidel_odds.questions.shared.budgets import for_part, within_standard_exact_work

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


_Key = tuple[bytes, int, bytes]
_kept: LRUCache[_Key, _Step] = LRUCache(_BYTES_KEPT, getsizeof=lambda step: 900 + 24 * step.seats)
_lock = threading.Lock()


class Prospects:
    def __init__(self, game: PlayedGame, budget: Budget) -> None:
        if game.approach.method == "auto":  # a larger chain could not be kept for the next step
            budget = within_standard_exact_work(budget)
        self._approach, self._budget = game.approach, budget
        self._allowed = _BUDGETS_FOR_ALL_STEPS * budget.spins / Budget().spins
        limits = (budget.moves, budget.spins, budget.memory)
        self._name = hashlib.sha256(repr((game.variant, game.approach, limits)).encode()).digest()

    def at(self, moment: Moment) -> Prospect:
        """Raises OverBudget."""
        return self._prospect(moment, self._step(moment), 0, 1)

    def at_each(self, moments: Sequence[Moment]) -> list[Prospect]:
        """Raises OverBudget if they will not all fit, however many of them are kept."""
        steps, spent = [], 0.0
        for moment in moments:
            steps.append(step := self._step(moment))
            if step.cost is None:
                step.cost = self._cost(moment)
            spent += step.cost
            if spent > self._allowed and moment.spin:
                raise self._refusal(moment.spin - 1)
        return [
            self._prospect(moment, step, moment.spin, len(moments))
            for moment, step in zip(moments, steps, strict=True)
        ]

    def count_unseen(self, moments: Sequence[Moment]) -> int:
        """Those that `at_each` would work out: none, if it is known that they will not fit."""
        with _lock:
            steps = [step for moment in moments if (step := _kept.get(self._key(moment)))]
        if sum(step.cost or 0 for step in steps) > self._allowed:
            return 0
        return len(moments) - sum(step.outcome is not None for step in steps)

    def _key(self, moment: Moment) -> _Key:
        return self._name, moment.spin, moment.table.tobytes()

    def _step(self, moment: Moment) -> _Step:
        key = self._key(moment)
        with _lock:
            return _kept.get(key) or _kept.setdefault(key, _Step(moment.variant.seats))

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
        if self._approach.method != "auto":
            remedies["method"] = "method=auto"
        return OverBudget(
            "The odds after every spin are more work than the budget allows.", remedies
        )
