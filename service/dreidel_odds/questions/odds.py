"""How long does the game last, and who wins it?"""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Literal, get_args

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.result import NEVER, Estimate, Result
from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.game.describe import RulesCard, describe, rules_card
from dreidel_odds.game.traits import most_players_left
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.question import Question
from dreidel_odds.questions.solved import SolvedGame, solve_alone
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
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rows import Figures, flat_rows
from dreidel_odds.schemas.rules import METHOD_FIELDS, TargetedRequest, approach_of

OddsDetail = Literal["full", "figures", "summary"]
Extra = Literal["rounds", "ties", "every_spin", "row", "rules_card"]
RowsOf = Literal["seats", "distribution", "rounds_distribution"]


@dataclass(frozen=True)
class OddsRequest:
    variant: Variant
    approach: Approach
    detail: OddsDetail
    include: tuple[Extra, ...]

    def as_fields(self) -> Fields:
        """The fields that ask it again."""
        method = {name: getattr(self.approach, name) for name in (*METHOD_FIELDS, "fractions")}
        own = {"detail": self.detail, "include": list(self.include)}
        return self.variant.as_fields() | method | own


class OddsRequestSchema(TargetedRequest[OddsRequest]):
    detail = Choice(
        "full by default. figures leaves the distribution null, and the cheaper summary leaves sd "
        "and the percentiles null too.",
        get_args(OddsDetail),
    )
    fractions = Switch("Also give means and chances as exact fractions. Small games only.")
    include = Several(
        "rounds adds length.rounds; ties adds tie_chance; row and rules_card add those; every_spin "
        "gives the distribution at every spin, and with rounds at every round.",
        Choice("What to add.", get_args(Extra)),
        0,
        len(get_args(Extra)),
    )

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if given.get("fractions") and given.get("method") == "simulate":
            yield FieldError(
                "fractions", "Needs an exact answer; leave out method=simulate.", "conflict"
            )
        detail, include = given.get("detail", "full"), given.get("include", ())
        if "every_spin" in include and detail != "full":
            message = "every_spin needs the distribution; leave out `detail`."
            yield FieldError("include", message, "conflict")
        elif "row" in include and detail == "summary":
            yield FieldError(
                "include", "row needs the percentiles; use `detail=figures`.", "conflict"
            )

    def build(self, given: Fields) -> OddsRequest:
        detail, include = given.get("detail", "full"), tuple(sorted(set(given.get("include", ()))))
        # To the engines, the figures are as much work as the full answer.
        work = dict.fromkeys(include, True) | {"detail": "full" if detail == "figures" else detail}
        return OddsRequest(self.variant(given), approach_of(given | work), detail, include)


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
    ]
    rounds_distribution: Annotated[
        list[RoundsPoint] | None,
        "Every round, up to 99.9%. Null without include=rounds,every_spin.",
    ] = field(repr=False)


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
    all_in_chance: Annotated[
        Estimate | None,
        "The chance, of 1, that all who were in at the start are in at the end. Null only in a job "
        "that an older release worked out.",
    ]
    tie_chance: Annotated[
        Estimate | None,
        "The chance, of 1, that two or more share the win. Null without include=ties.",
    ]
    row: Annotated[Figures | None, "As a table or a comparison has them. Null without include=row."]
    rules_card: Annotated[
        RulesCard | None, "The rules, laid out for a card. Null without include=rules_card."
    ]

    def to_rows(self, part: RowsOf = "seats") -> list[Json]:
        """A row for each seat, or for each point of a distribution."""
        answer = self.to_dict()
        parts = {name: (answer | answer["length"]).get(name) for name in get_args(RowsOf)}
        if not (rows := parts.get(part)):
            present = " or ".join(name for name in parts if parts[name])
            raise InvalidFields(
                FieldError("part", f"This answer has no {part}, only {present}.", "out_of_range")
            )
        return flat_rows(rows)


def odds(request: OddsRequest, budget: Budget) -> Odds:
    variant, include = request.variant, request.include
    result = solve_alone(variant, request.approach, budget)
    game = SolvedGame(variant, result)
    return Odds(
        variant=variant,
        rules_text=describe(variant),
        method=result.method,
        simulation=result.simulation,
        length=_length(request, result),
        first_out=Duration.of(result.first_out, variant.clock),
        seats=[Seat(*seat) for seat in enumerate(result.win_chances, 1)],
        first_player_advantage=game.first_player_advantage,
        seat_gap=result.seat_gap,
        all_in_chance=result.all_in_chance,
        tie_chance=_tie_chance(request, result) if "ties" in include else None,
        row=game.figures() if "row" in include else None,
        rules_card=rules_card(variant) if "rules_card" in include else None,
    )


def _length(request: OddsRequest, result: Result) -> GameLength:
    variant, every_spin = request.variant, request.approach.every_spin
    spins = result.length.distribution if request.detail == "full" else None
    rounds = result.rounds.distribution if result.rounds and every_spin else None
    return GameLength(
        **vars(Duration.of(result.length, variant.clock)),
        distribution=points_in_spins(spins, variant, every_spin) if spins else None,
        limit_chance=result.limit_chance,
        rounds=Rounds.of(result.rounds) if result.rounds else None,
        rounds_distribution=points_in_rounds(rounds, variant) if rounds else None,
    )


def _tie_chance(request: OddsRequest, result: Result) -> Estimate | None:
    if most_players_left(request.variant) > 1:
        return result.tie_chance
    return Estimate.of_fraction(Fraction(0)) if request.approach.fractions else NEVER


QUESTION = Question(OddsRequestSchema(), odds, Odds)
