"""Other meanings for the letters, in each question. `test_reference.py` has their known figures."""

import re
from typing import get_args

import pytest

from dreidel_odds.game.letters import Action
from tests.support.checks import (
    SMALL_REQUESTS,
    answer,
    ask_http,
    assert_problem,
    faults,
    mean_spins,
)

SMALL = "players=2&pieces=3"


def get(client, path):
    return answer(client.get(f"/v1/{path}"))


def changes(client, query):
    return {row["change"]: row for row in get(client, f"compare?{SMALL}&{query}")["rows"]}


def test_the_rules_are_said_plainly(client):
    query = "nun_does=everyone_pays&hey_does=take&hey_amount=2&shin_does=match_pot&last_letter=peh"
    assert (
        "Nun makes everyone pay 1 piece, gimel takes the pot, hey takes 2 pieces and peh pays as "
        "many as the pot holds."
    ) in get(client, f"odds?{SMALL}&{query}")["rules_text"]


def test_each_action_has_words_of_its_own(client):
    texts = {
        get(client, f"odds?{SMALL}&nun_does={does}")["rules_text"] for does in get_args(Action)
    }
    assert len(texts) == 8


@pytest.mark.parametrize("play", ["turns", "simultaneous"])
def test_peh_changes_the_words_and_no_figure(client, play):
    query = f"odds?{SMALL}&play={play}&shin_weight=2&double_stakes_minutes=1"
    shin, peh = get(client, query), get(client, f"{query}&last_letter=peh")
    assert peh.pop("rules_text") == shin.pop("rules_text").replace("shin", "peh")
    assert peh["variant"].pop("last_letter") == "peh"
    assert shin["variant"].pop("last_letter") == "shin"
    assert peh == shin


@pytest.mark.parametrize(
    ("query", "field", "way"),
    [
        ("shin_cost=pot", "shin_cost", "shin_does=match_pot"),
        ("nun_cost=1", "nun_cost", "nun_does"),
        ("gimel_amount=2", "gimel_amount", "`gimel_does=take`"),
        ("shin_does=match_pot&shin_cost=2", "shin_cost", "has no amount"),
        ("shin_does=match", "shin_does", "match_pot"),
        ("preset=speed&hey_does=take", "hey_does", "play=turns"),
    ],
)
def test_a_refusal_leads_the_way(client, query, field, way):
    assert way in faults(client.get(f"/v1/odds?{query}"))[field]


@pytest.mark.parametrize("question", ["odds", "compare", "luck", "live", "formula"])
def test_a_game_that_may_never_end_is_refused_by_every_question(client, question):
    endless = {"hey_does": "nothing", "gimel_does": "nothing", "shin_does": "take"}
    response = ask_http(client, question, SMALL_REQUESTS[question] | endless)
    assert_problem(response, 422, "endless_game")
    assert "spin_limit" in response.json["detail"]


@pytest.mark.parametrize("rule", ["eat_chance=0.1", "double_stakes_minutes=1", "refill=never"])
def test_matching_the_pot_needs_a_limit_where_the_pot_can_stay_empty(client, rule):
    path = f"odds?{SMALL}&shin_does=match_pot&{rule}"
    assert_problem(client.get(f"/v1/{path}"), 422, "endless_game")
    assert 1 < mean_spins(get(client, f"{path}&spin_limit=50")) < 50


def test_compare_has_rows_for_the_usual_meanings(client):
    rows = changes(client, "last_letter=peh")
    for change, rule in {
        "peh matches the pot": "shin_does=match_pot",
        "hey takes 1": "hey_does=take",
        "nun makes everyone pay 1": "nun_does=everyone_pays",
    }.items():
        assert rows[change]["mean_spins"] == mean_spins(get(client, f"odds?{SMALL}&{rule}"))
    assert not any("shin" in change for change in rows)


def test_compare_tries_no_rule_that_changes_nothing(client):
    rows = changes(client, "shin_does=match_pot&hey_does=take")
    assert not any(re.search("rounds down|costs|matches|takes 1", change) for change in rows)
    assert "nun makes everyone pay 1" in rows


@pytest.mark.parametrize("rule", ["eat_chance=0.1", "double_stakes_minutes=5", "refill=never"])
def test_an_endless_game_names_the_rule_that_makes_it_so(client, rule):
    (error,) = client.get(f"/v1/odds?shin_does=match_pot&{rule}").json["errors"]
    assert error["field"] == rule.partition("=")[0]


def test_compare_says_which_rows_may_never_end(client):
    row = changes(client, "shin_does=match_pot")["stakes double every 10 minutes"]
    assert (row["status"], row["mean_spins"]) == ("endless_game", None)
    assert "spin_limit" in row["detail"]


def test_a_table_says_which_cells_may_never_end(client):
    query = "player_counts=2&piece_counts=2,8&ante=2&refill_at=3&shin_does=match_pot"
    assert [cell["status"] for cell in get(client, f"table?{query}")["cells"]] == [
        "endless_game",
        "ok",
    ]


@pytest.mark.medium
@pytest.mark.parametrize("does", ["match_pot", "lose_all"])
def test_advice_keeps_the_letters_and_its_promise(client, does):
    advice = get(client, f"advice?players=3&minutes=5&shin_does={does}")
    kinds = {option["kind"] for option in advice["options"]}
    assert kinds > {"timer"}
    assert kinds.isdisjoint({"dearer_shin", "speed", "rising_stakes"})
    for option in advice["options"]:
        assert option["variant"]["shin_does"] == does
        odds = answer(client.post("/v1/odds", json=option["variant"]))
        assert odds["length"]["minutes"]["p90"] <= 5


@pytest.mark.parametrize("rule", ["shin_does=match_pot", "nun_does=lose_all", "hey_does=take"])
def test_formula_offers_no_form_that_does_not_hold(client, rule):
    found = get(client, f"formula?preset=zeilberger&a=45&b=38&{rule}")
    assert found["published"] is None
    assert found["fitted"] is None or abs(found["fitted"]["spins"] - found["exact_spins"]) < 0.01


def test_a_game_is_followed_under_its_own_letters(client):
    rules = {"players": 3, "pieces": 6, "nun_does": "everyone_pays", "shin_does": "match_pot"}
    game = rules | {"hey_does": "lose_all", "faces": "nun hey gimel"}
    live = answer(client.post("/v1/live", json=game))
    assert (live["stacks"], live["pot"], live["out"]) == ([3, 0, 13], 2, [2])
    odds = answer(client.post("/v1/odds", json=live["position"]))
    assert [chance["value"] for chance in live["win_chances"]] == pytest.approx(
        [seat["win_chance"]["value"] for seat in odds["seats"]]
    )
