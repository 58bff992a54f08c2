"""The shape and the promises of an answer."""

import re
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings

from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.variant import FIELDS
from dreidel_odds.questions.odds import QUESTION
from tests.support.checks import answer, assert_problem, faults, mean_spins, win_chances
from tests.support.strategies import variants


def test_a_summary_has_the_same_keys_with_nulls(client):
    full, summary = (
        answer(client.get(f"/v1/odds?players=2&detail={detail}")) for detail in ("full", "summary")
    )
    assert full.keys() == summary.keys()
    assert summary["length"]["distribution"] is None
    for part in (summary["length"], summary["first_out"]):
        for unit in ("spins", "minutes"):
            assert part[unit].keys() == full["length"]["spins"].keys()
            given = [name for name, value in part[unit].items() if value is not None]
            assert given == ["mean", "margins"]
            assert set(part[unit]["margins"].values()) == {None}


@pytest.mark.parametrize("rules", ["", "&time_limit_minutes=20&method=simulate&games=5000"])
def test_the_figures_are_the_full_answer_without_its_curve(client, rules):
    query = f"/v1/odds?players=4&pieces=6{rules}"
    full, figures = answer(client.get(query)), client.get(f"{query}&detail=figures")
    assert answer(figures) == full | {"length": full["length"] | {"distribution": None}}
    assert len(figures.data) < 4000
    assert list(faults(client.get(f"{query}&detail=figures&include=every_spin"))) == ["include"]


@settings(max_examples=60)
@given(variants())
def test_a_variant_and_a_position_list_every_field_and_can_be_sent_back(client, variant):
    def shown(fields):
        quick = {"detail": "summary", "method": "simulate", "games": 100}
        return answer(client.post("/v1/odds", json=fields | quick))["variant"]

    first = shown(variant.as_fields())
    position = answer(client.post("/v1/live", json=first | {"detail": "position"}))["position"]
    for fields in filter(None, (first, position)):
        assert list(fields) == list(FIELDS)
        assert shown(fields) == fields


@pytest.mark.parametrize(
    "query",
    ["players=2", "players=2&pieces=1", "players=2&spin_limit=150", "method=simulate&games=500"],
)
def test_the_distribution_runs_to_p99_through_every_percentile(client, query):
    length = answer(client.get(f"/v1/odds?{query}"))["length"]
    chances = {point["spins"]: point["finished_chance"] for point in length["distribution"]}
    assert len(length["distribution"]) == len(chances) <= 200
    assert list(chances) == sorted(chances)
    assert list(chances.values()) == sorted(chances.values())
    assert max(chances) == length["spins"]["p99"]
    assert chances[length["spins"]["median"]] >= 0.5


@pytest.mark.parametrize(
    "query",
    [
        "preset=speed&players=3",
        "stacks=9,0,12,5&out=2&pot=4&turn=3",
        "players=7&pieces=3&time_limit_minutes=5&method=simulate&seed=9",
    ],
)
def test_the_variant_sent_back_gives_the_same_answer(client, make_client, query):
    first = answer(client.get(f"/v1/odds?{query}"))
    again = {**first["variant"], "method": first["method"], **(first["simulation"] or {})}
    assert answer(make_client(cpus=1).post("/v1/odds", json=again)) == first


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_no_one_is_first_in_simultaneous_play(client, method):
    odds = answer(client.get(f"/v1/odds?preset=speed&players=3&method={method}&games=100"))
    assert win_chances(odds) == [1 / 3] * 3
    assert odds["first_player_advantage"]["value"] == odds["seat_gap"]["value"] == 0
    assert odds["variant"]["hey_rounding"] is odds["variant"]["turn"] is None


@pytest.mark.parametrize("method", ["exact", "simulate"])
@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        ("pieces=4&time_limit_minutes=4", 0.122915591851),
        ("pieces=2&end_at=first_gimel&shin_cost=2", 0.510804492613),
        ("pieces=4", 0),
    ],
)
def test_the_chance_that_everyone_stays_in(client, method, rules, chance):
    odds = answer(client.get(f"/v1/odds?players=3&{rules}&method={method}&games=20000"))
    value, margin, _ = odds["all_in_chance"].values()
    assert abs(value - chance) <= 1.5 * margin + 1e-12


def test_the_advantage_belongs_to_whoever_spins_first_from_an_even_start(client):
    def advantage(query):
        return answer(client.get(f"/v1/odds?{query}"))["first_player_advantage"]

    assert advantage("players=2&turn=2")["value"] == pytest.approx(0.005685524806)
    assert advantage("stacks=10,10")["value"] == pytest.approx(0.005685524806)
    assert advantage("stacks=10,9") is advantage("stacks=9,9&pot=2") is None


def test_the_seat_gap_leaves_out_seats_that_are_out(client):
    odds = answer(client.get("/v1/odds?stacks=4,0,0,5&out=2&pot=3&turn=3"))
    assert odds["seat_gap"]["value"] == pytest.approx(0.502486344076 - 0.114207305041)


