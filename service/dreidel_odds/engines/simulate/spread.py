"""How simulated lengths vary: their counts, percentiles, and the margins of those."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.result import Estimate, Floats, Spread
from dreidel_odds.engines.simulate import intervals
from dreidel_odds.engines.simulate.intervals import Z
from dreidel_odds.engines.simulate.moments import Sample
from dreidel_odds.jit.compiling import kernel

# A length below 2^20, and so every limit, has a bin of its own. A longer one keeps 12 bits.
_EXACT_BINS = 2**20
_KEPT_BITS = 12
_BINS = _EXACT_BINS + 64 * 2**_KEPT_BITS


@dataclass(frozen=True)
class SampledSpread(Spread):
    games: int
    longest_likely: int
    """Past the longest game seen, for a percentile that the sample is too small to bound."""

    def percentile_margin(self, share: float) -> int:
        """From the ranks between which the percentile lies in 95% of samples."""
        reach = Z * math.sqrt(share * (1 - share) / self.games) + 0.5 / self.games
        low = self.percentile(max(share - reach, 1 / self.games))
        is_bounded = share + reach + 0.5 / self.games <= 1
        high = (
            self.percentile(share + reach + 0.5 / self.games) if is_bounded else self.longest_likely
        )
        middle = self.percentile(share)
        binning = middle >> (_KEPT_BITS - 1) if middle >= _EXACT_BINS else 0
        return max(high - middle, middle - low) + binning

    def finished_margin(self, spins: int) -> float:
        finished = self.finished_by(spins)
        return intervals.chance(finished, finished, self.games).margin


class LengthCounts:
    def __init__(self) -> None:
        self._counts = np.zeros(_BINS, np.int64)  # untouched pages cost nothing
        self._last_bin = 0

    def add(self, lengths: Floats, column: int) -> None:
        self._last_bin = max(self._last_bin, _count(lengths, column, self._counts))

    def spread(self, sample: Sample, long_game: float = 0, limit: int | None = None) -> Spread:
        """`long_game` is as in `Surprises`, and no length can pass the limit."""
        bins = np.union1d([0], np.flatnonzero(self._counts[: self._last_bin + 1]))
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
    error = math.sqrt(max(sample.kurtosis - 1, 0) / games)
    # An unseen kind of game: a long one, or one that ends early where all the rest reach a limit.
    unseen = 3 / games * max(2 * max(long_game - sample.mean, 0) ** 2, sample.mean**2 / 4)
    highest = variance * math.exp(Z * error * (1 + error)) + unseen
    return intervals.rounded(Estimate(0, math.sqrt(highest) - math.sqrt(variance))).margin


@kernel
def _count(lengths: Floats, column: int, counts: NDArray[np.int64]) -> int:
    last_bin = 0
    for game in range(len(lengths)):
        index = length = int(lengths[game, column])
        if length >= _EXACT_BINS:
            shift = 0
            while length >> shift >= 1 << _KEPT_BITS:
                shift += 1
            index = _EXACT_BINS + (shift << _KEPT_BITS) + (length >> shift)
        counts[index] += 1
        last_bin = max(last_bin, index)
    return last_bin


def _longest_in(bins: NDArray[np.int64]) -> NDArray[np.int64]:
    shift, kept = np.divmod((bins - _EXACT_BINS).clip(0), 2**_KEPT_BITS)
    return np.where(bins < _EXACT_BINS, bins, ((kept + 1) << shift) - 1)
