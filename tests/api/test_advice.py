from urllib.parse import urlencode

import pytest
from click.testing import CliRunner

from dreidel_odds.cli import main
from tests.support.checks import answer, faults

STEEP = "nun_does=everyone_pays&shin_does=match_pot"


def options_for(client, query):
    options = answer(client.get(f"/v1/advice?{query}"))["options"]
    assert len({option["kind"] for option in options}) == len(options) <= 5
    return {option["kind"]: option for option in options}


def finish_chance(client, variant, minutes, games=200_000):
    timer = {"time_limit_minutes": minutes, "detail": "summary", "games": games}
    timed = answer(client.post("/v1/odds", json=variant | timer))
    return 1 - timed["length"]["limit_chance"]["value"]


@pytest.mark.medium
@pytest.mark.parametrize(("players", "minutes"), [(2, 5), (2, 120), (3, 20), (5, 20), (10, 60)])
def test_each_option_fits_with_the_largest_stake_that_does(client, players, minutes):
    options = options_for(client, f"players={players}&minutes={minutes}")
    assert sum(option["is_harsh"] for option in options.values()) <= 1
    for timed in map(options.pop, ("timer", "lending")):
        assert timed["variant"]["time_limit_minutes"] == minutes
        assert timed["finish_chance"] == timed["finish_chance_if_slow"] == 1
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
    fairest = options["dearer_shin"]
    assert fairest["seat_gap"] < 0.01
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
    assert options.keys() >= {"rising_stakes", "timer", "lending"}
    assert options.keys().isdisjoint({"dearer_shin", "speed"})
    for option in options.values():
        variant = option["variant"]
        assert (variant["shin_cost"], variant["hey_rounding"]) == (1, "down")
        assert variant["pieces"] <= 6


def test_a_given_stake_stays(client):
    options = options_for(client, "players=2&minutes=20&pieces=10")
    assert "stake" not in options
    assert {option["variant"]["pieces"] for option in options.values()} == {10}


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("players=10&minutes=5", "someone would typically be out within a minute"),
        (f"players=6&minutes=20&{STEEP}", "someone would typically be out within 2 minutes"),
        ("minutes=20&shin_does=match_pot&eat_chance=0.1", "might never end"),
    ],
)
def test_when_only_timers_are_offered_the_summary_says_why(client, query, why):
    advice = answer(client.get(f"/v1/advice?{query}"))
    assert {option["kind"] for option in advice["options"]} == {"timer", "lending"}
    assert why in advice["summary"]


def test_a_game_that_is_typically_short_but_often_late_is_called_so(client):
    summary = answer(client.get(f"/v1/advice?players=6&pieces=12&minutes=20&{STEEP}"))["summary"]
    assert "typically ends within 11 minutes, and runs late too often" in summary


@pytest.mark.medium
def test_five_children_with_sixty_coins_are_told_to_lend(client):
    options = options_for(client, "players=5&minutes=25&max_total_pieces=60")
    assert list(options) == ["lending", "rising_stakes", "timer", "dearer_shin"]
    assert [option["is_harsh"] for option in options.values()] == [False, False, False, True]
    lending = options["lending"]
    assert lending["variant"].items() >= {"pieces": 12, "loan": 1, "time_limit_minutes": 25}.items()
    assert lending["tie_chance"] == pytest.approx(0.09, abs=0.01)
    for option in options.values():
        luck = answer(client.post("/v1/luck", json=option["variant"] | {"games": 5000, "seed": 3}))
        chance = luck["someone_empty_handed_chance"]
        margin = chance["margin"] + option["someone_empty_handed_chance_margin"]
        assert option["someone_empty_handed_chance"] == pytest.approx(chance["value"], abs=margin)
        assert option["someone_empty_handed_chance_margin"] < 0.01


@pytest.mark.medium
def test_the_printed_options_give_what_differs_and_what_it_costs():
    line = "advice --players 5 --minutes 25 --max-total-pieces 60"
    printed = " ".join(CliRunner().invoke(main, line).stdout.split())
    assert "1. Lending: 12 pieces each, 60 in all. The richest lends 1 piece. Stop after" in printed
    assert "Shin costs 7. This is harsh: someone is typically out after 1.6 minutes." in printed
    assert printed.count("Someone goes home with nothing in") == 4
    assert printed.count("gimel takes the pot") == printed.count("If there is a tie") == 1


@pytest.mark.medium
@pytest.mark.parametrize(
    ("query", "first", "last"),
    [
        ("players=3&minutes=10&end_at=first_out", "stake", "extra_ante"),
        ("players=5&minutes=20&dreidels=5", "timer", "speed"),
        ("players=5&minutes=20&time_limit_minutes=20&pieces=8", "timer", "lending"),
        ("players=5&minutes=20&time_limit_minutes=20&pieces=3", "lending", "timer"),
    ],
)
def test_the_order_of_the_options(client, query, first, last):
    kinds = list(options_for(client, query))
    assert (kinds[0], kinds[-1]) == (first, last)


@pytest.mark.parametrize(
    "rule", ["out_when=broke", "end_at=first_out", "loan=0", "loan=2", "preset=speed&dreidels=3"]
)
def test_lending_is_not_offered_against_the_family_s_rules(client, rule):
    assert list(options_for(client, f"players=3&minutes=5&spin_limit=9&{rule}")) == ["timer"]


@pytest.mark.parametrize(
    "query",
    [
        "minutes=5&spin_limit=9&preset=zeilberger",
        "minutes=400&time_limit_minutes=400&players=2&pieces=4",
    ],
)
def test_lending_is_offered_over_a_preset_and_beside_a_long_timer(client, query):
    timer, lending = map(options_for(client, query).get, ("timer", "lending"))
    assert lending["variant"] == timer["variant"] | {"loan": 1, "out_when": "never"}


@pytest.mark.medium
def test_the_longest_game_with_lending_is_still_played_for_its_empty_hands(client):
    query = "minutes=10000&time_limit_minutes=10000&seconds_per_spin=4&players=3&pieces=4"
    lending = options_for(client, query)["lending"]
    assert lending["someone_empty_handed_chance"] < 0.05
    assert lending["someone_empty_handed_chance_margin"] < 0.05


@pytest.mark.parametrize("rule", ["loan=1", "out_when=never"])
def test_rules_that_put_no_one_out_get_a_timer_and_the_stake_that_it_calls_for(client, rule):
    timer = options_for(client, f"players=5&minutes=20&{rule}")["timer"]["variant"]
    assert (timer["time_limit_minutes"], timer["pieces"]) == (20, 15)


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


@pytest.mark.parametrize("limit", ["time_limit_minutes=15", "spin_limit=10", "round_limit=5"])
def test_a_limit_that_fits_is_kept_with_a_family_sized_stake_and_no_new_timer(client, limit):
    options = options_for(client, f"players=2&minutes=20&{limit}")
    assert list(options) == ["timer", "lending"]
    for option in options.values():
        timer = 15 if limit.startswith("time") else None
        assert (option["variant"]["time_limit_minutes"], option["variant"]["pieces"]) == (timer, 10)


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


@pytest.mark.medium
def test_a_timer_too_long_to_judge_with_lending_still_gets_advice(client):
    found = client.get("/v1/advice?players=64&minutes=2000&time_limit_minutes=2000").json
    assert [option["kind"] for option in found["options"]] == ["timer"]
