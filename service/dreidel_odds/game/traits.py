"""What the engines may assume of a variant.

Each shortcut of an engine rests on some *trait* of the classic game. A field says here which traits
it breaks, and one that has not said breaks them all: its games are then played spin by spin, and
need a limit. `tests/game/test_traits.py` plays every field against what it says.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from enum import Flag, auto
from functools import lru_cache

from dreidel_odds.errors import FieldError
from dreidel_odds.game.letters import ACTION_FIELDS, AMOUNT_FIELDS, TAKING, WEIGHT_FIELDS
from dreidel_odds.game.variant import Variant


class Trait(Flag):
    POSITIONAL = auto()
    """A spin reads nothing that a position leaves out; see `position.py`."""
    IGNORES_STACKS = auto()
    """While no one is short, the throw, the pot and the phase decide a spin; see `stretches.py`."""
    PASSES_IN_ORDER = auto()
    """Each spin passes the turn to the next seat still in."""
    ADDS_NO_PIECES = auto()
    REMOVES_NO_PIECES = auto()
    LEVEL_STAKES = auto()
    """A payment is the same however long the game has lasted."""
    ENDS_BY_EXITS = auto()
    """The game ends only when too few players are left."""
    SMALL_PAYMENTS = auto()
    """No one pays more at once than the ante or a letter's amount."""
    ENDS_AS_ARGUED = auto()
    """Nothing can keep the game going that `what_would_end_it` does not know of."""

    CONSERVES_PIECES = ADDS_NO_PIECES | REMOVES_NO_PIECES
    FREE_PLAY = IGNORES_STACKS | PASSES_IN_ORDER


STAKES = ("ante", "refill_at", *AMOUNT_FIELDS)
"""The amounts in `Rules` that double with the stakes."""

_NONE, _ALL = Trait(0), ~Trait(0)
_SIZES = ("players", "pieces", "opening_pot", "ante", "refill_at", *AMOUNT_FIELDS)
_POSITION = ("stacks", "pot", "out", "turn", "spins_since_ante", "spins_played")
_PACE = ("seconds_per_spin", "bad_spin_chance")
_ACTIONS = {
    **dict.fromkeys(("nothing", "take_all", "take_half", "take", "pay", "everyone_pays"), _NONE),
    "match_pot": Trait.SMALL_PAYMENTS,
    "lose_all": Trait.SMALL_PAYMENTS | Trait.IGNORES_STACKS,
}

# What a field breaks when it differs from the classic game. A field that takes words lists each
# one, so that a new word has not said either.
_BREAKS: dict[str, Trait | Mapping[str, Trait]] = {
    **dict.fromkeys((*_SIZES, *_PACE, *_POSITION, *WEIGHT_FIELDS), _NONE),
    **dict.fromkeys(("spin_limit", "time_limit_minutes", "round_limit"), Trait.ENDS_BY_EXITS),
    **dict.fromkeys(ACTION_FIELDS, _ACTIONS),
    "last_letter": {"peh": _NONE},
    "play": {"simultaneous": _NONE},
    "hey_rounding": {"down": _NONE},
    "refill": {"never": _NONE},
    "low_pot": {"spin_first": _NONE},
    "extra_ante": dict.fromkeys(("each_round", "after_last_seat", "each_spin", "own_turn"), _NONE),
    "out_when": {"broke": _NONE, "never": Trait.ENDS_BY_EXITS},
    "loan": Trait.SMALL_PAYMENTS,
    "end_at": {"first_out": _NONE, "first_gimel": Trait.ENDS_BY_EXITS},
    "eat_chance": Trait.REMOVES_NO_PIECES,
    "double_stakes_minutes": Trait.LEVEL_STAKES,
}


def has(variant: Variant, traits: Trait) -> bool:
    return traits in _traits_of(variant)


def is_gamblers_ruin(variant: Variant) -> bool:
    """Whether one player ends with all the pieces, by small steps that are the same at any time.

    Such a game plays alike from every start and at every size.
    """
    steady = Trait.FREE_PLAY | Trait.CONSERVES_PIECES | Trait.LEVEL_STAKES
    return has(variant, steady | Trait.SMALL_PAYMENTS) and most_players_left(variant) == 1


