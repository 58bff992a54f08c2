"""Phrases for summaries and refusals."""

from collections.abc import Iterable


def listed(items: Iterable[object], last_joined_by: str = "and") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {last_joined_by} {last}" if rest else last
