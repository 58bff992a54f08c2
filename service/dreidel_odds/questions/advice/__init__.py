"""Five of us have twenty minutes: which rules?"""

from dreidel_odds.engines.budget import Budget
from dreidel_odds.game.describe import counted
from dreidel_odds.questions.advice.answer import Advice, Assumptions, Kind, Option
from dreidel_odds.questions.advice.request import AdviceRequest, AdviceRequestSchema
from dreidel_odds.questions.advice.search import Search, drawbacks
from dreidel_odds.questions.shared.question import Question

MAX_OPTIONS = 4
_KINDS: tuple[Kind, ...] = ("stake", "dearer_shin", "extra_ante", "speed", "rising_stakes")
_CANDIDATES = 48  # more than a search solves in full


def advice(request: AdviceRequest, budget: Budget) -> Advice:
    search = Search(request, budget.shared_by(_CANDIDATES))
    timer = search.timer()  # first, since the search may use up the budget
    if search.limit_settles_it:
        return Advice(_assumptions(request), "Your limit ends every game in time.", [timer])
    found = {kind: option for kind in _KINDS if (option := search.best_of(kind))}
    lacks_dreidels = request.dreidels < request.rules.seats
    out_of_reach = found.pop("speed", None) if lacks_dreidels else None
    fitting = sorted(found.values(), key=drawbacks)[: MAX_OPTIONS - 1]
    options = sorted([*fitting, timer], key=drawbacks)
    summary = _summary(request, len(fitting)) + _with_more_dreidels(out_of_reach)
    return Advice(_assumptions(request), summary, options)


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
        return f"None of the rules tried makes a good game that ends {goal}. A timer always does."
    ways = "is one way to play that ends" if found == 1 else f"are {found} ways to play that end"
    return f"From the rules tried, here {ways} {goal}. A timer always does."


def _with_more_dreidels(speed: Option | None) -> str:
    if speed is None:
        return ""
    return f" With {speed.variant.seats} dreidels, one each, Speed Dreidel would fit."


QUESTION = Question(AdviceRequestSchema(), advice, Advice)
