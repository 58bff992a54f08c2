"""The same equations solved in rational arithmetic, for small games."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from flint import fmpq, fmpq_mat

from dreidel_odds.engines.budget import Budget, Meter
from dreidel_odds.engines.exact.chain import Chain
from dreidel_odds.engines.exact.expand import Room
from dreidel_odds.engines.exact.search import move_outcomes, search
from dreidel_odds.engines.result import Estimate, Length, Result
from dreidel_odds.game.spin import OUT
from dreidel_odds.game.table import leaders, opening_table, throw_chances
from dreidel_odds.game.variant import Variant

MAX_POSITIONS = 600
MAX_MOVES = 50_000
MAX_DIGITS = 1_000
MAX_MOVES_TIMES_LIMIT = 500_000

_REFUSAL = (
    f"These rules are too large for fractions, which need at most {MAX_POSITIONS} positions and "
    "simple chances; classic 2 × 10 has 211. Leave fractions out, or use fewer players or pieces."
)

Unknown = tuple[int, int]
"""A position, and a place in it (always 0 for a quantity that belongs to no player)."""
Values = dict[Unknown, fmpq]
"""What is absent is 0."""


def solve_in_fractions(variant: Variant, budget: Budget) -> Result:
    """The means and chances, without spreads. Raises OverBudget."""
    meter = Meter(math.inf, math.inf, budget.watcher, _REFUSAL)
    room = Room(MAX_POSITIONS, MAX_MOVES)
    chain = search(variant, opening_table(variant)[None], room, meter, merge_moves=False)
    if _is_too_large(variant, chain):
        raise meter.refusal()
    solver, start = _Solver(variant, chain, meter), int(chain.starts[0])

    def at_start(values: Values, place: int = 0) -> Fraction:
        value = values.get((start, place), fmpq(0))
        return Fraction(int(value.p), int(value.q))

    def mean(values: Values) -> Estimate:
        return Estimate.of_fraction(at_start(values))

    playing = {(number, 0): fmpq(1) for number in range(1, len(chain))}
    all_in = dict(list(playing.items())[chain.first_with(len(variant.seats_in)) - 1 :])
    if variant.is_symmetric:
        wins = [Fraction(1, variant.seats)] * variant.seats
    else:
        by_place = solver.expect({}, _shares_if_stopped(chain), by_place=True)
        wins = [at_start(by_place, place) for place in chain.start_places[0].tolist()]
    contenders = [wins[seat - 1] for seat in variant.seats_in]
    return Result(
        length=Length(mean(solver.expect(playing, {}))),
        first_out=Length(mean(solver.expect(all_in, {}))),
        win_chances=[Estimate.of_fraction(chance) for chance in wins],
        seat_gap=Estimate.of_fraction(max(contenders) - min(contenders)),
        limit_chance=mean(solver.expect({}, playing)) if variant.limit else None,
    )


def _is_too_large(variant: Variant, chain: Chain) -> bool:
    """Numbers grow by a spin's common denominator for each position, or each spin of a limit."""
    denominator = math.lcm(*(chance.denominator for chance in throw_chances(variant).values()))
    throwers = len(variant.seats_in) if variant.is_simultaneous else 1
    digits = math.log10(denominator) * throwers * (variant.limit or len(chain))
    steps = len(chain.moves.chance) * (variant.limit or 0)
    return len(chain) > MAX_POSITIONS or digits > MAX_DIGITS or steps > MAX_MOVES_TIMES_LIMIT


def _shares_if_stopped(chain: Chain) -> Values:
    return {
        (number, place): fmpq(1, sum(ahead))
        for number, ahead in enumerate(leaders(chain.tables).tolist())
        for place in range(len(ahead))
        if ahead[place]
    }


class _Solver:
    def __init__(self, variant: Variant, chain: Chain, meter: Meter) -> None:
        self._variant, self._chain, self._meter = variant, chain, meter

    def expect(self, rewards: Values, final: Values, by_place: bool = False) -> Values:
        """The expected sum of a reward for each spin, and of the final value where play stops."""
        layers = list(self._equations(by_place))
        if self._variant.limit is None:
            values = {unknown: value for unknown, value in final.items() if unknown[0] == 0}
            for layer in layers:
                values |= self._solve(layer, rewards, values)
            return values
        values = final
        for _ in range(self._variant.limit if layers else 0):
            self._meter.spend(0)
            values = values | {
                unknown: _known_part(terms, values) + rewards.get(unknown, 0)
                for layer in layers
                for unknown, terms in layer.items()
            }
        return values

    def _solve(self, layer: dict[Unknown, Values], rewards: Values, known: Values) -> Values:
        self._meter.spend(0)
        index = {unknown: row for row, unknown in enumerate(layer)}
        matrix, constants = fmpq_mat(len(index), len(index)), fmpq_mat(len(index), 1)
        for unknown, row in index.items():
            matrix[row, row] = 1
            constants[row, 0] = _known_part(layer[unknown], known) + rewards.get(unknown, 0)
            for other in layer[unknown].keys() & index.keys():
                matrix[row, index[other]] -= layer[unknown][other]
        return dict(zip(index, matrix.solve(constants).entries(), strict=True))

    def _equations(self, by_place: bool) -> Iterator[dict[Unknown, Values]]:
        """For each layer, each unknown's chance of becoming each other one in a spin."""
        first, successor, _, places = (column.tolist() for column in self._chain.moves)
        for start, stop, players in self._chain.layers:
            chances = self._move_chances(players)
            layer: dict[Unknown, Values] = {}
            for number, place in product(range(start, stop), range(players if by_place else 1)):
                terms = layer[number, place] = {}
                for move, chance in zip(range(first[number], first[number + 1]), chances):  # noqa: B905
                    after = (successor[move], places[move][place] if by_place else 0)
                    if chance and after[1] != OUT:
                        terms[after] = terms.get(after, 0) + chance
            yield layer

    def _move_chances(self, players: int) -> list[fmpq]:
        chances = throw_chances(self._variant)
        throws = product(
            move_outcomes(self._variant), repeat=players if self._variant.is_simultaneous else 1
        )
        products = (math.prod(chances.get(throw, Fraction(0)) for throw in each) for each in throws)
        return [fmpq(chance.numerator, chance.denominator) for chance in products]


def _known_part(terms: Values, known: Values) -> fmpq:
    return sum((chance * known[other] for other, chance in terms.items() if other in known), fmpq())
