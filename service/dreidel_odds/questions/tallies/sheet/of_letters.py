"""A sheet with a letter for each spin: in one column, perhaps beside names, or a column each."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from marshmallow import ValidationError

from dreidel_odds.game.letters import FACES
from dreidel_odds.questions.shared.faces import Face
from dreidel_odds.questions.shared.inputs import flatten, shown
from dreidel_odds.questions.tallies.sheet import labels
from dreidel_odds.questions.tallies.sheet.cells import Cell, Row
from dreidel_odds.questions.tallies.sheet.reading import (
    Reading,
    Tally,
    column_called,
    name_in,
    row_called,
)

SHAPES = (
    "A sheet has a row for each dreidel, with its counts under nun, gimel, hey and shin; or a row "
    "for each spin, with its letter and perhaps a name; or a column of letters for each dreidel, "
    "under its name."
)


class LettersSheet:
    def __init__(self, rows: list[Row]) -> None:
        first = next((index for index, row in enumerate(rows) if _has_a_letter(row)), None)
        if first is None:
            raise ValidationError(f"No letters of a dreidel were found. {SHAPES}")
        letters = _columns_of_letters(rows[first:])
        self._header, body = _header_and_body(rows, first, letters)
        # A column of initials, or of a pupil called Shin, looks like letters but for its heading.
        named = [column for column in letters if labels.heads_names(self._header[column].text)]
        self._letters = [column for column in letters if column not in named] or letters
        self._body = _without_totals(
            [row for row in body if row.texts != self._header.texts], self._letters
        )
        self._others = {
            column: cells
            for column, cells in _by_column([row for row in self._body if self._is_a_spin(row)])
            if column not in self._letters and not self._is_incidental(column, cells)
        }
        self._names = self._name_columns()

    def read(self) -> Reading:
        spins = list(filter(self._is_a_spin, self._body))
        names = _names_of(spins, self._names)
        passed_over = list(self._unread_columns(names))
        passed_over += [
            row_called(row)
            for row in self._body
            if not self._is_a_spin(row) and not all(text[0].isdigit() for text in row.texts)
        ]
        tallies = _by_name(spins, self._letters[0], names) if self._names else self._by_heading()
        return Reading(tuple(tallies), tuple(passed_over))

    def _is_a_spin(self, row: Row) -> bool:
        return not row.keys().isdisjoint(self._letters)

    def _is_incidental(self, column: int, cells: list[Cell]) -> bool:
        heading = self._header[column].text
        is_headed = labels.heads_times, labels.heads_spin_numbers, labels.says_total
        return any(says(heading) for says in is_headed) or all(
            labels.is_time(cell.text) for cell in cells
        )

    def _name_columns(self) -> list[int]:
        headings = {column: self._header[column].text for column in self._others}
        of_words = [
            column
            for column, cells in self._others.items()
            if not _are_numbers(cells) and not labels.heads_remarks(headings[column])
        ]
        headed = [
            column
            for column, heading in headings.items()
            if labels.heads_names(heading)
            or (column in of_words and labels.mentions_names(heading))
        ]
        names = headed or of_words
        if names and len(self._letters) > 1:
            stray = self._others[names[0]][0]
            raise stray.fault(f"{shown(stray.text)} is not a letter. {SHAPES}")
        if not headed and len(of_words) > 1:
            raise self._others[of_words[1]][0].fault(
                "Two columns could hold the names. Head the one that does with Name."
            )
        return names

    def _unread_columns(self, names: dict[int, str]) -> Iterator[str]:
        """Numbers beside letters could be counts of them, so only spin numbers may be ignored."""
        for column, cells in self._others.items():
            if column in self._names:
                continue
            if not _are_numbers(cells):
                yield column_called(self._header[column])
            elif not _are_spin_numbers(cells, names):
                raise cells[0].fault(
                    "These numbers do not count up from 1. Head them Spin if they number the "
                    f"spins, or Name if they say whose dreidel it is. {SHAPES}"
                )
        used = set().union(*self._body)
        yield from (
            column_called(cell) for cell in self._header.values() if cell.column not in used
        )

    def _by_heading(self) -> Iterator[Tally]:
        for column in self._letters:
            heading = self._header[column]
            cells = [row[column] for row in self._body if column in row]
            if len(self._letters) == 1:
                yield _tally("" if labels.heads_letters(heading.text) else heading.text, cells)
            elif heading.text:
                yield _tally(heading.text, cells)
            elif cells:
                raise cells[0].fault(f"This column of letters has no name above it. {SHAPES}")


def _has_a_letter(row: Row) -> bool:
    """The Hebrew for a name is also shin's word, and is more often a heading."""
    return any(cell.face and not labels.heads_names(cell.text) for cell in row.values())


