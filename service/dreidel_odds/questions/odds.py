"""How long does the game last, and who wins it?"""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Generic, TypeVar, get_args

import numpy as np

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach, Detail, solve
from dreidel_odds.engines.result import EPSILON, Estimate, Length, Result, Spread
from dreidel_odds.errors import FieldError
from dreidel_odds.game.clock import Clock
from dreidel_odds.game.describe import describe
from dreidel_odds.game.variant import (
    Variant,
)
from dreidel_odds.questions.shared.answer import (
    Json,
    MethodUsed,
    RulesText,
    ShownVariant,
    Simulated,
    Tabular,
)
from dreidel_odds.questions.shared.inputs import (
    Choice,
    Switch,
)
from dreidel_odds.questions.shared.method import MethodFields, approach_fields, approach_of
from dreidel_odds.questions.shared.question import Question
from dreidel_odds.questions.shared.request import Fields
from dreidel_odds.questions.shared.rows import flat_rows
from dreidel_odds.questions.shared.rules import GameRequest

PERCENTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9, "p99": 0.99}
MAX_POINTS = 200

Unit = TypeVar("Unit", int, float)


@dataclass(frozen=True)
class OddsRequest:
    variant: Variant
    approach: Approach

    def as_fields(self) -> Fields:
        """The fields that ask it again."""
        return self.variant.as_fields() | approach_fields(self.approach)


class OddsRequestSchema(MethodFields, GameRequest[OddsRequest]):
    detail = Choice(
        "full by default; the cheaper summary leaves sd, the percentiles and distribution null.",
        get_args(Detail),
    )
    fractions = Switch("Also give means and chances as exact fractions. Small games only.")

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if given.get("fractions") and given.get("method") == "simulate":
            yield FieldError("fractions", "Needs an exact answer; leave out method=simulate.")

    def build(self, given: Fields) -> OddsRequest:
        return OddsRequest(self.variant(given), approach_of(given))


def _covering(percent: int) -> str:
    return f"The least length that covers {percent}% of games; null in a summary."


@dataclass(frozen=True)
class Statistics(Generic[Unit]):
    mean: Annotated[Estimate, "The mean, in the unit of the field that holds it."]
    sd: Annotated[float | None, "The standard deviation; null in a summary."] = None
    p10: Annotated[Unit | None, _covering(10)] = None
    p25: Annotated[Unit | None, _covering(25)] = None
    median: Annotated[Unit | None, _covering(50)] = None
    p75: Annotated[Unit | None, _covering(75)] = None
    p90: Annotated[Unit | None, _covering(90)] = None
    p99: Annotated[Unit | None, _covering(99)] = None


class Spins(Statistics[int]):
    pass


class Minutes(Statistics[float]):
    pass


@dataclass(frozen=True)
class Duration:
    spins: Annotated[Spins, "In spins."]
    minutes: Annotated[Minutes, "In minutes, at the variant's pace."]

    @classmethod
    def of(cls, length: Length, clock: Clock) -> "Duration":
        return cls(_in_spins(length), _in_minutes(length, clock))


@dataclass(frozen=True)
class Point:
    spins: Annotated[int, "A length, in spins."]
    minutes: Annotated[float, "The same length, in minutes."]
    finished_chance: Annotated[float, "The chance, of 1, that the game is over by then."]


@dataclass(frozen=True)
class GameLength(Duration):
    schema_name = "Length"
    distribution: Annotated[
        list[Point] | None, "At most 200 points, up to p99 or the limit; null in a summary."
    ]
    limit_chance: Annotated[
        Estimate | None, "The chance, of 1, that the limit ends the game; null without a limit."
    ]


@dataclass(frozen=True)
class Seat:
    seat: Annotated[int, "The seat's number, from 1."]
    win_chance: Annotated[Estimate, "Its chance of winning, of 1."]


@dataclass(frozen=True)
class Odds(Tabular):
    variant: ShownVariant
    rules_text: RulesText
    method: MethodUsed
    simulation: Simulated
    length: Annotated[GameLength, "How long the game lasts, in spins and in minutes."]
    first_out: Annotated[Duration, "How long until someone is out, or the game is over."]
    seats: Annotated[list[Seat], "Every seat, in playing order."]
    first_player_advantage: Annotated[
        Estimate | None,
        "The first spinner's win chance, of 1, minus 1/players; null unless the start is even.",
    ]
    seat_gap: Annotated[Estimate, "The best seat's win chance, of 1, minus the worst's."]

    def to_rows(self) -> list[Json]:
        """A row for each seat."""
        return flat_rows(self.to_dict()["seats"])


def odds(request: OddsRequest, budget: Budget) -> Odds:
    return summarise(request.variant, solve(request.variant, request.approach, budget))


def summarise(variant: Variant, result: Result) -> Odds:
    clock, spread = variant.clock, result.length.spread
    return Odds(
        variant=variant,
        rules_text=describe(variant),
        method="simulate" if result.simulation else "exact",
        simulation=result.simulation,
        length=GameLength(
            spins=_in_spins(result.length),
            minutes=_in_minutes(result.length, clock),
            distribution=_distribution(spread, clock) if spread else None,
            limit_chance=result.limit_chance,
        ),
        first_out=Duration.of(result.first_out, clock),
        seats=[Seat(*seat) for seat in enumerate(result.win_chances, 1)],
        first_player_advantage=_advantage(variant, result),
        seat_gap=result.seat_gap,
    )


def _in_spins(length: Length) -> Spins:
    if length.spread is None:
        return Spins(length.mean)
    percentiles = {name: length.spread.percentile(share) for name, share in PERCENTILES.items()}
    return Spins(length.mean, length.spread.sd, **percentiles)


def _in_minutes(length: Length, clock: Clock) -> Minutes:
    spins = vars(_in_spins(length)).copy()
    mean = in_minutes(spins.pop("mean"), clock)
    rest = {name: clock.minutes(count) for name, count in spins.items() if count is not None}
    return Minutes(mean, **rest)


def in_minutes(spins: Estimate, clock: Clock) -> Estimate:
    value, margin, fraction = spins
    if fraction is not None:
        return Estimate.of_fraction(fraction * clock.minutes_per_spin)
    return Estimate(clock.minutes(value), clock.minutes(margin + value * EPSILON))


def _distribution(spread: Spread, clock: Clock) -> list[Point]:
    """Evenly spaced points up to the last percentile, and each percentile itself."""
    marks = [spread.percentile(share) for share in PERCENTILES.values()]
    count = MAX_POINTS if marks[-1] < MAX_POINTS else MAX_POINTS - len(marks)
    evenly = np.arange(count) * marks[-1] // (count - 1)
    return [
        Point(spins, clock.minutes(spins), spread.finished_by(spins))
        for spins in np.union1d(evenly, marks).tolist()
    ]


def _advantage(variant: Variant, result: Result) -> Estimate | None:
    if not variant.is_even_start:
        return None
    value, margin, fraction = result.win_chances[(variant.turn or 1) - 1]
    if fraction is not None:
        return Estimate.of_fraction(fraction - Fraction(1, variant.seats))
    return Estimate(value - 1 / variant.seats, margin)


QUESTION = Question(OddsRequestSchema(), odds, Odds)
