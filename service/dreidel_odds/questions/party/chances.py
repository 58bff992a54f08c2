"""From the chance at one table to the chance at all of them, which play independently."""

import math
from collections.abc import Sequence

from dreidel_odds.engines.result import Estimate

AtTables = Sequence[tuple[Estimate, int]]
"""Each chance, with the number of tables that have it."""


def at_every_table(chances: AtTables) -> Estimate:
    """Tables of one size share an estimate, and sizes share a seed, so the errors are added."""
    value = math.prod(chance.value**count for chance, count in chances)
    least = math.prod(max(chance.value - chance.margin, 0) ** count for chance, count in chances)
    return Estimate(float(value), float(value - least))


def at_any_table(chances: AtTables) -> Estimate:
    at_none = at_every_table([(_otherwise(chance), count) for chance, count in chances])
    return _otherwise(at_none)


def _otherwise(chance: Estimate) -> Estimate:
    return Estimate(1 - chance.value, chance.margin)
