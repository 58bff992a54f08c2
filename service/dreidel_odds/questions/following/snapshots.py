"""The odds at each moment of a game, worked out once and kept in bounded memory.

They depend on the rules, the seed, the limits and the moment alone, so what is kept changes only
the time that an answer takes.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import STANDARD, Budget
from dreidel_odds.engines.cache import Cache
from dreidel_odds.engines.plan import snapshot
from dreidel_odds.engines.result import NEVER, Estimate, Floats
from dreidel_odds.engines.simulate.snapshot import Snapshot
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.moment import Moment, as_foreseen
from dreidel_odds.game.state import OUT
from dreidel_odds.game.traits import what_would_end_it
from dreidel_odds.questions.following.course import (
    IDLE_EVENT,
    SPIN_AND_DRIFT,
    Course,
    Leg,
    after_spin,
    widened,
)
from dreidel_odds.questions.following.events import MAX_EVENTS, MAX_SPINS

CHANCES, MARGINS, GAMES = range(3)
"""The rows of a snapshot as an array, which has a column for each seat. No games means exact."""

_MORE_THAN_ANY_SEED = 2**80

_snapshots: Cache[Snapshot] = Cache(16, lambda kept: 600 + 130 * len(kept.win_chances), 0.1)
_legs: Cache[Floats] = Cache(12, lambda odds: odds.nbytes, 0.15)
_as_foreseen = lru_cache(1024)(as_foreseen)


class Occasion(NamedTuple):
    """A moment with its place in the game, which decides its seed.

    With one seed, a position that came up again would add the same error to luck each time.
    """

    moment: Moment
    spin: int
    changes: int

    @classmethod
    def of(cls, moment: Moment) -> "Occasion":
        return cls(moment, moment.spin, moment.changes)

    @classmethod
    def foreseen(cls, moment: Moment, throws: tuple[int, ...]) -> "Occasion":
        """After these throws, in the game that this moment's odds are of."""
        if not moment.may_leave_its_position:
            return cls.of(after_spin(moment, throws)[0])
        return cls(_as_foreseen(moment, throws), moment.spin + 1, MAX_EVENTS + 1)


def occasions_in(leg: Leg) -> Iterator[Occasion]:
    """Those that a history needs."""
    for before, move, effect, after in leg.retraced():
        if effect == SPIN_AND_DRIFT:
            yield Occasion.foreseen(before, move)  # type: ignore[arg-type]
        if effect != IDLE_EVENT:
            yield Occasion.of(after)


class Snapshots:
    """Each method that works one out raises OverBudget if that one alone is too much."""

    def __init__(self, approach: Approach, budget: Budget) -> None:
        self.approach = approach
        # A larger chain than the standard budget solves could not be kept for the next moment.
        self.budget = budget.at_most(auto_exact_work=STANDARD.exact_work).quiet()
        self._watcher = budget.watcher

    def at(self, occasion: Occasion) -> Snapshot:
        moment = occasion.moment
        if won := moment.winners:
            seats = range(1, len(moment.stacks) + 1)
            return Snapshot([Estimate((seat in won) / len(won), 0.0) for seat in seats], NEVER)
        work_out = partial(self._work_out, occasion)
        return _snapshots.get(self._key(occasion), work_out, self.budget.spare_memory)

    def if_thrown(self, moment: Moment, present: Snapshot, throw: int) -> Estimate:
        """The spinner's chance after a throw."""
        (spinner,), following = moment.throwers, Occasion.foreseen(moment, (throw,))
        if following.moment.stacks[spinner] == OUT:
            return NEVER
        if present.if_thrown and not following.moment.is_over:
            return present.if_thrown[throw]
        return self.at(following).win_chances[spinner]

    def throughout(self, course: Course) -> Floats:
        """At the start, and on each occasion after it."""
        parts = [self._as_array([Occasion.of(course.start)], len(course.start.stacks))]
        for done, leg in enumerate(course.legs):
            self._watcher(done / len(course.legs))
            work_out = partial(self._as_array, occasions_in(leg), len(leg.end.stacks))
            parts.append(_legs.get(self._leg_key(leg), work_out, self.budget.spare_memory))
        return np.concatenate([widened(part, len(course.now.stacks)) for part in parts])

    def are_mostly_kept(self, legs: Iterable[Leg], most_missing: int) -> bool:
        """Whether the game has been followed here. If not, it looks no further than it must."""
        missing = 0
        for index, leg in enumerate(legs):
            if not index and self._is_missing(Occasion.of(leg.start)):
                return False
            if self._leg_key(leg) not in _legs:
                missing += sum(map(self._is_missing, occasions_in(leg)))
            if missing > most_missing:
                return False
        return True

    def refusal(self, subject: str) -> OverBudget:
        """Of many snapshots together."""
        approach, remedies = self.approach, {}
        if approach.games:
            remedies["games"] = "fewer games"
        elif approach.precision == "standard" and approach.method != "exact":
            remedies["precision"] = "precision=display"
        if approach.method == "exact":
            remedies["method"] = "method=auto"
        elif not approach.is_exacting:
            remedies["method"] = "method=simulate, which is allowed more work"
        return OverBudget(f"{subject} more work than the budget allows.", remedies)

    def _is_missing(self, occasion: Occasion) -> bool:
        return not occasion.moment.is_over and self._key(occasion) not in _snapshots

    def _key(self, occasion: Occasion) -> tuple[object, ...]:
        """Readings of the clock that come to the same spins share one."""
        moment, *place = occasion
        game = moment.variant, moment.cells, moment.countdown
        return *game, *place, self.approach, self.budget.limits

    def _leg_key(self, leg: Leg) -> tuple[object, ...]:
        return leg.start, leg.moves, self.approach, self.budget.limits

    def _as_array(self, occasions: Iterable[Occasion], seats: int) -> Floats:
        found = list(map(self.at, occasions))
        odds = np.zeros((len(found), GAMES + 1, seats))
        for row, each in zip(odds, found, strict=True):
            chances, margins, _ = zip(*each.win_chances, strict=True)
            row[:, : len(chances)] = chances, margins, (each.games,) * len(chances)
        return odds

    def _work_out(self, occasion: Occasion) -> Snapshot:
        moment, spin, changes = occasion
        if what_would_end_it(position := moment.position()):
            raise OverBudget(f"With the pieces left after spin {spin:,}, it may never end.")
        seed = self.approach.seed * (MAX_SPINS + 2) + spin + changes * _MORE_THAN_ANY_SEED
        # Each has a counter of its own, so that it is the same whatever came before it.
        budget = self.budget.for_question(is_exacting=False)
        found = snapshot(position, replace(self.approach, seed=seed), budget)
        if not moment.seats_are_alike:
            return found
        equal = Estimate(1 / len(moment.throwers), 0.0)
        return found._replace(win_chances=[NEVER if n == OUT else equal for n in moment.stacks])
