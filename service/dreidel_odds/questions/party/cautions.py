"""What is wrong with the best plan that fits, and what would make a good one."""

from collections.abc import Iterator

from dreidel_odds.game.variant import Variant
from dreidel_odds.questions.party.answer import Plan, Tables
from dreidel_odds.questions.party.request import PartyRequest
from dreidel_odds.questions.party.schedule import (
    GOOD_STAKE,
    GOOD_TURNS,
    Seating,
    minutes_for_good_games,
    pieces_for,
)
from dreidel_odds.words import counted

_UNFAIR_SEAT_GAP = 0.08
_TOO_FEW_TURNS = 3


def cautions(request: PartyRequest, stages: list[Seating], plan: Plan) -> Iterator[str]:
    """Nothing for a good plan."""
    if faults := ", and ".join(_faults(plan)):
        yield f"Even the best plan makes a poor game: {faults}."
        yield from _remedies(request, stages, plan)


def _faults(plan: Plan) -> Iterator[str]:
    tables = _tables_of(plan)
    if (gap := max(each.seat_gap.value for each in tables)) > _UNFAIR_SEAT_GAP:
        yield f"the best seat's chance of winning is up to {gap * 100:.0f} points above the worst's"
    if min(map(_turns_before_an_exit, tables)) < _TOO_FEW_TURNS:
        yield f"play usually ends for someone within {_TOO_FEW_TURNS} turns"


def _remedies(request: PartyRequest, stages: list[Seating], plan: Plan) -> Iterator[str]:
    evening, rules = request.evening, request.rules
    if rules.end_at == "first_gimel":
        yield "The first gimel comes within a few spins, so leave out end_at."
        return
    stake = GOOD_STAKE * rules.ante
    games = [tables.variant for tables in _tables_of(plan)]
    if any(min(each.starting_stacks) < stake for each in games):
        in_all = pieces_for(stake, stages, rules)
        yield f"A good game takes {stake:,} pieces each, {in_all:,} in all."
    if rules.has_limit:
        if any(_turns_in(each.longest_game, each) < GOOD_TURNS for each in games):
            yield f"Set a limit that gives everyone {GOOD_TURNS} turns."
    elif (minutes := minutes_for_good_games(request, stages)) > evening.minutes:
        yield f"It takes {counted(minutes, 'minute')} to give everyone {GOOD_TURNS} turns a game."


def _tables_of(plan: Plan) -> list[Tables]:
    return [tables for stage in plan.stages for tables in stage.tables]


def _turns_before_an_exit(tables: Tables) -> float:
    rules = tables.variant
    return _turns_in(tables.first_out_median_minutes / float(rules.clock.minutes_per_spin), rules)


def _turns_in(spins: float, rules: Variant) -> float:
    return spins if rules.is_simultaneous else spins / rules.seats
