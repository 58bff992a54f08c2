"""Closed forms for two players: spins ≈ ab·a·b + a·a + b·b + constant.

The law, the published constants and the fitting windows are Thanatipanonda's (arXiv 1907.11851).
"""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby, product
from typing import Annotated, NamedTuple

import numpy as np

from dreidel_odds.engines.budget import TIMES_IF_IRREDUCIBLE, Budget
from dreidel_odds.engines.plan import mean_lengths
from dreidel_odds.engines.result import Estimate
from dreidel_odds.errors import FieldError, OverBudget
from dreidel_odds.game.essentials import essentials
from dreidel_odds.game.resolve import merge, require_an_end, resolve
from dreidel_odds.game.state import POT
from dreidel_odds.game.table import opening_table, rules_of, stacks_of
from dreidel_odds.game.traits import Trait, has
from dreidel_odds.game.variant import LIMIT_FIELDS, MAX_PIECES, MAX_TOTAL_PIECES, Variant
from dreidel_odds.questions.question import Question
from dreidel_odds.schemas.answer import Answer
from dreidel_odds.schemas.digits import rounded
from dreidel_odds.schemas.inputs import Count
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rules import GameRequest

_C2 = Fraction("-0.304636562751640396971893222635")
_C0 = Fraction("2.13102617218341081870452144156")
_CONJECTURE = (
    "2.21814151862618181904832628843",
    "-1.09709667033405910669478639669",
    "-0.447079544643588135688652268182",
    "2.83880783734231869675987135868",
)
_NEAR_WINDOW, _FAR_WINDOW = range(15, 26), range(30, 61)
_NEAR_ENOUGH = 1e-7  # spins; past this, the far window is worth its cost
LAW_HOLDS_WITHIN = 1e-3  # spins


@dataclass(frozen=True)
class FormulaRequest:
    rules: Variant
    a: int
    pot: int
    b: int


class FormulaRequestSchema(GameRequest[FormulaRequest]):
    a = Count("Pieces that the next spinner holds, after the ante. Needs b.", 0, 1_000_000)
    b = Count("Pieces that the other player holds, after the ante. Needs a.", 0, 1_000_000)
    pot = Count("Pieces in the pot; two antes by default. Needs a and b.", 0, 100)

    class Meta:
        exclude = (
            *("stacks", "out", "turn", "spins_since_ante", "spins_played", "low_pot"),
            *("end_at", "double_stakes_minutes", "loan", *LIMIT_FIELDS),
        )

    def rule_fields(self, given: Fields) -> Fields:
        rules = super().rule_fields(given) | {"players": 2}
        rules.pop("pot", None)
        return rules | {"pieces": MAX_PIECES} if "a" in given or "b" in given else rules

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if given.get("players", 2) != 2:
            yield FieldError("players", "The formula is for 2 players.", "conflict")
        if merge(self.rule_fields(given)).is_simultaneous:
            yield FieldError("play", "The formula is for play=turns.", "conflict")
        if given.get("eat_chance"):
            yield FieldError("eat_chance", "The formula is for games without eating.", "conflict")
        if given.get("out_when") == "never":
            yield FieldError("out_when", "The formula is for games to the last player.", "conflict")
        if position := {"a", "b", "pot"} & (given.keys() | unreadable):
            for missing in sorted({"a", "b"} - position):
                yield FieldError(
                    missing, "Give both a and b, or give pieces without a pot.", "missing"
                )
            if "pieces" in given:
                yield FieldError("pieces", "Give either pieces, or a and b.", "conflict")
            if "opening_pot" in given:
                yield FieldError(
                    "opening_pot", "Is for a new game; beside a and b, give pot.", "conflict"
                )

    def build(self, given: Fields) -> FormulaRequest:
        rules = self.variant(given)
        if "a" in given:
            a, pot, b = given["a"], given.get("pot", 2 * rules.ante), given["b"]
            require_an_end(rules.under_way((a, b), pot))
            return FormulaRequest(rules, a, pot, b)
        table = opening_table(rules)
        a, b = stacks_of(table)
        return FormulaRequest(rules, a, int(table[POT]), b)


@dataclass(frozen=True)
class Coefficients:
    ab: Annotated[float, "Spins for each unit of a·b."]
    a: Annotated[float, "Spins for each piece of a."]
    b: Annotated[float, "Spins for each piece of b."]
    constant: Annotated[float, "Spins."]


@dataclass(frozen=True)
class Form:
    coefficients: Annotated[Coefficients, "Of the form, at this pot."]
    spins: Annotated[float, "The mean length that the form gives, in spins."]
    difference: Annotated[float | None, "That minus exact_spins, in spins; null without it."]


