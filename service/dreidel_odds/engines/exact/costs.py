"""What the exact engine's steps cost, in moves of its fastest kernel. Set by profiling."""

CALL = 40_000
"""Going from Python into a kernel and back."""


def throw(seats: int) -> float:
    """Playing one throw in the search, and finding and storing where it leads."""
    return 120 + 35 * seats


def average(columns: int) -> float:
    """One move in the kernel that takes rows of any length."""
    return 2.5 * columns


def sweep(columns: int, by_face: bool) -> float:
    return 0.5 + columns / 4 if by_face else average(columns)


def sweeps_per_iteration(by_face: bool) -> int:
    """About as many as cost what SciPy spends between them."""
    return 16 if by_face else 2


def iteration(unknowns: int) -> float:
    return 2 * CALL + 16 * unknowns


def factoring(unknowns: int) -> float:
    return 20 * CALL + 25 * unknowns**2


def advance(moves: float, by_face: bool) -> float:
    """One forward step. The constant also bounds the memory that records each step."""
    return 500 + moves * (1 if by_face else 1.6)
