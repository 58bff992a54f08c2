"""The fields that say how the odds should be worked out."""

from collections.abc import Iterator, Set
from typing import get_args

from marshmallow import Schema

from dreidel_odds.engines.approach import MIN_GAMES, Approach, Method, Precision
from dreidel_odds.errors import FieldError
from dreidel_odds.schemas.inputs import Amount, Choice, Count
from dreidel_odds.schemas.request import Fields, Request
from dreidel_odds.schemas.rules import GameRequest

MAX_SAFE_INTEGER = 2**53 - 1
METHOD_FIELDS = ("method", "games", "seed", "precision", "target_margin")


class MethodFields(Schema):
    method = Choice(
        "auto, the default, is exact when that fits the budget and simulated otherwise.",
        get_args(Method),
    )
    games = Count(
        "Games to simulate. By default, a fixed amount of work's worth, and at most a million.",
        MIN_GAMES,
        MAX_SAFE_INTEGER,
    )
    seed = Count("The seed of a simulation; 0 by default.", 0, MAX_SAFE_INTEGER)


class DisplayRequest(MethodFields, GameRequest[Request]):
    """A game whose answer may be asked for only as precisely as a reader needs it."""

    precision = Choice(
        "display stops once the figures are good enough to show a reader, and auto then takes "
        "whichever engine is cheaper. It never does more work than standard, the default. Not "
        "beside a field that sets the number of games.",
        get_args(Precision),
    )

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        for other in ("games", "target_margin"):
            if given.get("precision") == "display" and other in given:
                yield FieldError(
                    "precision",
                    f"display sets the number of games; give it or {other}.",
                    "conflict",
                )


class TargetedRequest(DisplayRequest[Request]):
    """A game whose precision may be given in place of its number of games."""

    target_margin = Amount(
        "Simulate just enough games for every seat's win chance to have this margin, of 1, or "
        "less; auto then takes whichever engine is cheaper. Not with games.",
        0.000001,
        0.05,
        is_chance=True,
    )

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        if "target_margin" in given and "games" in given:
            yield FieldError(
                "target_margin", "Sets the number of games; give it or games.", "conflict"
            )


def approach_of(given: Fields) -> Approach:
    """Without what cannot affect the answer, so that more spellings share a cache entry."""
    chosen = {name: given[name] for name in Approach.__dataclass_fields__ if name in given}
    if chosen.get("fractions") or chosen.get("method") == "exact":
        chosen.update(method="exact", games=None, seed=0, target_margin=None, precision="standard")
    return Approach(**chosen)
