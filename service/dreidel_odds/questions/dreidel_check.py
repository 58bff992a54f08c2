"""Is my dreidel fair? Pearson's test on a tally of its faces."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import stats

from dreidel_odds.game.variant import FACES, MAX_WEIGHT, MAX_WEIGHT_RATIO, WEIGHT_FIELDS

Test = Literal["exact", "chi_square"]
Verdict = Literal["biased", "no_evidence_of_bias", "too_few_spins"]

FEWEST_SPINS_TO_CLEAR = 20
"""Five of each face expected. With fewer, finding no bias says next to nothing."""
MOST_SPINS_FOR_EXACT = 99


@dataclass(frozen=True)
class CheckQuestion:
    counts: tuple[int, ...]
    alpha: float = 0.05


@dataclass(frozen=True)
class FaceTally:
    face: str
    count: int
    expected: float
    share: float | None
    low: float
    high: float


@dataclass(frozen=True)
class DreidelCheck:
    spins: int
    faces: list[FaceTally]
    chi_square: float
    p_value: float
    test: Test
    verdict: Verdict
    weights: dict[str, int]


def dreidel_check(question: CheckQuestion) -> DreidelCheck:
    counts, spins = question.counts, sum(question.counts)
    chi_square, p_value = map(float, stats.chisquare(counts)) if spins else (0.0, 1.0)
    is_small = spins <= MOST_SPINS_FOR_EXACT
    if is_small and spins:
        p_value = _exact_p_value(counts)
    unconvicted: Verdict = (
        "no_evidence_of_bias" if spins >= FEWEST_SPINS_TO_CLEAR else "too_few_spins"
    )
    return DreidelCheck(
        spins=spins,
        faces=[_tally(*face, spins, question.alpha) for face in zip(FACES, counts, strict=True)],
        chi_square=chi_square,
        p_value=p_value,
        test="exact" if is_small else "chi_square",
        verdict="biased" if p_value < question.alpha else unconvicted,
        weights=dict(zip(WEIGHT_FIELDS, _smoothed(counts), strict=True)),
    )


def _exact_p_value(counts: tuple[int, ...]) -> float:
    """The chance that a fair dreidel gives a tally at least this uneven, over every tally."""
    spins = sum(counts)
    three = np.indices((spins + 1,) * 3).reshape(3, -1).T
    three = three[three.sum(axis=1) <= spins]
    tallies = np.column_stack([three, spins - three.sum(axis=1)])
    # The sum of squares orders tallies as the chi-square statistic does, and is a whole number.
    as_uneven = tallies[(tallies**2).sum(axis=1) >= sum(count**2 for count in counts)]
    return min(1.0, float(stats.multinomial.pmf(as_uneven, spins, [0.25] * 4).sum()))


def _tally(face: str, count: int, spins: int, alpha: float) -> FaceTally:
    if not spins:
        return FaceTally(face, 0, 0.0, None, 0.0, 1.0)
    low, high = stats.binomtest(count, spins).proportion_ci(1 - alpha)
    return FaceTally(face, count, spins / len(FACES), count / spins, float(low), float(high))


def _smoothed(counts: tuple[int, ...]) -> list[int]:
    """Laplace's one more of each face, kept within the range that weights may have."""
    weights = [min(count + 1, MAX_WEIGHT) for count in counts]
    return [max(weight, math.ceil(max(weights) / MAX_WEIGHT_RATIO)) for weight in weights]
