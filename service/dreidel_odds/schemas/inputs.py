"""Fields that read input as people send it, and refuse what they would have to guess at.

marshmallow's own fields round 2.7 to 2, and treat a query's text and JSON's values differently.
"""

import difflib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from itertools import islice
from typing import Any

from marshmallow import ValidationError, fields
from marshmallow.validate import Length, OneOf, Range

from dreidel_odds.errors import MOST_ERRORS
from dreidel_odds.game.fields import Real, Whole
from dreidel_odds.schemas.faults import Fault, faults, refusal

_PLAIN_NUMBER = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_NUMBER = re.compile(rf"{_PLAIN_NUMBER}([eE][+-]?[0-9]+)?")
_PERCENTAGE = re.compile(rf"\s*({_PLAIN_NUMBER})\s?%\s*")
_POINT_FOR_THOUSANDS = re.compile(r"\s*\+?([1-9][0-9]{0,2})((?:\.[0-9]{3}){1,5})\s*")
_COMMA_FOR_THOUSANDS = re.compile(r"\s*[1-9][0-9]{0,2}(?:[,\s][0-9]{3}){1,5}\s*")
_WITH_COMMAS = re.compile(r"\s*\d+(,\d+)+ ?%?\s*")
_DOUBLE_DIGITS = 17
_LONGEST_ECHO = 40
_LONGEST_VALUE = 1_000
"""Characters in a number or a word. Any float fits, written out in full."""

# No branch begins with spaces, which would be scanned again from each one of a long run.
_BREAK = re.compile(r",\s*|[\n\r\v\f\x85\u2028\u2029]\s*(?:,\s*)?")
_RANGE = re.compile(r"\s*(\d{1,18}) ?(?:-|\N{EN DASH}|\.\.) ?(\d{1,18})\s*", re.ASCII)
_GROUPED_DIGITS = re.compile(
    r"\d[, ]0\d"  # no item starts with 0
    r"|\d[\xa0\u2009\u202f]\d{3}\b"  # the spaces that are made for thousands
    r"|\d,\d{3}\s+\d|\d\s+\d{1,3},\d{3}\b"  # spaces part the items, so this comma may not
)


class Repeated(list[Any]):
    """The values of a field that was given more than once."""


@dataclass(frozen=True)
class Unreadable:
    """Stands for a value that no field takes, so that it is refused along with the other faults."""

    description: str


class Reader(fields.Field[Any]):
    """Takes a field given twice only if both values mean the same."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        first, *others = map(self.read, value if isinstance(value, Repeated) else [value])
        if any(other != first for other in others):
            raise refusal("Given more than once, with different values.", "ambiguous")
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
        low, high = self._range
        _check_length(value)
        if isinstance(value, str) and (parts := _POINT_FOR_THOUSANDS.fullmatch(value)):
            thousands = int(value.replace(".", "").strip())
            if low <= thousands <= high:
                small = f" or {parts[1]}" if parts[2] == ".000" and int(parts[1]) >= low else ""
                raise refusal(
                    f"The point in {shown(value)} may mark thousands or decimals: "
                    f"write {thousands}{small}.",
                    "ambiguous",
                )
        if isinstance(value, str) and _COMMA_FOR_THOUSANDS.fullmatch(value):
            thousands = int(re.sub(r"\D", "", value))
            if low <= thousands <= high:
                raise ValidationError(f"{self._rule}, in digits alone: write {thousands}.")
        number = _decimal(value, self._rule)
        if not low <= number <= high or number != int(number):
            raise refusal(f"{self._rule}, not {shown(value)}.", "out_of_range")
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
        _check_length(value)
        if isinstance(value, str) and _WITH_COMMAS.fullmatch(value):
            raise ValidationError(f"{self._rule}, with a point for decimals and no commas.")
        is_chance = self.values.is_chance
        percentage = _PERCENTAGE.fullmatch(value) if is_chance and isinstance(value, str) else None
        number = _decimal(f"{percentage[1]}e-2" if percentage else value, self._rule)
        nearest = float(number) + 0.0  # -0 is 0
        if nearest not in self.values:
            lacks_sign = is_chance and not percentage and nearest / 100 in self.values
            hint = f" Did you mean {nearest:g}%?" if lacks_sign else ""
            raise refusal(f"{self._rule}, not {shown(value)}.{hint}", "out_of_range")
        digits = "".join(map(str, number.as_tuple().digits)).strip("0")
        if number != Decimal(nearest) and (len(digits) > _DOUBLE_DIGITS or nearest == 0):
            raise refusal(f"{self._rule}, in at most {_DOUBLE_DIGITS} digits.", "too_long")
        return nearest


class Choice(Reader, fields.String):
    def __init__(self, description: str, choices: Iterable[str]) -> None:
        self._choices = list(choices)
        super().__init__(**_options(description, validate=OneOf(self._choices)))

    def read(self, value: Any) -> str:
        _check_length(value)
        word = re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else ""
        if word not in self._choices:
            raise refusal(
                f"Must be one of {', '.join(self._choices)}, not {shown(value)}."
                f"{suggestion(word, self._choices)}",
                "not_a_choice",
            )
        return word


class Switch(Reader, fields.Boolean):
    def __init__(self, description: str) -> None:
        super().__init__(**_options(description))

    def read(self, value: Any) -> bool:
        _check_length(value)
        word = str(value).strip().lower() if isinstance(value, str | int | Decimal) else ""
        if word not in ("true", "false", "1", "0"):
            raise ValidationError(f"Must be true or false, not {shown(value)}.")
        return word in ("true", "1")


class Spreadsheet(Reader, fields.String):
    """Text, or a file's bytes, which the command reads from disk and HTTP takes as a whole body."""

    LONGEST = 16 * 2**20

    def __init__(self, description: str) -> None:
        super().__init__(**_options(description, required=True, allow_none=False))

    def read(self, value: Any) -> str | bytes:
        if not isinstance(value, str | bytes):
            raise ValidationError(f"Must be the text of a sheet, not {shown(value)}.")
        if len(value) > self.LONGEST:
            raise refusal(f"Must be at most {self.LONGEST // 2**20} MiB.", "too_long")
        return value


