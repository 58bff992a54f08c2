"""Why no plan can fit, and what would."""

import math
from collections.abc import Iterator

from dreidel_odds.game.clock import as_written
from dreidel_odds.questions.party.request import LARGEST_TABLE, PartyRequest
from dreidel_odds.questions.party.schedule import GOOD_STAKE, Seating, least_minutes, pieces_for
from dreidel_odds.words import counted


def shortages(request: PartyRequest, stages: list[Seating]) -> Iterator[str]:
    """A sentence for each. With none, there is at least a plan on timers."""
    evening, rules = request.evening, request.rules
    if (dreidels := stages[0].dreidels(rules)) > evening.dreidels:
        yield _too_few_dreidels(request, dreidels)
    if (minutes := least_minutes(request, stages)) > as_written(evening.minutes):
        needs = "your timer" if rules.time_limit_minutes else "everyone to spin once"
        if len(stages) > 1:
            needs += f" in each of {len(stages)} stages, with the changeovers"
        fits_alone = least_minutes(request, stages[:1]) <= as_written(evening.minutes)
        otherwise = "; one stage with no final would fit" if fits_alone else ""
        yield f"It takes {counted(float(minutes), 'minute')} for {needs}{otherwise}."
    if evening.max_total_pieces is not None:
        stake = rules.starting_stacks[0] if "pieces" in evening.fixed else rules.least_stake
        if pieces_for(stake, stages, rules) > evening.max_total_pieces:
            yield _too_few_pieces(request, stages, stake)


def _too_few_pieces(request: PartyRequest, stages: list[Seating], stake: int) -> str:
    rules, good_stake = request.rules, GOOD_STAKE * request.rules.ante
    least, enough = (pieces_for(each, stages, rules) for each in (stake, good_stake))
    better = f", but {enough:,} for a good game with {good_stake:,} each" if enough > least else ""
    return f"It takes {least:,} pieces to start everyone at every table with {stake:,}{better}."


def _too_few_dreidels(request: PartyRequest, needed: int) -> str:
    if request.rules.is_simultaneous:
        return f"It takes {needed} dreidels for everyone to spin at once."
    have = request.evening.dreidels
    size = math.ceil(request.people / have)
    otherwise = f"; with {have}, tables of {size} would do" if size <= LARGEST_TABLE else ""
    return f"It takes {needed} dreidels for tables of up to {request.table_size}{otherwise}."
