"""How the evening runs, in words for its organiser."""

from collections.abc import Iterable, Iterator

from dreidel_odds.game.describe import counted, listed
from dreidel_odds.questions.party.answer import Plan, Stage
from dreidel_odds.questions.party.cautions import cautions
from dreidel_odds.questions.party.request import PartyRequest
from dreidel_odds.questions.party.schedule import Seating


def summary(request: PartyRequest, stages: list[Seating], plans: list[Plan]) -> str:
    best = plans[0]
    sentences = [
        *_of_the_stages(request, best.stages),
        *cautions(request, stages, best),
        *_of_the_plans(request, without_timers=len(plans) - 1),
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
            yield f"The {stage.tables[0].variant.seats} winners play a final of {minutes}."


def _of_the_plans(request: PartyRequest, without_timers: int) -> Iterator[str]:
    chance = request.evening.min_finish_chance
    how_often = "every time" if chance == 1 else f"at least {chance * 100:g}% of the time"
    yield "On timers, the evening always ends on time."
    if without_timers:
        others = "the other plan" if without_timers == 1 else "either other plan"
        yield f"Under {others}, the whole evening does {how_often}."
    elif not request.rules.has_limit:
        yield f"None of the other rules tried makes good games that all do so {how_often}."
