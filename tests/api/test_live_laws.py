"""What holds at every moment of a followed game, whatever its rules, events and clocks."""

import random
from contextlib import suppress
from itertools import product

import numpy as np
import pytest

import dreidel_odds
from dreidel_odds.game.letters import FACES
from tests.support.strategies import seeded_variants

CLOCKS = [
    {},
    {"time_limit_minutes": 1},
    {"double_stakes_minutes": 0.3},
    {"time_limit_minutes": 1.1, "double_stakes_minutes": 0.5},
]
STAYING_IN = [{"out_when": "never", "loan": loan, "spin_limit": 7} for loan in (None, 1, 1, 2)]


def live(game, **more):
    return dreidel_odds.live(**game | more, method="exact")


def values(estimates):
    return np.array([estimate.value for estimate in estimates])


def next_spins(game, now):
    """Each way for the next spin to go, with its chance."""
    weights, eats = np.array(now.position.weights), now.position.eat_chance
    throws = [
        (face, bites, weight / weights.sum() * (eats if bites else 1 - eats))
        for (face, weight), bites in product(zip(FACES, weights, strict=True), (False, True))
    ]
    for spin in product([throw for throw in throws if throw[2]], repeat=len(now.throwers)):
        faces, bites, chances = zip(*spin, strict=True)
        following = game | {"faces": [*game.get("faces", []), *faces], "eaten": []}
        for seat in np.compress(bites, now.throwers).tolist():
            eaten = [*following["eaten"], {"spin": now.spin + 1, "seat": seat}]
            with suppress(dreidel_odds.Problem):  # there may be nothing to eat
                live(following, eaten=eaten, detail="position")
                following["eaten"] = eaten
        yield following, np.prod(chances)


def check_the_laws(game):
    now = live(game)
    chances = values(now.win_chances)
    odds = dreidel_odds.odds(**now.position.as_fields(), method="exact", detail="summary")
    assert values(seat.win_chance for seat in odds.seats) == pytest.approx(chances, abs=1e-8), game
    if now.if_next:
        weights = list(filter(None, now.position.weights))
        mean = np.average(values(each.win_chance for each in now.if_next), weights=weights)
        assert mean == pytest.approx(chances[now.throwers[0] - 1], abs=1e-8), game
    if len(now.throwers) <= (1 if now.position.eat_chance else 2):  # or there are too many
        luck = sum(chance * values(live(each).luck) for each, chance in next_spins(game, now))
        assert luck == pytest.approx(values(now.luck), abs=1e-8), game


def one_move_on(game, now, pick):
    """It may be one that cannot happen."""
    seat, lender = (pick.randint(1, len(now.stacks) + more) for more in (1, 0))
    readings = [event["minutes"] for event in game["events"] if event["kind"] == "clock"]
    moves = [
        {"kind": "eat", "seat": seat},
        {"kind": "give", "seat": seat, "pieces": 1, "from_seat": pick.choice([None, lender])},
        {"kind": "leave", "seat": seat},
        *({"kind": "clock", "minutes": round(max(readings, default=0) + m, 2)} for m in (0.1, 0.4)),
        *[None] * 5,
    ]
    if event := pick.choice(moves):
        return game | {"events": [*game["events"], event | {"after_spin": now.spin}]}
    return game | {"faces": game["faces"] + pick.choices(FACES, [3, 1, 1, 1], k=len(now.throwers))}


@pytest.mark.parametrize("rules", [[{}], STAYING_IN], ids=["any", "staying in"])
def test_the_next_spin_averages_to_the_present_and_the_position_has_its_odds(rules):
    pick, checked = random.Random(0), 0
    for variant in seeded_variants(30, seed=0, most_players=3, most_pieces=3):
        start = pick.choice([[], *[[{"after_spin": 0, "kind": "clock", "minutes": 0}]] * 3])
        game = variant.as_fields() | pick.choice(CLOCKS) | {"faces": [], "events": start}
        game, now = game | pick.choice(rules), None
        for _ in range(12):
            following = one_move_on(game, now, pick) if now else game
            try:
                now = live(following, detail="position")
            except dreidel_odds.Problem:
                continue
            game = following
            # With few pieces left, a game that has no limit may be one that never ends.
            if not now.over and (now.position.has_limit or "pay" in now.position.actions):
                check_the_laws(game)
                checked += 1
    assert checked > 60


def clocks(*minutes):
    return [{"after_spin": 0, "kind": "clock", "minutes": each} for each in minutes]


def test_the_last_spin_before_the_bell():
    game = {"players": 2, "time_limit_minutes": 20, "events": clocks(0, 19.8)}
    now, after_nun = live(game), live(game, faces="N")
    assert now.win_chances[0].value == pytest.approx(0.625)
    assert values(each.win_chance for each in now.if_next) == pytest.approx([0.5, 1, 1, 0])
    assert values(after_nun.luck) == pytest.approx([-0.125, 0])
    # The bell has not rung after all, which helps seat 2 and is no one's luck.
    assert values(after_nun.win_chances) == pytest.approx([0.375, 0.625])
    check_the_laws(game)


def test_a_pot_that_the_clock_leaves_low_gets_its_ante_after_the_next_spin():
    game = {"stacks": [1, 5], "pot": 2, "refill_at": 1, "double_stakes_minutes": 5}
    game["events"] = clocks(0, 5)
    now = live(game)
    assert (now.stacks, now.pot, now.position.low_pot) == ([1, 5], 2, "spin_first")
    assert now.win_chances[0].value == pytest.approx(0.1109, abs=5e-5)
    simulated = dreidel_odds.odds(**now.position.as_fields(), method="simulate", games=100_000)
    assert simulated.seats[0].win_chance.value == pytest.approx(0.1109, abs=0.003)
    check_the_laws(game)


def test_a_round_that_waits_for_one_who_came_back_among_those_who_have_spun():
    """If seat 3 goes out when everyone pays, the ante is due at once, as no position can say."""
    rules = {"extra_ante": "each_round", "hey_does": "everyone_pays", "hey_amount": 2}
    game = rules | {"stacks": [6, 6, 0], "out": [3], "pot": 2, "spins_since_ante": 1}
    game |= {"spin_limit": 6, "events": [{"after_spin": 0, "kind": "give", "seat": 3, "pieces": 1}]}
    assert live(game, faces="H").stacks == [3, 3, 0]
    check_the_laws(game)
