import re

import numpy as np
import pytest

from tests.support.checks import answer, assert_problem, faults, win_chances

FACES = ["nun", "gimel", "hey", "shin"]
GAME = ["hey", "shin", "nun", "gimel", "shin", "shin", "hey", "nun", "shin"]
RULES = [
    {"players": 3, "pieces": 6},
    {"players": 3, "pieces": 7, "extra_ante": "each_round", "out_when": "broke"},
    {"players": 3, "pieces": 7, "extra_ante": "after_last_seat", "turn": 2},
    {"stacks": [9, 0, 1, 8], "pot": 3, "out": [2], "shin_cost": 2},
]


def replayed(client, rules, faces, **more):
    return answer(client.post("/v1/replay", json={**rules, "faces": faces, **more}))


@pytest.mark.parametrize("rules", RULES)
def test_a_chance_is_the_average_of_the_chances_after_each_face(client, rules):
    for played in range(len(GAME)):
        games = [replayed(client, rules, [*GAME[:played], face])["steps"] for face in FACES]
        after = np.mean([steps[-1]["win_chances"] for steps in games], axis=0)
        assert games[0][-2]["win_chances"] == pytest.approx(after, abs=1e-8)


@pytest.mark.parametrize("rules", [*RULES, {"preset": "speed", "players": 3}])
def test_each_position_gives_the_same_odds(client, rules):
    replay = replayed(client, rules, GAME)
    assert replay["method"] == "exact"
    assert [step["spin"] for step in replay["steps"]] == list(range(len(replay["steps"])))
    for step in replay["steps"]:
        odds = answer(client.post("/v1/odds", json=step["position"]))
        assert win_chances(odds) == pytest.approx(step["win_chances"], abs=1e-8)


def test_a_game_to_its_end(client):
    replay = replayed(client, {"players": 2, "pieces": 2}, ["shin", "gimel"])
    start, middle, end = (step["win_chances"] for step in replay["steps"])
    assert (replay["winner"], end) == (2, [0, 1])
    assert replay["own_spin_luck"] == pytest.approx([middle[0] - start[0], 1 - middle[1]])
    assert replay["biggest_swing"] == {"spin": 2, "seat": 2, "change": pytest.approx(1 - middle[1])}


@pytest.mark.parametrize(
    ("rules", "faces", "winners"),
    [
        ({"spin_limit": 2}, "NN", [1, 2, 3]),
        ({"round_limit": 1}, "NHN", [2]),
        ({"end_at": "first_gimel"}, "NNG", [3]),
        ({"end_at": "first_out"}, "SNNS", [2, 3]),
    ],
)
def test_a_stopped_game_has_winners_and_no_last_position(client, rules, faces, winners):
    rules = {"players": 3, "pieces": 2, **rules}
    replay = replayed(client, rules, faces)
    assert [step["position"] is None for step in replay["steps"]] == [False] * len(faces) + [True]
    assert replay["winners"] == winners
    assert replay["winner"] == (winners[0] if len(winners) == 1 else None)
    assert replayed(client, rules, faces[:-1])["winners"] == []


@pytest.mark.parametrize(
    ("rules", "is_newer"),
    [
        ({"refill": "when_low", "refill_at": 1}, False),
        ({"extra_ante": "own_turn"}, True),
        ({"ante": 2, "refill_at": 2}, True),
        ({"preset": "coin_game"}, True),
    ],
)
def test_winners_come_only_with_newer_rules(client, rules, is_newer):
    assert ("winners" in replayed(client, {"players": 2, **rules}, [])) == is_newer


