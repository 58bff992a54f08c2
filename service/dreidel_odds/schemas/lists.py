"""A list typed as text: `9,4,12`, `9 4 12`, an item on each line, or `2-12`."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from marshmallow import ValidationError

from dreidel_odds.schemas.faults import refusal

# No branch begins with spaces, which would be scanned again from each one of a long run.
_BREAK = re.compile(r",\s*|[\n\r\v\f\x85\u2028\u2029]\s*(?:,\s*)?")
_RANGE = re.compile(r"\s*(\d{1,18}) ?(?:-|\N{EN DASH}|\.\.) ?(\d{1,18})\s*", re.ASCII)
_GROUPED_DIGITS = re.compile(
    r"\d[, ]0\d"  # no item starts with 0
    r"|\d[\xa0\u2009\u202f]\d{3}\b"  # the spaces that are made for thousands
    r"|\d,\d{3}\s+\d|\d\s+\d{1,3},\d{3}\b"  # spaces part the items, so this comma may not
)


def split_items(text: str, most: int, is_one_item: Callable[[str], bool]) -> Iterator[str]:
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


def is_range(item: Any) -> bool:
    return isinstance(item, str) and bool(_RANGE.fullmatch(item))


def with_ranges_spelled_out(items: Iterable[Any]) -> Iterator[Any]:
    """Lazily, since a range may be of any length."""
    for item in items:
        if isinstance(item, str) and (ends := _RANGE.fullmatch(item)):
            first, last = map(int, ends.groups())
            if first > last:
                raise ValidationError(f"A range runs upward: write {last}-{first}.")
            yield from range(first, last + 1)
        else:
            yield item
