"""How long does the game last, and who wins it?"""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Generic, Literal, TypeVar, get_args

from dreidel_odds.engines.approach import Approach, Detail
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.result import EPSILON, NEVER, Estimate, Length, Result
from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.game.clock import Clock
from dreidel_odds.game.describe import describe
from dreidel_odds.game.traits import most_players_left
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.points import (
    PERCENTILES,
    Point,
    RoundsPoint,
    in_rounds,
    in_spins,
)
from dreidel_odds.questions.question import Question
from dreidel_odds.schemas.answer import (
    IF_USED,
    Json,
    MethodUsed,
    RulesText,
    ShownVariant,
    Simulated,
    Tabular,
)
from dreidel_odds.schemas.inputs import Choice, Several, Switch
from dreidel_odds.schemas.method import TargetedRequest, approach_fields, approach_of
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rows import flat_rows

_APPROACH_EXTRAS = ("rounds", "ties", "every_spin")

Part = Literal["seats", "distribution", "rounds_distribution"]
Unit = TypeVar("Unit", int, float)


@dataclass(frozen=True)
class OddsRequest:
    variant: Variant
    approach: Approach
    with_margins: bool = False

    def as_fields(self) -> Fields:
        """The fields that ask it again."""
        include = [name for name in _APPROACH_EXTRAS if getattr(self.approach, name)]
        include += ["margins"] if self.with_margins else []
        fields = self.variant.as_fields() | approach_fields(self.approach)
        return fields | {"include": include} if include else fields


class OddsRequestSchema(TargetedRequest[OddsRequest]):
    detail = Choice(
        "full by default; the cheaper summary leaves sd, the percentiles and distribution null.",
        get_args(Detail),
    )
    fractions = Switch("Also give means and chances as exact fractions. Small games only.")
    include = Several(
        "rounds adds length.rounds; margins adds the margins of each sd and percentile; ties adds "
        "tie_chance; every_spin gives the distribution at every spin, and with rounds at every "
        "round.",
        Choice("What to add.", ["rounds", "margins", "ties", "every_spin"]),
        0,
        4,
    )

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if given.get("fractions") and given.get("method") == "simulate":
            yield FieldError(
                "fractions", "Needs an exact answer; leave out method=simulate.", "conflict"
            )
        if "every_spin" in given.get("include", ()) and given.get("detail") == "summary":
            yield FieldError(
                "include",
                "every_spin needs the distribution; leave out detail=summary.",
                "conflict",
            )

    def build(self, given: Fields) -> OddsRequest:
        include = given.get("include", ())
        approach = approach_of(given | {name: name in include for name in _APPROACH_EXTRAS})
        return OddsRequest(self.variant(given), approach, "margins" in include)


def _covering(percent: int) -> str:
    return f"The least length that covers {percent}% of games; null in a summary."


_Margin = Annotated[float | None, "The margin of that figure, in its unit; null in a summary."]


@dataclass(frozen=True)
class Margins:
    sd: _Margin = None
    p10: _Margin = None
    p25: _Margin = None
    median: _Margin = None
    p75: _Margin = None
    p90: _Margin = None
    p99: _Margin = None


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
    margins: Annotated[
        Margins | None, "Of sd and each percentile. Only with include=margins.", IF_USED
    ] = None


class Spins(Statistics[int]):
    pass


class Rounds(Statistics[int]):
    pass


class Minutes(Statistics[float]):
    pass


Counts = TypeVar("Counts", Spins, Rounds)


@dataclass(frozen=True)
class Duration:
    spins: Annotated[Spins, "In spins."]
    minutes: Annotated[Minutes, "In minutes, at the variant's pace."]

    @classmethod
    def of(cls, length: Length, clock: Clock, with_margins: bool = False) -> "Duration":
        spins = _counted(Spins, length, with_margins)
        return cls(spins, _at_the_pace_of(clock, spins))


