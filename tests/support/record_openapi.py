"""Records the service's answer to each example request, then writes openapi.yaml and the stub."""

import json
import tempfile
import time
from pathlib import Path

from dreidel_odds.server.app import create_app
from dreidel_odds.server.http.openapi import EXAMPLES, openapi_yaml
from dreidel_odds.server.routes.catalogue import ROUTES
from dreidel_odds.server.settings import Settings
from tests.support.record_stub import STUB, stub

PUBLISHED = Path(__file__).parents[2] / "openapi.yaml"


def answer_examples(client):
    answers = {}
    for route in ROUTES:
        path = route.path
        if "<id>" in path:
            path = path.replace("<id>", answers["create_job"]["id"])
            while client.get(path).json["status"] in ("queued", "running"):
                time.sleep(0.05)
        fields = {"json" if route.method == "POST" else "query_string": route.example}
        response = client.open(path, method=route.method, **fields)
        assert response.status_code == route.status, response.text
        answers[route.operation_id] = response.json if response.is_json else response.text
    answers["get_metrics"] = "".join(answers["get_metrics"].splitlines(keepends=True)[:3])
    return answers


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        examples = answer_examples(create_app(Settings(), Path(folder)).test_client())
    lines = (f"{json.dumps(name)}: {json.dumps(example)}" for name, example in examples.items())
    EXAMPLES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    PUBLISHED.write_text(openapi_yaml(), encoding="utf-8")
    STUB.write_text(stub(), encoding="utf-8")
