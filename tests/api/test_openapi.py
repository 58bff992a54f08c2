import importlib
import json
import subprocess
import sys
from pathlib import Path

import pytest
from openapi_spec_validator import validate

from dreidel_odds.server.http.openapi import EXAMPLES
from tests.support.checks import assert_shown
from tests.support.record_openapi import PUBLISHED, answer_examples
from tests.support.releases import RELEASES, contract_path, read_document

TOOLS = Path(sys.executable).parent
DOCUMENT = read_document(PUBLISHED)
CONTRACTS = {"today": PUBLISHED} | {
    release: path
    for release in RELEASES
    if (path := contract_path(release)).read_bytes() != PUBLISHED.read_bytes()
}
OPERATIONS = [operation for path in DOCUMENT["paths"].values() for operation in path.values()]


def test_the_published_file_is_current(client):
    is_current = client.get("/openapi.yaml").text == PUBLISHED.read_text(encoding="utf-8")
    assert is_current, "run `make openapi`"


@pytest.mark.medium
def test_the_examples_are_what_the_service_answers(make_client):
    recorded, real = json.loads(EXAMPLES.read_text()), answer_examples(make_client())
    for job in ("create_job", "get_job", "cancel_job"):
        del recorded[job]["expires_at"]
    for varying in ("get_metrics", "get_table_csv", "get_compare_csv"):  # text that varies
        assert recorded.pop(varying).splitlines()[0] == real[varying].splitlines()[0]
    assert_shown(recorded, real, tolerance=1e-6)


def test_the_document_is_valid():
    validate(DOCUMENT)


def test_every_api_route_is_in_it(client):
    rules = client.application.url_map.iter_rules()
    served = {rule.endpoint for rule in rules if not rule.endpoint.startswith("pages.")}
    assert served == {operation["operationId"] for operation in OPERATIONS}


def test_every_field_is_described_and_has_one_type_and_no_default():
    schemas = DOCUMENT["components"]["schemas"].values()
    fields = [field for schema in schemas for field in schema["properties"].items()]
    for operation in OPERATIONS:
        fields += [(p["name"], p | p["schema"]) for p in operation.get("parameters", [])]
    for name, field in fields:
        assert field.get("description"), name
        assert "default" not in field, name
        assert isinstance(field.get("type", ""), str) or field["type"][1:] == ["null"], name


def test_what_generators_tend_to_lose_is_kept():
    request = DOCUMENT["components"]["schemas"]["OddsRequest"]["properties"]
    assert request["time_limit_minutes"]["exclusiveMinimum"] == 0
    assert "minimum" not in request["time_limit_minutes"]
    assert request["seed"]["format"] == "int64"
    responses = DOCUMENT["paths"]["/v1/odds"]["post"]["responses"]
    for status in ("400", "413", "422", "429", "503"):
        assert "application/problem+json" in responses[status]["content"]


@pytest.mark.slow
def test_a_generated_client_gets_speed_dreidel_right(service, tmp_path, monkeypatch):
    (tmp_path / "config.yml").write_text("post_hooks: []")
    options = ["--meta", "none", "--output-path", "generated", "--config", "config.yml"]
    command = [TOOLS / "openapi-python-client", "generate", "--path", PUBLISHED, *options]
    subprocess.run([*command, "--fail-on-warning"], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    models, connection = (
        importlib.import_module("generated.models"),
        importlib.import_module("generated").Client(service.url),
    )
    get_odds = importlib.import_module("generated.api.odds.get_odds")
    post_odds = importlib.import_module("generated.api.odds.post_odds")
    for odds in (
        get_odds.sync(client=connection, preset=models.GetOddsPreset.SPEED),
        post_odds.sync(client=connection, body=models.OddsRequest.from_dict({"preset": "speed"})),
    ):
        assert odds.length.spins.mean.value == pytest.approx(62.477763)


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("contract", CONTRACTS.values(), ids=CONTRACTS)
def test_schemathesis_finds_nothing(start_service, tmp_path, contract):
    service = start_service(DREIDEL_BUDGET=0.02, DREIDEL_JOB_BUDGET=0.02)
    config = Path(__file__).with_name("schemathesis.toml")
    command = [
        TOOLS / "schemathesis",
        "--config-file",
        config,
        "run",
        contract,
        "--url",
        service.url,
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
