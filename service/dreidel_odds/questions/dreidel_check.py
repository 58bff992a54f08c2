"""Is my dreidel fair? Pearson's test on a tally of its faces."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

import numpy as np
from scipy import stats

from dreidel_odds.engines.budget import Budget
from dreidel_odds.game.variant import (
    FACES,
    MAX_WEIGHT,
    MAX_WEIGHT_RATIO,
)
from dreidel_odds.questions.shared.answer import (
    FACE_NAMES,
    FaceName,
    Json,
    Tabular,
)
from dreidel_odds.questions.shared.inputs import (
    Amount,
    Count,
)
from dreidel_odds.questions.shared.question import Question
from dreidel_odds.questions.shared.request import Fields, RequestSchema
from dreidel_odds.questions.shared.rows import flat_rows

Test = Literal["exact", "chi_square"]
Verdict = Literal["biased", "no_evidence_of_bias", "too_few_spins"]

FEWEST_SPINS_TO_CLEAR = 20
"""Five of each face expected. With fewer, finding no bias says next to nothing."""
MOST_SPINS_FOR_EXACT = 99


@dataclass(frozen=True)
class CheckRequest:
    counts: tuple[int, ...]
    alpha: float = 0.05


def _count(face: str) -> Count:
    return Count(f"Spins that fell on {face}.", 0, MAX_WEIGHT, required=True)


class CheckRequestSchema(RequestSchema[CheckRequest]):
    nun_count = _count("nun")
    gimel_count = _count("gimel")
    hey_count = _count("hey")
    shin_count = _count("shin")
    alpha = Amount(
        "The chance, of 1, of wrongly calling a fair dreidel biased; 0.05 by default.", 1e-9, 0.5
    )

    def build(self, given: Fields) -> CheckRequest:
        counts = tuple(given[f"{face}_count"] for face in FACES)
        return CheckRequest(counts, given.get("alpha", CheckRequest.alpha))


@dataclass(frozen=True)
class FaceTally:
    face: Annotated[FaceName, "The face."]
    count: Annotated[int, "Spins that fell on it."]
    expected: Annotated[float, "The spins that a fair dreidel would give it, on average."]
    share: Annotated[float | None, "Its share of the spins, of 1; null with no spins."]
    low: Annotated[
        float, "The low end of a 1 − alpha interval for its chance, of 1 (Clopper-Pearson)."
    ]
    high: Annotated[float, "The high end of that interval, of 1."]


class Weights(TypedDict):
    nun_weight: Annotated[int, "The spins that fell on nun, plus 1."]
    gimel_weight: Annotated[int, "The spins that fell on gimel, plus 1."]
    hey_weight: Annotated[int, "The spins that fell on hey, plus 1."]
    shin_weight: Annotated[int, "The spins that fell on shin, plus 1."]


@dataclass(frozen=True)
class DreidelCheck(Tabular):
    spins: Annotated[int, "Spins in all."]
    faces: Annotated[list[FaceTally], "Nun, gimel, hey and shin."]
    chi_square: Annotated[float, "Pearson's statistic, which has no unit."]
    p_value: Annotated[float, "The chance, of 1, that a fair dreidel gives a tally this uneven."]
    test: Annotated[Test, "How p_value was found: exact below 100 spins."]
    verdict: Annotated[Verdict, "No tally can show that a dreidel is fair."]
    weights: Annotated[Weights, "This dreidel as input for the odds; none is 0."]

    def to_rows(self) -> list[Json]:
        """A row for each face."""
        return flat_rows(self.to_dict()["faces"])


def dreidel_check(request: CheckRequest, budget: Budget) -> DreidelCheck:
    counts, spins = request.counts, sum(request.counts)
    chi_square, p_value = map(float, stats.chisquare(counts)) if spins else (0.0, 1.0)
    is_small = spins <= MOST_SPINS_FOR_EXACT
    if is_small and spins:
        p_value = _exact_p_value(counts)
    unconvicted: Verdict = (
        "no_evidence_of_bias" if spins >= FEWEST_SPINS_TO_CLEAR else "too_few_spins"
    )
    return DreidelCheck(
        spins=spins,
        faces=[
            _tally(*face, spins, request.alpha) for face in zip(FACE_NAMES, counts, strict=True)
        ],
        chi_square=chi_square,
        p_value=p_value,
        test="exact" if is_small else "chi_square",
        verdict="biased" if p_value < request.alpha else unconvicted,
        weights=_smoothed(counts),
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


def _tally(face: FaceName, count: int, spins: int, alpha: float) -> FaceTally:
    if not spins:
        return FaceTally(face, 0, 0.0, None, 0.0, 1.0)
    low, high = stats.binomtest(count, spins).proportion_ci(1 - alpha)
    return FaceTally(face, count, spins / len(FACES), count / spins, float(low), float(high))


def _smoothed(counts: tuple[int, ...]) -> Weights:
    """Laplace's one more of each face, kept within the range that weights may have."""
    weights = [min(count + 1, MAX_WEIGHT) for count in counts]
    least = math.ceil(max(weights) / MAX_WEIGHT_RATIO)
    nun, gimel, hey, shin = (max(weight, least) for weight in weights)
    return Weights(nun_weight=nun, gimel_weight=gimel, hey_weight=hey, shin_weight=shin)


QUESTION = Question(CheckRequestSchema(), dreidel_check, DreidelCheck)
