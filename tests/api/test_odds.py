"""The shape and the promises of an answer."""

from fractions import Fraction

import pytest

from tests.support.checks import answer, assert_problem, win_chances


def test_a_summary_has_the_same_keys_with_nulls(client):
    full, summary = (
        answer(client.get(f"/v1/odds?players=2&detail={detail}")) for detail in ("full", "summary")
    )
    assert full.keys() == summary.keys()
    assert summary["length"]["distribution"] is None
    for part in (summary["length"], summary["first_out"]):
        for unit in ("spins", "minutes"):
            assert part[unit].keys() == full["length"]["spins"].keys()
            assert [name for name, value in part[unit].items() if value is not None] == ["mean"]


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


def test_the_advantage_belongs_to_whoever_spins_first_from_an_even_start(client):
    def advantage(query):
        return answer(client.get(f"/v1/odds?{query}"))["first_player_advantage"]

    assert advantage("players=2&turn=2")["value"] == pytest.approx(0.005685524806)
    assert advantage("stacks=10,10")["value"] == pytest.approx(0.005685524806)
    assert advantage("stacks=10,9") is advantage("stacks=9,9&pot=2") is None


def test_the_seat_gap_leaves_out_seats_that_are_out(client):
    odds = answer(client.get("/v1/odds?stacks=4,0,0,5&out=2&pot=3&turn=3"))
    assert odds["seat_gap"]["value"] == pytest.approx(0.502486344076 - 0.114207305041)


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
    assert [preset["name"] for preset in presets] == [
        "classic",
        "speed",
        "zeilberger",
        "gimel_shin",
    ]
    for preset in presets:
        odds = answer(client.post("/v1/odds", json=preset["variant"]))
        assert (odds["variant"], odds["rules_text"]) == (preset["variant"], preset["rules_text"])
