"""What the simulator's steps cost, in units of work. `benchmarks/costs.py` fits them again."""

ANSWER, ANSWER_PER_SEAT = 750_000, 90_000
"""The Python around one result, of either engine."""
SETTING_UP = 3e7
"""About what a simulation takes before its first game."""
PASS = 130_000
"""Going from Python into the kernels and back, once for each pass."""
GAME, GAME_PER_SEAT = 45, 70
"""Setting a game up, and adding it to the totals."""

LANE_THROW, LOADED_LANE_THROW, LANE_PAYOUT = 1, 1.5, 0.7
"""A throw in the lanes. The last is added when all throw at once."""
LANE_LOAN_PER_PLAYER = 4
WALKED_SPIN = 8
SCALAR_SPIN, SCALAR_SPIN_PER_PLAYER = 33, 7
HANDOVER, HANDOVER_PER_PLAYER = 80, 35
"""Ending a stretch, and playing the next spin by the scalar rule."""
READING, READING_PER_PLAYER = 110, 23
"""Reading the controls at both ends of a stretch."""

LOCKSTEP_GAME = 200
"""Setting a game in lockstep up, and reading its end."""
SLOT, SLOT_PER_SEAT, LENDING_SLOT_PER_SEAT = 140, 7, 12
"""One seat's turn in all those lanes. The last is added where there are loans."""
BY_FACE = 3.5
"""A game's third hedge, times the square of its seats."""

TABLE, TABLE_ENTRY = 240_000, 25
"""Making a table of free play. An entry is one player's gain from one outcome in one state."""
DERIVATION, DERIVED_ENTRY, LOOK_AHEAD_ENTRY = 1_000_000, 55, 2.2
"""Deriving martingales from such a table. The last is paid for each spin that is looked ahead."""

NOTED_WALKED_SPIN = 12
NOTED_STRETCH, NOTED_STRETCH_PER_PLAYER = 100, 10
NOTED_SPIN, NOTED_SPIN_PER_PLAYER, NOTED_THROW = 100, 6, 20
NOTED_GAME, NOTED_GAME_PER_SEAT = 700, 110
"""The same kinds of step where `engines/luck` takes notes on them."""

_FEWEST_GAMES_TO_PREPARE, _MOST_GAMES_TO_PREPARE = 128, 1_100
_MOST_WORK_TO_PREPARE = 7e8


def answer(seats: int) -> float:
    return ANSWER + ANSWER_PER_SEAT * seats


def lockstep(games: int, laps: int, seats: int, lends: bool, by_face: bool) -> float:
    slot = SLOT + (SLOT_PER_SEAT + LENDING_SLOT_PER_SEAT * lends) * seats
    game = LOCKSTEP_GAME + GAME_PER_SEAT * seats + by_face * BY_FACE * seats**2
    return laps * seats * slot + games * game


def preparation(work_a_game: float, limit: float) -> float:
    """About what the games of a pilot and a calibration take."""
    games = min(max(SETTING_UP / work_a_game, _FEWEST_GAMES_TO_PREPARE), _MOST_GAMES_TO_PREPARE)
    return min(games * work_a_game, limit, _MOST_WORK_TO_PREPARE)
