"""Tells rows of totals from dreidels, by adding up. A label alone may be stale, or be missing."""

from collections.abc import Sequence
from operator import add, sub
from typing import NamedTuple

from marshmallow import ValidationError

from dreidel_odds.game.letters import FACES
from dreidel_odds.questions.tallies.sheet.cells import Row
from dreidel_odds.questions.tallies.sheet.reading import Tally

_NO_SPINS = (0,) * len(FACES)
# A dreidel may equal the sum of two others by luck, but hardly of more.
_FEWEST_THAT_PROVE_A_TOTAL = 3


class Entry(NamedTuple):
    row: Row
    tally: Tally
    is_labelled_total: bool


class SortedEntries(NamedTuple):
    dreidels: list[Entry]
    inferred_totals: list[Entry]
    unexplained_totals: list[Entry]
    """Labelled as totals, but not of the rows just above. They may be of the whole sheet."""


def sorted_out(entries: list[Entry]) -> SortedEntries:
    """A total is of the dreidels since the top or an earlier total, or it heads them all."""
    dreidels: list[Entry] = []
    inferred, unexplained = [], []
    running = _NO_SPINS
    section_starts = {running: 0}  # the number of dreidels above each section, by their sum
    for entry in entries:
        start = section_starts.get(tuple(map(sub, running, entry.tally.counts)))
        if entry.is_labelled_total:
            if start is None:
                unexplained.append(entry)
        elif start is not None and _is_total_of(dreidels[start:], entry):
            inferred.append(entry)
        else:
            dreidels.append(entry)
            running = tuple(map(add, running, entry.tally.counts))
            continue
        section_starts[running] = len(dreidels)
    if dreidels and _is_total_of(dreidels[1:], dreidels[0]):
        inferred.insert(0, dreidels.pop(0))
    return SortedEntries(dreidels, inferred, unexplained)


def sum_of(entries: Sequence[Entry]) -> tuple[int, ...]:
    return tuple(sum(each.tally.counts[face] for each in entries) for face in range(len(FACES)))


def _is_total_of(others: Sequence[Entry], entry: Entry) -> bool:
    """For a row with no label that says so. Refuses one that could as well be a dreidel."""
    if entry.tally.counts != sum_of(others):
        return False
    alone_has_no_name = not entry.tally.name and all(each.tally.name for each in others)
    if alone_has_no_name or len(others) >= _FEWEST_THAT_PROVE_A_TOTAL:
        return True
    if len(others) == 1:
        return False
    first, second = (each.row.number for each in others)
    raise ValidationError(
        f"Row {entry.row.number} is the sum of rows {first} and {second}. If it holds their "
        "totals, name it Total. If it is a dreidel, move it between them."
    )
