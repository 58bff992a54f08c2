"""A sheet with a row for each dreidel, and a column of counts under each letter."""

import re
from itertools import pairwise

from marshmallow import ValidationError

from dreidel_odds.game.letters import FACES
from dreidel_odds.game.variant import MAX_WEIGHT
from dreidel_odds.questions.tallies.sheet import labels
from dreidel_odds.questions.tallies.sheet.cells import Cell, Row, column_name
from dreidel_odds.questions.tallies.sheet.columns import Column, columns_of, count_up, name_in
from dreidel_odds.questions.tallies.sheet.reading import (
    Reading,
    Tally,
    row_called,
    row_taken_for_totals,
)
from dreidel_odds.questions.tallies.sheet.totals import Entry, sorted_out, sum_of
from dreidel_odds.schemas.inputs import Count, flatten
from dreidel_odds.words import listed

_COUNT, _TOTAL = Count("A count.", 0, MAX_WEIGHT), Count("A total.", 0, 10**9)
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, '’]\d{3})+")
_MOST_TITLE_ROWS, _SAMPLE_ROWS = 50, 200
_HAYA = "היה"


def header_of_counts(rows: list[Row]) -> int | None:
    """The index of the row that heads columns of numbers with letters, if the sheet has one."""
    for index, (row, below) in enumerate(pairwise(rows[:_MOST_TITLE_ROWS])):
        columns = [column for column, cell in row.items() if labels.face_headed(cell.text)]
        if len(columns) > 1 and not any(below[column].face for column in columns):
            body = (each for each in rows[index:][:_SAMPLE_ROWS] if each.texts != row.texts)
            cells = [each[column] for each in body for column in columns if column in each]
            above = (each[column] for each in rows[:index] for column in columns)
            if _are_mostly_numbers(cells) and not any(cell.face for cell in above):
                return index
    return None


def _are_mostly_numbers(cells: list[Cell]) -> bool:
    return 2 * sum(cell.text[0].isdigit() for cell in cells) > len(cells)


class CountsSheet:
    def __init__(self, header: Row, body: list[Row], delimiter: str) -> None:
        self._delimiter = delimiter
        self._body = [row for row in body if row.texts != header.texts]  # a second page's header
        self._letters = _letter_columns(header)
        beside = [
            column
            for column in columns_of(header, self._body)
            if column.number not in self._letters and not column.holds_times
        ]
        self._totals = [column for column in beside if labels.heads_totals(column.heading)]
        self._others = [column for column in beside if column not in self._totals]
        self._labelling = [column for column in self._others if not column.holds_remarks]
        self._names = self._choose_names()
        self._past_the_header = [each for each in self._labelling if each.number > max(header)]

    def read(self) -> Reading:
        entries, left_out = [], {}
        for row in self._body:
            if entry := self._entry_in(row):
                entries.append(entry)
            else:
                left_out[row.number] = row_called(row)
        dreidels, inferred_totals, unexplained_totals = sorted_out(entries)
        self._check_grand_totals(unexplained_totals, sum_of(dreidels))
        self._check_names(dreidels)
        _refuse_extremes(dreidels)
        _refuse_single_spins(dreidels)
        left_out |= {each.row.number: row_taken_for_totals(each.row) for each in inferred_totals}
        unread = [
            each for each in self._others if each not in self._names and not _numbers_rows(each)
        ]
        passed_over = (*(left_out[number] for number in sorted(left_out)), *map(str, unread))
        return Reading(tuple(entry.tally for entry in dreidels), passed_over)

    def _choose_names(self) -> list[Column]:
        """Those headed as names, or else the first of words, or else one of numbers at the left."""
        headed = [column for column in self._labelling if column.is_headed_as_names]
        of_numbers = [
            column
            for column in self._labelling
            if column.number < min(self._letters)
            and (labels.heads_numbering(column.heading) or _numbers_rows(column))
        ]
        return (
            [column for column in headed if column.holds_words]
            or headed
            or [column for column in self._labelling if column.holds_words][:1]
            or of_numbers[:1]
        )

    def _entry_in(self, row: Row) -> Entry | None:
        """None for a row of statistics, or of a pupil with no spins."""
        name = name_in(row, self._names)
        leftmost = next(
            (row[each.number].text for each in self._labelling if each.number in row), ""
        )
        if row.keys().isdisjoint(self._letters) or any(
            map(labels.mentions_a_statistic, (name, leftmost))
        ):
            return None
        is_total = any(map(labels.mentions_a_total, (name, leftmost)))
        counts = self._counts(row, _TOTAL if is_total else _COUNT)
        return Entry(row, Tally(name, counts), is_total) if any(counts) else None

    def _check_names(self, dreidels: list[Entry]) -> None:
        """Among rows with names, one without may be a total that is out of date."""
        nameless = [entry.row for entry in dreidels if not entry.tally.name]
        if 0 < len(nameless) < len(dreidels):
            raise nameless[0][self._names[0].number].fault(
                "This row has no name, though others do. Name its dreidel, or write Total."
            )

    def _counts(self, row: Row, reader: Count) -> tuple[int, ...]:
        counts = tuple(self._number(row[column], reader) for column in self._letters)
        # With several columns of totals, there is no telling which is the total of what.
        if len(self._totals) == 1 and (total := row[self._totals[0].number]).text:
            self._check_total(total, sum(counts), "the row adds")
        for column in self._past_the_header:
            if (extra := row[column.number]).text.isdigit() and extra.text != str(sum(counts)):
                raise extra.fault(
                    "This number has no heading, so the counts may be under the wrong letters. "
                    "Give every column a heading."
                )
        return counts

    def _number(self, cell: Cell, reader: Count) -> int:
        text = cell.text
        if not text:
            raise cell.fault("This count is empty. Write 0 if the letter never fell.")
        # Unless commas part the cells they may mark decimals, and 12,500 may be twelve and a half.
        may_be_decimal = self._delimiter != "," and text.count(",") == 1
        if _IN_THOUSANDS.fullmatch(text) and not may_be_decimal:
            text = re.sub(r"\D", "", text)
        try:
            return reader.read(text)
        except ValidationError as error:
            raise cell.fault(flatten(error.messages)) from None

    def _check_grand_totals(self, totals: list[Entry], sums: tuple[int, ...]) -> None:
        """A row of totals that is no subtotal must be the total of the whole sheet."""
        for entry in totals:
            for column, expected in zip(self._letters, sums, strict=True):
                self._check_total(entry.row[column], expected, "the column adds")

    def _check_total(self, cell: Cell, expected: int, what_adds: str) -> None:
        if (total := self._number(cell, _TOTAL)) != expected:
            raise cell.fault(
                f"This total is {total:,}, but {what_adds} up to {expected:,}. "
                "Mend the counts or the total, or delete the totals."
            )


