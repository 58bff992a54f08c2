"""Solves the games that a search tries: roughly at first, and in full where that matters."""

from contextlib import suppress
from functools import cache

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.advice.request import AdviceRequest
from dreidel_odds.questions.figures import SolvedGame

_ROUGH_SHARE = 1 / 30
_CLEAR_IN_MARGINS = 2


class Trials:
    def __init__(self, request: AdviceRequest, share: Budget) -> None:
        self._request, self._share = request, share
        self._rough_share = share.with_limits(
            exact_work=share.limits.exact_work * _ROUGH_SHARE,
            default_work=share.limits.default_work * _ROUGH_SHARE,
        )
        self._solve = cache(self._solve_anew)

    def roughly(self, variant: Variant) -> SolvedGame:
        """Raises OverBudget."""
        return self._solve(variant, self._rough_share)

    def in_full(self, variant: Variant) -> SolvedGame:
        """Raises OverBudget."""
        return self._solve(variant, self._share)

    def judge(self, variant: Variant) -> SolvedGame | None:
        """Well enough to tell whether it fits. None if it is too much work."""
        with suppress(OverBudget):
            game = self.roughly(variant)
            chance, margin, _ = game.finished_by(self._request.spins)
            is_clear = abs(chance - self._request.min_finish_chance) > _CLEAR_IN_MARGINS * margin
            return game if is_clear else self.in_full(variant)
        return None

    def fits(self, game: SolvedGame | None) -> bool:
        if game is None:
            return False
        chance, margin, _ = game.finished_by(self._request.spins)
        return chance - margin >= self._request.min_finish_chance

    def _solve_anew(self, variant: Variant, budget: Budget) -> SolvedGame:
        approach = Approach(seed=self._request.seed, ties=self._request.counts_ties)
        return SolvedGame(variant, approach, budget, self._request.spins)
