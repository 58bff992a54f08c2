"""The columns beside the letters or the counts, judged by their cells as well as their headings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from dreidel_odds.questions.tallies.sheet import labels
from dreidel_odds.questions.tallies.sheet.cells import Cell, Row, column_name
from dreidel_odds.runtime.interpreter import cached_property
from dreidel_odds.schemas.inputs import shown

_NUMBER = re.compile(r"\d[\d .,%]*")


@dataclass(frozen=True, eq=False)
class Column:
    number: int
    heading: str
    cells: list[Cell]
    """Those below the heading that are filled."""

    def __str__(self) -> str:
        heading = f" ({shown(self.heading)})" if self.heading else ""
        return f"column {column_name(self.number)}{heading}"

    @cached_property
    def numbers(self) -> list[Cell]:
        return [cell for cell in self.cells if _NUMBER.fullmatch(cell.text)]

    @property
    def holds_numbers(self) -> bool:
        return 2 * len(self.numbers) > len(self.cells)

    @property
    def holds_words(self) -> bool:
        return not self.holds_numbers

    @property
    def holds_times(self) -> bool:
        if labels.heads_times(self.heading):
            return not self._mostly(str.isdigit)
        return not labels.heads_names(self.heading) and self._mostly(labels.is_time)

    @property
    def holds_remarks(self) -> bool:
        return labels.heads_remarks(self.heading)

    @property
    def is_headed_as_names(self) -> bool:
        """Numbers need a plain heading: `Times that your dreidel fell` does not head names."""
        if self.holds_words:
            return labels.mentions_names(self.heading)
        return labels.heads_names(self.heading)

    def _mostly(self, is_of_the_kind: Callable[[str], bool]) -> bool:
        return 2 * sum(is_of_the_kind(cell.text) for cell in self.cells) > len(self.cells)


def columns_of(header: Row, body: Iterable[Row]) -> list[Column]:
    """Those that have anything below the header, from left to right."""
    cells = defaultdict(list)
    for row in body:
        for number, cell in row.items():
            cells[number].append(cell)
    return [Column(number, header[number].text, cells[number]) for number in sorted(cells)]


def count_up(cells: Sequence[Cell]) -> bool:
    """Whether they are 1, 2, 3 and so on, in any order. A data frame starts from 0."""
    numbers = {cell.text.rstrip(".") for cell in cells}
    return any(numbers == set(map(str, range(start, start + len(cells)))) for start in (0, 1))


def name_in(row: Row, columns: Iterable[Column]) -> str:
    """A first name and a surname may have a column each."""
    return " ".join(row[column.number].text for column in columns if column.number in row)
