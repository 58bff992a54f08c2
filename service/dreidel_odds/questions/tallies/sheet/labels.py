"""What the words on a sheet say about a row or a column."""

import re

from dreidel_odds.questions.tallies.sheet.cells import face_in

NAME_OR_SHAM = "שם"
"""The Hebrew for a name, and also shin's word in "nes gadol haya sham"."""

_DREIDEL = "(?:dreidel|dreydl|top|סביבון)"
_WHO = (
    "(?:name|surname|pupil|student|child|kid|player|person|owner|spinner|who|team|group|"
    f"{_DREIDEL}|{NAME_OR_SHAM}|תלמיד|kind|nom|prénom|nombre|naam|vorname|имя)s?"
)
_NUMBER = "(?:no|nr|num|number|id|מספר)"
_SPIN = "(?:spin|throw|trial|round|turn|roll|row|result|סיבוב)"
_SUM = (
    "(?:(?:class|grand|sub)?totals?|sums?|altogether|overall|gesamt|summe|totaal|somme|suma|"
    "итого|всего|סה כ|סהכ|סך הכו?ל)"
)
_STATISTIC = (
    "(?:averages?|avg|mean|median|maximum|minimum|stdev|deviation|expected|percent|percentage|pct|"
    "share|proportion|(?<![0-9] )%|ממוצע|אחוז|אחוזים|צפוי|mittelwert|durchschnitt|moyenne|promedio|"
    "среднее)"
)
_AROUND_A_LETTER = {"count", "counts", "tally", "total", "spins", "times", "number", "no", "of"}
_SHORTEST_NAME_OF_A_LETTER = 3


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|%", text.casefold().replace("#", " no ")))


def _among_words(pattern: str) -> str:
    return rf"(?:.* )?(?:{pattern})(?: .*)?"


class _Label:
    """Matches the whole of a cell, whatever its letter case and punctuation."""

    def __init__(self, pattern: str) -> None:
        self._pattern = re.compile(pattern)

    def __call__(self, text: str) -> bool:
        return bool(self._pattern.fullmatch(_words(text)))


heads_names = _Label(rf"(?:your )?{_WHO}(?: {_NUMBER})?|which {_WHO}(?: .*)?")
heads_dreidels = _Label(rf"{_DREIDEL}(?: {_NUMBER}| name)?|which {_DREIDEL}(?: .*)?")
heads_letters = _Label(r"(?:letter|face|side|result|outcome|spin|אות|תוצאה)s?|.*land(?:ed)? on")
heads_one_spin = _Label(rf".*{_SPIN}(?: {_NUMBER})? ?\d+|(?:\d+(?:st|nd|rd|th)|first) {_SPIN}")
heads_numbering = _Label(rf"{_SPIN}(?: {_NUMBER})?|{_NUMBER}")
heads_times = _Label(r"time|date|timestamp|date time|when")
heads_remarks = _Label(r"(?:note|comment|remark)s?")
heads_totals = _Label(rf"(?:(?:class|grand|sub) )?{_SUM}(?: spins)?|all")
mentions_names = _Label(_among_words(_WHO))
mentions_counts = _Label(_among_words(rf"{_SUM}|counts?|tally|frequency|times|how many"))
mentions_a_total = _Label(rf"{_among_words(_SUM)}|all(?: dreidels)?|(?:whole )?class|everyone")
mentions_a_statistic = _Label(_among_words(_STATISTIC))
may_be_an_extreme = _Label("max|min")
_mentions_a_measure = _Label(_among_words(rf"{_STATISTIC}|weights?|chance|probability|rate"))


def is_a_known_heading(text: str) -> bool:
    return heads_names(text) or heads_numbering(text) or heads_times(text)


def face_headed(text: str) -> str | None:
    """The one letter whose counts a heading announces: `n_count`, `How many nuns?`, `נ / Nun`."""
    if face := face_in(text):
        return face
    if _mentions_a_measure(text):
        return None
    words = set(_words(text).split()) - _AROUND_A_LETTER - {NAME_OR_SHAM}
    if not all(map(_face_of_word, words)):
        # Among other words an initial is more likely something else, as in `p_value` or `Ari's`.
        words = {word for word in words if _is_spelled_out(word) or not word.isascii()}
    faces = set(map(_face_of_word, words)) - {None}
    return faces.pop() if len(faces) == 1 else None


def is_time(text: str) -> bool:
    return bool(re.search(r"\d:\d\d|\d[-/.]\d\d?[-/.]\d", text))


def _face_of_word(word: str) -> str | None:
    singular = word.removesuffix("s")
    return face_in(word) or (face_in(singular) if _is_spelled_out(singular) else None)


def _is_spelled_out(word: str) -> bool:
    return len(word) >= _SHORTEST_NAME_OF_A_LETTER
