"""95% intervals cover the exact value at least 93% of the time, and in ordinary games at most 99%.

Each is judged by a binomial test over many seeds.
"""

from contextlib import suppress
from itertools import islice

import numpy as np
import pytest
from scipy.stats import binom

import dreidel_odds
from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.memo import Memo
from dreidel_odds.engines.plan import snapshot, solve
from dreidel_odds.engines.result import Estimate
from dreidel_odds.engines.simulate import calibration
from dreidel_odds.engines.simulate.margins import rounded_shares
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.resolve import resolve
from tests.support.strategies import corner_variants, seeded_variants

DOUBT = 0.002
MEANS = ("mean", "first out", "first seat", "last seat")
ALL_EATEN_NOW_AND_THEN = {"players": 2, "pieces": 5, "eat_chance": 0.1, "shin_weight": 0.0001}
RARE_WINDFALL = {"players": 2, "pieces": 1, "shin_cost": 2, "shin_weight": 20}
RARE_WIN = {"players": 2, "pieces": 6, "gimel_weight": 45, "refill": "never"}
RARE_WIN |= {"extra_ante": "each_round"}
NEARLY_ALWAYS_EATING = {"stacks": [2, 6], "hey_weight": 0, "eat_chance": 0.999}
NEARLY_ALWAYS_EATING |= {"extra_ante": "own_turn", "nun_does": "everyone_pays"}
RARE_FACE_AND_BITE = {"stacks": [3, 1], "shin_cost": 3, "gimel_weight": 0.002, "eat_chance": 0.002}
RARE_FACE_AND_BITE |= {"hey_rounding": "down", "refill": "never", "extra_ante": "after_last_seat"}


def figures(result):
    spread = result.length.distribution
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


def misses_in_margins(found, exact):
    return [
        abs(ours.value - truth.value) / (ours.margin + truth.margin + 1e-12)
        for ours, truth in zip(found.values(), exact.values(), strict=True)
    ]


def count_covered(variants, games, seeds):
    """For each figure. No seed is used twice, and no figure may miss by three margins."""
    misses = []
    for index, variant in enumerate(variants):
        exact = figures(solve(variant, Approach("exact"), Budget().scaled(10)))
        for seed in range(index * seeds, (index + 1) * seeds):
            simulation = Approach("simulate", games=games, seed=seed)
            misses.append(misses_in_margins(figures(solve(variant, simulation, Budget())), exact))
            assert max(misses[-1]) <= 3, (variant, seed, dict(zip(exact, misses[-1], strict=True)))
    covered = np.less_equal(misses, 1).sum(axis=0).tolist()
    return dict(zip(exact, covered, strict=True)), len(misses)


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
    RARE_WINDFALL | {"opening_pot": 200},
    RARE_WIN,
    RARE_FACE_AND_BITE,
    {"players": 3, "shin_does": "match_pot"},
    {"stacks": [2, 60], "shin_does": "match_pot", "shin_weight": 0.1},
    {"players": 3, "pieces": 6, "nun_does": "lose_all", "nun_weight": 0.02},
    {"stacks": [4, 15, 1], "pot": 3, "gimel_weight": 200, "ante": 5, "out_when": "broke"},
    {"stacks": [1, 0], "pot": 200, "shin_weight": 20},
    {"players": 3, "pieces": 4, "gimel_weight": 0.002, "hey_weight": 0.002},
    {"preset": "speed", "stacks": [1, 1, 30], "shin_weight": 8},
    {"preset": "speed", "players": 2, "pieces": 2, "opening_pot": 100, "shin_weight": 20},
]


@pytest.mark.slow
@pytest.mark.parametrize("fields", ORDINARY + TREACHEROUS, ids=str)
def test_from_a_hundred_games(fields):
    counts, runs = count_covered([resolve(fields)], games=100, seeds=400)
    assert_wide_enough(counts, runs)
    if fields in ORDINARY:
        assert_narrow_enough(counts, runs)


@pytest.mark.medium
def test_a_distribution_tilted_to_its_mean_has_half_the_variance_and_true_margins():
    variant, games, seeds = resolve({"players": 3}), 3000, 200
    exact = solve(variant, Approach("exact"), Budget()).length.distribution
    median = exact.percentile(0.5)
    runs = (
        solve(variant, Approach("simulate", games=games, seed=n), Budget()) for n in range(seeds)
    )
    found = [run.length.distribution for run in runs]
    errors = np.array([each.finished_by(median) for each in found]) - exact.finished_by(median)
    assert np.mean(errors**2) < 0.6 * 0.25 / games
    covered = {
        "chance": sum(np.abs(errors) <= [each.finished_margin(median) for each in found]),
        "median": sum(abs(d.percentile(0.5) - median) <= d.percentile_margin(0.5) for d in found),
    }
    assert_wide_enough(covered, seeds)


