"""The same rules from other starts, which say something of games that are rare or long."""

from dataclasses import replace

from dreidel_odds.game.variant import Variant


def levelled(variant: Variant) -> Variant:
    """Only the players still in, with the pieces shared out evenly."""
    return _with_equal_stacks(variant, *divmod(variant.total_pieces, len(variant.seats_in)))


def emptied(variant: Variant) -> Variant:
    """No one holds anything, so no one can pay, and only a shin can put a player out."""
    return _with_equal_stacks(variant, 0, 0)


def shrunk(variant: Variant, scale: int) -> Variant:
    smaller = (
        stack and max(stack // scale, variant.least_stake) for stack in variant.starting_stacks
    )
    return replace(variant, stacks=tuple(smaller))


def _with_equal_stacks(variant: Variant, each: int, pot: int) -> Variant:
    under_way = variant.under_way((each,) * len(variant.seats_in), pot)
    return under_way if variant.is_simultaneous else replace(under_way, turn=1, spins_since_ante=0)
