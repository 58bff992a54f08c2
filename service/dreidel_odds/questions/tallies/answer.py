"""The verdicts on a sheet of dreidels."""

from dataclasses import dataclass
from typing import Annotated

from dreidel_odds.questions.dreidel_check import DreidelCheck, Verdict, Weights
from dreidel_odds.schemas.answer import FaceCounts, Json, Tabular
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

    def to_rows(self) -> list[Json]:
        """A row for each dreidel, with a column for each face."""
        dreidels = self.to_dict()["dreidels"]
        return flat_rows({"name": each["name"], **each["counts"], **each} for each in dreidels)
