"""A search of real candidates for the rules that fit the time."""

import bisect
import math
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.result import LAST_PERCENTILE
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.clock import as_written
from dreidel_odds.game.resolve import vary
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.advice import candidates
from dreidel_odds.questions.advice.answer import Kind, Option
from dreidel_odds.questions.advice.request import AdviceRequest
from dreidel_odds.questions.advice.trials import Trials
from dreidel_odds.questions.shared.figures import SolvedGame

SLOW_PACE = Fraction(3, 2)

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
        self._request, self._trials = request, Trials(request, share)
        self._spins = request.spins
        self.limit_settles_it = request.rules.longest_game <= self._spins

    def best_of(self, kind: Kind) -> Option | None:
        if kind == "rising_stakes":
            games = [self._slowest_rise_that_fits()]
        else:
            games = list(map(self._largest_that_fits, candidates.rule_sets(self._request, kind)))
        options = []
        for game in filter(self._is_worth_playing, filter(None, games)):
            with suppress(OverBudget):
                if self._trials.fits(solved := self._trials.in_full(game.odds.variant)):
                    options.append(self._option(kind, solved))
        if kind == "dearer_shin":  # they differ in little else
            return min(options, key=lambda option: option.seat_gap, default=None)
        return min(options, key=drawbacks, default=None)

    def timer(self) -> Option:
        """Any stake fits a timer, so take the least that keeps everyone in for half of the time."""
        for rules in candidates.timed_games(self._request):
            first_out = self._trials.roughly(rules).first_out
            if 2 * first_out.percentile(0.5) >= rules.longest_game:
                break
        return self._option("timer", self._trials.in_full(rules))

    def _slowest_rise_that_fits(self) -> SolvedGame | None:
        """None too if most games would be over before the stakes first double."""
        rises, trials = candidates.rising_stakes(self._request), self._trials
        fitting = bisect.bisect(rises, False, key=lambda rise: not trials.fits(trials.judge(rise)))
        if not fitting:
            return None
        game = trials.roughly(slowest := rises[fitting - 1])
        return game if game.length.percentile(0.5) > (slowest.doubling_spins or 0) else None

    def _largest_that_fits(self, rules: Variant) -> SolvedGame | None:
        """Narrow a bracket, by guesses that take length to grow as the stake squared."""
        best, stakes, tried = None, candidates.stakes_to_try(self._request, rules), 0
        share = min(self._request.min_finish_chance, LAST_PERCENTILE)
        guess = candidates.likely_stake(self._request, rules)
        while stakes:
            pieces = min(max(round(guess), stakes[0]), stakes[-1])
            game = self._trials.judge(vary(rules, pieces=pieces))
            if self._trials.fits(game):
                best, stakes = game, range(pieces + 1, stakes.stop)
            else:
                stakes = range(stakes.start, pieces)
            tried += 1
            if game and tried < _GUESSES:
                guess = pieces * math.sqrt(self._spins / max(1, game.length.percentile(share)))
            else:
                guess = min((stakes.start + stakes.stop) / 2, stakes.start * 1.25)
        return best

    def _is_worth_playing(self, game: SolvedGame) -> bool:
        """In nine games of ten, everyone gets a spin before anyone is out."""
        variant = game.odds.variant
        if variant.end_at == "first_gimel":  # which was asked for, and ends most games sooner
            return True
        first_round = 2 if variant.is_simultaneous else variant.seats
        return "pieces" in self._request.fixed or game.first_out.percentile(0.1) >= first_round

    def _option(self, kind: Kind, game: SolvedGame) -> Option:
        variant, chance = game.odds.variant, game.finished_by(self._spins)
        return Option(
            kind=kind,
            variant=variant,
            rules_text=game.odds.rules_text,
            finish_chance=chance.value,
            finish_chance_margin=chance.margin,
            finish_chance_if_slow=self._finish_chance_if_slow(game),
            **vars(game.figures),
        )

    def _finish_chance_if_slow(self, game: SolvedGame) -> float:
        rules = game.odds.variant
        if rules.time_limit_minutes:  # a timer rings on time at any pace
            return 1.0
        slow = replace(
            rules, seconds_per_spin=float(as_written(rules.seconds_per_spin) * SLOW_PACE)
        )
        if rules.doubling_spins and slow.doubling_spins:  # the stakes, too, keep to the clock
            with suppress(OverBudget):
                game = self._trials.in_full(slow)
        return game.finished_by(slow.clock.spins_within(self._request.minutes)).value
