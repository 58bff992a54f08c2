"""Faces, in the spellings that people use, as a list or run together in one string."""

# ruff: noqa: RUF001

import re
import unicodedata
from typing import Any

from marshmallow import fields

from dreidel_odds.game.letters import FACES
from dreidel_odds.schemas.faults import refusal
from dreidel_odds.schemas.inputs import Reader, Several, shown, suggestion
from dreidel_odds.schemas.lists import phrases

MAX_FACES = 30_000

# The letter's names, what it tells the player to do, and its word in "nes gadol haya sham".
_SPELLINGS = {
    "nun": "n, nun, noen, nisht, nischt, nichts, nit, nes, נ, ן, נון, נישט, ניט, נס, нун",
    "gimel": "g, gimel, gimmel, gimal, guimel, gants, gantz, ganz, gadol, "
    "ג, גימל, גמל, גאנץ, גדול, гимель, гимел",
    "hey": "h, hey, hay, hei, he, hee, heh, hayh, halb, haya, hayah, "
    "ה, הא, הי, האלב, היה, хей, хэй",
    "shin": "s, shin, schin, sjin, shtel, shtel ayn, shtel arayn, stell ein, sham, "
    "ש, שין, שטעל, שטעל איין, שטעל אריין, שם, шин, "
    "p, peh, pey, pei, pe, pay, po, poh, פ, ף, פא, פי, פה, пе, пей",
}
_KNOWN = "nun (n, נ); gimel (g, ג); hey (h, ה); shin or peh (s, p, ש, פ)"

_GERESH = "'\"’\N{HEBREW PUNCTUATION GERESH}\N{HEBREW PUNCTUATION GERSHAYIM}"
_AS_TYPED = str.maketrans({"\N{HEBREW LIGATURE YIDDISH DOUBLE YOD}": "יי"})


def _bare(text: str) -> str:
    """Pasted Hebrew brings vowel points, gereshes and invisible direction marks along."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKD", text).translate(_AS_TYPED)
        if unicodedata.category(letter) not in ("Mn", "Cf") and letter not in _GERESH
    )


# The names are bared as the input is, since й loses its breve there.
_FACE_OF = {name: face for face, names in _SPELLINGS.items() for name in _bare(names).split(", ")}
_GAP = r"[\s\-\N{HEBREW PUNCTUATION MAQAF}]+"
_GLOSSED = re.compile(r"(\w+(?: \w+)?) ?\( ?(\w+(?: \w+)?) ?\)")
_TWO_WORDS = "|".join(name.replace(" ", _GAP) for name in _FACE_OF if " " in name)
_ITEM = re.compile(
    rf"(?:{_TWO_WORDS}|[^ (]+) ?\([^()]*\)|(?:{_TWO_WORDS})(?![^ ])|[^ ]+", re.IGNORECASE
)
_PEH = "פה"  # the letter's name, and also the initials of peh and hey
_PEH_AS_INITIALS = (
    "The Hebrew letters peh and hey, run together, were read as two faces. "
    "For the one face that they name, write peh, or give the faces as a list."
)
_PEH_AS_A_NAME = (
    "The Hebrew letters peh and hey, run together, were read as the one face that they name. "
    "For two faces, put a space between them."
)


def face_named(spelling: str) -> str | None:
    """Also with a gloss that agrees: `ג (Gimmel)`."""
    if face := _FACE_OF.get(spelling.lower()):
        return face
    name = re.sub(rf"\b{_GAP}\b", " ", _bare(spelling)).strip().lower()
    if glossed := _GLOSSED.fullmatch(name):
        face, gloss = map(_FACE_OF.get, glossed.groups())
        return face if face == gloss else None
    return _FACE_OF.get(name)


class Face(Reader, fields.String):
    def read(self, value: Any) -> str:
        if isinstance(value, str) and (face := face_named(value)):
            return face
        hint = suggestion(value, (*FACES, "peh")) if isinstance(value, str) else ""
        raise refusal(
            f"{shown(value)} is not a face. The faces are {_KNOWN}.{hint}", "not_a_choice"
        )


class FacesRead(tuple[str, ...]):
    """The faces' plain names."""

    note: str | None = None
    """How they were read, if the text could have meant other faces."""


class Faces(Several):
    def read(self, value: Any) -> FacesRead:
        text = _bare(value).strip() if isinstance(value, str) and not value.isascii() else ""
        # A client that appends an initial for each spin sends this word for peh and then hey.
        faces = FacesRead(super().read(list(_PEH) if text == _PEH else value))
        if text == _PEH:
            faces.note = _PEH_AS_INITIALS
        elif _PEH in text and _PEH in (items := _items(text)) and _runs(items):
            faces.note = _PEH_AS_A_NAME
        return faces

    def split(self, text: str) -> list[str]:
        items = _items(text)
        runs = _runs(items)
        unclear = {run for run in runs if run.lower() == "sh"}
        # In `NGSH` and `NG SH` each letter is a face. In `N G SH` and `NGSh` that is a guess.
        guesses = unclear if unclear == runs and set(items) != runs else set()
        if guesses := guesses | {run for run in runs if "Sh" in run}:
            raise refusal(
                f"{shown(min(guesses))} may hold shin alone, or shin and then hey. "
                "Write s for shin, and s h for both.",
                "ambiguous",
            )
        return [face for item in items for face in (item if item in runs else [item])]

    def read_item(self, item: Any) -> str:
        """Directly, since a game being played sends all its faces on every spin."""
        assert isinstance(self.inner, Face)
        return self.inner.read(item)


def _items(text: str) -> list[str]:
    return [item for part in phrases(_bare(text)) for item in _ITEM.findall(part) or [""]]


def _runs(items: list[str]) -> set[str]:
    return set(filter(_is_run_of_initials, set(items) - {_PEH}))


def _is_run_of_initials(word: str) -> bool:
    return len(word) > 1 and all(letter in _FACE_OF for letter in word.lower())


def faces_field(*, required: bool = True) -> Several:
    """Reads as `FacesRead`."""
    spellings = "; ".join(_SPELLINGS.values())
    return Faces(
        "The faces as they fell. When all throw together, one for each seat still in, in seat "
        "order, spin after spin. One string will do too: `nun gimel hey`, or `NGH`.",
        Face(metadata={"description": f"In any letter case: {spellings}."}),
        0,
        MAX_FACES,
        required=required,
        allow_none=not required,
    )
