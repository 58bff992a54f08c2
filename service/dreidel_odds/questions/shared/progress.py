"""Progress through a question that is made of many computations."""

from dataclasses import replace

from dreidel_odds.engines.budget import Budget


def for_part(budget: Budget, part: int, parts: int) -> Budget:
    """The same budget for the part with this index, whose watcher hears how far the whole is."""
    return replace(budget, watcher=lambda done: budget.watcher((part + done) / parts))
