"""A route is declared once, for both Flask and the OpenAPI document."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from flask import Response

from dreidel_odds.schemas.request import RequestSchema


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    operation_id: str
    summary: str
    view: Callable[..., Response]
    request: RequestSchema[Any] | None = None
    response: type | None = None
    """The dataclass that describes the answer, or None for plain text of `media_type`."""
    example: dict[str, Any] = field(default_factory=dict)
    """The fields of a request worth showing."""
    media_type: str = "application/json"
    status: int = 200
    is_cached: bool = False
    problems: tuple[int, ...] = ()
    """The error statuses besides those that any request can get."""
