"""What the spins and the events did to the seats' chances."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Annotated

import numpy as np

from dreidel_odds.engines.result import Estimate, Floats
from dreidel_odds.questions.following.course import IDLE_EVENT, SEAT, SPIN, SPIN_NUMBER, Course
from dreidel_odds.questions.following.prospects import CHANCES, GAMES, MARGINS


@dataclass(frozen=True)
class Swing:
    spin: Annotated[int, "The spin, from 1."]
    seat: Annotated[int, "The seat whose chance moved most."]
    change: Annotated[float, "The change in its win chance, of 1; negative for a loss."]


BiggestSwing = Annotated[
    Swing | None,
    "The spin that mattered most; null before the first, or if no change is clear of the noise.",
]


class History:
    """Every seat's chance through a game, from odds with a row for each moment that differs."""

    def __init__(self, course: Course, odds: Floats) -> None:
        kinds, self._course = course.kinds(), course
        self._chances, self._margins = odds[:, CHANCES], odds[:, MARGINS]
        # Simulated moments have independent errors, which add in squares. Exact bounds simply add.
        self._noise = np.where(odds[:, GAMES] > 0, self._margins, 0)
        self._bounds = self._margins - self._noise
        rows = np.cumsum(kinds != IDLE_EVENT)
        self._after_spins, self._after_events = rows[kinds == SPIN], rows[kinds != SPIN]
        self._is_a_change = kinds[kinds != SPIN] != IDLE_EVENT

    def by_spin(self) -> tuple[Floats, Floats]:
        """The chances and their margins at the start, and right after each spin."""
        rows = np.append(0, self._after_spins)
        return self._chances[rows], self._margins[rows]

    def luck(self) -> list[Estimate]:
        """For each seat, the sum of the changes in its chance on its own spins.

        A moment counts plus after the seat's spin, and minus before it.
        """
        throws, signs = self._course.throws(), np.zeros(self._chances.shape)
        rows, seats = self._after_spins[throws[:, SPIN_NUMBER] - 1], throws[:, SEAT]
        signs[rows, seats] = 1
        signs[rows - 1, seats] -= 1
        margins = np.linalg.norm(signs * self._noise, axis=0) + abs(signs * self._bounds).sum(
            axis=0
        )
        return list(map(Estimate, (signs * self._chances).sum(axis=0).tolist(), margins.tolist()))

    def changes_by_event(self) -> list[list[Estimate]]:
        after, is_a_change = self._after_events, self._is_a_change
        before = after - is_a_change
        changes = self._chances[after] - self._chances[before]
        margins = np.hypot(self._noise[after], self._noise[before])
        margins = (margins + self._bounds[after] + self._bounds[before]) * is_a_change[:, None]
        by_event = zip(changes.round(15).tolist(), margins.round(15).tolist(), strict=True)
        return [list(map(Estimate, *event)) for event in by_event]

    def biggest_swing(self) -> Swing | None:
        after, before = self._after_spins, self._after_spins - 1
        changes = self._chances[after] - self._chances[before]
        if not len(changes):
            return None
        # Noise alone makes any of so many changes this large in only 1 game of 20.
        widening = NormalDist().inv_cdf(0.025 / changes.size) / NormalDist().inv_cdf(0.025)
        largest_noise = np.hypot(self._noise[after], self._noise[before]) * round(widening, 6)
        if not (is_real := (changes != 0) & (np.abs(changes) >= largest_noise)).any():
            return None
        # Between two players a gain always equals a loss, so name the gain.
        size = np.abs(changes).round(9) + (changes > 0) * 1e-10
        step, seat = divmod(int(np.where(is_real, size, -1).argmax()), changes.shape[1])
        return Swing(step + 1, seat + 1, float(changes[step, seat]))

    def rounded(self) -> list[list[float]]:
        """By spin, to the second digit of each one's largest margin, and six places at most."""
        chances, margins = self.by_spin()
        places = 1 - np.floor(np.log10(margins.max(axis=1, keepdims=True).clip(1e-5)))
        scale = 10**places
        rows: list[list[float]] = (np.round(chances * scale) / scale).tolist()
        return rows
