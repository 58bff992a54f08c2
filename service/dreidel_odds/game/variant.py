"""A variant: one complete set of rules, with the position that play starts from."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from dreidel_odds.game.clock import Clock, as_written

Play = Literal["turns", "simultaneous"]
HeyRounding = Literal["up", "down"]
ExtraAnte = Literal["never", "each_round", "after_last_seat", "each_spin"]
OutWhen = Literal["cannot_pay", "broke"]

FACES = ("nun", "gimel", "hey", "shin")
WEIGHT_FIELDS = tuple(f"{face}_weight" for face in FACES)
LIMIT_FIELDS = ("spin_limit", "time_limit_minutes")
POSITION_FIELDS = ("stacks", "pot", "out", "turn", "spins_since_ante")
TURNS_ONLY_FIELDS = ("hey_rounding", "refill_at", "extra_ante", "turn", "spins_since_ante")

MAX_PLAYERS = 64
MAX_PIECES = 1_000
MAX_TOTAL_PIECES = MAX_PLAYERS * MAX_PIECES
MAX_SPIN_LIMIT = 1_000_000
MAX_WEIGHT = 1_000_000
MAX_WEIGHT_RATIO = 10_000


@dataclass(frozen=True)
class Variant:
    """The defaults are the classic game. A field that does not apply is None.

    Seats are numbered from 1 here, as people number them.
    """

    play: Play = "turns"
    players: int | None = 4
    pieces: int | None = 10
    ante: int = 1
    shin_cost: int = 1
    hey_rounding: HeyRounding | None = "up"
    refill_at: int | None = 0
    extra_ante: ExtraAnte | None = "never"
    out_when: OutWhen = "cannot_pay"
    nun_weight: float = 1.0
    gimel_weight: float = 1.0
    hey_weight: float = 1.0
    shin_weight: float = 1.0
    eat_chance: float = 0.0
    spin_limit: int | None = None
    time_limit_minutes: float | None = None
    seconds_per_spin: float = 8.0
    bad_spin_chance: float = 0.0
    stacks: tuple[int, ...] | None = None
    pot: int | None = None
    out: tuple[int, ...] | None = None
    turn: int | None = 1
    spins_since_ante: int | None = 0

    def as_fields(self) -> dict[str, Any]:
        """The fields that apply, as a request would give them."""
        return {field: value for field, value in vars(self).items() if value is not None}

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
