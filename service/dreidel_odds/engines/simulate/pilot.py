"""A short, fixed run that says roughly how long a game is, before real work is spent on it."""

from collections.abc import Callable

import numpy as np

from dreidel_odds.engines.budget import STANDARD, Budget, Meter
from dreidel_odds.engines.memo import Memo
from dreidel_odds.engines.result import Pilot
from dreidel_odds.engines.simulate.games import OVER, deal
from dreidel_odds.engines.simulate.playing import play
from dreidel_odds.engines.simulate.transitions import TransitionTables
from dreidel_odds.game.starts import emptied, levelled, roughly_levelled, shrunk
from dreidel_odds.game.state import SPINS, STACKS
from dreidel_odds.game.table import pieces_in_play
from dreidel_odds.game.traits import Trait, check_pieces, has, is_gamblers_ruin
from dreidel_odds.game.variant import Variant

FEWEST_GAMES, _MOST_GAMES = 64, 256
_WORK_FOR_MORE_GAMES = 2e6
_SEED = np.random.SeedSequence(0)
_USUAL_SHARE, _LARGEST_SHARE = 0.06, 0.4  # of the preparation; the second is for a small budget
_SMALL_STAKE = 10  # payments
# One comeback keeps its whole batch waiting, so each game is priced at this share of one or more.
_COMEBACK_SHARE = 1 / 32

_kept: Memo[Pilot] = Memo(1)


def run_pilot(variant: Variant, budget: Budget, games: int = FEWEST_GAMES) -> Pilot:
    if variant.is_level and is_gamblers_ruin(variant):
        variant = levelled(variant)  # much the same game, whose pilot the calibration can share
    key = variant, games, budget.limits.preparation_work
    return _kept.get(key, lambda: _play(variant, games, budget))


def level_pilot(variant: Variant, budget: Budget, games: int = FEWEST_GAMES) -> Pilot:
    """From a level start, where games mostly last longest.

    It has a say in margins, so a larger budget than the standard one must not change it.
    """
    if budget.limits.preparation_work > STANDARD.preparation_work:
        budget = budget.with_limits(preparation_work=STANDARD.preparation_work)
    return run_pilot(variant if variant.is_level else roughly_levelled(variant), budget, games)


def surer(pilot: Callable[[int], Pilot]) -> Pilot:
    """The fewest games can be a fifth out, so more are played if they are cheap."""
    rough = pilot(FEWEST_GAMES)
    more = int(min(_WORK_FOR_MORE_GAMES / rough.work, _MOST_GAMES))
    return pilot(more) if more > 2 * FEWEST_GAMES else rough


def long_game(variant: Variant, budget: Budget) -> Pilot:
    """The longest kind of game that a sample could miss.

    From a lopsided start that is a comeback, which levels the table. Where pieces go or the stakes
    rise, it may be a game in which no one can pay, and all wait for a shin. And a loaded dreidel
    can send the same pieces round and round until its rarest face falls.
    """
    starts = [variant]
    if not has(variant, Trait.REMOVES_NO_PIECES | Trait.LEVEL_STAKES):
        starts.append(emptied(variant))
    wait = float(1 / min(filter(None, variant.face_chances)))
    games = [Pilot(0, 0, wait, wait), *(level_pilot(start, budget) for start in starts)]
    return Pilot(*map(max, *games))


def allow_for_comebacks(variant: Variant, work: float, budget: Budget) -> float:
    """With 1 piece against 1,000, most of the work lies in games too rare for a pilot to meet."""
    return max(work, level_pilot(variant, budget).work * _COMEBACK_SHARE)


def _play(variant: Variant, count: int, budget: Budget) -> Pilot:
    games, work, reading = deal(variant, count), 0.0, 0.0
    limit = budget.limits.preparation_work
    allowed = min(_USUAL_SHARE * max(limit, STANDARD.preparation_work), _LARGEST_SHARE * limit)
    meter, transitions = Meter(), TransitionTables(variant, budget.limits)
    for cost in play(games, transitions, _SEED):
        work, reading = work + cost.playing, reading + cost.reading
        meter.spend(cost.total)
        budget.watcher(0)
        if meter.spent > allowed:
            break
    is_in = np.arange(-STACKS, games.starters) < games.players[:, None]
    check_pieces(variant, pieces_in_play(np.where(is_in, games.tables, 0)).tolist())
    # Unfinished games count toward the totals only, as in any estimate of a lifetime. If none has
    # ended, a quarter of one is assumed.
    ended = max(0.25, int(np.count_nonzero(games.tiers == OVER)))
    spins, first_out = int(games.tables[:, SPINS].sum()), int(games.first_out.sum())
    pilot = Pilot(*(total / ended for total in (max(work, 1), reading, spins, first_out)))
    if ended >= count / 2:
        return pilot
    pilot, longest = _checked_by_a_smaller_game(variant, pilot, budget), variant.longest_game
    if pilot.spins <= longest:
        return pilot
    # No game outlasts its limit. Slow ones spend much on the passes themselves, so that counts too.
    to_the_limit = min(meter.spent / spins * longest, pilot.work)
    return _times(pilot, longest / pilot.spins)._replace(work=to_the_limit)


def _checked_by_a_smaller_game(variant: Variant, pilot: Pilot, budget: Budget) -> Pilot:
    """For a pilot that ran out of work, and so may guess far too high.

    Length grows at most as the square of the pieces, so the same game with fewer gives a bound.
    """
    few_pieces = _SMALL_STAKE * max(variant.payments) * variant.seats
    scale = max(2, sum(variant.starting_stacks) // few_pieces)
    if (smaller := shrunk(variant, scale)).total_pieces >= variant.total_pieces:
        return pilot
    share = min(1, max(1, run_pilot(smaller, budget).spins) * scale**2 / max(1, pilot.spins))
    return _times(pilot, share)


def _times(pilot: Pilot, factor: float) -> Pilot:
    return Pilot(*(figure * factor for figure in pilot))
