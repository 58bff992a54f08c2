"""`precision=display`: enough to show a reader, and no more."""

import pytest

import dreidel_odds
from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.game.resolve import resolve
from tests.support.checks import ask_http, faults

SHOWN = {"precision": "display"}


def widest(odds):
    return max(seat.win_chance.margin for seat in odds.seats)


@pytest.mark.parametrize(
    "rules", [{}, {"players": 6}, {"preset": "speed", "players": 6}, {"nun_does": "everyone_pays"}]
)
def test_the_odds_stop_at_what_is_shown_and_can_be_asked_again(rules):
    shown = dreidel_odds.odds(**rules, **SHOWN)
    spins, games = shown.length.spins, shown.simulation.games
    assert widest(shown) <= 0.0005
    assert 0.004 < spins.margins.median / spins.median <= 0.01
    assert shown == dreidel_odds.odds(**rules, method="simulate", games=games)


def test_a_summary_needs_only_its_chances():
    shown = dreidel_odds.odds(players=6, detail="summary", **SHOWN)
    assert widest(shown) <= 0.0005
    assert shown.simulation.games < 10_000


def test_a_small_game_is_still_exact():
    assert dreidel_odds.odds(players=2, **SHOWN) == dreidel_odds.odds(players=2)


@pytest.mark.medium
def test_a_margin_out_of_reach_takes_no_more_than_the_standard():
    timed = {"players": 6, "time_limit_minutes": 20, "extra_ante": "each_round"}
    shown = dreidel_odds.odds(**timed, **SHOWN)
    assert widest(shown) > 0.0005
    assert shown == dreidel_odds.odds(**timed)


@pytest.mark.medium
@pytest.mark.parametrize(
    "rules",
    [
        *({"players": players, "pieces": pieces} for players, pieces in [(3, 9), (4, 5), (5, 3)]),
        {"stacks": [60, 2], "pot": 3},
        {"preset": "speed", "players": 4, "pieces": 8},
        {"players": 3, "pieces": 8, "time_limit_minutes": 60},
    ],
    ids=str,
)
def test_it_takes_no_more_than_a_standard_answer_that_is_exact(rules):
    def work(precision):
        budget = Budget()
        solve(resolve(rules), Approach(precision=precision), budget)
        return budget.counter.spent

    assert work("display") <= 1.1 * work("standard")  # choosing the engine can take a calibration


def test_a_row_or_cell_may_be_twice_as_rough():
    (cell,) = dreidel_odds.table(player_counts=[6], piece_counts=[10], **SHOWN).cells
    (row,) = dreidel_odds.compare(vary="players", values=[6], **SHOWN).rows
    assert cell.win_chance_margin <= 0.001
    assert 0.01 < row.median_minutes_margin / row.median_minutes <= 0.02
    assert cell.games == row.games < dreidel_odds.odds(players=6, **SHOWN).simulation.games


def test_luck_has_its_shares_to_the_whole_percent():
    shown = dreidel_odds.luck(players=3, pieces=6, spin_limit=150, **SHOWN)
    assert 0.005 < max(seat.empty_handed_chance.margin for seat in shown.seats) <= 0.01


@pytest.mark.slow
def test_stopping_early_leaves_the_margins_true():
    game = {"players": 3, "pieces": 12}
    truth, covered = dreidel_odds.odds(**game, method="exact"), [0, 0]
    for seed in range(100):
        shown = dreidel_odds.odds(**game, **SHOWN, method="simulate", seed=seed)
        spins, first = shown.length.spins, shown.seats[0].win_chance
        covered[0] += abs(spins.median - truth.length.spins.median) <= spins.margins.median
        covered[1] += abs(first.value - truth.seats[0].win_chance.value) <= first.margin
    assert min(covered) >= 88


@pytest.mark.parametrize("question", ["odds", "table", "compare", "luck", "live"])
def test_it_is_refused_beside_another_precision(client, question):
    assert "games" in faults(ask_http(client, question, SHOWN | {"games": 100}))["precision"]
    if question not in ("luck", "live"):
        refused = ask_http(client, question, SHOWN | {"target_margin": 0.01})
        assert "target_margin" in faults(refused)["precision"]


def test_the_luck_of_a_game_reuses_its_headline(monkeypatch):
    game = SHOWN | {"players": 5, "pieces": 7, "seed": 71}
    headline = dreidel_odds.odds(**game, include="ties,row")
    monkeypatch.delattr("dreidel_odds.engines.simulate.goals.simulate")
    out_chance = dreidel_odds.luck(**game).seats[0].out_chance
    assert out_chance.value == pytest.approx(1 - headline.seats[0].win_chance.value)


def test_a_kept_display_does_not_stand_in_for_one_that_asks_for_more():
    game = SHOWN | {"players": 2, "pieces": 3, "spin_limit": 4}
    assert dreidel_odds.odds(**game, detail="summary").tie_chance is None
    tied = dreidel_odds.odds(**game, detail="summary", include="ties").tie_chance
    assert tied.value > 0
    assert tied == dreidel_odds.odds(**game, method="exact", include="ties").tie_chance
