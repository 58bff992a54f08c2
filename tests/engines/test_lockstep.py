"""Games in lockstep follow the scalar rule, and their hedges add no bias."""

import random

import numpy as np
import pytest

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.plan import snapshot, solve
from dreidel_odds.engines.simulate import goals
from dreidel_odds.engines.simulate.games import deal
from dreidel_odds.engines.simulate.lockstep import can_play, play
from dreidel_odds.engines.simulate.lockstep.hedges import new_hedges
from dreidel_odds.engines.simulate.lockstep.kernels import new_lanes, play_games
from dreidel_odds.engines.simulate.simulator import Simulator, games_that_fit
from dreidel_odds.engines.simulate.throws import new_thrower
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.spin import spin
from dreidel_odds.game.state import (
    OUT,
    POT,
    ROUNDS,
    SPINS,
    STACKS,
    STATUS,
    TURN,
    is_over,
    players_in,
)
from dreidel_odds.game.table import rules_of
from dreidel_odds.jit.simd import LANES

TIMED = {"players": 6, "time_limit_minutes": 20}


def playable_variants(how_many):
    chance, found = random.Random(0), []

    def pick(*choices):
        return chance.choice(choices)

    while len(found) < how_many:
        fields = {"ante": pick(1, 1, 2, 3), "shin_cost": pick(1, 2, 5), "nun_weight": pick(1, 0.2)}
        fields |= {"out_when": pick("cannot_pay", "broke", "never"), "eat_chance": pick(0, 0, 0.3)}
        fields |= {"hey_rounding": pick("up", "down"), "shin_weight": pick(1, 1, 4)}
        fields |= pick({}, {"refill_at": 1}, {"refill": "never"})
        fields |= pick({}, {}, {"opening_pot": pick(0, 7)}, {"pot": pick(0, 1, 900)})
        fields |= pick({"spin_limit": pick(1, 9, 150, 1000)}, {"round_limit": pick(1, 4, 30)})
        fields |= pick({}, {}, {"spin_limit": 20})
        fields["stacks"] = [pick(4, 5, 9, 12, pick(12, 900)) for _ in range(pick(2, 3, 5, 8, 16))]
        fields |= {"loan": pick(0, 1, 3)} if fields["out_when"] == "never" else {}
        fields["turn"] = chance.randint(1, len(fields["stacks"]))
        if "pot" in fields and len(fields["stacks"]) > 2:
            fields |= {"stacks": [*fields["stacks"][:-2], 0, 0], "out": [len(fields["stacks"])]}
        if can_play(variant := resolve(fields)):
            found.append(variant)
    return found


def by_the_scalar_rule(variant, throws):
    """The last table, and the spins until someone left."""
    table, rules, players = deal(variant, 1).tables[0], rules_of(variant), len(variant.seats_in)
    first_out = 0
    for slot in range(len(throws)):
        if table[TURN] == slot % players and not is_over(table):
            first_out += players_in(table) == players
            spin(table, rules, throws[slot : slot + 1])
    return table, first_out


def test_each_game_ends_as_the_scalar_rule_would():
    for seed, variant in enumerate(playable_variants(150)):
        players, lanes = len(variant.seats_in), new_lanes(variant)
        games, thrower = (
            deal(variant, 8),
            new_thrower(variant, np.random.SeedSequence(seed)),
        )
        play_games(games, rules_of(variant), thrower, lanes, new_hedges(variant, 8))
        for game in range(8):
            its_throws = lanes.throws[game::LANES].astype(np.uint8)
            expected, first_out = by_the_scalar_rule(variant, its_throws)
            table, stacks = games.tables[game], np.full(players, OUT)
            stacks[games.owners[game, : games.players[game]]] = table[STACKS:][
                : games.players[game]
            ]
            assert stacks.tolist() == expected[STACKS:].tolist(), variant
            cells = [POT, SPINS, ROUNDS, STATUS]
            assert table[cells].tolist() == expected[cells].tolist(), variant
            assert games.first_out[game] == first_out, variant


@pytest.mark.parametrize(
    "change",
    [
        {"time_limit_minutes": None},
        {"time_limit_minutes": 600},
        {"players": 17},
        {"extra_ante": "each_round"},
        {"hey_does": "take"},
        {"end_at": "first_out"},
        {"double_stakes_minutes": 5},
        {"play": "simultaneous"},
    ],
    ids=str,
)
def test_other_games_are_not_played_in_lockstep(change):
    assert can_play(resolve(TIMED))
    fields = {name: value for name, value in (TIMED | change).items() if value is not None}
    assert not can_play(resolve(fields))