@pytest.mark.medium
@pytest.mark.parametrize("extra", ["", "&extra_ante=each_round", "&time_limit_minutes=20"])
def test_fractions_reach_two_players_with_ten_pieces(client, extra):
    odds = answer(client.get(f"/v1/odds?players=2&fractions=true{extra}"))
    spins, minutes = (Fraction(odds["length"][u]["mean"]["fraction"]) for u in ("spins", "minutes"))
    wins = [Fraction(seat["win_chance"]["fraction"]) for seat in odds["seats"]]
    assert float(spins) == odds["length"]["spins"]["mean"]["value"]
    assert minutes == spins * 8 / 60
    assert sum(wins) == 1
    assert Fraction(odds["first_player_advantage"]["fraction"]) == wins[0] - Fraction(1, 2)


def test_one_piece_each_in_fractions(client):
    odds = answer(client.get("/v1/odds?players=2&pieces=1&fractions=true"))
    assert odds["length"]["spins"]["mean"]["fraction"] == "20/9"
    assert odds["seats"][0]["win_chance"]["fraction"] == "37/68"


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("players=6&method=exact", "method=simulate"),
        ("method=simulate&games=1000000000", "fewer games"),
        ("players=64&pieces=1000", "fewer players"),
        ("players=3&fractions=true", "600 positions"),
        ("players=8&fractions=true", "600 positions"),
        ("players=2&spin_limit=1000000&fractions=true", "600 positions"),
    ],
)
def test_over_budget_says_what_to_do_instead(client, query, advice):
    response = client.get(f"/v1/odds?{query}")
    assert_problem(response, 422, "over_budget")
    assert advice in response.json["detail"]


def test_presets_are_valid_requests(client):
    presets = answer(client.get("/v1/presets"))["presets"]
    assert [preset["name"] for preset in presets] == list(PRESETS)
    for preset in presets:
        odds = answer(client.post("/v1/odds", json=preset["variant"]))
        assert (odds["variant"], odds["rules_text"]) == (preset["variant"], preset["rules_text"])


@pytest.mark.parametrize("detail", ["full", "summary"])
@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_include_fills_keys_and_changes_no_figure(client, method, detail):
    query = f"/v1/odds?players=3&pieces=4&method={method}&games=2000&detail={detail}"
    plain, odds = answer(client.get(query)), answer(client.get(f"{query}&include=rounds"))
    rounds = odds["length"]["rounds"]
    assert plain["length"]["rounds"] is plain["tie_chance"] is None
    assert rounds.keys() == odds["length"]["spins"].keys()
    assert 1 / 3 < rounds["mean"]["value"] / mean_spins(odds) < 0.55
    for part, unit in product(("length", "first_out"), ("spins", "minutes")):
        figures, margins = odds[part][unit], odds[part][unit].pop("margins")
        assert margins.keys() == figures.keys() - {"mean"}
        assert {margin is None for margin in margins.values()} == {detail == "summary"}
        expected = plain[part][unit]
        del expected["margins"]
        assert figures.pop("mean") == pytest.approx(expected.pop("mean"), abs=1e-8)
        assert figures == pytest.approx(expected)


def test_the_margins_are_in_the_units_of_their_figures(client):
    query = "/v1/odds?players=3"
    exact = answer(client.get(query))["length"]
    length = answer(client.get(f"{query}&method=simulate&games=2000"))["length"]
    assert exact["minutes"]["margins"]["median"] == 0
    for name, margin in length["spins"]["margins"].items():
        assert abs(length["spins"][name] - exact["spins"][name]) <= 2 * margin
        assert 0 < margin < 0.3 * length["spins"][name]
        assert length["minutes"]["margins"][name] == pytest.approx(margin * 8 / 60, rel=0.002)


def test_a_round_limit_has_a_limit_chance(client):
    def limit_chance(limit):
        return answer(client.get(f"/v1/odds?players=2&pieces=4&{limit}"))["length"]["limit_chance"]

    assert limit_chance("round_limit=9")["value"] == pytest.approx(
        limit_chance("spin_limit=18")["value"]
    )
    assert limit_chance("end_at=first_gimel") is None


def test_a_target_margin_is_met_and_its_games_give_the_answer_again(client):
    odds = answer(client.get("/v1/odds?players=6&target_margin=0.05%25"))
    assert 0.0002 < max(seat["win_chance"]["margin"] for seat in odds["seats"]) <= 0.0005
    assert answer(client.post("/v1/odds", json={"players": 6} | odds["simulation"])) == odds
    assert answer(client.get("/v1/odds?players=2&target_margin=0.000001"))["method"] == "exact"


def test_a_margin_out_of_reach_names_one_within_it(make_client):
    client = make_client(budget=0.02)
    refused = client.get("/v1/odds?players=8&target_margin=0.000001")
    assert_problem(refused, 422, "over_budget")
    advised = re.search(r"target_margin=[\d.]*\d", refused.json["detail"])[0]
    answer(client.get(f"/v1/odds?players=8&{advised}"))


@pytest.mark.parametrize("route", ["odds", "table", "compare"])
def test_a_target_margin_is_refused_beside_games(client, route):
    found = faults(client.get(f"/v1/{route}?target_margin=0.01&games=500"))
    assert list(found) == ["target_margin"]


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"include": ["rounds", "ties"], "precision": "display"},
        {"target_margin": 0.01, "detail": "figures"},
        {"preset": "speed", "round_limit": 5, "fractions": True},
    ],
)
def test_the_fields_that_a_job_stores_ask_the_same_again(fields):
    request = QUESTION.read(fields)
    assert QUESTION.read(request.as_fields()) == request
