"""A problem as HTTP states it, in a response or in a failed job."""

from http import HTTPStatus
from typing import Any

from dreidel_odds.errors import Problem

STATUS_OF_CODE = {
    "malformed_body": 400,
    "not_found": 404,
    "body_too_large": 413,
    "invalid_field": 422,
    "endless_game": 422,
    "over_budget": 422,
    "no_convergence": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "busy": 503,
    "worker_lost": 503,
}
_RENAMED_BY_PYTHON = {
    413: "Request Entity Too Large",
    414: "Request-URI Too Long",
    416: "Requested Range Not Satisfiable",
    422: "Unprocessable Entity",
}
"""The titles that clients have always had. Python has other names for these from 3.13 on."""


def problem_document(problem: Problem, status: int | None = None) -> dict[str, Any]:
    """As RFC 9457 has it. `status` is for a code that is not one of ours."""
    status = status or STATUS_OF_CODE[problem.code]
    return {
        "type": "about:blank",
        "title": _RENAMED_BY_PYTHON.get(status) or HTTPStatus(status).phrase,
        "status": status,
        "detail": problem.detail,
        "code": problem.code,
        "errors": problem.errors,
        **problem.extensions,
    }
