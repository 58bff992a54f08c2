"""Five of us have twenty minutes: which rules?"""

from dreidel_odds.engines.budget import Budget
from dreidel_odds.questions.advice.answer import Advice, Assumptions, Kind
from dreidel_odds.questions.advice.options import option_of
from dreidel_odds.questions.advice.request import AdviceRequest, AdviceRequestSchema
from dreidel_odds.questions.advice.search import RULE_KINDS, Search, drawbacks
from dreidel_odds.questions.advice.summary import summary, summary_of_a_limit
from dreidel_odds.questions.question import Question

MAX_OPTIONS = 4
_SHARE_FOR_A_CANDIDATE = 1 / 10


def advice(request: AdviceRequest, budget: Budget) -> Advice:
    search = Search(request, budget.scaled(_SHARE_FOR_A_CANDIDATE))
    finds = [search.timer()]  # first, since the search may use up the budget
    if search.limit_settles_it:
        words = summary_of_a_limit(request)
    else:
        found = {kind: find for kind in RULE_KINDS if (find := search.best_of(kind))}
        playable = (find for find in found.values() if _may_be_offered(find.kind, request))
        best = sorted(playable, key=drawbacks)[: MAX_OPTIONS - 1]
        finds, words = sorted([*best, *finds], key=drawbacks), summary(request, found, len(best))
    options = [option_of(find, request, search.trials) for find in finds]
    return Advice(_assumptions(request), words, options)


def _may_be_offered(kind: Kind, request: AdviceRequest) -> bool:
    return kind != "speed" or request.dreidels >= request.rules.seats


def _assumptions(request: AdviceRequest) -> Assumptions:
    return Assumptions(
        players=request.rules.seats,
        minutes=request.minutes,
        min_finish_chance=request.min_finish_chance,
        max_total_pieces=request.max_total_pieces,
        dreidels=request.dreidels,
        seconds_per_spin=request.rules.seconds_per_spin,
        bad_spin_chance=request.rules.bad_spin_chance,
        fixed=request.fixed,
    )


QUESTION = Question(AdviceRequestSchema(), advice, Advice)
