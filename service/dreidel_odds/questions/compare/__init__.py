"""What does each rule do, and how can the game be made fair?"""

from dataclasses import replace
from itertools import islice
from typing import cast

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import STANDARD, Budget
from dreidel_odds.engines.result import WORST_MARGIN
from dreidel_odds.errors import OverBudget, Problem
from dreidel_odds.questions.compare.answer import Comparison, Row, Status
from dreidel_odds.questions.compare.handicap import SEARCH_IN_ROWS, handicapped
from dreidel_odds.questions.compare.request import Change, CompareRequest, CompareRequestSchema
from dreidel_odds.questions.figures import SolvedGame
from dreidel_odds.questions.question import Question

_DEFAULT_WORK = 1.4 * STANDARD.default_work
"""For all the rows, unless games or a margin are asked for. More would not show on a chart."""
_LEADING_SHARE = 0.3
"""Of the whole budget: the most for the game as given, and for each handicap."""


def compare(request: CompareRequest, budget: Budget) -> Comparison:
    changes, approach = request.changes, request.approach
    budget = budget.at_most(auto_exact_work=STANDARD.exact_work)  # nearly as good, and far quicker
    for_handicap = request.seeks_handicap * (SEARCH_IN_ROWS + 1)
    parts = (
        part.at_most(default_work=_DEFAULT_WORK / len(changes))
        for part in budget.split(len(changes) + for_handicap)
    )
    leading: list[Row] = []
    if request.seeks_handicap:
        # These two matter most, so they go first, with enough work to keep their controls.
        first, *_ = islice(parts, 1 + for_handicap)
        ample = first.with_limits(
            work=_LEADING_SHARE * budget.limits.work,
            preparation_work=_LEADING_SHARE * budget.limits.preparation_work,
        )
        game = _solved(changes[0], approach, ample)
        leading = [_row(changes[0], game), _handicap_row(changes[0], game, approach, ample)]
    others = zip(changes[request.seeks_handicap :], parts, strict=True)
    rows = [_row(change, _solved(change, approach, part)) for change, part in others]
    rows = [*leading[:1], *rows, *leading[1:]]
    if len(rows) > 1:
        rows = [_blaming_the_crowd(row) for row in rows]
    gaps = {
        index: row.seat_gap + (row.seat_gap_margin or 0)
        for index, row in enumerate(rows)
        if row.seat_gap is not None
    }
    return Comparison(rows, min(gaps, key=gaps.__getitem__, default=None))


def _solved(change: Change, approach: Approach, budget: Budget) -> SolvedGame | Problem:
    if isinstance(change.outcome, Problem):
        return change.outcome
    try:
        return SolvedGame(change.outcome, approach, budget, horizon=0)
    except OverBudget as refusal:
        return refusal.advising(QUESTION.schema.fields)


def _handicap_row(
    as_given: Change, game: SolvedGame | Problem, approach: Approach, budget: Budget
) -> Row:
    if isinstance(game, Problem):
        return _row(replace(as_given, words="handicap"), game)
    variant = handicapped(game.odds, approach, budget)
    stacks = ", ".join(map(str, variant.starting_stacks))
    if variant == game.odds.variant:
        # Among simulations, noise may hide one that does help.
        is_noisy = game.odds.seat_gap.margin > 2 * WORST_MARGIN
        words = "handicap: none found" if is_noisy else "handicap: none helps"
        return _row(Change(words, stacks, variant), game)
    change = Change("handicap", stacks, variant)
    return _row(change, _solved(change, approach, budget))


def _row(change: Change, game: SolvedGame | Problem) -> Row:
    variant = None if isinstance(change.outcome, Problem) else change.outcome
    if isinstance(game, Problem):
        status = cast(Status, game.code)
        return Row(change.words, change.value, status, game.detail, variant=variant)
    odds, minutes = game.odds, game.odds.variant.clock.minutes
    games, seed = odds.simulation or (None, None)
    advantage = odds.first_player_advantage
    return Row(
        change.words,
        change.value,
        "ok",
        method=odds.method,
        games=games,
        seed=seed,
        mean_spins=odds.length.spins.mean.value,
        mean_spins_margin=odds.length.spins.mean.margin,
        median_minutes=odds.length.minutes.median,
        median_minutes_margin=minutes(game.length.percentile_margin(0.5)),
        p90_minutes=odds.length.minutes.p90,
        p90_minutes_margin=minutes(game.length.percentile_margin(0.9)),
        first_out_median_minutes=odds.first_out.minutes.median,
        first_out_median_minutes_margin=minutes(game.first_out.percentile_margin(0.5)),
        first_player_advantage=advantage.value if advantage else None,
        first_player_advantage_margin=advantage.margin if advantage else None,
        seat_gap=odds.seat_gap.value,
        seat_gap_margin=odds.seat_gap.margin,
        variant=variant,
    )


def _blaming_the_crowd(row: Row) -> Row:
    if row.status != "over_budget":
        return row
    return replace(row, detail=f"{row.detail} The rows share the budget, so fewer get more each.")


QUESTION: Question[CompareRequest, Comparison] = Question(
    CompareRequestSchema(), compare, Comparison
)
