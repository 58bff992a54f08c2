"""What the spins did to the seats' chances."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Annotated

import numpy as np

from dreidel_odds.engines.result import Estimate, Floats
from dreidel_odds.questions.following.course import Moment
from dreidel_odds.questions.following.prospects import Prospect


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
    """Every seat's chance at the start and after each spin, as arrays of moments by seats."""

    def __init__(self, moments: Sequence[Moment], prospects: Sequence[Prospect]) -> None:
        self.chances = np.array([prospect.chances for prospect in prospects])
        self.margins = np.array([prospect.margins for prospect in prospects])
        self._is_simulated = np.array([[prospect.games > 0] for prospect in prospects])
        self._throws = np.zeros(self.chances.shape)
        spins = [moment.spin for moment in moments[:-1] for _ in moment.throwers]
        self._throws[spins, [seat for moment in moments[:-1] for seat in moment.throwers]] = 1

    def luck(self) -> list[Estimate]:
        """For each seat, the sum of the changes in its chance on its own spins.

        A moment counts plus after the seat's spin and minus before it. Simulated moments have
        independent errors, which add in squares; the bounds of exact ones simply add.
        """
        signs = np.roll(self._throws, 1, axis=0) - self._throws
        errors = np.abs(signs) * self.margins
        noise = np.sqrt((errors**2).sum(axis=0, where=self._is_simulated))
        margins = noise + errors.sum(axis=0, where=~self._is_simulated)
        return list(map(Estimate, (signs * self.chances).sum(axis=0).tolist(), margins.tolist()))

    def biggest_swing(self) -> Swing | None:
        changes = np.diff(self.chances, axis=0)
        if not len(changes):
            return None
        is_real = np.abs(changes) >= self._largest_noise(changes.size)
        if not is_real.any():
            return None
        # Between two players a gain always equals a loss, so name the gain.
        size = np.abs(changes).round(9) + (changes > 0) * 1e-10
        step, seat = divmod(int(np.where(is_real, size, -1).argmax()), changes.shape[1])
        return Swing(step + 1, seat + 1, float(changes[step, seat]))

    def _largest_noise(self, count: int) -> Floats:
        """For each change, a size that noise alone gives to any of so many in 1 game of 20."""
        noise = np.where(self._is_simulated, self.margins, 0)
        widening = NormalDist().inv_cdf(0.025 / count) / NormalDist().inv_cdf(0.025)
        return np.asarray(np.hypot(noise[1:], noise[:-1]) * round(widening, 6))

    def rounded(self) -> list[list[float]]:
        """To the second digit of each moment's largest margin, and six places at most."""
        places = 1 - np.floor(np.log10(self.margins.max(axis=1, keepdims=True).clip(1e-5)))
        scale = 10**places
        rows: list[list[float]] = (np.round(self.chances * scale) / scale).tolist()
        return rows
