"""Access, small screens, path prefixes and the API docs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import current, expect_axe_to_pass

pytestmark = pytest.mark.slow

EVERYTHING = (
    "/?players=3&pieces=4&games=500&method=simulate&compare=speed&minutes=5&faces=gsh"
    "&nun_count=30&gimel_count=10&hey_count=25&shin_count=13&people=8&party_minutes=12"
    "#sheet=name,n,g,h,s%0AAri,18,5,11,6%0AMaximiliana-Featherstonehaugh,130,130,140,0"
)


def open_everything(page):
    page.goto(EVERYTHING)
    current(page, "answer")
    for card in page.locator("section.card").all():
        card.scroll_into_view_if_needed()
        expect(card.locator(".panel:not([data-state=current])")).to_have_count(0)


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (360, "dark"), (1280, "light")])
def test_axe_finds_nothing_and_nothing_overflows(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    open_everything(page)
    page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    expect(page.locator(".as-table table")).to_have_count(page.locator(".chart").count())
    page.evaluate("scrollTo(0, 0)")
    expect_axe_to_pass(page)
    assert page.evaluate("document.documentElement.scrollWidth") == width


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
    for target in ("#house-rules summary", "#cell-2-5", "#follow-faces button >> nth=1"):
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
    page.get_by_text("/v1/presets", exact=True).click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("zeilberger")


def test_a_wide_margin_never_rounds_a_length_to_nothing(page):
    page.goto("/?players=2&pieces=1")
    shown = page.evaluate("import('./static/format.js').then(m => m.duration(0.16, 63))")
    assert shown == "10\u00a0sec"
