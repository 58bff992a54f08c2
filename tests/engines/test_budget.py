from concurrent.futures import ThreadPoolExecutor

import pytest

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact import linear
from dreidel_odds.engines.exact.forecast import Forecast
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.simulate.pilot import run_pilot, surer
from dreidel_odds.errors import OverBudget, Problem
from dreidel_odds.game.resolve import resolve
from tests.support import plain_solver


@pytest.mark.medium
@pytest.mark.parametrize(
    ("fields", "detail", "method"),
    [
        ({}, "full", "exact"),
        ({"time_limit_minutes": 20.0}, "full", "exact"),
        ({"preset": "speed", "players": 5}, "summary", "exact"),
        ({"players": 2, "pieces": 100}, "summary", "exact"),
        ({"extra_ante": "each_round"}, "summary", "exact"),
        ({"preset": "gimel_shin", "players": 12, "pieces": 2}, "full", "exact"),
        ({"players": 5}, "summary", "simulate"),
        ({"preset": "speed", "players": 12, "pieces": 20}, "full", "simulate"),
        ({"players": 64, "pieces": 1000, "spin_limit": 500, "eat_chance": 0.5}, "full", "simulate"),
    ],
)
def test_what_auto_chooses(fields, detail, method):
    assert solve(resolve(fields), Approach(detail=detail), Budget(threads=2)).method == method


@pytest.mark.parametrize("pieces", [3, 5, 8, 10])
def test_the_pilot_of_an_ordinary_game_is_within_a_tenth(pieces):
    variant = resolve({"preset": "speed", "players": 4, "pieces": pieces})
    exact = solve(variant, Approach("exact", "summary"), Budget())
    pilot = surer(lambda games: run_pilot(variant, Budget(), games))
    assert pilot.spins == pytest.approx(exact.length.mean.value, rel=0.1)


def test_a_pilot_that_runs_out_of_work_knows_that_no_game_outlasts_its_limit():
    variant = resolve({"out_when": "never", "spin_limit": 20_000})
    assert run_pilot(variant, Budget()).spins == pytest.approx(20_000)
    result = solve(variant, Approach("simulate", "summary", games=100), Budget())
    assert result.length.mean.value == 20_000


def test_the_budget_admits_a_billion_simulated_spins():
    result = solve(resolve({}), Approach("simulate", games=1_200_000), Budget(threads=2))
    assert result.simulation.games * result.length.mean.value > 1e9


@pytest.mark.parametrize(
    ("fields", "approach"),
    [
        ({"players": 64, "pieces": 1000}, Approach()),
        ({"preset": "speed", "players": 64, "pieces": 1000}, Approach()),
        ({"players": 6}, Approach("exact")),
        ({"preset": "speed", "players": 4, "pieces": 13}, Approach("exact")),  # a tenth too much
        ({}, Approach("simulate", games=10**9)),
        ({}, Approach("simulate", games=4_000_000)),  # only just too many
    ],
)
def test_hopeless_work_is_refused_before_it_starts(fields, approach):
    reports = []
    with pytest.raises(OverBudget):
        solve(resolve(fields), approach, Budget(watcher=reports.append))
    assert not any(reports)  # only a pilot or a short attempt ran, and they report no progress


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        {"extra_ante": "own_turn"},
        {"refill": "never"},
        {"refill": "never", "extra_ante": "each_round", "hey_rounding": "down"},
        {"double_stakes_minutes": 10, "eat_chance": 0.01},
        {"round_limit": 10_000, "opening_pot": 1000},
        {"end_at": "first_out"},
        {"end_at": "first_gimel"},
        {"preset": "coin_game"},
        {"preset": "speed", "double_stakes_minutes": 10_000},
    ],
    ids=str,
)
def test_the_largest_ordinary_table_is_answered(rules):
    variant = resolve({"players": 30, "pieces": 50, **rules})
    result = solve(variant, Approach(rounds=True), Budget(threads=2))
    assert result.length.mean.margin < 0.2 * result.length.mean.value


