"""Whether a game's history is too much work, which is decided before it is begun.

Work that a process has kept makes no difference here, so a warm one answers just as a cold one.
"""

import math
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from dreidel_odds.engines.memo import Memo
from dreidel_odds.engines.plan import snapshots_work
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.starts import roughly_levelled
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.following.course import Course, Leg
from dreidel_odds.questions.following.snapshots import Occasion, Snapshots, occasions_in

MAX_MOVES_BY_SEATS = 30_000

# In times the question's work. A default history may take longer than other default questions,
# since it is worked out only once for a whole game's requests.
_ALLOWED_BY_DEFAULT, _ALLOWED_IF_EXACTING = 2, 1.25


class _Alike(NamedTuple):
    """A run of snapshots that share their preparation."""

    level: Variant
    first: Occasion
    snapshots: int


_runs: Memo[list[_Alike]] = Memo(4, lambda runs: 1500 * len(runs), 0.05)


def check_history(course: Course, snapshots: Snapshots) -> None:
    """Raises OverBudget.

    Moments are grouped by their players and, within a factor of √2, the spins that their limits
    leave. In each group, the one with the most pieces stands for the others.
    """
    moves, seats = sum(len(leg.moves) for leg in course.legs), len(course.now.stacks)
    if moves * seats > MAX_MOVES_BY_SEATS:
        raise OverBudget(f"Spins and events, times seats, come to over {MAX_MOVES_BY_SEATS:,}.")
    approach, budget = snapshots.approach, snapshots.budget
    groups: dict[tuple[int, int], list[_Alike]] = {}
    for leg in course.legs:
        for run in _runs.get(leg.key, partial(_runs_in, leg), budget.spare_memory):
            _, magnitude = math.frexp(run.level.longest_game**2)
            groups.setdefault((run.level.seats, magnitude), []).append(run)
    left = budget.limits.work
    left *= _ALLOWED_IF_EXACTING if approach.is_exacting else _ALLOWED_BY_DEFAULT
    for runs in groups.values():
        dearest = max(runs, key=lambda run: run.level.total_pieces)
        count, levels = sum(run.snapshots for run in runs), len({run.level for run in runs})
        like = snapshots.at(dearest.first)
        left -= snapshots_work(like, dearest.level, count, levels, approach, budget)
        if left < 0:
            raise snapshots.refusal("The odds after every spin are")


def _runs_in(leg: Leg) -> list[_Alike]:
    occasions = (each for each in occasions_in(leg) if not each.moment.is_over)
    runs = ((level, list(run)) for level, run in groupby(occasions, _level_of))
    return [_Alike(level, run[0], len(run)) for level, run in runs]


@lru_cache(4096)
def _level_of(occasion: Occasion) -> Variant:
    return roughly_levelled(occasion.moment.position())
