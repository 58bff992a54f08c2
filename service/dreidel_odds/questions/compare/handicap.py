"""The fewest extra pieces that level the seats' chances best.

Many handicaps get a quick trial. The best of many simulations is partly luck, so the few that could
be the answer are then played afresh, at least as precisely as a row.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import SupportsFloat

import numpy as np

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.result import WORST_MARGIN, Estimate, Floats
from dreidel_odds.errors import Problem
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.solved import ROW_LEEWAY, SolvedGame

Extras = tuple[int, ...]
"""The extra pieces for each seat. Some seat gets none, or it would be a larger game."""

_LEADERS = 8  # the search ends when every step from this many of the fairest has been tried
_DIGITS = 9  # beyond these, figures differ only by rounding, which must not steer the search
_PULL_TO_ONE_SLOPE, _PULL_TO_A_SHARE = 0.03, 1e-3  # each as a share of one trial's weight
_PRICE_OF_A_PIECE = 1e-5


SEARCH_IN_ROWS = 6
"""The work of the quick trials, in rows of the default size."""
_QUICK_SIMULATION, _QUICK_CHAIN = 1 / 10, 1 / 4  # of such a row
_EXACT_TRIAL = 1 / 2  # of a row's moves, since the row needs its percentiles too
_FEWEST_TRIALS, _MOST_TRIALS = 3, 200
_FINALISTS = 3
_CLOSE_CALL_IN_ROWS = 8
"""Shared by the finalists, if there are several. A row's margin would often not tell them apart."""
_THRIFT = {"standard": 1, "display": 4}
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
    thrift = _THRIFT[approach.precision]
    finalists = list(filter(any, _finalists(gaps, max(_FINALISTS // thrift, 1))))
    if len(finalists) > 1:
        rows_each = _CLOSE_CALL_IN_ROWS / thrift / len(finalists)
        budget = budget.with_limits(default_work=rows_each * budget.limits.default_work)
    for extras in finalists:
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


def price(extras: Extras) -> float:
    """What these pieces must take off the gap. Some gaps shrink for ever, by less and less."""
    return _PRICE_OF_A_PIECE * sum(extras)


class HandicapSearch:
    """Which handicap to try next, from the chances under those tried so far.

    It knows nothing of the rules. Slopes fitted to the nearest trials aim long strides at level
    chances, and put the single steps around the fairest handicaps in order. They never rule one
    out, so where they mislead, the search only takes longer.
    """

    def __init__(self, stacks: tuple[int, ...]) -> None:
        self.chances: dict[Extras, Floats] = {}
        """The caller fills this in. A handicap that it leaves out could not be played."""
        self._stacks = stacks
        self._offered: set[Extras] = set()

    def __iter__(self) -> Iterator[Extras]:
        # Under a limit, a seat that is far behind gains nothing from a piece or two.
        evening_up = tuple(max(self._stacks) - held for held in self._stacks)
        for extras in dict.fromkeys([(0,) * len(self._stacks), evening_up]):
            self._offered.add(extras)
            yield extras
        reach = max(self._stacks)
        while self.chances and (proposed := self._propose(base := self._most_level(), reach)):
            self._offered.add(proposed)
            yield proposed
            stride = int(np.ptp(np.subtract(proposed, base)))
            has_gained = self._most_level() == proposed
            reach = max(reach, 2 * stride) if has_gained else max(min(reach, stride) // 2, 1)

    def _most_level(self) -> Extras:
        """By every seat's chance, as the gap sees only two. The latest wins, to cross a plateau."""
        return min(reversed(self.chances), key=lambda each: self._score(np.std, each))

    def _score(self, spread: Callable[[Floats], SupportsFloat], extras: Extras) -> float:
        return round(float(spread(self.chances[extras])), _DIGITS)

    def _propose(self, base: Extras, reach: int) -> Extras | None:
        slopes = self._slopes(base)
        leaders = sorted(self.chances, key=lambda each: self._score(np.ptp, each) + price(each))
        moves = [(base, _strides(self.chances[base], slopes, reach))]
        moves += [(leader, _steps(self.chances[leader])) for leader in leaders[:_LEADERS]]
        reached = np.vstack([start + move for start, move in moves])
        reached -= reached.min(axis=1, keepdims=True)
        expected = np.vstack([self.chances[start] + move @ slopes for start, move in moves])
        unfairness = (np.ptp(expected, axis=1) + expected.std(axis=1)).round(_DIGITS)
        in_order = reached[np.lexsort((reached.sum(axis=1), unfairness))]
        handicaps = (tuple(map(int, extras)) for extras in in_order)
        return next((extras for extras in handicaps if extras not in self._offered), None)

    def _slopes(self, base: Extras) -> Floats:
        """What a piece for each seat (the rows) does to each seat's chance, near the base."""
        others = [extras for extras in self.chances if extras != base]
        centring = np.eye(len(base)) - 1 / len(base)
        moves = (np.reshape(others, (-1, len(base))) - base) @ centring
        changes = np.reshape([self.chances[each] for each in others], moves.shape)
        changes = changes - self.chances[base]
        # Each trial gives a change for one piece, and counts for less the further off it is.
        distances = np.linalg.norm(moves, axis=1, keepdims=True)
        weights = np.sqrt(distances.min(initial=np.inf) / distances) / distances
        moves, changes = moves * weights, changes * weights
        # Where trials say little, the seats are taken to be alike, and a chance to be a share.
        share = 1 / (sum(self._stacks) + sum(base))
        one_slope = (np.vdot(moves, changes) + _PULL_TO_A_SHARE * share) / (
            np.vdot(moves, moves) + _PULL_TO_A_SHARE
        )
        pull = _PULL_TO_ONE_SLOPE * np.eye(len(base))
        return np.linalg.solve(
            moves.T @ moves + pull, moves.T @ changes + one_slope * pull @ centring
        )


def _strides(chances: Floats, slopes: Floats, reach: int) -> Floats:
    """The move that the slopes say would level the chances, cut to the reach, in each rounding."""
    move = np.linalg.lstsq(slopes.T, chances.mean() - chances, rcond=1e-6)[0]
    move *= reach / max(np.ptp(move), reach)
    strides: Floats = np.floor((move - move[:, None]).round(_DIGITS))
    return strides


def _steps(chances: Floats) -> Floats:
    """A piece more or less for one seat, or a piece more for all below some chance."""
    one_seat = np.eye(len(chances))
    return np.vstack([one_seat, -one_seat, chances < chances[:, None]])
