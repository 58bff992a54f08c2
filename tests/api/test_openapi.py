"""The OpenAPI document is current, small and true. tests/typescript compiles a client from it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import schemathesis
from openapi_spec_validator import validate

from dreidel_odds.questions import SUMMARIES
from dreidel_odds.server.http.openapi import openapi_document
from tests.support.checks import SMALL_REQUESTS, answer
from tests.support.record_openapi import PUBLISHED

DOCUMENT = openapi_document()
SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = {
    (method, path): operation
    for path, operations in DOCUMENT["paths"].items()
    for method, operation in operations.items()
}

SIMULATED = {"method": "simulate", "games": 100}
SMALL = {"players": 3, "pieces": 3}
TALLY = {f"{face}_count": 9 for face in ("nun", "gimel", "hey", "shin")}
UNDER_WAY = {"stacks": [3, 0, 4], "out": [2], "pot": 1}
ROUNDS = {"include": ["rounds"]}
LOAN = {"after_spin": 1, "kind": "give", "seat": 1, "pieces": 1, "from_seat": 2}
STOP = {"after_spin": 2, "kind": "stop"}

REQUESTS = [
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
    ("GET odds", 200, ROUNDS | {"preset": "coin_game"}),
    ("POST odds", 200, SMALL | SIMULATED | ROUNDS | {"extra_ante": "own_turn"}),
    ("POST odds", 200, UNDER_WAY | {"double_stakes_minutes": 1, "spins_played": 9}),
    ("GET odds", 200, {"players": 7, "end_at": "first_out", "target_margin": 0.05}),
    ("POST jobs", 202, SMALL | {"round_limit": 3}),
    ("GET table", 200, {"player_counts": "2-3", "piece_counts": 2, "end_at": "first_gimel"}),
    ("GET compare", 200, SMALL),
    ("GET compare", 200, SMALL | SIMULATED | {"vary": "shin_weight", "values": "0,1"}),
    ("GET luck", 200, SMALL | {"games": 100}),
    ("GET luck", 200, {"preset": "speed", "spin_limit": 2, "games": 100}),
    ("POST live", 200, SMALL | {"faces": "NGHS", "detail": "full"}),
    ("POST live", 200, SMALL | SIMULATED | {"preset": "speed", "faces": "NGHS"}),
    ("POST live", 200, SMALL | {"faces": "NG", "detail": "position"}),
    ("POST live", 200, SMALL | {"faces": "NG", "end_at": "first_gimel"}),
    ("POST live", 422, SMALL | {"faces": "NGH", "end_at": "first_gimel"}),
    ("GET dreidel-check", 200, TALLY | {"sequential": True}),
    ("GET formula", 200, {"preset": "coin_game"}),
    ("GET odds", 200, SMALL | {"shin_does": "match_pot", "last_letter": "peh"}),
    ("GET odds", 200, SMALL | {"round_limit": 3, "include": ["ties", "rounds", "every_spin"]}),
    ("GET odds", 200, {"players": 6, "precision": "display"}),
    ("GET compare", 200, SMALL | {"vary": "nun_does", "values": "take,lose_all"}),
    ("POST live", 200, SMALL | {"faces": "NG", "events": [LOAN, STOP]}),
    ("POST live", 422, SMALL | {"faces": "NG", "expect": {"stacks": [3, 3, 3], "pot": 0}}),
    ("GET party", 200, {"people": 8, "minutes": 10}),
    ("POST tallies", 200, {"sheet": "name,n,g,h,s\nAri,18,5,11,6\nBen,13,13,14,0"}),
    ("POST tallies", 422, {"sheet": "name;n;g;h;s\nAri;18;;11;6"}),
]


def assert_documented(response, method, path):
    """Schemathesis passes whatever has a status or a type for which it has no schema."""
    documented = OPERATIONS[method, path]["responses"][str(response.status_code)]
    assert response.mimetype in documented.get("content", ["application/problem+json"])
    schemathesis.openapi.from_dict(DOCUMENT)[path][method].validate_response(response)


def test_the_published_file_is_current(client):
    is_current = client.get("/openapi.yaml").text == PUBLISHED.read_text(encoding="utf-8")
    assert is_current, "run `make openapi`"


def test_the_document_is_valid_and_small(client):
    validate(DOCUMENT)
    assert len(client.get("/openapi.yaml").data) < 150_000


@pytest.mark.parametrize("key", ["shin_cost", "median_minutes_margin"])
def test_a_rule_and_a_row_are_declared_once(key):
    parts = [part for schema in SCHEMAS.values() for part in schema.get("allOf", [schema])]
    forms = [part.get("properties", {}).get(key, {}) for part in parts]
    forms.append(SCHEMAS.get(f"{key.title().replace('_', '')}Field", {}))
    assert sum("description" in form for form in forms) == 1


def test_no_schema_takes_any_key():
    assert '"additionalProperties": true' not in json.dumps(DOCUMENT)


def test_every_api_route_is_in_it(client):
    rules = client.application.url_map.iter_rules()
    served = {rule.endpoint for rule in rules if not rule.endpoint.startswith("pages.")}
    assert served == {operation["operationId"] for operation in OPERATIONS.values()}


@pytest.mark.medium
@pytest.mark.parametrize("name", SUMMARIES)
def test_a_question_is_the_same_as_a_body_and_as_a_query(client, name):
    path, fields = f"/v1/{name.replace('_', '-')}", SMALL_REQUESTS[name]
    posted, got = answer(client.post(path, json=fields)), client.get(path, query_string=fields)
    assert got.status_code == 405 if name in ("live", "tallies") else answer(got) == posted


def test_every_field_is_described_and_has_one_type_and_no_default():
    fields = [(name, schema) for name, schema in SCHEMAS.items() if name.endswith("Field")]
    for schema in SCHEMAS.values():
        for part in schema.get("allOf", [schema]):
            fields += part.get("properties", {}).items()
    for name, field in fields:
        assert field.get("description") or "Field" in json.dumps(field), name
        assert "default" not in field, name  # a client would send it, over the preset
        assert isinstance(field.get("type", ""), str) or field["type"][1:] == ["null"], name


def test_what_generators_tend_to_lose_is_kept():
    assert SCHEMAS["TimeLimitMinutesField"]["exclusiveMinimum"] == 0
    assert "minimum" not in SCHEMAS["TimeLimitMinutesField"]
    assert SCHEMAS["SeedField"]["format"] == "int64"


@pytest.mark.medium
def test_every_example_works_on_any_host(make_client):
    client = make_client()
    for (method, path), operation in OPERATIONS.items():
        given = {p["name"]: p["example"] for p in operation.get("parameters", []) if "example" in p}
        address = path.replace("{id}", given.pop("id", ""))
        bodies = [
            {"json": body["example"]}
            if kind == "application/json"
            else {"data": body["example"], "content_type": kind}
            for kind, body in operation.get("requestBody", {}).get("content", {}).items()
            if "example" in body
        ]
        for body in bodies or [{}]:
            response = client.open(
                address, "https://games.example", query_string=given, method=method.upper(), **body
            )
            assert response.status_code in (200, 202), (method, path, response.text)
            assert_documented(response, method, path)


@pytest.mark.medium
@pytest.mark.parametrize(("route", "status", "fields"), REQUESTS, ids=lambda each: str(each)[:40])
def test_an_answer_is_as_documented(client, route, status, fields):
    """Schemathesis checks this too, but few of its random games are valid."""
    method, name = route.lower().split()
    sent = {"json" if method == "post" else "query_string": fields}
    response = client.open(f"/v1/{name}", method=method.upper(), **sent)
    assert response.status_code == status, response.text
    assert_documented(response, method, f"/v1/{name}")


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_schemathesis_finds_nothing(start_service, tmp_path):
    # It is one client, and posts jobs faster than they are done.
    thrifty = {"DREIDEL_BUDGET": 0.02, "DREIDEL_JOB_BUDGET": 0.02, "DREIDEL_CPUS": 1}
    service = start_service(DREIDEL_MAX_QUEUE=10_000, **thrifty)
    program = Path(sys.executable).with_name("schemathesis")
    config = Path(__file__).with_name("schemathesis.toml")
    command = [program, "--config-file", config, "run", PUBLISHED, "--url", service.url]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
