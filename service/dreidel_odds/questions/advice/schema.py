"""What a family asks for and what it has, and the ways to play that were found."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from dreidel_odds.engines.approach import Approach
from dreidel_odds.errors import FieldError
from dreidel_odds.game.describe import as_called
from dreidel_odds.game.presets import PRESETS
from dreidel_odds.game.resolve import merge, require_an_end
from dreidel_odds.game.variant import (
    FIELDS,
    MAX_MINUTES,
    MAX_PIECES,
    MAX_SPIN_LIMIT,
    MAX_TOTAL_PIECES,
    POSITION_FIELDS,
    Variant,
)
from dreidel_odds.schemas.answer import Json, RulesText, ShownVariant, Tabular
from dreidel_odds.schemas.inputs import Amount, Count
from dreidel_odds.schemas.request import Fields, Request
from dreidel_odds.schemas.rows import Figures, flat_rows
from dreidel_odds.schemas.rules import DisplayRequest, approach_of

MAX_DREIDELS_AT_HAND = 1_000
MOST_AT_ONE_TABLE = 10
"""More wait too long for a turn, so the advice points to a party, whose final seats no more."""

_HARSH_TURNS, _HARSH_PART_OF_THE_MINUTES = 10, 5

_OWN_FIELDS = ("minutes", "min_finish_chance", "max_total_pieces", "dreidels")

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


@dataclass(frozen=True)
class AdviceRequest:
    rules: Variant
    fixed: tuple[str, ...]
    """The fields of `rules` that the asker chose."""
    approach: Approach
    minutes: float
    min_finish_chance: float = 0.9
    max_total_pieces: int | None = None
    dreidels: int = 1
    earliest_exit: float = 0
    """The spins for which everyone must stay in, in half of the games. A timer need not."""

    @property
    def spins(self) -> int:
        """As many as there is time for."""
        return self.rules.clock.spins_within(self.minutes)

    def harsh_spins(self, rules: Variant) -> int:
        """A game is harsh if it typically puts someone out within this many."""
        return min(self.spins // _HARSH_PART_OF_THE_MINUTES, _HARSH_TURNS * rules.spins_a_round)

    @property
    def limit_settles_it(self) -> bool:
        return self.rules.longest_game <= self.spins

    def has_dreidels_for(self, rules: Variant) -> bool:
        return not rules.is_simultaneous or self.dreidels >= rules.seats

    @property
    def is_a_crowd(self) -> bool:
        return self.rules.seats > MOST_AT_ONE_TABLE

    @property
    def stakes(self) -> range:
        """The pieces that each player may start with."""
        to_share = (self.max_total_pieces or 10**9) - self.rules.starting_pot
        most = min(MAX_PIECES, to_share // self.rules.seats)
        if "pieces" in self.fixed:
            pieces = self.rules.starting_stacks[0]
            return range(pieces, min(pieces, most) + 1)
        return range(self.rules.least_stake, most + 1)


class SearchRequestSchema(DisplayRequest[Request]):
    """What any search for rules that fit the time is given."""

    minutes = Amount("The minutes that you have.", 0, MAX_MINUTES, above=True, required=True)
    min_finish_chance = Amount(
        "The least chance, of 1, of finishing in time; 0.9 by default.",
        0,
        1,
        above=True,
        is_chance=True,
    )
    max_total_pieces = Count(
        "The pieces that there are, any opening_pot included.", 1, MAX_TOTAL_PIECES
    )

    class Meta:
        exclude = ("method", "games", *POSITION_FIELDS)

    def rule_fields(self, given: Fields) -> Fields:
        """The stake is the search's to choose, so a preset's must not clash with a large ante."""
        return {"pieces": MAX_PIECES} | super().rule_fields(given)

    def variant(self, given: Fields) -> Variant:
        """Rules that might never end will do, since a timer is always offered."""
        rules = merge(self.rule_fields(given))
        require_an_end(replace(rules, time_limit_minutes=given["minutes"]))
        return rules

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        clashes = list(super().conflicts(given, unreadable))
        yield from clashes
        if clashes or not unreadable.isdisjoint(self.fields):
            return
        request = self.search_of(merge(self.rule_fields(given)), given)
        if not 1 <= request.spins <= MAX_SPIN_LIMIT:
            yield FieldError(
                "minutes", f"Must allow 1 to {MAX_SPIN_LIMIT:,} spins at this pace.", "out_of_range"
            )
        if (request.rules.time_limit_minutes or 0) > request.minutes:
            yield FieldError(
                "time_limit_minutes", "Must be at most the minutes that you have.", "out_of_range"
            )
        yield from self.shortages(request)

    def shortages(self, request: AdviceRequest) -> Iterator[FieldError]:
        """What there is too little of, where that is a reason to refuse."""
        yield from ()

    def search_of(self, rules: Variant, given: Fields) -> AdviceRequest:
        # A loan goes over a preset's `out_when`, as a stake goes over its `pieces`.
        from_preset = PRESETS[given.get("preset", "classic")].fields.keys() - {"pieces", "out_when"}
        fixed = (from_preset | given.keys()) & FIELDS.keys() - {"players"}
        own = {name: given[name] for name in _OWN_FIELDS if name in given}
        approach = replace(approach_of(given), ties=True)
        return AdviceRequest(rules, tuple(sorted(fixed)), approach, **own)


class AdviceRequestSchema(SearchRequestSchema[AdviceRequest]):
    dreidels = Count("The dreidels that you have; 1 by default.", 1, MAX_DREIDELS_AT_HAND)

    def shortages(self, request: AdviceRequest) -> Iterator[FieldError]:
        rules = request.rules
        if not request.stakes:
            needed = request.stakes.start * rules.seats + rules.starting_pot
            yield FieldError(
                "max_total_pieces", f"These players need at least {needed:,}.", "out_of_range"
            )
        if not request.has_dreidels_for(rules):
            yield FieldError(
                "dreidels",
                f"Spinning at once needs one each: at least {rules.seats}.",
                "out_of_range",
            )

    def build(self, given: Fields) -> AdviceRequest:
        return self.search_of(self.variant(given), given)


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
