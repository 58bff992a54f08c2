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
    assert waiting["minutes"]["mean"]["value"] == waiting["spins"]["mean"]["value"] / 2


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
