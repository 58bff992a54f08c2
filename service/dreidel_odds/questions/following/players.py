"""What each player threw, and how that compares with what they might have."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from dreidel_odds.engines.fresh_throws import chance_of_less
from dreidel_odds.questions.following.course import GAINS, SEAT, THROWN, Course
from dreidel_odds.schemas.answer import FaceCounts


@dataclass(frozen=True)
class Player:
    seat: Annotated[int, "The seat's number, from 1."]
    counts: Annotated[FaceCounts, "Its throws, in the spins that are complete."]
    pieces_won: Annotated[
        int, "What acting on those throws gained it, before antes, eating, loans and events."
    ]
    pieces_expected: Annotated[float, "What fresh throws at the same moments win on average."]
    luckier_than: Annotated[
        float,
        "The chance, of 1, that they would have won less, with a tie counting half. It is good "
        "to 0.01.",
    ]
    place: Annotated[
        int | None,
        "1 for a winner, then by pieces at the end, then by who left last; those who tie share a "
        "place. Null until the game is over.",
    ]
    out_at_spin: Annotated[int | None, "The spin after which it left; null while it is in."]


def players_of(course: Course) -> list[Player]:
    throws, players = course.throws(), []
    places, exits = course.now.places, dict(course.now.exits)
    chances = np.array(course.start.variant.face_chances, float)
    for seat in range(len(course.now.stacks)):
        own = throws[throws[:, SEAT] == seat]
        faces, gains = own[:, THROWN], own[:, GAINS:]
        counts = FaceCounts(*np.bincount(faces, minlength=len(chances)).tolist())
        won = int(gains[np.arange(len(own)), faces].sum())
        expected = round(sum((gains.sum(axis=0) * chances).tolist()), 6) + 0.0
        rank, place = chance_of_less(won, gains, chances), places[seat] if places else None
        players.append(Player(seat + 1, counts, won, expected, rank, place, exits.get(seat)))
    return players