@pytest.mark.medium
def test_a_pot_far_above_the_stacks_hides_no_long_games():
    variant = resolve(RARE_WINDFALL | {"opening_pot": 1000})
    truth = solve(variant, Approach("exact", "summary"), Budget().scaled(10)).length.mean.value
    for seed in range(20):
        approach = Approach("simulate", games=100, seed=seed)
        mean = solve(variant, approach, Budget()).length.mean
        assert abs(mean.value - truth) <= mean.margin
        assert mean.value >= 1


def test_a_seat_that_never_won_in_the_sample_may_still_win():
    win = solve(resolve(RARE_WIN), Approach("simulate", games=10_000), Budget()).win_chances[1]
    assert abs(win.value - 1.83e-5) <= win.margin


@pytest.mark.parametrize("fields", [NEARLY_ALWAYS_EATING, RARE_FACE_AND_BITE])
@pytest.mark.parametrize("is_guarded", [True, False])
def test_a_throw_too_rare_for_the_calibration_misleads_no_figure(monkeypatch, fields, is_guarded):
    """Without the guard the controls are read, and the count must then overrule them."""
    variant, budget = resolve(fields), Budget()
    if not is_guarded:
        monkeypatch.setattr(calibration, "_meets_every_throw", lambda *_: True)
        monkeypatch.setattr(calibration, "_kept", Memo(1))
    exact = figures(solve(variant, Approach("exact"), budget))
    simulation = Approach("simulate", games=100 if is_guarded else 400)
    assert max(misses_in_margins(figures(solve(variant, simulation, budget)), exact)) < 2


def test_a_followed_game_in_which_not_eating_is_rare():
    rules = {"players": 8, "pieces": 3, "extra_ante": "each_spin", "eat_chance": 0.9999}
    for precision in ("standard", "display"):
        left = dreidel_odds.live(**rules, precision=precision).minutes_left
        assert abs(left.value - 0.85) <= 2 * left.margin + 0.005 < 0.1


def test_raising_one_share_to_zero_leaves_a_precise_one_within_its_margin():
    shares = [Estimate(0.7353, 0.0008), Estimate(-0.008, 0.0054), Estimate(0.2727, 0.0054)]
    precise, raised, rough = (share.value for share in rounded_shares(shares))
    assert (precise, raised) == (pytest.approx(0.7353, abs=0.0002), 0)
    assert precise + rough == pytest.approx(1, abs=1e-12)


@pytest.mark.medium
@pytest.mark.parametrize(
    "fields",
    [
        {"stacks": [0, 0], "pot": 202, "shin_cost": 2, "shin_weight": 20},
        {"stacks": [200, 0], "pot": 1, "turn": 2},
        {"stacks": [9, 1, 14], "pot": 3, "round_limit": 3},
        {"stacks": [17, 0, 12], "pot": 3, "turn": 2, "gimel_weight": 2},
    ],
    ids=str,
)
@pytest.mark.parametrize("precision", ["standard", "display"])
def test_a_snapshot_of_a_game_under_way(fields, precision):
    def means(method, seed=0):
        approach = Approach(method, "summary", seed=seed, precision=precision)
        result = snapshot(resolve(fields), approach, Budget())
        return dict(enumerate([result.spins_left, *result.win_chances]))

    misses = np.array([misses_in_margins(means("simulate", n), means("exact")) for n in range(100)])
    assert misses.max() <= 3
    assert_wide_enough(dict(enumerate((misses <= 1).sum(axis=0))), 100)


@pytest.mark.slow
@pytest.mark.parametrize(("games", "mixes", "seeds"), [(100, 150, 20), (3000, 100, 10)])
def test_random_corners(games, mixes, seeds):
    def is_quick_to_solve(variant):
        with suppress(OverBudget):
            return solve(variant, Approach("exact"), Budget().scaled(0.1)).length.mean.value < 1e4
        return False

    corners = islice(filter(is_quick_to_solve, corner_variants(seed=games)), mixes)
    assert_wide_enough(*count_covered(corners, games, seeds))


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(("games", "mixes", "seeds"), [(100, 120, 8), (100_000, 100, 2)])
def test_random_mixes_of_rules(games, mixes, seeds):
    assert_wide_enough(*count_covered(seeded_variants(mixes, games, most_pieces=6), games, seeds))
