"""The advice, and testing a dreidel."""

import re

from playwright.sync_api import expect

from tests.support.browsing import box, current, in_view, press


def test_the_advice_has_its_own_players_and_each_option_loads(page):
    page.goto("/?players=2&seconds_per_spin=5")
    advice = in_view(page, "advice")
    press(advice, "Find rules that fit")
    expect(advice).to_contain_text(re.compile("For 2 players: .*within 20 minutes"))
    with page.expect_response(re.compile("/v1/advice.*players=3.*minutes=5&dreidels=3")) as reply:
        for label, text in {"Minutes": "5", "Dreidels": "3", "Players": "3"}.items():
            box(page, f"{label} we have").fill(text)
    expect(box(page, "Players")).to_have_value("2")
    options = reply.value.json()["options"]
    assert "speed" in [option["kind"] for option in options]
    for option in options:
        current(page, "advice").locator(f"#load-{option['kind']}").click()
        expect(page.locator("#rules-text")).to_have_text(option["rules_text"].replace(". ", "."))
        expect(box(page, "Game")).to_have_value("speed" if option["kind"] == "speed" else "classic")
        page.go_back()


def test_the_advice_s_timer_keeps_the_house_rules(page):
    page.goto("/?players=2&shin_cost=2&extra_ante=each_round&minutes=10")
    current(page, "advice").locator("#load-timer").click()
    expect(page).to_have_url(re.compile("shin_cost=2&extra_ante=each_round.*time_limit_minutes=10"))
    expect(page.locator("#changes")).to_contain_text("Timer (minutes): 10")


def test_a_tally_is_judged_with_care_and_can_be_undone(page):
    page.goto("/?players=2#fairness")
    card = page.locator("#fairness")
    card.get_by_role("button", name="Count one Nun").click(click_count=5)
    expect(current(page, "fairness")).to_contain_text("Too few spins")
    press(card, "Count one Hey")
    press(card, "Clear the tally")
    for hey, nun in [("1", "5"), ("", "5"), ("", "4")]:
        press(card, "Undo the last count")
        expect(box(page, "Hey total")).to_have_value(hey)
        expect(box(page, "Nun total")).to_have_value(nun)


def test_a_verdict_says_how_large_the_bias_is_and_its_dreidel_gets_odds(page):
    page.goto("/?players=2&nun_count=30&gimel_count=20&hey_count=25&shin_count=25")
    expect(current(page, "fairness")).to_contain_text(re.compile("No sign.*anything from \\d+% to"))
    for face, count in {"Nun": 302, "Gimel": 109, "Hey": 255, "Shin": 134}.items():
        box(page, f"{face} total").fill(str(count))
    card = current(page, "fairness")
    expect(card).to_contain_text("lopsided.After 800 spins, nun has come up 1.5 times as often")
    press(card, "See the odds with this dreidel")
    expect(page.locator("#rules-text")).to_contain_text("The dreidel lands on nun 37.69%")
