"""Faces, in the spellings that people use, as a list or run together in one string."""

# ruff: noqa: RUF001

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from marshmallow import fields

from dreidel_odds.game.letters import FACES
from dreidel_odds.schemas.faults import refusal
from dreidel_odds.schemas.inputs import Reader, Several, phrases, shown, suggestion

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
_DOUBLE_YOD = "\N{HEBREW LIGATURE YIDDISH DOUBLE YOD}"
_SCRIPTS = (
    range(0x800),  # Latin, Cyrillic and Hebrew, with their marks
    range(0x1E00, 0x2070),  # more accents, spaces and direction marks
    range(0xFB00, 0xFB50),  # Hebrew letters that come with their points
    range(0xFE00, 0xFE30),  # variation selectors and half marks
    range(0xFEFF, 0xFF5F),  # the byte order mark and full-width letters
)
_LONGEST_SPELLING = 100


def _bare_letter(letter: str) -> str:
    return "".join(
        part
        for part in unicodedata.normalize("NFKD", letter).replace(_DOUBLE_YOD, "יי")
        if unicodedata.category(part) not in ("Mn", "Cf") and part not in _GERESH
    )


# Letter by letter, since normalizing a whole text is quadratic in a run of vowel points.
_BARED = {code: _bare_letter(chr(code)) for codes in _SCRIPTS for code in codes}


def _bare(text: str) -> str:
    """Pasted Hebrew brings vowel points, gereshes and invisible direction marks along."""
    return text.translate(_BARED)


# The names are bared as the input is, since й loses its breve there.
_FACE_OF = {name: face for face, names in _SPELLINGS.items() for name in _bare(names).split(", ")}
_GAP = r"[\s\-\N{HEBREW PUNCTUATION MAQAF}]+"
_GLOSSED = re.compile(r"(\w+(?: \w+)?) ?\( ?(\w+(?: \w+)?) ?\)")
_TWO_WORDS = "|".join(name.replace(" ", _GAP) for name in _FACE_OF if " " in name)
_ITEM = re.compile(
    rf"(?:{_TWO_WORDS}|[^ (]+) ?\([^()]*\)|(?:{_TWO_WORDS})(?![^ ])|[^ ]+", re.IGNORECASE
)
_PEH = "פה"  # the letter's name, and also the initials of peh and hey
_PEH_AS_A_NAME = (
    "The Hebrew letters peh and hey, run together, were read as the one face that they name. "
    "For two faces, put a space between them."
)


def face_named(spelling: str) -> str | None:
    """Also with a gloss that agrees: `ג (Gimmel)`."""
    if len(spelling) > _LONGEST_SPELLING:
        return None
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
    note: str | None = None
    """How they were read, if the text could have meant other faces."""


class Faces(Several):
    def read(self, value: Any) -> FacesRead:
        text = _bare(value).strip() if isinstance(value, str) else ""
        # A client that appends an initial for each spin sends this word for peh and then hey.
        if text == _PEH:
            raise refusal(
                f"{_PEH} may be the one face that it names, or peh and then hey. Write פ for the "
                "one, or פ ה for both.",
                "ambiguous",
            )
        faces = FacesRead(super().read(value))
        if _PEH in text and _PEH in (items := list(_items(text))) and _runs(items):
            faces.note = _PEH_AS_A_NAME
        return faces

    def split(self, text: str) -> Iterable[str]:
        items = list(islice(_items(text), MAX_FACES + 1))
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
        return (face for item in items for face in (item if item in runs else [item]))

    def read_item(self, item: Any) -> str:
        """Directly, since a game being played sends all its faces on every spin."""
        assert isinstance(self.inner, Face)
        return self.inner.read(item)


def _items(text: str) -> Iterator[str]:
    for part in phrases(_bare(text), MAX_FACES):
        yield from (item[0] for item in _ITEM.finditer(part)) if part else [""]


def _runs(items: list[str]) -> set[str]:
    return set(filter(_is_run_of_initials, set(items) - {_PEH}))


def _is_run_of_initials(word: str) -> bool:
    return len(word) > 1 and set(word.lower()) <= _FACE_OF.keys()


def faces_field() -> Several:
    spellings = "; ".join(_SPELLINGS.values())
    return Faces(
        "The faces as they fell. When all throw together, one for each seat still in, in seat "
        "order, spin after spin. One string will do too: `nun gimel hey`, or `NGH`.",
        Face(metadata={"description": f"In any letter case: {spellings}."}),
        0,
        MAX_FACES,
    )
