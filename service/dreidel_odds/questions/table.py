"""How much gelt do we need? The same rules for several numbers of players and pieces."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Literal, cast

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.errors import FieldError, Problem
from dreidel_odds.game.resolve import vary
from dreidel_odds.game.variant import (
    MAX_MINUTES,
    MAX_PIECES,
    MAX_PLAYERS,
    POSITION_FIELDS,
    Variant,
)
from dreidel_odds.questions.figures import NO_FIGURES, Figures, SolvedGame
from dreidel_odds.questions.question import Question
from dreidel_odds.schemas.answer import Json, Tabular
from dreidel_odds.schemas.inputs import Amount, Count, Several
from dreidel_odds.schemas.method import TargetedRequest, approach_of
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rows import flat_rows

MAX_CELLS = 100
PLAYER_COUNTS = (2, 3, 4, 5, 6)
PIECE_COUNTS = (3, 5, 8, 10, 15)

Status = Literal["ok", "invalid_field", "endless_game", "over_budget"]


@dataclass(frozen=True)
class TableRequest:
    rules: Variant
    approach: Approach
    player_counts: tuple[int, ...]
    piece_counts: tuple[int, ...]
    within_minutes: float | None = None


class TableRequestSchema(TargetedRequest[TableRequest]):
    player_counts = Several(
        "Numbers of players; 2 to 6 by default.",
        Count("Players.", 2, MAX_PLAYERS),
        1,
        MAX_CELLS,
        ranges=True,
    )
    piece_counts = Several(
        f"Pieces each; 3, 5, 8, 10 and 15 by default. The table has at most {MAX_CELLS} cells.",
        Count("Pieces.", 1, MAX_PIECES),
        1,
        MAX_CELLS,
        ranges=True,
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
            yield FieldError(
                "piece_counts", f"{message} A table has at most {MAX_CELLS}.", "out_of_range"
            )

    def build(self, given: Fields) -> TableRequest:
        return TableRequest(
            self.variant(given), approach_of(given), *_counts(given), given.get("within_minutes")
        )


def _counts(given: Fields) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return given.get("player_counts", PLAYER_COUNTS), given.get("piece_counts", PIECE_COUNTS)


@dataclass(frozen=True)
class _Size:
    players: Annotated[int, "Players."]
    pieces: Annotated[int, "Pieces each."]
    status: Annotated[Status, "Unless ok, the figures are null."]


@dataclass(frozen=True)
class Cell(Figures[None], _Size):
    finish_chance: Annotated[
        float | None, "The chance, of 1, that the game is over within within_minutes."
    ]


@dataclass(frozen=True)
class OddsTable(Tabular):
    schema_name = "Table"
    within_minutes: Annotated[float | None, "The minutes that finish_chance is for, if given."]
    cells: Annotated[list[Cell], "For each number of players, each number of pieces."]

    def to_rows(self) -> list[Json]:
        """A row for each cell."""
        return flat_rows(self.to_dict()["cells"])


def table(request: TableRequest, budget: Budget) -> OddsTable:
    sizes = list(product(request.player_counts, request.piece_counts))
    parts = zip(sizes, budget.split(len(sizes)), strict=True)
    cells = [_cell(request, *size, part) for size, part in parts]
    return OddsTable(request.within_minutes, cells)


def _cell(request: TableRequest, players: int, pieces: int, budget: Budget) -> Cell:
    horizon = request.rules.clock.spins_within(request.within_minutes or 0)
    try:
        variant = vary(request.rules, players=players, pieces=pieces)
        game = SolvedGame(variant, request.approach, budget, horizon)
    except Problem as problem:
        return Cell(players, pieces, cast(Status, problem.code), **NO_FIGURES, finish_chance=None)
    chance = game.finished_by(horizon).value if request.within_minutes else None
    return Cell(players, pieces, "ok", **vars(game.figures), finish_chance=chance)


QUESTION = Question(TableRequestSchema(), table, OddsTable)
