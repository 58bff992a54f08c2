"""Every rule has its words, and a rules card says what the rules text does."""

import pytest

from dreidel_odds.game.describe import describe, rules_card
from dreidel_odds.game.letters import WITH_AN_AMOUNT
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.variant import FIELDS
from dreidel_odds.game.wording import WORDING, phrase


def test_every_field_and_every_choice_has_words():
    choices = {name: getattr(field.values, "words", ()) for name, field in FIELDS.items()}
    worded = {name: tuple(each.value for each in rule.choices) for name, rule in WORDING.items()}
    assert worded == choices | {"preset": tuple(PRESETS)}


def test_just_the_actions_with_an_amount_have_a_label_for_it():
    labelled = {each.value for each in WORDING["nun_does"].choices if each.amount_label}
    assert labelled == WITH_AN_AMOUNT


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (("hey_rounding", "down"), "hey rounds down"),
        (("shin_does", "pay", 3), "shin costs 3"),
        (("ante", 2), "ante of 2"),
        (("double_stakes_minutes", 10.0), "stakes double every 10 minutes"),
        (("round_limit", 1), "stop after 1 round"),
    ],
)
def test_a_phrase_has_its_value_filled_in(rule, words):
    assert phrase(*rule) == words


def test_a_card_has_the_rules_text_but_for_the_sentence_on_the_letters():
    variant = resolve({"hey_rounding": "down", "shin_cost": 2, "spin_limit": 9})
    card = rules_card(variant)
    assert [(each.face, each.instruction) for each in card.letters] == [
        ("nun", "Nothing happens"),
        ("gimel", "Take the whole pot"),
        ("hey", "Take half the pot, rounded down"),
        ("shin", "Put 2 pieces in the pot"),
    ]
    letters = (
        "Nun does nothing, gimel takes the pot, hey takes half (rounded down) and shin pays 2 "
        "pieces. "
    )
    assert " ".join(card.sentences) == describe(variant).replace(letters, "")


def test_a_card_for_spinning_at_once_begins_with_shin_and_settles_an_early_stop():
    card = rules_card(resolve({"preset": "speed"}))
    assert [each.face for each in card.letters] == ["shin", "hey", "gimel", "nun"]
    assert card.letters[0].instruction == "First, put 1 piece in the pot"
    assert card.sentences[-2] == "If you stop early, whoever holds the most wins."
    assert card.sentences[-1].endswith("until just one throws gimel.")


@pytest.mark.parametrize("out_when", ["cannot_pay", "broke", "never"])
def test_a_card_says_that_one_who_is_short_pays_what_they_have(out_when):
    assert "put in what you have" in describe(resolve({"out_when": out_when, "spin_limit": 9}))


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"double_stakes_minutes": 5},
        {"preset": "speed", "double_stakes_minutes": 5},
        {"stacks": [3, 4], "pot": 0, "low_pot": "spin_first"},
        *({"extra_ante": choice.value} for choice in WORDING["extra_ante"].choices),
    ],
)
def test_a_card_explains_an_ante_just_if_it_speaks_of_one(rules):
    sentences = [each for each in rules_card(resolve(rules)).sentences if " ante" in each]
    meaning = "An ante is what each player puts in to fill the pot: 1 piece."
    assert not sentences or (meaning in sentences and len(sentences) > 1)


@pytest.mark.parametrize(
    ("position", "stage"),
    [
        ({"stacks": [0, 5], "pot": 1, "out": [1]}, "over"),
        ({"stacks": [0, 5], "pot": 0}, "over"),  # the ante that is due puts seat 1 out
        ({"stacks": [0, 5], "pot": 1}, "under way"),
    ],
)
def test_a_finished_game_is_not_under_way_and_no_one_is_to_spin(position, stage):
    text = describe(resolve(position))
    assert text.startswith(f"The game is {stage}:")
    assert ("starting with seat" in text) == (stage == "under way")


def test_a_period_of_one_minute_has_no_number():
    assert phrase("double_stakes_minutes", 1.0) == "stakes double every minute"
