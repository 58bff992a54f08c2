"""The reasons for which a question goes unanswered."""

from collections.abc import Container, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Literal

Reason = Literal[
    "unknown",
    "missing",
    "malformed",
    "out_of_range",
    "not_a_choice",
    "ambiguous",
    "too_long",
    "conflict",
    "endless",
    "impossible",
    "after_the_end",
    "mismatch",
]
MOST_ERRORS = 20


class FieldError(dict[str, Any]):
    """What is wrong with one field. It is a dict, so that it equals what the API sends."""

    def __init__(self, field: str, message: str, reason: Reason, index: int | None = None) -> None:
        """`index` is the place, from 0, of the item at fault in a list."""
        super().__init__(field=field, message=message, reason=reason, index=index)
        self.update(row=None, column=None)  # the reader of a sheet fills these in
        self.field, self.message, self.reason, self.index = field, message, reason, index

    def __str__(self) -> str:
        place = "" if self.index is None else f"[{self.index}]"
        return f"{self.field}{place}: {self.message}"


class Problem(ValueError):
    """A request that cannot be answered. `code` says why, and `errors` names each bad field."""

    code = "internal_error"

    def __init__(self, detail: str, errors: Iterable[FieldError] = ()) -> None:
        super().__init__(detail)
        self.detail = detail
        self.errors = list(errors)[:MOST_ERRORS]
        self.extensions: dict[str, Any] = {}
        """Facts for a program to read, which the API sends beside the words."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Subclasses take other arguments, and must still come back whole from a process pool."""
        return ValueError.__new__, (type(self), *self.args), vars(self)


class InvalidFields(Problem):
    code = "invalid_field"

    def __init__(self, *errors: FieldError) -> None:
        more = " There are more faults than these." if len(errors) > MOST_ERRORS else ""
        super().__init__(" ".join(map(str, errors[:MOST_ERRORS])) + more, errors)


class EndlessGame(Problem):
    code = "endless_game"


class OverBudget(Problem):
    """Each remedy is a short phrase, under the name of the request field that it needs."""

    code = "over_budget"

    def __init__(self, detail: str, remedies: Mapping[str, str] = MappingProxyType({})) -> None:
        super().__init__(detail)
        self.remedies = dict(remedies)

    def again(self) -> "OverBudget":
        """A copy with no traceback, which would hold on to all the work that was refused."""
        return type(self)(self.detail, self.remedies)

    def advising(self, fields: Container[str]) -> "OverBudget":
        """The same refusal, with the remedies that these fields allow put into words."""
        phrases = [phrase for field, phrase in self.remedies.items() if field in fields]
        if not phrases:
            return type(self)(self.detail)
        *rest, last = phrases
        return type(self)(
            f"{self.detail} Try {', '.join([*rest, f'or {last}' if rest else last])}."
        )


class NoConvergence(OverBudget):
    """The exact engine gives up as it does over its budget, but a larger one would not help."""

    code = "no_convergence"


class MalformedBody(Problem):
    code = "malformed_body"


class NotFound(Problem):
    code = "not_found"


class BodyTooLarge(Problem):
    code = "body_too_large"


class TryLater(Problem):
    """The request is fine, and may succeed after `retry_after` seconds."""

    def __init__(self, detail: str, retry_after: int = 2) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class RateLimited(TryLater):
    code = "rate_limited"


class Busy(TryLater):
    code = "busy"


class WorkerLost(Problem):
    code = "worker_lost"
