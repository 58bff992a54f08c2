"""Finds the header, the columns of letters and the body of a sheet with a letter for each spin."""

from typing import NamedTuple

from dreidel_odds.questions.tallies.sheet import labels
from dreidel_odds.questions.tallies.sheet.cells import Row
from dreidel_odds.questions.tallies.sheet.columns import columns_of

_NO_HEADER = Row(0)


class Layout(NamedTuple):
    header: Row
    """Empty if there is none."""
    letters: list[int]
    body: list[Row]


def layout_of(rows: list[Row]) -> Layout | None:
    """None if no row has a letter."""
    first = next((index for index, row in enumerate(rows) if has_a_letter(row)), None)
    if first is None:
        return None
    preamble, spins = rows[:first], rows[first:]
    letters = _columns_of_letters(spins)
    # A title fills a cell or two, but a header or a misspelt spin fills most columns of letters.
    candidates = [row for row in preamble if 2 * len(row.keys() & letters) > len(letters)]
    header = _header_among(candidates, spins, letters)
    start = header.number + 1 if header else (candidates or spins)[0].number
    body = [row for row in rows if row.number >= start and row.texts != header.texts]
    return Layout(header, _without_names(letters, header, body), body)


def has_a_letter(row: Row) -> bool:
    return any(cell.face and cell.text != labels.NAME_OR_SHAM for cell in row.values())


def _columns_of_letters(rows: list[Row]) -> list[int]:
    """Those that are at least half letters, or else the one that has the most."""
    shares = {
        column.number: sum(cell.face is not None for cell in column.cells) / len(column.cells)
        for column in columns_of(_NO_HEADER, rows)
    }
    least = min(0.5, max(shares.values()))
    return [number for number, share in shares.items() if share >= least]


def _header_among(candidates: list[Row], spins: list[Row], letters: list[int]) -> Row:
    """Every row below the header must then be read, so a bad spin is refused and never skipped.

    `Class 4B` / `Result` / `n`      the row with a heading that we know
    `Ari,Ben` / `num,gimle` / `n,g`  or else the first
    `1,nnu` / `2,g`                  unless it looks like the spins below it
    `Shin,Ben` / `n,g`               with no candidate, a first row that is only partly letters
    """
    if known := [row for row in candidates if _has_a_known_heading(row, letters)]:
        return max(known, key=len)
    if len(letters) == 1:
        is_headed = candidates and not _looks_like_a_spin(candidates[0], spins, letters[0])
        return candidates[0] if is_headed else _NO_HEADER
    if candidates:
        return candidates[0]
    is_all_letters = all(spins[0][column].face for column in spins[0].keys() & letters)
    return _NO_HEADER if is_all_letters else spins[0]


def _has_a_known_heading(row: Row, letters: list[int]) -> bool:
    """Above letters only a heading of letters counts, since `num` there is a misspelt nun."""
    return any(
        labels.heads_letters(cell.text)
        if column in letters
        else labels.is_a_known_heading(cell.text)
        for column, cell in row.items()
    )


def _looks_like_a_spin(row: Row, spins: list[Row], column_of_letters: int) -> bool:
    """Beside its letter a spin has a number, a time, or a name that other spins have too."""
    beside = spins[0].keys() - {column_of_letters}
    seen = {spin[column].text for spin in spins for column in beside & spin.keys()}
    texts = (row[column].text for column in beside)
    return any(text.isdigit() or labels.is_time(text) or text in seen for text in texts)


def _without_names(letters: list[int], header: Row, body: list[Row]) -> list[int]:
    """Under `Name,Letter`, initials and a pupil called Shin are names, though they spell letters.

    Under `Teacher,Student`, two columns of nothing but letters are two dreidels.
    """
    named = [column for column in letters if labels.heads_names(header[column].text)]
    rest = [column for column in letters if column not in named]
    if len(rest) != 1:
        return letters
    has_other_names = any(not row[each].face for row in body for each in row.keys() & named)
    return rest if has_other_names or labels.heads_letters(header[rest[0]].text) else letters
