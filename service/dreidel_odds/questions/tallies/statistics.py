"""What changes when many dreidels are tested at once."""

from collections.abc import Sequence

import numpy as np
from scipy import optimize, stats

from dreidel_odds.game.letters import FACES

NOTABLE_SHARE = 0.35
"""Of one face, ten points over a fair quarter, as on the Nemiroffs' dreidels."""
POWER = 0.8

_LEAST_EXPECTED = 2  # in any cell, for Pearson's statistic to follow the chi-square law
_MOST_SPINS_TO_SHUFFLE, _SHUFFLES = 20_000, 4_999


def holm_adjusted(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down method: of m, the kth smallest is multiplied by m − k + 1.

    Accusing those that are then below alpha accuses any fair dreidel with at most that chance.
    """
    order = np.argsort(p_values)
    stepped = np.take(p_values, order) * np.arange(len(order), 0, -1)
    adjusted = np.maximum.accumulate(stepped).clip(max=1)
    return [float(adjusted[rank]) for rank in np.argsort(order)]


def alike_p_value(tallies: Sequence[tuple[int, ...]]) -> float:
    """Pearson's test of homogeneity. With few spins, against seeded shuffles of them."""
    table = np.array(tallies, float)
    table = table[np.ix_(table.any(axis=1), table.any(axis=0))]
    if min(table.shape) < 2:
        return 1.0
    is_sparse = stats.contingency.expected_freq(table).min() < _LEAST_EXPECTED
    method = None
    if is_sparse and table.sum() <= _MOST_SPINS_TO_SHUFFLE:
        method = stats.MonteCarloMethod(n_resamples=_SHUFFLES, batch=500, rng=0)
    return float(stats.chi2_contingency(table, correction=False, method=method).pvalue)


def spins_to_find_a_bias(alpha: float) -> int:
    """To two digits, the spins with which Pearson's test finds a `NOTABLE_SHARE` with `POWER`.

    The statistic is then noncentral chi-square, with a noncentrality that grows with each spin.
    """
    fair, freedom = 1 / len(FACES), len(FACES) - 1
    noncentrality_a_spin = (NOTABLE_SHARE - fair) ** 2 / (fair * (1 - fair))
    threshold = stats.chi2.isf(alpha, freedom)
    needed = optimize.brentq(lambda nc: stats.ncx2.sf(threshold, freedom, nc) - POWER, 1e-6, 1e3)
    return int(float(f"{needed / noncentrality_a_spin:.2g}"))
