import numpy as np
import pytest

from tests.support.checks import answer, assert_problem, faults


def luck(client, query):
    return answer(client.get(f"/v1/luck?{query}"))


def values(rows, key):
    return [row[key]["value"] for row in rows]


def test_an_answer_s_rules_games_and_seed_give_it_again(client):
    first = luck(client, "players=3&pieces=4&round_limit=2&seed=7")
    given = {name: value for name, value in first["variant"].items() if value is not None}
    assert answer(client.get("/v1/luck", query_string=given | first["simulation"])) == first
    assert luck(client, "games=100&seed=1")["pot"] != luck(client, "games=100&seed=2")["pot"]


def test_waiting_has_the_keys_of_a_length_and_keeps_the_pace(client):
    waiting = luck(client, "players=3&pieces=3&seconds_per_spin=30&games=1000")["waiting"]
    length = answer(client.get("/v1/odds?players=3&pieces=3"))["length"]
    assert waiting["spins"].keys() == waiting["minutes"].keys() == length["spins"].keys()
    assert waiting["minutes"]["median"] == waiting["spins"]["median"] / 2
    assert waiting["minutes"]["mean"]["value"] == pytest.approx(
        waiting["spins"]["mean"]["value"] / 2
    )


def test_the_margins_of_the_waiting_time_s_percentiles_hold_a_larger_sample_s(client):
    query = "players=3&pieces=4&games="
    few, many = (luck(client, query + games)["waiting"]["spins"] for games in ("400", "100000"))
    for name, margin in few["margins"].items():
        assert abs(few[name] - many[name]) <= 1.5 * margin
        assert many["margins"][name] < margin


def test_a_case_that_never_comes_up_is_null(client):
    found = luck(client, "hey_weight=0&spin_limit=3&games=1000")
    assert [face["chance"] for face in found["faces"]] == [1 / 3, 1 / 3, 0, 1 / 3]
    assert found["faces"][2]["mean_gain"] is None
    assert found["comeback_chance"] is found["leader_win_chance"] is None
    assert found["first_out_by_shin_chance"] is None


def test_the_leader_is_noted_only_in_a_game_that_goes_on(client):
    query = "time_limit_minutes=20&games=100&leader_minutes="
    assert luck(client, query + "19.99")["leader_win_chance"]["value"] > 0.8
    assert luck(client, query + "20")["leader_win_chance"] is None


def test_a_game_that_is_already_over(client):
    found = luck(client, "stacks=0,7,0&out=1,3&pot=2")
    assert found["pot"] == {"mean": None, "peak": None}
    assert values(found["seats"], "final_pieces") == [0, 9, 0]
    assert values(found["ranks"], "final_pieces") == [9, 0, 0]


def test_what_the_rules_settle_has_no_margin(client):
    found = luck(client, "players=2&pieces=4&games=100")
    settled = [
        found["faces"][0]["mean_gain"],
        *(rank["final_pieces"] for rank in found["ranks"]),
        found["someone_empty_handed_chance"],
        found["waiting"]["spins"]["mean"],
    ]
    assert [(each["value"], each["margin"]) for each in settled] == [
        (n, 0) for n in (0, 8, 0, 1, 0)
    ]


def test_seats_that_nothing_tells_apart_get_the_same(client):
    seats = luck(client, "preset=speed&games=100")["seats"]
    assert values(seats, "final_pieces") == [8] * 4
    assert values(seats, "empty_handed_chance") == [0.75] * 4


@pytest.mark.parametrize(
    "query", ["leader_minutes=0", "leader_minutes=soon", "games=99", "method=exact", "seed=-1"]
)
def test_what_luck_refuses(client, query):
    assert list(faults(client.get(f"/v1/luck?{query}"))) == [query.partition("=")[0]]


def test_too_much_work_is_refused_with_a_remedy(client):
    response = client.get("/v1/luck?players=64&pieces=1000")
    assert_problem(response, 422, "over_budget")
    assert "fewer players or pieces" in response.json["detail"]


def test_the_first_one_s_wait_counts_only_the_games_in_which_there_is_one(client):
    found = luck(client, "players=5&pieces=25&time_limit_minutes=20&games=50000")
    before_the_last_spin = answer(client.get("/v1/odds?players=5&pieces=25&spin_limit=149"))
    share = 1 - before_the_last_spin["all_in_chance"]["value"]
    wait, over_all = found["first_out_wait_minutes"], found["waiting"]["minutes"]["mean"]
    assert share < 0.15
    assert wait["value"] == pytest.approx(over_all["value"] / share, abs=2 * wait["margin"])
    assert luck(client, "players=2&games=100")["first_out_wait_minutes"] is None


@pytest.mark.parametrize(
    "query", ["players=2&precision=display", "players=20&precision=display", "players=9&games=500"]
)
def test_where_the_winner_takes_all_the_figures_are_those_of_the_odds(client, query):
    found, odds = luck(client, query), answer(client.get(f"/v1/odds?{query}"))
    wins, total = np.array(values(odds["seats"], "win_chance")), 10 * len(odds["seats"])
    rounding = odds["seats"][0]["win_chance"]["margin"] / 100
    for key, implied in {"empty_handed_chance": 1 - wins, "out_chance": 1 - wins}.items():
        assert values(found["seats"], key) == pytest.approx(implied, abs=rounding)
    pieces = values(found["seats"], "final_pieces")
    assert pieces == pytest.approx(total * wins, abs=total * rounding)
    length, first_out = (odds[key]["minutes"]["mean"]["value"] for key in ("length", "first_out"))
    assert found["waiting"]["minutes"]["mean"]["value"] == pytest.approx(length - first_out, 1e-4)
    assert (found["first_out_wait_minutes"] or {"value": 0})["value"] < length


@pytest.mark.parametrize("rule", ["loan=1", "out_when=never"])
def test_where_no_one_is_ever_out_there_are_no_exits(client, rule):
    found = luck(client, f"stacks=2,0,3,1&pot=2&out=2&spin_limit=30&games=100&{rule}")
    assert found["waiting"] is found["first_out_wait_minutes"] is None
    assert found["first_out_by_shin_chance"] is None
    chances = [
        (seat["out_chance"]["value"], seat["out_chance"]["margin"]) for seat in found["seats"]
    ]
    assert chances == [(0, 0), (1, 0), (0, 0), (0, 0)]
