"""Every preset with 2 to 12 players and 2 to 20 pieces, against exact 4 × 10 in full."""

import statistics
from itertools import product

from benchmarks import harness
from benchmarks.harness import heading, row, serving, time_odds
from dreidel_odds.game.presets import PRESETS

RETIMED = 8
PLAYERS, PIECES = (2, 3, 4, 5, 6, 8, 12), (2, 5, 8, 10, 15, 20)


def run(service):
    grid = [
        {"preset": preset, "players": players, "pieces": pieces}
        for preset, players, pieces in product(PRESETS, PLAYERS, PIECES)
    ]
    once = [time_odds(service, fields, trials=1)[0] for fields in grid]
    slowest = sorted(zip(once, grid, strict=True), key=lambda pair: pair[0])[-RETIMED:]
    retimed = [(*time_odds(service, fields), fields) for _, fields in slowest]
    worst, odds, fields = max(retimed, key=lambda each: each[0])
    yardstick, _ = time_odds(service, {"method": "exact"})

    heading(f"{len(grid)} `auto` requests", "seconds", "times exact 4 × 10 `full`")
    name = "{preset} {players} × {pieces}".format(**fields)
    for label, seconds in {
        "median, one run each": statistics.median(once),
        "90th percentile, one run each": statistics.quantiles(once, n=10)[-1],
        f"slowest: {name}, {odds['method']}": worst,
    }.items():
        row(label, f"{seconds:.2f}", f"{seconds / yardstick:.1f}")


if __name__ == "__main__":
    harness.describe_machine()
    with serving() as one_core:
        run(one_core)
