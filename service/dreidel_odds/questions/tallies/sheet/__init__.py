"""Reads a grid: as counts if the letters head its columns or its rows, and otherwise as spins."""

from collections.abc import Container

from dreidel_odds.questions.tallies.grid import Line, refusal
from dreidel_odds.questions.tallies.sheet.counts import Counts, header_of_counts
from dreidel_odds.questions.tallies.sheet.labels import lacks_a_separator
from dreidel_odds.questions.tallies.sheet.reading import Reading
from dreidel_odds.questions.tallies.sheet.spins import Spins

_ONE_ROW = "This sheet is one row, with nothing below it. If curl sent it, use --data-binary."
_RUN_TOGETHER = "This is several cells run together. Part them as in the other rows."


def read_sheet(rows: list[Line], left_out: Container[str]) -> Reading:
    """A total may or may not include the dreidels that are to be `left_out`."""
    if len(rows) == 1 and len(rows[0]) > 3:
        raise refusal(_ONE_ROW, "missing")
    header = header_of_counts(rows)
    reading = Counts(rows, header, left_out) if header else Spins(rows)
    for part in reading.parts:
        line = part.lines[0]
        if part.why == "no spins" and len(line) == 1 and lacks_a_separator(line[min(line)]):
            reading.refuse(line, min(line), _RUN_TOGETHER, "malformed", part.name)
    reading.stop_if_refused()
    reading.parts.sort(key=lambda part: (not part.lines[0].is_row, part.number))
    return reading
