"""Carries the reason for a field's error through marshmallow, which knows only messages."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from marshmallow import ValidationError

from dreidel_odds.errors import FieldError, Reason


@dataclass(frozen=True)
class Fault:
    """A field's error, before the field's name is known."""

    message: str
    reason: Reason
    index: int | None = None


def refusal(message: str, reason: Reason) -> ValidationError:
    """For a reader to raise. A plain ValidationError has the reason `malformed`."""
    return ValidationError([Fault(message, reason)])


def faults(messages: Any) -> Iterator[Fault]:
    """From a ValidationError's `messages`. One about an object's key begins with that key."""
    if isinstance(messages, dict):
        for key, inner in messages.items():
            prefix = "" if key == "_schema" else f"{key}: "
            yield from (replace(fault, message=prefix + fault.message) for fault in faults(inner))
    elif isinstance(messages, list):
        for inner in messages:
            yield from faults(inner)
    else:
        yield messages if isinstance(messages, Fault) else Fault(str(messages), "malformed")


def field_errors(field: str, messages: Any) -> list[FieldError]:
    return [FieldError(field, each.message, each.reason, each.index) for each in faults(messages)]
