"""How much gelt do we need? The same rules for several numbers of players and pieces."""

from dataclasses import dataclass
from itertools import product

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach
from dreidel_odds.errors import InvalidFields, OverBudget
from dreidel_odds.game.resolve import vary
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.digest import Digest, Figures

MAX_CELLS = 100
PLAYER_COUNTS = (2, 3, 4, 5, 6)
PIECE_COUNTS = (3, 5, 8, 10, 15)


@dataclass(frozen=True)
class TableQuestion:
    rules: Variant
    approach: Approach
    player_counts: tuple[int, ...]
    piece_counts: tuple[int, ...]
    within_minutes: float | None = None


@dataclass(frozen=True)
class Cell:
    players: int
    pieces: int
    status: str
    figures: Figures | None = None
    finish_chance: float | None = None


@dataclass(frozen=True)
class OddsTable:
    within_minutes: float | None
    cells: list[Cell]


def table(question: TableQuestion, budget: Budget) -> OddsTable:
    sizes = list(product(question.player_counts, question.piece_counts))
    share = budget.shared_by(len(sizes))
    return OddsTable(question.within_minutes, [_cell(question, *size, share) for size in sizes])


def _cell(question: TableQuestion, players: int, pieces: int, budget: Budget) -> Cell:
    horizon = question.rules.clock.spins_within(question.within_minutes or 0)
    try:
        variant = vary(question.rules, players=players, pieces=pieces)
        digest = Digest(variant, question.approach, budget, horizon)
    except (InvalidFields, OverBudget) as problem:
        return Cell(players, pieces, problem.code)
    finish_chance = digest.finished_by(horizon).value if question.within_minutes else None
    return Cell(players, pieces, "ok", digest.figures, finish_chance)
