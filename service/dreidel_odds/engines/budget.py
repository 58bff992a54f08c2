"""Budgets count work and memory, never seconds, so load cannot change an answer.

The unit of work is a spin, or a move of a chain, in the fastest kernel: about 0.4 ns.
A `Budget` limits one computation, a `Meter` holds it to that, and a `Ledger` limits the sum of all
the computations of one question.
"""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from dreidel_odds.errors import OverBudget

Watcher = Callable[[float], None]
"""Hears the share done between slices of work, and may raise to stop it."""

_BUDGETS_FOR_ALL_PARTS = 5
# These are times `Budget.simulated_work`.
_LEDGER_BY_DEFAULT, _LEDGER_IF_EXACTING, _RUN_IF_EXACTING = 1.57, 4.5, 4
_TOO_MUCH = OverBudget("This is more work than the budget allows.")


@dataclass(eq=False, slots=True)
class Receipt:
    """What a piece of kept work cost; see `keeping.py`."""

    name: int | None = None
    """One without a name is paid each time."""
    work: float = 0
    uses: set["Receipt"] = field(default_factory=set)
    """The receipts of other kept work that went into this."""


class Ledger:
    """The work that a question has left."""

    def __init__(self, allowed: float = math.inf) -> None:
        self.left = allowed
        self._paid: set[int] = set()
        self._lock = threading.Lock()

    def spend(self, work: float) -> None:
        with self._lock:
            self.left -= work
        if self.left < 0:
            detail = "This question is more work than the budget allows."
            raise OverBudget(detail, {"players": "fewer players or pieces"})

    def mark_paid(self, receipt: Receipt) -> bool:
        """Returns whether it was still to be paid."""
        if receipt.name is None:
            return True
        with self._lock:
            is_new = receipt.name not in self._paid
            self._paid.add(receipt.name)
        return is_new

    def pay(self, receipt: Receipt) -> None:
        if self.mark_paid(receipt):
            self.spend(receipt.work)
            for used in receipt.uses:
                self.pay(used)


@dataclass(frozen=True)
class Budget:
    """What one computation may use. The defaults are those of an HTTP request."""

    exact_work: float = 2.4e9
    auto_exact_work: float = math.inf
    """A lower limit on that, where a simulation would do as well."""
    simulated_work: float = 8e9
    run_work: float = 8e9
    """The most for one run of games. The pilots and tables follow `simulated_work` instead, so
    that a longer run plays the same games."""
    default_work: float = 1.45e9
    """What the simulator aims to spend when the number of games is not given."""
    memory: float = 512 * 2**20
    spare_memory: float = 0
    """What the process may use, beyond the usual, to keep work for later questions."""
    threads: int = 1
    watcher: Watcher = lambda share_done: None
    ledger: Ledger = field(default_factory=Ledger, compare=False)
    receipt: Receipt = field(default_factory=Receipt, compare=False)

    @classmethod
    def on_machine(cls, factor: float, memory_mb: int, cpus: int) -> "Budget":
        return cls(memory=memory_mb * 2**20, threads=cpus).scaled(factor)

    def spend(self, work: float) -> None:
        """Raises OverBudget once the question has had all its work."""
        self.receipt.work += work
        self.ledger.spend(work)

    def scaled(self, factor: float) -> "Budget":
        return replace(
            self,
            exact_work=self.exact_work * factor,
            auto_exact_work=self.auto_exact_work * factor,
            simulated_work=self.simulated_work * factor,
            run_work=self.run_work * factor,
            default_work=self.default_work * min(factor, 1),
        )

    def preferring_simulation(self, auto_exact_work: float) -> "Budget":
        return replace(self, auto_exact_work=min(self.auto_exact_work, auto_exact_work))

    def quiet(self) -> "Budget":
        """For work that only prepares the real thing: it can be stopped, but shows no progress."""
        return replace(self, watcher=lambda _: self.watcher(0))

    def for_question(self, is_exacting: bool) -> "Budget":
        """With a new ledger. Whoever names a precision or a method is ready to wait longer."""
        budgets = _LEDGER_IF_EXACTING if is_exacting else _LEDGER_BY_DEFAULT
        return replace(
            self,
            run_work=self.simulated_work * (_RUN_IF_EXACTING if is_exacting else 1),
            ledger=Ledger(budgets * self.simulated_work),
            receipt=Receipt(),
        )

    def shared_by(self, parts: int) -> "Budget":
        """An equal share for each part of a question, and at most a whole budget."""
        return self.scaled(min(1, _BUDGETS_FOR_ALL_PARTS / parts))

    def for_part(self, part: int, parts: int) -> "Budget":
        """For the part with this index, when its turn comes. It must leave work for the rest."""
        # Few parts use all that they may, so each is offered about twice its share.
        room = max(2 * self.ledger.left / (parts - part + 1), 1)
        return replace(
            self,
            exact_work=min(self.exact_work, room),
            simulated_work=min(self.simulated_work, room),
            run_work=min(self.run_work, room),
            default_work=min(self.default_work, room / 4),
            watcher=lambda done: self.watcher((part + done) / parts),
        )


class Meter:
    """Adds up the work of one computation, from any thread, and stops it at its allowance."""

    def __init__(
        self,
        budget: Budget,
        allowed: float,
        expected: float = math.inf,
        refusal: OverBudget = _TOO_MUCH,
    ) -> None:
        """The expected work serves only to report progress."""
        self.left, self.spent = allowed, 0.0
        self._budget, self._expected, self._refusal = budget, max(expected, 1), refusal
        self._lock = threading.Lock()

    def spend(self, work: float) -> None:
        with self._lock:
            # Threads pass the allowance in any order, so no more than it is ever charged.
            self._budget.spend(min(work, max(self.left, 0)))
            self.left, self.spent = self.left - work, self.spent + work
            if self.left < 0:
                raise self.refusal()
            self._budget.watcher(min(self.spent / self._expected, 0.99))

    def refusal(self) -> OverBudget:
        return self._refusal.again()
