"""A sheet with a letter for each spin: in one column, perhaps beside names, or a column each."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

from marshmallow import ValidationError

from dreidel_odds.game.letters import FACES
from dreidel_odds.questions.tallies.sheet import labels
from dreidel_odds.questions.tallies.sheet.cells import Cell, Row
from dreidel_odds.questions.tallies.sheet.columns import Column, columns_of, count_up, name_in
from dreidel_odds.questions.tallies.sheet.letters_layout import has_a_letter, layout_of
from dreidel_odds.questions.tallies.sheet.reading import (
    Reading,
    Tally,
    row_called,
    row_taken_for_totals,
)
from dreidel_odds.schemas.faces import Face
from dreidel_odds.schemas.inputs import flatten, shown

SHAPES = (
    "A sheet has a row for each dreidel, with its counts under nun, gimel, hey and shin; or a row "
    "for each spin, with its letter and perhaps a name; or a column of letters for each dreidel, "
    "under its name."
)
_COUNTS_GO_ACROSS = (
    "Counts go across the sheet, a row for each dreidel: write Name, Nun, Gimel, Hey, Shin in the "
    "first row, and a name and four counts in each row below."
)


class LettersSheet:
    def __init__(self, rows: list[Row]) -> None:
        if (layout := layout_of(rows)) is None:
            raise ValidationError(f"No letters of a dreidel were found. {SHAPES}")
        self._header, self._letters, body = layout
        self._body = [row for row in body if not _is_labelled_total(row)]
        self._bare_totals = [self._body.pop()] if self._ends_with_bare_totals() else []
        self._spins = list(filter(self._is_a_spin, self._body))
        in_use = set(self._header).union(*self._spins) - set(self._letters)
        self._others = [
            column
            for column in columns_of(self._header, self._body)
            if column.number in in_use and not column.holds_times
        ]

    def read(self) -> Reading:
        for column in self._others:
            self._refuse_counts(column)
        name_columns = self._name_columns()
        names = _names_by_row(self._spins, name_columns)
        tallies = list(self._by_name(names) if name_columns else self._by_heading())
        unread = [column for column in self._others if column not in name_columns]
        passed_over = [
            *(str(column) for column in unread if not self._only_numbers_spins(column, names)),
            *self._empty_columns(),
            *map(row_called, filter(self._is_a_remark, self._body)),
            *map(row_taken_for_totals, self._bare_totals),
        ]
        return Reading(tuple(tallies), tuple(passed_over))

    def _is_a_spin(self, row: Row) -> bool:
        return not row.keys().isdisjoint(self._letters)

    def _is_a_remark(self, row: Row) -> bool:
        """A row that has only the number of a spin that was never made says nothing."""
        return not self._is_a_spin(row) and not all(text[0].isdigit() for text in row.texts)

    def _ends_with_bare_totals(self) -> bool:
        above = self._body[:-1]
        heights = [str(sum(column in row for row in above)) for column in self._letters]
        return bool(above) and [self._body[-1][each].text for each in self._letters] == heights

    def _refuse_counts(self, column: Column) -> None:
        """Each row would pass for one spin, and the counts beside the letters would be lost."""
        if labels.mentions_counts(column.heading) and not self._totals_each_row(column):
            raise column.cells[0].fault(f"This looks like a count. {_COUNTS_GO_ACROSS}")

    def _totals_each_row(self, column: Column) -> bool:
        return all(
            row[column.number].text == str(len(row.keys() & self._letters)) for row in self._spins
        )

    def _name_columns(self) -> list[Column]:
        """A column that says which dreidel it was outranks one that says who spun it."""
        headed = [column for column in self._others if column.is_headed_as_names]
        of_dreidels = [column for column in headed if labels.heads_dreidels(column.heading)]
        of_words = [each for each in self._others if each.holds_words and not each.holds_remarks]
        names = of_dreidels or headed or of_words
        if names and len(self._letters) > 1:
            stray = names[0].cells[0]
            raise stray.fault(f"{shown(stray.text)} is not a letter. {SHAPES}")
        if headed or not names:
            return names
        if len(names) > 1:
            message = "Two columns could hold the names. Head the one that does with Name."
            raise names[1].cells[0].fault(message)
        if names[0].heading:
            raise self._header[names[0].number].fault(
                f"It is unclear what {shown(names[0].heading)} heads. Head the column Name if it "
                "says whose dreidel was spun, or Notes to leave it out."
            )
        return names

    def _only_numbers_spins(self, column: Column, names: dict[int, str]) -> bool:
        """Refuses other numbers, since they could be counts or tell one dreidel from another."""
        if not column.holds_numbers or column.holds_remarks or column.is_headed_as_names:
            return False
        by_name = defaultdict(list)
        for cell in column.numbers:
            by_name[_as_compared(names.get(cell.row, ""))].append(cell)
        if count_up(column.numbers) or all(map(count_up, by_name.values())):
            return True
        if self._totals_each_row(column):
            return labels.mentions_counts(column.heading)
        raise _first_out_of_step(column.numbers).fault(
            "These numbers do not count up from 1, as those of spins would. If they say whose "
            "dreidel was spun, head them Name. If they are a summary below the spins, delete it. "
            f"{_COUNTS_GO_ACROSS}"
        )

    def _empty_columns(self) -> Iterator[str]:
        used = set().union(*self._body)
        for number, heading in self._header.items():
            if number not in used:
                yield str(Column(number, heading.text, []))

    def _by_name(self, names: dict[int, str]) -> Iterator[Tally]:
        cells = defaultdict(list)
        for row in self._spins:
            cells[_as_compared(names[row.number])].append(row[self._letters[0]])
        return (self._tally(names[each[0].row], each) for each in cells.values())

    def _by_heading(self) -> Iterator[Tally]:
        for column in columns_of(self._header, self._spins):
            if column.number in self._letters:
                yield self._tally(self._name_above(column), column.cells)

    def _name_above(self, column: Column) -> str:
        heading = self._header[column.number]
        _refuse_a_mark(heading)
        if len(self._letters) == 1:
            return "" if labels.heads_letters(heading.text) else heading.text
        if not heading.text:
            raise column.cells[0].fault(f"This column of letters has no name above it. {SHAPES}")
        if labels.heads_one_spin(heading.text):
            raise heading.fault(
                f"{shown(heading.text)} names a spin, but a dreidel's spins go down a column. "
                "Paste the letters transposed, with each dreidel's name above its own."
            )
        return heading.text

    def _tally(self, name: str, cells: list[Cell]) -> Tally:
        counts = Counter(cell.face or self._read_or_refused(cell) for cell in cells)
        return Tally(name, tuple(counts[face] for face in FACES))

    def _read_or_refused(self, cell: Cell) -> str:
        try:
            return Face().read(cell.text)
        except ValidationError as error:
            message = flatten(error.messages)
        first = self._spins[0]
        if self._header and cell.row == first.number and not has_a_letter(first):
            message += " If this row is the header, delete the rows above it."
        raise cell.fault(message)


def _is_labelled_total(row: Row) -> bool:
    return not has_a_letter(row) and any(map(labels.mentions_a_total, row.texts))


def _first_out_of_step(numbers: list[Cell]) -> Cell:
    misplaced = (cell for place, cell in enumerate(numbers, 1) if cell.text != str(place))
    return next(misplaced, numbers[0])


def _names_by_row(spins: list[Row], columns: list[Column]) -> dict[int, str]:
    """A name that is written once stands for the rows below it too, as if merged."""
    for column in columns:
        for cell in column.cells:
            _refuse_a_mark(cell)
    written = list(filter(None, (name_in(row, columns) for row in spins)))
    each_is_written_once = len(set(written)) == len(written)
    names, last = {}, ""
    for row in spins:
        last = name_in(row, columns) or (last if each_is_written_once else "")
        if columns and not last:
            raise row[columns[0].number].fault("This spin has no name. Write whose it is.")
        names[row.number] = last
    return names


def _refuse_a_mark(name: Cell) -> None:
    """A ditto mark, a dash or the strokes of a tally would otherwise become a dreidel."""
    kinds = map(unicodedata.category, name.text.replace(" ", ""))
    is_all_marks = all(kind.startswith(("P", "Sm", "Sk")) for kind in kinds)
    if name.text and (is_all_marks or name.text.casefold() == "ditto"):
        raise name.fault(f"{shown(name.text)} is neither a name nor a letter. Write it in full.")


def _as_compared(name: str) -> str:
    """A pupil who fills in a form for each spin does not always type a name the same way."""
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")
