"""A real game between two spins, and the spin that takes it on.

A table is enough for a game that only spins can change. At a real one there are also events (see
`events.py`), and those need a little more to be remembered.
"""

from collections.abc import Set
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game.clock import as_written
from dreidel_odds.game.spin import act, begin_spin, finish_spin
from dreidel_odds.game.state import (
    AT_LIMIT,
    CLOSER,
    FACE,
    GIMEL,
    ONE_LEFT,
    OUT,
    SPINS,
    STACKS,
    STATUS,
    TURN,
    UNLIMITED,
    Rules,
    Table,
    Throws,
)
from dreidel_odds.game.table import (
    close_the_round,
    opening_table,
    playing_order,
    rules_of,
    variant_at,
)
from dreidel_odds.game.variant import MAX_SPINS_PLAYED, MAX_TOTAL_PIECES, Variant
from dreidel_odds.jit.compiling import kernel

Gains = NDArray[np.int32]
"""A row for each throw, with what each face would have gained on it."""

_MOST_DOUBLINGS = MAX_TOTAL_PIECES.bit_length()  # however many pieces are brought in
_MORE_SPINS_THAN_ANY_GAME = 2**32


class Clocks(NamedTuple):
    """In spins, as a position's `spin_limit` and `spins_played` have them."""

    left: int | None
    played: int


