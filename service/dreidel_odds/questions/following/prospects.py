"""The odds at each moment of a game, worked out once and kept in bounded memory.

They depend on the rules, the seed, the budget and the moment alone, so what is kept changes only
the time that an answer takes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import STANDARD, Budget
from dreidel_odds.engines.cache import Cache
from dreidel_odds.engines.plan import snapshot
from dreidel_odds.engines.result import NEVER, Estimate, Floats
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.moment import Moment
from dreidel_odds.game.state import OUT
from dreidel_odds.game.table import winners
from dreidel_odds.game.traits import what_would_end_it
from dreidel_odds.questions.following.course import IDLE_EVENT, Course, Leg, after_spin
from dreidel_odds.questions.following.request import MAX_SPINS

CHANCES, MARGINS, GAMES = range(3)
"""The rows of a moment's *odds*, which have a column for each seat. No games means exact."""

_MORE_THAN_ANY_SEED = 2**80


@dataclass(frozen=True, slots=True)
class Prospect:
    odds: Floats
    spins_left: Estimate
    if_thrown: Mapping[int, Estimate] | None = None

    @property
    def games(self) -> int:
        return int(self.odds[GAMES, 0])

    def win_chance(self, seat: int) -> Estimate:
        """For a seat counted from 0."""
        return Estimate(*self.odds[[CHANCES, MARGINS], seat].tolist())


_moments: Cache[Prospect] = Cache(12, lambda kept: kept.odds.nbytes + 600, share_of_spare=0.1)
_legs: Cache[Floats] = Cache(12, lambda odds: odds.nbytes, share_of_spare=0.15)


class Prospects:
    def __init__(self, course: Course, approach: Approach, budget: Budget) -> None:
        self._course, self._approach, self._spins_done = course, approach, 0

        def watch(share_done: float) -> None:
            budget.watcher((self._spins_done + share_done) / (course.now.spin + 1))

        # A larger chain than the standard budget solves could not be kept for the next step.
        self._budget = replace(budget.at_most(auto_exact_work=STANDARD.exact_work), watcher=watch)

    def at(self, moment: Moment) -> Prospect:
        """Raises OverBudget."""
        work_out = partial(self._work_out, moment)
        return _moments.get(self._moment_key(moment), work_out, self._budget.spare_memory)

    def if_thrown(self, moment: Moment, prospect: Prospect, throw: int) -> Estimate:
        """The spinner's chance after a throw, at a moment with this prospect. Raises OverBudget."""
        (spinner,), (following, _) = moment.throwers, after_spin(moment, (throw,))
        if following.stacks[spinner] == OUT:
            return NEVER
        if prospect.if_thrown and not following.is_over:
            return prospect.if_thrown[throw]
        return self.at(following).win_chance(spinner)

    def throughout(self) -> Floats:
        """The odds at the start, and after each step but the idle ones.

        Raises OverBudget if they do not all fit, however many of them are kept.
        """
        parts, seats = [self.at(self._course.start).odds[None]], len(self._course.now.stacks)
        for leg in self._course.legs:
            along = partial(self._along, leg)
            parts.append(_legs.get(self._leg_key(leg), along, self._budget.spare_memory))
        return np.concatenate([_for_seats(part, seats) for part in parts])

    def are_mostly_kept(self, most_unseen: int) -> bool:
        """Whether the game has been followed, and `throughout` has at most so many steps to go."""
        if self._moment_key(self._course.start) not in _moments:
            return False
        unseen = 0
        for leg in self._course.legs:
            if self._leg_key(leg) not in _legs:
                unseen += sum(self._moment_key(each) not in _moments for each in _new_moments(leg))
            if unseen > most_unseen:
                return False
        return True

    def _moment_key(self, moment: Moment) -> tuple[object, ...]:
        """Readings of the clock that come to the same spins share one."""
        clocks = None if moment.minutes is None else moment.clocks_in_spins()
        return (
            moment.variant,
            moment.cells,
            clocks,
            moment.changes,
            self._approach,
            self._budget.limits,
        )

    def _leg_key(self, leg: Leg) -> tuple[object, ...]:
        return leg.start, leg.steps, self._approach, self._budget.limits

    def _along(self, leg: Leg) -> Floats:
        seats, steps = len(leg.end.stacks), []
        for moment in _new_moments(leg):
            self._spins_done = moment.spin
            steps.append(_for_seats(self.at(moment).odds, seats))
        return np.array(steps).reshape(-1, GAMES + 1, seats)

    def _work_out(self, moment: Moment) -> Prospect:
        budget = self._budget.for_question(is_exacting=False)
        budget.watcher(0)
        odds = np.zeros((GAMES + 1, len(moment.stacks)))
        if won := [seat - 1 for seat in winners(moment.table)]:
            odds[CHANCES, won] = 1 / len(won)
            return Prospect(odds, NEVER)
        if what_would_end_it(position := moment.position()):
            raise OverBudget(f"With the pieces left after spin {moment.spin:,}, it may never end.")
        # With one seed, a position that comes up again would add the same error to luck each time.
        seed = self._approach.seed * (MAX_SPINS + 2) + moment.spin
        seed += moment.changes * _MORE_THAN_ANY_SEED
        seen = snapshot(position, replace(self._approach, seed=seed), budget)
        odds[CHANCES], odds[MARGINS], _ = zip(*seen.win_chances, strict=True)
        odds[GAMES] = seen.games
        if moment.seats_are_alike:
            odds[CHANCES, moment.throwers], odds[MARGINS] = 1 / len(moment.throwers), 0
        return Prospect(odds, seen.spins_left, seen.if_thrown)

    def _refusal(self, spins_that_fit: int) -> OverBudget:
        fitting = f" (the first {spins_that_fit:,} spins fit)" if spins_that_fit else ""
        remedies = {"faces": f"fewer faces{fitting}"}
        if self._approach.games:
            remedies["games"] = "fewer games"
        elif self._approach.precision == "standard" and self._approach.method != "exact":
            remedies["precision"] = "precision=display"
        if self._approach.method == "exact":
            remedies["method"] = "method=auto"
        elif not self._approach.is_exacting:
            remedies["method"] = "method=simulate, which is allowed more work"
        return OverBudget(
            "The odds after every spin are more work than the budget allows.", remedies
        )


def _new_moments(leg: Leg) -> list[Moment]:
    steps = zip(leg.moments(), leg.kinds, strict=True)
    return [moment for moment, kind in steps if kind != IDLE_EVENT]


def _for_seats(odds: Floats, seats: int) -> Floats:
    """With columns of 0 for those who have yet to join."""
    if not (missing := seats - odds.shape[-1]):
        return odds
    return np.concatenate([odds, np.zeros((*odds.shape[:-1], missing))], axis=-1)
