"""What the words on a sheet say about a row or a column."""

import re

from dreidel_odds.questions.tallies.sheet.cells import face_in

_WHO = (
    "(?:name|surname|pupil|student|child|kid|player|person|owner|spinner|who|team|group|dreidel|"
    "dreydl|top|שם|תלמיד|סביבון|nom|prénom|nombre|naam|vorname|имя)s?"
)
_NUMBER = "(?:no|nr|num|number|id)"
_SUM = "(?:totals?|sums?|altogether|gesamt|summe|totaal|somme|suma|итого|всего|סה כ|סהכ|סך הכל)"
_AROUND_A_LETTER = {"count", "counts", "tally", "total", "spins", "times", "number", "no", "of"}


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|%", text.casefold().replace("#", " no ")))


class _Label:
    """Matches the whole of a cell, whatever its letter case and punctuation."""

    def __init__(self, pattern: str) -> None:
        self._pattern = re.compile(pattern)

    def __call__(self, text: str) -> bool:
        return bool(self._pattern.fullmatch(_words(text)))


heads_names = _Label(rf"{_WHO}(?: {_NUMBER})?")
mentions_names = _Label(rf"(?:.* )?{_WHO}(?: .*)?")
heads_letters = _Label(r"(?:letter|face|side|result|outcome|spin|landed on|אות)s?")
heads_spin_numbers = _Label(rf"(?:spin|throw|trial|round|turn|roll|row)(?: {_NUMBER})?|{_NUMBER}")
heads_times = _Label(r"time|date|timestamp|date time|when")
heads_remarks = _Label(r"(?:note|comment|remark)s?")
says_total = _Label(
    rf"(?:(?:class|grand|sub) ?)?{_SUM}(?: (?:spins|class))?|all(?: dreidels)?|(?:whole )?class"
)
says_statistic = _Label(r"(?:class )?(?:average|mean|expected|percent|percentage|share|%)")


def face_headed(text: str) -> str | None:
    """Also among other words: `nun_count`, `Number of nuns`, `נ / Nun`."""
    if face := face_in(text):
        return face
    words = set(_words(text).split()) - _AROUND_A_LETTER
    faces = {face_in(word) or (face_in(word[:-1]) if _is_plural(word) else None) for word in words}
    return faces.pop() if len(faces) == 1 else None


def is_time(text: str) -> bool:
    return bool(re.search(r"\d:\d\d|\d[-/.]\d\d?[-/.]\d", text))


def _is_plural(word: str) -> bool:
    return len(word) > len("ns") and word.endswith("s")
