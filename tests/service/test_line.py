"""The order of a busy service, on a clock of the test's own. test_crowds.py has real processes."""

import heapq
import random
from itertools import count

import pytest

from dreidel_odds.server.cache.line import PAUSE_SECONDS, VISIT_SECONDS, VISIT_WORK, Line, Ticket

NUMBERS = count(1)


def ask(line, client, now, process=0):
    line.join(number := next(NUMBERS), Ticket(client, process, now), now)
    line.serve(now)
    return number


def finish(line, number, now):
    line.leave(number, now)
    line.serve(now)


def served(line):
    return sorted(ticket.client for ticket in line.holders.values())


def test_visits_under_way_go_first_and_the_oldest_of_them():
    line = Line(1)
    for now, client in enumerate(["oldest", "younger"]):
        finish(line, ask(line, client, now), now)
    running = ask(line, "youngest", 2)
    waiting = {client: ask(line, client, 2.5) for client in ["new", "younger", "oldest"]}
    for client in ["oldest", "younger", "new"]:
        finish(line, running, 3)
        assert served(line) == [client]
        running = waiting[client]


@pytest.mark.parametrize(("pause", "first"), [(-0.1, "visitor"), (0.1, "new")])
def test_a_pause_ends_a_visit(pause, first):
    line, now = Line(1), PAUSE_SECONDS + pause
    finish(line, ask(line, "visitor", 0), 0)
    running = ask(line, "other", now - 0.5)
    ask(line, "new", now - 0.2)
    ask(line, "visitor", now)
    finish(line, running, now)
    assert served(line) == [first]


def test_one_client_s_many_requests_leave_room_for_a_newcomer():
    line = Line(3)
    greedy = [ask(line, "greedy", 0) for _ in range(20)]
    assert served(line) == ["greedy"] * 3
    ask(line, "new", 0.1)
    finish(line, greedy[0], 0.2)
    assert served(line) == ["greedy", "greedy", "new"]


def test_a_newcomer_in_an_idle_process_goes_before_others_but_after_a_visit():
    line = Line(2)
    ask(line, "slow", 0)
    running = ask(line, "visitor", 0)
    waiting = {"here": ask(line, "here", 0.1), "elsewhere": ask(line, "elsewhere", 0.2, process=1)}
    waiting["visitor"] = ask(line, "visitor", 0.3)
    for client in ["visitor", "elsewhere", "here"]:
        finish(line, running, 0.4)
        assert served(line) == sorted([client, "slow"])
        running = waiting[client]


def test_a_client_that_never_pauses_loses_its_place_after_a_minute():
    line = Line(1)
    for now in range(VISIT_SECONDS):
        finish(line, ask(line, "tireless", now), now)
    running = ask(line, "tireless", now)
    line.turn_away(ask(line, "new", now), now)
    ask(line, "tireless", now + 2)
    ask(line, "new", now + 2.5)  # it was not there when the minute ended
    finish(line, running, now + 3)
    assert served(line) == ["new"]


@pytest.mark.parametrize("arrival", range(1, 3 * VISIT_WORK, 4))
def test_a_client_that_fills_the_only_slot_soon_has_to_share_it(arrival):
    line = Line(1)
    running = ask(line, "tireless", 0)
    for now in range(1, arrival + VISIT_WORK + 2):
        following = ask(line, "tireless", now)
        newcomer = ask(line, "new", now) if now >= arrival else None
        finish(line, running, now)
        if served(line) == ["new"]:
            break
        if newcomer:
            line.turn_away(newcomer, now)
        running = following
    assert served(line) == ["new"]


def test_with_no_one_waiting_a_long_visit_goes_on():
    line = Line(1)
    ask(line, "alone", 0)
    before = line.patience(ask(line, "alone", 1))
    assert line.patience(ask(line, "alone", VISIT_SECONDS + 1)) == before > 2


def test_a_newcomer_behind_long_work_is_told_at_once_and_for_how_long():
    line = Line(1)
    ask(line, "slow", 0)
    early = ask(line, "early", 0.5)
    assert line.is_worth_joining(early, 0.5)
    line.leave(early, 1)
    late = ask(line, "late", 8)
    assert not line.is_worth_joining(late, 8)
    assert line.turn_away(late, 8) == 8


def test_those_turned_away_are_forgotten():
    line = Line(1)
    ask(line, "slow", 0)
    waits = [line.turn_away(ask(line, f"client {n}", n / 1e4), n / 1e4) for n in range(1000)]
    assert waits[:3] == [1, 2, 3]
    assert max(waits) == 60
    assert len(line._visits) < 110
    line.serve(70)
    assert list(line._visits) == ["slow"]


def play_crowd(visitors, slots=3, seconds=600):
    """Each visit is six computations, with pauses. One who is turned away waits as told.

    Returns the refusals that each whole visit met, and how many met one once under way.
    """
    line, chance, names = Line(slots), random.Random(0), count()
    events = [(chance.random(), "asks", str(next(names))) for _ in range(visitors)]
    heapq.heapify(events)
    tickets, done, refusals, whole, cut_short = {}, {}, {}, [], 0
    while (event := heapq.heappop(events))[0] < seconds:
        (now, what, client), running = event, set(line.holders)
        number = tickets.get(client)
        if what == "asks":
            number = tickets[client] = ask(line, client, now)
            patience = line.patience(number) * line.is_worth_joining(number, now)
            heapq.heappush(events, (now + patience, f"gives up {number}", client))
        elif what == f"gives up {number}" and number in line.tickets and number not in running:
            refusals[client], cut_short = refusals.get(client, 0) + 1, cut_short + (client in done)
            heapq.heappush(events, (now + line.turn_away(number, now), "asks", client))
        elif what == "ends":
            finish(line, number, now)
            done[client] = done.get(client, 0) + 1
            if done[client] == 6:
                whole.append(refusals.get(client, 0))
                client = str(next(names))
            heapq.heappush(events, (now + chance.uniform(0, 0.5), "asks", client))
        for started in line.holders.keys() - running:
            ends = now + chance.expovariate(2)
            heapq.heappush(events, (ends, "ends", line.tickets[started].client))
    return whole, cut_short


@pytest.mark.parametrize("visitors", [8, 32])
def test_a_crowd_gets_nearly_all_that_the_slots_can_do_and_is_told_the_truth(visitors):
    whole, cut_short = play_crowd(visitors)
    assert len(whole) > 0.85 * 600  # three slots can do a visit a second
    assert cut_short == 0
    assert sum(whole) / len(whole) < 2
    assert max(whole) <= 10  # after which the page stops trying
