import pytest

from tests.support.checks import answer, faults


def options_for(client, query):
    options = answer(client.get(f"/v1/advice?{query}"))["options"]
    assert len({option["kind"] for option in options}) == len(options) <= 4
    return {option["kind"]: option for option in options}


def finish_chance(client, variant, minutes):
    timed = answer(client.post("/v1/odds", json=variant | {"time_limit_minutes": minutes}))
    return 1 - timed["length"]["limit_chance"]["value"]


@pytest.mark.parametrize(("players", "minutes"), [(2, 5), (2, 120), (3, 20), (5, 20), (10, 60)])
def test_each_option_fits_with_the_largest_stake_that_does(client, players, minutes):
    options = options_for(client, f"players={players}&minutes={minutes}")
    timer = options.pop("timer")
    assert timer["variant"]["time_limit_minutes"] == minutes
    assert timer["finish_chance"] == timer["finish_chance_if_slow"] == 1
    assert "speed" not in options
    for option in options.values():
        variant = option["variant"]
        assert variant["extra_ante"] != "after_last_seat"
        assert finish_chance(client, variant, minutes) >= 0.9
        assert finish_chance(client, variant | {"pieces": variant["pieces"] + 1}, minutes) < 0.903
        slow = finish_chance(client, variant | {"seconds_per_spin": 12}, minutes)
        assert option["finish_chance_if_slow"] == pytest.approx(slow, abs=0.01)


def test_five_players_are_not_told_to_play_with_two_or_three_pieces(client):
    assert "stake" not in options_for(client, "players=5&minutes=20")


def test_four_players_are_offered_the_shin_that_levels_their_seats(client):
    options = options_for(client, "players=4&minutes=20")
    fairest = min(options.values(), key=lambda option: option["seat_gap"])
    assert (fairest["variant"]["shin_cost"], fairest["variant"]["pieces"]) == (5, 10)


def test_the_summary_says_when_more_dreidels_would_help(client):
    def summary(query):
        return answer(client.get(f"/v1/advice?players=4&minutes=15&{query}"))["summary"]

    assert "With 4 dreidels, one each, Speed Dreidel would fit." in summary("dreidels=3")
    assert "Speed" not in summary("dreidels=4")
    assert "Speed" not in summary("pieces=30")  # too slow even so


def test_an_option_can_be_reproduced(client):
    for option in options_for(client, "players=5&minutes=20").values():
        request = option["variant"] | {name: option[name] for name in ("method", "games", "seed")}
        odds = answer(client.post("/v1/odds", json=request))
        assert option["median_minutes"] == odds["length"]["minutes"]["median"]
        assert option["seat_gap"] == odds["seat_gap"]["value"]
        assert option["rules_text"] == odds["rules_text"]


def test_speed_dreidel_needs_a_dreidel_each(client):
    assert "speed" in options_for(client, "players=4&minutes=15&dreidels=4")
    assert "speed" not in options_for(client, "players=4&minutes=15&dreidels=3")


def test_given_rules_and_the_supply_of_pieces_hold(client):
    query = "players=3&minutes=30&shin_cost=1&hey_rounding=down&max_total_pieces=20&dreidels=3"
    options = options_for(client, query)
    assert options.keys() == {"stake", "extra_ante", "timer"}
    for option in options.values():
        variant = option["variant"]
        assert (variant["shin_cost"], variant["hey_rounding"]) == (1, "down")
        assert variant["pieces"] <= 6


def test_a_given_stake_stays(client):
    options = options_for(client, "players=2&minutes=20&pieces=10")
    assert "stake" not in options
    assert {option["variant"]["pieces"] for option in options.values()} == {10}


def test_when_nothing_fits_it_says_so_and_offers_the_timer(client):
    advice = answer(client.get("/v1/advice?players=10&minutes=5"))
    assert advice["summary"].startswith("None of the rules tried")
    assert [option["kind"] for option in advice["options"]] == ["timer"]


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("players=4", "minutes"),
        ("minutes=0.05", "minutes"),
        ("minutes=20&max_total_pieces=3", "max_total_pieces"),
        ("minutes=20&pieces=10&max_total_pieces=39", "max_total_pieces"),
        ("minutes=20&preset=speed", "dreidels"),
        ("minutes=20&time_limit_minutes=30", "time_limit_minutes"),
        ("minutes=20&stacks=3,4", "stacks"),
    ],
)
def test_what_advice_refuses(client, query, field):
    assert list(faults(client.get(f"/v1/advice?{query}"))) == [field]


@pytest.mark.parametrize("limit", ["time_limit_minutes=20", "spin_limit=10"])
def test_a_given_limit_gets_a_family_sized_stake(client, limit):
    (option,) = answer(client.get(f"/v1/advice?players=2&minutes=20&{limit}"))["options"]
    assert (option["kind"], option["variant"]["pieces"]) == ("timer", 10)
