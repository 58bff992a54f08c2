"""The ways to play that were found."""

from dataclasses import dataclass
from typing import Annotated, Literal

from dreidel_odds.schemas.answer import (
    Json,
    RulesText,
    ShownVariant,
    Tabular,
)
from dreidel_odds.schemas.rows import Figures, flat_rows

OptionKind = Literal["stake", "dearer_shin", "extra_ante", "speed", "rising_stakes", "timer"]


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
    finish_chance: Annotated[float, "The chance, of 1, that the game ends in time."]
    finish_chance_margin: Annotated[float, "The margin of finish_chance, of 1."]
    finish_chance_if_slow: Annotated[float, "The chance, of 1, if each spin takes 50% longer."]
    finish_chance_if_slow_margin: Annotated[float, "The margin of finish_chance_if_slow, of 1."]


@dataclass(frozen=True)
class Option(Figures, _Offer):
    pass


@dataclass(frozen=True)
class Advice(Tabular):
    assumptions: Annotated[Assumptions, "What the advice takes as given."]
    summary: Annotated[
        str, "What was found among the rules tried, and whether more dreidels would help."
    ]
    suggests_party: Annotated[bool, "Whether so many players had better sit at several tables."]
    options: Annotated[list[Option], "Up to four, of different kinds, the best first."]

    def to_rows(self) -> list[Json]:
        """A row for each option."""
        return flat_rows(self.to_dict()["options"])