def _by_column(rows: list[Row]) -> list[tuple[int, list[Cell]]]:
    columns = defaultdict(list)
    for row in rows:
        for column, cell in row.items():
            columns[column].append(cell)
    return sorted(columns.items())


def _columns_of_letters(rows: list[Row]) -> list[int]:
    """Those that are at least half letters, or else the one that has the most."""
    shares = {
        column: sum(cell.face is not None for cell in cells) / len(cells)
        for column, cells in _by_column(rows)
    }
    least = min(0.5, max(shares.values()))
    return [column for column, share in shares.items() if share >= least]


def _header_and_body(rows: list[Row], first: int, letters: list[int]) -> tuple[Row, list[Row]]:
    """`first` is the first row with a letter. Above it may be titles, a header and misspellings."""
    wide = [index for index in range(first) if 2 * len(rows[index].keys() & letters) > len(letters)]
    if len(letters) > 1:
        is_all_letters = all(rows[first][column].face for column in rows[first].keys() & letters)
        headers = wide or ([] if is_all_letters else [first])  # a pupil may be called Shin
    else:
        headers = [index for index in wide if labels.heads_letters(rows[index][letters[0]].text)]
        is_like_a_spin = _likeness_to(rows[first:], letters[0])
        headers = headers or [index for index in wide if not is_like_a_spin(rows[index])]
    if headers:
        return rows[headers[-1]], rows[headers[-1] + 1 :]
    return Row(0), rows[min(wide, default=first) :]


def _likeness_to(spins: list[Row], letters: int) -> Callable[[Row], bool]:
    """Whether a row has a number, a time or one of the names beside the column of letters."""
    others = spins[0].keys() - {letters}
    seen = {row[column].text for row in spins for column in others & row.keys()}
    return lambda row: any(
        text.isdigit() or labels.is_time(text) or text in seen
        for text in (row[column].text for column in others)
    )


def _without_totals(rows: list[Row], letters: list[int]) -> list[Row]:
    kept = [row for row in rows if _has_a_letter(row) or not any(map(labels.says_total, row.texts))]
    heights = [str(sum(column in row for row in kept[:-1])) for column in letters]
    has_bare_totals = kept and [kept[-1][column].text for column in letters] == heights
    return kept[:-1] if has_bare_totals else kept


def _are_numbers(cells: list[Cell]) -> bool:
    return 2 * sum(cell.text.rstrip(".").isdigit() for cell in cells) > len(cells)


def _are_spin_numbers(cells: list[Cell], names: dict[int, str]) -> bool:
    """Over the whole sheet, or afresh for each name. A data frame counts from 0."""

    def count_up(texts: list[str]) -> bool:
        numbers = {text.rstrip(".") for text in texts}
        return any(numbers == set(map(str, range(at, at + len(texts)))) for at in (0, 1))

    by_name = defaultdict(list)
    for cell in cells:
        by_name[_as_compared(names[cell.row])].append(cell.text)
    return count_up([cell.text for cell in cells]) or all(map(count_up, by_name.values()))


def _names_of(spins: list[Row], columns: list[int]) -> dict[int, str]:
    """By row. A name that is written once stands for the rows below it too, as if merged."""
    written = list(filter(None, (name_in(row, columns) for row in spins)))
    each_is_written_once = len(set(written)) == len(written)
    names, last = {}, ""
    for row in spins:
        last = name_in(row, columns) or (last if each_is_written_once else "")
        if columns and not last:
            raise row[columns[0]].fault("This spin has no name, though others do.")
        names[row.number] = last
    return names


def _as_compared(name: str) -> str:
    """A pupil who fills in a form for each spin does not always type a name the same way."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def _by_name(spins: list[Row], column: int, names: dict[int, str]) -> Iterator[Tally]:
    cells = defaultdict(list)
    for row in spins:
        cells[_as_compared(names[row.number])].append(row[column])
    return (_tally(names[each[0].row], each) for each in cells.values())


def _tally(name: str, cells: list[Cell]) -> Tally:
    counts = Counter(cell.face or _read_or_refused(cell) for cell in cells)
    return Tally(name, tuple(counts[face] for face in FACES))


def _read_or_refused(cell: Cell) -> str:
    try:
        return Face().read(cell.text)
    except ValidationError as error:
        raise cell.fault(flatten(error.messages)) from None
