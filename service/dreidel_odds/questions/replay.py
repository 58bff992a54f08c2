"""Who was lucky? A real game, with everyone's chance after each spin."""

from dataclasses import dataclass
from typing import Annotated

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.result import Simulation
from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.game.moment import Moment
from dreidel_odds.game.table import was_stopped, winners
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.following.course import play_through
from dreidel_odds.questions.following.history import BiggestSwing, History
from dreidel_odds.questions.following.prospects import GAMES, Prospects
from dreidel_odds.questions.following.request import PlayedGame, PlayedGameRequest
from dreidel_odds.questions.question import Question
from dreidel_odds.schemas.answer import IF_USED, Engine, Json, Tabular
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rules import uses_newer_rules


class ReplayRequestSchema(PlayedGameRequest[PlayedGame]):
    def build(self, given: Fields) -> PlayedGame:
        return self.played_game(given)


@dataclass(frozen=True)
class Step:
    spin: Annotated[int, "Spins played; step 0 is the start."]
    position: Annotated[
        Variant | None,
        "The game as it then stood, valid input for the odds; null once it has been stopped.",
    ]
    win_chances: Annotated[list[float], "Each seat's chance of winning from there, of 1."]


@dataclass(frozen=True)
class Replay(Tabular):
    method: Annotated[Engine, "exact if every step is."]
    simulation: Annotated[
        Simulation | None,
        "The fewest games of any step, and the seed that the steps' own come from; null if exact.",
    ]
    margin: Annotated[float, "The largest margin of any win chance, of 1."]
    steps: Annotated[list[Step], "The start, and the game after each spin."]
    winner: Annotated[int | None, "The seat that won; null while the game goes on, or in a tie."]
    biggest_swing: BiggestSwing
    own_spin_luck: Annotated[
        list[float], "For each seat, the sum of the changes in its win chance on its own spins."
    ]
    winners: Annotated[
        list[int] | None,
        "The seats that share the win, once the game is over. Only with a limit, an extra key in "
        "the variant (such as end_at or opening_pot), extra_ante=own_turn or refill_at above 1.",
        IF_USED,
    ]

    def to_rows(self) -> list[Json]:
        """A row for each seat at each step."""
        return [
            {"spin": step.spin, "seat": seat, "win_chance": chance}
            for step in self.steps
            for seat, chance in enumerate(step.win_chances, 1)
        ]


def replay(game: PlayedGame, budget: Budget) -> Replay:
    variant = game.variant
    course = play_through(game)
    if course.faces_over:
        index, needed = len(game.faces) - course.faces_over, len(course.now.throwers)
        message = f"The spin from index {index} needs {needed} faces, one for each seat in."
        raise InvalidFields(FieldError("faces", message))
    odds = Prospects(course, game.approach, budget).throughout()
    history, won = History(course, odds), winners(course.now.table)
    chances, margins = history.by_spin()
    games = int(min(filter(None, odds[:, GAMES, 0]), default=0))
    moments = [course.start, *(moment for leg in course.legs for moment in leg.moments())]
    return Replay(
        method="simulate" if games else "exact",
        simulation=Simulation(games, game.approach.seed) if games else None,
        margin=float(margins.max()),
        steps=[
            Step(moment.spin, _position(moment), row)
            for moment, row in zip(moments, chances.tolist(), strict=True)
        ],
        winner=won[0] if len(won) == 1 else None,
        biggest_swing=history.biggest_swing(),
        own_spin_luck=[luck.value for luck in history.luck()],
        winners=won if variant.has_limit or uses_newer_rules(variant) else None,
    )


def _position(moment: Moment) -> Variant | None:
    """The odds would play on from a stopped game's last table."""
    return None if was_stopped(moment.table) else moment.position()


QUESTION = Question(ReplayRequestSchema(), replay, Replay)
