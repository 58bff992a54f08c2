import tracemalloc

import numpy as np
import pytest

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach, solve
from dreidel_odds.engines.simulate import batch
from dreidel_odds.engines.simulate.tally import LengthTally
from dreidel_odds.game.resolve import resolve


def simulated(fields, games, seed=0, threads=1):
    approach = Approach("simulate", games=games, seed=seed)
    return solve(resolve(fields), approach, Budget(threads=threads))


def figures(result):
    spread = result.length.spread
    return result.length.mean, result.win_chances, spread.sd, spread.finished.tolist()


@pytest.mark.parametrize(
    "fields",
    [
        {"players": 3, "pieces": 4},
        {"players": 3, "pieces": 4, "spin_limit": 20},
        {"preset": "speed", "stacks": [2, 3, 5]},
    ],
)
def test_intervals_cover_the_exact_value_95_times_in_100(fields):
    exact = solve(resolve(fields), Approach("exact"), Budget())
    runs = [simulated(fields, 1000, seed) for seed in range(400)]

    def coverage(pick):
        return np.mean(
            [abs(pick(run).value - pick(exact).value) <= pick(run).margin for run in runs]
        )

    assert 0.92 <= coverage(lambda result: result.length.mean) <= 0.985
    assert 0.92 <= coverage(lambda result: result.first_out.mean) <= 0.985
    assert 0.92 <= coverage(lambda result: result.win_chances[0]) <= 0.985
    assert coverage(lambda result: result.seat_gap) >= 0.93


@pytest.mark.parametrize("stacks", [[40, 1], [200, 2], [1, 30, 1]])
def test_intervals_allow_for_a_rare_comeback(stacks):
    fields = {"stacks": stacks}
    exact = solve(resolve(fields), Approach("exact", "summary"), Budget()).length.mean.value
    means = [simulated(fields, 100, seed).length.mean for seed in range(200)]
    assert np.mean([abs(mean.value - exact) <= mean.margin for mean in means]) >= 0.94


def test_a_lopsided_game_fits_its_default_size():
    result = solve(resolve({"stacks": [2000, 1]}), Approach(), Budget())
    truth = 262.5146 + 1800 * 1.30675  # on the line through the exact means for 100 and 200
    assert abs(result.length.mean.value - truth) <= 2 * result.length.mean.margin < truth


def test_games_too_long_for_the_pilot_are_still_played():
    result = solve(resolve({"pieces": 1000}), Approach(), Budget())
    assert result.length.mean.value == pytest.approx(856 * 100**2, rel=0.3)


def test_empty_lanes_count_as_work():
    dealer = batch.Dealer(resolve({"players": 2, "pieces": 1000, "spin_limit": 6400}))
    (spent,) = dealer.play(dealer.deal(1), np.random.SeedSequence(0))
    assert spent.idling == 63 * 6400


def test_the_seed_alone_decides_the_answer():
    first = figures(simulated({}, 30_000, seed=7))
    assert figures(simulated({}, 30_000, seed=7, threads=3)) == first
    assert figures(simulated({}, 30_000, seed=8)) != first


def test_a_seed_gives_the_same_games_on_every_machine():
    assert simulated({}, 1000, seed=1).length.mean.value == 845.364


def test_what_was_never_seen_still_has_a_margin():
    result = simulated({"stacks": [1, 1000], "spin_limit": 1}, 100)
    assert result.win_chances[0].value == 0
    assert result.win_chances[0].margin > 0.03
    assert result.length.mean.margin > 0


def test_games_resume_whole_across_slices():
    fields = {"players": 3, "pieces": 25, "extra_ante": "each_round"}
    dealer = batch.Dealer(resolve(fields))
    games = dealer.deal(100_000)
    assert len(list(dealer.play(games, np.random.SeedSequence(0)))) > 3
    assert (games.players == 1).all()
    exact = solve(resolve(fields), Approach("exact", "summary"), Budget())
    assert games.spins.mean() == pytest.approx(exact.length.mean.value, rel=0.01)


def test_ten_times_the_games_take_no_more_memory():
    def peak(games):
        tracemalloc.start()
        simulated({"players": 2}, games)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(1_000_000) < 1.05 * peak(100_000)


def test_very_long_games_keep_their_order_and_three_digits():
    lengths, tally = np.array([5, 2**20 - 1, 2**20, 123_456_789, 10**12]), LengthTally()
    tally.add(lengths)
    spread = tally.length(len(lengths), with_spread=True, comeback=0).spread
    found = [spread.percentile(share) for share in (0.2, 0.4, 0.6, 0.8, 1)]
    assert found[:2] == [5, 2**20 - 1]
    assert found == pytest.approx(lengths, rel=5e-4)