@pytest.mark.medium
@pytest.mark.parametrize(
    "fields",
    [
        {"players": 3, "pieces": 8, "spin_limit": 40},
        {"stacks": [5, 6, 5, 7], "round_limit": 4},
        {"players": 3, "pieces": 4, "out_when": "never", "spin_limit": 25, "gimel_weight": 0.5},
        {"players": 3, "pieces": 10, "loan": 1, "spin_limit": 30},
    ],
    ids=str,
)
def test_a_new_game_s_figures_cover_the_exact_ones(fields):
    def figures(result):
        return [*result.win_chances, result.tie_chance, result.all_in_chance, result.first_out.mean]

    variant, misses = resolve(fields), []
    truth = figures(solve(variant, Approach("exact", ties=True), Budget()))
    for seed in range(150):
        simulator = Simulator(variant, Approach(games=1000, seed=seed), Budget())
        assert simulator.in_lockstep_if_better().is_in_lockstep
        found = figures(goals.simulate(simulator))
        misses += [
            abs(ours.value - true.value) / (ours.margin + true.margin)
            for ours, true in zip(found, truth, strict=True)
        ]
    assert 0.93 < np.mean(np.less_equal(misses, 1)) < 0.99
    assert max(misses) < 3


def test_every_hedge_averages_zero():
    for seed, variant in enumerate(playable_variants(40)):
        _, hedges = play(variant, 4000, np.random.SeedSequence(seed), Meter())
        assert (abs(hedges.mean(axis=0)) <= 4.5 * hedges.std(axis=0) / np.sqrt(4000) + 1e-6).all()
        assert abs(hedges.sum(axis=1)).max() < 1e-4


def test_guessing_for_each_face_leaves_a_third_of_the_noise_in_a_game_with_loans():
    result = solve(resolve(TIMED | {"loan": 1}), Approach(games=20_000), Budget())
    by_counting = 1.96 * np.sqrt(5 / 36 / 20_000)
    assert max(chance.margin for chance in result.win_chances) < by_counting * np.sqrt(1 / 3)


@pytest.mark.medium
@pytest.mark.parametrize(
    "fields",
    [
        {"stacks": [12, 6, 9], "pot": 3, "turn": 2, "spin_limit": 60},
        {"stacks": [9, 0, 13, 6], "out": [2], "pot": 5, "round_limit": 12, "hey_weight": 2},
        {"stacks": [7, 2, 6], "pot": 3, "turn": 3, "loan": 1, "round_limit": 8, "hey_weight": 2},
    ],
    ids=str,
)
def test_hedged_chances_cover_the_exact_ones(fields):
    variant, misses = resolve(fields), []
    truth = solve(variant, Approach("exact", "summary"), Budget()).win_chances
    for seed in range(200):
        approach = Approach("simulate", "summary", seed=seed, precision="display")
        found = snapshot(variant, approach, Budget()).win_chances
        pairs = zip(found, truth, strict=True)
        misses += [abs(our.value - true.value) / our.margin for our, true in pairs if our.margin]
    assert Simulator(variant, approach, Budget(), True).in_lockstep_if_better().is_in_lockstep
    assert 0.93 < np.mean(np.less_equal(misses, 1)) < 0.99
    assert max(misses) < 3


def test_a_display_is_no_rougher_than_the_standard_in_stretches(monkeypatch):
    def widest(**approach):
        result = solve(resolve(TIMED), Approach(**approach), Budget().scaled(0.2))
        return max(chance.margin for chance in result.win_chances), result.simulation.games

    margin, games = widest(precision="display")
    monkeypatch.setattr(Simulator, "in_lockstep_if_better", lambda plain: plain)
    plain_margin, plain_games = widest()
    assert margin <= plain_margin
    assert games < plain_games * 0.8


def test_games_that_fit_only_in_stretches_are_still_played():
    variant, budget = resolve({"pieces": 60, "spin_limit": 1000}), Budget().scaled(0.01)
    plain = Simulator(variant, Approach(), budget)
    assert plain.in_lockstep_if_better().is_in_lockstep
    games = games_that_fit(plain.work_a_game, budget) * 9 // 10
    simulator = Simulator(variant, Approach(games=games), budget)
    assert not simulator.in_lockstep_if_better().is_in_lockstep
    assert goals.simulate(simulator).simulation.games == games
