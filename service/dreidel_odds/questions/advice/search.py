"""A search of real candidates for the rules that fit the time."""

import math
from fractions import Fraction

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach
from dreidel_odds.engines.result import LAST_PERCENTILE
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.clock import as_written
from dreidel_odds.game.resolve import vary
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.advice.answer import Kind, Option
from dreidel_odds.questions.advice.candidates import likely_stake, rule_sets, stakes_to_try
from dreidel_odds.questions.advice.request import AdviceRequest
from dreidel_odds.questions.shared.figures import SolvedGame

SLOW_PACE = Fraction(3, 2)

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
        self._spins = request.spins
        limit = request.rules.limit
        self.limit_settles_it = limit is not None and limit <= self._spins

    def best_of(self, kind: Kind) -> Option | None:
        games = [self._largest_that_fits(rules) for rules in rule_sets(self._request, kind)]
        options = [
            self._option(kind, game) for game in games if game and self._is_worth_playing(game)
        ]
        if kind == "dearer_shin":  # they differ in little else
            return min(options, key=lambda option: option.seat_gap, default=None)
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

    def _largest_that_fits(self, rules: Variant) -> SolvedGame | None:
        """Narrow a bracket, by guesses that take length to grow as the stake squared."""
        best, stakes, tried = None, stakes_to_try(self._request, rules), 0
        share = min(self._request.min_finish_chance, LAST_PERCENTILE)
        guess = likely_stake(self._request, rules)
        while stakes:
            pieces = min(max(round(guess), stakes[0]), stakes[-1])
            try:
                game = self._solve(vary(rules, pieces=pieces))
            except OverBudget:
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
