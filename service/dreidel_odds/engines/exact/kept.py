"""A few solved chains, kept so that each next position of a game is only looked up.

Each is solved from a level start, whichever position asked for it. So what is kept changes the
time that an answer takes, and nothing else.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.budget import Budget, Counter
from dreidel_odds.engines.exact import figures, linear
from dreidel_odds.engines.exact.chain import Task
from dreidel_odds.engines.exact.engine import build_chain
from dreidel_odds.engines.memo import Memo
from dreidel_odds.engines.result import WORST_MARGIN, Estimate, Floats, Length, Result
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.position import has_a_clock, to_position
from dreidel_odds.game.starts import levelled
from dreidel_odds.game.state import STACKS, Table, is_over, players_in
from dreidel_odds.game.table import opening_table, rules_of, throw_chances
from dreidel_odds.game.variant import Variant


class _Solution(NamedTuple):
    """For the positions with everyone in, in the order of their keys."""

    keys: NDArray[np.bytes_]
    means: Floats
    wins: Floats
    relative_margin: float
    win_residual: float


def _size_of(kept: _Solution | OverBudget) -> int:
    if isinstance(kept, OverBudget):
        return 0
    return kept.keys.nbytes + kept.means.nbytes + kept.wins.nbytes


_kept = Memo(48, _size_of, share_of_spare=0.75)


def serves(task: Task) -> bool:
    """Whether the positions of this game share a chain, and only its solution is needed."""
    is_summary = not (task.with_distribution or task.with_rounds or task.asks_how_it_ends)
    return task.variant.is_under_way and is_summary and not has_a_clock(rules_of(task.variant))


def look_up(task: Task, budget: Budget, expected_work: float) -> Result | None:
    """None if no kept chain serves it, or if its position is not in the level game's chain.

    Raises OverBudget if that chain cannot be solved.
    """
    if not serves(task):
        return None
    variant = task.variant
    table, seats, level = opening_table(variant), len(variant.seats_in), levelled(variant)
    if is_over(table) or players_in(table) < seats:
        return None
    game = rules_of(level), tuple(throw_chances(level).items()), seats, level.total_pieces
    limits = budget.limits.exact_work, budget.limits.work, budget.limits.memory
    solve = partial(_solve_or_refuse, level, budget, expected_work)
    solution = _kept.get((game, limits), solve, budget.spare_memory)
    if isinstance(solution, OverBudget):
        raise solution.again()
    position, places = np.empty(STACKS + seats, np.int32), np.empty(variant.seats, np.int8)
    to_position(table, rules_of(variant), False, position, places)
    (key,) = _keys_of(position[None])
    row = int(np.searchsorted(solution.keys, key))
    if key not in solution.keys[row : row + 1]:
        return None
    means = solution.means[row].tolist()
    margin = means[figures.LENGTH] * solution.relative_margin
    if (win_margin := solution.win_residual * (means[figures.LENGTH] + margin)) >= WORST_MARGIN:
        return None
    lengths = [Length(Estimate(mean, margin)) for mean in means]
    wins = figures.wins_by_seat(solution.wins[row], places)
    return figures.result_of(variant, lengths, wins, win_margin)


def _solve_or_refuse(level: Variant, budget: Budget, expected: float) -> _Solution | OverBudget:
    """A refusal is kept too, since it would only come again. Kept work is never counted."""
    try:
        return _solve(level, replace(budget, counter=Counter()), expected)
    except OverBudget as refusal:
        return refusal.again()


def _solve(level: Variant, budget: Budget, expected_work: float) -> _Solution:
    task = Task(level)
    stepper = build_chain(task, [level], budget, expected_work)
    means, relative_margin = figures.solve_means(task, stepper)
    wins, win_residual = linear.solve_wins(stepper)
    rows = slice(stepper.chain.first_with(level.seats), None)
    keys = _keys_of(stepper.chain.tables[rows])
    order = keys.argsort()
    in_order = keys[order], means[rows][order], wins[rows][order]
    return _Solution(*in_order, relative_margin, win_residual)


def _keys_of(positions: Table) -> NDArray[np.bytes_]:
    """Each one's cells as a string of bytes. With no clock, every cell fits in 16 bits."""
    return positions.astype(np.uint16).view(f"S{2 * positions.shape[1]}")[:, 0]
