"""Budgets for a question that is made of many computations."""

from dataclasses import replace

from dreidel_odds.engines.budget import Budget


def for_part(budget: Budget, part: int, parts: int) -> Budget:
    """The same budget for the part with this index, whose watcher hears how far the whole is."""
    return replace(budget, watcher=lambda done: budget.watcher((part + done) / parts))


def within_standard_exact_work(budget: Budget) -> Budget:
    standard = Budget()
    moves, memory = min(budget.moves, standard.moves), min(budget.memory, standard.memory)
    return replace(budget, moves=moves, memory=memory)
