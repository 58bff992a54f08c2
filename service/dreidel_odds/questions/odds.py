"""How long does the game last, and who wins it?"""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Literal, get_args

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.result import NEVER, Estimate, Result
from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.game.describe import RulesCard, describe, rules_card
from dreidel_odds.game.traits import most_players_left
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.question import Question
from dreidel_odds.schemas.answer import (
    Json,
    MethodUsed,
    RulesText,
    ShownVariant,
    Simulated,
    Tabular,
)
from dreidel_odds.schemas.inputs import Choice, Several, Switch
from dreidel_odds.schemas.lengths import (
    Duration,
    Point,
    Rounds,
    RoundsPoint,
    points_in_rounds,
    points_in_spins,
)
from dreidel_odds.schemas.method import TargetedRequest, approach_fields, approach_of
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rows import flat_rows

_APPROACH_EXTRAS = ("rounds", "ties", "every_spin")

Part = Literal["seats", "distribution", "rounds_distribution"]


@dataclass(frozen=True)
class OddsRequest:
    variant: Variant
    approach: Approach
    with_points: bool = True
    with_card: bool = False

    def as_fields(self) -> Fields:
        """The fields that ask it again."""
        include = [name for name in _APPROACH_EXTRAS if getattr(self.approach, name)]
        include += ["rules_card"] if self.with_card else []
        fields = self.variant.as_fields() | approach_fields(self.approach) | {"include": include}
        return fields if self.with_points else fields | {"detail": "figures"}


class OddsRequestSchema(TargetedRequest[OddsRequest]):
    detail = Choice(
        "full by default. figures leaves the distribution null, and the cheaper summary leaves sd "
        "and the percentiles null too.",
        ["full", "figures", "summary"],
    )
    fractions = Switch("Also give means and chances as exact fractions. Small games only.")
    include = Several(
        "rounds adds length.rounds; ties adds tie_chance; every_spin gives the distribution at "
        "every spin, and with rounds at every round; rules_card adds that key.",
        Choice("What to add.", ["rounds", "ties", "every_spin", "rules_card"]),
        0,
        4,
    )

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if given.get("fractions") and given.get("method") == "simulate":
            yield FieldError(
                "fractions", "Needs an exact answer; leave out method=simulate.", "conflict"
            )
        if "every_spin" in given.get("include", ()) and given.get("detail", "full") != "full":
            yield FieldError(
                "include",
                "every_spin needs the distribution; leave out `detail`.",
                "conflict",
            )

    def build(self, given: Fields) -> OddsRequest:
        include = given.get("include", ())
        with_card = "rules_card" in include
        approach = approach_of(given | {name: name in include for name in _APPROACH_EXTRAS})
        if given.get("detail") == "figures":  # the engines do the same work as for full
            approach = replace(approach, detail="full")
            return OddsRequest(self.variant(given), approach, False, with_card)
        return OddsRequest(self.variant(given), approach, with_card=with_card)


@dataclass(frozen=True)
class GameLength(Duration):
    schema_name = "Length"
    distribution: Annotated[
        list[Point] | None,
        "At most 200 points up to p99 or, with include=every_spin, 20,000 up to 99.9%. A limit in "
        "spins or minutes is the last point. Null unless detail is full.",
    ] = field(repr=False)  # so many points would bury the other figures at a prompt
    limit_chance: Annotated[
        Estimate | None, "The chance, of 1, that a limit ends the game; null without a limit."
    ]
    rounds: Annotated[
        Rounds | None, "In rounds, of which a part counts. Null without include=rounds."
    ] = None
    rounds_distribution: Annotated[
        list[RoundsPoint] | None,
        "Every round, up to 99.9%. Null without include=rounds,every_spin.",
    ] = field(default=None, repr=False)


@dataclass(frozen=True)
class Seat:
    seat: Annotated[int, "The seat's number, from 1."]
    win_chance: Annotated[Estimate, "Its chance of winning, of 1."]


@dataclass(frozen=True)
class Odds(Tabular):
    variant: ShownVariant
    rules_text: RulesText
    rules_card: Annotated[
        RulesCard | None, "The same rules, laid out for a card. Null without include=rules_card."
    ]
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
        "The chance, of 1, that two or more share the win. Null without include=ties.",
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
        distribution=points_in_spins(lengths, variant, every_spin)
        if lengths and request.with_points
        else None,
        rounds_distribution=points_in_rounds(rounds, variant) if rounds else None,
    )
    return replace(figures, length=with_curves)


def summarise(request: OddsRequest, result: Result) -> Odds:
    """Without the points of the distributions, which a row or a cell has no use for."""
    variant, approach = request.variant, request.approach
    clock = variant.clock
    return Odds(
        variant=variant,
        rules_text=describe(variant),
        rules_card=rules_card(variant) if request.with_card else None,
        method=result.method,
        simulation=result.simulation,
        length=GameLength(
            **vars(Duration.of(result.length, clock)),
            distribution=None,
            limit_chance=result.limit_chance,
            rounds=Rounds.of(result.rounds) if result.rounds else None,
        ),
        first_out=Duration.of(result.first_out, clock),
        seats=[Seat(*seat) for seat in enumerate(result.win_chances, 1)],
        first_player_advantage=_advantage(variant, result),
        seat_gap=result.seat_gap,
        tie_chance=_tie_chance(request, result) if approach.ties else None,
    )


def _tie_chance(request: OddsRequest, result: Result) -> Estimate | None:
    if most_players_left(request.variant) > 1:
        return result.tie_chance
    return Estimate.of_fraction(Fraction(0)) if request.approach.fractions else NEVER


def _advantage(variant: Variant, result: Result) -> Estimate | None:
    if not variant.is_even_start:
        return None
    value, margin, fraction = result.win_chances[(variant.turn or 1) - 1]
    if fraction is not None:
        return Estimate.of_fraction(fraction - Fraction(1, variant.seats))
    return Estimate(value - 1 / variant.seats, margin)


QUESTION = Question(OddsRequestSchema(), odds, Odds)
