"""95% intervals for what a simulation measures, each as a half-width about the value seen."""

import math
from collections.abc import Sequence
from statistics import NormalDist

from dreidel_odds.engines.result import Estimate


def _z(comparisons: int = 1) -> float:
    # Rounded, so that a platform's last digit of a logarithm cannot change an answer.
    return round(NormalDist().inv_cdf(1 - 0.025 / comparisons), 6)


_Z = _z()


def mean(value: float, variance: float, games: int, comeback: float) -> Estimate:
    """Student's interval, with room for kinds of game too rare to have been seen.

    A hundred games that all miss a comeback, or all reach the limit, would otherwise seem certain.
    """
    student = _Z + _Z * (_Z * _Z + 1) / (4 * (games - 1))
    pull = 2 * max(0.0, comeback - value) / games  # of one imagined game, twice a comeback's length
    margin = student * math.sqrt(variance / games + pull * pull) + pull
    unseen = 3 / games  # the "rule of three": the most that an unseen kind's share can plausibly be
    return Estimate(value, max(margin, unseen * value))


def chance(value: float, mean_square: float, games: int) -> Estimate:
    """The longer arm of Wilson's interval, which stays above 0 for a chance never seen.

    `mean_square` is below `value` where wins are shared.
    """
    pull = _Z * _Z / games
    spread = math.sqrt(pull * max(0.0, mean_square - value * value) + pull * pull / 4)
    return Estimate(value, (spread + pull * abs(0.5 - value)) / (1 + pull))


def gap(chances: Sequence[float], games: int) -> Estimate:
    """Best minus worst. Noise picks the two, so the margin covers every pair at once."""
    if len(chances) == 1:
        return Estimate(0.0, 0.0)
    z = _z(comparisons=math.comb(len(chances), 2))
    *_, second, best = sorted(chances)
    return Estimate(best - min(chances), z * math.sqrt((best + second) / games) + z * z / games)
