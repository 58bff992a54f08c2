"""The fewest extra pieces that level the seats' chances best.

A seat's chance is close to its worth in pieces over the total. One trial game measures how much a
piece buys, and the seats' worths then name the handicap to try. That is done again from the best
so far, since a limit or a lopsided rule bends the line.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.result import Floats
from dreidel_odds.errors import Problem
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.odds import Odds

TRIAL_GAMES = 6
"""The most games that are solved in the search."""
_SHORTLIST = 3

Extras = tuple[int, ...]


def handicapped(odds: Odds, approach: Approach, budget: Budget) -> Variant:
    """The same game if no handicap is clearly fairer."""
    variant, seats = odds.variant, odds.variant.seats
    if odds.seat_gap.value <= odds.seat_gap.margin:
        return variant
    # A seed of its own, or the luck that made a handicap look best would be in its row too.
    trial = replace(approach, detail="summary", seed=approach.seed + 1)
    none = (0,) * seats
    chances = {none: np.array([seat.win_chance.value for seat in odds.seats])}
    gaps = {none: odds.seat_gap}
    extras: Extras | None = tuple(int(seat == chances[none].argmin()) for seat in range(seats))
    with suppress(Problem):  # too many pieces, or too much work: the best so far will do
        while extras and len(gaps) <= TRIAL_GAMES:
            result = solve(_with_extras(variant, extras), trial, budget)
            chances[extras] = np.array([win.value for win in result.win_chances])
            gaps[extras] = result.seat_gap
            extras = _next_to_try(chances)

    least = min(gaps.values(), key=lambda gap: gap.value)
    as_fair = [extras for extras, gap in gaps.items() if gap.value <= least.value + least.margin]
    return _with_extras(variant, min(as_fair, key=sum))


def _next_to_try(chances: dict[Extras, Floats]) -> Extras | None:
    """From the seats' chances under each handicap so far, the first of which is none at all."""
    tried, found = np.array(list(chances)), np.array(list(chances.values()))
    # The second game gave one seat one piece, which moves a chance p by (1 − p) / total.
    gain = (found[1] - found[0]) @ tried[1]
    if gain <= 0:
        return None
    best = np.ptp(found, axis=1).argmin()
    total = (1 - found[1] @ tried[1]) / gain + tried[best].sum()
    worths = found[best] * total
    # In a level game some seat is worth least, and the others are within a piece of it.
    top_ups = sorted(
        (np.ceil(least - worths) for least in worths), key=lambda up: np.ptp(worths + up)
    )
    sums = (tried[best] + top_up for top_up in top_ups[:_SHORTLIST])
    handicaps = (tuple(map(int, extras - extras.min())) for extras in sums)
    return next((extras for extras in handicaps if extras not in chances), None)


def _with_extras(variant: Variant, extras: Sequence[int]) -> Variant:
    if not any(extras):
        return variant
    stacks = [held + extra for held, extra in zip(variant.starting_stacks, extras, strict=True)]
    rules = {k: v for k, v in variant.as_fields().items() if k not in ("players", "pieces")}
    return resolve(rules | {"stacks": stacks})
