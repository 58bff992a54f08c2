"""Is my dreidel fair? A test on a tally of its faces: Pearson's, or one for a growing tally."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special, stats

from dreidel_odds.engines.budget import Budget
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.variant import MAX_WEIGHT, MAX_WEIGHT_RATIO
from dreidel_odds.questions.shared.answer import FACE_NAMES, FaceName, Json, Tabular
from dreidel_odds.questions.shared.inputs import Amount, Count, Switch
from dreidel_odds.questions.shared.question import Question
from dreidel_odds.questions.shared.request import Fields, RequestSchema
from dreidel_odds.questions.shared.rows import flat_rows

Test = Literal["exact", "chi_square", "sequential"]
Verdict = Literal["biased", "no_evidence_of_bias", "too_few_spins"]

FEWEST_SPINS_TO_CLEAR = 20
"""Five of each face expected. With fewer, finding no bias says next to nothing."""
MOST_SPINS_FOR_EXACT = 99
PRIOR_SPINS_PER_FACE = 5
"""The sequential test is keenest for faces about ten points off, as on the Nemiroffs' dreidels."""


@dataclass(frozen=True)
class CheckRequest:
    counts: tuple[int, ...]
    alpha: float = 0.05
    sequential: bool = False


def _count(face: str) -> Count:
    return Count(f"Spins that fell on {face}.", 0, MAX_WEIGHT, required=True)


class CheckRequestSchema(RequestSchema[CheckRequest]):
    nun_count = _count("nun")
    gimel_count = _count("gimel")
    hey_count = _count("hey")
    shin_count = _count("shin")
    alpha = Amount(
        "The chance, of 1, of wrongly calling a fair dreidel biased; 0.05 by default.",
        1e-9,
        0.5,
        is_chance=True,
    )
    sequential = Switch(
        "For a tally that is checked again as it grows: alpha then holds for all the checks "
        "together, however many they are. It takes more spins to find a bias."
    )

    def build(self, given: Fields) -> CheckRequest:
        counts = tuple(given[f"{face}_count"] for face in FACES)
        alpha = given.get("alpha", CheckRequest.alpha)
        return CheckRequest(counts, alpha, given.get("sequential", False))


@dataclass(frozen=True)
class FaceTally:
    face: Annotated[FaceName, "The face."]
    count: Annotated[int, "Spins that fell on it."]
    expected: Annotated[float, "The spins that a fair dreidel would give it, on average."]
    share: Annotated[float | None, "Its share of the spins, of 1; null with no spins."]
    low: Annotated[
        float,
        "The low end of a 1 − alpha interval for its chance, of 1: Clopper and Pearson's, or with "
        "sequential one that holds for all faces and all checks at once.",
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
    p_value: Annotated[
        float,
        "The chance, of 1, that a fair dreidel gives a tally this uneven; with sequential, a bound "
        "on the chance that it ever looks this biased.",
    ]
    test: Annotated[Test, "How p_value was found: exact below 100 spins, unless sequential."]
    verdict: Annotated[Verdict, "No tally can show that a dreidel is fair."]
    weights: Annotated[Weights, "This dreidel as input for the odds; none is 0."]

    def to_rows(self) -> list[Json]:
        """A row for each face."""
        return flat_rows(self.to_dict()["faces"])


def dreidel_check(request: CheckRequest, budget: Budget) -> DreidelCheck:
    counts, spins = request.counts, sum(request.counts)
    test, p_value = p_value_of(request)
    unconvicted: Verdict = (
        "no_evidence_of_bias" if spins >= FEWEST_SPINS_TO_CLEAR else "too_few_spins"
    )
    return DreidelCheck(
        spins=spins,
        faces=[_tally(request, face) for face in range(len(FACES))],
        chi_square=float(stats.chisquare(counts).statistic) if spins else 0.0,
        p_value=p_value,
        test=test,
        verdict="biased" if p_value < request.alpha else unconvicted,
        weights=_smoothed(counts),
    )


def p_value_of(request: CheckRequest) -> tuple[Test, float]:
    """The test that suits the request, and its p-value."""
    counts, spins = request.counts, sum(request.counts)
    if request.sequential:
        return "sequential", math.exp(min(0, -spins * math.log(len(FACES)) - _log_mixture(counts)))
    if spins > MOST_SPINS_FOR_EXACT:
        return "chi_square", float(stats.chisquare(counts).pvalue)
    return "exact", _exact_p_value(counts) if spins else 1.0


def _exact_p_value(counts: tuple[int, ...]) -> float:
    """The chance that a fair dreidel gives a tally at least this uneven, over every tally."""
    spins = sum(counts)
    three = np.indices((spins + 1,) * 3).reshape(3, -1).T
    three = three[three.sum(axis=1) <= spins]
    tallies = np.column_stack([three, spins - three.sum(axis=1)])
    # The sum of squares orders tallies as the chi-square statistic does, and is a whole number.
    as_uneven = tallies[(tallies**2).sum(axis=1) >= sum(count**2 for count in counts)]
    return min(1.0, float(stats.multinomial.pmf(as_uneven, spins, [0.25] * 4).sum()))


def _log_mixture(counts: tuple[int, ...]) -> float:
    """The log of the chance of these spins in their order, averaged over a Dirichlet of dreidels.

    That chance over the true dreidel's is a martingale with mean 1, so by Ville's inequality it
    ever reaches 1/alpha with a chance of at most alpha.
    """
    prior = np.full(len(FACES), PRIOR_SPINS_PER_FACE)
    return _log_beta(prior + counts) - _log_beta(prior)


def _log_beta(parameters: NDArray[np.int_]) -> float:
    return float(special.gammaln(parameters).sum() - special.gammaln(parameters.sum()))


def _sequential_interval(counts: tuple[int, ...], face: int, alpha: float) -> tuple[float, float]:
    """The chances that this face has on the dreidels that the sequential test does not rule out."""
    count, others = counts[face], np.delete(counts, face)
    rest = int(others.sum())
    best_for_others = special.xlogy(others, others / max(rest, 1)).sum()
    least = _log_mixture(counts) + math.log(alpha) - best_for_others

    def room(chance: float) -> float:
        return float(special.xlogy(count, chance) + special.xlog1py(rest, -chance) - least)

    share = count / (count + rest)
    low = optimize.bisect(room, 0, share) if count else 0
    high = optimize.bisect(room, share, 1) if rest else 1
    return low, high


def _tally(request: CheckRequest, face: int) -> FaceTally:
    name, count, spins = FACE_NAMES[face], request.counts[face], sum(request.counts)
    if not spins:
        return FaceTally(name, 0, 0.0, None, 0.0, 1.0)
    if request.sequential:
        low, high = _sequential_interval(request.counts, face, request.alpha)
    else:
        low, high = stats.binomtest(count, spins).proportion_ci(1 - request.alpha)
    return FaceTally(name, count, spins / len(FACES), count / spins, float(low), float(high))


def _smoothed(counts: tuple[int, ...]) -> Weights:
    """Laplace's one more of each face, kept within the range that weights may have."""
    weights = [min(count + 1, MAX_WEIGHT) for count in counts]
    least = math.ceil(max(weights) / MAX_WEIGHT_RATIO)
    nun, gimel, hey, shin = (max(weight, least) for weight in weights)
    return Weights(nun_weight=nun, gimel_weight=gimel, hey_weight=hey, shin_weight=shin)


QUESTION = Question(CheckRequestSchema(), dreidel_check, DreidelCheck)
