"""How the evening runs, in words for its organiser."""

from collections.abc import Iterable, Iterator

from dreidel_odds.game.describe import counted, listed
from dreidel_odds.questions.party.answer import Plan, Stage
from dreidel_odds.questions.party.request import PartyRequest


def summary(request: PartyRequest, plans: list[Plan]) -> str:
    sentences = [*_of_the_stages(request, plans[0].stages), _of_the_plans(request, len(plans) - 1)]
    if not request.rules.is_simultaneous:
        sentences.append("Draw lots for the seats, since some are a little better than others.")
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


def _of_the_plans(request: PartyRequest, without_timers: int) -> str:
    on_timers = "Timers always finish on time"
    goal = f"at every table at least {request.evening.min_finish_chance * 100:g}% of the time"
    if without_timers:
        others = "the other plan does" if without_timers == 1 else "the other plans do"
        return f"{on_timers}, and {others} {goal}."
    if request.rules.has_limit:
        return f"{on_timers}."
    return f"{on_timers}. No other rules tried were found to make a good game that does {goal}."
