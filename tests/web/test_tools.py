"""The advice, following a game, and checking a dreidel."""

import re

import pytest
from playwright.sync_api import expect


def tap(page, *faces):
    for face in faces:
        page.locator("#follow").get_by_role("button", name=face, exact=True).click()


def column(page, number):
    return page.locator(f".standings td:nth-child({number})")


def test_each_piece_of_advice_loads_with_a_click(page, service):
    page.goto("/?players=3&seconds_per_spin=5")
    page.get_by_role("button", name="Find rules that fit").click()
    expect(page.locator("#advice")).to_contain_text("within 20 minutes")
    page.get_by_label("Minutes we have").fill("10")
    page.get_by_label("Dreidels we have").fill("3")
    page.get_by_role("button", name="Find rules that fit").click()
    expect(page.locator("#advice")).to_contain_text("within 10 minutes")
    advice = service.get("/v1/advice?players=3&seconds_per_spin=5&minutes=10&dreidels=3").json()
    assert "speed" in [option["kind"] for option in advice["options"]]
    for option in advice["options"]:
        page.locator(f"#load-{option['kind']}").click()
        card = page.locator("#rules-text")
        expect(card).to_have_text(option["rules_text"].replace(". ", "."))
        game = "speed" if option["kind"] == "speed" else "classic"
        expect(page.get_by_label("Game", exact=True)).to_have_value(game)


def test_a_game_is_followed_undone_and_kept_over_a_reload(page, service):
    page.goto("/?players=2&pieces=2")
    prompt = page.locator("#follow-prompt")
    expect(prompt).to_have_text("Seat 1 to spin")
    tap(page, "Shin", "Hey")
    expect(column(page, 2)).to_have_text(["0", "3"])
    odds = service.get("/v1/odds?stacks=0,3&pot=1").json()
    chances = [f"{seat['win_chance']['value']:.1%}" for seat in odds["seats"]]
    expect(column(page, 3)).to_have_text(chances)
    tap(page, "Shin")
    expect(prompt).to_have_text("Seat 2 wins!")
    expect(column(page, 2)).to_have_text(["out", "3"])
    page.get_by_role("button", name="Undo").click()
    expect(column(page, 3)).to_have_text(chances)
    page.reload()
    expect(column(page, 3)).to_have_text(chances)
    page.get_by_role("button", name="New game").click()
    expect(column(page, 2)).to_have_text(["1", "1"])


def test_taps_that_outrun_the_end_of_the_game_are_dropped(page):
    page.expected_statuses = [422]
    page.goto("/?players=2&pieces=2&faces=s,h")
    expect(page.locator("#follow-prompt")).to_have_text("Seat 1 to spin")
    page.locator("#follow-faces button").last.evaluate("shin => { shin.click(); shin.click() }")
    expect(page.locator("#follow-prompt")).to_have_text("Seat 2 wins!")
    expect(page).to_have_url(re.compile("faces=s,h,s$"))


@pytest.mark.parametrize("rule", ["pieces=1", "preset=speed"])
def test_spins_that_do_not_fit_the_rules_are_kept(page, rule):
    page.expected_statuses = [422]
    page.goto(f"/?players=2&{rule}&faces=g,n,s,h")
    expect(page.locator("#follow-prompt")).to_contain_text("do not fit these rules")
    expect(page).to_have_url(re.compile("faces=g,n,s,h$"))


def test_going_back_on_a_rule_keeps_the_spins(page):
    page.goto("/?players=2")
    page.get_by_label("More pieces").click()
    expect(column(page, 2)).to_have_text(["10", "10"])
    tap(page, "Shin")
    page.go_back()
    expect(column(page, 2)).to_have_text(["8", "9"])


def test_speed_dreidel_takes_a_face_from_each_seat_and_a_bite(page):
    page.goto("/?preset=speed&players=2&pieces=5&eat_chance=0.1")
    expect(page.locator("#follow-prompt")).to_have_text("Seat 1 to spin")
    tap(page, "Gimel")
    expect(page.locator("#follow-prompt")).to_have_text("Seat 2 to spin")
    tap(page, "Shin")
    expect(column(page, 2)).to_have_text(["6", "2"])
    page.get_by_role("button", name="Seat 1 ate one").click()
    expect(column(page, 2)).to_have_text(["5", "2"])
    expect(page.get_by_role("button", name="Seat 1 ate one", pressed=True)).to_be_focused()
    page.get_by_role("button", name="Undo").click()
    expect(column(page, 2)).to_have_text(["4", "4"])
    tap(page, "Nun")
    expect(column(page, 2)).to_have_text(["5", "3"])


def test_a_tally_gets_a_verdict_and_its_dreidel_gets_odds(page):
    page.goto("/?players=2")
    page.get_by_role("button", name="Count one Nun").click(click_count=3)
    expect(page.get_by_label("Nun total")).to_have_value("3")
    expect(page.locator("#fairness")).to_contain_text("Too few spins")
    for face, count in {"Nun": 302, "Gimel": 109, "Hey": 255, "Shin": 134}.items():
        page.get_by_label(f"{face} total").fill(str(count))
    expect(page.locator("#fairness")).to_contain_text("This dreidel is lopsided.In 800 spins")
    page.get_by_role("button", name="See the odds with this dreidel").click()
    expect(page.locator("#rules-text")).to_contain_text("The dreidel lands on nun 37.69%")
