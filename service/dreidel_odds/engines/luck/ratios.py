"""Means over spins, and chances among some cases: ratios of two totals that are both random.

The spins of one game are not independent, but games are. So each game gives a total y and a count
x, and by the delta method the ratio R errs as the mean of (y − Rx) / mean(x) does.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.result import Estimate
from dreidel_odds.engines.simulate import margins
from dreidel_odds.engines.simulate.moments import Moments, Sample, samples_of


def mean_of(sample: Sample, surprise: float) -> Estimate:
    """Only the margin can differ between processors, so the value is kept whole, and adds up."""
    return Estimate(sample.mean, margins.rounded(margins.estimate(sample, surprise)).margin)


class Ratio:
    """In memory that does not grow with the number of games."""

    def __init__(self) -> None:
        # R is known only at the end, so the first batch's stands in for it until then.
        self._guess: float | None = None
        self._moments = Moments()

    def add(self, totals: NDArray[Any], counts: NDArray[Any]) -> None:
        """One of each for each game."""
        if self._guess is None:
            total, count = samples_of(np.stack([totals, counts], axis=1))
            self._guess = total.mean / count.mean if count.mean else 0.0
        excess = totals - self._guess * counts
        self._moments.add(np.stack([counts, excess, counts + excess], axis=1))

    def mean(self, jump: float, times_as_long: float) -> Estimate | None:
        """None if the case never came up.

        An unseen case may lie `jump` from the mean, and an unseen game may last this many times
        as long as the usual one.
        """
        if not (cases := self._cases):
            return None
        sample = self._sample()
        # An unseen game moves the ratio by its share of the cases, counted in usual games. A long
        # one has more of them, though never more than a third of the sample's.
        weight = max(sample.games / cases, times_as_long / (1 + 3 * times_as_long / sample.games))
        return mean_of(sample, jump * weight)

    def chance(self) -> Estimate | None:
        """None if the case never came up."""
        if not (cases := self._cases):
            return None
        sample = self._sample()
        value = min(max(sample.mean, 0.0), 1.0)
        return margins.chance(Sample(cases, value, sample.variance * cases / sample.games))

    @property
    def _cases(self) -> int:
        count = self._moments.samples()[0]
        return round(count.mean * count.games)

    def _sample(self) -> Sample:
        """With the mean R, and the variance of (y − Rx) / mean(x)."""
        assert self._guess is not None
        count, excess, both = self._moments.samples()
        shift = excess.mean / count.mean
        covariance = (both.variance - count.variance - excess.variance) / 2
        variance = excess.variance - 2 * shift * covariance + shift * shift * count.variance
        variance = max(variance, 0) / count.mean**2
        fourth_moment = variance * (excess.jump / count.mean) ** 2
        return Sample(count.games, self._guess + shift, variance, fourth_moment)
