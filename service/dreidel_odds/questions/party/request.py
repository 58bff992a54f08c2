"""Who is coming, for how long, and what there is to play with."""

from dataclasses import dataclass

from dreidel_odds.game.variant import MAX_MINUTES, POSITION_FIELDS, Variant
from dreidel_odds.questions.advice.request import (
    MAX_DREIDELS_AT_HAND,
    AdviceRequest,
    SearchRequestSchema,
)
from dreidel_odds.schemas.inputs import Amount, Count, Switch
from dreidel_odds.schemas.request import Fields

LARGEST_TABLE = 12

_OWN_FIELDS = ("people", "table_size", "final", "changeover_minutes")


@dataclass(frozen=True)
class PartyRequest:
    evening: AdviceRequest
    """The rules, and the minutes, the chance and the supplies for all the tables together."""
    people: int
    table_size: int = 6
    final: bool = True
    changeover_minutes: float = 2.0

    @property
    def rules(self) -> Variant:
        return self.evening.rules


class PartyRequestSchema(SearchRequestSchema[PartyRequest]):
    people = Count("Everyone who plays.", 3, 500, required=True)
    table_size = Count(
        "The most at a table; 6 by default. A final may seat up to 10.", 3, LARGEST_TABLE
    )
    dreidels = Count("The dreidels that you have; enough by default.", 1, MAX_DREIDELS_AT_HAND)
    final = Switch("Whether the winners play on until one is left; true by default.")
    changeover_minutes = Amount(
        "The minutes between two stages, to settle ties and change seats; 2 by default.",
        0,
        MAX_MINUTES,
    )

    class Meta:
        exclude = ("method", "games", "players", *POSITION_FIELDS)

    def build(self, given: Fields) -> PartyRequest:
        evening = self.search_of(self.variant(given), {"dreidels": MAX_DREIDELS_AT_HAND} | given)
        return PartyRequest(evening, **{name: given[name] for name in _OWN_FIELDS if name in given})
