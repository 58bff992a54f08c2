"""From a variant to the table and rules that a spin works on, and back."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.game import spin
from dreidel_odds.game.clock import as_written
from dreidel_odds.game.spin import CLOSER, EATS, OUT, POT, STACKS, TURN, Rules, Table
from dreidel_odds.game.variant import ExtraAnte, Variant


def rules_of(variant: Variant) -> Rules:
    return Rules(
        simultaneous=variant.is_simultaneous,
        ante=variant.ante,
        shin_cost=variant.shin_cost,
        hey_rounds_up=variant.hey_rounding == "up",
        refill_at=variant.refill_at or 0,
        extra_ante=get_args(ExtraAnte).index(variant.extra_ante or "never"),
        out_when_broke=variant.out_when == "broke",
    )


def throw_chances(variant: Variant) -> dict[int, Fraction]:
    """Each throw that can happen, with its chance."""
    eats = as_written(variant.eat_chance)
    return {
        face + eaten: face_chance * chance
        for eaten, chance in ((0, 1 - eats), (EATS, eats))
        for face, face_chance in enumerate(variant.face_chances)
        if face_chance * chance
    }


def opening_table(variant: Variant) -> Table:
    """The table as the first spin finds it, after any ante that was due."""
    rules, turn = rules_of(variant), (variant.turn or 1) - 1
    table = np.array([variant.pot or 0, turn, 0, *variant.starting_stacks], np.int32)
    table[[STACKS + seat - 1 for seat in variant.out or ()]] = OUT

    yet_to_spin = _playing_order(table)
    if len(yet_to_spin) > 1:
        ante_is_due = bool(table[POT] <= rules.refill_at)
        if not ante_is_due and variant.spins_since_ante:
            del yet_to_spin[-variant.spins_since_ante :]
        spin.settle(table, rules, ante_is_due)

    order = _playing_order(table)
    table[TURN] = order[0]
    if variant.extra_ante == "each_round":
        table[CLOSER] = next((seat for seat in reversed(order) if seat in yet_to_spin), order[0])
    else:
        table[CLOSER] = variant.seats - 1
    return table


def throwers_at(variant: Variant, table: Table) -> list[int]:
    """The seats that throw in the next spin, in seat order. None once the game is over."""
    seats_in = np.flatnonzero(table[STACKS:] != OUT).tolist()
    if len(seats_in) == 1:
        return []
    return seats_in if variant.is_simultaneous else [int(table[TURN])]


def play_spin(variant: Variant, table: Table, throws: Mapping[int, int]) -> Table:
    """The table after a spin, given the throw of each seat that throws."""
    seats = range(variant.seats) if variant.is_simultaneous else throws
    after = table.copy()
    spin.spin(after, rules_of(variant), np.array([throws.get(seat, 0) for seat in seats], np.uint8))
    return after


def variant_at(variant: Variant, table: Table) -> Variant:
    """The same rules, under way from this table."""
    stacks = table[STACKS:].tolist()
    under_way = replace(
        variant,
        players=None,
        pieces=None,
        stacks=tuple(max(stack, 0) for stack in stacks),
        pot=int(table[POT]),
        out=tuple(seat for seat, stack in enumerate(stacks, 1) if stack == OUT),
    )
    if variant.is_simultaneous:
        return under_way
    others = spin.players_in(table) - 1
    counts_spins = variant.extra_ante == "each_round" and others > 0
    spun = others - spin.later_in_round(table) if counts_spins else 0
    return replace(under_way, turn=int(table[TURN]) + 1, spins_since_ante=spun)


def pieces_in_play(tables: Table) -> NDArray[np.int64]:
    """For one table, or for each of many."""
    return np.asarray(tables[..., POT] + tables[..., STACKS:].clip(0).sum(axis=-1))


def leaders(tables: Table) -> NDArray[np.bool_]:
    """For each table, the seats that share the win if play stops there."""
    stacks = tables[:, STACKS:]
    return np.asarray(stacks == stacks.max(axis=1, keepdims=True))


def _playing_order(table: Table) -> list[int]:
    seats = np.roll(np.arange(len(table) - STACKS), -table[TURN]).tolist()
    return [seat for seat in seats if table[STACKS + seat] != OUT]
