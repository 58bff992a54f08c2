"""What any installation must serve."""

from pathlib import Path

import requests

PROJECT = Path(__file__).parents[2]


def check_answers(url):
    odds = requests.get(f"{url}/v1/odds?players=4&pieces=10", timeout=60).json()
    assert (odds["method"], round(odds["length"]["spins"]["mean"]["value"], 2)) == ("exact", 855.97)
    simulated = requests.get(f"{url}/v1/odds?players=4&pieces=10&method=simulate", timeout=60)
    spins = simulated.json()["length"]["spins"]["mean"]
    assert abs(spins["value"] - 855.9731) < 2 * spins["margin"] < 5
    pages = ("/", "/static/main.js", "/docs", "/docs/swagger-ui-bundle.js", "/openapi.yaml")
    for path in (*pages, "/metrics"):
        assert requests.get(url + path, timeout=60).ok, path
