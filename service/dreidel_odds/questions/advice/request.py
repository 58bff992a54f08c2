"""What a family asks for, and what it has."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from dreidel_odds.engines.approach import Approach
from dreidel_odds.errors import FieldError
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
from dreidel_odds.schemas.inputs import Amount, Count
from dreidel_odds.schemas.method import DisplayRequest, approach_of
from dreidel_odds.schemas.request import Fields, Request

MAX_DREIDELS_AT_HAND = 1_000
MOST_AT_ONE_TABLE = 10
"""More wait too long for a turn, so the advice points to a party, whose final seats no more."""

_HARSH_TURNS, _HARSH_PART_OF_THE_MINUTES = 10, 5

_OWN_FIELDS = ("minutes", "min_finish_chance", "max_total_pieces", "dreidels")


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
        spins_a_round = 1 if rules.is_simultaneous else rules.seats
        return min(self.spins // _HARSH_PART_OF_THE_MINUTES, _HARSH_TURNS * spins_a_round)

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