@dataclass(frozen=True)
class Formula(Answer):
    a: Annotated[int, "Pieces that the next spinner holds."]
    pot: Annotated[int, "Pieces in the pot."]
    b: Annotated[int, "Pieces that the other player holds."]
    published: Annotated[
        Form | None, "The paper's form, constants as printed; null where it has none."
    ]
    fitted: Annotated[
        Form | None,
        f"Least squares on exact values; null if a residual passes {LAW_HOLDS_WITHIN} spins.",
    ]
    fit_window: Annotated[tuple[int, int], "The least and most pieces of a and b in the fit."]
    largest_residual: Annotated[float, "The fit's largest miss within its window, in spins."]
    gamblers_ruin_spins: Annotated[
        int, "a·b, the mean spins of the gambler's ruin, as a yardstick."
    ]
    exact_spins: Annotated[float | None, "The exact mean, in spins; null if over budget."]
    exact_spins_margin: Annotated[float | None, "A bound on its error, in spins."]


class _Fit(NamedTuple):
    coefficients: list[Fraction]
    window: range
    largest_residual: float


def formula(request: FormulaRequest, budget: Budget) -> Formula:
    a, b = request.a, request.b
    budget = budget.counted_apart(TIMES_IF_IRREDUCIBLE)  # a fit solves some eighty chains
    fit = _fit(request, _NEAR_WINDOW, budget)
    if fit.largest_residual > _NEAR_ENOUGH or _has_rules_of("gimel_shin", request.rules):
        fit = _fit(request, _FAR_WINDOW, budget)
    exact = _exact(request, budget)

    def form(coefficients: list[Fraction]) -> Form:
        spins = sum(c * term for c, term in zip(coefficients, (a * b, a, b, 1), strict=True))
        difference = None
        if exact:
            difference = rounded(Estimate(float(spins - Fraction(exact.value)), exact.margin)).value
        return Form(Coefficients(*map(float, coefficients)), float(spins), difference)

    # Where one payment sinks the window's stacks, the length is constant, and the fit is empty.
    is_affordable = max(request.rules.payments) < fit.window.start
    # A payment that grows with the pot or the stack can bend the law beyond any window.
    law_holds = (
        is_affordable
        and has(request.rules, Trait.SMALL_PAYMENTS)
        and fit.largest_residual <= LAW_HOLDS_WITHIN
    )
    published = published_coefficients(request.rules, request.pot)
    return Formula(
        a=a,
        pot=request.pot,
        b=b,
        published=form(published) if published else None,
        fitted=form(fit.coefficients) if law_holds else None,
        fit_window=(fit.window[0], fit.window[-1]),
        largest_residual=fit.largest_residual,
        gamblers_ruin_spins=a * b,
        exact_spins=exact.value if exact else None,
        exact_spins_margin=exact.margin if exact else None,
    )


def published_coefficients(rules: Variant, pot: int) -> list[Fraction] | None:
    """The paper's D(a, p, b), which is T at a pot of 2, or its conjectured Q."""
    if _has_rules_of("gimel_shin", rules) and pot > 0:
        return [
            Fraction(12, 19),
            _C2 + Fraction(4 * pot - 8, 19),
            _C2 + Fraction(8 * pot - 14, 19),
            _C0 + (pot - 2) * (_C2 - Fraction(18, 19)),
        ]
    if _has_rules_of("zeilberger", rules) and pot == 2:
        return [Fraction(constant) for constant in _CONJECTURE]
    return None


def _has_rules_of(preset: str, rules: Variant) -> bool:
    known, rules = essentials(resolve({"preset": preset})), essentials(rules)
    return rules_of(rules) == rules_of(known) and rules.face_chances == known.face_chances


def _fit(request: FormulaRequest, window: range, budget: Budget) -> _Fit:
    """Least squares over the window. Stacks with the same sum share a chain, and so a solve."""
    # The largest chain goes first, so that a fit which is too much work is refused at once.
    stacks = sorted(product(window, repeat=2), key=sum, reverse=True)
    diagonals = [list(pairs) for _, pairs in groupby(stacks, key=sum)]
    parts = zip(diagonals, budget.split(len(diagonals)), strict=True)
    try:
        spins = [mean.value for pairs, part in parts for mean in _solve(request, pairs, part)]
    except OverBudget:
        raise OverBudget(
            "Fitting a formula to these rules is more work than the budget allows. Use a smaller "
            "pot or a less loaded dreidel, or ask for the odds of the one game."
        ) from None
    terms = np.array([(a * b, a, b, 1) for a, b in stacks], float)
    coefficients = np.linalg.lstsq(terms, spins)[0]
    residual = float(np.abs(terms @ coefficients - spins).max())
    return _Fit([Fraction(value) for value in coefficients], window, residual)


def _exact(request: FormulaRequest, budget: Budget) -> Estimate | None:
    if request.a + request.pot + request.b > MAX_TOTAL_PIECES:
        return None
    try:
        return _solve(request, [(request.a, request.b)], budget)[0]
    except OverBudget:
        return None


def _solve(request: FormulaRequest, pairs: list[tuple[int, ...]], budget: Budget) -> list[Estimate]:
    return mean_lengths([request.rules.under_way(pair, request.pot) for pair in pairs], budget)


QUESTION = Question(FormulaRequestSchema(), formula, Formula)
