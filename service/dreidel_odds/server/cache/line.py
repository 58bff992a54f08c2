"""The order in which a machine's computations get its slots.

A page asks several questions, and is of little use until it has all the answers. If each question
took its own chance in a crowd, the slots would go to pages that are then cut short. So a client's
computations count as one *visit* while they follow each other closely, and visits that are under
way are served before *newcomers*, the oldest first.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

PAUSE_SECONDS = 5
"""A visit is over once its client has asked for nothing for this long."""
VISIT_SECONDS, VISIT_WORK = 60, 10
"""The most for a visit, by the clock and in seconds of all the slots. A client that never pauses
can fill a machine's only slot, and the second limit lets others in before they give up."""
NEWCOMER_PATIENCE, VISIT_PATIENCE = 1.2, 10
"""The seconds that a request waits for a slot. The first leaves time for a headline within two."""

_LONGEST_LINE = 100  # further back, a client that is turned away does not keep its place
_LONGEST_RETRY = 60
_WEIGHT_OF_A_VISIT = 0.1  # in the moving average
_LONGEST_SAMPLE = 5  # seconds: one long visit says little of the next


@dataclass
class Ticket:
    """One request, which waits for a slot or holds one."""

    client: str
    process: int
    arrived: float
    started: float | None = None


@dataclass
class _Visit:
    since: float
    """When it began, or until then, when the client joined the line."""
    kept_until: float = 0
    """It is forgotten after this, unless it has a ticket."""
    work: float = 0
    """In seconds of all the slots."""
    is_under_way: bool = False
    has_overstayed: bool = False
    """Whether it has had its share. It begins afresh only after those who were waiting by then."""

    def has_had_its_share(self, now: float) -> bool:
        return now > self.since + VISIT_SECONDS or self.work > VISIT_WORK


@dataclass
class Line:
    """It has no clock and no lock of its own. After any change, call `serve`."""

    slots: int
    tickets: dict[int, Ticket] = field(default_factory=dict)
    _visits: dict[str, _Visit] = field(default_factory=dict)
    _seconds_a_visit: float = 1
    """How often a busy machine has room for one more."""
    _seconds_since_admission: float = 0
    """The work done since a visit last began, in seconds of all the slots."""

    @property
    def holders(self) -> dict[int, Ticket]:
        return {number: each for number, each in self.tickets.items() if each.started is not None}

    @property
    def _present(self) -> set[str]:
        return {ticket.client for ticket in self.tickets.values()}

    def join(self, number: int, ticket: Ticket, now: float) -> None:
        self._age_visits(now)
        self._visits.setdefault(ticket.client, _Visit(now))
        self.tickets[number] = ticket

    def leave(self, number: int, now: float) -> None:
        if ticket := self.tickets.pop(number, None):
            self._keep_place(ticket.client, now)
            if ticket.started is not None:
                work = (now - ticket.started) / self.slots
                self._visits[ticket.client].work += work
                self._seconds_since_admission += work

    def turn_away(self, number: int, now: float) -> int:
        """Returns the seconds until its turn should come. The client keeps its place until then."""
        client = self.tickets[number].client
        turns = len(self._newcomers_before(self._visits[client])) + 1
        wait = max(turns * self._seconds_a_visit, self._seconds_stalled(now))
        retry_after = min(max(math.ceil(wait), 1), _LONGEST_RETRY)
        self.leave(number, now)
        if turns <= _LONGEST_LINE:
            self._keep_place(client, now + retry_after)
        elif client not in self._present:
            del self._visits[client]
        return retry_after

    def serve(self, now: float) -> None:
        """Gives each free slot to the ticket that is first in line."""
        self._age_visits(now)
        while len(holders := self.holders) < min(self.slots, len(self.tickets)):
            waiting = (ticket for ticket in self.tickets.values() if ticket.started is None)
            first = min(waiting, key=lambda ticket: self._rank(ticket, holders.values()))
            first.started = now
            visit = self._visits[first.client]
            if not (visit.is_under_way or visit.has_overstayed):
                self._admit(visit, now)

    def is_worth_joining(self, number: int, now: float) -> bool:
        """Whether a ticket that has just come is likely to get a slot within its patience."""
        visit = self._visits[self.tickets[number].client]
        queueing = len(self._newcomers_before(visit) & self._present) * self._seconds_a_visit
        return max(queueing, self._seconds_stalled(now)) <= self.patience(number)

    def patience(self, number: int) -> float:
        is_under_way = self._visits[self.tickets[number].client].is_under_way
        return VISIT_PATIENCE if is_under_way else NEWCOMER_PATIENCE

    def _rank(self, ticket: Ticket, holders: Collection[Ticket]) -> tuple[float, ...]:
        """A client's second slot comes after everyone's first, or it could fill them all.

        A visit stays with its connection's process, whose threads share a core for much of their
        work. So a newcomer in a process with fewer slots goes first.
        """
        visit = self._visits[ticket.client]
        held = sum(each.client == ticket.client for each in holders)
        neighbours = sum(each.process == ticket.process for each in holders)
        as_a_newcomer = 0 if visit.is_under_way else 1 + neighbours
        return held, as_a_newcomer, visit.since, ticket.arrived

    def _admit(self, visit: _Visit, now: float) -> None:
        visit.since, visit.is_under_way, visit.has_overstayed = now, True, False
        visit.work = 0
        sample = min(self._seconds_since_admission, _LONGEST_SAMPLE)
        self._seconds_a_visit += _WEIGHT_OF_A_VISIT * (sample - self._seconds_a_visit)
        self._seconds_since_admission = 0

    def _age_visits(self, now: float) -> None:
        present = self._present
        for client, visit in list(self._visits.items()):
            if client not in present and now > visit.kept_until:
                del self._visits[client]
            elif visit.is_under_way and visit.has_had_its_share(now):
                visit.since, visit.is_under_way, visit.has_overstayed = now, False, True
        for visit in self._visits.values():
            if visit.has_overstayed and not self._newcomers_before(visit):
                self._admit(visit, now)

    def _keep_place(self, client: str, expected: float) -> None:
        visit = self._visits[client]
        visit.kept_until = max(visit.kept_until, expected + PAUSE_SECONDS)

    def _newcomers_before(self, visit: _Visit) -> set[str]:
        """With those who have been told to come back."""
        return {
            client
            for client, other in self._visits.items()
            if other.since < visit.since and not (other.is_under_way or visit.is_under_way)
        }

    def _seconds_stalled(self, now: float) -> float:
        """Since a slot last changed hands. Work that has run long is taken to run as long again."""
        starts = (ticket.started for ticket in self.tickets.values() if ticket.started is not None)
        return now - max(starts, default=now)
