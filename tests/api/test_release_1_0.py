"""A request that release 1.0 answered gets an answer that its closed schemas allow.

Schemathesis holds the service to the same document, but few of its random games are valid.
"""

from pathlib import Path

import pytest
import schemathesis

from tests.support.checks import answer

CONTRACT = schemathesis.openapi.from_path(Path(__file__).with_name("openapi-1.0.yaml"))
SIMULATED = {"method": "simulate", "games": 100}


def is_allowed(response):
    operation = CONTRACT[response.request.path][response.request.method]
    return operation.is_valid_response(response)


@pytest.mark.parametrize(
    ("method", "path", "fields"),
    [
        ("GET", "odds", {"players": 2, "pieces": 3, "fractions": True, "refill_at": 1}),
        ("GET", "odds", {"preset": "speed", "time_limit_minutes": 2, "detail": "summary"}),
        ("POST", "odds", {"stacks": [3, 0, 4], "out": [2], "pot": 1, "spin_limit": 9} | SIMULATED),
        ("POST", "odds", {"players": 65, "rounds": 3}),
        ("POST", "odds", {"players": 9, "method": "exact"}),
        ("POST", "jobs", {"players": 2}),
        ("GET", "presets", {}),
        ("GET", "table", {"player_counts": "2,7", "piece_counts": "1,3", "ante": 2} | SIMULATED),
        ("GET", "advice", {"players": 3, "minutes": 5, "dreidels": 3} | SIMULATED),
        ("POST", "replay", {"players": 2, "pieces": 2, "faces": ["shin", "gimel"]}),
        ("POST", "replay", {"players": 2, "pieces": 2, "faces": ["shin", "gimel", "nun"]}),
        ("POST", "replay", {"preset": "speed", "players": 2, "faces": ["n", "g"]} | SIMULATED),
        ("GET", "dreidel-check", {f"{face}_count": 9 for face in ("nun", "gimel", "hey", "shin")}),
        ("GET", "formula", {"preset": "zeilberger"}),
    ],
)
def test_the_answer_is_one_that_1_0_could_give(client, method, path, fields):
    sent = {"json" if method == "POST" else "query_string": fields}
    assert is_allowed(client.open(f"/v1/{path}", method=method, **sent))


def test_the_schemas_do_refuse_a_newer_key(client):
    response = client.get("/v1/odds?players=2&include=rounds")
    assert "rounds" in answer(response)["length"]
    assert not is_allowed(response)


def test_the_table_has_the_same_columns(client):
    path = CONTRACT.raw_schema["paths"]["/v1/table.csv"]
    example = path["get"]["responses"]["200"]["content"]["text/csv"]["example"]
    table = client.get("/v1/table.csv?player_counts=2&piece_counts=3").text
    assert table.splitlines()[0] == example.splitlines()[0]
