"""What happens to the gelt?"""

from dataclasses import dataclass, replace
from typing import Annotated

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.luck import simulate_luck
from dreidel_odds.engines.luck.figures import LuckFigures, as_the_odds_imply
from dreidel_odds.engines.result import Estimate, Simulation
from dreidel_odds.game.describe import describe
from dreidel_odds.game.letters import FACES, FaceName
from dreidel_odds.game.traits import keeps_everyone_in, most_players_left
from dreidel_odds.game.variant import MAX_MINUTES, Variant
from dreidel_odds.questions.question import Question
from dreidel_odds.questions.solved import solve_alone
from dreidel_odds.schemas.answer import Json, RulesText, ShownVariant, Tabular
from dreidel_odds.schemas.inputs import Amount
from dreidel_odds.schemas.lengths import Duration, in_minutes
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rows import flat_rows
from dreidel_odds.schemas.rules import DisplayRequest, approach_of


@dataclass(frozen=True)
class LuckRequest:
    variant: Variant
    approach: Approach
    leader_minutes: float


class LuckRequestSchema(DisplayRequest[LuckRequest]):
    leader_minutes = Amount(
        "When to see who leads, for leader_win_chance; 10 by default.", 0, MAX_MINUTES, above=True
    )

    class Meta:
        exclude = ("method",)

    def build(self, given: Fields) -> LuckRequest:
        return LuckRequest(
            self.variant(given), approach_of(given), given.get("leader_minutes", 10.0)
        )


@dataclass(frozen=True)
class FaceGain:
    face: Annotated[FaceName, "The face."]
    chance: Annotated[float, "Its chance on one throw, of 1."]
    mean_gain: Annotated[
        Estimate | None,
        "The pieces that its thrower gains by it, before any eating, ante or loan, over all "
        "such throws; null if it never fell.",
    ]


@dataclass(frozen=True)
class Pot:
    mean: Annotated[Estimate | None, "Its pieces, over all spins; null if there were none."]
    peak: Annotated[Estimate | None, "The mean of each game's largest, in pieces; null likewise."]


@dataclass(frozen=True)
class TakeHome:
    seat: Annotated[int, "The seat's number, from 1."]
    final_pieces: Annotated[
        Estimate,
        "The mean pieces that it ends with. A last player left gets the pot, which otherwise stays "
        "on the table.",
    ]
    empty_handed_chance: Annotated[Estimate, "The chance, of 1, that it ends with nothing."]
    out_chance: Annotated[Estimate, "The chance, of 1, that it is not in at the end."]


@dataclass(frozen=True)
class Rank:
    rank: Annotated[int, "1 for whoever ends with the most, and so on."]
    final_pieces: Annotated[Estimate, "The mean pieces that they end with."]


@dataclass(frozen=True)
class Luck(Tabular):
    variant: ShownVariant
    rules_text: RulesText
    simulation: Annotated[Simulation, "The games that were played."]
    leader_minutes: Annotated[float, "The minutes after which the leader was noted."]
    faces: Annotated[list[FaceGain], "What each face is worth."]
    pot: Annotated[Pot, "The pot, as a spin finds it."]
    seats: Annotated[list[TakeHome], "Every seat, in playing order."]
    ranks: Annotated[list[Rank], "The players as they end, the richest first."]
    waiting: Annotated[
        Duration | None,
        "From the first exit to the end, over all games, so 0 in one that no one leaves early; "
        "null under out_when=never.",
    ]
    first_out_wait_minutes: Annotated[
        Estimate | None,
        "The mean minutes that the first one out watches, among games in which someone leaves and "
        "play goes on; null if there was none.",
    ]
    someone_empty_handed_chance: Annotated[
        Estimate, "The chance, of 1, that some seat ends with nothing."
    ]
    tie_chance: Annotated[Estimate, "The chance, of 1, that two or more share the win."]
    comeback_chance: Annotated[
        Estimate | None,
        "The win chance, of 1, among players who are in with nothing as some spin begins; "
        "null if no one was.",
    ]
    leader_win_chance: Annotated[
        Estimate | None,
        "The win chance, of 1, of whoever holds the most after leader_minutes, among games that "
        "go on; null if none did.",
    ]
    first_out_by_shin_chance: Annotated[
        Estimate | None,
        "Among games in which someone leaves, the share, of 1, in which one of the first to "
        "leave has just thrown shin; null if no one left.",
    ]

    def to_rows(self) -> list[Json]:
        """A row for each seat."""
        return flat_rows(self.to_dict()["seats"])


def luck(request: LuckRequest, budget: Budget) -> Luck:
    variant, clock = request.variant, request.variant.clock
    leader_spins = clock.spins_within(request.leader_minutes)
    gelt = _figures(variant, leader_spins, request.approach, budget)
    faces = zip(FACES, map(float, variant.face_chances), gelt.face_gains, strict=True)
    seats = zip(gelt.final_pieces, gelt.empty_handed_chances, gelt.out_chances, strict=True)
    return Luck(
        variant=variant,
        rules_text=describe(variant),
        simulation=gelt.simulation,
        leader_minutes=request.leader_minutes,
        faces=[FaceGain(*face) for face in faces],
        pot=Pot(gelt.mean_pot, gelt.peak_pot),
        seats=[TakeHome(seat, *figures) for seat, figures in enumerate(seats, 1)],
        ranks=[Rank(*rank) for rank in enumerate(gelt.final_pieces_by_rank, 1)],
        waiting=None if keeps_everyone_in(variant) else Duration.of(gelt.waiting, clock),
        first_out_wait_minutes=gelt.first_out_wait and in_minutes(gelt.first_out_wait, clock),
        someone_empty_handed_chance=gelt.someone_empty_handed_chance,
        tie_chance=gelt.tie_chance,
        comeback_chance=gelt.comeback_chance,
        leader_win_chance=gelt.leader_win_chance,
        first_out_by_shin_chance=gelt.first_out_by_shin_chance,
    )


def _figures(
    variant: Variant, leader_spins: int, approach: Approach, budget: Budget
) -> LuckFigures:
    """Where one player survives, the odds settle much, and must come out as they do alone."""
    if most_players_left(variant) > 1:
        return simulate_luck(variant, leader_spins, approach, budget)
    for_odds = budget.counted_apart()
    if approach.precision == "display":  # the two share the time that a reader will wait
        budget = budget.with_limits(default_work=budget.limits.default_work / 2)
    else:  # the same games in less detail, whereas a display plays on until it has its median
        approach = replace(approach, detail="summary")
    gelt = simulate_luck(variant, leader_spins, approach, budget)
    return as_the_odds_imply(gelt, variant, solve_alone(variant, approach, for_odds))


QUESTION = Question(LuckRequestSchema(), luck, Luck)
