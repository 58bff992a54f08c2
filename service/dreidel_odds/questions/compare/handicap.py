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
from dreidel_odds.questions.compare.handicap_search import Extras, Search
from dreidel_odds.questions.odds import Odds

SEARCH_IN_ROWS = 6
"""The work of the quick trials, in rows of the default size."""
_QUICK_SIMULATION, _QUICK_CHAIN = 1 / 10, 1 / 4  # of such a row
_MOST_TRIALS = 200
_FINALISTS = 3
_PARTS_OF_THE_LEDGER = 9

Gaps = dict[Extras, Estimate]


def handicapped(odds: Odds, approach: Approach, budget: Budget) -> Variant:
    """The same game if no handicap is clearly fairer. Leaves work for the handicap's own row."""
    variant, given = odds.variant, Estimate(odds.seat_gap.value, odds.seat_gap.margin)
    if given.value <= given.margin:
        return variant
    left = budget.ledger.left
    budget = budget.quiet().for_part(0, _PARTS_OF_THE_LEDGER)
    # Each round has a seed of its own, or the luck that made a handicap look best would last.
    gaps = _quick_gaps(variant, approach.seed + 1, budget)
    final = replace(approach, detail="summary", seed=approach.seed + 2)
    none = (0,) * variant.seats
    finals = {none: min(given, gaps.get(none, given), key=lambda gap: gap.margin)}
    for extras in _finalists(gaps):
        gap = gaps[extras]
        if extras != none and gap.margin > WORST_MARGIN and budget.ledger.left > left / 3:
            with suppress(Problem):
                afresh = solve(_with_extras(variant, extras), final, budget).seat_gap
                gap = min(afresh, gap, key=lambda gap: gap.margin)
        finals.setdefault(extras, gap)
    return _with_extras(variant, min(_as_fair(finals), key=sum))


def _quick_gaps(variant: Variant, seed: int, budget: Budget) -> Gaps:
    row, ledger = budget.default_spins, budget.ledger
    reserve = max(ledger.left - SEARCH_IN_ROWS * row, ledger.left / 2)
    quick = replace(budget, default_spins=_QUICK_SIMULATION * row)
    quick = quick.preferring_simulation(_QUICK_CHAIN * row)
    approach, search, gaps = (
        Approach(detail="summary", seed=seed),
        Search(variant.starting_stacks),
        {},
    )
    for extras in islice(search, _MOST_TRIALS):
        with suppress(Problem):  # too many pieces, or too much work: others may still do
            result = solve(_with_extras(variant, extras), approach, quick)
            search.chances[extras] = np.array([win.value for win in result.win_chances])
            gaps[extras] = result.seat_gap
        if ledger.left < reserve:
            break
    return gaps


def _finalists(gaps: Gaps) -> list[Extras]:
    """Of those that could be the fairest, the likeliest few and the one with the fewest pieces."""
    rivals = _as_fair(gaps)
    return list(dict.fromkeys(rivals[:_FINALISTS] + sorted(rivals, key=sum)[:1]))


def _as_fair(gaps: Gaps) -> list[Extras]:
    """Those that no other clearly beats, the fairest first."""

    def is_beaten(gap: Estimate) -> bool:
        return any(
            gap.value - other.value > math.hypot(gap.margin, other.margin)
            for other in gaps.values()
        )

    return sorted((each for each in gaps if not is_beaten(gaps[each])), key=lambda e: gaps[e].value)


def _with_extras(variant: Variant, extras: Extras) -> Variant:
    if not any(extras):
        return variant
    stacks = [held + extra for held, extra in zip(variant.starting_stacks, extras, strict=True)]
    rules = {k: v for k, v in variant.as_fields().items() if k not in ("players", "pieces")}
    return resolve(rules | {"stacks": stacks})
