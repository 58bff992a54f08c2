"""How the odds should be worked out."""

from dataclasses import dataclass
from typing import Literal

Method = Literal["auto", "exact", "simulate"]
Detail = Literal["full", "summary"]
Precision = Literal["standard", "display"]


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

    @property
    def is_exacting(self) -> bool:
        return bool(self.method != "auto" or self.games or self.target_margin)