def test_a_refusal_advises_what_a_replay_takes(make_client):
    client, game = make_client(budget=0.03), {"players": 6, "faces": ["nun"] * 200}
    refused = client.post("/v1/replay", json=game)
    assert_problem(refused, 422, "over_budget")
    fitting = int(re.search(r"the first (\d+) spins fit", refused.json["detail"])[1])
    assert len(replayed(client, game, game["faces"][:fitting])["steps"]) == fitting + 1
    assert "method=simulate" in refused.json["detail"]
    assert replayed(client, game | {"method": "simulate"}, game["faces"][: 2 * fitting])
    for more in ({"method": "exact"}, {"games": 10**9}, {"players": 64, "pieces": 1000}):
        refused = client.post("/v1/replay", json=game | more | {"faces": []})
        assert_problem(refused, 422, "over_budget")
        detail = refused.json["detail"]
        assert "Try" in detail
        assert not re.search("job|summary|fractions|target_margin", detail)


def test_no_faces_yet(client):
    replay = replayed(client, {"players": 2}, [])
    assert (len(replay["steps"]), replay["winner"], replay["biggest_swing"]) == (1, None, None)


def test_a_large_game_is_simulated_reproducibly(client):
    replay = replayed(client, {"players": 7}, GAME, games=2000)
    assert (replay["method"], replay["simulation"]) == ("simulate", {"games": 2000, "seed": 0})
    assert 0 < replay["margin"] < 0.03
    shorter = replayed(client, {"players": 7}, GAME[:4], games=2000)
    assert shorter["steps"] == replay["steps"][:5]
    refused = client.post("/v1/replay", json={"players": 7, "faces": GAME, "method": "exact"})
    assert_problem(refused, 422, "over_budget")


@pytest.mark.parametrize("eat_chance", [0, 0.1])
def test_an_eaten_piece_leaves_play(client, eat_chance):
    rules = {"players": 2, "pieces": 4, "eat_chance": eat_chance}
    step = replayed(client, rules, ["nun", "nun"], eaten=[{"spin": 2, "seat": 2}])["steps"][-1]
    assert (step["position"]["stacks"], step["position"]["pot"]) == ([3, 2], 2)
    odds = answer(client.post("/v1/odds", json=step["position"]))
    assert win_chances(odds) == pytest.approx(step["win_chances"])


def test_faces_as_people_write_them(client):
    written = [" Gimmel", "HAY", "hei", "he", "Peh", "pey", "n", "G", "נ", "גּ", "\u200fה", "שׁ", "פ"]
    plain = ["gimel", *["hey"] * 3, "shin", "shin", "nun", "gimel", *FACES, "shin"]
    assert replayed(client, {"players": 2}, written) == replayed(client, {"players": 2}, plain)


@pytest.mark.parametrize(
    ("fields", "field", "says"),
    [
        ({"faces": ["nun", "ב"]}, "faces", 'Index 1: "ב" is not a face. The faces are nun (n, נ);'),
        ({"faces": "nun gimmle"}, "faces", "Did you mean gimel?"),
        ({"faces": "pehh"}, "faces", "Did you mean peh?"),
        ({"faces": [None]}, "faces", "Index 0"),
        ({}, "faces", "Missing"),
        ({"faces": ["shin", "gimel", "nun"]}, "faces", "Index 2 comes after the end"),
        ({"faces": ["nun"], "nun_weight": 0}, "faces", "weight is 0"),
        ({"faces": ["nun"], "play": "simultaneous"}, "faces", "needs 2 faces"),
        ({"faces": ["nun", "nun"], "spin_limit": 1}, "faces", "Index 1 comes after the end"),
        ({"faces": ["nun"], "eaten": [{"spin": 1, "seat": 2}]}, "eaten", "Seat 2 cannot"),
        ({"faces": ["shin"], "eaten": [{"spin": 1, "seat": 1}]}, "eaten", "Seat 1 cannot"),
        ({"faces": ["nun"], "eaten": [{"spin": 2, "seat": 2}]}, "eaten", "at spin 2"),
        ({"faces": ["nun"], "eaten": [{"spin": 1, "seat": 1}] * 2}, "eaten", "at most one"),
        ({"faces": ["nun"], "eaten": [{"spin": 1}]}, "eaten", "seat: Missing"),
    ],
)
def test_what_a_replay_refuses(client, fields, field, says):
    response = client.post("/v1/replay", json={"players": 2, "pieces": 2, **fields})
    assert says in faults(response)[field]
