"""Faces, in the spellings that people use, as a list or run together in one string."""

import re
import unicodedata
from typing import Any

from marshmallow import ValidationError, fields

from dreidel_odds.game.letters import FACES
from dreidel_odds.questions.shared.inputs import Reader, Several, shown, suggestion
from dreidel_odds.questions.shared.lists import phrases

MAX_FACES = 30_000

_SPELLINGS = {
    "nun": "n nun nisht nit נ ן נון נישט ניט",  # noqa: RUF001
    "gimel": "g gimel gimmel gimal gants gantz ganz ג גימל גמל גאנץ",
    "hey": "h hey hay hei he heh hayh halb ה הא הי האלב",
    "shin": "s shin schin shtel ש שין שטעל p peh pey pei pe pay po poh פ ף פא פי פה",
}
_FACE_OF = {word: face for face, words in _SPELLINGS.items() for word in words.split()}
_KNOWN = "nun (n, נ); gimel (g, ג); hey (h, ה); shin or peh (s, p, ש, פ)"

_GERESH = "'\"’\N{HEBREW PUNCTUATION GERESH}\N{HEBREW PUNCTUATION GERSHAYIM}"
_GLOSSED = re.compile(r"(\w+) ?\( ?(\w+) ?\)")
_WORD = re.compile(r"[^ (]+ ?\([^()]*\)|[^ ]+")
_SHIN_OR_TWO_INITIALS = ("sh", "פה")


def face_named(spelling: str) -> str | None:
    """Also with a gloss that agrees: `ג (Gimmel)`."""
    if face := _FACE_OF.get(spelling.lower()):
        return face
    word = _bare(spelling).strip().lower()
    if glossed := _GLOSSED.fullmatch(word):
        face, gloss = map(_FACE_OF.get, glossed.groups())
        return face if face == gloss else None
    return _FACE_OF.get(word)


def _bare(text: str) -> str:
    """Pasted Hebrew brings vowel points, gereshes and invisible direction marks along."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKD", text)
        if unicodedata.category(letter) not in ("Mn", "Cf") and letter not in _GERESH
    )


class Face(Reader, fields.String):
    def read(self, value: Any) -> str:
        if isinstance(value, str) and (face := face_named(value)):
            return face
        hint = suggestion(value, (*FACES, "peh")) if isinstance(value, str) else ""
        raise ValidationError(f"{shown(value)} is not a face. The faces are {_KNOWN}.{hint}")


class Faces(Several):
    def split(self, text: str) -> list[str]:
        words = [word for part in phrases(_bare(text)) for word in _WORD.findall(part) or [""]]
        runs = {word for word in set(words) if _is_run_of_initials(word)}
        unclear = {word for word in runs if word.lower() in _SHIN_OR_TWO_INITIALS}
        # In `NGSH` and `NG SH` each letter is a face. In `N G SH` and `NGSh` that is a guess.
        guesses = unclear if unclear == runs and len(set(words)) > len(runs) else set()
        if guesses := guesses | {word for word in runs if "Sh" in word}:
            raise ValidationError(
                f"{shown(min(guesses))} may hold shin alone, or shin and then hey. "
                "Write s for shin, and s h for both."
            )
        return [face for word in words for face in (word if word in runs else [word])]

    def read_item(self, item: Any) -> str:
        """Directly, since a game being played sends all its faces on every spin."""
        assert isinstance(self.inner, Face)
        return self.inner.read(item)


def _is_run_of_initials(word: str) -> bool:
    return len(word) > 1 and all(letter in _FACE_OF for letter in word.lower())


def faces_field() -> Several:
    """Reads as a tuple of the faces' plain names."""
    spellings = "; ".join(words.replace(" ", ", ") for words in _SPELLINGS.values())
    return Faces(
        "The faces as they fell. When all throw together, one for each seat still in, in seat "
        "order, spin after spin. One string will do too: `nun gimel hey`, or `NGH`.",
        Face(metadata={"description": f"In any letter case: {spellings}."}),
        0,
        MAX_FACES,
        required=True,
        allow_none=False,
    )
