"""The verdicts on a sheet of dreidels."""

from dataclasses import dataclass
from typing import Annotated, Literal

from dreidel_odds.questions.dreidel_check import DreidelCheck, Verdict, Weights
from dreidel_odds.questions.tallies.sheet.reading import Shape
from dreidel_odds.schemas.answer import FaceCounts, Json, Tabular
from dreidel_odds.schemas.inputs import shown
from dreidel_odds.schemas.rows import flat_rows


@dataclass(frozen=True)
class JudgedDreidel:
    name: Annotated[str, "As the sheet has it, or Dreidel 1 and so on. It is a user's text."]
    counts: Annotated[FaceCounts, "The spins that fell on each face."]
    p_value: Annotated[float, "The chance, of 1, that a fair dreidel gives a tally this uneven."]
    adjusted_p_value: Annotated[
        float, "The same, allowing for the number of dreidels on the sheet by Holm's method."
    ]
    verdict: Annotated[Verdict, "biased if adjusted_p_value is below alpha."]
    weights: Annotated[Weights, "This dreidel as input for the odds; none is 0."]


@dataclass(frozen=True)
class NotCounted:
    where: Annotated[str, "As the spreadsheet shows it, such as row 4 or column F."]
    name: Annotated[str, "Its name or heading, which may be empty. It is a user's text."]
    why: Annotated[str, "What it holds, such as totals or times, or that it was left out."]

    def __str__(self) -> str:
        return f"{self.where} ({f'{shown(self.name)}: ' if self.name else ''}{self.why})"


@dataclass(frozen=True)
class ReadAs:
    shape: Annotated[Shape, "The first two hold counts, and the others a letter for each spin."]
    encoding: Annotated[str | None, "A file's, such as utf-8 or xlsx; null if text was given."]
    not_counted: Annotated[list[NotCounted], "The rows, and then the columns, that were set aside."]


@dataclass(frozen=True)
class GridPart:
    name: Annotated[str, "Its name or heading."]
    rows: Annotated[list[int], "The rows that it fills, from 1."]
    columns: Annotated[list[int], "Or else its column, from 1."]
    state: Annotated[Literal["counted", "left_out", "set_aside"], "The first two are dreidels."]


@dataclass(frozen=True)
class Grid:
    cells: Annotated[list[list[str]], "Row by row from row 1, each as far as its last filled cell."]
    parts: Annotated[list[GridPart], "What was made of them."]


@dataclass(frozen=True)
class Tallies(Tabular):
    summary: Annotated[
        str,
        "What was found, about how many spins it takes to find a bias, and any row or column that "
        "was not counted. It quotes names from the sheet.",
    ]
    dreidels: Annotated[list[JudgedDreidel], "In the order of the sheet."]
    pooled: Annotated[DreidelCheck, "The check of all the spins, as if of one dreidel."]
    alike_p_value: Annotated[
        float | None,
        "The chance, of 1, that dreidels which all have the same chances differ this much; null "
        "for one dreidel.",
    ]
    read_as: Annotated[ReadAs, "How the sheet was read."]
    grid: Annotated[Grid | None, "With with_grid, for a sheet of up to 50,000 cells."]

    def remarks(self) -> list[str]:
        return [f"Not counted: {each}." for each in self.read_as.not_counted]

    def to_rows(self) -> list[Json]:
        """A row for each dreidel, with a column for each face."""
        dreidels = self.to_dict()["dreidels"]
        return flat_rows({"name": each["name"], **each["counts"], **each} for each in dreidels)
