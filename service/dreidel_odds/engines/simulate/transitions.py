"""A tier's *transition table*: its free play, and the martingales that follow from that.

One saves time and noise, and no value depends on having it. A tier whose transitions would take too
much work or memory gets fewer, or none, and more of its spins go to the scalar rule.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.budget import Limits, Meter
from dreidel_odds.engines.memo import Memo
from dreidel_odds.engines.simulate import costs
from dreidel_odds.engines.simulate.free_play import (
    PASSES_THE_CAP,
    Dreidel,
    count_outcomes,
    tabulate,
)
from dreidel_odds.engines.simulate.games import Pass
from dreidel_odds.engines.simulate.martingales import (
    Martingales,
    derive,
    least_work_to_derive,
    solve_poisson,
)
from dreidel_odds.engines.simulate.walking import BYTES_A_STATE, NO_WALK, Walk, walk_from
from dreidel_odds.errors import OverBudget
from dreidel_odds.game.state import Rules
from dreidel_odds.game.stretches import count_phases
from dreidel_odds.game.table import rules_of, throw_chances
from dreidel_odds.game.traits import STAKES, Trait, has
from dreidel_odds.game.variant import Variant

_MOST_WORK_A_TIER, _MOST_BYTES_A_TIER, _BYTES_FOR_ALL_TIERS = 2**27, 2**19, 2**25
"""The second also keeps the number of a walk's row within the 16 bits in which it is noted."""
_MOST_ENTRIES = 250_000  # deriving martingales takes some 50 bytes for each, for a moment
_MARTINGALE_BYTES = 48  # for each state and player
_PAYMENTS_OF_HEADROOM = 20
_NEGLIGIBLE_RATE, _SHARE_FOR_THE_CAP = 1e-8, 0.1
_SMALL_GAME = 128  # pieces


class TransitionTable(NamedTuple):
    cap: int
    """The largest pot that it covers."""
    walk: Walk
    martingales: Martingales | None = None
    is_complete: bool = False
    """Whether there are martingales, and a pot under the cap all but never passes it."""


NO_TRANSITIONS = TransitionTable(-1, NO_WALK)


class _Tier(NamedTuple):
    """All that a tier's transition table depends on."""

    rules: Rules
    players: int
    dreidel: Dreidel
    pieces: int
    work: int
    memory: int
    """These two are the most that it may take."""

    @property
    def largest_stake(self) -> int:
        return int(max(getattr(self.rules, stake) for stake in STAKES))

    @property
    def usual_cap(self) -> int:
        return self.players * self.rules.ante + _PAYMENTS_OF_HEADROOM * self.largest_stake

    @property
    def entries_a_state(self) -> int:
        return count_outcomes(self.rules, self.players, self.dreidel) * self.players

    def entries_up_to(self, cap: int) -> int:
        return (cap + 1) * count_phases(self.rules, self.players) * self.entries_a_state

    def largest_cap(self, states: float) -> int:
        return int(states / count_phases(self.rules, self.players)) - 1


_kept: Memo[TransitionTable] = Memo(
    20,
    lambda kept: kept.walk.nbytes + (kept.martingales.by_place.nbytes if kept.martingales else 0),
)


class TransitionTables:
    """Makes each tier's when a game first gets there, and holds it for the next batch."""

    def __init__(self, variant: Variant, limits: Limits) -> None:
        self.variant = variant
        self._dreidel = tuple((throw, float(p)) for throw, p in throw_chances(variant).items())
        self._has_free_play = has(variant, Trait.FREE_PLAY)
        self._held: dict[tuple[object, ...], TransitionTable] = {}
        # Sizes are rounded to powers of two, so that games of about one size share transitions.
        self._pieces = max(_SMALL_GAME, 2 * _power_of_two(variant.total_pieces))
        levels = rules_of(variant).most_doublings + 1
        tiers = levels * max(len(variant.seats_in) - variant.fewest_players + 1, 1)
        self._work = min(_power_of_two(limits.preparation_work / tiers), _MOST_WORK_A_TIER)
        self._memory = min(_power_of_two(_BYTES_FOR_ALL_TIERS / tiers), _MOST_BYTES_A_TIER)

    def for_walking(self, this_pass: Pass) -> TransitionTable:
        return self._get(_for_walking, this_pass)

    def with_martingales(self, this_pass: Pass) -> TransitionTable:
        return self._get(_with_martingales, this_pass)

    def _get(self, make: Callable[[_Tier], TransitionTable], this_pass: Pass) -> TransitionTable:
        if not self._has_free_play:
            return NO_TRANSITIONS
        if (key := (make, this_pass.free_rules, this_pass.players)) not in self._held:
            sizes = self._pieces, self._work, self._memory
            tier = _Tier(this_pass.free_rules, this_pass.players, self._dreidel, *sizes)
            self._held[key] = _kept.get((make, tier), lambda: make(tier))
        return self._held[key]


def _for_walking(tier: _Tier) -> TransitionTable:
    affordable = tier.work / (costs.TABLE_ENTRY * tier.entries_a_state)
    states = min(tier.memory / BYTES_A_STATE, affordable)
    cap = min(4 * tier.usual_cap, tier.pieces, tier.largest_cap(states))
    if tier.rules.simultaneous or cap < 0:
        return NO_TRANSITIONS
    free_play = tabulate(tier.rules, tier.players, tier.dreidel, cap, Meter())
    walk = walk_from(free_play, tier.rules)
    return TransitionTable(cap, walk) if len(walk) else NO_TRANSITIONS


def _with_martingales(tier: _Tier) -> TransitionTable:
    """The cap rises until the pot all but never passes it, or for as long as that is affordable.

    Martingales hold under any cap. They only miss the noise of the spins beyond it.
    """
    rules, players, meter = tier.rules, tier.players, Meter(tier.work)
    highest = tier.pieces + players * (rules.ante + tier.largest_stake)
    fitting = tier.memory / (BYTES_A_STATE + _MARTINGALE_BYTES * players)
    largest = min(highest, tier.largest_cap(min(fitting, _MOST_ENTRIES / tier.entries_a_state)))
    cap = min(tier.usual_cap, highest)
    if (
        not rules.simultaneous
        and least_work_to_derive(tier.entries_up_to(cap), players) > tier.work
    ):
        return NO_TRANSITIONS
    with suppress(OverBudget):
        while cap <= largest:
            free_play = tabulate(rules, players, tier.dreidel, cap, meter)
            passing = np.where(free_play.verdicts == PASSES_THE_CAP, free_play.chances, 0)
            _, rate = solve_poisson(free_play, passing.sum(axis=1, keepdims=True), meter)
            is_complete = cap == highest or bool(rate.max() <= _NEGLIGIBLE_RATE)
            if is_complete or cap == largest or meter.spent > _SHARE_FOR_THE_CAP * tier.work:
                walk = walk_from(free_play, rules)
                if not (len(walk) or rules.simultaneous):
                    break
                martingales = derive(free_play, not rules.simultaneous, meter)
                return TransitionTable(cap, walk, martingales, is_complete)
            cap = min(cap + cap // 2, largest)
    return NO_TRANSITIONS


def _power_of_two(amount: float) -> int:
    """The largest that is no more than this, and at least 1."""
    return 1 << int(amount / 2).bit_length()
