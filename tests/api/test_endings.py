"""How a game ends: in a tie, and by which spin."""

from fractions import Fraction
from itertools import pairwise

import pytest

import dreidel_odds
from tests.support.checks import answer, faults, mean_spins


def odds(client, query):
    return answer(client.get(f"/v1/odds?{query}"))


def test_a_tie_has_an_exact_fraction(client):
    # After one spin the two are level only if it was a nun.
    tie = odds(client, "players=2&spin_limit=1&include=ties&fractions=true")["tie_chance"]
    assert Fraction(tie["fraction"]) == tie["value"] == 1 / 4


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_a_game_played_out_is_never_tied(client, method):
    found = odds(client, f"players=2&include=ties&method={method}&games=100")
    assert found["tie_chance"] == {"value": 0, "margin": 0, "fraction": None}
    assert "tie" not in found["rules_text"]


def test_ties_are_given_only_when_asked_for(client):
    assert odds(client, "players=2&spin_limit=5")["tie_chance"] is None


@pytest.mark.parametrize(
    "stop", ["spin_limit=9", "round_limit=3", "end_at=first_out", "end_at=first_gimel"]
)
def test_both_engines_and_luck_agree_on_ties(client, stop):
    rules = f"players=3&pieces=4&{stop}"
    exact = odds(client, f"{rules}&include=ties&method=exact")
    assert "until just one throws gimel" in exact["rules_text"]
    for found in (
        odds(client, f"{rules}&include=ties&method=simulate&games=20000"),
        answer(client.get(f"/v1/luck?{rules}&games=20000")),
    ):
        tie = found["tie_chance"]
        assert abs(tie["value"] - exact["tie_chance"]["value"]) <= 2 * tie["margin"] < 0.02


@pytest.mark.parametrize("method", ["exact", "simulate"])
@pytest.mark.parametrize("include", ["", "every_spin"])
@pytest.mark.parametrize("limit", [30, 1_000_000])
def test_a_limit_is_the_last_point(client, method, include, limit):
    query = f"players=2&pieces=4&spin_limit={limit}&method={method}&games=500&include={include}"
    points = odds(client, query)["length"]["distribution"]
    assert (points[-1]["spins"], points[-1]["finished_chance"]) == (limit, 1)
    for earlier, later in pairwise(points):
        assert earlier["spins"] < later["spins"]
        assert earlier["finished_chance"] <= later["finished_chance"]


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_every_spin_and_every_round_reach_all_but_a_thousandth(client, method):
    found = odds(client, f"players=2&include=every_spin,rounds&method={method}&games=20000")
    for name, unit in (("distribution", "spins"), ("rounds_distribution", "rounds")):
        points = found["length"][name]
        assert [point[unit] for point in points] == list(range(len(points)))
        assert points[-2]["finished_chance"] < 0.999 <= points[-1]["finished_chance"] + 1e-12
    still_going = sum(1 - point["finished_chance"] for point in found["length"]["distribution"])
    assert still_going == pytest.approx(mean_spins(found), rel=0.02)


def test_a_very_long_game_is_thinned(client):
    query = "players=2&pieces=150&include=every_spin&method=simulate&games=2000"
    points = odds(client, query)["length"]["distribution"]
    assert 19_900 < len(points) <= 20_000
    assert points[-1]["finished_chance"] >= 0.999


def test_a_summary_has_no_distribution_to_give(client):
    assert "detail" in faults(client.get("/v1/odds?include=every_spin&detail=summary"))["include"]


def test_the_distribution_comes_as_rows():
    rows = dreidel_odds.odds(players=2, spin_limit=3).to_rows("distribution")
    assert rows[-1] == {"spins": 3, "minutes": 0.4, "finished_chance": 1}
    with pytest.raises(dreidel_odds.Problem, match="no distribution"):
        dreidel_odds.odds(players=2, detail="summary").to_rows("distribution")


def test_a_game_that_no_one_leaves_is_sure_to_reach_its_limit(client):
    found = answer(client.get("/v1/odds?loan=1&spin_limit=20&method=simulate&games=100"))
    assert found["length"]["limit_chance"] == {"value": 1, "margin": 0, "fraction": None}
