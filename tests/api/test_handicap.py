import random
from itertools import product

import pytest

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import STANDARD, Budget
from dreidel_odds.engines.plan import solve
from dreidel_odds.game.resolve import resolve
from dreidel_odds.questions import compare
from dreidel_odds.questions.compare.handicap import price
from dreidel_odds.questions.compare.schema import CompareRequest
from tests.support.checks import answer


def share_of_a_row(rows):
    return Budget().scaled(5 / rows).for_question(is_exacting=False)


def given_and_handicap(fields, budget=None):
    """The first and last rows of a comparison, without the cost of those between."""
    request = compare.QUESTION.read(fields)
    alone = CompareRequest(request.alternatives[:1], request.approach, seeks_handicap=True)
    usual_share = share_of_a_row(40)
    return compare.compare(alone, budget or usual_share).rows


def exact_gap(rules, stacks):
    variant = resolve(rules | {"stacks": list(stacks)})
    return solve(variant, Approach("exact", "summary"), Budget()).seat_gap.value


def shortfall(stacks, rules, most):
    """How much fairer brute force gets, with up to `most` extra pieces for each seat."""

    def score(extras):
        return exact_gap(rules, map(sum, zip(stacks, extras, strict=True))) + price(extras)

    _, row = given_and_handicap(rules | {"stacks": stacks})
    found = [now - was for now, was in zip(row.variant.starting_stacks, stacks, strict=True)]
    assert min(found) == 0
    tried = (extras for extras in product(range(most + 1), repeat=len(stacks)) if 0 in extras)
    return score(found) - min(map(score, tried))


@pytest.mark.parametrize(
    ("query", "stacks", "gap"),
    [
        ("stacks=20,5&spin_limit=6", "20, 20", 0.005),
        ("stacks=15,5&round_limit=5", "15, 15", 0.007),
        pytest.param("end_at=first_gimel", "10, 11, 12, 13", 0.096, marks=pytest.mark.medium),
    ],
)
def test_a_handicap_levels_a_game_that_is_stopped_early(client, query, stacks, gap):
    row = answer(client.get(f"/v1/compare?{query}"))["rows"][-1]
    assert (row["change"], row["value"]) == ("handicap", stacks)
    assert row["seat_gap"] == pytest.approx(gap, abs=5e-4 + row["seat_gap_margin"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "rules", "most"),
    [
        ([6, 6, 6], {}, 2),
        ([5, 5, 5], {"extra_ante": "each_round"}, 2),
        ([6, 6, 6], {"spin_limit": 12}, 2),
        ([6, 6], {}, 5),
        pytest.param([6, 3, 5], {"turn": 2}, 4, marks=pytest.mark.medium),
        ([15, 2], {}, 16),
        pytest.param([4, 4, 4], {"opening_pot": 9, "refill": "never"}, 4, marks=pytest.mark.medium),
        ([3, 3, 3], {"shin_does": "match_pot"}, 3),
        ([7, 3], {"nun_does": "lose_all"}, 10),
        ([4, 2, 3], {"shin_does": "lose_all", "round_limit": 2}, 4),
        ([3, 3, 3], {"nun_does": "everyone_pays", "end_at": "first_out"}, 3),
        ([5, 2], {"hey_does": "take", "end_at": "first_gimel"}, 10),
        ([5, 2, 3], {"play": "simultaneous"}, 4),
    ],
)
def test_no_small_handicap_is_fairer_than_the_one_found(stacks, rules, most):
    assert shortfall(stacks, rules, most) < 1e-9


def drawn_game(seed):
    draw = random.Random(seed)
    seats = draw.choice([2, 3])
    stacks = [draw.randint(3, {2: 9, 3: 4}[seats]) for _ in range(seats)]
    endings = [{"spin_limit": draw.randint(1, 12)}, {"round_limit": draw.randint(1, 4)}]
    endings += [{}, {"end_at": "first_gimel"}, {"end_at": "first_out"}]
    letters = [{}, {"nun_does": "match_pot"}, {"nun_does": "lose_all"}, {"hey_does": "take"}]
    letters += [{"nun_does": "everyone_pays"}, {"shin_cost": 3}]
    others = [{}, {"extra_ante": "each_round"}, {"out_when": "broke"}, {"ante": 2}, {"turn": 2}]
    return stacks, draw.choice(endings) | draw.choice(letters) | draw.choice(others)


@pytest.mark.slow
def test_the_search_seldom_misses_the_best_of_brute_force():
    games = map(drawn_game, range(40))
    misses = [shortfall(stacks, rules, {2: 15, 3: 4}[len(stacks)]) for stacks, rules in games]
    assert sum(miss > 1e-9 for miss in misses) <= 2
    assert max(misses) < 0.02


@pytest.mark.parametrize("method", ["auto", "exact"])
def test_a_handicap_helps_even_where_it_cannot_level_the_seats(method):
    fields = {"players": 2, "pieces": 5, "extra_ante": "after_last_seat", "method": method}
    given, row = given_and_handicap(fields)
    assert row.seat_gap < 0.5 * given.seat_gap


def test_pieces_that_gain_next_to_nothing_are_not_given():
    rules = {"nun_does": "lose_all", "turn": 2}
    _, row = given_and_handicap(rules | {"stacks": [6, 6]})
    assert sum(row.variant.starting_stacks) < 60
    assert row.seat_gap < exact_gap(rules, [6, 300]) + 0.001


@pytest.mark.medium
def test_the_gap_of_a_simulated_handicap_is_not_flattered_by_the_search():
    # Here many handicaps are about as good, so the least of their simulated gaps is too low.
    rules, errors = {"extra_ante": "after_last_seat"}, []
    for seed in range(0, 60, 3):
        fields = rules | {"stacks": [3, 3], "method": "simulate", "games": 2000, "seed": seed}
        _, row = given_and_handicap(fields, share_of_a_row(200))
        assert (row.change, row.games, row.seed) == ("handicap", 2000, seed)
        truth = exact_gap(rules, row.variant.starting_stacks)
        errors.append((row.seat_gap - truth) / row.seat_gap_margin)
    assert sum(abs(error) > 1 for error in errors) <= 3
    assert abs(sum(errors) / len(errors)) < 0.35  # three standard errors


@pytest.mark.medium
@pytest.mark.parametrize("seed", [3, 4])
def test_the_fairer_of_two_close_handicaps_is_found(client, seed):
    # With these seeds a row's games cannot tell its gap of 0.01543 from the runner-up's 0.01582.
    row = answer(client.get(f"/v1/compare?seed={seed}"))["rows"][-1]
    assert row["value"] == "10, 11, 11, 11"


@pytest.mark.parametrize("work", [3e8, 9e8])
def test_a_search_with_little_to_spend_leaves_enough_for_its_row(work):
    budget = share_of_a_row(5 * STANDARD.work / work)
    given, row = given_and_handicap({"stacks": [12, 4, 4, 4, 4, 4, 4, 4]}, budget)
    assert row.seat_gap < given.seat_gap / 2
    assert budget.counter.left > 0


def test_a_handicap_keeps_to_the_most_pieces_that_a_seat_may_hold():
    given, row = given_and_handicap({"stacks": [1000, 1000], "spin_limit": 1})
    assert (row.change, row.seat_gap) == ("handicap: none helps", given.seat_gap)
