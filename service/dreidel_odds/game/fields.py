"""The terms in which a rule field is declared: the values that it takes, its help and its role.

The request schemas, the OpenAPI document, the command's options, the library's keywords and the
page's ranges all follow from these declarations, which stand on `Variant`.
"""

import dataclasses
import numbers
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, get_args


@dataclass(frozen=True)
class Whole:
    low: int
    high: int

    def __str__(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def __contains__(self, value: Any) -> bool:
        return _is_a(numbers.Integral, value) and bool(self.low <= value <= self.high)


@dataclass(frozen=True)
class Real:
    low: float
    high: float
    above: bool = False
    """The low end itself is not allowed."""
    is_chance: bool = False
    """A share of 1, which people may type as a percentage."""

    def __str__(self) -> str:
        low = f"{self.low:,.10f}".rstrip("0").rstrip(".")  # 0.000001, not 1e-06
        return f"a number {f'above {low}, up' if self.above else f'from {low}'} to {self.high:,}"

    def __contains__(self, value: Any) -> bool:
        is_within = _is_a(numbers.Real, value) and self.low <= value <= self.high
        return is_within and not (self.above and value == self.low)


@dataclass(frozen=True)
class OneOf:
    words: tuple[str, ...]

    @classmethod
    def literal(cls, literal: Any) -> "OneOf":
        return cls(get_args(literal))

    def __str__(self) -> str:
        return f"one of {', '.join(self.words)}"

    def __contains__(self, value: Any) -> bool:
        return value in self.words


@dataclass(frozen=True)
class ListOf:
    item: Whole
    fewest: int
    most: int

    def __str__(self) -> str:
        return f"a list of {self.fewest:,} to {self.most:,} items, each {self.item}"

    def __contains__(self, value: Any) -> bool:
        is_sized = isinstance(value, Collection) and self.fewest <= len(value) <= self.most
        return is_sized and all(item in self.item for item in value)


def _is_a(kind: type, value: Any) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


@dataclass(frozen=True)
class Declaration:
    """Annotates a field of `Variant`, whose default is the classic game's value."""

    values: Whole | Real | OneOf | ListOf
    help: str
    turns_only: bool = False
    """Refused under simultaneous play, or dropped if it came from a preset."""
    is_limit: bool = False
    is_position: bool = False
    """It says where play stands, so a question about new games does not take it."""


def declarations_on(cls: type) -> dict[str, Declaration]:
    return {field.name: get_args(field.type)[1] for field in dataclasses.fields(cls)}
