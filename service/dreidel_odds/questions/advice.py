"""Five of us have twenty minutes: which rules? A search of real candidates."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach
from dreidel_odds.engines.result import LAST_PERCENTILE
from dreidel_odds.errors import EndlessGame, OverBudget
from dreidel_odds.game.clock import as_written
from dreidel_odds.game.describe import counted
from dreidel_odds.game.resolve import merge, vary
from dreidel_odds.game.variant import MAX_PIECES, TURNS_ONLY_FIELDS, Variant
from dreidel_odds.questions.digest import Digest, Figures

Kind = Literal["stake", "dearer_shin", "extra_ante", "speed", "timer"]

MAX_OPTIONS = 4
SLOW_PACE = Fraction(3, 2)

# `after_last_seat` is never tried: `each_round` is nearly as quick, and far fairer.
_CHANGES: dict[Kind, list[dict[str, Any]]] = {
    "stake": [{}],
    "dearer_shin": [{"shin_cost": 2}, {"shin_cost": 3}],
    "extra_ante": [{"extra_ante": "each_round"}, {"extra_ante": "each_spin"}],
    "speed": [{"play": "simultaneous"}],
}
_TIMER_STAKES = (10, 15, 20, 30)  # in antes
_CANDIDATES = 36  # about as many as a search tries
_GUESSES = 4
_NEW_RULE_DRAWBACK = 0.1
_TIMER_DRAWBACK = 0.5  # no one gets to win the lot


@dataclass(frozen=True)
class AdviceQuestion:
    rules: Variant
    fixed: tuple[str, ...]
    """The fields of `rules` that the asker chose."""
    minutes: float
    min_finish_chance: float = 0.9
    max_total_pieces: int | None = None
    dreidels: int = 1
    seed: int = 0

    @property
    def stakes(self) -> range:
        """The pieces that each player may start with."""
        most = min(MAX_PIECES, (self.max_total_pieces or 10**9) // self.rules.seats)
        if "pieces" in self.fixed:
            pieces = self.rules.starting_stacks[0]
            return range(pieces, min(pieces, most) + 1)
        return range(self.rules.least_stake, most + 1)


@dataclass(frozen=True)
class Option:
    kind: Kind
    variant: Variant
    rules_text: str
    finish_chance: float
    finish_chance_margin: float
    finish_chance_if_slow: float
    figures: Figures


@dataclass(frozen=True)
class Advice:
    assumptions: AdviceQuestion
    summary: str
    options: list[Option]


def advice(question: AdviceQuestion, budget: Budget) -> Advice:
    search = _Search(question, budget.shared_by(_CANDIDATES))
    if search.limit_settles_it:
        return Advice(question, "Your limit ends every game in time.", [search.timer()])
    fitting = [option for kind in _CHANGES if (option := search.best_of(kind))]
    fitting = sorted(fitting, key=_drawbacks)[: MAX_OPTIONS - 1]
    options = sorted([*fitting, search.timer()], key=_drawbacks)
    return Advice(question, _summary(question, len(fitting)), options)


def _drawbacks(option: Option) -> float:
    """Unfair seats, against a fair share; and how much of the game the first one out must watch."""
    figures = option.figures
    unfairness = figures.seat_gap * option.variant.seats
    watching = 1 - figures.first_out_median_minutes / figures.median_minutes
    change = {"stake": 0, "timer": _TIMER_DRAWBACK}.get(option.kind, _NEW_RULE_DRAWBACK)
    return unfairness + watching + change


def _summary(question: AdviceQuestion, found: int) -> str:
    goal = (
        f"within {counted(question.minutes, 'minute')} "
        f"at least {question.min_finish_chance * 100:g}% of the time"
    )
    if not found:
        return f"Nothing fits: no game worth playing ends {goal}. Play to a timer instead."
    ways = "One way to play ends" if found == 1 else f"{found} ways to play end"
    return f"{ways} {goal}, and a timer always does."


class _Search:
    def __init__(self, question: AdviceQuestion, share: Budget) -> None:
        self._question, self._share = question, share
        self._spins = question.rules.clock.spins_within(question.minutes)
        limit = question.rules.limit
        self.limit_settles_it = limit is not None and limit <= self._spins

    def best_of(self, kind: Kind) -> Option | None:
        digests = [self._largest_that_fits(rules) for rules in self._rule_sets(kind)]
        options = [self._option(kind, d) for d in digests if d and self._is_worth_playing(d)]
        return min(options, key=_drawbacks, default=None)

    def timer(self) -> Option:
        """Any stake fits a timer, so take the least that keeps everyone in for half of the time."""
        rules, stakes = self._question.rules, self._question.stakes
        minutes = rules.time_limit_minutes or self._question.minutes
        wishes = (antes * rules.ante for antes in _TIMER_STAKES)
        for pieces in sorted({min(max(wish, stakes[0]), stakes[-1]) for wish in wishes}):
            digest = self._digest(vary(rules, pieces=pieces, time_limit_minutes=minutes))
            if 2 * digest.first_out.percentile(0.5) >= (digest.odds.variant.limit or 0):
                break
        return self._option("timer", digest)

    def _rule_sets(self, kind: Kind) -> Iterator[Variant]:
        rules, fixed = self._question.rules, set(self._question.fixed)
        if kind == "speed" and (
            self._question.dreidels < rules.seats or fixed.intersection(TURNS_ONLY_FIELDS)
        ):
            return
        if kind == "extra_ante" and rules.is_simultaneous:
            return
        for changes in _CHANGES[kind]:
            if fixed.isdisjoint(changes):
                yield merge({**rules.as_fields(), **changes})

    def _largest_that_fits(self, rules: Variant) -> Digest | None:
        """Narrow a bracket. Length grows about as the stake squared, which makes a good guess."""
        best, stakes, tried = None, self._question.stakes, 0
        share = min(self._question.min_finish_chance, LAST_PERCENTILE)
        guess = 1.5 * math.sqrt(self._spins) * rules.ante / rules.seats
        while stakes:
            pieces = min(max(round(guess), stakes[0]), stakes[-1])
            try:
                digest = self._digest(vary(rules, pieces=pieces))
            except (OverBudget, EndlessGame):
                digest = None
            if digest and self._fits(digest):
                best, stakes = digest, range(pieces + 1, stakes.stop)
            else:
                stakes = range(stakes.start, pieces)
            tried += 1
            if digest and tried < _GUESSES:
                guess = pieces * math.sqrt(self._spins / max(1, digest.length.percentile(share)))
            else:
                guess = min((stakes.start + stakes.stop) / 2, stakes.start * 1.25)
        return best

    def _digest(self, variant: Variant) -> Digest:
        return Digest(variant, Approach(seed=self._question.seed), self._share, self._spins)

    def _fits(self, digest: Digest) -> bool:
        chance = digest.finished_by(self._spins)
        return chance.value - chance.margin >= self._question.min_finish_chance

    def _is_worth_playing(self, digest: Digest) -> bool:
        """In nine games of ten, everyone gets a spin before anyone is out."""
        variant = digest.odds.variant
        first_round = 2 if variant.is_simultaneous else variant.seats
        return "pieces" in self._question.fixed or digest.first_out.percentile(0.1) >= first_round

    def _option(self, kind: Kind, digest: Digest) -> Option:
        variant, chance = digest.odds.variant, digest.finished_by(self._spins)
        slow_spins = as_written(self._question.minutes) // (
            variant.clock.minutes_per_spin * SLOW_PACE
        )
        is_timed = variant.time_limit_minutes is not None  # a timer rings on time at any pace
        return Option(
            kind=kind,
            variant=variant,
            rules_text=digest.odds.rules_text,
            finish_chance=chance.value,
            finish_chance_margin=chance.margin,
            finish_chance_if_slow=1.0 if is_timed else digest.finished_by(slow_spins).value,
            figures=digest.figures,
        )
