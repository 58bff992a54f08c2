"""One step's odds and outcome, from the engines."""

from dataclasses import replace

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.plan import Approach, solve
from dreidel_odds.engines.result import Result
from dreidel_odds.game.spin import Table
from dreidel_odds.game.table import variant_at
from dreidel_odds.game.variant import Variant


def glance(position: Variant, approach: Approach, budget: Budget) -> Result:
    games = None if approach.method == "exact" else approach.games or 2000
    share = budget if approach.method == "exact" else budget.scaled(0.02)
    return solve(position, replace(approach, games=games), replace(share, spins=budget.spins))


def glance_cost(position: Variant, approach: Approach, budget: Budget) -> float:
    return (approach.games or 2000) * sum(position.starting_stacks) ** 2 / Budget().spins


def winners(variant: Variant, table: Table) -> list[int]:
    left = variant_at(variant, table).seats_in
    return left if len(left) == 1 else []
