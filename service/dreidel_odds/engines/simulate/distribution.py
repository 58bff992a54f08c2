"""How simulated lengths vary: their counts, their percentiles, and the margins of those."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrik

from dreidel_odds.engines.result import Distribution
from dreidel_odds.engines.simulate import margins
from dreidel_odds.engines.simulate.moments import Sample

# A length below 2^20, and so every limit, has a bin of its own. A longer one keeps 12 bits.
_EXACT_BINS = 2**20
_KEPT_BITS = 12


@dataclass(frozen=True)
class SampledDistribution(Distribution):
    games: int
    longest_likely: int
    """Past the longest game seen, for a percentile that the sample is too small to bound."""

    def percentile_margin(self, share: float) -> int:
        """Lengths can have gaps, so it also sees to it that three margins all but never miss."""
        middle = self.percentile(share)
        binning = middle >> (_KEPT_BITS - 1) if middle >= _EXACT_BINS else 0
        return max(self._arm(share, 0.025), math.ceil(self._arm(share, 1e-5) / 3)) + binning

    def finished_margin(self, spins: int) -> float:
        finished = self.finished_by(spins)
        return margins.chance(Sample(self.games, finished, finished * (1 - finished))).margin

    def _arm(self, share: float, doubt: float) -> int:
        """How far off the true percentile can be, but for this chance on either side.

        The number of games that are shorter than it is binomial, which bounds its rank.
        """
        lowest, highest = np.ceil(bdtrik([doubt, 1 - doubt], self.games, share)) + np.array([0, 1])
        low = self.percentile(lowest / self.games)
        is_seen = highest <= self.games
        high = self.percentile(highest / self.games) if is_seen else self.longest_likely
        return max(high - self.percentile(share), self.percentile(share) - low)


class LengthCounts:
    def __init__(self) -> None:
        self._counts = np.zeros(1, np.int64)

    def add(self, lengths: NDArray[Any]) -> None:
        more = np.bincount(_bins_of(lengths.astype(np.int64)))
        if len(more) > len(self._counts):
            self._counts, more = more, self._counts
        self._counts[: len(more)] += more

    def distribution(self, sample: Sample, surprise: float, limit: float) -> Distribution:
        """`surprise` is as in `margins`, and no length can pass the limit."""
        bins = np.append(0, 1 + np.flatnonzero(self._counts[1:]))
        lengths = _longest_in(bins)
        longest_likely = max(int(lengths[-1]) + 3 * sample.sd + 1, sample.mean + 1.5 * surprise)
        return SampledDistribution(
            sd=sample.sd,
            sd_margin=margins.of_sd(sample, surprise),
            spins=lengths,
            finished=self._counts[bins].cumsum() / sample.games,
            games=sample.games,
            longest_likely=math.ceil(min(longest_likely, limit)),
        )


def _bins_of(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    if lengths.max(initial=0) < _EXACT_BINS:
        return lengths
    shift = (np.frexp(lengths)[1] - _KEPT_BITS).clip(0).astype(np.int64)
    binned = _EXACT_BINS + (shift << _KEPT_BITS) + (lengths >> shift)
    return np.where(lengths < _EXACT_BINS, lengths, binned)


def _longest_in(bins: NDArray[np.int64]) -> NDArray[np.int64]:
    shift, kept = np.divmod((bins - _EXACT_BINS).clip(0), 2**_KEPT_BITS)
    return np.where(bins < _EXACT_BINS, bins, ((kept + 1) << shift) - 1)
