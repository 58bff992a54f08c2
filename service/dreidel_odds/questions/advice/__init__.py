"""Five of us have twenty minutes: which rules?"""

from dreidel_odds.engines.budget import Budget
from dreidel_odds.game.describe import counted
from dreidel_odds.questions.advice.answer import Advice, Assumptions
from dreidel_odds.questions.advice.request import AdviceRequest, AdviceRequestSchema
from dreidel_odds.questions.advice.search import CHANGES, Search, drawbacks
from dreidel_odds.questions.shared.question import Question

MAX_OPTIONS = 4
_CANDIDATES = 36  # about as many as a search tries


def advice(request: AdviceRequest, budget: Budget) -> Advice:
    search = Search(request, budget.shared_by(_CANDIDATES))
    if search.limit_settles_it:
        return Advice(
            _assumptions(request), "Your limit ends every game in time.", [search.timer()]
        )
    fitting = [option for kind in CHANGES if (option := search.best_of(kind))]
    fitting = sorted(fitting, key=drawbacks)[: MAX_OPTIONS - 1]
    options = sorted([*fitting, search.timer()], key=drawbacks)
    return Advice(_assumptions(request), _summary(request, len(fitting)), options)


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


def _summary(request: AdviceRequest, found: int) -> str:
    goal = (
        f"within {counted(request.minutes, 'minute')} "
        f"at least {request.min_finish_chance * 100:g}% of the time"
    )
    if not found:
        return f"Nothing fits: no game worth playing ends {goal}. Play to a timer instead."
    ways = "One way to play ends" if found == 1 else f"{found} ways to play end"
    return f"{ways} {goal}, and a timer always does."


QUESTION = Question(AdviceRequestSchema(), advice, Advice)
