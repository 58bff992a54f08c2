"""Plays a game's faces and events through.

A client sends the whole game again with each face. So it is cut into *legs* of a few spins, and a
leg that has been played is kept. One more face then costs about the same however long the game is.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from dreidel_odds.errors import FieldError, InvalidFields, Reason
from dreidel_odds.game import events, moment
from dreidel_odds.game.events import Event
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.moment import Moment
from dreidel_odds.game.state import EATS, FACE
from dreidel_odds.game.table import pieces_in_play
from dreidel_odds.questions.following.request import MAX_SPINS, Bite, PlayedGame

Step = tuple[int, ...] | Event
"""A spin, as a throw for each thrower, or an event."""
SPIN, EVENT, IDLE_EVENT = range(3)
"""The kinds of step. The last leaves the game as it was, as most readings of the clock do."""
SPIN_NUMBER, SEAT, THROWN, GAINS = range(4)
"""The columns of a record of throws. From GAINS on there is one for each face."""

_LEG_SPINS, _BYTES_OF_LEGS, _STEPS_KEPT = 32, 20 * 2**20, 4096
_NO_THROWS = np.zeros((0, GAINS + len(FACES)), np.int32)
_THROW_OF = {face: throw for throw, face in enumerate(FACES)}

_opening = lru_cache(1024)(moment.opening_moment)
after_spin = lru_cache(_STEPS_KEPT)(moment.after_spin)
_after_event = lru_cache(_STEPS_KEPT // 4)(events.after_event)


class Leg(NamedTuple):
    """It begins right after a spin, so with any events that follow that one."""

    start: Moment
    steps: tuple[Step, ...]
    end: Moment
    kinds: bytes
    throws: NDArray[np.int32]
    """A record of them, with a row for each."""

    def moments(self) -> Iterator[Moment]:
        """The game after each step."""
        now = self.start
        for step in self.steps:
            now = _after_event(now, step) if isinstance(step, Event) else after_spin(now, step)[0]
            yield now


class Course(NamedTuple):
    legs: list[Leg]
    faces_over: int
    """The faces so far of a simultaneous spin that is not complete."""

    @property
    def start(self) -> Moment:
        return self.legs[0].start

    @property
    def now(self) -> Moment:
        return self.legs[-1].end

    def kinds(self) -> NDArray[np.uint8]:
        return np.frombuffer(b"".join(leg.kinds for leg in self.legs), np.uint8)

    def throws(self) -> NDArray[np.int32]:
        return np.concatenate([leg.throws for leg in self.legs])


class ImpossibleStep(InvalidFields):
    def __init__(self, field: str, index: int, why: str, reason: Reason = "impossible") -> None:
        super().__init__(FieldError(field, why, reason, index))
        self.field, self.index = field, index


def play_through(game: PlayedGame) -> Course:
    """Raises InvalidFields."""
    _check_the_order(game.events)
    faces, now, legs = _throws(game), _opening(game.variant), []
    faces_used = events_used = 0
    while True:
        last_spin = now.spin + _LEG_SPINS
        next_events = bisect_left(game.events, last_spin, key=attrgetter("after_spin"))
        happenings = game.events[events_used:next_events]
        # Each event may bring in one more who throws.
        throwers = len(now.throwers) + len(happenings) if game.variant.is_simultaneous else 1
        bites = (bisect_left(game.eaten, (spin + 1,)) for spin in (now.spin, last_spin))
        leg = _play_leg(
            now,
            faces[faces_used : faces_used + _LEG_SPINS * throwers],
            happenings,
            game.eaten[slice(*bites)],
            events_used,
        )
        legs.append(leg)
        faces_used, now = faces_used + len(leg.throws), leg.end
        events_used += len(leg.steps) - (now.spin - leg.start.spin)
        if now.spin < last_spin:
            course = Course(legs, len(faces) - faces_used)
            _check_what_is_left(game, course, events_used)
            return course


def _check_the_order(happenings: tuple[Event, ...]) -> None:
    for index, (earlier, later) in enumerate(pairwise(happenings), 1):
        if later.after_spin < earlier.after_spin:
            why = f"It is after spin {later.after_spin:,}, so it must come earlier in the list."
            raise ImpossibleStep("events", index, why)


def _throws(game: PlayedGame) -> bytes:
    never = {face for face, weight in zip(FACES, game.variant.weights, strict=True) if not weight}
    if never and (fallen := never.intersection(game.faces)):
        index = min(map(game.faces.index, fallen))
        raise ImpossibleStep("faces", index, f"It is {game.faces[index]}, whose weight is 0.")
    return bytes(map(_THROW_OF.__getitem__, game.faces))


def _size_of(leg: Leg) -> int:
    events = len(leg.kinds) - leg.kinds.count(SPIN)
    return 1500 + 64 * len(leg.steps) + 200 * events + 2 * leg.throws.nbytes


@cached(LRUCache(_BYTES_OF_LEGS, _size_of), lock=Lock())
def _play_leg(
    start: Moment,
    faces: bytes,
    happenings: tuple[Event, ...],
    bites: tuple[Bite, ...],
    events_before: int,
) -> Leg:
    """It is short if the faces run out, or the game does."""
    steps: list[Step] = []
    now, kinds, records, used, taken = start, bytearray(), [], 0, 0
    while now.spin < start.spin + _LEG_SPINS:
        if taken < len(happenings) and (event := happenings[taken]).after_spin == now.spin:
            try:
                before, now = now, _after_event(now, event)
            except events.Impossible as why:
                raise ImpossibleStep("events", events_before + taken, str(why)) from None
            steps.append(event)
            kinds.append(EVENT if now.changes > before.changes else IDLE_EVENT)
            taken += 1
            continue
        throwers = now.throwers
        throws = tuple(faces[used : used + len(throwers)])
        if not throwers or len(throws) < len(throwers) or now.spin == MAX_SPINS:
            break
        throws = _with_bites(now, throws, bites) if bites else throws
        now, gains = after_spin(now, throws)
        for seat, throw, row in zip(throwers, throws, gains.tolist(), strict=True):
            records.append([now.spin, seat, throw & FACE, *row])
        steps.append(throws)
        kinds.append(SPIN)
        used += len(throws)
    record = np.array(records, np.int32) if records else _NO_THROWS
    return Leg(start, tuple(steps), now, bytes(kinds), record)


def _with_bites(now: Moment, faces: tuple[int, ...], bites: tuple[Bite, ...]) -> tuple[int, ...]:
    """The throws of the next spin. Raises InvalidFields if a bite on it takes no piece."""

    def pieces_after(throws: list[int]) -> int:
        return int(pieces_in_play(after_spin(now, tuple(throws))[0].table))

    throws, throwers = list(faces), now.throwers
    for bite in (bite for bite in bites if bite.spin == now.spin + 1):
        unbitten = pieces_after(throws)
        if bite.seat - 1 in throwers:
            throws[throwers.index(bite.seat - 1)] |= EATS
        if pieces_after(throws) == unbitten:
            raise _impossible_bite(bite)
    return tuple(throws)


def _check_what_is_left(game: PlayedGame, course: Course, events_used: int) -> None:
    now, faces_over = course.now, course.faces_over
    index = len(game.faces) - faces_over
    if faces_over and now.is_over:
        raise ImpossibleStep(
            "faces", index, "It comes after the end: the game was already over.", "after_the_end"
        )
    if faces_over and now.spin == MAX_SPINS:
        message = f"It comes after {MAX_SPINS:,} spins, the most that are followed."
        raise InvalidFields(FieldError("faces", message, "too_long", index))
    if events_used < len(game.events):
        spin = game.events[events_used].after_spin
        why = f"It is after spin {spin:,}, but the faces make only {now.spin:,} whole spins."
        raise ImpossibleStep("events", events_used, why)
    # Bites in a spin that is under way are checked once it is complete.
    under_way = {Bite(now.spin + 1, seat + 1) for seat in now.throwers[:faces_over]}
    for bite in game.eaten[bisect_left(game.eaten, (now.spin + 1,)) :]:
        if bite not in under_way:
            raise _impossible_bite(bite)


def _impossible_bite(bite: Bite) -> InvalidFields:
    message = (
        f"Seat {bite.seat} cannot have eaten at spin {bite.spin}: a player eats only after a spin "
        "of their own, while holding a piece."
    )
    return InvalidFields(FieldError("eaten", message, "impossible"))
