"""A search of real candidates for the rules that fit the time."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach
from dreidel_odds.engines.result import LAST_PERCENTILE
from dreidel_odds.errors import EndlessGame, OverBudget
from dreidel_odds.game.clock import as_written
from dreidel_odds.game.resolve import merge, vary
from dreidel_odds.game.variant import (
    TURNS_ONLY_FIELDS,
    Variant,
)
from dreidel_odds.questions.advice.answer import Kind, Option
from dreidel_odds.questions.advice.request import AdviceRequest
from dreidel_odds.questions.shared.figures import SolvedGame

SLOW_PACE = Fraction(3, 2)

# `after_last_seat` is never tried: `each_round` is nearly as quick, and far fairer.
CHANGES: dict[Kind, list[dict[str, Any]]] = {
    "stake": [{}],
    "dearer_shin": [{"shin_cost": 2}, {"shin_cost": 3}],
    "extra_ante": [{"extra_ante": "each_round"}, {"extra_ante": "each_spin"}],
    "speed": [{"play": "simultaneous"}],
}
_TIMER_STAKES = (10, 15, 20, 30)  # in antes
_GUESSES = 4
_NEW_RULE_DRAWBACK = 0.1
_TIMER_DRAWBACK = 0.5  # no one gets to win the lot


def drawbacks(option: Option) -> float:
    """Unfair seats, against a fair share; and how much of the game the first one out must watch."""
    unfairness = option.seat_gap * option.variant.seats
    watching = 1 - option.first_out_median_minutes / option.median_minutes
    change = {"stake": 0, "timer": _TIMER_DRAWBACK}.get(option.kind, _NEW_RULE_DRAWBACK)
    return unfairness + watching + change


class Search:
    def __init__(self, request: AdviceRequest, share: Budget) -> None:
        self._request, self._share = request, share
        self._spins = request.rules.clock.spins_within(request.minutes)
        limit = request.rules.limit
        self.limit_settles_it = limit is not None and limit <= self._spins

    def best_of(self, kind: Kind) -> Option | None:
        games = [self._largest_that_fits(rules) for rules in self._rule_sets(kind)]
        options = [self._option(kind, d) for d in games if d and self._is_worth_playing(d)]
        return min(options, key=drawbacks, default=None)

    def timer(self) -> Option:
        """Any stake fits a timer, so take the least that keeps everyone in for half of the time."""
        rules, stakes = self._request.rules, self._request.stakes
        minutes = rules.time_limit_minutes or self._request.minutes
        wishes = (antes * rules.ante for antes in _TIMER_STAKES)
        for pieces in sorted({min(max(wish, stakes[0]), stakes[-1]) for wish in wishes}):
            game = self._solve(vary(rules, pieces=pieces, time_limit_minutes=minutes))
            if 2 * game.first_out.percentile(0.5) >= (game.odds.variant.limit or 0):
                break
        return self._option("timer", game)

    def _rule_sets(self, kind: Kind) -> Iterator[Variant]:
        rules, fixed = self._request.rules, set(self._request.fixed)
        if kind == "speed" and (
            self._request.dreidels < rules.seats or fixed.intersection(TURNS_ONLY_FIELDS)
        ):
            return
        if kind == "extra_ante" and rules.is_simultaneous:
            return
        for changes in CHANGES[kind]:
            if fixed.isdisjoint(changes):
                yield merge({**rules.as_fields(), **changes})

    def _largest_that_fits(self, rules: Variant) -> SolvedGame | None:
        """Narrow a bracket. Length grows about as the stake squared, which makes a good guess."""
        best, stakes, tried = None, self._request.stakes, 0
        share = min(self._request.min_finish_chance, LAST_PERCENTILE)
        guess = 1.5 * math.sqrt(self._spins) * rules.ante / rules.seats
        while stakes:
            pieces = min(max(round(guess), stakes[0]), stakes[-1])
            try:
                game = self._solve(vary(rules, pieces=pieces))
            except (OverBudget, EndlessGame):
                game = None
            if game and self._fits(game):
                best, stakes = game, range(pieces + 1, stakes.stop)
            else:
                stakes = range(stakes.start, pieces)
            tried += 1
            if game and tried < _GUESSES:
                guess = pieces * math.sqrt(self._spins / max(1, game.length.percentile(share)))
            else:
                guess = min((stakes.start + stakes.stop) / 2, stakes.start * 1.25)
        return best

    def _solve(self, variant: Variant) -> SolvedGame:
        return SolvedGame(variant, Approach(seed=self._request.seed), self._share, self._spins)

    def _fits(self, game: SolvedGame) -> bool:
        chance = game.finished_by(self._spins)
        return chance.value - chance.margin >= self._request.min_finish_chance

    def _is_worth_playing(self, game: SolvedGame) -> bool:
        """In nine games of ten, everyone gets a spin before anyone is out."""
        variant = game.odds.variant
        first_round = 2 if variant.is_simultaneous else variant.seats
        return "pieces" in self._request.fixed or game.first_out.percentile(0.1) >= first_round

    def _option(self, kind: Kind, game: SolvedGame) -> Option:
        variant, chance = game.odds.variant, game.finished_by(self._spins)
        slow_spins = as_written(self._request.minutes) // (
            variant.clock.minutes_per_spin * SLOW_PACE
        )
        is_timed = variant.time_limit_minutes is not None  # a timer rings on time at any pace
        return Option(
            kind=kind,
            variant=variant,
            rules_text=game.odds.rules_text,
            finish_chance=chance.value,
            finish_chance_margin=chance.margin,
            finish_chance_if_slow=1.0 if is_timed else game.finished_by(slow_spins).value,
            **vars(game.figures),
        )
