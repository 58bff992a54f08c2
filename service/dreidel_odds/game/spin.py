"""The rules of one spin, written once. Both engines and the replay call these functions.

They change a *table* in place: an int32 array that holds the pot, the seat to spin, the seat
whose spin closes the round, and then each seat's stack, or OUT. Seats count from 0 here.

A *throw* is what chance decides for one player: a face, plus EATS if they then eat a piece.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.jit.compiling import inline_kernel

Table = NDArray[np.int32]
Throws = NDArray[np.uint8]

POT, TURN, CLOSER, STACKS = range(4)
OUT = -1

NUN, GIMEL, HEY, SHIN = range(4)
FACE, EATS = 0b011, 0b100

NEVER, EACH_ROUND, AFTER_LAST_SEAT, EACH_SPIN = range(4)


class Rules(NamedTuple):
    """What a spin needs to know of a variant, in types that kernels can take."""

    simultaneous: bool
    ante: int
    shin_cost: int
    hey_rounds_up: bool
    refill_at: int
    extra_ante: int
    out_when_broke: bool


@inline_kernel
def spin(table: Table, rules: Rules, throws: Throws) -> None:
    """Play one spin. `throws` has the spinner's throw, or one for each seat when all throw."""
    if rules.simultaneous:
        spin_together(table, rules, throws)
    else:
        spin_in_turn(table, rules, throws[0])


@inline_kernel
def spin_in_turn(table: Table, rules: Rules, throw: int) -> None:
    stacks, spinner, face = table[STACKS:], table[TURN], throw & FACE
    if face == SHIN:
        table[POT] += _pay(stacks, spinner, rules.shin_cost)
        if stacks[spinner] == OUT and players_in(table) == 1:
            pass_the_dreidel(table)
            return
    elif face != NUN:
        won = table[POT] if face == GIMEL else (table[POT] + rules.hey_rounds_up) // 2
        stacks[spinner] += won
        table[POT] -= won
    stacks[spinner] = _after_eating(stacks[spinner], throw)
    settle(table, rules, table[POT] <= rules.refill_at or _extra_ante_is_due(table, rules))
    pass_the_dreidel(table)


@inline_kernel
def spin_together(table: Table, rules: Rules, throws: Throws) -> None:
    # Products stand where `if` would, because a processor cannot predict a dreidel.
    stacks, pot = table[STACKS:], table[POT]
    heys = gimels = survivors = 0
    for seat in range(len(stacks)):
        playing, face = stacks[seat] != OUT, throws[seat] & FACE
        heys += playing & (face == HEY)
        gimels += playing & (face == GIMEL)
        survivors += stacks[seat] >= (face == SHIN) * rules.shin_cost
    if survivors == 0:  # the Menorah Mishpucha
        return

    for seat in range(len(stacks)):
        pot += _pay(stacks, seat, (throws[seat] & FACE == SHIN) * rules.shin_cost)
    table[POT] = pot
    if survivors == 1:
        return

    for_hey = pot >= heys
    for_gimel = np.int32(np.uint32(pot - for_hey * heys) // np.uint32(max(gimels, 1)))
    for seat in range(len(stacks)):
        face = throws[seat] & FACE
        won = (stacks[seat] != OUT) * ((face == HEY) * for_hey + (face == GIMEL) * for_gimel)
        stacks[seat] = _after_eating(stacks[seat] + won, throws[seat])
        pot -= won
    table[POT] = pot
    settle(table, rules, True)


@inline_kernel
def settle(table: Table, rules: Rules, ante_is_due: bool) -> None:
    """The ante if one is due, then the broke check. Neither ever puts everyone out."""
    stacks = table[STACKS:]
    if ante_is_due:
        if _richest(stacks) >= rules.ante:
            paid = 0
            for seat in range(len(stacks)):
                paid += _pay(stacks, seat, rules.ante)
            table[POT] += paid
        if rules.extra_ante == EACH_ROUND:
            table[CLOSER] = table[TURN]
    if rules.out_when_broke and _richest(stacks) > 0:
        for seat in range(len(stacks)):
            if stacks[seat] == 0:
                stacks[seat] = OUT


@inline_kernel
def pass_the_dreidel(table: Table) -> None:
    table[TURN] = next_seat(table, table[TURN])
    while table[STACKS + table[TURN]] == OUT:
        table[TURN] = next_seat(table, table[TURN])


@inline_kernel
def next_seat(table: Table, seat: int) -> int:
    return seat + 1 if STACKS + seat + 1 < len(table) else 0


@inline_kernel
def players_in(table: Table) -> int:
    count = 0
    for stack in table[STACKS:]:
        count += stack != OUT
    return count


@inline_kernel
def later_in_round(table: Table) -> int:
    """How many players spin after this one before the round closes."""
    count, seat = 0, table[TURN]
    while seat != table[CLOSER]:
        seat = next_seat(table, seat)
        count += table[STACKS + seat] != OUT
    return count


@inline_kernel
def has_rounds(rules: Rules) -> bool:
    return rules.extra_ante in (EACH_ROUND, AFTER_LAST_SEAT)


@inline_kernel
def _extra_ante_is_due(table: Table, rules: Rules) -> bool:
    return rules.extra_ante == EACH_SPIN or (has_rounds(rules) and later_in_round(table) == 0)


@inline_kernel
def _pay(stacks: Table, seat: int, amount: int) -> int:
    """Returns what is paid. A seat that is short pays all it has and is out, or stays out."""
    held = int(stacks[seat])
    stacks[seat] = max(held - amount, OUT)
    return min(max(held, 0), amount)


@inline_kernel
def _after_eating(stack: int, throw: int) -> int:
    return stack - ((throw & EATS != 0) & (stack > 0))


@inline_kernel
def _richest(stacks: Table) -> int:
    most = OUT
    for stack in stacks:
        most = max(most, stack)
    return most
