"""Who was lucky? A real game, with everyone's chance after each spin."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import numpy as np
from marshmallow import Schema, fields, post_load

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
from dreidel_odds.game.variant import (
    FACES,
    LIMIT_FIELDS,
    MAX_PLAYERS,
    Variant,
)
from dreidel_odds.questions.shared.answer import (
    Answer,
    MethodUsed,
    Simulated,
)
from dreidel_odds.questions.shared.faces import MAX_FACES, faces_field
from dreidel_odds.questions.shared.inputs import (
    Count,
    Several,
)
from dreidel_odds.questions.shared.method import MethodFields, approach_of
from dreidel_odds.questions.shared.question import Question
from dreidel_odds.questions.shared.request import Fields
from dreidel_odds.questions.shared.rules import GameRequest


class Bite(NamedTuple):
    spin: int
    seat: int


@dataclass(frozen=True)
class ReplayRequest:
    variant: Variant
    approach: Approach
    faces: tuple[str, ...]
    eaten: tuple[Bite, ...] = ()


class BiteSchema(Schema):
    spin = Count(
        "The spin, from 1, after which a piece was eaten.",
        1,
        MAX_FACES,
        required=True,
        allow_none=False,
    )
    seat = Count("The seat that ate it.", 1, MAX_PLAYERS, required=True, allow_none=False)

    @post_load
    def _to_bite(self, given: Fields, **kwargs: Any) -> Bite:
        return Bite(**given)


class ReplayRequestSchema(MethodFields, GameRequest[ReplayRequest]):
    faces = faces_field()
    eaten = Several("The pieces that were eaten.", fields.Nested(BiteSchema), 0, MAX_FACES)

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        for name in LIMIT_FIELDS:
            if name in given:
                yield FieldError(name, "A replay follows a game played to its end; leave it out.")
        if len(set(eaten := given.get("eaten", ()))) < len(eaten):
            yield FieldError("eaten", "A player eats at most one piece a spin.")

    def build(self, given: Fields) -> ReplayRequest:
        eaten = tuple(sorted(given.get("eaten", ())))
        return ReplayRequest(self.variant(given), approach_of(given), given["faces"], eaten)


@dataclass(frozen=True)
class Step:
    spin: Annotated[int, "Spins played; step 0 is the start."]
    position: Annotated[Variant, "The game as it then stood. Valid input for the odds."]
    win_chances: Annotated[list[float], "Each seat's chance of winning from there, of 1."]


@dataclass(frozen=True)
class Swing:
    spin: Annotated[int, "The spin, from 1."]
    seat: Annotated[int, "The seat whose chance moved most."]
    change: Annotated[float, "The change in its win chance, of 1; negative for a loss."]


@dataclass(frozen=True)
class Replay(Answer):
    method: MethodUsed
    simulation: Simulated
    margin: Annotated[float, "The largest margin of any win chance, of 1."]
    steps: Annotated[list[Step], "The start, and the game after each spin."]
    winner: Annotated[int | None, "The seat that won; null while the game goes on."]
    biggest_swing: Annotated[Swing | None, "The spin that mattered most; null if none."]
    own_spin_luck: Annotated[
        list[float], "For each seat, the sum of the changes in its win chance on its own spins."
    ]


def replay(request: ReplayRequest, budget: Budget) -> Replay:
    variant = request.variant
    tables = _play_through(request)
    positions = [variant_at(variant, table) for table in tables]
    chances, margin, simulation = _win_chances(request, tables, positions, budget)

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


def _play_through(request: ReplayRequest) -> list[Table]:
    """The table before the first spin and after each. Raises InvalidFields."""
    variant, faces = request.variant, [FACES.index(face) for face in request.faces]
    for index, face in enumerate(faces):
        if not variant.weights[face]:
            raise _refusal("faces", f"Index {index} is {FACES[face]}, whose weight is 0.")
    tables, used, uneaten = [opening_table(variant)], 0, set(request.eaten)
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
    request: ReplayRequest, tables: list[Table], positions: list[Variant], budget: Budget
) -> tuple[Floats, float, Simulation | None]:
    """One exact solve for all the steps if that fits, or else a simulation of each."""
    variant, approach = request.variant, request.approach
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


QUESTION = Question(ReplayRequestSchema(), replay, Replay)
