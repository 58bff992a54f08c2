"""95% intervals for what a simulation measures, each as a half-width about the value seen."""

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import NamedTuple

from dreidel_odds.engines.result import Estimate
from dreidel_odds.engines.simulate.moments import Sample


def _z(comparisons: int = 1) -> float:
    # Rounded, so that a platform's last digit of a logarithm cannot change an answer.
    return round(NormalDist().inv_cdf(1 - 0.025 / comparisons), 6)


Z = _z()
_FINEST = 1e-8  # of a figure: far above what rounding in the tables can do to it


class Surprises(NamedTuple):
    """What is known of games that a sample may be too small to have met."""

    jump: float
    """How far one of them can lie from the mean."""
    skewness: float = 0.0
    """That of a larger sample."""
    long_game: float = 0.0
    """The mean length of a rare, long kind of game, such as a comeback."""
    others: Sample | None = None
    """More games from the same start."""


def mean(sample: Sample, surprises: Surprises) -> Estimate:
    """Student's interval, widened for skew as Wilson's is, and for what was never seen.

    A hundred games that all miss a comeback, or all reach the limit, would otherwise seem certain.
    """
    games, variance, seen = sample.games, sample.variance, sample.games
    if others := surprises.others:
        seen += others.games
        variance = max(variance, (games * variance + others.games * others.variance) / seen)
    skew = max(sample.skewness, surprises.skewness) * math.sqrt(sample.variance)
    long_pull = 2 * max(0.0, surprises.long_game - sample.mean) / seen  # of one imagined game
    student = Z + Z * (Z * Z + 1) / (4 * (games - 1))
    pull = Z * Z * skew / (2 * games)
    margin = student * math.sqrt(variance / games + long_pull * long_pull) + max(pull, long_pull)
    unseen = 3 / seen  # the "rule of three": the most that an unseen kind's share can plausibly be
    return Estimate(sample.mean, max(margin, unseen * surprises.jump, _FINEST * abs(sample.mean)))


def chance(value: float, mean_square: float, games: int) -> Estimate:
    """The longer arm of Wilson's interval, which stays above 0 for a chance never seen.

    `mean_square` is below `value` where wins are shared.
    """
    pull = Z * Z / games
    spread = math.sqrt(pull * max(0.0, mean_square - value * value) + pull * pull / 4)
    return Estimate(value, (spread + pull * abs(0.5 - value)) / (1 + pull))


def gap(chances: Sequence[Estimate], correlation: Callable[[int, int], float]) -> Estimate:
    """Best minus worst. Noise may pick the two, so the margin covers every pair that it could."""
    if len(chances) == 1:
        return Estimate(0.0, 0.0)
    order = sorted(range(len(chances)), key=lambda seat: chances[seat].value)
    worst, best = order[0], order[-1]

    def margin(first: int, second: int) -> float:
        a, b = chances[first].margin, chances[second].margin
        return math.sqrt(a * a + b * b - 2 * min(correlation(first, second), 0) * a * b)

    def rivals(of: int) -> list[int]:
        apart = {seat: abs(chances[seat].value - chances[of].value) for seat in order}
        return [seat for seat in order if apart[seat] <= chances[seat].margin + chances[of].margin]

    pairs = {frozenset((a, b)) for a in rivals(best) for b in rivals(worst) if a != b}
    widest = max(margin(*pair) for pair in pairs)
    return Estimate(chances[best].value - chances[worst].value, widest * _z(len(pairs)) / Z)


def rounded(estimate: Estimate) -> Estimate:
    """To a thousandth of its margin, which hides the last bits in which processors differ."""
    if not estimate.margin:
        return estimate
    digits = _digits(estimate.margin)
    return Estimate(round(estimate.value, digits) + 0.0, round(estimate.margin, digits))


def rounded_shares(shares: Sequence[Estimate]) -> list[Estimate]:
    """As `rounded`, and each from 0 to 1, and adding up to 1."""
    digits = _digits(min(share.margin for share in shares))
    values = [max(share.value, 0.0) for share in shares]
    values = [round(value / sum(values), digits) for value in values]
    largest = values.index(max(values))
    values[largest] = round(values[largest] + 1 - sum(values), digits)
    return [
        Estimate(value, rounded(share).margin) for value, share in zip(values, shares, strict=True)
    ]


def _digits(margin: float) -> int:
    return 3 - math.floor(math.log10(margin * 1.000001))  # a round margin must not sit on an edge
