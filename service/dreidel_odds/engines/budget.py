"""Budgets count work and memory, never seconds, so a request gets the same method anywhere."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from dreidel_odds.errors import OverBudget

Watcher = Callable[[float], None]
"""Hears the share done between slices of work, and may raise to stop it."""


def _unwatched(share_done: float) -> None:
    pass


@dataclass(frozen=True)
class Budget:
    """What one computation may use. The defaults are the interactive budget."""

    moves: float = 2.4e9
    """For the exact engine. One is a move of the chain applied once in the fastest kernel."""
    spins: float = 8e9
    """For the simulator. One is a spin in the fastest kernel; slower steps count as several."""
    default_spins: float = 1.2e9
    """What the simulator aims to spend when the number of games is not given."""
    memory: float = 512 * 2**20
    threads: int = 1
    watcher: Watcher = _unwatched

    def scaled(self, factor: float) -> "Budget":
        return replace(
            self,
            moves=self.moves * factor,
            spins=self.spins * factor,
            default_spins=self.default_spins * min(factor, 1),
        )

    def quiet(self) -> "Budget":
        """For work that only prepares the real thing: it can be stopped, but shows no progress."""
        return replace(self, watcher=lambda _: self.watcher(0))

    def shared_by(self, games: int) -> "Budget":
        """An equal share for each game of a question about many, and at most a whole budget."""
        return self.scaled(min(1, _BUDGETS_PER_QUESTION / games))


_BUDGETS_PER_QUESTION = 5


class Meter:
    """Adds up the work of one computation, from any thread, and stops it at its allowance."""

    def __init__(
        self, allowed: float, expected: float, watcher: Watcher, refusal: OverBudget
    ) -> None:
        self.allowed = allowed
        self.spent = 0.0
        self._expected = max(expected, 1)
        self._watcher = watcher
        self._refusal = refusal
        self._lock = threading.Lock()

    def spend(self, work: float) -> None:
        with self._lock:
            self.require(work)
            self.spent += work
            self._watcher(min(self.spent / self._expected, 0.99))

    def require(self, work: float) -> None:
        """Refuse now if this much more work will not fit."""
        if self.spent + work > self.allowed:
            raise self.refusal()

    def refusal(self) -> OverBudget:
        return OverBudget(self._refusal.detail, self._refusal.remedies)
