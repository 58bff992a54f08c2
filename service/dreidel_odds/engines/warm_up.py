"""Gets the engines ready, so that no request waits for a compiler."""

import logging
from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
from threadpoolctl import threadpool_limits

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget, Watcher
from dreidel_odds.engines.exact.stepping import TUNED_WIDTHS
from dreidel_odds.engines.fresh_throws import chance_of_less
from dreidel_odds.engines.luck import simulate_luck
from dreidel_odds.engines.plan import solve
from dreidel_odds.game.events import Event, after_event
from dreidel_odds.game.moment import after_spin, opening_moment
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.state import FACE
from dreidel_odds.game.table import winners
from dreidel_odds.jit.cache import FILLERS
from dreidel_odds.jit.children import run_in_children, take_steps
from dreidel_odds.jit.folders import folder_for
from dreidel_odds.jit.processors import compiled_for, runnable_levels, settings_for
from dreidel_odds.runtime.machine import available_cpus

_EXACTLY, _SIMULATED = Approach("exact"), Approach("simulate", games=100)
_KERNEL_FILES = 57  # it only scales the progress shown

log = logging.getLogger(__name__)


def _solving(approach: Approach, **fields: object) -> Callable[[], object]:
    return lambda: solve(resolve(fields), approach, Budget())


def _take_notes() -> None:
    variant = resolve({"extra_ante": "each_round", "spin_limit": 1})
    simulate_luck(variant, leader_spins=0, approach=_SIMULATED, budget=Budget())


def _follow_a_game() -> None:
    variant = resolve({"extra_ante": "each_round", "spin_limit": 2, "loan": 1})
    moment, gains = after_spin(opening_moment(variant), (0,))
    winners(after_event(after_event(moment, Event(1, "leave", 1)), Event(1, "stop")).table)
    moment.position()
    _ = moment.stakes_multiple
    chance_of_less(0, gains, np.ones(1 + FACE) / (1 + FACE))


_STEPS = [
    _solving(_SIMULATED, players=2, pieces=2),
    _solving(_EXACTLY, players=max(TUNED_WIDTHS), pieces=1),
    _solving(_EXACTLY, preset="speed", players=2, pieces=2),
    _follow_a_game,
    _solving(Approach("exact", fractions=True, rounds=True), players=2, pieces=1),
    _solving(Approach("exact", "summary"), stacks=[9, 9, 9], pot=1, extra_ante="each_round"),
    _solving(_SIMULATED, preset="speed", players=2, pieces=2),
    _take_notes,
    _solving(_SIMULATED, players=3, pieces=9, spin_limit=9),
    _solving(_SIMULATED, players=2, pieces=2, extra_ante="own_turn"),
    _solving(_SIMULATED, players=2, pieces=20, ante=10),
]
"""Between them they use every kernel. Children take them in order, so the longest is first, and
those that share its kernels are last."""


def warm_up(cpus: int | None = None) -> None:
    """Load every kernel by using it once, and have children compile any that are missing."""
    threadpool_limits(1)  # BLAS's own threads only fight each other on vectors this small
    with FILLERS.offering(lambda: compile_all(cpus or available_cpus(), _progress_in_log())):
        for step in _STEPS:
            step()


def compile_all(cpus: int, watch: Watcher) -> None:
    _compile_for(compiled_for(), {}, cpus, watch)


def compile_for_other_processors() -> None:
    """For an image. A level's kernels are compiled by using them, so this machine must run it."""
    for level in runnable_levels():
        log.info("For %s:", level)
        _compile_for(level, settings_for(level), available_cpus(), _progress_in_log())


def _compile_for(processor: str, settings: Mapping[str, str], cpus: int, watch: Watcher) -> None:
    def count_files() -> None:
        watch(min(len(list(folder_for(processor).glob("*.kernel"))) / _KERNEL_FILES, 1))

    run_in_children(__name__, len(_STEPS), cpus, count_files, settings)


def _progress_in_log() -> Watcher:
    """Each tenth is logged only once."""
    log_once = cache(lambda tenths: log.info("Compiling the kernels: %d%%", 10 * tenths))
    return lambda share_done: log_once(int(10 * share_done))


if __name__ == "__main__":
    take_steps(_STEPS)
