"""What the exact engine's steps cost, in units of work. `benchmarks/costs.py` fits them again."""

SEARCH = 1_000_000
"""Setting up a search."""
CALL = 40_000
"""Going from Python into a kernel and back."""
OUTCOME, OUTCOME_PER_SEAT, LANE_OUTCOME, LANE_OUTCOME_PER_SEAT = 150, 45, 15, 4
"""Trying one way for a spin to fall, and finding and storing where it leads."""
LISTED_THROW = 50
AVERAGE, AVERAGE_BY_PLACE = 2.2, 4.5
"""One column of one move, in the kernel that takes rows of any length."""
FACE_SWEEP, FACE_SWEEP_PER_COLUMN = 0.5, 0.25
"""One move, in the kernel for four moves a position."""
ITERATED_UNKNOWN, FACTORED_ENTRY = 16, 25
STEP, ADVANCE, ADVANCE_BY_FACE = 500, 1.4, 1
"""A step forward, and each move in it. The first also bounds the memory that records the steps."""

ROUND_WALK = 3
"""Stepping by rounds takes about this many times as long as stepping by spins."""


def bytes_each(seats: int, follows_seats: bool) -> tuple[int, int]:
    """The memory for a position, with the solver's vectors, and for a move."""
    followed = seats if follows_seats else 0
    return 8 * seats + 100 * max(2, followed), 2 * (12 + followed)


def outcome(seats: int, in_lanes: bool) -> float:
    return (
        LANE_OUTCOME + LANE_OUTCOME_PER_SEAT * seats
        if in_lanes
        else OUTCOME + OUTCOME_PER_SEAT * seats
    )


def average(columns: int, by_place: bool) -> float:
    return (AVERAGE_BY_PLACE if by_place else AVERAGE) * columns


def face_sweep(columns: int) -> float:
    return FACE_SWEEP + FACE_SWEEP_PER_COLUMN * columns


def sweeps_per_iteration(by_face: bool, is_clocked: bool) -> int:
    """About as many as cost what SciPy spends between them. With a clock, one does nearly all."""
    return 1 if is_clocked else 16 if by_face else 2


def iteration(unknowns: int) -> float:
    return 2 * CALL + ITERATED_UNKNOWN * unknowns


def factoring(unknowns: int) -> float:
    return 20 * CALL + FACTORED_ENTRY * unknowns**2


def advance(moves: float, by_face: bool) -> float:
    return STEP + moves * (ADVANCE_BY_FACE if by_face else ADVANCE)