class Moment(NamedTuple):
    """Seats count from 0."""

    variant: Variant
    cells: tuple[int, ...]
    """Those of its table."""
    yet_to_spin: tuple[int, ...] = ()
    """Under `each_round`, the seats that have not spun since the last ante."""
    absent: tuple[int, ...] = ()
    """The seats that were out from the start, and have not come in since."""
    spinner: int | None = None
    """The seat that spun last."""
    minutes: Fraction | None = None
    """On the real clock, if the game has one."""
    ended_by: str | None = None
    """In words, an ending that a loan cannot undo."""
    changes: int = 0
    """The events since the last spin that made a difference to the game."""

    @property
    def table(self) -> Table:
        return np.array(self.cells, np.int64)

    @property
    def spin(self) -> int:
        return self.cells[SPINS]

    @property
    def stacks(self) -> tuple[int, ...]:
        return self.cells[STACKS:]

    @property
    def is_over(self) -> bool:
        return self.cells[STATUS] >= ONE_LEFT

    @property
    def throwers(self) -> list[int]:
        """The seats that throw in the next spin, in seat order: no one once the game is over."""
        if self.is_over:
            return []
        if not self.variant.is_simultaneous:
            return [self.cells[TURN]]
        return [seat for seat, stack in enumerate(self.stacks) if stack != OUT]

    @property
    def seats_are_alike(self) -> bool:
        """Nothing tells apart those who are in, so each wins exactly as often."""
        return self.variant.is_simultaneous and len({*self.stacks} - {OUT}) == 1

    @property
    def rules(self) -> Rules:
        variant, rules = self.variant, rules_of(self.variant)
        if variant.end_at == "first_out":
            rules = rules._replace(fewest_players=len(self.stacks) - len(self.absent))
        if variant.double_stakes_minutes:
            rules = rules._replace(most_doublings=_MOST_DOUBLINGS)
        if self.minutes is None:
            return rules
        # Spins must not move a real clock. So each doubling is said to take more of them than any
        # game has, and as many are said to be played as give the stakes that the clock calls for.
        doubled = min(self.clocks_in_spins().played // rules.doubling_spins, _MOST_DOUBLINGS)
        return rules._replace(
            spin_limit=variant.spin_limit or UNLIMITED,
            doubling_spins=_MORE_SPINS_THAN_ANY_GAME,
            spins_before=doubled * _MORE_SPINS_THAN_ANY_GAME,
        )

    def position(self) -> Variant:
        """The same rules, under way from here, with the limits counted down."""
        position = variant_at(self.variant, self.table, self.rules)
        if self.minutes is None:
            return position
        spins_left, spins_played = self.clocks_in_spins()
        played = min(spins_played, MAX_SPINS_PLAYED)
        return replace(position, spin_limit=spins_left, spins_played=played)

    def clocks_in_spins(self) -> Clocks:
        """Those that leave as long to the end, and to the next doubling, as the real clock does."""
        variant, minutes = self.variant, self.minutes or 0
        limits, played = [variant.spin_limit - self.spin] if variant.spin_limit else [], 0
        if variant.time_limit_minutes:
            limits.append(self._spins_within(as_written(variant.time_limit_minutes) - minutes))
        if variant.double_stakes_minutes and (spins := variant.doubling_spins):
            period = as_written(variant.double_stakes_minutes)
            doubled, since = divmod(minutes + period * variant.spins_played / spins, period)
            next_doubling = (doubled + 1) * spins
            played = next_doubling - self._spins_within(period - since)
        return Clocks(min(limits, default=None), played)

    def with_table(self, table: Table, yet_to_spin: Set[int]) -> "Moment":
        """Given a table that is fully settled."""
        waiting: tuple[int, ...] = ()
        if self.variant.extra_ante == "each_round":
            close_the_round(table, yet_to_spin)
            waiting = tuple(seat for seat in playing_order(table) if seat in yet_to_spin)
        cells = tuple(table.tolist())
        ended_by = "its limit" if cells[STATUS] == AT_LIMIT else self.ended_by
        return self._replace(cells=cells, yet_to_spin=waiting, ended_by=ended_by)

    def _spins_within(self, minutes: Fraction) -> int:
        return max(1, minutes // self.variant.clock.minutes_per_spin)


def opening_moment(variant: Variant) -> Moment:
    table = opening_table(variant)
    order, absent = playing_order(table), tuple(seat - 1 for seat in variant.out or ())
    yet_to_spin = set(order[: order.index(table[CLOSER]) + 1]) if len(order) > 1 else set(order)
    return Moment(variant, (), absent=absent).with_table(table, yet_to_spin)


def after_spin(moment: Moment, thrown: tuple[int, ...]) -> tuple[Moment, Gains]:
    """Given a throw for each thrower. Also what acting on each face would have gained them."""
    table, rules, spinner = moment.table, moment.rules, moment.cells[TURN]
    rows = moment.throwers if rules.simultaneous else [0]
    throws = np.zeros(len(moment.stacks) if rules.simultaneous else 1, np.uint8)
    throws[rows], gains = thrown, np.empty((len(throws), FACE + 1), np.int32)
    begin_spin(table, rules)
    _try_each_face(table, rules, throws, np.empty_like(table), gains)
    goes_on = act(table, rules, throws)

    # A seat that came back in mid-round may lie beyond others that have spun, so the table's
    # closer alone does not say whom the ante waits for.
    if yet_to_spin := {*moment.yet_to_spin}:
        close_the_round(table, yet_to_spin)
        table[CLOSER] = table[CLOSER] if table[CLOSER] in yet_to_spin else spinner
    finish_spin(table, rules, throws, goes_on)
    # An ante makes its spinner the closer, as does being the last whom the ante waited for.
    has_anted = goes_on and table[CLOSER] == spinner
    yet_to_spin = {*range(len(moment.stacks))} if has_anted else yet_to_spin - {spinner}

    is_first_gimel = rules.stops_on_gimel and thrown[0] & FACE == GIMEL
    ended_by = "the first gimel" if is_first_gimel else None
    following = moment._replace(spinner=spinner, ended_by=ended_by, changes=0)
    return following.with_table(table, yet_to_spin), gains[rows]


@kernel
def _try_each_face(table: Table, rules: Rules, throws: Throws, trial: Table, gains: Gains) -> None:
    """For each thrower in turn, with the others' throws as they were."""
    for thrower, thrown in enumerate(throws):
        cell = STACKS + (thrower if rules.simultaneous else table[TURN])
        for face in range(FACE + 1):
            for each in range(len(table)):
                trial[each] = table[each]
            throws[thrower] = face
            act(trial, rules, throws)
            gains[thrower, face] = max(trial[cell], 0) - max(table[cell], 0)
        throws[thrower] = thrown
