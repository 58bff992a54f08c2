"""/v1/table and /v1/table.csv"""

import csv
import io
from collections.abc import Iterator, Set
from typing import Any

from marshmallow import Schema

from dreidel_odds.errors import FieldError
from dreidel_odds.game.variant import MAX_MINUTES, MAX_PIECES, MAX_PLAYERS, POSITION_FIELDS
from dreidel_odds.questions.table import (
    MAX_CELLS,
    PIECE_COUNTS,
    PLAYER_COUNTS,
    TableQuestion,
    table,
)
from dreidel_odds.server.http import outputs as out
from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.inputs import Amount, Count, Several
from dreidel_odds.server.http.parsing import Fields
from dreidel_odds.server.http.rules import GameRequest, MethodFields, approach_of


class TableRequestSchema(MethodFields, GameRequest[TableQuestion]):
    player_counts = Several(
        "Numbers of players; 2 to 6 by default.", Count("Players.", 2, MAX_PLAYERS), 1, MAX_CELLS
    )
    piece_counts = Several(
        f"Pieces each; 3, 5, 8, 10 and 15 by default. The table has at most {MAX_CELLS} cells.",
        Count("Pieces.", 1, MAX_PIECES),
        1,
        MAX_CELLS,
    )
    within_minutes = Amount("The minutes for finish_chance.", 0, MAX_MINUTES, above=True)

    class Meta:
        exclude = ("players", "pieces", *POSITION_FIELDS)

    def rule_fields(self, given: Fields) -> Fields:
        """With a stake that any ante allows: one that is too small spoils only its own cell."""
        return super().rule_fields(given) | {"pieces": MAX_PIECES}

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        players, pieces = _counts(given)
        if len(players) * len(pieces) > MAX_CELLS:
            message = f"With player_counts, makes {len(players) * len(pieces)} cells."
            yield FieldError("piece_counts", f"{message} A table has at most {MAX_CELLS}.")

    def build(self, given: Fields) -> TableQuestion:
        return TableQuestion(
            self.variant(given), approach_of(given), *_counts(given), given.get("within_minutes")
        )


def _counts(given: Fields) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return given.get("player_counts", PLAYER_COUNTS), given.get("piece_counts", PIECE_COUNTS)


CellSchema = Schema.from_dict(
    {
        "players": out.integer("Players."),
        "pieces": out.integer("Pieces each."),
        "status": out.text(
            "Unless ok, the figures are null.", ["ok", "invalid_field", "over_budget"]
        ),
        **out.figure_fields(null=True),
        "finish_chance": out.number(
            "The chance, of 1, that the game is over within within_minutes.", null=True
        ),
    },
    name="CellSchema",
)


class TableSchema(Schema):
    within_minutes = out.number("The minutes that finish_chance is for, if given.", null=True)
    cells = out.several(CellSchema, "For each number of players, each number of pieces.")


def _to_csv(document: dict[str, Any]) -> bytes:
    """Numbers and fixed words only, so no cell can be taken for a formula."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(CellSchema().fields))
    writer.writeheader()
    writer.writerows(document["cells"])
    return text.getvalue().encode()


_EXAMPLE = {"player_counts": [2, 3], "piece_counts": [5, 10], "within_minutes": 20}

ROUTES = [
    CachedQuestion("table", TableRequestSchema(), table, TableSchema).route(
        "GET", "/v1/table", "get_table", "How much gelt do we need?", _EXAMPLE
    ),
    CachedQuestion(
        "table.csv", TableRequestSchema(), table, TableSchema, _to_csv, "text/csv"
    ).route("GET", "/v1/table.csv", "get_table_csv", "The same table, for a spreadsheet", _EXAMPLE),
]
