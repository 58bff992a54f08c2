"""Access, small screens, path prefixes and the API docs."""

import re

import pytest
from playwright.sync_api import expect

from dreidel_odds.server.files import FOLDER
from tests.support.browsing import current, expect_axe_to_pass, in_view, press

pytestmark = pytest.mark.slow

EVERYTHING = (
    "/?players=3&pieces=4&games=500&method=simulate&compare=speed&minutes=5&faces=gsh"
    "&nun_count=30&gimel_count=10&hey_count=25&shin_count=13&people=8&party_minutes=12"
    "#sheet=name,n,g,h,s%0AAri,18,5,11,6%0AMaximiliana-Featherstonehaugh,130,130,140,0"
)


def open_everything(page):
    page.goto(EVERYTHING)
    for name in page.locator("section.card").evaluate_all("all => all.map(card => card.id)"):
        expect(in_view(page, name).locator(".panel:not([data-state=current])")).to_have_count(0)


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (360, "dark"), (1280, "light")])
def test_axe_finds_nothing_and_nothing_overflows(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    open_everything(page)
    page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    expect(page.locator(".as-table table")).to_have_count(page.locator(".chart").count())
    for name in ("answer", "party", "follow", "fairness"):  # one in each view
        in_view(page, name)
        page.evaluate("scrollTo(0, 0)")
        expect_axe_to_pass(page)
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_each_tool_has_a_view_that_links_and_back_lead_to(page):
    def expect_view(*cards):
        expect(page.locator(".chapters section:visible").first).to_have_id(cards[0])
        expect(page.locator(f"#{cards[-1]}")).to_be_in_viewport()
        expect(page.locator("#answer")).to_be_visible(visible=cards[0] == "length")
        expect(page.locator("#rules")).to_be_visible()

    rules = "/?players=2&pieces=2&games=200&method=simulate"
    page.goto(f"{rules}&nun_count=40&gimel_count=9&hey_count=30&shin_count=9")
    expect_view("fairness")
    press(page, "See the odds with this dreidel")
    expect_view("length", "answer")
    page.goto(f"{rules}&faces=s#names=Ada,Ben")
    expect_view("follow")
    page.get_by_role("link", name="Plan a party").click()
    expect(page).to_have_url(re.compile("#names=Ada,Ben&at=party$"))
    page.reload()
    expect_view("party")
    expect(page).to_have_title(re.compile("^Plan a party"))
    expect(page.locator("nav [aria-current]:not([aria-current=false])")).to_have_text(
        "Plan a party"
    )
    page.get_by_role("link", name="Fairness").click()
    expect_view("length", "seats")
    page.go_back()
    expect_view("party")


def test_hebrew_is_marked_and_isolated(page):
    open_everything(page)
    owners = page.get_by_text(re.compile("[נגהשפ]")).evaluate_all(
        "all => all.map(each => each.matches('bdi[lang=he], [lang=he][dir]'))"
    )
    assert len(owners) > 10
    assert all(owners)


def test_the_keyboard_is_enough(page):
    def tab_to(target):
        expect(target).to_be_visible()
        for _ in range(200):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    page.goto("/?games=500&method=simulate")
    tab_to(page.get_by_label("Players", exact=True))
    page.keyboard.press("ArrowDown")
    expect(page).to_have_url(re.compile("players=3$"))
    current(page, "gelt")
    follow_link, gimel = "nav [href='#follow']", "#follow-faces button >> nth=1"
    for target in ("#house-rules > summary", "#cell-2-5", follow_link, gimel):
        tab_to(page.locator(target))
        page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("players=2&pieces=5&faces=g&"))
    expect(page.get_by_label("Extra antes")).to_be_visible()


def test_the_page_and_the_api_docs_work_under_a_prefix(page, start_service):
    prefixed = start_service(SCRIPT_NAME="/hanukkah/odds")
    page.goto(f"{prefixed.url}/hanukkah/odds?players=3")
    page.get_by_label("Fewer players").click()
    expect(page).to_have_url(f"{prefixed.url}/hanukkah/odds/?players=2")
    expect(page.locator("#answer")).to_contain_text("181 spins")
    page.get_by_role("link", name="dreidel-odds API").click()
    expect(page).to_have_url(f"{prefixed.url}/hanukkah/odds/docs")
    page.goto(f"{page.url}/")
    page.get_by_text("/v1/presets", exact=True).first.click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("zeilberger")


def test_a_margin_has_one_digit_and_never_rounds_a_length_to_nothing(page):
    page.goto("/?players=2&pieces=1")
    shown = page.evaluate(f"import('./{FOLDER}format.js').then(m => m.duration(0.16, 63))")
    assert shown == "10\u00a0sec"
    shown = page.evaluate(f"import('./{FOLDER}format.js').then(m => m.plusOrMinus(0.0095))")
    assert shown == "±\u00a00.01"
    margins = "[2.001, 2.01].map(m.plusOrMinus)"
    shown = page.evaluate(f"import('./{FOLDER}format.js').then(m => {margins})")
    assert shown == ["±\u00a02", "±\u00a03"]
