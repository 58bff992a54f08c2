"""The ways to play that were found."""

from dataclasses import dataclass
from typing import Annotated, Literal

from dreidel_odds.game.describe import as_called
from dreidel_odds.game.variant import Variant
from dreidel_odds.schemas.answer import (
    Json,
    RulesText,
    ShownVariant,
    Tabular,
)
from dreidel_odds.schemas.rows import Figures, flat_rows

OptionKind = Literal[
    "stake", "dearer_shin", "extra_ante", "speed", "rising_stakes", "timer", "lending"
]
TIMED_KINDS: tuple[OptionKind, ...] = ("timer", "lending")
"""A timer ends these, or the family's own limit. They are offered wherever the rules allow."""
_NAMES: dict[OptionKind, str] = {
    "stake": "your own rules",
    "dearer_shin": "a dearer shin",
    "extra_ante": "extra antes",
    "speed": "Speed Dreidel",
    "rising_stakes": "rising stakes",
    "timer": "a timer",
    "lending": "lending",
}


def name_of(kind: OptionKind, rules: Variant) -> str:
    is_their_limit = kind == "timer" and not rules.time_limit_minutes
    return "your own limit" if is_their_limit else as_called(_NAMES[kind], rules)


@dataclass(frozen=True)
class Assumptions:
    players: Annotated[int, "Players."]
    minutes: Annotated[float, "The minutes available."]
    min_finish_chance: Annotated[float, "The least chance, of 1, of finishing in time."]
    max_total_pieces: Annotated[int | None, "The pieces available; null for plenty."]
    dreidels: Annotated[int, "The dreidels available."]
    seconds_per_spin: Annotated[float, "The seconds that a throw takes."]
    bad_spin_chance: Annotated[float, "The share of throws, of 1, that are thrown again."]
    fixed: Annotated[tuple[str, ...], "The rule fields that the search left as given."]


@dataclass(frozen=True)
class _Offer:
    kind: Annotated[OptionKind, "What this option changes."]
    variant: ShownVariant
    rules_text: RulesText
    is_harsh: Annotated[
        bool,
        "Whether someone is typically out within a fifth of the minutes or ten turns each, "
        "whichever is sooner.",
    ]
    finish_chance: Annotated[float, "The chance, of 1, that the game ends in time."]
    finish_chance_margin: Annotated[float, "The margin of finish_chance, of 1."]
    finish_chance_if_slow: Annotated[float, "The chance, of 1, if each spin takes 50% longer."]
    finish_chance_if_slow_margin: Annotated[float, "The margin of finish_chance_if_slow, of 1."]
    someone_empty_handed_chance: Annotated[
        float, "The chance, of 1, that a seat ends with nothing."
    ]
    someone_empty_handed_chance_margin: Annotated[float, "The margin of that, of 1."]
    tie_chance: Annotated[float, "The chance, of 1, that two or more share the win."]
    tie_chance_margin: Annotated[float, "The margin of tie_chance, of 1."]


@dataclass(frozen=True)
class Option(Figures, _Offer):
    pass


@dataclass(frozen=True)
class Advice(Tabular):
    assumptions: Annotated[Assumptions, "What the advice takes as given."]
    summary: Annotated[
        str, "What was found, why other rules were not, and whether more dreidels would help."
    ]
    suggests_party: Annotated[bool, "Whether so many players had better sit at several tables."]
    tie_break: Annotated[str, "How a tie is settled, under any option."]
    options: Annotated[list[Option], "Up to five, of different kinds, the best first."]

    def to_rows(self) -> list[Json]:
        """A row for each option."""
        return flat_rows(self.to_dict()["options"])
