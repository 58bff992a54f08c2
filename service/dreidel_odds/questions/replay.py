"""Who was lucky? A real game, with everyone's chance after each spin."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact.engine import solve_from
from dreidel_odds.engines.plan import Approach, try_exactly
from dreidel_odds.engines.result import Floats, Simulation
from dreidel_odds.engines.simulate.engine import default_games, simulate
from dreidel_odds.engines.simulate.pilot import allow_for_comebacks, run_pilot
from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.game.spin import EATS, Table
from dreidel_odds.game.table import (
    opening_table,
    pieces_in_play,
    play_spin,
    throwers_at,
    variant_at,
)
from dreidel_odds.game.variant import FACES, Variant

MAX_FACES = 5_000


class Bite(NamedTuple):
    spin: int
    seat: int


@dataclass(frozen=True)
class ReplayQuestion:
    variant: Variant
    approach: Approach
    faces: tuple[str, ...]
    eaten: tuple[Bite, ...] = ()


@dataclass(frozen=True)
class Step:
    spin: int
    position: Variant
    win_chances: list[float]


@dataclass(frozen=True)
class Swing:
    spin: int
    seat: int
    change: float


@dataclass(frozen=True)
class Replay:
    method: str
    simulation: Simulation | None
    margin: float
    steps: list[Step]
    winner: int | None
    biggest_swing: Swing | None
    own_spin_luck: list[float]


def replay(question: ReplayQuestion, budget: Budget) -> Replay:
    variant = question.variant
    tables = _play_through(question)
    positions = [variant_at(variant, table) for table in tables]
    chances, margin, simulation = _win_chances(question, tables, positions, budget)

    changes, luck = np.diff(chances, axis=0), np.zeros(variant.seats)
    for table, change in zip(tables, changes, strict=False):
        throwers = throwers_at(variant, table)
        luck[throwers] += change[throwers]
    left = positions[-1].seats_in
    return Replay(
        method="simulate" if simulation else "exact",
        simulation=simulation,
        margin=margin,
        steps=[Step(spin, positions[spin], row) for spin, row in enumerate(chances.tolist())],
        winner=left[0] if len(left) == 1 else None,
        biggest_swing=_biggest_swing(changes),
        own_spin_luck=luck.tolist(),
    )


def _play_through(question: ReplayQuestion) -> list[Table]:
    """The table before the first spin and after each. Raises InvalidFields."""
    variant, faces = question.variant, [FACES.index(face) for face in question.faces]
    for index, face in enumerate(faces):
        if not variant.weights[face]:
            raise _refusal("faces", f"Index {index} is {FACES[face]}, whose weight is 0.")
    tables, used, uneaten = [opening_table(variant)], 0, set(question.eaten)
    while used < len(faces):
        spin, throwers = len(tables), throwers_at(variant, tables[-1])
        if not throwers:
            raise _refusal("faces", f"Index {used} comes after the end: the game was already won.")
        if used + len(throwers) > len(faces):
            raise _refusal(
                "faces",
                f"The spin from index {used} needs {len(throwers)} faces, one for each seat in.",
            )
        throws = dict(zip(throwers, faces[used : used + len(throwers)], strict=True))
        after = play_spin(variant, tables[-1], throws)
        for seat in throwers:
            if (bite := Bite(spin, seat + 1)) in uneaten:
                throws[seat] |= EATS
                before, after = after, play_spin(variant, tables[-1], throws)
                if pieces_in_play(after) < pieces_in_play(before):
                    uneaten.remove(bite)
        tables.append(after)
        used += len(throwers)
    if uneaten:
        spin, seat = min(uneaten)
        raise _refusal(
            "eaten",
            f"Seat {seat} cannot have eaten at spin {spin}: a player eats only after a spin of "
            "their own, while holding a piece.",
        )
    return tables


def _refusal(field: str, message: str) -> InvalidFields:
    return InvalidFields(FieldError(field, message))


def _win_chances(
    question: ReplayQuestion, tables: list[Table], positions: list[Variant], budget: Budget
) -> tuple[Floats, float, Simulation | None]:
    """One exact solve for all the steps if that fits, or else a simulation of each."""
    variant, approach = question.variant, question.approach
    pilot = run_pilot(variant, budget)
    if outlook := try_exactly(
        approach.method, lambda: solve_from(variant, np.array(tables), True, pilot, budget)
    ):
        return outlook.win_chances, outlook.win_margin, None

    pilot = allow_for_comebacks(variant, pilot, budget)
    distinct = dict.fromkeys(positions)
    share = budget.shared_by(len(distinct))
    simulation = Simulation(approach.games or default_games(pilot, share), approach.seed)
    wins = {p: simulate(p, simulation, False, pilot, share).win_chances for p in distinct}
    estimates = np.array([[win[:2] for win in wins[position]] for position in positions])
    return estimates[..., 0], float(estimates[..., 1].max()), simulation


def _biggest_swing(changes: Floats) -> Swing | None:
    if not len(changes):
        return None
    # Between two players a gain always equals a loss, so name the gain.
    size = np.abs(changes).round(9) + (changes > 0) * 1e-10
    step, seat = divmod(int(size.argmax()), changes.shape[1])
    return Swing(step + 1, seat + 1, float(changes[step, seat]))
