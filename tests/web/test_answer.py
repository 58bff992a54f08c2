"""The answer, the controls for the rules, and the pictures."""

import re

import pytest
from playwright.sync_api import expect

from dreidel_odds.questions.shared.rules import RuleFields


def answer(page):
    return page.get_by_role("region", name="The answer")


def box(page, label):
    return page.get_by_label(label, exact=True)


def test_it_opens_on_the_classic_answer(page):
    page.goto("/")
    for text in ["1 h 32 min", "3 h 40 min", "856 spins", "114.1 minutes", "after 9 min"]:
        expect(answer(page)).to_contain_text(text)
    expect(answer(page)).to_contain_text("+1.3 points 26.3%, against a fair 25%")
    expect(page.locator("#certainty")).to_have_text("exact")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("preset=speed&players=2", "nothing as everyone spins at once"),
        ("players=3&pieces=30&time_limit_minutes=4", "100% of games go the full 4 min"),
        ("players=3&pieces=30&time_limit_minutes=4", "everyone stays in"),
        ("stacks=2&stacks=9&utm_source=mail", "Best placedseat 2"),
        ("stacks=0,5&out=1&pot=1", "This game is over: seat 2 has won."),
        ("players=2&extra_ante=After+Last+Seat", "+21.3 points"),
    ],
)
def test_the_words_fit_the_game(page, query, words):
    page.goto(f"/?{query}")
    expect(answer(page)).to_contain_text(words)


def test_digits_stop_where_the_margin_starts(page):
    page.goto("/?method=simulate&games=200")
    expect(page.locator("#certainty")).to_have_text(re.compile(r"simulated, ±\s\d0\smin"))
    expect(answer(page)).to_contain_text(re.compile(r"\d00 spins which take \d+0 minutes"))
    expect(page.locator("#seats-chart text.end").first).to_have_text(re.compile(r"^\d0%$"))


def test_every_rule_has_a_control_in_plain_words(page):
    page.goto("/")
    page.locator("#house-rules summary").click()
    for name, field in RuleFields().fields.items():
        expect(page.locator(f"#rules [name={name}]")).to_be_visible()
        options = page.locator(f"[name={name}] option").evaluate_all("all => all.map(o => o.value)")
        assert set(options) >= set(getattr(field.validate, "choices", ()))
    assert "_" not in page.locator("#rules").inner_text()


def test_the_address_holds_the_rules_and_back_works(page):
    page.goto("/")
    box(page, "Players").fill("2")
    expect(answer(page)).to_contain_text("181 spins")
    page.locator("#house-rules summary").click()
    box(page, "Extra antes").select_option("Once everyone has had a turn")
    expect(page).to_have_url("/?players=2&extra_ante=each_round")
    expect(answer(page)).to_contain_text("58.9 spins")
    expect(page.locator("#changed-count")).to_have_text("1 changed")
    page.reload()
    expect(box(page, "Extra antes")).to_have_value("each_round")
    page.go_back()
    expect(answer(page)).to_contain_text("181 spins")
    expect(box(page, "Extra antes")).to_have_value("never")


def test_a_change_drops_what_it_would_contradict(page):
    page.goto("/?players=3&pieces=3&hey_rounding=down")
    page.locator("#house-rules summary").click()
    box(page, "Who spins").select_option("Everyone at once")
    expect(page).to_have_url("/?players=3&pieces=3&play=simultaneous")
    expect(box(page, "Hey on an odd pot")).to_be_hidden()
    box(page, "Do-overs (%)").fill("7")
    expect(page).to_have_url(re.compile("bad_spin_chance=0.07$"))
    box(page, "What each seat holds").fill("4, 2 3")
    expect(page).to_have_url("/?play=simultaneous&bad_spin_chance=0.07&stacks=4,2,3")
    page.get_by_label("More pieces").click()
    expect(page).to_have_url("/?play=simultaneous&bad_spin_chance=0.07&players=3")


def test_another_game_keeps_the_house_rules_that_it_can(page):
    page.goto("/?players=2&ante=2&refill_at=1&spin_limit=9")
    expect(page.locator(".legend")).to_contain_text("(the ante: 2; everyone antes when")
    box(page, "Game").select_option("Speed Dreidel")
    expect(page).to_have_url("/?players=2&ante=2&spin_limit=9&preset=speed")
    expect(box(page, "Pieces each")).to_have_value("8")


def test_a_box_can_be_emptied_on_the_way_to_another_value(page):
    page.expected_statuses = [422]
    page.goto("/?stacks=2,3&pot=3")
    page.locator("#house-rules summary").click()
    box(page, "What each seat holds").fill("")
    expect(page.locator("#field-pot-error")).to_contain_text("Needs stacks")
    box(page, "What each seat holds").fill("3, 4")
    expect(page).to_have_url("/?pot=3&stacks=3,4")
    box(page, "In the pot now").fill("")
    expect(page).to_have_url("/?stacks=3,4")
    page.go_back()
    expect(box(page, "In the pot now")).to_have_value("3")


