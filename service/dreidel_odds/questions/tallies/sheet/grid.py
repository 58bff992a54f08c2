"""A sheet as a grid of cells."""

import re
from collections.abc import Iterable

from dreidel_odds.questions.tallies.files import MOST_BYTES, Records, refusal
from dreidel_odds.questions.tallies.sheet.labels import face_headed, face_in

_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS, _LONGEST_CELL = 200_000, 1_000, 600_000, 2_000
_MOST_WITH_BLANKS = 2_000_000
_LIMITS = "200,000 rows, 1,000 columns and 600,000 cells, of up to 2,000 characters each"
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")
_GAPS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+")  # with what no terminal should print
_INVISIBLE = re.compile(r"[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Line(dict[int, str]):
    """A row or a column: the text of each filled cell, by its place. All count from 1."""

    def __init__(self, number: int, *, is_row: bool = True) -> None:
        self.number, self.is_row = number, is_row

    def __missing__(self, place: int) -> str:
        return ""

    def __str__(self) -> str:
        return f"row {self.number}" if self.is_row else f"column {column_name(self.number)}"


def column_name(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_name(before) if before else "") + chr(ord("A") + last)


def transposed(lines: Iterable[Line]) -> list[Line]:
    crossing: dict[int, Line] = {}
    for line in lines:
        for place, text in line.items():
            crossing.setdefault(place, Line(place, is_row=not line.is_row))[line.number] = text
    return [crossing[place] for place in sorted(crossing)]


def filled_rows(sheet: str | Records) -> list[Line]:
    rows, columns, cells, characters = list[Line](), set[int](), 0, 0
    for number, values in _records(sheet) if isinstance(sheet, str) else sheet:
        texts = {place: str(each) for place, each in enumerate(values, 1) if each not in (None, "")}
        cells += max(len(values), 8)  # so that empty rows, too, come to an end
        characters += sum(map(len, texts.values()))
        columns.update(texts)
        if (
            any(place > _MOST_COLUMNS or len(texts[place]) > _LONGEST_CELL for place in texts)
            or (texts and len(rows) >= min(_MOST_ROWS, _MOST_CELLS // len(columns)))
            or cells > _MOST_WITH_BLANKS
            or characters > MOST_BYTES
        ):
            raise refusal(f"Row {number} is past the limits: a sheet spans {_LIMITS}.", "too_long")
        row = Line(number)
        for place, text in texts.items():
            if tidy := _GAPS.sub(" ", _INVISIBLE.sub("", text)).strip():
                row[place] = tidy
        if row:
            rows.append(row)
    return rows


def _records(text: str) -> Records:
    """Pasted text is not CSV: `csv` would take a ditto mark to quote all down to the next one."""
    if declared := re.match(r'\ufeff?"?sep=([,;\t|])"?[,;\t]*(\r\n?|\n)', text):
        separator, text = declared[1], text[declared.end() :]
    else:  # a title would mislead `csv.Sniffer`
        separator = max("\t;,", key=lambda each: _letters_set_apart(text[:20_000], each))
    ends, number, values = rf"{separator}\r\n", 1, []
    quoted = rf'[ \ufeff]*"(?![{ends}])([^"\t]*(?:""[^"\t]*)*)" *'
    for cell in re.finditer(rf"(?:{quoted}|([^{ends}]*))(\r\n|[{ends}]|\Z)", text):
        value = cell[1].replace('""', '"') if cell[1] else cell[2] or ""
        # Unless commas part the cells they may mark decimals, as in 12,500 for twelve and a half.
        is_in_thousands = separator == "," and _IN_THOUSANDS.fullmatch(value)
        values.append(value.replace(",", "") if is_in_thousands else value)
        if cell[3] != separator:
            yield number, values
            number, values = number + 1, []


def _letters_set_apart(text: str, separator: str) -> int:
    """A bare letter counts twice, since an unsplit `Ari,nun` would pass for a heading."""
    cells = [cell.strip(' "') for cell in re.split(rf"[{separator}\r\n]", text)]
    return sum(bool(face_in(cell)) + bool(face_headed(cell)) for cell in cells)
