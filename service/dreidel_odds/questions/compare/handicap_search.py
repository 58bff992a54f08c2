"""Which handicap to try next, from the chances under those tried so far.

It knows nothing of the rules. Slopes fitted to the nearest trials aim long strides at level
chances, and put the single steps around the fairest handicaps in order. They never rule one out,
so where they mislead, the search only takes longer.
"""

from collections.abc import Callable, Iterator
from typing import SupportsFloat

import numpy as np

from dreidel_odds.engines.result import Floats

Extras = tuple[int, ...]
"""The extra pieces for each seat. Some seat gets none, or it would be a larger game."""

_LEADERS = 8  # the search ends when every step from this many of the fairest has been tried
_DIGITS = 9  # beyond these, figures differ only by rounding, which must not steer the search
_PULL_TO_ONE_SLOPE, _PULL_TO_A_SHARE = 0.03, 1e-3  # each as a share of one trial's weight
_PRICE_OF_A_PIECE = 1e-5


def price(extras: Extras) -> float:
    """What these pieces must take off the gap. Some gaps shrink for ever, by less and less."""
    return _PRICE_OF_A_PIECE * sum(extras)


class HandicapSearch:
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