@dataclass(frozen=True)
class GameLength(Duration):
    schema_name = "Length"
    distribution: Annotated[
        list[Point] | None,
        "At most 200 points up to p99 or, with include=every_spin, 20,000 up to 99.9%. A limit in "
        "spins or minutes is the last point. Null in a summary.",
    ] = field(repr=False)  # so many points would bury the other figures at a prompt
    limit_chance: Annotated[
        Estimate | None, "The chance, of 1, that a limit ends the game; null without a limit."
    ]
    rounds: Annotated[
        Rounds | None, "In rounds, of which a part counts. Only with include=rounds.", IF_USED
    ] = None
    rounds_distribution: Annotated[
        list[RoundsPoint] | None,
        "Every round, up to 99.9%. Only with include=rounds,every_spin.",
        IF_USED,
    ] = field(default=None, repr=False)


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
    tie_chance: Annotated[
        Estimate | None,
        "The chance, of 1, that two or more share the win. Only with include=ties.",
        IF_USED,
    ] = None

    def to_rows(self, part: Part = "seats") -> list[Json]:
        """A row for each seat, or for each point of a distribution."""
        answer = self.to_dict()
        parts = {name: (answer | answer["length"]).get(name) for name in get_args(Part)}
        if not (rows := parts.get(part)):
            present = " or ".join(name for name in parts if parts[name])
            raise InvalidFields(
                FieldError("part", f"This answer has no {part}, only {present}.", "out_of_range")
            )
        return flat_rows(rows)


def odds(request: OddsRequest, budget: Budget) -> Odds:
    variant, every_spin = request.variant, request.approach.every_spin
    result = solve(variant, request.approach, budget)
    figures, lengths = summarise(request, result), result.length.distribution
    rounds = result.rounds.distribution if result.rounds and every_spin else None
    with_curves = replace(
        figures.length,
        distribution=in_spins(lengths, variant, every_spin) if lengths else None,
        rounds_distribution=in_rounds(rounds, variant) if rounds else None,
    )
    return replace(figures, length=with_curves)


def summarise(request: OddsRequest, result: Result) -> Odds:
    """Without the points of the distributions, which a row or a cell has no use for."""
    variant, approach, with_margins = request.variant, request.approach, request.with_margins
    clock = variant.clock
    return Odds(
        variant=variant,
        rules_text=describe(variant),
        method=result.method,
        simulation=result.simulation,
        length=GameLength(
            **vars(Duration.of(result.length, clock, with_margins)),
            distribution=None,
            limit_chance=result.limit_chance,
            rounds=_counted(Rounds, result.rounds, with_margins) if result.rounds else None,
        ),
        first_out=Duration.of(result.first_out, clock, with_margins),
        seats=[Seat(*seat) for seat in enumerate(result.win_chances, 1)],
        first_player_advantage=_advantage(variant, result),
        seat_gap=result.seat_gap,
        tie_chance=_tie_chance(request, result) if approach.ties else None,
    )


def _tie_chance(request: OddsRequest, result: Result) -> Estimate | None:
    if most_players_left(request.variant) > 1:
        return result.tie_chance
    return Estimate.of_fraction(Fraction(0)) if request.approach.fractions else NEVER


def _counted(unit: type[Counts], length: Length, with_margins: bool) -> Counts:
    if (lengths := length.distribution) is None:
        return unit(length.mean, margins=Margins() if with_margins else None)
    percentiles: Fields = {name: lengths.percentile(share) for name, share in PERCENTILES.items()}
    counts = unit(length.mean, lengths.sd, **percentiles)
    if not with_margins:
        return counts
    margins = Margins(lengths.sd_margin, *map(lengths.percentile_margin, PERCENTILES.values()))
    return replace(counts, margins=margins)


def _at_the_pace_of(clock: Clock, spins: Spins) -> Minutes:
    def timed(figures: Spins | Margins) -> Fields:
        counts = {name: getattr(figures, name) for name in ("sd", *PERCENTILES)}
        return {name: clock.minutes(count) for name, count in counts.items() if count is not None}

    margins = spins.margins and Margins(**timed(spins.margins))
    return Minutes(in_minutes(spins.mean, clock), **timed(spins), margins=margins)


def in_minutes(spins: Estimate, clock: Clock) -> Estimate:
    value, margin, fraction = spins
    if fraction is not None:
        return Estimate.of_fraction(fraction * clock.minutes_per_spin)
    return Estimate(clock.minutes(value), clock.minutes(margin + value * EPSILON))


def _advantage(variant: Variant, result: Result) -> Estimate | None:
    if not variant.is_even_start:
        return None
    value, margin, fraction = result.win_chances[(variant.turn or 1) - 1]
    if fraction is not None:
        return Estimate.of_fraction(fraction - Fraction(1, variant.seats))
    return Estimate(value - 1 / variant.seats, margin)


QUESTION = Question(OddsRequestSchema(), odds, Odds)
