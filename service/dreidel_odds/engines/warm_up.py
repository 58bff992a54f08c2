"""Gets the engines ready, so that no request waits for a compiler."""

from dataclasses import replace

import numpy as np
from threadpoolctl import threadpool_limits

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact.stepping import TUNED_WIDTHS
from dreidel_odds.engines.fresh_throws import chance_of_less
from dreidel_odds.engines.luck.engine import simulate_luck
from dreidel_odds.engines.plan import solve
from dreidel_odds.game.events import Event, after_event
from dreidel_odds.game.moment import after_spin, opening_moment
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.state import FACE
from dreidel_odds.game.table import winners

_EXACTLY, _SIMULATED = Approach("exact"), Approach("simulate", games=100)
_GAMES: list[tuple[dict[str, object], Approach]] = [
    ({"players": max(TUNED_WIDTHS), "pieces": 1}, _EXACTLY),
    ({"preset": "speed", "players": 2, "pieces": 2}, _EXACTLY),
    ({"players": 2, "pieces": 1}, Approach("exact", fractions=True, rounds=True)),
    ({"stacks": [9, 9, 9], "pot": 1, "extra_ante": "each_round"}, Approach("exact", "summary")),
    ({"players": 2, "pieces": 2}, _SIMULATED),
    ({"players": 2, "pieces": 2, "extra_ante": "own_turn"}, _SIMULATED),
    ({"preset": "speed", "players": 2, "pieces": 2}, _SIMULATED),
]


def warm_up() -> None:
    """Compile every kernel, or load it from disk, by using it once."""
    threadpool_limits(1)  # BLAS's own threads only fight each other on vectors this small
    for fields, approach in _GAMES:
        solve(resolve(fields), approach, Budget())
    variant = resolve({"extra_ante": "each_round", "spin_limit": 1})
    simulate_luck(variant, leader_spins=0, games=100, seed=0, budget=Budget())
    moment, gains = after_spin(opening_moment(replace(variant, spin_limit=2)), (0,))
    winners(after_event(after_event(moment, Event(1, "leave", 1)), Event(1, "stop")).table)
    moment.position()
    chance_of_less(0, gains, np.ones(1 + FACE) / (1 + FACE))
