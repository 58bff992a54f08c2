import re
from urllib.parse import urlencode

import pytest
from click.testing import CliRunner

from dreidel_odds.cli import main
from tests.support.checks import answer, faults


def options_for(client, query):
    options = answer(client.get(f"/v1/advice?{query}"))["options"]
    assert len({option["kind"] for option in options}) == len(options) <= 4
    return {option["kind"]: option for option in options}


def finish_chance(client, variant, minutes, games=200_000):
    timer = {"time_limit_minutes": minutes, "detail": "summary", "games": games}
    timed = answer(client.post("/v1/odds", json=variant | timer))
    return 1 - timed["length"]["limit_chance"]["value"]


@pytest.mark.medium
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
        if option["kind"] == "rising_stakes":  # they have a set stake, and choose their pace
            continue
        assert finish_chance(client, variant | {"pieces": variant["pieces"] + 1}, minutes) < 0.903
        slow = finish_chance(client, variant | {"seconds_per_spin": 12}, minutes)
        assert option["finish_chance_if_slow"] == pytest.approx(slow, abs=0.01)


def test_five_players_are_not_told_to_play_with_two_or_three_pieces(client):
    assert "stake" not in options_for(client, "players=5&minutes=20")


def test_four_players_are_offered_the_shin_that_levels_their_seats(client):
    options = options_for(client, "players=4&minutes=20")
    fairest = min(options.values(), key=lambda option: option["seat_gap"])
    assert (fairest["variant"]["shin_cost"], fairest["variant"]["pieces"]) == (5, 10)


@pytest.mark.medium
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
    assert options.keys() == {"stake", "extra_ante", "rising_stakes", "timer"}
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
        ("minutes=20&include=rounds", "include"),
        ("minutes=20&stacks=3,4", "stacks"),
    ],
)
def test_what_advice_refuses(client, query, field):
    assert list(faults(client.get(f"/v1/advice?{query}"))) == [field]


@pytest.mark.parametrize("limit", ["time_limit_minutes=20", "spin_limit=10", "round_limit=5"])
def test_a_given_limit_gets_a_family_sized_stake(client, limit):
    (option,) = answer(client.get(f"/v1/advice?players=2&minutes=20&{limit}"))["options"]
    assert (option["kind"], option["variant"]["pieces"]) == ("timer", 10)


def test_a_given_timer_that_fits_is_kept(client):
    (option,) = options_for(client, "players=5&minutes=20&time_limit_minutes=15").values()
    assert option["variant"]["time_limit_minutes"] == 15


@pytest.mark.medium
def test_rising_stakes_come_first_in_the_answer_and_in_the_printed_lines(client):
    advice = answer(client.get("/v1/advice?players=6&minutes=20"))
    assert [option["kind"] for option in advice["options"]] == ["rising_stakes", "timer"]
    rising = advice["options"][0]["variant"]
    assert (rising["pieces"], rising["double_stakes_minutes"]) == (15, 4)
    printed = CliRunner().invoke(main, "advice --players 6 --minutes 20").stdout
    assert "\n1. Rising stakes: " in printed
    _, timer = re.findall(r"The best seat beats the worst by ([\d.]+) ± ([\d.]+) points", printed)
    gap, margin = map(float, timer)
    assert gap == pytest.approx(100 * advice["options"][1]["seat_gap"], abs=margin)


@pytest.mark.parametrize(
    ("players", "limit"), [(10, "spin_limit=9"), (11, "spin_limit=9"), (11, "")]
)
def test_a_crowd_is_pointed_to_a_party(client, players, limit):
    advice = answer(client.get(f"/v1/advice?players={players}&minutes=2&pieces=15&{limit}"))
    assert ("plan a party" in advice["summary"]) == advice["suggests_party"] == (players > 10)


@pytest.mark.slow
@pytest.mark.parametrize(("minutes", "next_slower"), [(45, 10), (120, 30)])
def test_rising_stakes_give_ten_players_a_real_game(client, minutes, next_slower):
    options = options_for(client, f"players=10&minutes={minutes}")
    option = options["rising_stakes"]
    variant = option["variant"]
    assert option["median_minutes"] > minutes / 2
    assert variant["time_limit_minutes"] is None
    assert variant["double_stakes_minutes"] < next_slower
    changes = [{}, {"double_stakes_minutes": next_slower}, {"seconds_per_spin": 12}]
    offered, slower_rise, slow = (
        finish_chance(client, variant | c, minutes, 5000) for c in changes
    )
    assert offered >= 0.9 > slower_rise
    assert option["finish_chance_if_slow"] == pytest.approx(slow, abs=0.01)


def test_rising_stakes_are_offered_only_when_they_would_be_felt(client):
    quick = "players=2&pieces=2&minutes=60&nun_weight=0"
    assert "rising_stakes" not in options_for(client, quick)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        {"extra_ante": "own_turn", "opening_pot": 5, "ante": 2, "refill_at": 3},
        {"refill": "never", "hey_rounding": "down", "out_when": "broke", "eat_chance": 0.1},
        {"end_at": "first_out", "shin_cost": 2, "gimel_weight": 2},
        {"end_at": "first_gimel"},
        {"round_limit": 40},
        {"double_stakes_minutes": 1.5},
    ],
    ids=",".join,
)
def test_every_option_keeps_the_house_rules_with_a_family_sized_stake(client, rules):
    query = urlencode(rules | {"players": 3, "minutes": 10, "dreidels": 3})
    options = options_for(client, query)
    assert len(options) > 1
    for option in options.values():
        assert option["variant"].items() >= rules.items()
        assert option["variant"]["pieces"] <= 40
        assert option["finish_chance"] >= 0.9


def test_the_house_s_pot_comes_out_of_the_supply(client):
    query = "preset=coin_game&minutes=30&max_total_pieces="
    options = options_for(client, query + "9")
    assert max(option["variant"]["pieces"] for option in options.values()) == 3
    assert "at least 4" in faults(client.get(f"/v1/advice?{query}3"))["max_total_pieces"]
