"""How the evening runs, in words for its organiser."""

import math
from collections.abc import Iterable, Iterator

from dreidel_odds.game.describe import as_called
from dreidel_odds.questions.party.answer import Plan, Stage
from dreidel_odds.questions.party.cautions import cautions
from dreidel_odds.questions.party.request import PartyRequest
from dreidel_odds.questions.party.schedule import Seating
from dreidel_odds.words import counted, listed, percent


def summary(request: PartyRequest, stages: list[Seating], plans: list[Plan]) -> str:
    best = plans[0]
    sentences = [
        *_of_the_stages(request, best.stages),
        *cautions(request, stages, best),
        *_of_the_plans(request, plans),
    ]
    if not request.rules.is_simultaneous:
        sentences.append("Draw lots for the seats, since their chances differ.")
    return " ".join(sentences)


def summary_of_shortages(shortages: Iterable[str]) -> str:
    return " ".join(["No plan fits.", *shortages])


def _of_the_stages(request: PartyRequest, stages: list[Stage]) -> Iterator[str]:
    for number, stage in enumerate(stages, 1):
        minutes = counted(stage.minutes, "minute")
        tables = [
            f"{counted(each.count, 'table')} of {each.variant.seats}" for each in stage.tables
        ]
        if number == 1:
            yield f"{request.people} people play for {minutes} at {listed(tables)}."
        elif number < len(stages):
            yield f"The winners play for {minutes} at {listed(tables)}."
        else:
            finalists = stage.tables[0].variant.seats
            crowded = ", all at one larger table" if finalists > request.table_size else ""
            yield f"The {finalists} winners play a final of {minutes}{crowded}."


def _of_the_plans(request: PartyRequest, plans: list[Plan]) -> Iterator[str]:
    for plan in plans:
        if plan.kind != "timer":
            least = plan.finish_chance.value - plan.finish_chance.margin
            least = math.floor(100 * least) / 100 or request.evening.min_finish_chance
            rules = as_called(plan.kind, request.rules).replace("_", " ")
            yield f"With the {rules} plan, the whole evening ends on time {_how_often(least)}."
    yield (
        "On timers, it always does."
        if len(plans) > 1
        else "On timers, the evening always ends on time."
    )
    if len(plans) == 1 and not request.rules.has_limit:
        how_often = _how_often(request.evening.min_finish_chance)
        yield f"None of the other rules tried makes good games that all do so {how_often}."


def _how_often(chance: float) -> str:
    return "every time" if chance == 1 else f"at least {percent(chance)} of the time"
