"""A variant in plain sentences, as a rules card would put it."""

from collections.abc import Iterator

from dreidel_odds.game.letters import WITH_AN_AMOUNT
from dreidel_odds.game.traits import most_players_left
from dreidel_odds.game.variant import Variant
from dreidel_odds.words import counted, listed, percent

_NUMBER_WORDS = "Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split()  # noqa: SIM905
_ACTIONS = {
    "nothing": "does nothing",
    "take_all": "takes the pot",
    "take_half": "takes half (rounded {way})",
    "take": "takes {pieces}",
    "pay": "pays {pieces}",
    "match_pot": "pays as many as the pot holds",
    "lose_all": "costs all you have",
    "everyone_pays": "makes everyone pay {pieces}",
}
_EXTRA_ANTES = {
    "each_round": "everyone has spun since the last ante",
    "after_last_seat": "the last seat has spun",
}


def describe(variant: Variant) -> str:
    start = _position(variant) if variant.is_under_way else _opening(variant)
    play = _simultaneous(variant) if variant.is_simultaneous else _turns(variant)
    return " ".join([*start, *play, *_house_rules(variant), *_ending(variant)])


def _opening(variant: Variant) -> Iterator[str]:
    stacks = variant.starting_stacks
    players = dict(enumerate(_NUMBER_WORDS, 2)).get(variant.seats, variant.seats)
    even = variant.is_even_start
    holding = f"{counted(stacks[0], 'piece')} each" if even else f"{listed(stacks)} pieces"
    yield f"{players} players start with {holding}."
    if variant.opening_pot:
        yield f"The house puts {counted(variant.opening_pot, 'piece')} in the pot."
    if variant.opens_with_an_ante:
        yield f"Everyone puts {counted(variant.ante, 'piece')} in the pot."
    elif not variant.opening_pot:
        yield "The pot starts empty."


def _position(variant: Variant) -> Iterator[str]:
    yield (
        f"The game is under way: the seats hold {listed(variant.starting_stacks)} pieces, "
        f"and the pot holds {variant.pot}."
    )
    if out := variant.out:
        yield f"Seat {out[0]} is out." if len(out) == 1 else f"Seats {listed(out)} are out."
    if variant.extra_ante == "each_round" and variant.spins_since_ante:
        yield f"This round has had {counted(variant.spins_since_ante, 'spin')}."
    if variant.double_stakes_minutes and variant.spins_played:
        yield f"It has run for {counted(variant.spins_played, 'spin')}."


def _turns(variant: Variant) -> Iterator[str]:
    first = next((s for s in variant.seats_in if s >= (variant.turn or 1)), variant.seats_in[0])
    yield f"Take turns to spin, starting with seat {first}."
    meanings = (
        f"{name} {_ACTIONS[action]}".format(
            pieces=counted(amount, "piece"), way=variant.hey_rounding
        )
        for name, action, amount, _ in variant.letters
    )
    yield f"{listed(meanings).capitalize()}."
    yield from _antes(variant)


def _antes(variant: Variant) -> Iterator[str]:
    ante = counted(variant.ante, "piece")
    if variant.extra_ante == "each_spin":
        yield f"After every spin, everyone puts in {ante}."
        return
    if variant.extra_ante == "own_turn":
        yield f"Before you spin, put in {ante}."
    low = {0: "is empty", 1: "is down to 1 piece or none"}.get(
        variant.refill_at or 0, f"is down to {variant.refill_at} pieces or fewer"
    )
    causes = [] if variant.refill == "never" else [f"the pot {low}"]
    if variant.extra_ante in _EXTRA_ANTES:
        causes.append(_EXTRA_ANTES[variant.extra_ante])
    if causes:
        yield f"Whenever {', or '.join(causes)}, everyone puts in {ante}."
    if variant.refill == "never":
        yield "An empty pot is not refilled."


def _simultaneous(variant: Variant) -> Iterator[str]:
    shin = variant.last_letter
    yield "Everyone spins at once."
    yield (
        f"Nun does nothing, each {shin} pays {counted(variant.shin_cost, 'piece')}, each hey takes "
        "1 if there is enough for them all, and the gimels share the rest in whole pieces."
    )
    yield f"After every spin, everyone puts in {counted(variant.ante, 'piece')}."
    yield f"If everyone spins {shin} and no one can pay, that is a Menorah Mishpucha: spin again."


def _house_rules(variant: Variant) -> Iterator[str]:
    if minutes := variant.double_stakes_minutes:
        letters = [f"the {each.name}" for each in variant.letters if each.action in WITH_AN_AMOUNT]
        stakes = ["the ante", *letters] + (["the refill point"] if variant.refill_at else [])
        period = "minute" if minutes == 1 else counted(minutes, "minute")
        yield f"Every {period}, {listed(stakes)} {'double' if stakes[1:] else 'doubles'}."
    if len(set(variant.weights)) > 1:
        chances = zip(variant.letters, variant.face_chances, strict=True)
        shares = listed(f"{letter.name} {percent(chance)}" for letter, chance in chances)
        yield f"The dreidel lands on {shares} of the time."
    if variant.eat_chance:
        yield f"After {percent(variant.eat_chance)} of their spins, a player eats a piece."
    if variant.bad_spin_chance:
        yield f"Bad spins, {percent(variant.bad_spin_chance)} of throws, are thrown again."


def _ending(variant: Variant) -> Iterator[str]:
    broke = " or have nothing left" if variant.out_when == "broke" else ""
    if variant.end_at == "last_player":
        yield f"You are out when you cannot pay{broke}, and the last player in wins."
    else:
        when = (
            "As soon as someone is out" if variant.end_at == "first_out" else "On the first gimel"
        )
        yield f"You are out when you cannot pay{broke}."
        yield f"{when}, play stops and whoever holds the most wins."
    limits = [
        (variant.time_limit_minutes, "minute"),
        (variant.spin_limit, "spin"),
        (variant.round_limit, "round"),
    ]
    if stops := [counted(amount, unit) for amount, unit in limits if amount]:
        yield f"After {' or '.join(stops)}, play stops and whoever holds the most wins."
    if most_players_left(variant) > 1:
        yield _tie_break(variant)


def _tie_break(variant: Variant) -> str:
    """It gives each of those tied the same chance, as a shared win assumes."""
    falling = [letter.name for letter in variant.letters if letter.can_fall]
    if len(falling) == 1:
        return "If there is a tie, draw lots."
    name = "gimel" if "gimel" in falling else falling[0]
    return f"If there is a tie, those tied all spin, again and again, until just one throws {name}."


def as_called(words: str, variant: Variant) -> str:
    """Keys say shin whatever the family calls that letter."""
    return words.replace("shin", variant.last_letter)
