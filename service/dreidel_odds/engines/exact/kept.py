"""A few solved chains, kept so that each next position of a game is only looked up.

Each is solved from a level start, whichever position asked for it. So what is kept changes the
time that an answer takes, and nothing else.
"""

import threading
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact import figures, linear
from dreidel_odds.engines.exact.engine import build_chain
from dreidel_odds.engines.exact.task import Task
from dreidel_odds.engines.result import WORST_MARGIN, Estimate, Floats, Length, Result
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.position import to_position
from dreidel_odds.game.starts import levelled
from dreidel_odds.game.state import STACKS, is_over, players_in
from dreidel_odds.game.table import opening_table, rules_of, throw_chances
from dreidel_odds.game.variant import Variant

_KEPT_BYTES = 48 * 2**20


@dataclass(frozen=True)
class _Solution:
    """For the positions with everyone in, in the order of their keys."""

    bases: tuple[int, ...]
    """A key has a position's cells as its digits."""
    keys: NDArray[np.intp]
    means: Floats
    wins: Floats
    relative_margin: float
    win_residual: float


def look_up(variant: Variant, budget: Budget, expected_work: float) -> Result | None:
    """The summary of a game with no clock. None if its position is not in the level game's chain.

    Raises OverBudget if that chain cannot be solved.
    """
    table, seats = opening_table(variant), len(variant.seats_in)
    if is_over(table) or players_in(table) < seats:
        return None
    solution = _solve(levelled(variant), budget, expected_work)
    if isinstance(solution, OverBudget):
        raise OverBudget(solution.detail, solution.remedies)
    position, places = np.empty(STACKS + seats, np.int32), np.empty(variant.seats, np.int8)
    to_position(table, rules_of(variant), False, position, places)
    if solution is None or (position >= solution.bases).any():
        return None
    key = np.ravel_multi_index(tuple(position), solution.bases)
    row = int(np.searchsorted(solution.keys, key))
    if row == len(solution.keys) or solution.keys[row] != key:
        return None
    means = solution.means[row].tolist()
    margin = means[figures.LENGTH] * solution.relative_margin
    if (win_margin := solution.win_residual * (means[figures.LENGTH] + margin)) >= WORST_MARGIN:
        return None
    lengths = [Length(Estimate(mean, margin)) for mean in means]
    wins = figures.wins_by_seat(solution.wins[row], places)
    return figures.result_of(variant, lengths, wins, win_margin)


def _key(level: Variant, budget: Budget, expected_work: float) -> tuple[object, ...]:
    chances = tuple(throw_chances(level).items())
    return rules_of(level), chances, level.seats, level.total_pieces, budget.moves, budget.memory


def _size(solution: _Solution | OverBudget | None) -> int:
    arrays = (
        (solution.keys, solution.means, solution.wins) if isinstance(solution, _Solution) else ()
    )
    return 10_000 + sum(array.nbytes for array in arrays)


@cached(LRUCache(_KEPT_BYTES, getsizeof=_size), key=_key, lock=threading.Lock())
def _solve(level: Variant, budget: Budget, expected_work: float) -> _Solution | OverBudget | None:
    """A refusal is kept too, since it would only come again. None if there are no keys."""
    task = Task(level)
    try:
        stepper = build_chain(task, [level], budget, expected_work)
        means, relative_margin = figures.solve_means(task, stepper)
        wins, win_residual = linear.solve_wins(stepper)
    except OverBudget as refusal:
        return OverBudget(refusal.detail, refusal.remedies)  # without its frames
    rows = slice(stepper.chain.first_with(level.seats), None)
    cells = stepper.chain.tables[rows].T
    bases = tuple(int(cell.max(initial=0)) + 1 for cell in cells)
    with suppress(ValueError):  # too many seats for a key's 64 bits
        keys = np.asarray(np.ravel_multi_index(tuple(cells), bases))
        order = keys.argsort()
        in_order = (keys[order], means[rows][order], wins[rows][order])
        return _Solution(bases, *in_order, relative_margin, win_residual)
    return None
