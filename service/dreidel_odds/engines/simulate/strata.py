"""Games that are shared out equally among the first throws: a stratified sample.

One run then tells what each throw would do, as well as how things stand before it.
"""

import math
from collections.abc import Callable, Sequence

from dreidel_odds.engines.result import Estimate, Floats
from dreidel_odds.engines.simulate import margins
from dreidel_odds.engines.simulate.totals import OddsTotals
from dreidel_odds.game.table import throw_chances
from dreidel_odds.game.variant import Variant


class Strata:
    def __init__(self, variant: Variant, new_totals: Callable[[], OddsTotals]) -> None:
        chances = throw_chances(variant)
        self.first_throws: Sequence[int] = list(chances)
        self.by_throw = {throw: new_totals() for throw in chances}
        self.games, self._weights = 0, list(map(float, chances.values()))

    def add(self, batch: list[Floats]) -> None:
        self.games += len(batch[0])
        for first, totals in enumerate(self.by_throw.values()):
            if first < len(batch[0]):
                totals.add([outcomes[first :: len(self.by_throw)] for outcomes in batch])

    def win_margin(self, games: int) -> float:
        """The largest after any throw, for so many games in all."""
        strata = self.by_throw.values()
        return max(each.win_margin(each.games * games // self.games) for each in strata)

    @property
    def wins(self) -> list[Estimate]:
        by_seat = zip(*(totals.wins for totals in self.by_throw.values()), strict=True)
        return list(map(self._mean, by_seat))

    @property
    def mean_length(self) -> Estimate:
        return margins.rounded(self._mean([each.mean_length for each in self.by_throw.values()]))

    def _mean(self, estimates: Sequence[Estimate]) -> Estimate:
        """The strata's errors are independent, so they add in squares."""
        pairs = list(zip(self._weights, estimates, strict=True))
        return Estimate(
            sum(weight * each.value for weight, each in pairs),
            math.hypot(*(weight * each.margin for weight, each in pairs)),
        )
