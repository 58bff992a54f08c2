"""Games in which no one is ever out: the form, the cards and a followed game."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    box,
    current,
    expect_axe_to_pass,
    expect_board,
    press,
    tap,
)


def test_running_out_is_one_choice_and_a_timer_is_offered(page):
    page.expected_errors = [422]
    page.goto("/?players=3&out_when=broke")
    page.locator("#house-rules").evaluate("fold => { fold.open = true }")
    menu, amount = box(page, "When someone runs out"), box(page, "The richest lends")
    expect(amount).to_be_hidden()
    menu.select_option(label="The richest lends to them")
    expect(page.locator("#answer").get_by_role("button", name="20-minute timer")).to_be_visible()
    press(page.locator("#rules"), "Set a 20-minute timer")
    amount.fill("")
    amount.fill("2")
    expect(page).to_have_url("/?players=3&time_limit_minutes=20&loan=2")
    expect(menu).to_have_value("loan")
    expect(current(page, "answer")).to_contain_text("each · the richest lends 2 pieces · stop")
    expect(current(page, "rules_card")).to_contain_text("holds the most gives you 2 pieces")
    menu.focus()
    menu.select_option(label="They play on with nothing")
    expect(page).to_have_url("/?players=3&time_limit_minutes=20&out_when=never")
    expect(amount).to_be_hidden()


@pytest.mark.parametrize("rule", ["loan=1", "preset=speed&out_when=never"])
def test_the_cards_speak_of_no_exit(page, rule):
    page.goto(f"/?players=3&pieces=4&time_limit_minutes=4&{rule}")
    expect(current(page, "length")).to_contain_text(
        "No one is ever out, so it runs until the timer"
    )
    expect(current(page, "answer")).to_contain_text("Under these rules, everyone plays to the end")
    take_home = current(page, "take_home")
    expect(take_home).to_contain_text("no one sits and watches")
    expect(take_home).not_to_contain_text("Is out")
    expect(current(page, "comebacks")).to_contain_text("No one goes out")
    for name in ("seats", "going_first", "letters", "gelt", "house_rules"):
        current(page, name)


def test_follow_says_who_lent_to_whom(page):
    page.goto("/?stacks=1,1,9&pot=1&turn=3&loan=1&spin_limit=9#names=Ada,Ben,Cy&at=follow")
    expect_board(page, "Cy to spin", 1, 1, 9, 1)
    where = page.locator("#follow-faces").evaluate("faces => faces.offsetTop")
    tap(page, "Gimel")
    expect_board(page, "Ada to spin", 1, 1, 7, 3)
    expect(page.locator("#loans")).to_have_text("Cy lends 1 piece each to Ada and Ben.")
    assert page.locator("#follow-faces").evaluate("faces => faces.offsetTop") == where
    expect_axe_to_pass(page, "#follow")
    tap(page, "Nun")
    expect(page.locator("#loans")).to_be_empty()


def test_a_chance_that_is_not_certain_never_reads_so(page):
    page.goto("/")
    texts = page.evaluate("""async () => {
      const script = document.querySelector("script[type=module]").src;
      const { percent } = await import(new URL("format.js", script));
      return [percent(0.9999), percent(0, 0.001), percent(1, 0.04), percent(1), percent(0.004)];
    }""")
    assert texts == ["over 99%", "under 1%", "nearly 100%", "100.0%", "0.4%"]
