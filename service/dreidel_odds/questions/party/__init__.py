"""Sixty of us have 45 minutes: how many tables, under which rules, with how much gelt?"""

from dreidel_odds.engines.budget import Budget
from dreidel_odds.questions.party.answer import Party
from dreidel_odds.questions.party.planner import Planner
from dreidel_odds.questions.party.request import PartyRequest, PartyRequestSchema
from dreidel_odds.questions.party.schedule import seatings
from dreidel_odds.questions.party.summary import shortages, summary, summary_of_shortages
from dreidel_odds.questions.question import Question

_SHARE_FOR_A_CANDIDATE = 1 / 13


def party(request: PartyRequest, budget: Budget) -> Party:
    stages = seatings(request)
    if lacking := list(shortages(request, stages)):
        return Party(summary_of_shortages(lacking), [])
    plans = Planner(request, stages, budget.scaled(_SHARE_FOR_A_CANDIDATE)).plans()
    return Party(summary(request, stages, plans), plans)


QUESTION = Question(PartyRequestSchema(), party, Party)
