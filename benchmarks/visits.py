"""What the page asks when a reader scrolls from top to bottom, as seen in a real browser."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import PATIENCE_SECONDS, launch_chromium

GAMES = {
    "5 × 12": {"players": 5, "pieces": 12},
    "5 × 12, a 20-minute timer": {"players": 5, "pieces": 12, "time_limit_minutes": 20},
}


def record_visit(service, rules):
    """The path and fields of each question, in order. Five players get no sharper headline."""
    asked = []
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(base_url=service.url)
        page.on("request", lambda request: asked.append(request))
        page.goto(f"/?{urlencode(rules)}")
        page.wait_for_selector("body.started")
        for card in page.locator(".card:visible").all():
            card.scroll_into_view_if_needed()
            waiting = card.locator("[aria-busy=true]")
            expect(waiting).to_have_count(0, timeout=1000 * PATIENCE_SECONDS)
        urls = dict.fromkeys(urlsplit(request.url) for request in asked)
    return [
        (url.path, dict(parse_qsl(url.query)))
        for url in urls
        if url.path.startswith("/v1/") and url.path != "/v1/presets"
    ]
