"""Five of us have twenty minutes: which rules?"""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.luck.engine import simulate_luck
from dreidel_odds.engines.result import ALWAYS, NEVER, Estimate
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.clock import as_written
from dreidel_odds.game.describe import describe, tie_break
from dreidel_odds.questions.advice.answer import TIMED_KINDS, Advice, Assumptions, Option
from dreidel_odds.questions.advice.ranking import Find, is_harsh, offers
from dreidel_odds.questions.advice.request import AdviceRequest, AdviceRequestSchema
from dreidel_odds.questions.advice.search import RuleSearch, Solver
from dreidel_odds.questions.advice.summary import summary
from dreidel_odds.questions.question import Question
from dreidel_odds.questions.solved import SolvedGame, beside_margins

MAX_OPTIONS = 5
_SHARE_FOR_A_CANDIDATE = 1 / 10

SLOW_PACE = Fraction(3, 2)


def advice(request: AdviceRequest, budget: Budget) -> Advice:
    search = RuleSearch(request, budget.scaled(_SHARE_FOR_A_CANDIDATE))
    # These few games count apart, so that a search which uses up the budget leaves room for them.
    for_luck = (
        budget.quiet()
        .counted_apart()
        .with_limits(default_work=budget.limits.default_work * _SHARE_FOR_A_CANDIDATE)
    )
    # The timed kinds come first, since the search may use up the budget.
    finds = list(filter(None, map(search.best_of, TIMED_KINDS + search.rule_kinds)))
    playable = (find for find in finds if request.has_dreidels_for(find.game.variant))
    offered = offers(playable, request, MAX_OPTIONS)
    return Advice(
        assumptions=_assumptions(request),
        summary=summary(request, offered, finds, search),
        suggests_party=request.is_a_crowd,
        tie_break=tie_break(request.rules),
        options=[_option_of(find, request, search.solver, for_luck) for find in offered],
    )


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


def _option_of(find: Find, request: AdviceRequest, solver: Solver, budget: Budget) -> Option:
    kind, game = find
    chances = beside_margins(
        finish_chance=game.finished_by(request.spins),
        finish_chance_if_slow=_finish_chance_if_slow(game, request.minutes, solver),
        someone_empty_handed_chance=_someone_empty_handed_chance(game, request, budget),
        tie_chance=game.result.tie_chance or NEVER,
    )
    rules, harsh = game.variant, is_harsh(game, request)
    return Option(kind, rules, describe(rules), harsh, **chances, **vars(game.figures()))


def _someone_empty_handed_chance(
    game: SolvedGame, request: AdviceRequest, budget: Budget
) -> Estimate:
    all_in, margin, _ = game.result.all_in_chance
    if not all_in:  # someone is always out, and whoever is out has nothing
        return Estimate(1.0, margin)
    return simulate_luck(game.variant, 0, request.approach, budget).someone_empty_handed_chance


def _finish_chance_if_slow(game: SolvedGame, minutes: float, solver: Solver) -> Estimate:
    rules = game.variant
    if rules.time_limit_minutes:  # a timer rings on time at any pace
        return ALWAYS
    slow = replace(rules, seconds_per_spin=float(as_written(rules.seconds_per_spin) * SLOW_PACE))
    if rules.doubling_spins and slow.doubling_spins:  # the stakes, too, keep to the clock
        with suppress(OverBudget):
            game = solver.in_full(slow)
    return game.finished_by(slow.clock.spins_within(minutes))


QUESTION = Question(AdviceRequestSchema(), advice, Advice)
