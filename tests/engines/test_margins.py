"""95% intervals cover the exact value at least 93% of the time, and in ordinary games at most 99%.

Each is judged by a binomial test over many seeds.
"""

import numpy as np
import pytest
from scipy.stats import binom

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach, solve
from dreidel_odds.engines.result import Estimate
from dreidel_odds.game.resolve import resolve
from tests.support.strategies import seeded_variants

DOUBT = 0.002
MEANS = ("mean", "first out", "first seat", "last seat")
ALL_EATEN_NOW_AND_THEN = {"players": 2, "pieces": 5, "eat_chance": 0.1, "shin_weight": 0.0001}


def figures(result):
    spread = result.length.spread
    means = (
        result.length.mean,
        result.first_out.mean,
        *result.win_chances[:: len(result.win_chances) - 1],
    )
    return dict(zip(MEANS, means, strict=True)) | {
        "seat gap": result.seat_gap,
        "sd": Estimate(spread.sd, spread.sd_margin),
        **{
            q: Estimate(spread.percentile(q), spread.percentile_margin(q)) for q in (0.1, 0.5, 0.99)
        },
    }


def count_covered(variants, games, seeds):
    """For each figure. No seed is used twice."""
    covered = []
    for index, variant in enumerate(variants):
        exact = figures(solve(variant, Approach("exact"), Budget()))
        for seed in range(index * seeds, (index + 1) * seeds):
            found = figures(solve(variant, Approach("simulate", games=games, seed=seed), Budget()))
            covered.append(
                [
                    abs(ours.value - truth.value) <= ours.margin + truth.margin
                    for ours, truth in zip(found.values(), exact.values(), strict=True)
                ]
            )
    return dict(zip(exact, np.sum(covered, axis=0).tolist(), strict=True)), len(covered)


def assert_wide_enough(counts, runs):
    assert min(counts.values()) >= binom.ppf(DOUBT, runs, 0.93), (counts, runs)


def assert_narrow_enough(counts, runs):
    """The figures of a run are nearly independent, but for the seats."""
    names = MEANS[:3]
    assert sum(map(counts.get, names)) < binom.isf(DOUBT, len(names) * runs, 0.99), (counts, runs)


ORDINARY = [
    {"players": 3},
    {"players": 3, "pieces": 6, "extra_ante": "each_round"},
    {"players": 3, "pieces": 6, "eat_chance": 0.05},
    {"players": 3, "double_stakes_minutes": 2},
    {"stacks": [9, 0, 14], "pot": 3, "turn": 2},
    {"preset": "speed", "stacks": [2, 3, 5]},
    {"preset": "coin_game"},
]
TREACHEROUS = [
    {"stacks": [200, 2]},
    {"stacks": [1, 30, 1]},
    {"players": 3, "pieces": 4, "spin_limit": 20},
    {"players": 3, "extra_ante": "after_last_seat"},
    ALL_EATEN_NOW_AND_THEN,
]


@pytest.mark.parametrize("fields", ORDINARY + TREACHEROUS, ids=str)
def test_from_a_hundred_games(fields):
    counts, runs = count_covered([resolve(fields)], games=100, seeds=400)
    assert_wide_enough(counts, runs)
    if fields in ORDINARY:
        assert_narrow_enough(counts, runs)


def test_from_a_hundred_thousand_games():
    starts = [
        {"players": 2},
        {"players": 3, "pieces": 4},
        {"stacks": [40, 1]},
        {"stacks": [5, 0, 6], "pot": 3, "turn": 2},
        {"players": 2, "extra_ante": "each_round"},
        ALL_EATEN_NOW_AND_THEN,
    ]
    counts, runs = count_covered(list(map(resolve, starts)), games=100_000, seeds=50)
    assert_wide_enough(counts, runs)
    assert_narrow_enough(counts, runs)


@pytest.mark.parametrize(("games", "mixes", "seeds"), [(100, 120, 8), (100_000, 100, 2)])
def test_random_mixes_of_rules(games, mixes, seeds):
    assert_wide_enough(*count_covered(seeded_variants(mixes, games, most_pieces=6), games, seeds))
