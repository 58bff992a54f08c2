"""The cards about luck and about house rules, the advice, and testing a dreidel."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import box, current, in_view, press

pytestmark = pytest.mark.slow

RULES = "players=3&pieces=4"


def figure(locator):
    return float(re.search(r"[−+]?[\d.]+", locator.inner_text())[0].replace("−", "-"))


def test_the_luck_cards_show_the_api_s_figures(page, service):
    query = f"{RULES}&time_limit_minutes=12"
    luck = service.get(f"/v1/luck?{query}").json()
    page.goto(f"/?{query}")
    gains = [figure(meter) for meter in current(page, "letters").locator(".meter").all()]
    assert gains == pytest.approx([face["mean_gain"]["value"] for face in luck["faces"]], abs=0.051)
    take_home = current(page, "take_home")
    pieces = [figure(meter) for meter in take_home.locator(".meter").all()]
    assert pieces == pytest.approx([s["final_pieces"]["value"] for s in luck["seats"]], abs=0.051)
    expect(take_home).to_contain_text(re.compile("on average; 2nd place .*, 3rd place"))
    wait = figure(take_home.locator(".facts strong").first)
    assert wait == pytest.approx(luck["waiting"]["minutes"]["mean"]["value"], abs=0.51)
    chances = [figure(meter) for meter in current(page, "comebacks").locator(".meter").all()]
    names = ("comeback_chance", "leader_win_chance", "first_out_by_shin_chance")
    assert chances == pytest.approx([100 * luck[name]["value"] for name in names], abs=0.51)


def test_what_never_happens_is_said_in_words(page):
    page.goto("/?players=2&pieces=30&spin_limit=3&hey_weight=0&games=500")
    expect(current(page, "letters").locator(".meter").nth(2)).to_have_text("\N{EN DASH}")
    expect(current(page, "take_home")).to_contain_text("no one sits and watches")
    for words in ("It never happens", "The game is over by then", "No one goes out"):
        expect(current(page, "comebacks")).to_contain_text(words)


def test_going_first_is_charted_for_2_to_12_players(page):
    page.goto(f"/?{RULES}")
    card = current(page, "going_first")
    expect(card.locator(".column")).to_have_count(11)
    headline = re.search(r"\+([\d.]+) points", current(page, "answer").inner_text())[1]
    expect(card.locator(".ours text")).to_have_text([headline, "3"])
    expect(card).to_contain_text("With 3 players, going first brings one extra win in every")


def test_each_house_rule_loads_with_a_click(page, service):
    query = "players=2&pieces=4&seconds_per_spin=5"
    rows = service.get(f"/v1/compare?{query}").json()["rows"]
    page.goto(f"/?{query}")
    changes = [row for row in rows if row["variant"] != rows[0]["variant"]]
    expect(current(page, "house_rules").locator(".changes button")).to_have_count(len(changes))
    for index, row in enumerate(changes):
        current(page, "house_rules").locator(".changes button").nth(index).click()
        expect(page.locator("#changes")).to_contain_text("Changed.")
        loaded = service.get(f"/v1/odds?{page.url.split('?')[1]}").json()
        assert loaded["variant"] == row["variant"]
        press(page, "Change back")
        expect(page).to_have_url(f"/?{query}")


def test_the_comparisons_agree_with_the_headline_and_mark_their_estimates(page):
    page.route("**/v1/compare?*", lambda route: route.fallback(url=f"{route.request.url}&seed=7"))
    page.goto("/?players=3&method=simulate&games=300")
    typical = current(page, "answer").locator(".headline strong").inner_text()
    card = current(page, "house_rules")
    expect(card.locator(".changes .meter").first).to_have_text(f"≈{typical}")
    expect(card).to_contain_text("≈ marks an estimate")


def test_make_it_fair_loads_the_fairest_rules(page, service):
    compared = service.get(f"/v1/compare?{RULES}").json()
    page.goto(f"/?{RULES}")
    press(current(page, "house_rules"), "Make it fair")
    loaded = service.get(f"/v1/odds?{page.url.split('?')[1]}").json()
    assert loaded["variant"] == compared["rows"][compared["fairest"]]["variant"]
    current(page, "house_rules")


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


def test_ties_are_shown_only_where_there_are_some(page, service):
    query = f"{RULES}&games=2000&spin_limit=4"
    tie = service.get(f"/v1/luck?{query}").json()["tie_chance"]["value"]
    page.goto(f"/?{query}")
    shown = current(page, "take_home").locator(".facts div", has_text="The win is a tie")
    assert figure(shown.locator("strong")) == pytest.approx(100 * tie, abs=0.51)
    page.goto(f"/?{RULES}&games=200")
    expect(current(page, "take_home")).not_to_contain_text("a tie")


@pytest.mark.parametrize("limit", ["spin_limit=1000000", "time_limit_minutes=20"])
def test_the_length_curve_fills_its_frame_whatever_the_limit(page, limit):
    page.goto(f"/?players=2&{limit}")
    chart = current(page, "length").locator(".chart svg")
    curve = chart.locator(".curve").evaluate("curve => curve.getBBox().x + curve.getBBox().width")
    width = chart.bounding_box()["width"]
    assert 0.9 * width < curve < width
