"""The same rules from other starts, which say something of games that are rare or long."""

from dataclasses import replace
from functools import lru_cache

from dreidel_odds.game.variant import Variant

_CLOCK_BITS = 4


@lru_cache(256)
def levelled(variant: Variant) -> Variant:
    """Only the players still in, with the pieces shared out evenly."""
    return _with_equal_stacks(variant, *divmod(variant.total_pieces, len(variant.seats_in)))


@lru_cache(256)
def roughly_levelled(variant: Variant) -> Variant:
    """With the clocks rounded down a little, so that many spins of a game come to the same."""
    period, played = variant.doubling_spins, 0
    if period:
        played = variant.spins_played - _rounded_away(variant.spins_played % period)
    return replace(
        levelled(variant),
        time_limit_minutes=None,
        spin_limit=variant.limit and variant.limit - _rounded_away(variant.limit),
        round_limit=variant.round_limit
        and variant.round_limit - _rounded_away(variant.round_limit),
        spins_played=played,
    )


def emptied(variant: Variant) -> Variant:
    """No one holds anything, so no one can pay, and only a shin can put a player out."""
    return _with_equal_stacks(variant, 0, 0)


def shrunk(variant: Variant, scale: int) -> Variant:
    smaller = (
        stack and max(stack // scale, variant.least_stake) for stack in variant.starting_stacks
    )
    return replace(variant, stacks=tuple(smaller))


def _with_equal_stacks(variant: Variant, each: int, pot: int) -> Variant:
    afresh = {"turn": 1, "spins_since_ante": 0, "low_pot": "ante_first"}
    from_seat_1 = {} if variant.is_simultaneous else afresh
    return variant.under_way((each,) * len(variant.seats_in), pot, (), **from_seat_1)


def _rounded_away(count: int) -> int:
    """What lies below its leading bits."""
    return count % (1 << max(count.bit_length() - _CLOCK_BITS, 0))
