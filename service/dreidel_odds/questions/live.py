"""A game being played: where it stands, and everyone's chances from there."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_args

from dreidel_odds.engines.approach import Approach, Precision
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.result import Estimate, Simulation
from dreidel_odds.errors import FieldError, InvalidFields, OverBudget
from dreidel_odds.game.moment import Moment
from dreidel_odds.game.state import FACE, POT
from dreidel_odds.game.table import seats_out, stacks_of, throw_chances, winners
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.following.course import (
    Course,
    ImpossibleStep,
    play_through,
)
from dreidel_odds.questions.following.events import MAX_EVENTS, EventField, Expected, ExpectField
from dreidel_odds.questions.following.history import BiggestSwing, History
from dreidel_odds.questions.following.players import Player, players_of
from dreidel_odds.questions.following.prospects import Prospect, Prospects
from dreidel_odds.questions.following.request import PlayedGame, PlayedGameRequest
from dreidel_odds.questions.question import Question
from dreidel_odds.schemas.answer import FACE_NAMES, Answer, Engine, FaceName
from dreidel_odds.schemas.faces import faces_field
from dreidel_odds.schemas.inputs import Choice, Several
from dreidel_odds.schemas.lengths import in_minutes
from dreidel_odds.schemas.method import DisplayRequest
from dreidel_odds.schemas.request import Fields

LiveDetail = Literal["position", "summary", "full"]

_FEW_STEPS = 32  # several processes take turns at one table's requests, and each must catch up
_REMEDY_FIELDS = ("method", "games", "precision")  # the rest is what happened at the table
_INDEX_KEYS = {"faces": "face_index", "events": "event_index"}
_WORK_A_CHANGE = 60_000  # more than its time is worth, since it also bounds the answer's size


@dataclass(frozen=True)
class LiveRequest:
    game: PlayedGame
    detail: LiveDetail
    expected: Expected

    @property
    def approach(self) -> Approach:
        return self.game.approach


class LiveRequestSchema(PlayedGameRequest[LiveRequest], DisplayRequest[LiveRequest]):
    faces = faces_field(required=False)
    events = Several(
        "What else happened at the table, in the order in which it did.",
        EventField(),
        0,
        MAX_EVENTS,
    )
    expect = ExpectField()
    precision = Choice(
        "display solves only small games, and otherwise stops once a step's win chances are within "
        "0.002 or it has played as many games as standard would. It is the default with events, "
        "and standard is without. Not with games.",
        get_args(Precision),
    )
    detail = Choice(
        "position works out no odds; summary, the default, adds them; full adds the history.",
        get_args(LiveDetail),
    )

    def read(self, raw: Mapping[str, Any]) -> LiveRequest:
        try:
            return super().read(raw)
        except InvalidFields as problem:
            for error in problem.errors:
                if error.field == "events" and error.index is not None:
                    problem.extensions["event_index"] = error.index
                    break
            raise

    def build(self, given: Fields) -> LiveRequest:
        if "events" in given and "games" not in given:
            given = {"precision": "display"} | given
        detail, expected = given.get("detail", "summary"), given.get("expect", Expected())
        return LiveRequest(self.played_game(given), detail, expected)


@dataclass(frozen=True)
class NextFace:
    face: Annotated[FaceName, "A face that the spinner can throw."]
    win_chance: Annotated[Estimate, "The spinner's chance of winning after it, of 1."]


@dataclass(frozen=True)
class EventEffect:
    win_chance_changes: Annotated[list[Estimate], "What it did to each seat's chance, of 1."]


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
    _variant: Variant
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
        "Every seat's chance at the start and right after each spin, before any events that "
        "follow it, rounded; only in full detail.",
    ] = None
    note: Annotated[
        str | None,
        "Why figures that were asked for are null, or leave faces out; and how faces were read "
        "that could have meant others.",
    ] = None
    events: Annotated[
        list[EventEffect] | None, "One for each of the request's events; null when luck is."
    ] = None
    players: Annotated[list[Player] | None, "Each seat's throws, and its luck in pieces."] = None


def live(request: LiveRequest, budget: Budget) -> Live:
    try:
        course = play_through(request.game)
    except ImpossibleStep as problem:
        problem.extensions[_INDEX_KEYS[problem.field]] = problem.index
        raise
    answer = _position(course, request.game.note)
    _check_the_count(request.expected, answer)
    if request.detail == "position":
        return answer

    prospects = Prospects(course, request.approach, budget)
    answer = replace(answer, players=players_of(course))
    try:
        prospect = prospects.at(course.now)
    except OverBudget as refusal:
        return _noting(answer, "No odds are given.", refusal)
    answer = _with_odds(answer, request.game, prospect)
    if course.faces_over:
        answer = _noting(answer, "The odds are from before the spin that is under way.")
    try:
        answer = replace(answer, if_next=_if_next(course.now, prospect, prospects))
    except OverBudget as refusal:
        answer = _noting(answer, "The next faces are left out.", refusal)
    try:
        budget.pay(_WORK_A_CHANGE * len(request.game.events) * len(answer.stacks))
        history = History(course, prospects.throughout())
    except OverBudget as refusal:
        return _noting(answer, "Luck, the biggest swing and the history are left out.", refusal)
    return replace(
        answer,
        luck=history.luck(),
        biggest_swing=history.biggest_swing(),
        history=history.rounded() if request.detail == "full" else None,
        events=list(map(EventEffect, history.changes_by_event())),
    )


def is_one_more_tap(request: LiveRequest, budget: Budget) -> bool:
    """Whether this process has followed the game so far, so that little work is left."""
    try:
        course = play_through(request.game)
    except InvalidFields:
        return True
    prospects = Prospects(
        course, request.approach, budget.for_question(request.approach.is_exacting)
    )
    return not request.approach.games and prospects.are_mostly_kept(_FEW_STEPS)


def _position(course: Course, note: str | None) -> Live:
    now, table = course.now, course.now.table
    return Live(
        spin=now.spin,
        stacks=stacks_of(table),
        pot=now.cells[POT],
        out=seats_out(table),
        throwers=[seat + 1 for seat in now.throwers[course.faces_over :]],
        over=now.is_over,
        winners=winners(table),
        position=None if now.is_over else now.position(),
        _variant=now.variant,
        note=note,
    )


def _check_the_count(expected: Expected, answer: Live) -> None:
    theirs = expected._asdict()
    ours = Expected(tuple(answer.stacks), answer.pot)._asdict()
    if any(count not in (None, ours[name]) for name, count in theirs.items()):
        message = (
            f"You count {_in_words(**theirs)}, but after spin {answer.spin:,} these rules, faces "
            f"and events leave {_in_words(**ours)}."
        )
        raise InvalidFields(FieldError("expect", message, "mismatch"))


def _in_words(stacks: tuple[int, ...] | None, pot: int | None) -> str:
    parts = (stacks and f"stacks of {list(stacks)}", pot is not None and f"a pot of {pot}")
    return " and ".join(part for part in parts if part)


def _with_odds(answer: Live, game: PlayedGame, prospect: Prospect) -> Live:
    return replace(
        answer,
        method="simulate" if prospect.games else "exact",
        simulation=Simulation(prospect.games, game.approach.seed) if prospect.games else None,
        win_chances=[prospect.win_chance(seat) for seat in range(len(answer.stacks))],
        minutes_left=in_minutes(prospect.spins_left, game.variant.clock),
    )


def _if_next(now: Moment, prospect: Prospect, prospects: Prospects) -> list[NextFace] | None:
    """Where players eat, a face's figure is the average over eating after it and not."""
    if now.variant.is_simultaneous or not now.throwers:
        return None
    outcomes: dict[FaceName, list[tuple[float, Estimate]]] = {}
    for throw, chance in throw_chances(now.variant).items():
        win = prospects.if_thrown(now, prospect, throw)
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
