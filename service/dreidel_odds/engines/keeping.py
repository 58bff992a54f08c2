"""Keeps pilots, tables, solved chains and the like between requests, in bounded memory.

If kept work were free, a busy process would answer what a fresh one refuses. So each result is kept
with a receipt for its work, which every question that uses it pays once.
"""

import threading
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Generic, TypeVar

from cachetools import LRUCache

from dreidel_odds.engines.budget import Budget, Ledger, Receipt
from dreidel_odds.errors import OverBudget

Value = TypeVar("Value")

_BYTES_AN_ENTRY, _BYTES_A_USE = 1200, 64


class Keeper(Generic[Value]):
    """A refusal is kept too, since it would only come again."""

    def __init__(self, megabytes: float, size_of: Callable[[Value], int] = lambda _: 0) -> None:
        def entry_size(entry: tuple[Value | OverBudget, Receipt]) -> int:
            outcome, receipt = entry
            size = 0 if isinstance(outcome, OverBudget) else size_of(outcome)
            return size + _BYTES_AN_ENTRY + _BYTES_A_USE * len(receipt.uses)

        self._entries: LRUCache[Hashable, tuple[Value | OverBudget, Receipt]]
        self._entries = LRUCache(megabytes * 2**20, getsizeof=entry_size)
        self._lock = threading.Lock()

    def get(self, key: Hashable, budget: Budget, work_out: Callable[[Budget], Value]) -> Value:
        """The key and the budget's limits must decide what `work_out` does. Raises OverBudget."""
        outcome, receipt = self.peek(key, budget) or self._add(key, budget, work_out)
        budget.receipt.uses.add(receipt)
        budget.ledger.pay(receipt)
        if isinstance(outcome, OverBudget):
            raise outcome.again()
        return outcome

    def peek(self, key: Hashable, budget: Budget) -> tuple[Value | OverBudget, Receipt] | None:
        with self._lock:
            return self._entries.get(_with_limits(key, budget))

    def _add(
        self, key: Hashable, budget: Budget, work_out: Callable[[Budget], Value]
    ) -> tuple[Value | OverBudget, Receipt]:
        key = _with_limits(key, budget)
        receipt = Receipt(name=hash((self, key)))
        # If it was paid for and has been dropped since, it is not charged again.
        ledger = budget.ledger if budget.ledger.mark_paid(receipt) else Ledger()
        outcome: Value | OverBudget
        try:
            outcome = work_out(replace(budget, ledger=ledger, receipt=receipt))
        except OverBudget as refusal:
            outcome = refusal.again()
        ledger.spend(0)  # work that this question could not afford to finish must not be kept
        entry = outcome, receipt
        with self._lock:
            if self._entries.getsizeof(entry) <= self._entries.maxsize:
                self._entries[key] = entry
        return entry


def _with_limits(key: Hashable, budget: Budget) -> Hashable:
    return key, budget.exact_work, budget.auto_exact_work, budget.simulated_work, budget.memory
