"""A sheet with a row for each dreidel, and a column of counts under each letter."""

import re
from itertools import pairwise
from typing import NamedTuple

from marshmallow import ValidationError

from dreidel_odds.game.describe import listed
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.variant import MAX_WEIGHT
from dreidel_odds.questions.shared.inputs import Count, flatten
from dreidel_odds.questions.tallies.sheet import labels
from dreidel_odds.questions.tallies.sheet.cells import Cell, Row, column_name
from dreidel_odds.questions.tallies.sheet.reading import (
    Reading,
    Tally,
    column_called,
    name_in,
    row_called,
)

_COUNT, _TOTAL = Count("A count.", 0, MAX_WEIGHT), Count("A total.", 0, 10**9)
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, '’]\d{3})+")
_MOST_TITLE_ROWS, _SAMPLE_ROWS = 50, 200
_TOO_MANY_FOR_COINCIDENCE = 3


class _Entry(NamedTuple):
    row: Row
    tally: Tally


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
        self._header, self._delimiter = header, delimiter
        self._body = [row for row in body if row.texts != header.texts]  # a second page's header
        self._letters = _letter_columns(header)
        others = sorted({column for row in self._body for column in row} - set(self._letters))
        self._totals = [column for column in others if labels.says_total(header[column].text)]
        self._others = [
            column for column in others if column not in self._totals and not self._is_times(column)
        ]
        self._names = self._name_columns()

    def read(self) -> Reading:
        entries: list[_Entry] = []
        totals, passed_over, subtotalled = [], [], 0
        for row in self._body:
            label = next((row[column].text for column in self._others if column in row), "")
            words = (label, name_in(row, self._names))
            if any(map(labels.says_statistic, words)) or row.keys().isdisjoint(self._letters):
                passed_over.append(row_called(row))
            elif any(map(labels.says_total, words)):
                if self._counts(row, _TOTAL) != _sum(entries[subtotalled:]):
                    totals.append(row)
                subtotalled = len(entries)
            else:
                entries.append(_Entry(row, Tally(words[1], self._counts(row, _COUNT))))
        self._check_grand_totals(totals, _sum(entries))
        passed_over += [
            column_called(self._header[column])
            for column in self._others
            if column not in self._names and not self._is_numbering(column)
        ]
        kept = entries if totals or subtotalled else _without_unlabelled_totals(entries)
        return Reading(tuple(entry.tally for entry in kept), tuple(passed_over))

    def _name_columns(self) -> list[int]:
        """Those headed as names, or else the first of words, or else one of numbers at the left."""
        headings = {column: self._header[column].text for column in self._others}
        possible = [column for column in headings if not labels.heads_remarks(headings[column])]
        of_words = [column for column in possible if self._has_words(column)]
        at_the_left = [column for column in possible if column < min(self._letters)]
        return (
            [column for column in of_words if labels.mentions_names(headings[column])]
            or [column for column in possible if labels.heads_names(headings[column])]
            or of_words[:1]
            or [column for column in at_the_left if self._is_numbering(column)][:1]
        )

    def _texts(self, column: int) -> list[str]:
        texts = (row[column].text for row in self._body if column in row)
        return [text for text in texts if not labels.says_total(text)]

    def _has_words(self, column: int) -> bool:
        return any(re.search(r"[^\d\s.,%]", text) for text in self._texts(column))

    def _is_times(self, column: int) -> bool:
        texts = self._texts(column)
        is_headed = labels.heads_times(self._header[column].text)
        return is_headed or (bool(texts) and all(map(labels.is_time, texts)))

    def _is_numbering(self, column: int) -> bool:
        texts = self._texts(column)
        is_headed = labels.heads_spin_numbers(self._header[column].text)
        return is_headed or texts == [str(number) for number in range(1, len(texts) + 1)]

    def _counts(self, row: Row, reader: Count) -> tuple[int, ...]:
        counts = tuple(self._number(row[column], reader) for column in self._letters)
        # With several columns of totals, there is no telling which is the total of what.
        if len(self._totals) == 1 and (total := row[self._totals[0]]).text:
            self._check_total(total, sum(counts), "the row adds")
        return counts

    def _number(self, cell: Cell, reader: Count) -> int:
        text = cell.text
        if not text:
            raise cell.fault("This count is empty. Write 0 if the letter never fell.")
        # Unless commas part the cells they may mark decimals, and 12,000 may then be twelve.
        may_be_decimal = self._delimiter != "," and re.fullmatch(r"\d+,000", text)
        if _IN_THOUSANDS.fullmatch(text) and not may_be_decimal:
            text = re.sub(r"\D", "", text)
        try:
            return reader.read(text)
        except ValidationError as error:
            raise cell.fault(flatten(error.messages)) from None

    def _check_grand_totals(self, rows: list[Row], sums: tuple[int, ...]) -> None:
        """A row of totals that is no subtotal must be the total of the whole sheet."""
        for row in rows:
            for column, expected in zip(self._letters, sums, strict=True):
                self._check_total(row[column], expected, "the column adds")

    def _check_total(self, cell: Cell, expected: int, what_adds: str) -> None:
        if (total := self._number(cell, _TOTAL)) != expected:
            raise cell.fault(
                f"This total is {total:,}, but {what_adds} up to {expected:,}. "
                "Mend the counts or the total, or delete the totals."
            )


def _letter_columns(header: Row) -> list[int]:
    """In the order of `FACES`."""
    columns: dict[str, int] = {}
    # The Hebrew for a name is also shin's word, so it is shin only if no other heading is.
    for cell in sorted(header.values(), key=lambda cell: labels.heads_names(cell.text)):
        face = labels.face_headed(cell.text)
        if face in columns and not labels.heads_names(cell.text):
            raise cell.fault(
                f"This heading means {face}, and so does column {column_name(columns[face])}'s. "
                "Each letter has one column."
            )
        if face:
            columns.setdefault(face, cell.column)
    if missing := [face for face in FACES if face not in columns]:
        raise ValidationError(
            f"Row {header.number} has no heading for {listed(missing)}. Counts take four columns, "
            "headed nun, gimel, hey and shin."
        )
    return [columns[face] for face in FACES]


def _sum(entries: list[_Entry]) -> tuple[int, ...]:
    return tuple(sum(each.tally.counts[face] for each in entries) for face in range(len(FACES)))


def _without_unlabelled_totals(entries: list[_Entry]) -> list[_Entry]:
    """A last or first row that is the sum of all the others, under a word that we do not know."""
    for ends, others in ((entries[-1:], entries[:-1]), (entries[:1], entries[1:])):
        if not others or not any(sums := _sum(others)) or ends[0].tally.counts != sums:
            continue
        alone_has_no_name = not ends[0].tally.name and all(each.tally.name for each in others)
        if alone_has_no_name or len(others) >= _TOO_MANY_FOR_COINCIDENCE:
            return others
        if len(others) > 1:
            raise ValidationError(
                f"Row {ends[0].row.number} is the sum of the other two. If it holds the totals, "
                "name it Total. If it is a dreidel, move it between them."
            )
    return entries
