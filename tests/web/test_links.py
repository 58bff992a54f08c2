"""Links that people have kept: the manual's, and a followed game in each release's format."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import current, expect_board, in_view, tap

pytestmark = pytest.mark.slow

SPEED = "preset=speed&players=2&pieces=5&eat_chance=0.1"


@pytest.mark.parametrize(
    ("address", "card", "words"),
    [
        ("/#party", "party", "People playing"),
        ("/#follow", "follow", "Seat 1 to spin"),
        ("/#test", "fairness", "Nun total"),
        ("/#seats", "seats", "Seat 1 does best"),
        ("/?players=3&embed=seats&scheme=dark", "seats", "fair: 33.3%"),
        ("/?players=2&extra_ante=each_round", "answer", "58.9 spins"),
        ("/?players=5&time_limit_minutes=20", "answer", "To keep everyone in, give"),
        ("/?shin_does=match_pot&shin_cost=2", "answer", "shin matches the pot"),
        ("/?players=2&include=margins&detail=summary", "answer", "A typical game lasts 18"),
        ("/?players=2&compare=players%3D3%26include%3Dmargins#length", "length", "the pinned game"),
        ("/?minutes=5&advice_players=3&include=rising_stakes#advice", "advice", "For 3 players"),
        ("/?people=4&party_minutes=3&include=all#names=Ada,Ben&at=party", "party", "1 table of 4"),
        ("/?nun_count=9&shin_count=90&tapped=true", "fairness", "lopsided"),
    ],
)
def test_an_address_of_release_1_2_opens_on_its_card(page, address, card, words):
    page.goto(address)
    expect(page.locator(f"#{card}")).to_be_in_viewport()
    expect(current(page, card)).to_contain_text(words)


@pytest.mark.parametrize(
    ("link", "board"),
    [
        ("players=2&eat_chance=0.1&faces=g,s,h&eaten=1-1#follow", ("Seat 2 to spin", 11, 7, 1)),
        ("players=2&spin_limit=2&faces=s,s,s", ("Seat 2 to spin", 7, 8, 5)),
        (
            "players=3&include=margins&faces_rules=players%3D2%26eat_chance%3D0.1%26include%3Dall"
            "#faces=gsh&eaten=1-1-1",
            ("Seat 2 to spin", 11, 7, 1),
        ),
        (
            "players=2&time_limit_minutes=5&include=rising_stakes&clock=paused-83000&faces=gsh"
            "&events=1-eat-2,2-give-2-3-1,3-join-3-4#names=Ada,Ben,Cy",
            ("Ben to spin", 9, 9, 4, 1),
        ),
        ("players=2&faces=%D7%A4%D7%94", ("Seat 1 to spin", 8, 11, 1)),
        ("players=2&faces=s&events=1-stop,1-eat-2,1-eat-2", ("Seat 2 wins!", 8, 7, 3)),
    ],
    ids=["1.0", "1.0 past a limit", "1.1", "1.2", "peh and hey", "eating after the end"],
)
def test_a_followed_game_opens_whole(page, link, board):
    page.goto(f"/?{link}")
    for _ in range(2):  # as it came, and as the page has rewritten it
        expect_board(page, *board)
        expect(page.locator("#remarks")).to_be_empty()
        current(page, "follow")
        page.reload()


@pytest.mark.parametrize("game", ["faces=gs,nn&eaten=1-1", "faces=gsnn&eaten=1-1-2"])
def test_a_bite_from_release_1_0_or_1_1_is_undone_in_its_place(page, game):
    page.goto(f"/?{SPEED}&{game}")
    expect_board(page, "Seat 1 to spin", 4, 1, 4)
    tap(page, "Undo", "Undo")
    expect_board(page, "Seat 1 to spin", 5, 2, 2)
    tap(page, "Undo")
    expect_board(page, "Seat 1 to spin", 6, 2, 2)


def test_a_bite_that_cannot_have_happened_is_left_out_alone(page):
    page.expected_errors = [422]
    page.goto("/?players=2&eat_chance=0.1&faces=gsh&eaten=2-1-2,1-1-1#names=Ada")
    expect_board(page, "Seat 2 to spin", 11, 7, 1)
    expect(page.locator("#remarks")).to_contain_text("“Ada ate one” is not counted. Ada cannot")


def test_what_other_sites_add_to_a_link_is_ignored(page):
    names = "_gl igsh srsltid utm_term fbclid mc_cid ref si s lang date at_medium share_time post"
    page.goto("/?players=2&" + "&".join(f"{name}=1" for name in names.split()))
    expect(current(page, "answer")).to_contain_text("181 spins")


def test_a_name_that_is_nearly_one_of_ours_is_an_error(page):
    page.expected_errors = [422]
    slips = "playrs peices Ante shincost gimmel_weight embd sed"
    other_words = "kids gelt timer time double_stakes pehPays num_players amp;pot"
    for names in (slips.split(), other_words.split()):
        page.goto("/?" + "&".join(f"{name}=3" for name in [*names, "igsh"]))
        for name in names:
            expect(page.locator("#answer")).to_contain_text(f"{name}: Unknown field")
        expect(page.locator("#answer")).not_to_contain_text("igsh")
    page.goto("/?player=2")
    expect(in_view(page, "gelt")).to_contain_text("Did you mean players?")
