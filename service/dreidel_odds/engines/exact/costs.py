"""What the exact engine's steps cost, in moves of its fastest kernel. Set by profiling."""

CALL = 40_000
"""Going from Python into a kernel and back."""

ROUND_WALK = 3
"""Stepping by rounds, against stepping by spins."""


def bytes_each(seats: int, follows_seats: bool) -> tuple[int, int]:
    """The memory for a position, with the solver's vectors, and for a move."""
    followed = seats * follows_seats
    return 8 * seats + 100 * max(2, followed), 2 * (12 + followed)


def fall(seats: int, in_lanes: bool) -> float:
    """Trying one way for a spin to fall, and finding and storing where it leads."""
    return 15 + 4 * seats if in_lanes else 150 + 45 * seats


def listing(falls: int, throwers: int) -> float:
    return 50 * falls * throwers


def average(columns: int, by_place: bool) -> float:
    """One move in the kernel that takes rows of any length."""
    return (4.5 if by_place else 2.2) * columns


def face_sweep(columns: int) -> float:
    """One move in the kernel for four moves a position."""
    return 0.5 + columns / 4


def sweeps_per_iteration(by_face: bool, is_clocked: bool) -> int:
    """About as many as cost what SciPy spends between them. With a clock, one does nearly all."""
    return 1 if is_clocked else 16 if by_face else 2


def iteration(unknowns: int) -> float:
    return 2 * CALL + 16 * unknowns


def factoring(unknowns: int) -> float:
    return 20 * CALL + 25 * unknowns**2


def advance(moves: float, by_face: bool) -> float:
    """One forward step. The constant also bounds the memory that records each step."""
    return 500 + moves * (1 if by_face else 1.4)
