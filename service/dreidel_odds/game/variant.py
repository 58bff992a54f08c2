"""A variant: one complete set of rules, with the position that play starts from."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from dreidel_odds.game.clock import Clock, as_written
from dreidel_odds.game.fields import ListOf, OneOf, Real, Rule, Whole, rules_declared_on

Play = Literal["turns", "simultaneous"]
HeyRounding = Literal["up", "down"]
ExtraAnte = Literal["never", "each_round", "after_last_seat", "each_spin"]
OutWhen = Literal["cannot_pay", "broke"]

FACES = ("nun", "gimel", "hey", "shin")
WEIGHT_FIELDS = tuple(f"{face}_weight" for face in FACES)

MAX_PLAYERS = 64
MAX_PIECES = 1_000
MAX_TOTAL_PIECES = MAX_PLAYERS * MAX_PIECES
MAX_SPIN_LIMIT = 1_000_000
MAX_MINUTES = 10_000
MAX_WEIGHT = 1_000_000
MAX_WEIGHT_RATIO = 10_000


def _weight(face: str) -> Rule:
    return Rule(
        Real(0, MAX_WEIGHT),
        f"How often {face} falls, in any unit: its chance is this over the sum of the weights. "
        f"Above 0, it must be at least 1/{MAX_WEIGHT_RATIO:,} of the largest.",
    )


@dataclass(frozen=True)
class Variant:
    """The defaults are the classic game. A field that does not apply is None.

    Seats are numbered from 1 here, as people number them.
    """

    play: Annotated[
        Play, Rule(OneOf.literal(Play), "One spinner at a time, or everyone at once.")
    ] = "turns"
    players: Annotated[
        int | None, Rule(Whole(2, MAX_PLAYERS), "Seats, numbered from 1 in playing order.")
    ] = 4
    pieces: Annotated[
        int | None, Rule(Whole(1, MAX_PIECES), "Pieces each seat holds before the opening ante.")
    ] = 10
    ante: Annotated[int, Rule(Whole(1, 100), "Pieces that each player pays at an ante.")] = 1
    shin_cost: Annotated[int, Rule(Whole(1, 100), "Pieces that a shin costs.")] = 1
    hey_rounding: Annotated[
        HeyRounding | None,
        Rule(OneOf.literal(HeyRounding), "Whether hey takes 4 pieces of 7, or 3.", turns_only=True),
    ] = "up"
    refill_at: Annotated[
        int | None,
        Rule(Whole(0, 1), "An ante is due at this many in the pot, or fewer.", turns_only=True),
    ] = 0
    extra_ante: Annotated[
        ExtraAnte | None,
        Rule(
            OneOf.literal(ExtraAnte),
            "When else an ante is due: once everyone has spun since the last one, after the last "
            "seat, or after every spin.",
            turns_only=True,
        ),
    ] = "never"
    out_when: Annotated[
        OutWhen,
        Rule(
            OneOf.literal(OutWhen),
            "Out only on a payment that you cannot make, or also on holding nothing.",
        ),
    ] = "cannot_pay"
    nun_weight: Annotated[float, _weight("nun")] = 1.0
    gimel_weight: Annotated[float, _weight("gimel")] = 1.0
    hey_weight: Annotated[float, _weight("hey")] = 1.0
    shin_weight: Annotated[float, _weight("shin")] = 1.0
    eat_chance: Annotated[
        float,
        Rule(
            Real(0, 1, is_chance=True),
            "The chance, of 1, that a player eats a piece after their spin.",
        ),
    ] = 0.0
    spin_limit: Annotated[
        int | None,
        Rule(
            Whole(1, MAX_SPIN_LIMIT), "Stop after this many spins; the richest wins.", is_limit=True
        ),
    ] = None
    time_limit_minutes: Annotated[
        float | None,
        Rule(
            Real(0, MAX_MINUTES, above=True),
            "Stop after this many minutes; the richest wins.",
            is_limit=True,
        ),
    ] = None
    seconds_per_spin: Annotated[
        float, Rule(Real(0.1, 600), "The seconds that one throw takes.")
    ] = 8.0
    bad_spin_chance: Annotated[
        float,
        Rule(
            Real(0, 0.9, is_chance=True),
            "The share of throws, of 1, that do not count and are thrown again.",
        ),
    ] = 0.0
    stacks: Annotated[
        tuple[int, ...] | None,
        Rule(
            ListOf(Whole(0, MAX_TOTAL_PIECES), 2, MAX_PLAYERS),
            "The pieces that each seat holds, in place of players and pieces.",
            is_position=True,
        ),
    ] = None
    pot: Annotated[
        int | None,
        Rule(
            Whole(0, MAX_TOTAL_PIECES),
            "Pieces in the pot of a game under way. Needs stacks.",
            is_position=True,
        ),
    ] = None
    out: Annotated[
        tuple[int, ...] | None,
        Rule(
            ListOf(Whole(1, MAX_PLAYERS), 0, MAX_PLAYERS),
            "The seats that have left a game under way.",
            is_position=True,
        ),
    ] = None
    turn: Annotated[
        int | None,
        Rule(Whole(1, MAX_PLAYERS), "The seat that spins next.", turns_only=True, is_position=True),
    ] = 1
    spins_since_ante: Annotated[
        int | None,
        Rule(
            Whole(0, MAX_PLAYERS - 1),
            "Spins since the last ante by seats still in, in a game under way; read only by "
            "each_round.",
            turns_only=True,
            is_position=True,
        ),
    ] = 0

    def as_shown(self) -> dict[str, Any]:
        """The fields as an answer shows them: all of release 1.0's, and the newer ones in use."""
        return {
            name: getattr(self, name)
            for name, rule in RULES.items()
            if not (rule.is_new and getattr(self, name) in (None, getattr(Variant, name)))
        }

    def as_fields(self) -> dict[str, Any]:
        """The fields that apply, as a request would give them."""
        return {name: value for name, value in self.as_shown().items() if value is not None}

    @property
    def starting_stacks(self) -> tuple[int, ...]:
        if self.stacks is not None:
            return self.stacks
        assert self.players is not None
        assert self.pieces is not None
        return (self.pieces,) * self.players

    @property
    def seats(self) -> int:
        return len(self.starting_stacks)

    @property
    def seats_in(self) -> list[int]:
        return [seat for seat in range(1, self.seats + 1) if seat not in (self.out or ())]

    @property
    def least_stake(self) -> int:
        """What a player must hold to survive the opening ante."""
        return self.ante + (self.out_when == "broke")

    @property
    def is_simultaneous(self) -> bool:
        return self.play == "simultaneous"

    @property
    def is_under_way(self) -> bool:
        return self.pot is not None

    @property
    def is_even_start(self) -> bool:
        return not self.is_under_way and len(set(self.starting_stacks)) == 1

    @property
    def is_symmetric(self) -> bool:
        """Nothing tells the seats apart, so each wins exactly as often."""
        return self.is_simultaneous and self.is_even_start

    @property
    def weights(self) -> tuple[float, ...]:
        return (self.nun_weight, self.gimel_weight, self.hey_weight, self.shin_weight)

    @property
    def face_chances(self) -> list[Fraction]:
        weights = [as_written(weight) for weight in self.weights]
        return [weight / sum(weights) for weight in weights]

    @property
    def clock(self) -> Clock:
        return Clock(self.seconds_per_spin, self.bad_spin_chance)

    @property
    def limit(self) -> int | None:
        """The most spins that the game may take."""
        if self.time_limit_minutes is None:
            return self.spin_limit
        timed = self.clock.spins_within(self.time_limit_minutes)
        return min(timed, self.spin_limit or timed)


RULES = rules_declared_on(Variant)
LIMIT_FIELDS = tuple(name for name, rule in RULES.items() if rule.is_limit)
POSITION_FIELDS = tuple(name for name, rule in RULES.items() if rule.is_position)
TURNS_ONLY_FIELDS = tuple(name for name, rule in RULES.items() if rule.turns_only)
