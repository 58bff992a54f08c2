"""Plays a game's faces through, to find how it stood after each spin."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.state import EATS, Table
from dreidel_odds.game.table import opening_table, pieces_in_play, play_spin, throwers_at
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.following.request import MAX_SPINS, Bite, PlayedGame

_MOMENTS_KEPT = 32_768  # some 20 MB


class Moment:
    """A game between two spins. A client sends the whole game again with each face, so the moment
    that follows from a spin is kept."""

    __slots__ = ("spin", "table", "throwers", "variant")

    def __init__(self, variant: Variant, spin: int, table: Table) -> None:
        self.variant, self.spin, self.table = variant, spin, table
        self.throwers = throwers_at(variant, table)
        """Seats from 0; none once the game is over."""


@lru_cache(1024)
def _opening(variant: Variant) -> Moment:
    return Moment(variant, 0, opening_table(variant))


@lru_cache(_MOMENTS_KEPT)
def after(moment: Moment, throws: tuple[int, ...]) -> Moment:
    """Given a throw for each of the moment's throwers."""
    by_seat = dict(zip(moment.throwers, throws, strict=True))
    return Moment(moment.variant, moment.spin + 1, play_spin(moment.variant, moment.table, by_seat))


class Course(NamedTuple):
    moments: list[Moment]
    """The start, and the game after each spin."""
    faces_over: int
    """The faces so far of a simultaneous spin that is not complete."""


class ImpossibleFace(InvalidFields):
    def __init__(self, index: int, why: str) -> None:
        super().__init__(FieldError("faces", f"Index {index} {why}."))
        self.index = index


def play_through(game: PlayedGame) -> Course:
    """Raises InvalidFields."""
    faces, uneaten = _throws(game), set(game.eaten)
    moments, used = [_opening(game.variant)], 0
    while used < len(faces):
        moment = moments[-1]
        if not moment.throwers:
            raise ImpossibleFace(used, "comes after the end: the game was already over")
        if moment.spin == MAX_SPINS:
            message = f"Index {used} comes after {MAX_SPINS:,} spins, the most that are followed."
            raise InvalidFields(FieldError("faces", message))
        throws = faces[used : used + len(moment.throwers)]
        if len(throws) < len(moment.throwers):
            # Their bites are checked once the spin is complete.
            uneaten -= {Bite(moment.spin + 1, seat + 1) for seat in moment.throwers[: len(throws)]}
            break
        moments.append(_with_bites(moment, throws, uneaten) if uneaten else after(moment, throws))
        used += len(throws)
    if uneaten:
        spin, seat = min(uneaten)
        message = (
            f"Seat {seat} cannot have eaten at spin {spin}: a player eats only after a spin of "
            "their own, while holding a piece."
        )
        raise InvalidFields(FieldError("eaten", message))
    return Course(moments, len(faces) - used)


def _throws(game: PlayedGame) -> tuple[int, ...]:
    never = {face for face, weight in zip(FACES, game.variant.weights, strict=True) if not weight}
    if fallen := never.intersection(game.faces):
        index = min(map(game.faces.index, fallen))
        raise ImpossibleFace(index, f"is {game.faces[index]}, whose weight is 0")
    return tuple(map(FACES.index, game.faces))


def _with_bites(moment: Moment, faces: Sequence[int], uneaten: set[Bite]) -> Moment:
    """The moment after a spin. The bites that really took a piece leave `uneaten`."""
    throws, following = list(faces), after(moment, tuple(faces))
    for place, seat in enumerate(moment.throwers):
        if (bite := Bite(moment.spin + 1, seat + 1)) in uneaten:
            throws[place] |= EATS
            unbitten, following = following, after(moment, tuple(throws))
            if pieces_in_play(following.table) < pieces_in_play(unbitten.table):
                uneaten.remove(bite)
    return following
