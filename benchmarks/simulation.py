"""The simulator against the obvious loop, and how it scales with cores and games."""

import math
import random
import subprocess
import time
from pathlib import Path

from benchmarks import harness, obvious_loop
from benchmarks.harness import TRIALS, heading, row, serving, time_odds, watch_memory

CLASSIC = [{"players": players} for players in (2, 3, 4, 6, 10)]
HOUSE_RULES = [
    {"players": 4, "extra_ante": "each_round"},
    {"players": 4, "pieces": 40, "extra_ante": "each_spin"},
    {"players": 4, "eat_chance": 0.02},
    {"players": 4, "nun_weight": 302, "gimel_weight": 109, "hey_weight": 255, "shin_weight": 134},
    {"players": 4, "spin_limit": 150},
    {"players": 6, "pieces": 6, "shin_cost": 2, "out_when": "broke", "refill_at": 1},
    {"players": 12, "pieces": 2},
    {"players": 20, "pieces": 2, "shin_cost": 3},
    {"players": 20, "pieces": 3, "shin_cost": 2, "eat_chance": 0.02, "extra_ante": "each_round"},
]
SPINS = {"ours": 2e8, "C": 5e7, "Python": 2e6}


def simulate(service, fields, games=None, trials=TRIALS):
    return time_odds(service, fields | {"method": "simulate", "games": games}, trials)


def our_rate(service, fields):
    """Million spins a second, and the length in spins."""
    _, pilot = simulate(service, fields, 1000, trials=1)
    games = round(SPINS["ours"] / pilot["length"]["spins"]["mean"]["value"])
    seconds, odds = simulate(service, fields, games)
    length = odds["length"]["spins"]
    return games * length["mean"]["value"] / seconds / 1e6, length


def peer_rate(play_games, spins, length):
    """The same for a peer, whose mean must be within four standard errors of ours."""
    mean = length["mean"]["value"]
    games = round(spins / mean)
    played, seconds = min((play_games(games) for _ in range(TRIALS)), key=lambda run: run[1])
    assert (
        abs(played / games - mean) < 4 * length["sd"] / math.sqrt(games) + length["mean"]["margin"]
    )
    return played / seconds / 1e6


def in_c(program, players):
    def play_games(games):
        return tuple(
            map(float, subprocess.check_output([program, f"{players}", "10", f"{games}"]).split())
        )

    return play_games


def in_python(players):
    def play_games(games):
        random.seed(0)
        started = time.perf_counter()
        return sum(
            obvious_loop.play(players, 10) for _ in range(games)
        ), time.perf_counter() - started

    return play_games


def against_the_loops(service, program):
    heading(
        "classic, 10 pieces", "million spins a second", "C", "Python", "times C", "times Python"
    )
    for fields in CLASSIC:
        players = fields["players"]
        ours, length = our_rate(service, fields)
        c = peer_rate(in_c(program, players), SPINS["C"], length)
        python = peer_rate(in_python(players), SPINS["Python"], length)
        cells = (
            f"{ours:,.0f}",
            f"{c:.0f}",
            f"{python:.1f}",
            f"{ours / c:.0f}",
            f"{ours / python:.0f}",
        )
        row(f"{players} players", *cells)

    heading("other rules", "mean spins", "million spins a second", "times C, as many players")
    for fields in HOUSE_RULES:
        ours, length = our_rate(service, fields)
        _, classic = simulate(service, {"players": fields["players"]}, 10_000, trials=1)
        c = peer_rate(in_c(program, fields["players"]), SPINS["C"], classic["length"]["spins"])
        query = "&".join(f"{name}={value}" for name, value in fields.items())
        row(f"`{query}`", f"{length['mean']['value']:,.0f}", f"{ours:,.0f}", f"{ours / c:.1f}")


def scaling():
    heading("simulated classic 4 × 10", "seconds", "peak MB above idle")
    lengths = []
    for games, cores in [(300_000, 1), (3_000_000, 1), (3_000_000, 2)]:
        with serving(cores) as service:
            peak = watch_memory(service)
            seconds, odds = simulate(service, {}, games)
            row(
                f"{games:,} games on {cores} core{'s' * (cores > 1)}",
                f"{seconds:.2f}",
                f"{peak():.0f}",
            )
        lengths.append((odds["length"]["spins"], odds["seats"]))
    assert lengths[1] == lengths[2], "the number of cores changed the answer"


if __name__ == "__main__":
    harness.describe_machine()
    with harness.scratch_folder() as folder, serving() as one_core:
        source, binary = Path(__file__).with_name("obvious_loop.c"), folder / "obvious_loop"
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", binary], check=True)
        against_the_loops(one_core, binary)
    scaling()
