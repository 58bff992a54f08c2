"""A variant in plain sentences, as a rules card would put it."""

from collections.abc import Iterable, Iterator

from dreidel_odds.game.variant import FACES, Variant

_NUMBER_WORDS = "Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split()  # noqa: SIM905
_EXTRA_ANTES = {
    "each_round": ", or everyone has spun since the last ante",
    "after_last_seat": ", or the last seat has spun",
}


def describe(variant: Variant) -> str:
    start = _position(variant) if variant.is_under_way else _opening(variant)
    play = _simultaneous(variant) if variant.is_simultaneous else _turns(variant)
    return " ".join([*start, *play, *_house_rules(variant), *_ending(variant)])


def counted(count: float, noun: str) -> str:
    return f"{count:,.10g} {noun}{'' if count == 1 else 's'}"


def _listed(items: Iterable[object]) -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} and {last}" if rest else last


def _opening(variant: Variant) -> Iterator[str]:
    stacks = variant.starting_stacks
    players = dict(enumerate(_NUMBER_WORDS, 2)).get(variant.seats, variant.seats)
    even = variant.is_even_start
    holding = f"{counted(stacks[0], 'piece')} each" if even else f"{_listed(stacks)} pieces"
    yield f"{players} players start with {holding}."
    yield f"Everyone puts {counted(variant.ante, 'piece')} in the pot."


def _position(variant: Variant) -> Iterator[str]:
    yield (
        f"The game is under way: the seats hold {_listed(variant.starting_stacks)} pieces, "
        f"and the pot holds {variant.pot}."
    )
    if out := variant.out:
        yield f"Seat {out[0]} is out." if len(out) == 1 else f"Seats {_listed(out)} are out."
    if variant.extra_ante == "each_round" and variant.spins_since_ante:
        yield f"This round has had {counted(variant.spins_since_ante, 'spin')}."


def _turns(variant: Variant) -> Iterator[str]:
    first = next((s for s in variant.seats_in if s >= (variant.turn or 1)), variant.seats_in[0])
    yield f"Take turns to spin, starting with seat {first}."
    yield (
        f"Nun does nothing, gimel takes the pot, hey takes half (rounded {variant.hey_rounding}) "
        f"and shin pays {counted(variant.shin_cost, 'piece')}."
    )
    if variant.extra_ante == "each_spin":
        when = "After every spin"
    else:
        low = "is down to 1 piece or none" if variant.refill_at else "is empty"
        when = f"Whenever the pot {low}{_EXTRA_ANTES.get(variant.extra_ante or '', '')}"
    yield f"{when}, everyone puts in {counted(variant.ante, 'piece')}."


def _simultaneous(variant: Variant) -> Iterator[str]:
    yield "Everyone spins at once."
    yield (
        f"Nun does nothing, each shin pays {counted(variant.shin_cost, 'piece')}, each hey takes "
        "1 if there is enough for them all, and the gimels share the rest in whole pieces."
    )
    yield f"After every spin, everyone puts in {counted(variant.ante, 'piece')}."
    yield "If everyone spins shin and no one can pay, that is a Menorah Mishpucha: spin again."


def _house_rules(variant: Variant) -> Iterator[str]:
    if len(set(variant.weights)) > 1:
        chances = zip(FACES, variant.face_chances, strict=True)
        shares = _listed(f"{face} {float(chance) * 100:.4g}%" for face, chance in chances)
        yield f"The dreidel lands on {shares} of the time."
    if variant.eat_chance:
        yield f"After {variant.eat_chance * 100:.4g}% of their spins, a player eats a piece."
    if variant.bad_spin_chance:
        yield f"Bad spins, {variant.bad_spin_chance * 100:.4g}% of throws, are thrown again."


def _ending(variant: Variant) -> Iterator[str]:
    broke = " or have nothing left" if variant.out_when == "broke" else ""
    yield f"You are out when you cannot pay{broke}, and the last player in wins."
    limits = [(variant.time_limit_minutes, "minute"), (variant.spin_limit, "spin")]
    if stops := [counted(amount, unit) for amount, unit in limits if amount]:
        yield f"After {' or '.join(stops)}, play stops and whoever holds the most wins."
