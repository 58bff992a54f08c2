"""A game being played: where it stands, and everyone's chances from there."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.result import Estimate, Simulation
from dreidel_odds.errors import InvalidFields, OverBudget
from dreidel_odds.game.state import FACE
from dreidel_odds.game.table import throw_chances, variant_at, winners
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.following.course import (
    Course,
    ImpossibleFace,
    Moment,
    after,
    play_through,
)
from dreidel_odds.questions.following.history import BiggestSwing, History
from dreidel_odds.questions.following.prospects import Prospects
from dreidel_odds.questions.following.request import PlayedGame, PlayedGameRequest
from dreidel_odds.questions.odds import in_minutes
from dreidel_odds.questions.shared.answer import FACE_NAMES, Answer, Engine, FaceName
from dreidel_odds.questions.shared.inputs import Choice
from dreidel_odds.questions.shared.question import Question
from dreidel_odds.questions.shared.request import Fields

LiveDetail = Literal["position", "summary", "full"]

_FEW_STEPS = 32  # several processes take turns at one table's requests, and each must catch up
_REMEDY_FIELDS = ("method", "games")  # the rest of the request is what happened at the table


@dataclass(frozen=True)
class LiveRequest:
    game: PlayedGame
    detail: LiveDetail

    @property
    def approach(self) -> Approach:
        return self.game.approach


class LiveRequestSchema(PlayedGameRequest[LiveRequest]):
    detail = Choice(
        "position works out no odds; summary, the default, adds them; full adds the history.",
        get_args(LiveDetail),
    )

    def build(self, given: Fields) -> LiveRequest:
        return LiveRequest(self.played_game(given), given.get("detail", "summary"))


@dataclass(frozen=True)
class NextFace:
    face: Annotated[FaceName, "A face that the spinner can throw."]
    win_chance: Annotated[Estimate, "The spinner's chance of winning after it, of 1."]


@dataclass(frozen=True)
class Live(Answer):
    spin: Annotated[int, "Spins completed."]
    stacks: Annotated[list[int], "The pieces that each seat holds."]
    pot: Annotated[int, "Pieces in the pot."]
    out: Annotated[list[int], "The seats that have left."]
    throwers: Annotated[list[int], "The seats whose faces come next, in order."]
    over: Annotated[bool, "Whether the game is over."]
    winners: Annotated[list[int], "The seats that share the win; empty until the game is over."]
    position: Annotated[
        Variant | None, "Valid input for the odds, with the limits counted down; null when over."
    ]
    method: Annotated[Engine | None, "How the present odds were worked out."] = None
    simulation: Annotated[
        Simulation | None,
        "The games for the present odds, and the seed that each step's comes from.",
    ] = None
    win_chances: Annotated[list[Estimate] | None, "Each seat's chance of winning, of 1."] = None
    minutes_left: Annotated[Estimate | None, "The mean minutes still to play."] = None
    if_next: Annotated[
        list[NextFace] | None, "What each face would do; null when all spin at once, or when over."
    ] = None
    luck: Annotated[
        list[Estimate] | None,
        "For each seat, the sum of the changes in its chance on its own spins.",
    ] = None
    biggest_swing: BiggestSwing = None
    history: Annotated[
        list[list[float]] | None,
        "Every seat's chance at the start and after each spin, rounded; only in full detail.",
    ] = None
    note: Annotated[
        str | None,
        "Why figures that were asked for are null, or leave faces out; and how faces were read "
        "that could have meant others.",
    ] = None


def live(request: LiveRequest, budget: Budget) -> Live:
    try:
        course = play_through(request.game)
    except ImpossibleFace as problem:
        problem.extensions["face_index"] = problem.index
        raise
    answer = replace(_position(course), note=request.game.note)
    if request.detail == "position":
        return answer

    prospects, moments = Prospects(request.game, budget), course.moments
    try:
        answer = _with_odds(answer, request.game, moments[-1], prospects)
    except OverBudget as refusal:
        return _noting(answer, "No odds are given.", refusal)
    if course.faces_over:
        answer = _noting(answer, "The odds are from before the spin that is under way.")
    try:
        answer = replace(answer, if_next=_if_next(moments[-1], prospects))
    except OverBudget as refusal:
        answer = _noting(answer, "The next faces are left out.", refusal)
    try:
        history = History(moments, prospects.at_each(moments))
    except OverBudget as refusal:
        return _noting(answer, "Luck, the biggest swing and the history are left out.", refusal)
    return replace(
        answer,
        luck=history.luck(),
        biggest_swing=history.biggest_swing(),
        history=history.rounded() if request.detail == "full" else None,
    )


def is_one_more_tap(request: LiveRequest, budget: Budget) -> bool:
    """Whether this process has followed the game so far, so that little work is left."""
    try:
        moments = play_through(request.game).moments
    except InvalidFields:
        return True
    unseen = Prospects(
        request.game, budget.for_question(request.approach.is_exacting)
    ).count_unseen(moments)
    return not request.game.approach.games and unseen < min(len(moments), _FEW_STEPS)


def _position(course: Course) -> Live:
    now = course.moments[-1]
    position = variant_at(now.variant, now.table)
    return Live(
        spin=now.spin,
        stacks=list(position.starting_stacks),
        pot=position.pot or 0,
        out=list(position.out or ()),
        throwers=[seat + 1 for seat in now.throwers[course.faces_over :]],
        over=not now.throwers,
        winners=winners(now.table),
        position=position if now.throwers else None,
    )


def _with_odds(answer: Live, game: PlayedGame, now: Moment, prospects: Prospects) -> Live:
    prospect = prospects.at(now)
    return replace(
        answer,
        method="simulate" if prospect.games else "exact",
        simulation=Simulation(prospect.games, game.approach.seed) if prospect.games else None,
        win_chances=[prospect.win_chance(seat) for seat in range(game.variant.seats)],
        minutes_left=in_minutes(prospect.spins_left, game.variant.clock),
    )


def _if_next(now: Moment, prospects: Prospects) -> list[NextFace] | None:
    """Where players eat, a face's figure is the average over eating after it and not."""
    if now.variant.is_simultaneous or not now.throwers:
        return None
    outcomes: dict[FaceName, list[tuple[float, Estimate]]] = {}
    for throw, chance in throw_chances(now.variant).items():
        win = prospects.at(after(now, (throw,))).win_chance(now.throwers[0])
        outcomes.setdefault(FACE_NAMES[throw & FACE], []).append((float(chance), win))
    return [NextFace(face, _average(weighted)) for face, weighted in outcomes.items()]


def _average(weighted: list[tuple[float, Estimate]]) -> Estimate:
    """The margins simply add, since the estimates share a seed."""
    total = sum(weight for weight, _ in weighted)
    return Estimate(
        sum(weight / total * estimate.value for weight, estimate in weighted),
        sum(weight / total * estimate.margin for weight, estimate in weighted),
    )


def _noting(answer: Live, what: str, refusal: OverBudget | None = None) -> Live:
    notes = (answer.note, what, refusal.advising(_REMEDY_FIELDS).detail if refusal else None)
    return replace(answer, note=" ".join(filter(None, notes)))


QUESTION = Question(LiveRequestSchema(), live, Live)