def test_slow_work_shows_and_its_late_reply_goes_nowhere(page):
    held = []
    page.route("**/v1/odds?players=3", lambda route: held.append(route))
    # With aborting taken away, the old reply really does arrive last.
    page.add_init_script("const f = fetch; fetch = (url, {signal, ...rest}) => f(url, rest)")
    page.goto("/")
    page.get_by_label("Fewer players").click()
    expect(answer(page).get_by_text("Working it out")).to_be_visible()
    page.get_by_label("Fewer players").click()
    expect(answer(page)).to_contain_text("181 spins")
    with page.expect_event("requestfinished", lambda request: request.url.endswith("?players=3")):
        held[0].continue_()
    page.wait_for_timeout(200)
    expect(answer(page)).to_contain_text("181 spins")
    expect(answer(page).get_by_text("Working it out")).to_be_hidden()


def test_an_error_stands_beside_its_control_and_hides_the_old_answer(page):
    page.expected_statuses = [422]
    page.goto("/?players=2")
    expect(page.locator(".headline")).to_be_visible()
    box(page, "Players").fill("99")
    expect(box(page, "Players")).to_have_accessible_description(re.compile("from 2 to 64"))
    box(page, "Players").blur()
    expect(page.locator("#field-players-error")).to_contain_text("from 2 to 64")
    expect(page.locator(".headline")).to_be_hidden()
    box(page, "Pieces each").press_sequentially("e-")
    expect(page.locator("#field-pieces-error")).to_have_text("Must be a number.")
    page.goto("/?players=2&shin_weight=0")
    expect(page.get_by_text("Make “Shin weight” above 0")).to_be_visible()
    box(page, "Shin weight").fill("1")
    expect(answer(page)).to_contain_text("181 spins")


def test_text_from_the_address_stays_text(page):
    page.expected_statuses = [422]
    markup = "<img src=x onerror=alert(1)>"
    response = page.goto(f"/?players=2&{markup.replace('=', '%3D')}=1&faces={markup}")
    assert "default-src 'none'" in response.headers["content-security-policy"]
    expect(answer(page)).to_contain_text(f"{markup}: Unknown field")
    page.get_by_role("button", name="Leave that out").click()
    expect(answer(page)).to_contain_text("181 spins")
    expect(page.locator("#follow")).to_contain_text("do not fit these rules")
    expect(page.locator("main img")).to_have_count(0)


def test_a_busy_service_is_asked_again_and_a_failed_one_on_request(page):
    page.expected_statuses = [502, 503]
    busy = {"status": 503, "headers": {"Retry-After": "0"}, "json": {"code": "busy"}}
    page.route("**/v1/odds?*", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    page.route("**/v1/odds?*", lambda route: route.fulfill(**busy), times=2)
    page.goto("/?players=2")
    expect(answer(page)).to_contain_text("could not be reached")
    page.get_by_role("button", name="Try again").click()
    expect(answer(page)).to_contain_text("181 spins")


def test_only_the_rules_card_prints_and_its_text_is_the_api_s(page, service):
    page.goto("/?preset=zeilberger")
    text = service.get("/v1/odds?preset=zeilberger").json()["rules_text"]
    expect(page.locator("#rules-text li").first).to_be_visible()
    page.emulate_media(media="print")
    assert " ".join(page.locator("body").inner_text().split()) == f"נ ג ה ש Tonight’s rules {text}"


def test_a_second_game_can_be_pinned(page):
    page.goto("/?players=2")
    marks = page.locator("#length-chart .mark")
    expect(marks).to_have_text(["18 min"])
    page.get_by_role("button", name="Compare with Speed Dreidel").click()
    expect(page.locator(".legend")).to_contain_text("Pinned: Speed Dreidel, 2 players")
    page.get_by_role("button", name="Pin these rules").click()
    box(page, "Players").fill("4")
    expect(marks).to_have_text(["1 h 32 min", "18 min"])
    page.reload()
    page.locator("#length").get_by_text("Show as a table").click()
    expect(page.get_by_role("row", name="50%")).to_have_text("50%1 h 32 min18 min")
    page.get_by_role("button", name="Remove the pinned rules").click()
    expect(marks).to_have_count(1)


def test_seats_are_shown_to_a_tenth_on_a_ten_point_scale(page):
    page.goto("/")
    expect(page.locator("#seats-chart text.end")).to_have_text(["26.3%", "25.4%", "24.5%", "23.8%"])
    expect(page.locator("#seats-chart text.middle")).to_have_text(["20%", "30%", "fair: 25%"])


def test_a_square_of_the_heat_map_loads_its_game(page):
    page.unroute("**/v1/table?*")
    page.goto("/")
    square = page.get_by_role("button", name="18 minutes: 2 players with 10 pieces")
    square.click()
    expect(page).to_have_url("/?players=2&pieces=10")
    expect(answer(page)).to_contain_text("181 spins")
    expect(square).to_have_attribute("aria-current", "true")
    expect(square).to_be_focused()
