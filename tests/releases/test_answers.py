"""A request that a release answered gets the same status, and an answer that its schemas allow.

Schemathesis holds the service to the same documents, but few of its random games are valid.
"""

import json
from functools import cache

import pytest
import schemathesis

from tests.support.checks import answer
from tests.support.releases import RELEASES, contract

SIMULATED = {"method": "simulate", "games": 100}
SMALL = {"players": 3, "pieces": 3}
TALLY = {f"{face}_count": 9 for face in ("nun", "gimel", "hey", "shin")}
UNDER_WAY = {"stacks": [3, 0, 4], "out": [2], "pot": 1}
ALL_FIGURES = {"include": ["rounds", "margins"]}
LOAN = {"after_spin": 1, "kind": "give", "seat": 1, "pieces": 1, "from_seat": 2}
STOP = {"after_spin": 2, "kind": "stop"}

FIRST_TAKEN_BY = {
    "1.0": [
        ("GET odds", 200, {"players": 2, "pieces": 3, "fractions": True, "refill_at": 1}),
        ("GET odds", 200, {"preset": "speed", "time_limit_minutes": 2, "detail": "summary"}),
        ("POST odds", 200, UNDER_WAY | SIMULATED | {"spin_limit": 9}),
        ("POST odds", 422, {"players": 65, "rounds": 3}),
        ("POST odds", 422, {"players": 9, "method": "exact"}),
        ("POST jobs", 202, {"players": 2}),
        ("GET presets", 200, {}),
        ("GET table", 200, SIMULATED | {"player_counts": "2,7", "piece_counts": "1,3", "ante": 2}),
        ("GET advice", 200, {"players": 3, "minutes": 5, "dreidels": 3}),
        ("GET dreidel-check", 200, TALLY),
        ("GET formula", 200, {"preset": "zeilberger"}),
    ],
    "1.1": [
        ("GET odds", 200, ALL_FIGURES | {"preset": "coin_game"}),
        ("POST odds", 200, SMALL | SIMULATED | ALL_FIGURES | {"extra_ante": "own_turn"}),
        ("POST odds", 200, UNDER_WAY | {"double_stakes_minutes": 1, "spins_played": 9}),
        ("GET odds", 200, {"players": 7, "end_at": "first_out", "target_margin": 0.05}),
        ("POST jobs", 202, SMALL | {"round_limit": 3}),
        ("GET presets", 200, {"include": "all"}),
        ("GET table", 200, {"player_counts": "2-3", "piece_counts": 2, "end_at": "first_gimel"}),
        ("GET compare", 200, SMALL),
        ("GET compare", 200, SMALL | SIMULATED | {"vary": "shin_weight", "values": "0,1"}),
        ("GET luck", 200, SMALL | {"games": 100, "include": "margins"}),
        ("GET luck", 200, {"preset": "speed", "spin_limit": 2, "games": 100}),
        ("GET advice", 200, {"players": 3, "minutes": 5, "include": "rising_stakes"}),
        ("POST live", 200, SMALL | {"faces": "NGHS", "detail": "full"}),
        ("POST live", 200, SMALL | SIMULATED | {"preset": "speed", "faces": "NGHS"}),
        ("POST live", 200, SMALL | {"faces": "NG", "detail": "position"}),
        ("POST live", 200, SMALL | {"faces": "NG", "end_at": "first_gimel"}),
        ("POST live", 422, SMALL | {"faces": "NGH", "end_at": "first_gimel"}),
        ("GET dreidel-check", 200, TALLY | {"sequential": True}),
        ("GET formula", 200, {"preset": "coin_game"}),
    ],
    "1.2": [
        ("GET odds", 200, SMALL | {"shin_does": "match_pot", "last_letter": "peh"}),
        ("GET odds", 200, SMALL | {"round_limit": 3, "include": ["ties", "rounds", "every_spin"]}),
        ("GET odds", 200, {"players": 6, "precision": "display"}),
        ("GET compare", 200, SMALL | {"vary": "nun_does", "values": "take,lose_all"}),
        ("POST live", 200, SMALL | {"faces": "NG", "events": [LOAN, STOP]}),
        ("POST live", 422, SMALL | {"faces": "NG", "expect": {"stacks": [3, 3, 3], "pot": 0}}),
        ("GET party", 200, {"people": 8, "minutes": 10}),
        ("POST tallies", 200, {"sheet": "name,n,g,h,s\nAri,18,5,11,6\nBen,13,13,14,0"}),
        ("POST tallies", 422, {"sheet": "name;n;g;h;s\nAri;18;;11;6"}),
    ],
}
CASES = [
    pytest.param(release, *case, id=f"{release} {case[0]}")
    for count, release in enumerate(RELEASES, 1)
    for earlier in RELEASES[:count]
    for case in FIRST_TAKEN_BY[earlier]
]


@cache
def operations(release):
    return schemathesis.openapi.from_dict(contract(release))


def is_allowed(response, release):
    """Schemathesis passes whatever has a status or a type for which it has no schema."""
    path, method = response.request.path, response.request.method
    documented = contract(release)["paths"][path][method.lower()]["responses"]
    assert response.mimetype in documented[str(response.status_code)]["content"]
    return operations(release)[path][method].is_valid_response(response)


@pytest.mark.medium
@pytest.mark.parametrize(("release", "route", "status", "fields"), CASES)
def test_the_answer_is_one_that_the_release_could_give(client, release, route, status, fields):
    method, path = route.split()
    sent = {"json" if method == "POST" else "query_string": fields}
    response = client.open(f"/v1/{path}", method=method, **sent)
    assert response.status_code == status, response.text
    assert is_allowed(response, release)


@pytest.mark.parametrize("release", RELEASES)
def test_the_schemas_do_miss_a_key(client, release):
    response = client.get("/v1/odds?players=2")
    odds = answer(response)
    del odds["seats"][0]["win_chance"]["margin"]
    response.data = json.dumps(odds)
    assert not is_allowed(response, release)


def test_the_closed_schemas_of_1_0_do_refuse_a_newer_key(client):
    response = client.get("/v1/odds?players=2&include=rounds")
    assert "rounds" in answer(response)["length"]
    assert not is_allowed(response, "1.0")


@pytest.mark.parametrize(
    ("release", "path"),
    [(each, path) for each in RELEASES for path in contract(each)["paths"] if ".csv" in path],
)
def test_a_csv_has_the_same_columns(client, release, path):
    query = "player_counts=2&piece_counts=3" if "table" in path else "players=2&pieces=2"
    content = contract(release)["paths"][path]["get"]["responses"]["200"]["content"]
    table = client.get(f"{path}?{query}").text
    assert table.splitlines()[0] == content["text/csv"]["example"].splitlines()[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    "fields",
    [
        {"players": 4, "method": "simulate", "games": 4_055_307},
        {"players": 20, "pieces": 2, "shin_cost": 3, "games": 2_281_008},
        {"players": 64, "end_at": "first_out", "games": 3_447_674},
    ],
    ids=str,
)
def test_as_many_games_fit_as_1_1_said_would(make_client, fields):
    """This is about the budget of work, so a busy machine must not meet the deadline first."""
    odds = answer(make_client(deadline_seconds=600).post("/v1/odds", json=fields))
    assert odds["simulation"]["games"] == fields["games"]
