"""Who sits at how many tables, and for how long. It is the same under every plan."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from dreidel_odds.game.clock import as_written
from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.advice.request import MOST_AT_ONE_TABLE
from dreidel_odds.questions.party.request import PartyRequest

GOOD_STAKE = 10  # in antes
GOOD_TURNS = 15  # for each player

_FEWEST_FOR_A_GOOD_GAME = 3
# Everyone plays in the first stage, and most only watch the others. So it has a double share of
# the time, until it is so long that those who go out would mostly watch it too.
_FIRST_STAGE_WEIGHT, _LONG_STAGE_MINUTES = 2, 30


@dataclass(frozen=True)
class Seating:
    """One stage's people, shared out among its tables as evenly as can be."""

    people: int
    tables: int

    @property
    def sizes(self) -> dict[int, int]:
        """The number of tables of each size, the larger first."""
        size, with_one_more = divmod(self.people, self.tables)
        counts = {size + 1: with_one_more, size: self.tables - with_one_more}
        return {size: count for size, count in counts.items() if count}

    @property
    def largest(self) -> int:
        return max(self.sizes)

    def dreidels(self, rules: Variant) -> int:
        return self.people if rules.is_simultaneous else self.tables


def seatings(request: PartyRequest) -> list[Seating]:
    """The stages in order: everyone, and then each stage's winners until one table is left."""
    stages = [_seated(request.people, request)]
    while request.final and (winners := stages[-1].tables) > 1:
        is_final = winners <= MOST_AT_ONE_TABLE
        stages.append(Seating(winners, 1) if is_final else _seated(winners, request))
    return stages


def _seated(people: int, request: PartyRequest) -> Seating:
    """At the fewest tables, but at three where two would leave a final of only two."""
    tables, good = math.ceil(people / request.table_size), _FEWEST_FOR_A_GOOD_GAME
    if request.final and tables == 2 and min(people // good, request.evening.dreidels) >= good:
        tables = good
    return Seating(people, tables)


def least_minutes(request: PartyRequest, stages: list[Seating]) -> Fraction:
    """The shortest evening that has room for every stage and the changeovers between them."""
    return _changeovers(request, stages) + sum(_least_for(stage, request.rules) for stage in stages)


def minutes_for_good_games(request: PartyRequest, stages: list[Seating]) -> int:
    """An evening so long that `minutes_of` leaves every stage `GOOD_TURNS` for each player."""
    first, *later = (_minutes_for(GOOD_TURNS, stage, request.rules) for stage in stages)
    favoured = max(first, min(_FIRST_STAGE_WEIGHT * first, _LONG_STAGE_MINUTES)) if later else first
    return math.ceil(favoured + sum(later) + _changeovers(request, stages))


def pieces_for(stake: int, stages: list[Seating], rules: Variant) -> int:
    """Every table of every stage has its own."""
    return sum(stage.people * stake + stage.tables * rules.starting_pot for stage in stages)


def minutes_of(request: PartyRequest, stages: list[Seating]) -> list[float]:
    """Whole minutes for each stage, by the size of its tables, but no more than a limit takes."""
    minutes = [_least_for(stage, request.rules) for stage in stages]

    def minutes_a_seat(stage: int) -> Fraction:
        is_favoured = stage == 0 and minutes[stage] < _LONG_STAGE_MINUTES
        return minutes[stage] / stages[stage].largest / (_FIRST_STAGE_WEIGHT if is_favoured else 1)

    def could_use_more(stage: int) -> bool:
        rules = replace(request.rules, players=stages[stage].largest)
        return minutes[stage] < rules.longest_game * rules.clock.minutes_per_spin

    spare = as_written(request.evening.minutes) - least_minutes(request, stages)
    for _ in range(math.floor(spare)):
        if growing := list(filter(could_use_more, range(len(stages)))):
            minutes[min(growing, key=minutes_a_seat)] += 1
    return list(map(float, minutes))


def _least_for(stage: Seating, rules: Variant) -> Fraction:
    """Enough for everyone to spin once."""
    if rules.time_limit_minutes:
        return as_written(rules.time_limit_minutes)
    return Fraction(_minutes_for(1, stage, rules))


def _minutes_for(turns: int, stage: Seating, rules: Variant) -> int:
    spins_a_round = 1 if rules.is_simultaneous else stage.largest
    return math.ceil(turns * spins_a_round * rules.clock.minutes_per_spin)


def _changeovers(request: PartyRequest, stages: list[Seating]) -> Fraction:
    return (len(stages) - 1) * as_written(request.changeover_minutes)
