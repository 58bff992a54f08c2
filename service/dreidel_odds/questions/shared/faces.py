"""A face, in the spellings that people use."""

import unicodedata
from typing import Any

from marshmallow import ValidationError, fields

from dreidel_odds.questions.shared.inputs import Reader, Several, shown

MAX_FACES = 5_000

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


def faces_field() -> Several:
    """Reads as a tuple of the faces' plain names."""
    return Several(
        "The faces as they fell. When all throw together, one for each seat still in, in seat "
        "order, spin after spin.",
        Face(metadata={"description": f"In any letter case: {_KNOWN}."}),
        0,
        MAX_FACES,
        required=True,
        allow_none=False,
    )
