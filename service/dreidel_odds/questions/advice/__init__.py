"""Five of us have twenty minutes: which rules?"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.result import ALWAYS, Estimate
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.clock import as_written
from dreidel_odds.game.describe import describe
from dreidel_odds.questions.advice.answer import Advice, Assumptions, Option, OptionKind
from dreidel_odds.questions.advice.request import AdviceRequest, AdviceRequestSchema
from dreidel_odds.questions.advice.search import RULE_KINDS, Find, RuleSearch, Solver, drawbacks
from dreidel_odds.questions.question import Question
from dreidel_odds.questions.solved import SolvedGame, beside_margins
from dreidel_odds.words import counted, percent

MAX_OPTIONS = 4
_SHARE_FOR_A_CANDIDATE = 1 / 10

SLOW_PACE = Fraction(3, 2)


def advice(request: AdviceRequest, budget: Budget) -> Advice:
    search = RuleSearch(request, budget.scaled(_SHARE_FOR_A_CANDIDATE))
    finds = [search.timer()]  # first, since the search may use up the budget
    if search.limit_settles_it:
        words = _summary_of_a_limit(request)
    else:
        found = {kind: find for kind in RULE_KINDS if (find := search.best_of(kind))}
        playable = (find for find in found.values() if _may_be_offered(find.kind, request))
        best = sorted(playable, key=drawbacks)[: MAX_OPTIONS - 1]
        finds, words = sorted([*best, *finds], key=drawbacks), _summary(request, found, len(best))
    options = [_option_of(find, request, search.solver) for find in finds]
    return Advice(_assumptions(request), words, request.is_a_crowd, options)


def _may_be_offered(kind: OptionKind, request: AdviceRequest) -> bool:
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


def _option_of(find: Find, request: AdviceRequest, solver: Solver) -> Option:
    kind, game = find
    chances = beside_margins(
        finish_chance=game.finished_by(request.spins),
        finish_chance_if_slow=_finish_chance_if_slow(game, request.minutes, solver),
    )
    return Option(kind, game.variant, describe(game.variant), **chances, **vars(game.figures()))


def _finish_chance_if_slow(game: SolvedGame, minutes: float, solver: Solver) -> Estimate:
    rules = game.variant
    if rules.time_limit_minutes:  # a timer rings on time at any pace
        return ALWAYS
    slow = replace(rules, seconds_per_spin=float(as_written(rules.seconds_per_spin) * SLOW_PACE))
    if rules.doubling_spins and slow.doubling_spins:  # the stakes, too, keep to the clock
        with suppress(OverBudget):
            game = solver.in_full(slow)
    return game.finished_by(slow.clock.spins_within(minutes))


def _summary(request: AdviceRequest, found: dict[OptionKind, Find], offered: int) -> str:
    """`offered` counts the options beside the timer."""
    sentences = list(_of_the_search(request, offered))
    if "speed" in found and request.dreidels < (seats := request.rules.seats):
        sentences.append(f"With {seats} dreidels, one each, Speed Dreidel would fit.")
    return " ".join([*sentences, *_of_a_crowd(request)])


def _summary_of_a_limit(request: AdviceRequest) -> str:
    return " ".join(["Your limit ends every game in time.", *_of_a_crowd(request)])


def _of_the_search(request: AdviceRequest, offered: int) -> Iterator[str]:
    goal = (
        f"within {counted(request.minutes, 'minute')} "
        f"at least {percent(request.min_finish_chance)} of the time"
    )
    if offered:
        ways = "is one way to play that ends"
        ways = ways if offered == 1 else f"are {offered} ways to play that end"
        yield f"From the rules tried, here {ways} {goal}."
    else:
        yield f"None of the rules tried makes a good game that ends {goal}."
    yield "A timer always does."


def _of_a_crowd(request: AdviceRequest) -> Iterator[str]:
    if request.is_a_crowd:
        seats = request.rules.seats
        yield f"At one table, {seats} players wait long for a turn: plan a party of several tables."


QUESTION = Question(AdviceRequestSchema(), advice, Advice)
