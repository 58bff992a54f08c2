"""How a total of pieces ranks among those that other throws would have won."""

import numpy as np

from dreidel_odds.engines.result import Floats
from dreidel_odds.game.moment import Gains
from dreidel_odds.jit.compiling import kernel

_NEGLIGIBLE = 1e-12
_SAMPLES = 65_536  # a chance from so many is off by about 0.002
_MOST_TOTALS, _MOST_SUMS = 2**20, 10**7


def chance_of_less(total: int, gains: Gains, chances: Floats) -> float:
    """That independent throws gain less in all, with a tie counting half.

    It is found by convolution, unless the totals are so many that sampling is quicker.
    """
    least = gains.min(axis=1, keepdims=True)
    extras, wanted = gains - least, total - int(least.sum())
    spans = extras.max(axis=1)
    totals = int(spans.sum()) + 1
    # By Hoeffding's inequality, the totals that are not negligible lie within a range of this.
    likely = min(totals, 8 * np.sqrt(np.square(spans, dtype=float).sum()))
    if totals > _MOST_TOTALS or likely * len(gains) > _MOST_SUMS:
        return round(_by_sampling(wanted, extras, chances), 3)
    return round(_by_convolution(wanted, extras, chances, np.zeros(totals)), 4)


@kernel
def _by_convolution(wanted: int, extras: Gains, chances: Floats, shares: Floats) -> float:
    """`shares` becomes the chance of each total. From the top down, that works in place."""
    shares[0], low, high = 1, 0, 0
    for extra in extras:
        for total in range(high, low - 1, -1):
            share, shares[total] = shares[total], 0
            for face in range(len(chances)):
                shares[np.uint64(total + extra[face])] += share * chances[face]
        high += max(extra[0], extra[1], extra[2], extra[3])
        while shares[high] < _NEGLIGIBLE:
            high -= 1
        while shares[low] < _NEGLIGIBLE:
            low += 1
    less = shares[wanted] / 2
    for total in range(wanted):
        less += shares[total]
    return float(less)


def _by_sampling(wanted: int, extras: Gains, chances: Floats) -> float:
    """One shuffled ring of faces serves every throw, each from a place of its own.

    It holds each face in just its share, or every throw would repeat the same error.
    """
    random = np.random.RandomState(0)  # unlike Generator, it draws alike in every NumPy
    in_order = np.searchsorted(chances.cumsum(), (np.arange(_SAMPLES) + 0.5) / _SAMPLES)
    faces = np.tile(random.permutation(in_order), 2)
    totals = np.zeros(_SAMPLES, np.int32)
    for extra, first in zip(extras, random.permutation(_SAMPLES), strict=False):
        totals += extra.take(faces[first : first + _SAMPLES])
    return float(np.mean(totals < wanted) + np.mean(totals == wanted) / 2)
