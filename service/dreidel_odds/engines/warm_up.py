"""Gets the engines ready, so that no request waits for a compiler."""

from threadpoolctl import threadpool_limits

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact.stepping import TUNED_WIDTHS
from dreidel_odds.engines.plan import Approach, solve
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.table import opening_table, play_spin, variant_at

_GAMES: list[dict[str, object]] = [
    {"players": max(TUNED_WIDTHS), "pieces": 1},
    {"preset": "speed", "players": 2, "pieces": 2},
]


def warm_up() -> None:
    """Compile every kernel, or load it from disk, by using it once."""
    threadpool_limits(1)  # BLAS's own threads only fight each other on vectors this small
    for fields in _GAMES:
        variant = resolve(fields)
        solve(variant, Approach("exact"), Budget())
        solve(variant, Approach("simulate", games=100), Budget())
    variant = resolve({"extra_ante": "each_round"})
    variant_at(variant, play_spin(variant, opening_table(variant), {0: 0}))
