"""Fields that read input as people send it, and refuse what they would have to guess at.

marshmallow's own fields round 2.7 to 2, and treat a query's text and JSON's values differently.
"""

import difflib
import json
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from marshmallow import ValidationError, fields
from marshmallow.validate import Length, OneOf, Range

from dreidel_odds.game.fields import Real, Whole

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_DOUBLE_DIGITS = 17
_LONGEST_ECHO = 40


class Repeated(list[Any]):
    """The values of a field that was given more than once."""


class Reader(fields.Field[Any]):
    """Takes a field given twice only if both values mean the same."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        first, *others = map(self.read, value if isinstance(value, Repeated) else [value])
        if any(other != first for other in others):
            raise ValidationError("Given more than once, with different values.")
        return first

    def read(self, value: Any) -> Any:
        raise NotImplementedError


def _options(description: str, **extra: Any) -> dict[str, Any]:
    return {"metadata": {"description": description}, "allow_none": True, **extra}


class Count(Reader, fields.Integer):
    def __init__(self, description: str, low: int, high: int, **extra: Any) -> None:
        self._rule = f"Must be {Whole(low, high)}"
        self._range = (low, high)
        super().__init__(**_options(description, validate=Range(low, high), **extra))
        if high >= 2**31:
            self.metadata["format"] = "int64"  # type: ignore[index]

    def read(self, value: Any) -> int:
        number, (low, high) = _decimal(value, self._rule), self._range
        if not low <= number <= high or number != int(number):
            raise ValidationError(f"{self._rule}, not {shown(value)}.")
        return int(number)


class Amount(Reader, fields.Float):
    def __init__(
        self,
        description: str,
        low: float,
        high: float,
        *,
        above: bool = False,
        is_chance: bool = False,
        **extra: Any,
    ) -> None:
        """With `above`, the low end itself is not allowed."""
        self.values = Real(low, high, above, is_chance)
        self._rule = f"Must be {self.values}"
        super().__init__(**_options(description, **extra))
        # apispec would document an exclusive minimum as inclusive.
        self.metadata.update({"exclusiveMinimum" if above else "minimum": low, "maximum": high})  # type: ignore[attr-defined]
        if is_chance:
            self.metadata["x-chance"] = True  # type: ignore[index]

    def read(self, value: Any) -> float:
        number = _decimal(value, self._rule)
        nearest = float(number) + 0.0  # -0 is 0
        if nearest not in self.values:
            raise ValidationError(f"{self._rule}, not {shown(value)}.")
        digits = "".join(map(str, number.as_tuple().digits)).strip("0")
        if number != Decimal(nearest) and (len(digits) > _DOUBLE_DIGITS or nearest == 0):
            raise ValidationError(f"{self._rule}, in at most {_DOUBLE_DIGITS} digits.")
        return nearest


class Choice(Reader, fields.String):
    def __init__(self, description: str, choices: Iterable[str]) -> None:
        self._choices = list(choices)
        super().__init__(**_options(description, validate=OneOf(self._choices)))

    def read(self, value: Any) -> str:
        word = re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else ""
        if word not in self._choices:
            raise ValidationError(
                f"Must be one of {', '.join(self._choices)}, not {shown(value)}."
                f"{suggestion(word, self._choices)}"
            )
        return word


class Switch(Reader, fields.Boolean):
    def __init__(self, description: str) -> None:
        super().__init__(**_options(description))

    def read(self, value: Any) -> bool:
        word = str(value).strip().lower()
        if word not in ("true", "false", "1", "0"):
            raise ValidationError(f"Must be true or false, not {shown(value)}.")
        return word in ("true", "1")


class Several(Reader, fields.List[Any]):
    """A JSON array, or in a query `9,4,12` or the name repeated."""

    def __init__(
        self, description: str, item: fields.Field[Any], fewest: int, most: int, **extra: Any
    ) -> None:
        item.allow_none = False
        length = Length(fewest, most, error=f"Must be a list of {fewest:,} to {most:,} items.")
        super().__init__(cls_or_instance=item, **_options(description, validate=length, **extra))

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if isinstance(value, Repeated) and all(isinstance(each, str) for each in value):
            if any("," in each for each in value):
                raise ValidationError("Give the list once with commas, or one item at a time.")
            value = list(value)
        return super()._deserialize(value, attr, data, **kwargs)

    def read(self, value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            if re.search(r"\d,0\d", value):
                raise ValidationError("Commas separate the items: write 1000, not 1,000.")
            value = value.split(",")
        if not isinstance(value, list | tuple):
            raise ValidationError(f"Must be a list, not {shown(value)}.")
        items, errors = [], []
        for index, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item))
            except ValidationError as error:
                errors.append(f"Index {index}: {flatten(error.messages)}")
        if errors:
            raise ValidationError(errors[:10])
        return tuple(items)


def _decimal(value: Any, rule: str) -> Decimal:
    if isinstance(value, str) and re.fullmatch(r"\s*\d+,\d+\s*", value):
        raise ValidationError(f"{rule}, with a point for decimals and no commas.")
    if isinstance(value, str | int | float | Decimal) and _NUMBER.fullmatch(str(value).strip()):
        try:
            return Decimal(str(value).strip())
        except InvalidOperation:  # an exponent past all sense
            pass
    raise ValidationError(f"{rule}, not {shown(value)}.")


def shown(value: Any) -> str:
    """A value as a message may quote it."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = (
        str(value)
        if isinstance(value, Decimal)
        else json.dumps(value, ensure_ascii=False, default=str)
    )
    return text if len(text) <= _LONGEST_ECHO else f"{text[:_LONGEST_ECHO]}…"


def suggestion(word: str, known: Sequence[str]) -> str:
    nearest = difflib.get_close_matches(word.strip().lower()[:_LONGEST_ECHO], known, n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def flatten(messages: Any) -> str:
    """marshmallow's nested messages as one line."""
    if isinstance(messages, dict):
        return " ".join(
            flatten(inner) if name == "_schema" else f"{name}: {flatten(inner)}"
            for name, inner in messages.items()
        )
    return " ".join(map(flatten, messages)) if isinstance(messages, list) else str(messages)
