"""Assertions and questions that many tests share."""

import math
import os
import shutil

import pytest

PROBLEM_KEYS = {"type", "title", "status", "detail", "code", "errors"}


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


def assert_problem(response, status, code):
    assert (response.status_code, response.json.get("code")) == (status, code), response.text
    assert response.content_type == "application/problem+json"
    assert response.json.keys() == PROBLEM_KEYS
    assert response.json["status"] == status
    assert response.headers["Access-Control-Allow-Origin"] == "*"


def faults(response):
    """The message for each bad field."""
    assert_problem(response, 422, "invalid_field")
    return {error["field"]: error["message"] for error in response.json["errors"]}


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
        for index, value in enumerate(shown):
            assert_shown(value, actual[index], tolerance, f"{path}[{index}]")
    elif isinstance(shown, float):
        assert math.isclose(shown, actual, rel_tol=tolerance, abs_tol=1e-6), (path, actual)
    else:
        assert shown == actual, path
