"""Progress through a question that is made of many computations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from dreidel_odds.engines.budget import Budget

Part = TypeVar("Part")


def in_turn(parts: Sequence[Part], budget: Budget) -> Iterator[tuple[Part, Budget]]:
    """Each part with this budget, whose watcher then hears the share done of them all."""

    def report(parts_done: int, share_done: float) -> None:
        budget.watcher((parts_done + share_done) / len(parts))

    for parts_done, part in enumerate(parts):
        report(parts_done, 0)
        yield part, replace(budget, watcher=partial(report, parts_done))
