"""/v1/dreidel-check"""

from typing import get_args

from marshmallow import Schema

from dreidel_odds.game.variant import FACES, MAX_WEIGHT
from dreidel_odds.questions.dreidel_check import CheckQuestion, Test, Verdict, dreidel_check
from dreidel_odds.server.http import outputs as out
from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.inputs import Amount, Count
from dreidel_odds.server.http.parsing import Fields, RequestSchema


def _count(face: str) -> Count:
    return Count(f"Spins that fell on {face}.", 0, MAX_WEIGHT, required=True)


class CheckRequestSchema(RequestSchema[CheckQuestion]):
    nun_count = _count("nun")
    gimel_count = _count("gimel")
    hey_count = _count("hey")
    shin_count = _count("shin")
    alpha = Amount(
        "The chance, of 1, of wrongly calling a fair dreidel biased; 0.05 by default.", 1e-9, 0.5
    )

    def build(self, given: Fields) -> CheckQuestion:
        counts = tuple(given[f"{face}_count"] for face in FACES)
        return CheckQuestion(counts, given.get("alpha", CheckQuestion.alpha))


class FaceTallySchema(Schema):
    face = out.text("The face.", FACES)
    count = out.integer("Spins that fell on it.")
    expected = out.number("The spins that a fair dreidel would give it, on average.")
    share = out.number("Its share of the spins, of 1; null with no spins.", null=True)
    low = out.number("The low end of a 1 − alpha interval for its chance, of 1 (Clopper-Pearson).")
    high = out.number("The high end of that interval, of 1.")


WeightsSchema = Schema.from_dict(
    {f"{face}_weight": out.integer(f"The spins that fell on {face}, plus 1.") for face in FACES},
    name="WeightsSchema",
)


class DreidelCheckSchema(Schema):
    spins = out.integer("Spins in all.")
    faces = out.several(FaceTallySchema, "Nun, gimel, hey and shin.")
    chi_square = out.number("Pearson's statistic, which has no unit.")
    p_value = out.number("The chance, of 1, that a fair dreidel gives a tally this uneven.")
    test = out.text("How p_value was found: exact below 100 spins.", get_args(Test))
    verdict = out.text("No tally can show that a dreidel is fair.", get_args(Verdict))
    weights = out.nested(WeightsSchema, "This dreidel as input for /v1/odds; none is 0.")


ROUTES = [
    CachedQuestion(
        "dreidel-check",
        CheckRequestSchema(),
        lambda question, _: dreidel_check(question),
        DreidelCheckSchema,
    ).route(
        "GET",
        "/v1/dreidel-check",
        "check_dreidel",
        "Is my dreidel fair?",
        {"nun_count": 302, "gimel_count": 109, "hey_count": 255, "shin_count": 134},
    )
]
