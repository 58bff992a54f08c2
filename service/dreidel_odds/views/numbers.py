"""Figures as text, with no more digits than their margins support."""

import math

from dreidel_odds.engines.result import Estimate

_MOST_DIGITS = 4
_MOST_PLACES = 6
_PLACES_NEAR_CERTAINTY = 2


def figure(value: float, margin: float = 0, *, signed: bool = False) -> str:
    """To the margin's first digit, or two if that is a 1. A negligible margin is left out."""
    places = min(max(_places(value, _MOST_DIGITS), 0), _MOST_PLACES)
    if value == int(value) and not margin:
        places = 0
    sign = "+" if signed else ""
    if margin < 10**-places / 20:
        return f"{value:{sign}z,.{places}f}"
    places = _places(margin / 2, 1)
    if value > 0 and not (signed or round(value, places)):  # a length of 0 would be nonsense
        places = _places(value, 1)
    shown = f"z,.{max(places, 0)}f"
    return f"{round(value, places):{sign}{shown}} ± {round(margin, places):{shown}}"


def amount(estimate: Estimate) -> str:
    exactly = f" (exactly {estimate.fraction})" if _is_short(estimate) else ""
    return figure(estimate.value, estimate.margin) + exactly


def percent(chance: Estimate) -> str:
    """What is not certain never reads as 100% or 0%."""
    exactly = f" (exactly {chance.fraction})" if _is_short(chance) else ""
    text = figure(100 * chance.value, 100 * chance.margin)
    end = float(text.split()[0])
    if end in (0, 100) and (doubt := abs(100 * chance.value - end) + 100 * chance.margin):
        return _short_of(end, doubt, min(_places(doubt, 1), _PLACES_NEAR_CERTAINTY)) + exactly
    return f"{text}%{exactly}"


def share(chance: float, places: int = 0, *, is_rounded: bool = False) -> str:
    """As `percent`, for a chance with no margin. If it `is_rounded`, 0 and 1 are not certain."""
    shown = round(100 * chance, places)
    if shown in (0, 100) and (is_rounded or 0 < chance < 1):
        return _short_of(shown, abs(100 * chance - shown), places)
    return f"{shown:.{places}f}%"


def _short_of(end: float, doubt: float, places: int) -> str:
    """A percentage that is within `doubt` of 0 or 100."""
    places = max(places, 0)
    gap = max(math.ceil(doubt * 10**places), 1) / 10**places
    return f"over {100 - gap:.{places}f}%" if end else f"under {gap:.{places}f}%"


def points(difference: Estimate, *, signed: bool = False) -> str:
    return f"{figure(100 * difference.value, 100 * difference.margin, signed=signed)} points"


def whole_points(difference: float) -> str:
    """With its sign. One of under a point keeps its first digit."""
    return f"{100 * difference:+.{max(_places(100 * difference, 1), 0)}f} points"


def about(length: Estimate, most_digits: int = 3) -> str:
    """For a column of lengths: no finer than the margin's first digit, but without the margin."""
    value, margin, _ = length
    places = _places(value, most_digits)
    if margin:
        places = max(min(places, _places(margin / 2, 1)), _places(value, 1))
    return f"{round(value, places):,.{max(places, 0)}f}"


def about_minutes(length: Estimate) -> str:
    shown = about(length, most_digits=2 if length.value < 10 else 3)
    return f"{shown} minute{'' if shown == '1' else 's'}"


def estimate_in(row: object, name: str) -> Estimate:
    """A flat row has a figure and its margin side by side."""
    return Estimate(getattr(row, name), getattr(row, f"{name}_margin"))


def _places(value: float, digits: int) -> int:
    """The decimal places that give this many significant digits."""
    return digits - 1 - math.floor(math.log10(abs(value))) if value else 0


def _is_short(estimate: Estimate) -> bool:
    return estimate.fraction is not None and estimate.fraction.denominator < 10**30
