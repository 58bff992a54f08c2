"""Closed forms for two players: spins ≈ ab·a·b + a·a + b·b + constant.

The law, the published constants and the fitting windows are Thanatipanonda's (arXiv 1907.11851).
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.budget import Budget
from dreidel_odds.engines.exact.engine import Outlook, solve_from
from dreidel_odds.engines.simulate.pilot import Pilot, run_pilot
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.table import opening_table, rules_of
from dreidel_odds.game.variant import MAX_TOTAL_PIECES, Variant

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
class FormulaQuestion:
    rules: Variant
    a: int
    pot: int
    b: int


class Coefficients(NamedTuple):
    ab: float
    a: float
    b: float
    constant: float


@dataclass(frozen=True)
class Form:
    coefficients: Coefficients
    spins: float
    difference: float | None


@dataclass(frozen=True)
class Formula:
    a: int
    pot: int
    b: int
    published: Form | None
    fitted: Form | None
    fit_window: tuple[int, int]
    largest_residual: float
    gamblers_ruin_spins: int
    exact_spins: float | None
    exact_spins_margin: float | None


class _Fit(NamedTuple):
    coefficients: list[Fraction]
    window: range
    largest_residual: float


def formula(question: FormulaQuestion, budget: Budget) -> Formula:
    a, b = question.a, question.b
    fit = _fit(question, _NEAR_WINDOW, budget)
    if fit.largest_residual > _NEAR_ENOUGH or _has_rules_of("gimel_shin", question.rules):
        fit = _fit(question, _FAR_WINDOW, budget)
    exact = _exact(question, budget)
    exact_spins = float(exact.spins[0]) if exact else None

    def form(coefficients: list[Fraction]) -> Form:
        spins = sum(c * term for c, term in zip(coefficients, (a * b, a, b, 1), strict=True))
        difference = None if exact_spins is None else float(spins - Fraction(exact_spins))
        return Form(Coefficients(*map(float, coefficients)), float(spins), difference)

    # Where one payment sinks the window's stacks, the length is constant, and the fit is empty.
    is_affordable = max(question.rules.ante, question.rules.shin_cost) < fit.window.start
    law_holds = is_affordable and fit.largest_residual <= LAW_HOLDS_WITHIN
    published = published_coefficients(question.rules, question.pot)
    return Formula(
        a=a,
        pot=question.pot,
        b=b,
        published=form(published) if published else None,
        fitted=form(fit.coefficients) if law_holds else None,
        fit_window=(fit.window[0], fit.window[-1]),
        largest_residual=fit.largest_residual,
        gamblers_ruin_spins=a * b,
        exact_spins=exact_spins,
        exact_spins_margin=exact.spins_margin if exact else None,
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
    known = resolve({"preset": preset})
    if not rules.hey_weight:
        rules = replace(rules, hey_rounding=known.hey_rounding)
    return rules_of(rules) == rules_of(known) and rules.face_chances == known.face_chances


def _fit(question: FormulaQuestion, window: range, budget: Budget) -> _Fit:
    """Least squares over the window. Stacks with the same sum share a chain, and so a solve."""
    stacks = sorted(product(window, repeat=2), key=sum)
    diagonals = [list(pairs) for _, pairs in groupby(stacks, key=sum)]
    share = budget.shared_by(len(diagonals))
    pilot = run_pilot(_position(question, *stacks[-1]), budget)
    try:
        spins = np.concatenate([_solve(question, pairs, pilot, share).spins for pairs in diagonals])
    except OverBudget:
        raise OverBudget(
            "Fitting a formula to these rules is more work than the budget allows. Use a smaller "
            "pot or a less loaded dreidel, or ask /v1/odds about the one game."
        ) from None
    terms = np.array([(a * b, a, b, 1) for a, b in stacks], float)
    coefficients = np.linalg.lstsq(terms, spins)[0]
    residual = float(np.abs(terms @ coefficients - spins).max())
    return _Fit([Fraction(value) for value in coefficients], window, residual)


def _exact(question: FormulaQuestion, budget: Budget) -> Outlook | None:
    if question.a + question.pot + question.b > MAX_TOTAL_PIECES:
        return None
    stacks = (question.a, question.b)
    try:
        return _solve(question, [stacks], run_pilot(_position(question, *stacks), budget), budget)
    except OverBudget:
        return None


def _solve(
    question: FormulaQuestion, stacks: list[tuple[int, ...]], pilot: Pilot, budget: Budget
) -> Outlook:
    positions = [_position(question, *pair) for pair in stacks]
    starts = np.array([opening_table(position) for position in positions])
    return solve_from(positions[0], starts, False, pilot, budget)


def _position(question: FormulaQuestion, *stacks: int) -> Variant:
    return replace(
        question.rules, players=None, pieces=None, stacks=stacks, pot=question.pot, out=()
    )
