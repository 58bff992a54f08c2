"""How simulated lengths vary: their counts, their percentiles, and the margins of those."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import bdtrik

from dreidel_odds.engines.result import Distribution, Estimate, Floats
from dreidel_odds.engines.simulate import margins
from dreidel_odds.engines.simulate.margins import Sample

# A length below 2^20, and so every limit, has a bin of its own. A longer one keeps 12 bits.
_EXACT_BINS = 2**20
_KEPT_BITS = 12
_LARGEST_GAIN = 4  # from a tilt: lengths with few values would claim more than a sample can show


@dataclass(frozen=True)
class SampledDistribution(Distribution):
    games: NDArray[np.int64]
    """For each point, how many raw games would make it as precise."""
    longest_likely: int
    """Past the longest game seen, for a percentile that the sample is too small to bound."""

    def percentile_margin(self, share: float) -> int:
        """Lengths can have gaps, so it also sees to it that three margins all but never miss."""
        middle = self.percentile(share)
        binning = middle >> (_KEPT_BITS - 1) if middle >= _EXACT_BINS else 0
        return max(self._arm(share, 0.025), math.ceil(self._arm(share, 1e-5) / 3)) + binning

    def finished_margin(self, spins: int) -> float:
        finished, games = self.finished_by(spins), self._games_near(spins)
        return margins.chance(Sample(games, finished, finished * (1 - finished))).margin

    def tilted_to(self, mean: Estimate, sample: Sample) -> "SampledDistribution":
        """Reweighted in a straight line, to have a mean that is known better than the sample's.

        A sample whose games were too long on average also has too few short ones, so this takes
        about half of the noise out of a median. See docs/engines.md.
        """
        shares, scores = np.diff(self.finished, prepend=0), (self.spins - sample.mean) / sample.sd
        weights = 1 + scores * (mean.value - sample.mean) / sample.sd
        finished = (shares * weights.clip(min=0)).cumsum()
        # How closely "the game is over by then" goes with the length itself.
        spread = np.sqrt(self.finished * (1 - self.finished))
        correlation: Floats = np.abs((shares * scores).cumsum()) * (spread > 0) / (spread + 1e-9)
        noise_in_mean = mean.margin / margins.estimate(sample, surprise=0).margin
        noise = np.sqrt((1 - correlation**2).clip(min=0)) + correlation * noise_in_mean
        games = sample.games / (noise**2).clip(min=1 / _LARGEST_GAIN)
        return replace(self, finished=finished / finished[-1], games=games.astype(np.int64))

    def _games_near(self, spins: int) -> int:
        point = int(np.searchsorted(self.spins, spins, side="right")) - 1
        return int(self.games[max(point - 1, 0) : point + 1].min())

    def _arm(self, share: float, doubt: float) -> int:
        """How far off the true percentile can be, but for this chance on either side."""
        middle = self.percentile(share)
        games = self._games_near(middle)
        lowest, highest = _ranks(games, share, doubt)
        high = self.percentile(highest / games) if highest <= games else self.longest_likely
        return max(high - middle, middle - self.percentile(lowest / games))


@lru_cache(64)
def _ranks(games: int, share: float, doubt: float) -> tuple[int, int]:
    """The number of games that are shorter than a percentile is binomial, which bounds its rank."""
    lowest, highest = map(math.ceil, bdtrik([doubt, 1 - doubt], games, share))
    return lowest, highest + 1


class LengthCounts:
    def __init__(self) -> None:
        self._counts = np.zeros(1, np.int64)

    def add(self, lengths: NDArray[Any]) -> None:
        more = np.bincount(_bins_of(lengths.astype(np.int64)))
        if len(more) > len(self._counts):
            self._counts, more = more, self._counts
        self._counts[: len(more)] += more

    def distribution(self, sample: Sample, surprise: float, limit: float) -> SampledDistribution:
        """`surprise` is as in `margins`, and no length can pass the limit."""
        bins = np.append(0, 1 + np.flatnonzero(self._counts[1:]))
        lengths = _longest_in(bins)
        longest_likely = max(int(lengths[-1]) + 3 * sample.sd + 1, sample.mean + 1.5 * surprise)
        return SampledDistribution(
            sd=sample.sd,
            sd_margin=margins.of_sd(sample, surprise),
            spins=lengths,
            finished=self._counts[bins].cumsum() / sample.games,
            games=np.full(len(bins), sample.games),
            longest_likely=math.ceil(min(longest_likely, limit)),
        )


def _bins_of(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    if lengths.max(initial=0) < _EXACT_BINS:
        return lengths
    shift = (np.frexp(lengths)[1] - _KEPT_BITS).clip(0).astype(np.int64)
    binned = _EXACT_BINS + (shift << _KEPT_BITS) + (lengths >> shift)
    return np.where(lengths < _EXACT_BINS, lengths, binned)


def _longest_in(bins: NDArray[np.int64]) -> NDArray[np.int64]:
    if bins[-1] < _EXACT_BINS:
        return bins
    shift, kept = np.divmod((bins - _EXACT_BINS).clip(0), 2**_KEPT_BITS)
    return np.where(bins < _EXACT_BINS, bins, ((kept + 1) << shift) - 1)
