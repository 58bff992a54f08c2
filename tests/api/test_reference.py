"""Known right answers, and the figures that others have published."""

import json
from pathlib import Path

import pytest

from tests.support.checks import answer, mean_spins, win_chances

CASES = [
    case
    for name in ("reference", "letters")
    for case in json.loads((Path(__file__).parents[1] / f"support/{name}.json").read_text())
]
NEEDS_A_JOB = ("classic 4 x 15", "classic 5 x 10")


def named(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])


def assert_margins_hold(odds, case, widened):
    """The reference has its own rounding: 12 digits, or 6 decimals for a large case."""
    estimates = [odds["length"]["spins"]["mean"], *(seat["win_chance"] for seat in odds["seats"])]
    expected = [case["expect"]["mean"], *case["expect"]["win_chances"]]
    for estimate, value in zip(estimates, expected, strict=True):
        rounding = 6e-7 if case.get("large") else 6e-12 * max(1, value)
        assert abs(estimate["value"] - value) <= widened * estimate["margin"] + rounding


@named([case for case in CASES if case["name"] not in NEEDS_A_JOB])
def test_exact(client, case):
    wants_fraction = "mean_fraction" in case["expect"]
    include = ["rounds"] * ("mean_rounds" in case["expect"])
    request = {**case["request"], "fractions": wants_fraction, "include": [*include, "ties"]}
    odds = answer(client.post("/v1/odds", json=request))
    length = odds["length"]
    found = length["spins"] | {
        "mean": mean_spins(odds),
        "mean_fraction": length["spins"]["mean"]["fraction"],
        "mean_minutes": length["minutes"]["mean"]["value"],
        "mean_rounds": length["rounds"]["mean"]["value"] if include else None,
        "first_out": odds["first_out"]["spins"]["mean"]["value"],
        "limit_chance": (length["limit_chance"] or {}).get("value"),
        "tie_chance": odds["tie_chance"]["value"],
        "all_in_chance": odds["all_in_chance"]["value"],
        "win_chances": win_chances(odds),
    }
    assert odds["method"] == "exact"
    for name in case["expect"].keys() - {"final_pieces"}:  # those are the luck question's
        expected = case["expect"][name]
        if name != "mean_fraction":
            expected = pytest.approx(expected, rel=case["tolerance"], abs=case["tolerance"])
        assert found[name] == expected
    assert_margins_hold(odds, case, widened=1)


@pytest.mark.medium
@named(CASES)
def test_simulated(client, case):
    request = {**case["request"], "method": "simulate", "games": 50_000}
    assert_margins_hold(answer(client.post("/v1/odds", json=request)), case, widened=2)


@pytest.mark.slow
@named([case for case in CASES if case["name"] == "classic 4 x 15"])
def test_exact_under_a_larger_budget(make_client, case):
    request = {**case["request"], "method": "exact", "detail": "summary"}
    odds = answer(make_client(budget=10).post("/v1/odds", json=request))
    assert_margins_hold(odds, case, widened=1)


def test_blatt_four_players_take_about_860_spins(client):
    odds = answer(client.get("/v1/odds?players=4&pieces=10"))
    assert round(mean_spins(odds), 2) == 855.97
    assert round(odds["length"]["minutes"]["mean"]["value"], 1) == 114.1
    assert round(win_chances(odds)[0], 4) == 0.2625
    assert odds["length"]["spins"]["p99"] == 3023


@pytest.mark.parametrize(
    ("extra_ante", "median", "mean"), [("never", 138, 180.97), ("each_round", 46, 58.88)]
)
def test_the_house_rules_page_gives_medians(client, extra_ante, median, mean):
    odds = answer(client.get(f"/v1/odds?players=2&extra_ante={extra_ante}"))
    assert (odds["length"]["spins"]["median"], round(mean_spins(odds), 2)) == (median, mean)


@pytest.mark.parametrize(("nuts", "minutes"), [(10, 28.10), (15, 69.33)])
def test_thanatipanonda_minutes(client, nuts, minutes):
    odds = answer(client.get(f"/v1/odds?preset=zeilberger&pieces={nuts}"))
    assert round(odds["length"]["minutes"]["mean"]["value"], 2) == minutes


def test_the_coin_game_of_isye_6644_lasts_17_and_a_half_cycles(client):
    odds = answer(client.get("/v1/odds?preset=coin_game&include=rounds"))
    assert round(odds["length"]["rounds"]["mean"]["value"], 6) == 17.540922
    assert round(mean_spins(odds), 2) == 34.58


def test_hillel_wayne_first_out_after_64_spins(client):
    odds = answer(client.get("/v1/odds?out_when=broke&detail=summary"))
    assert round(odds["first_out"]["spins"]["mean"]["value"], 3) == 63.714
