"""/v1/replay"""

import unicodedata
from collections.abc import Iterator, Set
from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load

from dreidel_odds.errors import FieldError
from dreidel_odds.game.variant import LIMIT_FIELDS, MAX_PLAYERS
from dreidel_odds.questions.replay import MAX_FACES, Bite, ReplayQuestion, replay
from dreidel_odds.server.http import outputs as out
from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.inputs import Count, Reader, Several, shown
from dreidel_odds.server.http.parsing import Fields
from dreidel_odds.server.http.rules import GameRequest, MethodFields, approach_of

_SPELLINGS = {
    "nun": ("n", "נ"),
    "gimel": ("gimmel", "g", "ג"),
    "hey": ("hay", "hei", "he", "h", "ה"),
    "shin": ("peh", "pey", "pei", "pe", "s", "p", "ש", "פ"),
}
_FACE_OF = {word: face for face, words in _SPELLINGS.items() for word in (face, *words)}
_KNOWN = "; ".join(f"{face} ({', '.join(words)})" for face, words in _SPELLINGS.items())


class Face(Reader, fields.String):
    def read(self, value: Any) -> str:
        # Pasted Hebrew brings vowel points and invisible direction marks along.
        letters = unicodedata.normalize("NFKD", value) if isinstance(value, str) else ""
        word = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
        if face := _FACE_OF.get(word.strip().lower()):
            return face
        raise ValidationError(f"{shown(value)} is not a face. The faces are {_KNOWN}.")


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


class ReplayRequestSchema(MethodFields, GameRequest[ReplayQuestion]):
    faces = Several(
        "The faces as they fell. When all throw together, one for each seat still in, in seat "
        "order, spin after spin.",
        Face(metadata={"description": f"In any letter case: {_KNOWN}."}),
        0,
        MAX_FACES,
        required=True,
        allow_none=False,
    )
    eaten = Several("The pieces that were eaten.", fields.Nested(BiteSchema), 0, MAX_FACES)

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        for name in LIMIT_FIELDS:
            if name in given:
                yield FieldError(name, "A replay follows a game played to its end; leave it out.")
        if len(set(eaten := given.get("eaten", ()))) < len(eaten):
            yield FieldError("eaten", "A player eats at most one piece a spin.")

    def build(self, given: Fields) -> ReplayQuestion:
        eaten = tuple(sorted(given.get("eaten", ())))
        return ReplayQuestion(self.variant(given), approach_of(given), given["faces"], eaten)


class StepSchema(Schema):
    spin = out.integer("Spins played; step 0 is the start.")
    position = out.variant("The game as it then stood.")
    win_chances = out.several(fields.Float(), "Each seat's chance of winning from there, of 1.")


class SwingSchema(Schema):
    spin = out.integer("The spin, from 1.")
    seat = out.integer("The seat whose chance moved most.")
    change = out.number("The change in its win chance, of 1; negative for a loss.")


class ReplaySchema(Schema):
    method = out.method()
    simulation = out.simulation()
    margin = out.number("The largest margin of any win chance, of 1.")
    steps = out.several(StepSchema, "The start, and the game after each spin.")
    winner = out.integer("The seat that won; null while the game goes on.", null=True)
    biggest_swing = out.nested(SwingSchema, "The spin that mattered most; null if none.", null=True)
    own_spin_luck = out.several(
        fields.Float(), "For each seat, the sum of the changes in its win chance on its own spins."
    )


ROUTES = [
    CachedQuestion("replay", ReplayRequestSchema(), replay, ReplaySchema).route(
        "POST",
        "/v1/replay",
        "post_replay",
        "Who was lucky?",
        {"players": 2, "pieces": 2, "faces": ["shin", "gimel"]},
    )
]
