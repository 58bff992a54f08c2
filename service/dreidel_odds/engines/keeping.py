"""Keeps pilots, tables, solved chains and the like between requests, in bounded memory.

If kept work were free, a busy process would answer what a fresh one refuses. So each result is kept
with a receipt for its work, which every question that uses it pays once.
"""

import math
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

    def __init__(
        self,
        megabytes: float,
        size_of: Callable[[Value], int] = lambda _: 0,
        *,
        share_of_spare: float = 0,
        is_paid_once: bool = True,
    ) -> None:
        """It holds so many megabytes, and its share of a budget's spare memory.

        Work that is not `is_paid_once` is charged for each use. Its receipt then dissolves into
        that of its user, which suits small pieces of which a question has thousands.
        """

        def entry_size(entry: tuple[Value | OverBudget, Receipt]) -> int:
            outcome, receipt = entry
            size = 0 if isinstance(outcome, OverBudget) else size_of(outcome)
            return size + _BYTES_AN_ENTRY + _BYTES_A_USE * len(receipt.uses)

        self._entries: LRUCache[Hashable, tuple[Value | OverBudget, Receipt]]
        self._entries = LRUCache(math.inf, getsizeof=entry_size)
        self._bytes, self._share_of_spare = megabytes * 2**20, share_of_spare
        self._is_paid_once, self._lock = is_paid_once, threading.Lock()

    def get(self, key: Hashable, budget: Budget, work_out: Callable[[Budget], Value]) -> Value:
        """The key and the budget's limits must decide what `work_out` does. Raises OverBudget."""
        outcome, _ = self.pay_if_kept(key, budget) or self._add(key, budget, work_out)
        if isinstance(outcome, OverBudget):
            raise outcome.again()
        return outcome

    def pay_if_kept(
        self, key: Hashable, budget: Budget
    ) -> tuple[Value | OverBudget, Receipt] | None:
        """Raises OverBudget."""
        try:
            with self._lock:
                entry = self._entries[_with_limits(key, budget)]
        except KeyError:
            return None
        self._note_use(entry[1], budget)
        budget.ledger.pay(entry[1])
        return entry

    def _add(
        self, key: Hashable, budget: Budget, work_out: Callable[[Budget], Value]
    ) -> tuple[Value | OverBudget, Receipt]:
        key = _with_limits(key, budget)
        receipt = Receipt(name=hash((self, key)) if self._is_paid_once else None)
        # If it was paid for and has been dropped since, it is not charged again.
        ledger = budget.ledger if budget.ledger.mark_paid(receipt) else Ledger()
        outcome: Value | OverBudget
        try:
            outcome = work_out(replace(budget, ledger=ledger, receipt=receipt))
        except OverBudget as refusal:
            outcome = refusal.again()
        ledger.spend(0)  # work that this question could not afford to finish must not be kept
        self._note_use(receipt, budget)
        entry, room = (outcome, receipt), self._bytes + self._share_of_spare * budget.spare_memory
        with self._lock:
            if self._entries.getsizeof(entry) <= room:
                self._entries[key] = entry
            while self._entries.currsize > room:
                self._entries.popitem()
        return entry

    def _note_use(self, receipt: Receipt, budget: Budget) -> None:
        if self._is_paid_once:
            budget.receipt.uses.add(receipt)
        else:
            budget.receipt.work += receipt.work
            budget.receipt.uses |= receipt.uses


def _with_limits(key: Hashable, budget: Budget) -> Hashable:
    return key, budget.exact_work, budget.auto_exact_work, budget.simulated_work, budget.memory
