"""A game's rules, what has happened in it, and what is asked about it."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from marshmallow import Schema, ValidationError, fields

from dreidel_odds.engines.approach import Approach, Precision
from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.game.events import Event, EventKind
from dreidel_odds.game.variant import MAX_MINUTES, MAX_PLAYERS, MAX_TOTAL_PIECES, Variant
from dreidel_odds.schemas.faces import faces_field
from dreidel_odds.schemas.faults import refusal
from dreidel_odds.schemas.inputs import Amount, Choice, Count, Reader, Several, shown, suggestion
from dreidel_odds.schemas.request import Fields
from dreidel_odds.schemas.rules import DisplayRequest, approach_of

MAX_SPINS, MAX_EVENTS = 5_000, 10_000

_NEEDED = None
EVENT_KEYS: dict[EventKind, dict[str, int | None]] = {
    "eat": {"seat": _NEEDED, "pieces": 1},
    "give": {"seat": _NEEDED, "pieces": _NEEDED, "from_seat": 0},
    "leave": {"seat": _NEEDED},
    "clock": {"minutes": _NEEDED},
    "stop": {},
}
"""Each kind's own keys, with their defaults. None marks one that must be given."""

LiveDetail = Literal["position", "summary", "full"]

INDEX_KEYS = {"faces": "face_index", "events": "event_index"}
"""Where a problem repeats the index of the first face or event that it refuses."""


class EventSchema(Schema):
    after_spin = Count(
        "The spins that were complete when it happened; 0 is before the first.",
        0,
        MAX_SPINS,
        required=True,
        allow_none=False,
    )
    kind = Choice(
        "eat: the seat's pieces leave play. give: the seat gets pieces, and comes back in or "
        "joins. leave: the seat is out, with its pieces. clock: so many minutes have really "
        "passed. stop: play ends, and the richest wins.",
        get_args(EventKind),
    )
    kind.required, kind.allow_none = True, False
    seat = Count(
        "For eat, give and leave. In a give, the number after the last seat joins the table.",
        1,
        MAX_PLAYERS,
    )
    pieces = Count("For give, and for eat, where it is 1 by default.", 1, MAX_TOTAL_PIECES)
    from_seat = Count("For give: the lender. Without one they come from outside.", 1, MAX_PLAYERS)
    minutes = Amount(
        "For clock: since the start. The first clock has after_spin 0, and from then on only "
        "clocks move the timer and the doubling.",
        0,
        MAX_MINUTES,
    )


class BiteSchema(Schema):
    spin = Count(
        "The spin, from 1, after which a piece was eaten.",
        1,
        MAX_SPINS,
        required=True,
        allow_none=False,
    )
    seat = Count("The seat that ate it.", 1, MAX_PLAYERS, required=True, allow_none=False)


class Bite(NamedTuple):
    spin: int
    seat: int


class ExpectSchema(Schema):
    stacks = Several(
        "The pieces that each seat holds; 0 if it is out.",
        Count("One seat's.", 0, MAX_TOTAL_PIECES),
        2,
        MAX_PLAYERS,
    )
    pot = Count("Pieces in the pot, even if the game is over.", 0, MAX_TOTAL_PIECES)


class Expected(NamedTuple):
    stacks: tuple[int, ...] | None = None
    pot: int | None = None


class _Record(Reader, fields.Nested):  # type: ignore[misc]
    """An object, read key by key: a game sends all its events with every tap, and `Schema.load`
    would take several times as long."""

    def read_keys(self, value: Any) -> Fields:
        readers, given = self.schema.fields, {}
        if not isinstance(value, dict):
            raise ValidationError(f"Must be an object, not {shown(value)}.")
        for key, item in value.items():
            if key not in readers:
                hint = suggestion(str(key), list(readers))
                raise refusal(f"Unknown key {shown(key)}.{hint}", "unknown")
            try:
                if item is not None and item != "":
                    given[key] = readers[key]._deserialize(item, key, value)
            except ValidationError as error:
                raise ValidationError({key: error.messages}) from None
        return given


class EventField(_Record):
    def __init__(self) -> None:
        super().__init__(EventSchema)

    def read(self, value: Any) -> Event:
        given = self.read_keys(value)
        if "kind" not in given or "after_spin" not in given:
            raise refusal(f"Needs after_spin, and a kind: {', '.join(EVENT_KEYS)}.", "missing")
        kind, keys = given["kind"], EVENT_KEYS[given["kind"]]
        if others := given.keys() - keys.keys() - {"after_spin", "kind"}:
            raise refusal(f"{kind} takes no {' or '.join(sorted(others))}.", "unknown")
        given = keys | given
        if missing := [key for key in keys if given[key] is _NEEDED]:
            raise refusal(f"{kind} needs {' and '.join(missing)}.", "missing")
        return Event(**given)


class BiteField(_Record):
    def __init__(self) -> None:
        super().__init__(BiteSchema)

    def read(self, value: Any) -> Bite:
        given = self.read_keys(value)
        if missing := [key for key in Bite._fields if key not in given]:
            raise refusal(f"{missing[0]}: Missing. A bite has a spin and a seat.", "missing")
        return Bite(**given)


class ExpectField(_Record):
    def __init__(self) -> None:
        description = (
            "Your own count after the last face and event. If ours differs, the request is "
            "refused, giving both."
        )
        super().__init__(ExpectSchema, allow_none=True, metadata={"description": description})

    def read(self, value: Any) -> Expected:
        if not (given := self.read_keys(value)):
            raise refusal("Needs stacks, pot, or both.", "missing")
        return Expected(**given)


@dataclass(frozen=True)
class LiveRequest:
    variant: Variant
    approach: Approach
    faces: tuple[str, ...]
    eaten: tuple[Bite, ...]
    events: tuple[Event, ...]
    expected: Expected
    detail: LiveDetail
    note: str | None = None
    """How the faces were read, if they could have meant others."""


class LiveRequestSchema(DisplayRequest[LiveRequest]):
    faces = faces_field()
    eaten = Several("The pieces that throwers ate, before the ante.", BiteField(), 0, MAX_SPINS)
    events = Several(
        "What else happened at the table, in the order in which it did.",
        EventField(),
        0,
        MAX_EVENTS,
    )
    expect = ExpectField()
    precision = Choice(
        "display, the default, solves only small games, and otherwise stops once the win chances "
        "are within 0.002 or it has played as many games as standard would. Not with games.",
        get_args(Precision),
    )
    detail = Choice(
        "position works out no odds; summary, the default, adds them; full adds the history.",
        get_args(LiveDetail),
    )

    def read(self, raw: Mapping[str, Any]) -> LiveRequest:
        try:
            return super().read(raw)
        except InvalidFields as problem:
            for error in problem.errors:
                if error.field == "events" and error.index is not None:
                    problem.extensions.setdefault(INDEX_KEYS["events"], error.index)
            raise

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        yield from super().conflicts(given, unreadable)
        first_at: dict[Bite, int] = {}
        for index, bite in enumerate(given.get("eaten", ())):
            if first_at.setdefault(bite, index) < index:
                message = "A player eats at most one piece a spin."
                yield FieldError("eaten", message, "impossible", index)
                return

    def build(self, given: Fields) -> LiveRequest:
        precision = {} if "games" in given else {"precision": "display"}
        return LiveRequest(
            self.variant(given),
            approach_of(precision | given | {"detail": "summary"}),
            tuple(given.get("faces", ())),
            given.get("eaten", ()),
            given.get("events", ()),
            given.get("expect", Expected()),
            given.get("detail", "summary"),
            given["faces"].note if "faces" in given else None,
        )