def _letter_columns(header: Row) -> list[int]:
    """In the order of `FACES`."""
    columns: dict[str, int] = {}
    for cell in header.values():
        if not (face := labels.face_headed(cell.text)) or _is_hebrew_for_name(cell, header):
            continue
        if face in columns:
            raise cell.fault(
                f"This heading means {face}, and so does column {column_name(columns[face])}'s. "
                "Each letter has one column."
            )
        columns[face] = cell.column
    if missing := [face for face in FACES if face not in columns]:
        raise ValidationError(
            f"Row {header.number} has no heading for {listed(missing)}. Counts take four columns, "
            "headed nun, gimel, hey and shin."
        )
    return [columns[face] for face in FACES]


def _is_hebrew_for_name(heading: Cell, header: Row) -> bool:
    """The same word stands for shin only beside "haya", which it follows in the saying."""
    neighbours = (header[heading.column + step].text for step in (-1, 1))
    return heading.text == labels.NAME_OR_SHAM and _HAYA not in neighbours


def _refuse_extremes(dreidels: list[Entry]) -> None:
    """Max and Min are names too, so only their counts can give them away."""
    others = [
        each.tally.counts for each in dreidels if not labels.may_be_an_extreme(each.tally.name)
    ]
    extremes = [tuple(map(extreme, zip(*others, strict=True))) for extreme in (max, min)]
    for entry in dreidels:
        if labels.may_be_an_extreme(entry.tally.name) and entry.tally.counts in extremes:
            raise ValidationError(
                f"Row {entry.row.number} repeats the highest or lowest count of each letter. "
                "Delete it or, if it is a pupil's, add a surname."
            )


def _refuse_single_spins(dreidels: list[Entry]) -> None:
    """Such rows are the spins of a dreidel, each ticked under its letter."""
    if len(dreidels) > 1 and all(sum(entry.tally.counts) == 1 for entry in dreidels):
        raise ValidationError(
            f"Every row from row {dreidels[0].row.number} on holds a single spin. Add them up to "
            "one row for each dreidel, or write each spin's letter in one column."
        )


def _numbers_rows(column: Column) -> bool:
    return column.holds_numbers and count_up(column.numbers)
