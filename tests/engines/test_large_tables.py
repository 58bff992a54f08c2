"""At tables too large to solve, the simulator agrees with one game at a time by the scalar rule."""

import numba
import numpy as np
import pytest
from hypothesis import example, given, settings

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget, Limits
from dreidel_odds.engines.plan import solve
from dreidel_odds.engines.simulate.controls import new_controls
from dreidel_odds.engines.simulate.games import deal
from dreidel_odds.engines.simulate.playing import play
from dreidel_odds.engines.simulate.transitions import TransitionTables
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.spin import spin
from dreidel_odds.game.state import ROUNDS, SPINS, STACKS, is_over, players_in
from dreidel_odds.game.table import opening_table, rules_of, throw_chances
from tests.support.strategies import variants

GAMES = 2000


@numba.njit
def play_singly(tables, rules, throws, starters):
    first_out, used = np.zeros(len(tables)), 0
    for game, table in enumerate(tables):
        while not is_over(table):
            first_out[game] += players_in(table) == starters
            spin(table, rules, throws[used:])
            used = (used + (len(table) if rules.simultaneous else 1)) % (len(throws) - len(table))
    return first_out


def check(variant):
    chances = {throw: float(chance) for throw, chance in throw_chances(variant).items()}
    result = solve(variant, Approach("simulate", games=GAMES, rounds=True), Budget())
    # Games that shared throws would be alike, and so noisier than their margin says.
    throwers = variant.seats if variant.is_simultaneous else 1
    count = int(1.2 * GAMES * (result.length.mean.value + 1) * throwers)
    throws = np.random.default_rng(0).choice(np.uint8(list(chances)), count, p=[*chances.values()])
    tables = np.tile(opening_table(variant), (GAMES, 1))
    first_out = play_singly(tables, rules_of(variant), throws, len(variant.seats_in))
    leads = tables[:, STACKS:] == tables[:, STACKS:].max(axis=1, keepdims=True)
    theirs = [tables[:, SPINS], first_out, tables[:, ROUNDS], *(leads.T / leads.sum(axis=1))]

    ours = [result.length.mean, result.first_out.mean, result.rounds.mean, *result.win_chances]
    for estimate, sample in zip(ours, theirs, strict=True):
        their_margin = 2 * sample.std() / np.sqrt(GAMES) + 3 / GAMES
        assert abs(estimate.value - sample.mean()) <= 2.5 * np.hypot(estimate.margin, their_margin)


@pytest.mark.slow
@settings(max_examples=40)
@given(variants(most_players=20, most_pieces=3).filter(lambda variant: variant.seats > 6))
@example(resolve({"players": 64, "pieces": 3, "spin_limit": 200}))
@example(resolve({"players": 10, "pieces": 18, "double_stakes_minutes": 10}))
@example(resolve({"players": 64, "pieces": 1000, "double_stakes_minutes": 1}))  # outgrows 16 bits
@example(resolve({"players": 64, "pieces": 20, "shin_cost": 25, "extra_ante": "each_round"}))
def test_random_rules(variant):
    check(variant)


@pytest.mark.parametrize(
    "fields",
    [
        {"players": 6},
        {"players": 5, "extra_ante": "after_last_seat"},
        {"players": 5, "extra_ante": "each_round", "refill": "never"},
        {"players": 5, "extra_ante": "own_turn", "ante": 2, "out_when": "broke"},
        {"players": 4, "eat_chance": 0.1, "gimel_weight": 0.5, "round_limit": 20},
        {"players": 5, "pieces": 4, "loan": 1, "spin_limit": 80},
        {"players": 3, "pieces": 6, "loan": 2, "shin_cost": 3, "round_limit": 20},
        {"stacks": [3, 30, 9], "double_stakes_minutes": 3},
        {"preset": "speed", "stacks": [9, 4, 12], "eat_chance": 0.05},
    ],
    ids=str,
)
def test_every_control_averages_zero(fields):
    variant = resolve(fields)
    games = deal(variant, 60_000)
    controls = new_controls(games, variant)
    list(play(games, TransitionTables(variant, Limits()), np.random.SeedSequence(0), controls))
    columns = controls.values
    assert (columns[:, : games.starters].std(axis=0) > 1).all()
    assert (abs(columns.mean(axis=0)) <= 4 * columns.std(axis=0) / np.sqrt(60_000) + 1e-6).all()
