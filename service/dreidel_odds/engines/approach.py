"""How the odds should be worked out."""

from dataclasses import dataclass
from typing import Literal

Method = Literal["auto", "exact", "simulate"]
Detail = Literal["full", "summary"]
Precision = Literal["standard", "display"]

MIN_GAMES = 100


@dataclass(frozen=True)
class Approach:
    method: Method = "auto"
    detail: Detail = "full"
    games: int | None = None
    seed: int = 0
    fractions: bool = False
    target_margin: float | None = None
    rounds: bool = False
    ties: bool = False
    every_spin: bool = False
    precision: Precision = "standard"
    leeway: int = 1
    """How many times a display's usual margins will do, as for one row of many."""

    @property
    def is_exacting(self) -> bool:
        return bool(self.method != "auto" or self.games or self.target_margin)

    @property
    def wants_it_soon(self) -> bool:
        """Whoever names a precision does. Anyone else wants the exact answer if it fits."""
        return self.method == "auto" and (bool(self.target_margin) or self.precision == "display")
