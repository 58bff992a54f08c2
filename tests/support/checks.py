"""Assertions and questions that many tests share."""

import math
import os
import shutil

import pytest

PROBLEM_KEYS = {"type", "title", "status", "detail", "code", "errors"}
PROBLEM_KEYS |= {"face_index", "event_index", "stacks", "pot", "grid"}
SMALL_REQUESTS = {
    "odds": {"players": 2, "pieces": 4, "extra_ante": "each_round"},
    "presets": {},
    "table": {"player_counts": [2, 3], "piece_counts": [1, 4], "ante": 2, "within_minutes": 5},
    "compare": {"players": 2, "pieces": 3},
    "luck": {"players": 3, "pieces": 3, "games": 1000},
    "advice": {"players": 2, "minutes": 3},
    "party": {"people": 4, "minutes": 6, "table_size": 3, "pieces": 3},
    "live": {"players": 2, "pieces": 4, "faces": ["shin", "hey"], "detail": "full"},
    "dreidel_check": {"nun_count": 30, "gimel_count": 10, "hey_count": 25, "shin_count": 13},
    "tallies": {"sheet": "name,nun,gimel,hey,shin\nAri,18,5,11,6\nBen,9,11,10,10\n"},
    "formula": {"preset": "zeilberger", "a": 5, "b": 4},
}
"""For each question, one that is quick, and gets the same answer under any budget."""


def require_program(names, how):
    """The path of a program. Without it a test skips, but in CI it fails."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"{names[0]} is not installed: {how}")


def require_redis():
    require_program(["redis-server"], "`apt install redis-server` or `brew install redis`")


def answer(response):
    assert response.status_code == 200, response.text
    return response.json


def ask_http(client, question, fields):
    path = f"/v1/{question.replace('_', '-')}"
    if question in ("live", "tallies"):
        return client.post(path, json=fields)
    return client.get(path, query_string=fields)


def assert_problem(response, status, code):
    assert (response.status_code, response.json.get("code")) == (status, code), response.text
    assert response.content_type == "application/problem+json"
    assert response.json.keys() == PROBLEM_KEYS
    assert response.json["status"] == status
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def faults(response):
    """The messages for each bad field, each after its index if it has one."""
    assert_problem(response, 422, "invalid_field")
    found = {}
    for error in response.json["errors"]:
        place = "" if error["index"] is None else f"Index {error['index']}: "
        found[error["field"]] = f"{found.get(error['field'], '')} {place}{error['message']}".strip()
    return found


def win_chances(odds):
    return [seat["win_chance"]["value"] for seat in odds["seats"]]


def mean_spins(odds):
    return odds["length"]["spins"]["mean"]["value"]


def assert_shown(shown, actual, tolerance, path="answer"):
    """What an example shows is in the real answer. It may leave out keys, and the end of a list."""
    if isinstance(shown, dict):
        for key, value in shown.items():
            assert key in actual, f"{path}.{key}"
            assert_shown(value, actual[key], tolerance, f"{path}.{key}")
    elif isinstance(shown, list):
        assert len(shown) <= len(actual), path
        assert shown or not actual, f"{path} is shown empty"
        for index, value in enumerate(shown):
            assert_shown(value, actual[index], tolerance, f"{path}[{index}]")
    elif isinstance(shown, float):
        assert math.isclose(shown, actual, rel_tol=tolerance, abs_tol=1e-6), (path, actual)
    else:
        assert shown == actual, path
