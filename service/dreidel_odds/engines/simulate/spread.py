"""How simulated lengths vary: their counts, percentiles, and the margins of those."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.result import Estimate, Floats, Spread
from dreidel_odds.engines.simulate import intervals
from dreidel_odds.engines.simulate.intervals import Z
from dreidel_odds.engines.simulate.moments import Sample

# A length below 2^20, and so every limit, has a bin of its own. A longer one keeps 12 bits.
_EXACT_BINS = 2**20
_KEPT_BITS = 12


@dataclass(frozen=True)
class SampledSpread(Spread):
    games: int
    longest_likely: int
    """Past the longest game seen, for a percentile that the sample is too small to bound."""

    def percentile_margin(self, share: float) -> int:
        """From the ranks between which the percentile lies in 95% of samples."""
        reach = Z * math.sqrt(share * (1 - share) / self.games) + 0.5 / self.games
        low = self.percentile(max(share - reach, 1 / self.games))
        top = share + reach + 0.5 / self.games
        high = self.percentile(top) if top <= 1 else self.longest_likely
        middle = self.percentile(share)
        binning = middle >> (_KEPT_BITS - 1) if middle >= _EXACT_BINS else 0
        return max(high - middle, middle - low) + binning

    def finished_margin(self, spins: int) -> float:
        finished = self.finished_by(spins)
        return intervals.chance(finished, finished, self.games).margin


class LengthCounts:
    def __init__(self) -> None:
        self._counts = np.zeros(1, np.int64)

    def add(self, lengths: Floats, column: int) -> None:
        more = np.bincount(_bins_of(lengths[:, column].astype(np.int64)))
        if len(more) > len(self._counts):
            self._counts, more = more, self._counts
        self._counts[: len(more)] += more

    def spread(self, sample: Sample, long_game: float = 0, limit: int | None = None) -> Spread:
        """`long_game` is as in `Surprises`, and no length can pass the limit."""
        bins = np.union1d([0], np.flatnonzero(self._counts))
        lengths, sd = _longest_in(bins), math.sqrt(sample.variance)
        longest = math.ceil(max(int(lengths[-1]) + 3 * sd + 1, 3 * long_game))
        return SampledSpread(
            sd=sd,
            sd_margin=_sd_margin(sample, min(long_game, limit or math.inf)),
            spins=lengths,
            finished=self._counts[bins].cumsum() / sample.games,
            games=sample.games,
            longest_likely=min(longest, limit or longest),
        )


def _sd_margin(sample: Sample, long_game: float) -> float:
    """The variance is itself a mean, of squares, and a very skewed one."""
    games, variance = sample.games, sample.variance
    # A small sample understates the tail, so lean toward the exponential one that lengths have.
    kurtosis = sample.kurtosis + max(9 - sample.kurtosis, 0) * 100 / (games + 100)
    error = math.sqrt(max(kurtosis - 1, 0) / games)
    # An unseen kind of game: a long one, or one that ends early where all the rest reach a limit.
    unseen = 3 / games * max(2 * max(long_game - sample.mean, 0) ** 2, sample.mean**2 / 4)
    highest = variance * math.exp(Z * error * (1 + error)) + unseen
    return intervals.rounded(Estimate(0, math.sqrt(highest) - math.sqrt(variance))).margin


def _bins_of(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    if lengths.max(initial=0) < _EXACT_BINS:
        return lengths
    shift = (np.frexp(lengths)[1] - _KEPT_BITS).clip(0).astype(np.int64)
    binned = _EXACT_BINS + (shift << _KEPT_BITS) + (lengths >> shift)
    return np.where(lengths < _EXACT_BINS, lengths, binned)


def _longest_in(bins: NDArray[np.int64]) -> NDArray[np.int64]:
    shift, kept = np.divmod((bins - _EXACT_BINS).clip(0), 2**_KEPT_BITS)
    return np.where(bins < _EXACT_BINS, bins, ((kept + 1) << shift) - 1)
