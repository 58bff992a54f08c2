"""What lets many spins be played at once, without asking the rules about each.

Under most rules (`Trait.FREE_PLAY`), while no one is short and no clock strikes, a spin
depends only on the throw, the pot and the *phase*, which is how near an extra ante is. That is
*free play*, and a run of it is a *stretch*. The tables here have no gaps: see `close_ranks`.
"""

from functools import lru_cache

from dreidel_odds.game.spin import antes_by_rounds, doublings, price_of_a_spin
from dreidel_odds.game.state import (
    CLOSER,
    EACH_ROUND,
    MID_ROUND,
    NEW_ROUND,
    POT,
    ROUNDS,
    SPINS,
    STACKS,
    STATUS,
    TURN,
    UNLIMITED,
    Rules,
    Table,
    wrap,
)
from dreidel_odds.game.traits import STAKES
from dreidel_odds.jit.compiling import inline_kernel


@lru_cache(256)
def free_rules(rules: Rules, doubled: int) -> Rules:
    """The rules after this many doublings, with no clock running and no one about to leave."""
    return rules._replace(
        **{stake: getattr(rules, stake) << doubled for stake in STAKES},
        fewest_players=2,
        spin_limit=UNLIMITED,
        round_limit=UNLIMITED,
        doubling_spins=UNLIMITED,
        spins_before=0,
        most_doublings=0,
    )


@inline_kernel
def least_stacks(rules: Rules) -> tuple[int, int]:
    """A spin was free if it leaves everyone the first of these, and both its spinner before it and
    the next one after it hold the second."""
    return int(rules.out_when_broke | (rules.loan > 0)), price_of_a_spin(rules)


@inline_kernel
def count_phases(rules: Rules, players: int) -> int:
    return players if antes_by_rounds(rules) else 1


@inline_kernel
def phase_of(table: Table, rules: Rules) -> int:
    players = len(table) - STACKS
    closer = table[CLOSER] if rules.extra_ante == EACH_ROUND else players - 1
    return int(wrap(closer + players - table[TURN], players)) * antes_by_rounds(rules)


@inline_kernel
def set_up(table: Table, pot: int, phase: int) -> None:
    """Make this a table with such a pot and phase. Its stacks stay."""
    last = len(table) - STACKS - 1
    table[POT], table[TURN], table[CLOSER] = pot, last - phase, last
    table[STATUS], table[SPINS], table[ROUNDS] = NEW_ROUND, 0, 0


@inline_kernel
def spins_before_a_clock(table: Table, rules: Rules) -> int:
    """How many spins can be played before the one on which a limit comes or the stakes double."""
    spins = rules.spin_limit - int(table[SPINS])
    if rules.round_limit != UNLIMITED:
        rounds_left = rules.round_limit - table[ROUNDS] + (table[STATUS] != NEW_ROUND)
        spins = min(spins, rounds_left * _round_length(table, rules) - table[TURN])
    if doublings(table, rules) < rules.most_doublings:
        played = rules.spins_before + table[SPINS]
        spins = min(spins, rules.doubling_spins - played % rules.doubling_spins)
    return spins - 1


@inline_kernel
def skip_ahead(table: Table, rules: Rules, spins: int, pot: int, phase: int) -> None:
    """Bring all but the stacks up to date after a stretch that ended with this pot and phase."""
    if not spins:
        return
    laps, turn = divmod(table[TURN] + spins, _round_length(table, rules))
    table[ROUNDS] += (table[STATUS] == NEW_ROUND) + laps - (turn == 0)
    table[STATUS] = NEW_ROUND if turn == 0 else MID_ROUND
    table[SPINS] += spins
    table[POT], table[TURN] = pot, turn
    table[CLOSER] = wrap(turn + phase, len(table) - STACKS)


@inline_kernel
def _round_length(table: Table, rules: Rules) -> int:
    return 1 if rules.simultaneous else len(table) - STACKS
