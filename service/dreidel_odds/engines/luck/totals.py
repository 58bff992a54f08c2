"""Running totals of the notes on finished games, in memory that does not grow with their number."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.luck.notes import Marks, Notes, pieces_taken_home
from dreidel_odds.engines.luck.ratios import Ratio
from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.simulate.distribution import LengthCounts
from dreidel_odds.engines.simulate.games import WINS, Games, observations_of
from dreidel_odds.engines.simulate.moments import Moments
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.state import SPINS
from dreidel_odds.game.variant import Variant


class LuckTotals:
    def __init__(self, variant: Variant) -> None:
        self.face_gains = [Ratio() for _ in FACES]
        self.pot, self.comebacks, self.leaders, self.shins = Ratio(), Ratio(), Ratio(), Ratio()
        self.pieces, self.empty_hands, self.ranks = Moments(), Moments(), Moments()
        self.waits, self.longest_game = LengthCounts(), 0
        self.whole_games = Moments()
        """The wait, the length, the peak pot, whether anyone ends with nothing, and a tie."""
        self._seats_are_alike = variant.is_symmetric

    def add(self, games: Games, notes: Notes) -> None:
        spins, won = games.tables[:, SPINS], observations_of(games)[:, WINS:] > 0
        for face, gains in enumerate(self.face_gains):
            gains.add(notes.gains[:, face], notes.throws[:, face])
        self.pot.add(notes.pots, spins)
        self.comebacks.add(_share_won(notes.held_nothing, won), notes.held_nothing.sum(axis=1))
        leaders = notes.led.sum(axis=1)
        self.leaders.add(_share_won(notes.led, won) / leaders.clip(1), leaders > 0)
        self.shins.add(notes.first_out_by_shin, games.players < games.starters)

        pieces = pieces_taken_home(games)
        ranked = np.sort(pieces)[:, ::-1]
        self.pieces.add(self._by_seat(pieces))
        self.empty_hands.add(self._by_seat(pieces == 0))
        self.ranks.add(ranked)
        columns = [
            spins - games.first_out,
            spins,
            notes.peak_pot,
            ranked[:, -1] == 0,
            won.sum(axis=1) > 1,
        ]
        self.whole_games.add(np.stack(columns, axis=1))
        self.waits.add(spins - games.first_out)
        self.longest_game = max(self.longest_game, int(spins.max()))

    def _by_seat(self, values: NDArray[Any]) -> Floats:
        """Where nothing tells the seats apart, their average stands for each."""
        average = np.broadcast_to(values.mean(axis=1, keepdims=True), values.shape)
        return average if self._seats_are_alike else values


def _share_won(marked: Marks, won: Marks) -> Floats:
    return np.asarray((marked & won).sum(axis=1) / won.sum(axis=1))
