"""/v1/odds"""

from collections.abc import Iterator, Set
from typing import get_args

from marshmallow import Schema

from dreidel_odds.engines.plan import Detail
from dreidel_odds.errors import FieldError
from dreidel_odds.questions.odds import OddsQuestion, odds
from dreidel_odds.server.http import outputs as out
from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.inputs import Choice, Switch
from dreidel_odds.server.http.parsing import Fields
from dreidel_odds.server.http.rules import GameRequest, MethodFields, approach_of


class OddsRequestSchema(MethodFields, GameRequest[OddsQuestion]):
    detail = Choice(
        "full by default; the cheaper summary leaves sd, the percentiles and distribution null.",
        get_args(Detail),
    )
    fractions = Switch("Also give means and chances as exact fractions. Small games only.")

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if given.get("fractions") and given.get("method") == "simulate":
            yield FieldError("fractions", "Needs an exact answer; leave out method=simulate.")

    def build(self, given: Fields) -> OddsQuestion:
        return OddsQuestion(self.variant(given), approach_of(given))


def _statistics(unit: str) -> type[Schema]:
    percentile = out.integer if unit == "spins" else out.number
    shares = {"p10": 10, "p25": 25, "median": 50, "p75": 75, "p90": 90, "p99": 99}
    return Schema.from_dict(
        {
            "mean": out.estimate(f"The mean, in {unit}."),
            "sd": out.number(f"The standard deviation, in {unit}; null in a summary.", null=True),
            **{
                name: percentile(
                    f"The fewest {unit} that cover {share}% of games; null in a summary.", null=True
                )
                for name, share in shares.items()
            },
        },
        name=f"{unit.title()}Schema",
    )


class DurationSchema(Schema):
    spins = out.nested(_statistics("spins"), "In spins.")
    minutes = out.nested(_statistics("minutes"), "In minutes, at the variant's pace.")


class PointSchema(Schema):
    spins = out.integer("A length, in spins.")
    minutes = out.number("The same length, in minutes.")
    finished_chance = out.number("The chance, of 1, that the game is over by then.")


class LengthSchema(DurationSchema):
    distribution = out.several(
        PointSchema, "At most 200 points, up to p99 or the limit; null in a summary.", null=True
    )
    limit_chance = out.estimate(
        "The chance, of 1, that the limit ends the game; null without a limit.", null=True
    )


class SeatSchema(Schema):
    seat = out.integer("The seat's number, from 1.")
    win_chance = out.estimate("Its chance of winning, of 1.")


class OddsSchema(Schema):
    variant = out.variant()
    rules_text = out.rules_text()
    method = out.method()
    simulation = out.simulation()
    length = out.nested(LengthSchema, "How long the game lasts, in spins and in minutes.")
    first_out = out.nested(DurationSchema, "How long until someone is out, or the game is over.")
    seats = out.several(SeatSchema, "Every seat, in playing order.")
    first_player_advantage = out.estimate(
        "The first spinner's win chance, of 1, minus 1/players; null unless the start is even.",
        null=True,
    )
    seat_gap = out.estimate("The best seat's win chance, of 1, minus the worst's.")


_ODDS = CachedQuestion("odds", OddsRequestSchema(), odds, OddsSchema)

ROUTES = [
    _ODDS.route(
        "GET",
        "/v1/odds",
        "get_odds",
        "How long the game lasts, and who wins it",
        {"preset": "speed", "players": 2, "pieces": 3},
    ),
    _ODDS.route(
        "POST",
        "/v1/odds",
        "post_odds",
        "The same, with the fields as a JSON object",
        {"players": 4, "pieces": 10, "detail": "summary"},
    ),
]
