"""A search of real candidates for the rules that fit the time."""

import bisect
import math
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.result import LAST_PERCENTILE
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.resolve import vary
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.advice import candidates
from dreidel_odds.questions.advice.answer import OptionKind
from dreidel_odds.questions.advice.request import AdviceRequest
from dreidel_odds.questions.solved import SolvedGame

RULE_KINDS: tuple[OptionKind, ...] = (
    "stake",
    "dearer_shin",
    "extra_ante",
    "speed",
    "rising_stakes",
)
"""All but the timer."""

_GUESSES = 4
_NEW_RULE_DRAWBACK = 0.1
_TIMER_DRAWBACK = 0.5  # no one gets to win the lot

_ROUGH_SHARE = 1 / 30
_CLEAR_IN_MARGINS = 2


class Find(NamedTuple):
    kind: OptionKind
    game: SolvedGame


def drawbacks(find: Find) -> float:
    """Unfair seats, against a fair share; and how much of the game the first one out must watch."""
    kind, game = find
    unfairness = game.seat_gap.value * game.variant.seats
    watching = 1 - game.first_out.percentile(0.5) / game.length.percentile(0.5)
    change = {"stake": 0, "timer": _TIMER_DRAWBACK}.get(kind, _NEW_RULE_DRAWBACK)
    return unfairness + watching + change


class RuleSearch:
    def __init__(self, request: AdviceRequest, share: Budget) -> None:
        self._request, self.solver = request, Solver(request, share)
        self._spins = request.spins
        self.limit_settles_it = request.rules.longest_game <= self._spins

    def best_of(self, kind: OptionKind) -> Find | None:
        if kind == "rising_stakes":
            tried = map(self._slowest_rise_that_fits, candidates.RISING_STAKES)
        else:
            tried = map(self._largest_that_fits, candidates.rule_sets(self._request, kind))
        good = filter(self._is_worth_playing, filter(None, tried))
        finds = []
        for game in islice(good, 1) if kind == "rising_stakes" else list(good):
            with suppress(OverBudget):
                if self.solver.fits(solved := self.solver.in_full(game.variant)):
                    finds.append(Find(kind, solved))
        if kind == "dearer_shin":  # they differ in little else
            return min(finds, key=lambda find: find.game.seat_gap.value, default=None)
        return min(finds, key=drawbacks, default=None)

    def timer(self) -> Find:
        """Any stake fits a timer, so take the least that keeps everyone in for half of the time."""
        for rules in candidates.timed_games(self._request):
            first_out = self.solver.roughly(rules).first_out
            if 2 * first_out.percentile(0.5) >= rules.longest_game:
                break
        return Find("timer", self.solver.in_full(rules))

    def _slowest_rise_that_fits(self, antes: int) -> SolvedGame | None:
        """None too if most games would be over before the stakes first double."""
        rises, solver = candidates.rising_stakes(self._request, antes), self.solver
        fitting = bisect.bisect(
            rises, False, key=lambda rise: not solver.fits(solver.well_enough(rise))
        )
        if not fitting:
            return None
        game = solver.roughly(slowest := rises[fitting - 1])
        return game if game.length.percentile(0.5) > (slowest.doubling_spins or 0) else None

    def _largest_that_fits(self, rules: Variant) -> SolvedGame | None:
        """Narrow a bracket, by guesses that take length to grow as the stake squared."""
        best, stakes, tried = None, candidates.stakes_to_try(self._request, rules), 0
        share = min(self._request.min_finish_chance, LAST_PERCENTILE)
        guess = candidates.likely_stake(self._request, rules)
        while stakes:
            pieces = min(max(round(guess), stakes[0]), stakes[-1])
            if self._leaves_no_good_stake(variant := vary(rules, pieces=pieces)):
                break
            game = self.solver.well_enough(variant)
            if self.solver.fits(game):
                best, stakes = game, range(pieces + 1, stakes.stop)
            else:
                stakes = range(stakes.start, pieces)
            tried += 1
            if game and tried < _GUESSES:
                guess = pieces * math.sqrt(self._spins / max(1, game.length.percentile(share)))
            else:
                guess = min((stakes.start + stakes.stop) / 2, stakes.start * 1.25)
        return best

    def _leaves_no_good_stake(self, variant: Variant) -> bool:
        """A game that is too long, and yet puts someone out too soon, is mended by no stake."""
        if not self._request.earliest_exit:
            return False
        with suppress(OverBudget):
            game = self.solver.roughly(variant)
            is_too_long = game.finished_by(self._spins).value < self._request.min_finish_chance
            return is_too_long and self._has_an_early_exit(game)
        return False

    def _has_an_early_exit(self, game: SolvedGame) -> bool:
        return game.first_out.percentile(0.5) < self._request.earliest_exit

    def _is_worth_playing(self, game: SolvedGame) -> bool:
        """In nine games of ten, everyone gets a spin before anyone is out."""
        variant = game.variant
        if variant.end_at == "first_gimel":  # which was asked for, and ends most games sooner
            return True
        if self._has_an_early_exit(game):
            return False
        first_round = 2 if variant.is_simultaneous else variant.seats
        return "pieces" in self._request.fixed or game.first_out.percentile(0.1) >= first_round


class Solver:
    """Solves the games that a search tries: roughly at first, and in full where that matters."""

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

    def well_enough(self, variant: Variant) -> SolvedGame | None:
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
        return SolvedGame.for_a_row(variant, self._request.approach, budget, self._request.spins)
