"""Every seat's chance through a game, and the faces and bites that make it."""

import numpy as np
import pytest

from tests.support.checks import answer, faults, win_chances

FACES = ["nun", "gimel", "hey", "shin"]
GAME = ["hey", "shin", "nun", "gimel", "shin", "shin", "hey", "nun", "shin"]
RULES = [
    {"players": 3, "pieces": 6},
    {"players": 3, "pieces": 7, "extra_ante": "each_round", "out_when": "broke"},
    {"players": 3, "pieces": 7, "extra_ante": "after_last_seat", "turn": 2},
    {"stacks": [9, 0, 1, 8], "pot": 3, "out": [2], "shin_cost": 2},
]


def followed(client, rules, faces, **more):
    return answer(client.post("/v1/live", json={**rules, "faces": faces, "detail": "full", **more}))


@pytest.mark.parametrize("rules", RULES)
def test_a_chance_is_the_average_of_the_chances_after_each_face(client, rules):
    for played in range(len(GAME)):
        games = [
            followed(client, rules, [*GAME[:played], face], method="exact")["history"]
            for face in FACES
        ]
        after = np.mean([history[-1] for history in games], axis=0)
        assert games[0][-2] == pytest.approx(after, abs=1e-6)


def test_a_game_to_its_end(client):
    game = followed(client, {"players": 2, "pieces": 2}, ["shin", "gimel"])
    start, middle, end = game["history"]
    assert (game["winners"], end) == ([2], [0, 1])
    luck = [each["value"] for each in game["luck"]]
    assert luck == pytest.approx([middle[0] - start[0], 1 - middle[1]], abs=1e-6)
    change = pytest.approx(1 - middle[1], abs=1e-6)
    assert game["biggest_swing"] == {"spin": 2, "seat": 2, "change": change}


@pytest.mark.parametrize(
    ("rules", "faces", "winners"),
    [
        ({"spin_limit": 2}, "NN", [1, 2, 3]),
        ({"round_limit": 1}, "NHN", [2]),
        ({"end_at": "first_gimel"}, "NNG", [3]),
        ({"end_at": "first_out"}, "SNNS", [2, 3]),
    ],
)
def test_a_stopped_game_has_winners_and_no_position(client, rules, faces, winners):
    rules = {"players": 3, "pieces": 2, **rules}
    end = followed(client, rules, faces)
    assert (end["winners"], end["position"]) == (winners, None)
    assert followed(client, rules, faces[:-1])["winners"] == []


def test_no_faces_yet(client):
    game = followed(client, {"players": 2}, [])
    assert (len(game["history"]), game["winners"], game["biggest_swing"]) == (1, [], None)


def test_a_large_game_is_simulated_reproducibly(client):
    game = followed(client, {"players": 7}, GAME, games=2000)
    assert (game["method"], game["simulation"]) == ("simulate", {"games": 2000, "seed": 0})
    assert 0 < game["win_chances"][0]["margin"] < 0.03
    assert followed(client, {"players": 7}, GAME[:4], games=2000)["history"] == game["history"][:5]


@pytest.mark.parametrize("eat_chance", [0, 0.1])
def test_an_eaten_piece_leaves_play(client, eat_chance):
    rules = {"players": 2, "pieces": 4, "eat_chance": eat_chance, "method": "exact"}
    game = followed(client, rules, ["nun", "nun"], eaten=[{"spin": 2, "seat": 2}])
    assert (game["stacks"], game["pot"]) == ([3, 2], 2)
    odds = answer(client.post("/v1/odds", json=game["position"]))
    assert win_chances(odds) == pytest.approx(game["history"][-1], abs=1e-6)


def test_faces_as_people_write_them(client):
    written = [" Gimmel", "HAY", "hei", "he", "Peh", "pey", "n", "G", "נ", "גּ", "\u200fה", "שׁ", "פ"]
    plain = ["gimel", *["hey"] * 3, "shin", "shin", "nun", "gimel", *FACES, "shin"]
    assert followed(client, {"players": 2}, written) == followed(client, {"players": 2}, plain)


@pytest.mark.parametrize(
    ("fields", "field", "says"),
    [
        ({"faces": ["nun", "ב"]}, "faces", 'Index 1: "ב" is not a face. The faces are nun (n, נ);'),
        ({"faces": "nun gimmle"}, "faces", "Did you mean gimel?"),
        ({"faces": "pehh"}, "faces", "Did you mean peh?"),
        ({"faces": [None]}, "faces", "Index 0"),
        ({"faces": ["shin", "gimel", "nun"]}, "faces", "Index 2: It comes after the end"),
        ({"faces": ["nun"], "nun_weight": 0}, "faces", "weight is 0"),
        ({"faces": ["nun", "nun"], "spin_limit": 1}, "faces", "Index 1: It comes after the end"),
        ({"faces": ["nun"], "eaten": [{"spin": 1, "seat": 2}]}, "eaten", "`Seat 2` cannot"),
        ({"faces": ["shin"], "eaten": [{"spin": 1, "seat": 1}]}, "eaten", "`Seat 1` cannot"),
        ({"faces": ["nun"], "eaten": [{"spin": 2, "seat": 2}]}, "eaten", "at spin 2"),
        ({"faces": ["nun"], "eaten": [{"spin": 1, "seat": 1}] * 2}, "eaten", "at most one"),
        ({"faces": ["nun"], "eaten": [{"spin": 1}]}, "eaten", "seat: Missing"),
    ],
)
def test_faces_and_bites_that_cannot_be(client, fields, field, says):
    response = client.post("/v1/live", json={"players": 2, "pieces": 2, **fields})
    assert says in faults(response)[field]
