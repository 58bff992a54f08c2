"""The reasons for which a question goes unanswered. Each becomes a problem+json response."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any, NamedTuple


class FieldError(NamedTuple):
    field: str
    message: str


class Problem(Exception):
    status, code = 500, "internal_error"

    def __init__(self, detail: str, errors: Iterable[FieldError] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.errors = list(errors)

    def as_json(self) -> dict[str, Any]:
        """As RFC 9457 has it."""
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "detail": self.detail,
            "code": self.code,
            "errors": [error._asdict() for error in self.errors],
        }


class MalformedBody(Problem):
    status, code = 400, "malformed_body"


class NotFound(Problem):
    status, code = 404, "not_found"


class BodyTooLarge(Problem):
    status, code = 413, "body_too_large"


class InvalidFields(Problem):
    status, code = 422, "invalid_field"

    def __init__(self, *errors: FieldError) -> None:
        super().__init__(" ".join(f"{field}: {message}" for field, message in errors), errors)


class EndlessGame(Problem):
    status, code = 422, "endless_game"


class OverBudget(Problem):
    status, code = 422, "over_budget"


class TryLater(Problem):
    """The request is fine, and may succeed after `retry_after` seconds."""

    def __init__(self, detail: str, retry_after: int = 2) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class RateLimited(TryLater):
    status, code = 429, "rate_limited"


class Busy(TryLater):
    status, code = 503, "busy"


class WorkerLost(Problem):
    status, code = 503, "worker_lost"
