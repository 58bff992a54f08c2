"""A sheet of counts: a row for each dreidel or, given its columns for rows, a column for each."""

import re
from collections.abc import Container

import numpy as np
from marshmallow import ValidationError

from dreidel_odds.game.letters import FACES
from dreidel_odds.game.variant import MAX_WEIGHT
from dreidel_odds.questions.tallies import labels
from dreidel_odds.questions.tallies.grid import Line, bad_sheet, transposed
from dreidel_odds.questions.tallies.labels import count_up, mostly
from dreidel_odds.questions.tallies.reading import Part, Reading, stop_if_too_many
from dreidel_odds.schemas.faults import faults
from dreidel_odds.schemas.inputs import Count
from dreidel_odds.words import listed

_COUNT, _TOTAL = Count("A count.", 0, MAX_WEIGHT), Count("A total.", 0, 10**9)
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(([ '’]\d{3})+|(,\d{3}){2,})")
_SHARE = re.compile(r".*%|0?[.,]\d*[1-9]\d*|\d+[.,](?!0+$|\d{3}$)\d+")
_STATISTICS = {"max": "max", "min": "min", "mean": "mean", "average": "mean"}  # or names
_BAD = -(10**15)  # stands for a bad cell, and keeps any sum that it is in below zero


def header_of_counts(rows: list[Line]) -> Line | None:
    """The row or the column, near the top, in which the letters head counts."""
    top = rows[:60]
    ways = [(max(lines, key=_letters_in), lines) for lines in (top, transposed(top)) if lines]
    # Names may hold letters too, as Shin Lee does, so the line with more of them comes first.
    for header, lines in sorted(ways, key=lambda way: -_letters_in(way[0])):
        faces = _faces_headed(header)
        if len(set(faces.values())) < (2 if header.is_row else max(2, len(faces))):
            continue
        others = [line for line in lines if not _repeats(line, faces)]
        below = [line for line in others if line.number > header.number]
        if not header.is_row:
            others = below = [line for line in below if not _describes_spins(line, list(faces))]
        texts = [line[place] for line in others for place in faces if place in line]
        letters = sum(bool(labels.face_in(text)) for text in texts)
        awaits_counts = len(faces) == len(FACES) and (below or (header.is_row and not texts))
        if sum(map(labels.is_a_count, texts)) > letters or (awaits_counts and not letters):
            return header
    return None


def _faces_headed(line: Line) -> dict[int, str]:
    return {
        place: face
        for place, text in line.items()
        if (face := labels.face_headed(text))
        and (text != labels.NAME_OR_SHAM or "היה" in (line[place - 1], line[place + 1]))
    }


def _letters_in(line: Line) -> int:
    return len(set(_faces_headed(line).values()))


def _repeats(line: Line, faces: dict[int, str]) -> bool:
    return all(labels.face_headed(line[place]) == face for place, face in faces.items())


def _describes_spins(column: Line, rows: list[int]) -> bool:
    """Beside a few spins that all differ there may be their numbers, their times or names."""
    heading, texts = column[rows[0] - 1], [column[row] for row in rows]
    if mostly(labels.is_a_count, texts):
        return count_up(texts) and labels.heads_numbers(heading)
    return labels.kind_of(heading, texts) != "words"


class SheetOfCounts(Reading):
    def __init__(self, rows: list[Line], header: Line, left_out: Container[str]) -> None:
        faces, body, self._left_out = _faces_headed(header), [], left_out
        places = {face: place for place, face in reversed(faces.items())}
        if missing := [face for face in FACES if face not in places]:
            raise bad_sheet(f"In {header} there is no heading for {listed(missing)}.", "missing")
        letters = [places[face] for face in FACES]
        super().__init__("letters_across" if header.is_row else "letters_down", header, letters)
        for place in faces.keys() - self.letters:
            self.refuse(header, place, f"An earlier heading means {faces[place]} too.", "ambiguous")
        for line in rows if header.is_row else transposed(rows):
            texts, is_above = [line[place] for place in faces], line.number < header.number
            if is_above and not header.is_row and count_up(texts):
                self.set_aside(line, "serial numbers")
            elif not _repeats(line, faces) and (not is_above or mostly(labels.is_number, texts)):
                body.append(line)
            elif line.number != header.number:
                self.set_aside(line, "a heading")
            stop_if_too_many(body)
        self.set_aside_bare_headings(body, "a heading")  # as a title is, with the letters down
        beside = self.beside(body)
        self._names = self._places_of_names(beside)
        parts = [self._read(line, is_alone=len(body) == 1) for line in body]
        parts = [part for part in parts if any(part.counts)]
        if len(parts) == 1:  # a lone dreidel's counts may well be headed Count, # or Total
            is_no_name = labels.heads_counts(parts[0].name) or labels.heads_numbers(parts[0].name)
            parts[0].name, parts[0].why = "" if is_no_name else parts[0].name, ""
        for column in beside:
            if column.number not in self._names:
                self._check_if_a_sum(self.add(column), parts)
        self._check_dreidels(self._without_sums(parts))

    def _places_of_names(self, beside: list[Part]) -> list[int]:
        """Those headed as names, or else the most varied words, or else numbers at the left."""
        before = [each for each in beside if each.number < min(self.letters)]
        top = [each for each in before if labels.heads_letters(each.name)]  # with letters down
        headed = top or [each for each in beside if each.why == "names"]
        in_words = [each for each in headed if not mostly(labels.is_number, each.lines[0].values())]
        words = [each for each in beside if each.why == "words"]
        words.sort(key=lambda each: (each not in before, -len(set(each.lines[0].values()))))
        numbered = [each for each in before if labels.heads_numbers(each.name)]
        return [each.number for each in in_words or headed or words[:1] or numbered[:1]]

    def _read(self, line: Line, *, is_alone: bool) -> Part:
        part = self.add(Part(self.name_in(line, self._names), [line]))
        texts = [line[place] for place in self.letters if place in line]
        label = part.name or line[min(line)]
        shares = sum(bool(_SHARE.fullmatch(text)) for text in texts)
        is_called_a_share = shares > 1 and labels.mentions_a_statistic(label)
        is_in_strokes = all(labels.is_strokes(text.replace("1", "I")) for text in texts)
        if not any(labels.is_a_count(text) or labels.face_headed(text) for text in texts):
            part.name, part.why = label, "words" if texts else "no spins"
        elif labels.heads_a_statistic(label) or shares == len(texts) or is_called_a_share:
            part.name, part.why = label, "averages, shares or predictions"
        elif is_in_strokes and labels.heads_strokes(label) and not is_alone:
            part.why = "the strokes of a tally"
        else:
            part.why = "totals" if labels.heads_totals(label) else ""
            reader = _TOTAL if part.why else _COUNT
            part.counts = tuple(self._number(part, place, reader) for place in self.letters)
            part.why = part.why if any(part.counts) else "no spins"
        return part

    def _number(self, part: Part, place: int, reader: Count) -> int:
        text = part.lines[0][place]
        try:
            return reader.read(re.sub(r"\D", "", text) if _IN_THOUSANDS.fullmatch(text) else text)
        except ValidationError as error:
            (fault,) = faults(error.messages)
        message = fault.message if text else "This count is empty. Write 0 if it never fell."
        self.refuse(part.lines[0], place, message, fault.reason if text else "missing", part.name)
        return _BAD

    def _check_if_a_sum(self, column: Part, parts: list[Part]) -> None:
        """A column that is the sum of half the rows must be that of all, whatever its heading."""
        place, (cells,) = column.number, column.lines
        sums = {each: sum(each.counts) for each in parts if each.number in cells}
        agreeing = sum(cells[each.number] == str(sums[each]) for each in sums)
        is_headed = [*filter(labels.heads_counts, self.header.values())] == [column.name]
        # A number past the last heading may be a count that a stray cell has pushed along.
        is_due = column.why == "numbers" and (is_headed or place > max(self.header))
        if not is_due and count_up(cells.values()):
            column.why = "serial numbers"
        elif is_due or 2 * agreeing >= len(sums) > 0:
            column.why = "totals"
            for part, expected in sums.items():
                self._check_total(part, place, expected)

    def _check_total(self, part: Part, place: int, expected: int) -> None:
        if (total := self._number(part, place, _TOTAL)) != expected and min(total, expected) >= 0:
            message = f"As a total this is {total:,}, but its counts add up to {expected:,}."
            self.refuse(part.lines[0], place, message, "mismatch", part.name)

    def _without_sums(self, parts: list[Part]) -> list[Part]:
        """A sum is of the dreidels since the top or since the last sum, or it heads them all."""
        dreidels, unexplained, start = list[Part](), list[Part](), 0
        for part in parts:
            if not (self._is_sum(part, dreidels[start:]) or self._is_sum(part, dreidels)):
                (unexplained if part.why else dreidels).append(part)
            start = len(dreidels) if part.why else start
        for part in [*dreidels[:1], *unexplained]:
            others = [each for each in dreidels if each is not part and not each.why]
            if not self._is_sum(part, others) and part.why:
                self._check_totals(part, others)
        return [part for part in dreidels if not part.why]

    def _is_sum(self, part: Part, others: list[Part]) -> bool:
        """Sets aside a sum that has no label, and refuses one that could as well be a dreidel."""
        wanted = [each for each in others if labels.as_compared(each.name) not in self._left_out]
        if 0 < len(wanted) < len(others) and part.why and self._is_sum(part, wanted):
            return True
        table = np.array([each.counts for each in others]).reshape(-1, len(FACES))
        wrong = sum(table.sum(axis=0) != part.counts)
        if part.why or not others:
            return not wrong
        alone_has_no_name = not part.name and all(each.name for each in others)
        lacks_one = len(others) > 3 and list(part.counts) in (table.sum(axis=0) - table).tolist()
        is_larger = len(others) > 1 and sum(part.counts) > 1.5 * table.sum(axis=1).max()
        if is_larger and (wrong == 1 or lacks_one):  # a sum with a slip in it, or out of date
            self._check_totals(part, others)
        elif wrong or (len(others) == 1 and not alone_has_no_name):
            return False
        elif len(others) == 2 and not alone_has_no_name:  # luck can do that too
            message = f"This is the sum of {listed(each.lines[0] for each in others)}."
            self._refuse_part(part, f"{message} Name it Total or, if it is a dreidel, move it.")
        part.why = "the sum of others"
        return True

    def _check_totals(self, part: Part, others: list[Part]) -> None:
        for face, place in enumerate(self.letters):
            self._check_total(part, place, sum(each.counts[face] for each in others))

    def _check_dreidels(self, dreidels: list[Part]) -> None:
        for part in dreidels:
            if not part.name and any(each.name for each in dreidels):
                self._refuse_part(part, "This has no name, though others do. Name it, or Total.")
            elif len(dreidels) > 2 and (of := _STATISTICS.get(part.name.lower().split(" ")[-1])):
                others = np.array([each.counts for each in dreidels if each is not part])
                if abs(getattr(others, of)(axis=0) - part.counts).max() <= 0.5:
                    self._refuse_part(part, "This may sum up the others. Delete it or rename it.")
        if len(dreidels) > 1 and all(sum(each.counts) == 1 for each in dreidels):
            self._refuse_part(dreidels[0], "Each of these holds a single spin. Add them up.")

    def _refuse_part(self, part: Part, message: str) -> None:
        self.refuse(part.lines[0], [*self._names, *self.letters][0], message, "ambiguous")