def test_the_forecast_only_advises(monkeypatch):
    variant = resolve({"players": 3, "pieces": 8})
    expected = solve(variant, Approach("exact", "summary"), Budget()).length.mean.value
    monkeypatch.setattr(Forecast, "_count_positions", lambda *arguments: 1)
    assert solve(variant, Approach("exact", "summary"), Budget()).length.mean.value == expected


@pytest.mark.parametrize("is_foreseen", [True, False])
@pytest.mark.parametrize(
    ("limits", "cause"),
    [({"memory": 20 * 2**20}, "20 MB of memory"), ({"exact_work": 1e7}, "more work")],
)
def test_a_refusal_names_what_ran_out(monkeypatch, is_foreseen, limits, cause):
    if not is_foreseen:
        monkeypatch.setattr(Forecast, "_count_positions", lambda *arguments: 1)
    with pytest.raises(OverBudget, match=cause):
        solve(resolve({}), Approach("exact", "summary"), Budget().with_limits(**limits))


def test_auto_simulates_when_an_exact_solve_runs_out():
    variant, small = (
        resolve({"players": 3, "eat_chance": 0.05}),
        Budget().with_limits(exact_work=4.5e8),
    )
    with pytest.raises(OverBudget):
        solve(variant, Approach("exact", "summary"), small)
    assert solve(variant, Approach(detail="summary", games=100), small).method == "simulate"


@pytest.mark.slow
@pytest.mark.parametrize("face", ["nun", "gimel", "hey", "shin"])
@pytest.mark.parametrize(
    "size", [{"players": 2, "pieces": 4}, {"preset": "speed", "stacks": [2, 3]}]
)
def test_a_heavily_loaded_dreidel_in_a_small_game_is_solved(face, size):
    variant = resolve({**size, f"{face}_weight": 10_000.0})
    result, truth = (
        solve(variant, Approach("exact", "summary"), Budget()),
        plain_solver.solve(variant),
    )
    assert abs(result.length.mean.value - truth["mean"]) <= 2 * result.length.mean.margin
    assert result.win_chances[0].value == pytest.approx(truth["win_chances"][0], abs=1e-7)


def test_a_loaded_dreidel_in_the_standard_game_is_right_or_refused():
    # Nuns only pass the dreidel, so each classic spin that does something waits for 10,003/3.
    result = solve(resolve({"nun_weight": 10_000.0}), Approach(), Budget(threads=2))
    assert result.length.mean.value == pytest.approx(856 * 0.75 * 10_003 / 3, rel=0.25)
    with pytest.raises(OverBudget):
        solve(resolve({"gimel_weight": 10_000.0}), Approach("exact"), Budget())


def test_a_solve_that_does_not_converge_says_so_and_auto_simulates(monkeypatch):
    monkeypatch.setattr(linear, "_iterate", lambda stepper, layer, source, *_: 0 * source)
    variant = resolve({"players": 3})
    with pytest.raises(Problem) as refusal:
        solve(variant, Approach("exact", "summary"), Budget())
    assert refusal.value.code == "no_convergence"
    assert solve(variant, Approach(detail="summary", games=100), Budget()).method == "simulate"


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_progress_rises_and_the_watcher_can_stop_the_work(method):
    seen = []

    def stop_halfway(share):
        seen.append(share)
        if share > 0.5:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        solve(resolve({}), Approach(method), Budget(threads=2, watcher=stop_halfway))
    assert seen == sorted(seen)
    assert len(set(seen)) > 10


def test_a_simulation_that_is_being_prepared_holds_up_no_other():
    def ask_meanwhile(_):
        if not others:
            others.append(pool.submit(solve, resolve({"players": 7}), few_games, Budget()))
            assert others[0].result(timeout=60).simulation.games == 100

    few_games, others = Approach("simulate", games=100), []
    with ThreadPoolExecutor(1) as pool:
        solve(
            resolve({"players": 8, "seconds_per_spin": 7.7}),
            few_games,
            Budget(watcher=ask_meanwhile),
        )
    assert others
