"""Random games with events, beside the plain solver's table, which shares no code with them."""

import random

import pytest

from dreidel_odds.game.events import Event, Impossible, after_event
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.moment import after_spin, opening_moment
from dreidel_odds.game.state import OUT, POT
from dreidel_odds.game.table import winners
from tests.support import plain_solver
from tests.support.strategies import seeded_variants


class PlainGame(plain_solver.Table):
    def __init__(self, variant):
        super().__init__(variant, plain_solver.start(variant))
        self.spinner = None

    def spin(self, faces):
        self.spinner, self.ending = self.turn, None  # its endings know nothing of joiners
        if self.rules.is_simultaneous:
            throws = zip(self.seats_in(), faces, strict=True)
            self.spin_together({seat: (face, False) for seat, face in throws})
        else:
            self.spin_in_turn(faces[0], False)

    def happen(self, event):
        seat = event.seat - 1
        if event.kind == "give":
            self.stacks += [None] * (seat == len(self.stacks))
            if self.stacks[seat] is None:
                self.spun.discard(seat)
            self.stacks[seat] = (self.stacks[seat] or 0) + event.pieces
            if event.from_seat:
                self.stacks[event.from_seat - 1] -= event.pieces
        else:
            self.stacks[seat] = None if event.kind == "leave" else self.stacks[seat] - event.pieces
        if len(self.seats_in()) > 1 and self.pot_is_low():
            self.ante()
        next_to_spin = (self.rules.turn or 1) - 1 if self.spinner is None else self.spinner + 1
        self.broke_check(next_to_spin)
        self.reach(next_to_spin)


def any_event(pick, now):
    seats = len(now.stacks)
    kind, seat = pick.choice(["eat", "give", "give", "leave"]), pick.randint(1, seats + 1)
    pieces = 0 if kind == "leave" else pick.randint(1, 3)
    return Event(now.spin, kind, seat, pieces, pick.randint(0, seats) if kind == "give" else 0)


@pytest.mark.parametrize("seed", range(4))
def test_events_and_spins_agree_with_a_plain_table(seed):
    pick, events_taken = random.Random(seed), 0
    for variant in seeded_variants(150, seed, most_players=4, most_pieces=6):
        now, plain = opening_moment(variant), PlainGame(variant)
        for _ in range(25):
            if now.is_over:
                break
            if pick.random() < 0.55:
                throws = tuple(pick.randrange(4) for _ in now.throwers)
                now, _ = after_spin(now, throws)
                plain.spin([FACES[throw] for throw in throws])
            else:
                try:
                    now = after_event(now, event := any_event(pick, now))
                except Impossible:
                    continue
                plain.happen(event)
                events_taken += 1
            stacks = [None if held == OUT else held for held in now.stacks]
            if variant.is_simultaneous and len(plain.seats_in()) == 1:
                break  # the plain table lets a last player finish the spin
            assert (stacks, now.cells[POT]) == (plain.stacks, plain.pot), variant
            if now.is_over:
                most = max(held for held in stacks if held is not None)
                assert winners(now.table) == [n for n, held in enumerate(stacks, 1) if held == most]
            elif not variant.is_simultaneous:
                assert now.throwers == [plain.turn], variant
    assert events_taken > 100