def most_players_left(variant: Variant) -> int:
    """The most that can still be in when the game is over."""
    players = len(variant.seats_in)
    return max(variant.fewest_players - 1, 1) if has(variant, Trait.ENDS_BY_EXITS) else players


def keeps_everyone_in(variant: Variant) -> bool:
    """Whether no spin can put a player out."""
    return variant.out_when == "never" and has(variant, Trait.ENDS_AS_ARGUED)


def check_pieces(variant: Variant, totals: Collection[int]) -> None:
    """Raises AssertionError if these tables' totals of pieces show a trait to be false."""
    if max(totals) > variant.total_pieces and has(variant, Trait.ADDS_NO_PIECES):
        raise AssertionError("A rule adds pieces, and has not said so in game/traits.py.")
    if min(totals) < variant.total_pieces and has(variant, Trait.REMOVES_NO_PIECES):
        raise AssertionError("A rule removes pieces, and has not said so in game/traits.py.")


def what_would_end_it(variant: Variant) -> FieldError | None:
    """Advice for a game that may go on for ever. None if it is sure to end."""
    a_limit = "`spin_limit`, `time_limit_minutes` or `round_limit`"
    if not any(variant.weights):
        return FieldError("shin_weight", "The weights must not all be 0.", "endless")
    if variant.has_limit:
        return None
    if not has(variant, Trait.ENDS_AS_ARGUED):
        return FieldError("spin_limit", f"Set {a_limit}.", "endless")
    stops_on_gimel = variant.end_at == "first_gimel" and variant.gimel_weight
    if keeps_everyone_in(variant) and not stops_on_gimel:
        advice = "No one is ever out, so set a timer: `time_limit_minutes`."
        return FieldError("time_limit_minutes", advice, "endless")
    if variant.is_simultaneous and variant.shin_weight == sum(variant.weights):
        advice = f"Give a face other than shin a weight above 0, or set {a_limit}."
        return FieldError("shin_weight", advice, "endless")
    if stops_on_gimel or _some_run_ends_it(variant):
        return None
    changed = [name for name, _ in variant.departures() if name in ACTION_FIELDS]
    if not changed:
        return FieldError(
            "shin_weight", f"Make `shin_weight` above 0, or set {a_limit}.", "endless"
        )
    for name, remedy, remedied in (
        ("eat_chance", "eat nothing", replace(variant, eat_chance=0)),
        (
            "double_stakes_minutes",
            "keep level stakes",
            replace(variant, double_stakes_minutes=None),
        ),
        ("refill", "refill the pot", replace(variant, refill="when_low")),
    ):
        if _some_run_ends_it(remedied):
            return FieldError(name, f"With these letters, {remedy}, or set {a_limit}.", "endless")
    return FieldError(
        changed[-1],
        f"Have a letter that can fall make its spinner pay, or set {a_limit}.",
        "endless",
    )


def _some_run_ends_it(variant: Variant) -> bool:
    """Whether some run of throws puts a player out from any table. Chance is sure to bring it."""
    actions = variant.actions
    gains_nothing = not actions <= TAKING
    if "pay" in actions or (variant.extra_ante == "own_turn" and gains_nothing):
        return True
    # With more pieces than this, someone can always pay the ante that a low pot calls for.
    too_few = (variant.ante - 1) * len(variant.seats_in) + (variant.refill_at or 0)
    is_steady = has(variant, Trait.CONSERVES_PIECES | Trait.LEVEL_STAKES)
    is_never_empty = is_steady and variant.refill == "when_low" and variant.total_pieces > too_few
    # Matches then outgrow every stack. Or one player takes every pot, and antes drain the rest.
    return is_never_empty and ("match_pot" in actions or ("take_all" in actions and gains_nothing))


@lru_cache(256)
def _traits_of(variant: Variant) -> Trait:
    traits = _ALL
    for name, value in variant.departures():
        said = _BREAKS.get(name, _ALL)
        traits &= ~(said if isinstance(said, Trait) else said.get(value, _ALL))
    return traits
