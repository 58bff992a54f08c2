"""The fields that say how the odds should be worked out."""

from dataclasses import asdict
from typing import get_args

from marshmallow import Schema

from dreidel_odds.engines.plan import Approach, Method
from dreidel_odds.engines.simulate.engine import MIN_GAMES
from dreidel_odds.questions.shared.inputs import Choice, Count
from dreidel_odds.questions.shared.request import Fields

MAX_SAFE_INTEGER = 2**53 - 1
_APPROACH_IN_1_0 = ("method", "detail", "games", "seed", "fractions")


class MethodFields(Schema):
    method = Choice(
        "auto, the default, is exact when that fits the budget and simulated otherwise.",
        get_args(Method),
    )
    games = Count(
        "Games to simulate. By default, about half a second's worth and at most a million.",
        MIN_GAMES,
        MAX_SAFE_INTEGER,
    )
    seed = Count("The seed of a simulation; 0 by default.", 0, MAX_SAFE_INTEGER)


def approach_of(given: Fields) -> Approach:
    """Without what cannot affect the answer, so that more spellings share a cache entry."""
    chosen = {name: given[name] for name in Approach.__dataclass_fields__ if name in given}
    if chosen.get("fractions") or chosen.get("method") == "exact":
        chosen.update(method="exact", games=None, seed=0)
    return Approach(**chosen)


def approach_fields(approach: Approach) -> Fields:
    """As a request would give it. A newer field only when used, so that job ids stay the same."""
    return {
        name: value
        for name, value in asdict(approach).items()
        if name in _APPROACH_IN_1_0 or value != getattr(Approach, name)
    }
