"""Solves `value = reward + P value`, the equation behind every exact mean and chance.

The expected length is the case `reward = 1`: one spin, plus the average of what is left after it.
A win chance has no reward, and at the end of the game it is that player's share of the win.

The error is bounded without trusting the solver. If `value` misses the equation by at most r at
any position, then it is the true answer for rewards that are off by at most r a spin, and so it
is off by at most r times the expected number of spins.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, bicgstab, splu

from dreidel_odds.engines.exact import costs
from dreidel_odds.engines.exact.chain import Chain, Layer
from dreidel_odds.engines.exact.stepping import Stepper
from dreidel_odds.engines.result import Floats
from dreidel_odds.errors import NoConvergence
from dreidel_odds.game.state import OUT

_REWARD_TOLERANCE = 2e-9  # of the residual, as a share of the largest reward
_CHANCE_TOLERANCE = 1e-11
_MOST_MOVES_TO_POLISH = 30_000  # in a layer this small, the last digits are nearly free
_MOST_UNKNOWNS_FOR_LU = 4_000
_ITERATIONS_BEFORE_LU = 40

NO_CONVERGENCE = NoConvergence(
    "The equations of these rules cannot be solved precisely enough to call the answer exact.",
    {"method": "method=simulate"},
)


def solve(stepper: Stepper, rewards: Floats, finals: Floats | None = None) -> tuple[Floats, Floats]:
    """The expected sum of each column of rewards, and a bound on each column's residual.

    `finals` adds a value for each way to end, and must be 0 for the other positions.
    """
    return _solve(stepper, np.zeros_like(rewards) if finals is None else finals, rewards)


def solve_wins(stepper: Stepper) -> tuple[Floats, float]:
    """Each place's win chance, and a bound on the residual."""
    wins, residuals = _solve(stepper, stepper.chain.shares_if_stopped(stepper.chain.endings), None)
    return wins, float(residuals.max())


def _solve(stepper: Stepper, values: Floats, rewards: Floats | None) -> tuple[Floats, Floats]:
    worst = np.zeros(values.shape[1])
    for layer in stepper.chain.layers:
        residual = _solve_layer(stepper, layer, values, rewards)
        worst[: len(residual)] = np.maximum(worst[: len(residual)], residual)
    return values, worst + 3 * stepper.chain.rounding * _largest(values)


def _solve_layer(stepper: Stepper, layer: Layer, values: Floats, rewards: Floats | None) -> Floats:
    """Correct a layer's values until their plain residual is small, and return its largest."""
    chain, by_place, rows = stepper.chain, rewards is None, slice(layer.start, layer.stop)
    width = layer.players if by_place else values.shape[1]

    def find_residual() -> Floats:
        residual = stepper.average(values, layer.start, layer.stop, by_place)
        residual -= values[rows]
        if rewards is not None:
            residual += rewards[rows]
        return np.ascontiguousarray(residual[:, :width])

    def correct(by: Floats) -> Floats:
        values[rows, :width] += by
        return find_residual()

    def exceeds(tolerance: float) -> bool:
        return bool(np.abs(residual).max() > tolerance + chain.rounding * values[rows].max())

    residual = find_residual()
    can_factor = residual.size <= _MOST_UNKNOWNS_FOR_LU
    iterations = _ITERATIONS_BEFORE_LU if can_factor else None
    residual = correct(_iterate(stepper, layer, residual, by_place, 2e-12, iterations))
    largest_reward = 0 if rewards is None else rewards[rows].max()
    tolerance = max(_CHANCE_TOLERANCE, _REWARD_TOLERANCE * largest_reward)
    is_small = chain.count_moves(layer.start, layer.stop) <= _MOST_MOVES_TO_POLISH
    # Iterating again mends a near miss. Factoring is dearer, but a loaded dreidel may need it.
    for may_factor in (False, can_factor, can_factor):
        if may_factor and exceeds(tolerance):
            residual = correct(_factor_and_solve(stepper, layer, residual, by_place))
        elif exceeds(0 if is_small else tolerance):
            residual = correct(_iterate(stepper, layer, residual, by_place, 1e-5, iterations))
    return _largest(residual)


def _iterate(
    stepper: Stepper,
    layer: Layer,
    source: Floats,
    by_place: bool,
    rtol: float,
    iterations: int | None,
) -> Floats:
    """BiCGStab over Gauss-Seidel: the sweeps leave only a few slow errors for it to find."""
    chain = stepper.chain
    sweeps = costs.sweeps_per_iteration(chain.face_chances is not None, chain.is_clocked)
    padded = np.zeros((layer.stop, source.shape[1]))
    swept = padded[layer.start :].reshape(-1)

    def apply(guess: Floats) -> Floats:
        stepper.meter.spend(costs.iteration(swept.size))
        swept[:] = guess
        stepper.sweep(padded, layer, by_place, None, sweeps)
        return guess - swept

    stepper.sweep(padded, layer, by_place, source, sweeps)
    operator = LinearOperator((swept.size, swept.size), apply, dtype=float)
    size = float(np.linalg.norm(swept)) or 1.0  # SciPy's test for a breakdown is absolute
    with np.errstate(all="ignore"):
        found, _ = bicgstab(operator, swept / size, rtol=rtol, maxiter=iterations)
    if not np.isfinite(found).all():
        return np.zeros_like(source)
    return np.reshape(found * size, source.shape)


def _factor_and_solve(stepper: Stepper, layer: Layer, source: Floats, by_place: bool) -> Floats:
    stepper.meter.spend(costs.factoring(source.size if by_place else len(source)))
    within = _moves_within(stepper.chain, layer, by_place)
    try:
        factors = splu(sparse.csc_array(sparse.eye_array(within.shape[0]) - within))
    except RuntimeError:  # singular in floating point: the game is too long to say anything
        raise NO_CONVERGENCE.again() from None
    return np.reshape(factors.solve(source.reshape(within.shape[0], -1)), source.shape)


def _moves_within(chain: Chain, layer: Layer, by_place: bool) -> sparse.coo_array:
    """P for one layer; by place, it has a row for each place of each position."""
    first, size = chain.moves.first[layer.start : layer.stop + 1], layer.stop - layer.start
    moves = slice(first[0], first[-1])
    width = layer.players if by_place else 1
    origin = np.repeat(np.arange(size), np.diff(first))[:, None]
    target = chain.moves.successor[moves, None].astype(int) - layer.start
    places = chain.moves.places[moves, :width] if by_place else 0
    chance, row, column, stays = np.broadcast_arrays(
        chain.moves.chance[moves, None],
        origin * width + np.arange(width),
        target * width + places,
        (target >= 0) & (places != OUT),
    )
    return sparse.coo_array((chance[stays], (row[stays], column[stays])), (size * width,) * 2)


def _largest(values: Floats) -> Floats:
    # Column by column, which is many times faster than max(axis=0) on narrow rows.
    return np.array([np.abs(column).max() for column in values.T])
