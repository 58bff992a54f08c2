"""A game's rules, and what happened in it."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from marshmallow import Schema, fields, post_load

from dreidel_odds.engines.approach import Approach
from dreidel_odds.errors import FieldError
from dreidel_odds.game.events import Event
from dreidel_odds.game.variant import MAX_PLAYERS, Variant
from dreidel_odds.schemas.faces import FacesRead, faces_field
from dreidel_odds.schemas.inputs import Count, Several
from dreidel_odds.schemas.method import MethodFields, approach_of
from dreidel_odds.schemas.request import Fields, Request
from dreidel_odds.schemas.rules import GameRequest

MAX_SPINS = 5_000


class Bite(NamedTuple):
    spin: int
    seat: int


@dataclass(frozen=True)
class PlayedGame:
    variant: Variant
    approach: Approach
    faces: tuple[str, ...]
    eaten: tuple[Bite, ...]
    events: tuple[Event, ...] = ()
    note: str | None = None
    """How the faces were read, if they could have meant others."""


class BiteSchema(Schema):
    spin = Count(
        "The spin, from 1, after which a piece was eaten.",
        1,
        MAX_SPINS,
        required=True,
        allow_none=False,
    )
    seat = Count("The seat that ate it.", 1, MAX_PLAYERS, required=True, allow_none=False)

    @post_load
    def _to_bite(self, given: Fields, **kwargs: Any) -> Bite:
        return Bite(**given)


class PlayedGameRequest(MethodFields, GameRequest[Request]):
    faces = faces_field()
    eaten = Several("The pieces that were eaten.", fields.Nested(BiteSchema), 0, MAX_SPINS)

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if len(set(eaten := given.get("eaten", ()))) < len(eaten):
            yield FieldError("eaten", "A player eats at most one piece a spin.", "impossible")

    def played_game(self, given: Fields) -> PlayedGame:
        approach = approach_of(given | {"detail": "summary"})
        faces, eaten = given.get("faces", FacesRead()), tuple(sorted(given.get("eaten", ())))
        events = given.get("events", ())
        return PlayedGame(self.variant(given), approach, tuple(faces), eaten, events, faces.note)
