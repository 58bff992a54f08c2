import tracemalloc

import numpy as np
import pytest

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget, Limits
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.simulate.distribution import LengthCounts
from dreidel_odds.engines.simulate.games import OVER, deal
from dreidel_odds.engines.simulate.margins import samples_of
from dreidel_odds.engines.simulate.playing import play
from dreidel_odds.engines.simulate.transitions import TransitionTables
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.state import SPINS


def simulated(fields, games, seed=0, threads=1):
    approach = Approach("simulate", games=games, seed=seed)
    return solve(resolve(fields), approach, Budget(threads=threads))


def figures(result):
    spread = result.length.distribution
    return result.length.mean, result.win_chances, spread.sd, spread.finished.tolist()


def widest(result):
    return max(win.margin for win in result.win_chances)


@pytest.mark.medium
@pytest.mark.parametrize(
    ("fields", "seat_margin", "mean_margin"),
    [
        ({"players": 5}, 0.0001, 0.0002),
        ({"players": 12, "pieces": 15}, 0.0001, 0.0002),
        ({"players": 30, "pieces": 50}, 0.0005, 0.001),
        ({"players": 6, "extra_ante": "each_round"}, 0.00015, 0.001),
    ],
    ids=str,
)
def test_the_precision_of_a_default_request(fields, seat_margin, mean_margin):
    result = solve(resolve(fields), Approach(), Budget(threads=2))
    assert widest(result) <= seat_margin
    assert result.length.mean.margin <= mean_margin * result.length.mean.value
    assert sum(win.value for win in result.win_chances) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(
    "fields",
    [
        {"players": 5, "extra_ante": "after_last_seat"},
        {"players": 5, "spin_limit": 150},
        {"players": 5, "eat_chance": 0.3},
        {"preset": "speed", "stacks": [8, 9, 7, 8, 8, 8]},
    ],
    ids=str,
)
def test_controls_never_leave_the_widest_margin_wider_than_counting_would(fields):
    result = simulated(fields, 20_000)
    assert result.length.mean.margin <= 2.2 * result.length.distribution.sd / np.sqrt(20_000) + 0.03
    chances, margins = np.array([win[:2] for win in result.win_chances]).T
    by_counting = 2 * np.sqrt(chances * (1 - chances) / 20_000) + 4 / 20_000
    assert margins.max() <= by_counting.max()
    # The seats share one fit, which a long shot may not suit.
    assert (margins <= 1.2 * by_counting).all()


@pytest.mark.parametrize(
    ("fields", "margin"),
    [
        ({"players": 6}, 0.0001),
        ({"players": 6, "spin_limit": 150}, 0.005),
        ({"players": 9}, 0.00015),
    ],
)
def test_a_target_margin_is_met_by_just_enough_games(fields, margin):
    result = solve(resolve(fields), Approach(target_margin=margin), Budget())
    assert 0.75 * margin < widest(result) <= margin
    assert figures(simulated(fields, result.simulation.games)) == figures(result)


@pytest.mark.parametrize(("margin", "method"), [(0.01, "simulate"), (0.00001, "exact")])
def test_auto_meets_a_target_margin_by_the_cheaper_engine(margin, method):
    assert solve(resolve({}), Approach(target_margin=margin), Budget()).method == method


def test_a_margin_out_of_reach_is_refused_with_one_that_fits():
    variant, budget = resolve({"players": 8}), Budget().scaled(0.05)
    with pytest.raises(OverBudget) as refusal:
        solve(variant, Approach(target_margin=0.000001), budget)
    offered = float(refusal.value.remedies["target_margin"].removeprefix("target_margin="))
    assert widest(solve(variant, Approach(target_margin=offered), budget)) <= offered


def test_a_lopsided_game_fits_its_default_size():
    result = solve(resolve({"stacks": [2000, 1]}), Approach(), Budget())
    truth = 262.5146 + 1800 * 1.30675  # on the line through the exact means for 100 and 200
    assert abs(result.length.mean.value - truth) <= 2 * result.length.mean.margin < truth


def test_games_too_long_for_the_pilot_are_still_played():
    result = solve(resolve({"pieces": 1000}), Approach(), Budget())
    assert result.length.mean.value == pytest.approx(856 * 100**2, rel=0.3)


def test_the_seed_alone_decides_the_answer():
    first = figures(simulated({}, 30_000, seed=7))
    assert figures(simulated({}, 30_000, seed=7, threads=3)) == first
    with_less = Budget().scaled(0.1)
    assert (
        figures(solve(resolve({}), Approach("simulate", games=30_000, seed=7), with_less)) == first
    )
    assert figures(simulated({}, 30_000, seed=8)) != first


def test_a_seed_gives_the_same_games_on_every_machine():
    assert simulated({}, 1000, seed=1).length.mean.value == 856.479


def test_what_was_never_seen_still_has_a_margin():
    result = simulated({"stacks": [1, 1000], "spin_limit": 1}, 100)
    assert result.win_chances[0].value == 0
    assert result.win_chances[0].margin > 0.03
    assert result.length.mean.margin > 0


def test_games_resume_whole_across_passes():
    variant = resolve({"players": 2, "pieces": 60, "extra_ante": "each_round"})
    games = deal(variant, 100_000)
    assert (
        len(list(play(games, TransitionTables(variant, Limits()), np.random.SeedSequence(0)))) > 3
    )
    assert (games.tiers == OVER).all()
    exact = solve(variant, Approach("exact", "summary"), Budget())
    assert games.tables[:, SPINS].mean() == pytest.approx(exact.length.mean.value, rel=0.01)


def test_ten_times_the_games_take_no_more_memory():
    def peak(games):
        tracemalloc.start()
        simulated({"players": 2}, games)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(2_000_000) < 1.2 * peak(200_000)


def test_very_long_games_keep_their_order_and_three_digits():
    lengths, counts = np.array([5, 2**20 - 1, 2**20, 123_456_789, 1e12]), LengthCounts()
    counts.add(lengths)
    spread = counts.distribution(*samples_of(lengths[:, None]), surprise=0, limit=np.inf)
    found = [spread.percentile(share) for share in (0.2, 0.4, 0.6, 0.8, 1)]
    assert found[:2] == [5, 2**20 - 1]
    assert found == pytest.approx(lengths, rel=5e-4)
