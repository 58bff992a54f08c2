"""The controls for the rules, which change nothing behind the family's back."""

import re

import pytest
from playwright.sync_api import expect

from dreidel_odds.game.presets import PRESETS
from dreidel_odds.schemas.rules import RuleFields
from tests.support.browsing import box, current, expect_state, in_view, open_fold, press


def test_every_rule_has_a_control_in_plain_words(page):
    page.goto("/?players=2&nun_does=pay&gimel_does=take&hey_does=take&loan=1&spin_limit=9")
    open_fold(page)
    open_fold(page, "position")
    for name, field in RuleFields().fields.items():
        expect(page.locator(f"#rules [name={name}]")).to_be_visible()
        options = page.locator(f"[name={name}] option").evaluate_all(
            "all => all.filter(option => option.text).map(option => option.value)"
        )
        choices = list(getattr(field.validate, "choices", ()))
        offered = {"out_when": [*choices, "loan"]}
        assert options == offered.get(name, choices)
    assert "_" not in page.locator("#rules").inner_text()
    expect(page.locator("[name=preset] > option")).to_have_text(["Classic", "Speed Dreidel"])
    expect(page.locator("[name=preset] optgroup option")).to_have_count(len(PRESETS) - 2)


def test_the_ranges_are_the_contract_s(page, service):
    markup = service.get("/").text.replace('"least":2,"most":64', '"least":2,"most":3')
    page.route("**/?players=2&pieces=2", lambda route: route.fulfill(body=markup))
    page.goto("/?players=2&pieces=2")
    page.get_by_label("More players").click(click_count=3)
    expect(box(page, "Players")).to_have_value("3")
    expect(box(page, "Players")).to_have_attribute("title", "From 2 to 3")
    expect(box(page, "Do-overs (%)")).to_have_attribute("title", "From 0% to 90%")


def test_the_address_holds_the_rules_and_back_works(page):
    page.goto("/?players=2")
    open_fold(page)
    box(page, "Extra antes").select_option("Once everyone has had a turn")
    expect(page).to_have_url("/?players=2&extra_ante=each_round")
    expect(page.locator("#answer")).to_contain_text("58.9 spins")
    expect(page.locator("#changed-count")).to_have_text("1 changed")
    page.reload()
    expect(box(page, "Extra antes")).to_have_value("each_round")
    page.go_back()
    expect(page.locator("#answer")).to_contain_text("181 spins")
    expect(box(page, "Extra antes")).to_have_value("never")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("label", "keys", "field"),
    [
        ("Nun weight", "1.05", "nun_weight=1.05"),
        ("Pieces each", "012", "pieces=012"),
        ("Do-overs (%)", "7.5%", "bad_spin_chance=0.075"),
        ("What each seat holds", "4, 2 3", "stacks=4,+2+3"),
    ],
)
def test_slow_typing_is_left_alone_and_is_one_step_back(page, label, keys, field):
    page.expected_errors = [422]
    page.goto("/?players=2")
    open_fold(page)
    open_fold(page, "position")
    before = box(page, label).input_value()
    box(page, label).select_text()
    for key in keys:
        page.keyboard.type(key)
        expect(page.locator("#answer [data-state=waiting]")).to_have_count(0)
    expect(box(page, label)).to_have_value(keys)
    expect(page).to_have_url(f"/?players=2&{field}")
    page.go_back()
    expect(page).to_have_url("/?players=2")
    expect(box(page, label)).to_have_value(before)


def test_an_error_stands_beside_its_control_and_hides_the_old_answer(page):
    page.expected_errors = [422]
    page.goto("/?players=2")
    for text in ("99", "25-30"):
        current(page, "answer")
        box(page, "Players").fill(text)
        expect(box(page, "Players")).to_have_accessible_description(re.compile(f"2 to 64.*{text}"))
        expect(page.locator(".headline")).to_be_hidden()
        box(page, "Players").fill("2")
    page.goto("/?players=2&shin_weight=0&gimel_weight=0")
    expect(page.locator("#rules").get_by_text("Make “Shin weight” above 0").first).to_be_visible()
    box(page, "Shin weight").fill("1")
    box(page, "Gimel weight").fill("1")
    expect(page.locator("#answer")).to_contain_text("181 spins")


def test_an_unclear_list_is_refused_and_not_tidied_into_another(page):
    page.expected_errors = [422]
    page.goto("/?players=2&eat_chance=10%25")
    open_fold(page, "position")
    box(page, "What each seat holds").fill("1,500 1,200")
    expect(page.locator("#answer")).to_contain_text("write 1000, not 1,000")
    expect(box(page, "Spins that end in eating a piece (%)")).to_have_value("10")


def test_text_from_the_address_stays_text(page):
    page.expected_errors = [422]
    markup = "<img src=pot onerror=alert(1)>"  # with no word of ours, the name would be ignored
    response = page.goto(f"/?players=2&{markup.replace('=', '%3D')}=1&faces={markup}#top")
    assert "default-src 'none'" in response.headers["content-security-policy"]
    expect(page.locator("#answer")).to_contain_text(f"{markup}: Unknown field")
    press(page.locator("#answer"), "Leave that out")
    expect(page.locator("#answer")).to_contain_text("181 spins")
    expect_state(in_view(page, "follow"), "failed")
    expect(page.locator("main img")).to_have_count(0)


