"""Chances, luck and the biggest swing where a game's steps are simulated."""

import numpy as np
import pytest
from scipy.stats import binom

import dreidel_odds
from tests.support.checks import answer
from tests.support.faces import fair_faces


def table_of(estimates):
    """Their values, and their margins."""
    return np.array([estimate[:2] for estimate in estimates]).T


@pytest.mark.slow
@pytest.mark.parametrize("spins", [421, 1200])
def test_a_simulated_history_agrees_with_the_exact_one(client, spins):
    game = {"faces": fair_faces({}, spins), "detail": "full", "precision": "standard"}
    exact, simulated = (
        answer(client.post("/v1/live", json=game | {"method": method}))
        for method in ("exact", "simulate")
    )
    truth = exact["history"]
    assert np.abs(np.subtract(simulated["history"], truth)).max() <= 0.002
    for found, right in zip(simulated["luck"], exact["luck"], strict=True):
        assert abs(found["value"] - right["value"]) <= min(0.03, 2 * found["margin"])

    swing, changes = simulated["biggest_swing"], np.diff(truth, axis=0)
    true_change = changes[swing["spin"] - 1, swing["seat"] - 1]
    assert swing["change"] == pytest.approx(true_change, abs=0.002)
    assert abs(true_change) == pytest.approx(abs(exact["biggest_swing"]["change"]), abs=0.002)


@pytest.mark.medium
@pytest.mark.parametrize("players", [5, 6])
def test_a_fair_game_of_400_spins_is_precise_and_its_summary_small(client, players):
    rules = {"players": players, "precision": "standard"}
    game = rules | {"faces": fair_faces(rules, 400), "seed": 1}
    summary = client.post("/v1/live", json=game)
    assert len(summary.data) < 3300
    assert max(luck["margin"] for luck in answer(summary)["luck"]) <= 0.03 / 2
    assert max(chance["margin"] for chance in answer(summary)["win_chances"]) <= 0.002 / 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "spins"),
    [
        ({"players": 3, "pieces": 6}, 12),
        ({"players": 3, "pieces": 6, "round_limit": 8, "eat_chance": 0.1}, 12),
        ({"preset": "speed", "players": 3, "pieces": 4}, 6),
    ],
)
def test_the_margin_of_luck_covers_the_truth(rules, spins):
    game, seeds = rules | {"faces": fair_faces(rules, spins)}, 100
    truth, _ = table_of(dreidel_odds.live(**game, method="exact").luck)
    errors = []
    for seed in range(seeds):
        luck, margins = table_of(
            dreidel_odds.live(**game, method="simulate", games=400, seed=seed).luck
        )
        errors.append(abs(luck - truth)[seed % 3] / margins[seed % 3])  # one, for independence
    assert binom.cdf(np.less_equal(errors, 1).sum(), seeds, 0.93) > 0.01
    assert max(errors) > 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        {"players": 3, "pieces": 12},
        {"stacks": [2, 30, 6], "extra_ante": "each_round", "shin_weight": 2},
        {"players": 3, "pieces": 8, "spin_limit": 60},
        {"players": 3, "pieces": 8, "eat_chance": 0.05},
    ],
    ids=str,
)
def test_the_margins_of_a_display_cover_the_truth(rules):
    def figures(**how):
        now = dreidel_odds.live(**rules, faces="NHN", **how)
        next_faces = [each.win_chance for each in now.if_next]
        return table_of([*now.win_chances, now.minutes_left, *now.luck, *next_faces])

    (truth, _), seeds = figures(method="exact"), 60
    runs = [figures(method="simulate", precision="display", seed=seed) for seed in range(seeds)]
    errors = np.array([abs(values - truth) / (margins + 1e-9) for values, margins in runs])
    assert binom.cdf((errors <= 1).sum(axis=0), seeds, 0.93).min() > 0.002
    assert 0.5 < errors.max() < 3


@pytest.mark.parametrize("rules", [{}, {"players": 6}, {"stacks": [9, 10, 11, 17]}], ids=str)
def test_a_display_plays_just_enough_games(rules):
    game = rules | {"faces": fair_faces(rules, 8)}
    shown = dreidel_odds.live(**game, precision="display")
    standard = dreidel_odds.live(**game, method="simulate", precision="standard")
    chances = [*shown.win_chances, *(each.win_chance for each in shown.if_next)]
    assert 0.0005 < max(chance.margin for chance in chances) <= 0.002
    assert shown.simulation.games <= standard.simulation.games
    assert dreidel_odds.live(**game) == dreidel_odds.live(**game, events=[]) == shown
    assert (
        dreidel_odds.live(**game, events=[], method="simulate", games=500).simulation.games == 500
    )


@pytest.mark.parametrize(
    ("rules", "widest"), [({"time_limit_minutes": 20}, 0.0071), ({"round_limit": 30}, 0.0045)]
)
def test_a_display_is_as_precise_under_a_limit(rules, widest):
    """These margins are release 1.1's."""
    for precision in ("standard", "display"):
        now = dreidel_odds.live(**rules, faces="GSH", precision=precision)
        chances = [*now.win_chances, *(each.win_chance for each in now.if_next)]
        assert max(chance.margin for chance in chances) <= widest


def test_a_display_is_exact_where_that_is_as_quick():
    assert dreidel_odds.live(players=2, faces="G", precision="display").method == "exact"
    out = dreidel_odds.live(stacks=[0, 19, 9, 9], pot=3, precision="display").if_next[-1]
    assert (out.face, out.win_chance[:2]) == ("shin", (0, 0))


def test_noise_is_never_the_biggest_swing():
    """While everyone throws gimel, each chance stays at a third. Noise may pass 1 time in 20."""
    game = {"preset": "speed", "players": 3, "spin_limit": 30, "method": "simulate", "games": 100}
    runs = [dreidel_odds.live(**game, faces="GGG" * 10, seed=n) for n in range(20)]
    assert [run.biggest_swing for run in runs].count(None) >= 17
    swing = dreidel_odds.live(**game, faces="GGG" * 10 + "SSG" * 2).biggest_swing
    assert (swing.spin > 10, swing.seat) == (True, 3)


@pytest.mark.slow
def test_twenty_players_with_thirty_pieces_are_followed(make_client):
    rules = {"players": 20, "pieces": 30}
    faces = fair_faces(rules, 500)
    now = answer(make_client(deadline_seconds=600).post("/v1/live", json=rules | {"faces": faces}))
    assert max(chance["margin"] for chance in now["win_chances"]) < 0.005
    swing = now["biggest_swing"]
    before, after = (
        dreidel_odds.live(**rules, faces=faces[: swing["spin"] - n], detail="position").stacks
        for n in (1, 0)
    )
    gain = after[swing["seat"] - 1] - before[swing["seat"] - 1]
    assert swing["change"] == pytest.approx(gain / 600, rel=0.5)