class Several(Reader, fields.List[Any]):
    """An array, text such as `9,4,12` or `9 4 12`, or the field repeated with an item each time."""

    def __init__(
        self,
        description: str,
        item: fields.Field[Any],
        fewest: int,
        most: int,
        *,
        ranges: bool = False,
    ) -> None:
        """With `ranges`, `2-5` stands for 2, 3, 4 and 5."""
        item.allow_none = False
        self._fewest, self._most, self._takes_ranges = fewest, most, ranges
        self._rule = f"Must be a list of {fewest:,} to {most:,} items."
        if ranges:
            description += " A range such as 2-12 stands for each number in it."
        length = Length(fewest, most)
        super().__init__(cls_or_instance=item, **_options(description, validate=length))

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        if isinstance(value, Repeated) and all(isinstance(each, str) for each in value):
            if len(value) > self._most:
                raise refusal(self._rule, "too_long")
            if any("," in each or len(list(islice(self.split(each), 2))) > 1 for each in value):
                raise refusal("Give the list once with commas, or one item at a time.", "ambiguous")
            value = list(value)
        return super()._deserialize(value, attr, data, **kwargs)

    def read(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, str | list | tuple):
            raise ValidationError(f"Must be a list, not {shown(value)}.")
        listed = self.split(value) if isinstance(value, str) else value
        if self._takes_ranges:
            listed = _with_ranges_spelled_out(listed)
        given = list(islice(listed, self._most + 1))
        if len(given) > self._most:
            raise refusal(self._rule, "too_long")
        items = []
        found: list[Fault] = []
        for index, item in enumerate(given):
            try:
                items.append(self.read_item(item))
            except ValidationError as error:
                found += [replace(fault, index=index) for fault in faults(error.messages)]
                if len(found) > MOST_ERRORS:
                    break
        if found:
            raise ValidationError(found)
        if len(items) < self._fewest:
            raise refusal(self._rule, "out_of_range")
        return tuple(items)

    def split(self, text: str) -> Iterable[str]:
        """Lazily, so that no work is spent on the items past the limit."""
        return _split_items(text, self._most, self._is_one_item)

    def read_item(self, item: Any) -> Any:
        return self.inner.deserialize(item)

    def _is_one_item(self, text: str) -> bool:
        try:
            self.read_item(text)
        except ValidationError:
            return _is_range(text)
        return True


def _check_length(value: Any) -> None:
    """Before any other work on a number or a word."""
    if isinstance(value, str | Decimal) and len(str(value)) > _LONGEST_VALUE:
        raise refusal(f"Must have at most {_LONGEST_VALUE:,} characters.", "too_long")


def _decimal(value: Any, rule: str) -> Decimal:
    if isinstance(value, str | int | float | Decimal) and _NUMBER.fullmatch(str(value).strip()):
        try:
            return Decimal(str(value).strip())
        except InvalidOperation:  # an exponent past all sense
            pass
    raise ValidationError(f"{rule}, not {shown(value)}.")


def shown(value: Any) -> str:
    """A value as a message may quote it."""
    if isinstance(value, Unreadable):
        return value.description
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = (
        str(value)
        if isinstance(value, Decimal)
        else json.dumps(
            value[:_LONGEST_ECHO] if isinstance(value, str) else value,
            ensure_ascii=False,
            default=str,
        )
    )
    return text if len(text) <= _LONGEST_ECHO else f"{text[:_LONGEST_ECHO]}…"


def suggestion(word: str, known: Sequence[str]) -> str:
    nearest = difflib.get_close_matches(word.strip().lower()[:_LONGEST_ECHO], known, n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def _split_items(text: str, most: int, is_one_item: Callable[[str], bool]) -> Iterator[str]:
    """Spaces part items too, but not within one such as `each round`. A gap is an empty item."""
    if _GROUPED_DIGITS.search(text):
        raise refusal("Commas and spaces separate the items: write 1000, not 1,000.", "ambiguous")
    if re.search(r"[][;]", text):
        raise ValidationError("Separate the items with commas, and use no brackets or semicolons.")
    for part in phrases(text, most):
        yield from [part] if " " in part and is_one_item(part) else part.split() or [""]


def phrases(text: str, most: int) -> Iterator[str]:
    """What stands between commas and line ends, up to one too many. A comma may follow the last."""
    if text := text.strip():
        for part in _BREAK.split(text.removesuffix(",").rstrip(), maxsplit=most):
            yield " ".join(part.split())


def _is_range(item: Any) -> bool:
    return isinstance(item, str) and bool(_RANGE.fullmatch(item))


def _with_ranges_spelled_out(items: Iterable[Any]) -> Iterator[Any]:
    """Lazily, since a range may be of any length."""
    for item in items:
        if isinstance(item, str) and (ends := _RANGE.fullmatch(item)):
            first, last = map(int, ends.groups())
            if first > last:
                raise ValidationError(f"A range runs upward: write {last}-{first}.")
            yield from range(first, last + 1)
        else:
            yield item