def test_a_game_keeps_the_name_that_the_family_chose(page):
    page.goto("/?players=2&hey_rounding=down&out_when=broke&seconds_per_spin=10")
    expect(page.locator(".game")).to_contain_text(
        "Classic, 2 players with 10 pieces each · hey rounds down · "
        "out when broke · 10 seconds a spin"
    )


def test_house_rules_survive_a_visit_to_speed_dreidel(page):
    ours = "/?players=2&ante=2&hey_rounding=down&extra_ante=each_round&end_at=first_gimel"
    page.goto(ours)
    box(page, "Game").select_option("Speed Dreidel")
    expect(current(page, "answer")).to_contain_text("Speed Dreidel, 2 players with 8 pieces each")
    expect(page.locator("#set-aside")).to_contain_text("Half of an odd pot: Round down")
    expect(page.locator("#changed-count")).to_have_text("1 changed")
    box(page, "Game").select_option("Classic")
    expect(page).to_have_url(ours)
    expect(page.locator("#set-aside")).to_be_hidden()


def test_clearing_the_house_rules_keeps_the_table(page):
    page.goto("/?stacks=3,4,5&shin_cost=2&round_limit=9")
    open_fold(page)
    press(page, "Clear the house rules")
    expect(page).to_have_url("/?stacks=3,4,5")
    open_fold(page, "position")
    press(page, "Back to an even start")
    expect(page).to_have_url("/?players=3")


def test_a_change_that_ends_an_uneven_start_says_so_and_can_be_undone(page):
    page.goto("/?stacks=3,4,5&pot=2")
    page.get_by_label("Fewer players").click()
    expect(page).to_have_url("/?players=2")
    expect(page.locator("#changes")).to_contain_text("A new game, with equal stacks")
    press(page, "Compare with Speed Dreidel")
    press(page, "Change back")
    expect(page).to_have_url("/?compare=speed&stacks=3,4,5&pot=2")
    expect(page.locator("#changes")).to_be_empty()


def test_a_message_is_in_the_form_s_words_and_units_wherever_it_shows(page):
    page.expected_errors = [422]
    page.goto("/?players=2&bad_spin_chance=1&ante=0&shin_cost=0&out_when=no_way")
    messages = {
        "Do-overs (%)": "Must be from 0% to 90%.",
        "The ante": "choose “When the pot is low: It stays low”. With “The house puts in”, there",
        "A shin costs": "choose “On a shin: Nothing happens”.",
        "When someone runs out": 'There is no choice called "no_way".',
    }
    for label, words in messages.items():
        expect(box(page, label)).to_have_accessible_description(re.compile(re.escape(words)))
        for place in ("#answer", "#gist"):
            expect(page.locator(place)).to_contain_text(words)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("stacks=3,x,4", "What each seat holds: Number 2: Must be"),
        ("pot=3", "In the pot now: Needs “What each seat holds”"),
        ("ante=`pot`", '"`pot`"'),
        ("players=2&shin_does=match_pot&eat_chance=0.1", "With these letters, eat nothing"),
    ],
)
def test_a_message_names_an_item_and_another_field_as_the_form_does(page, query, words):
    page.expected_errors = [422]
    page.goto(f"/?{query}")
    expect(page.locator("#answer")).to_contain_text(words)
    expect(page.locator("#rules")).to_contain_text(words.split(": ", 1)[-1])


def test_using_the_form_moves_neither_the_answer_nor_the_form(page):
    page.goto("/?players=2&pieces=3")
    current(page, "answer")
    open_fold(page)
    for key in ["Tab"] * 28 + ["Shift+Tab"] * 28:
        page.keyboard.press(key)
    expect(page.locator(".headline")).to_be_in_viewport(ratio=1)

    page.set_viewport_size({"width": 360, "height": 800})
    page.evaluate("document.documentElement.style.overflowAnchor = 'none'")  # as in Safari
    page.evaluate("document.body.style.overflowAnchor = 'none'")
    weight, answer = box(page, "Nun weight"), page.locator("#answer")
    weight.focus()
    place, height = weight.bounding_box()["y"], answer.bounding_box()["height"]
    weight.fill("2")
    expect(answer).to_contain_text("a dreidel that lands nun 40%, gimel 20%, hey 20% and shin 20%")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    assert answer.bounding_box()["height"] > height + 10
    assert weight.bounding_box()["y"] == pytest.approx(place, abs=1.5)


def test_a_change_can_be_undone_while_its_number_is_still_being_set(page):
    page.goto("/?stacks=3,4&pot=2")
    box(page, "Pieces each").press_sequentially("12")
    page.get_by_label("More pieces").click()
    expect(page.locator("#changes")).to_contain_text("Pieces each: 13 · A new game")
    press(page, "Change back")
    expect(page).to_have_url("/?stacks=3,4&pot=2")
    page.get_by_label("More pieces").click()
    box(page, "Game").select_option("Speed Dreidel")
    expect(page.locator("#changes")).to_be_empty()


def test_your_table_brings_the_form_into_view(page):
    page.goto("/?players=2&pieces=3")
    current(page, "rules_card")
    open_fold(page)
    page.locator("#print").scroll_into_view_if_needed()
    expect(box(page, "Players")).not_to_be_in_viewport()
    page.get_by_role("link", name="Your table").click()
    expect(box(page, "Players")).to_be_in_viewport()
