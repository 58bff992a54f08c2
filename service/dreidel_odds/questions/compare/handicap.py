"""The fewest extra pieces that level the seats' chances best.

Many handicaps get a quick trial. The best of many simulations is partly luck, so the few that could
be the answer are then played afresh, as precisely as a row.
"""

import math
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import numpy as np

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.result import WORST_MARGIN, Estimate
from dreidel_odds.errors import Problem
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.compare.handicap_search import Extras, HandicapSearch, price
from dreidel_odds.questions.solved import ROW_LEEWAY, SolvedGame

SEARCH_IN_ROWS = 6
"""The work of the quick trials, in rows of the default size."""
_QUICK_SIMULATION, _QUICK_CHAIN = 1 / 10, 1 / 4  # of such a row
_EXACT_TRIAL = 1 / 2  # of a row's moves, since the row needs its percentiles too
_FEWEST_TRIALS, _MOST_TRIALS = 3, 200
_FINALISTS = 3
_THRIFT = {"standard": 1, "display": 3}
"""Divides that work and the finalists. The later trials seldom find anything that would show."""

Gaps = dict[Extras, Estimate]


def handicapped(game: SolvedGame, approach: Approach, budget: Budget) -> Variant:
    """The same game if no handicap is clearly fairer. Leaves work for the rows to come."""
    variant, given = game.variant, game.seat_gap
    if given.value <= given.margin:
        return variant
    for_the_rows = budget.counter.left / 2
    budget = budget.quiet()
    # Each round has a seed of its own, or the luck that made a handicap look best would last.
    gaps = _quick_gaps(variant, replace(approach, seed=approach.seed + 1), budget)
    final = replace(approach, detail="summary", seed=approach.seed + 2, leeway=ROW_LEEWAY)
    none = (0,) * variant.seats
    finals = {none: _surer(given, gaps.get(none, given))}
    for extras in filter(any, _finalists(gaps, _FINALISTS // _THRIFT[approach.precision])):
        finals[extras] = gap = gaps[extras]
        if gap.margin > WORST_MARGIN and budget.counter.left > for_the_rows:
            with suppress(Problem):
                afresh = solve(_with_extras(variant, extras), final, budget).seat_gap
                finals[extras] = _surer(afresh, gap)
    return _with_extras(variant, min(_as_fair(finals), key=sum))


def _quick_gaps(variant: Variant, approach: Approach, budget: Budget) -> Gaps:
    trial = Approach(detail="summary", seed=approach.seed)
    if approach.method == "exact":  # a simulated trial could win with a game too large to solve
        row, trial = budget.limits.exact_work, replace(trial, method="exact")
        quick = budget.with_limits(exact_work=_EXACT_TRIAL * row)
    else:
        row = budget.limits.default_work
        quick = budget.with_limits(default_work=_QUICK_SIMULATION * row)
        quick = quick.at_most(auto_exact_work=_QUICK_CHAIN * row)
    at_the_start, its_share = (
        budget.counter.left,
        SEARCH_IN_ROWS * row / _THRIFT[approach.precision],
    )
    search, gaps = HandicapSearch(variant.starting_stacks), {}
    for extras in islice(search, _MOST_TRIALS):
        with suppress(Problem):  # too many pieces, or too much work: others may still do
            result = solve(_with_extras(variant, extras), trial, quick)
            search.chances[extras] = np.array([win.value for win in result.win_chances])
            gaps[extras] = result.seat_gap
        spent = at_the_start - budget.counter.left
        has_had_its_share = spent > its_share and len(gaps) >= _FEWEST_TRIALS
        if has_had_its_share or spent > at_the_start / 3:
            break
    return gaps


def _finalists(gaps: Gaps, count: int) -> list[Extras]:
    """Of those that could be the fairest, the likeliest few and the one with the fewest pieces."""
    rivals = _as_fair(gaps)
    return list(dict.fromkeys(rivals[:count] + sorted(rivals, key=sum)[:1]))


def _as_fair(gaps: Gaps) -> list[Extras]:
    """Those that no other clearly beats, the fairest first."""
    scores = {extras: gap.value + price(extras) for extras, gap in gaps.items()}

    def beats(one: Extras, other: Extras) -> bool:
        return scores[other] - scores[one] > math.hypot(gaps[one].margin, gaps[other].margin)

    unbeaten = (each for each in gaps if not any(beats(rival, each) for rival in gaps))
    return sorted(unbeaten, key=scores.__getitem__)


def _surer(one: Estimate, other: Estimate) -> Estimate:
    return one if one.margin <= other.margin else other


def _with_extras(variant: Variant, extras: Extras) -> Variant:
    if not any(extras):
        return variant
    stacks = [held + extra for held, extra in zip(variant.starting_stacks, extras, strict=True)]
    rules = {k: v for k, v in variant.as_fields().items() if k not in ("players", "pieces")}
    return resolve(rules | {"stacks": stacks})
