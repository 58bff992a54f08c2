"""How much of each control to subtract, and how much noise is left when that is done.

The multiples are fitted on games of their own, so that they cannot bias an estimate. Those games
follow from the variant alone, so that a seed means the same under any budget.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dreidel_odds.engines.result import Floats
from dreidel_odds.engines.simulate.controls import POWERS, Controls, new_controls
from dreidel_odds.engines.simulate.dealer import Dealer
from dreidel_odds.engines.simulate.games import Games, win_shares
from dreidel_odds.engines.simulate.moments import Sample, samples_of
from dreidel_odds.game.starts import levelled, shrunk
from dreidel_odds.game.state import ROUNDS, SPINS
from dreidel_odds.game.variant import Variant

_FEWEST_GAMES, _MOST_GAMES = 64, 2048
_WORK, _WORK_FOR_ONE_POSITION = 6e7, 4e6
_MOST_WORK = 1.2e8  # for the fewest games; past it, the simulator goes without controls
_MODEL_PAYMENTS = 600  # on the whole table
_GAMES_A_MULTIPLE = 6
_FEWEST_SIGHTINGS = 30
_RARE_FACE = 0.02
_SEED = np.random.SeedSequence(0, spawn_key=[0, 0])  # no batch has a key of two numbers


class Noise(NamedTuple):
    """Of one quantity, in the calibration's games."""

    plain: Sample
    corrected: Sample

    @property
    def share_left(self) -> float:
        """Of the standard deviation."""
        plain, corrected = self.plain.variance, self.corrected.variance
        return math.sqrt(corrected / plain) if plain else 1.0


@dataclass(frozen=True)
class Calibration:
    win_multiple: float
    length_multiples: Floats
    """A row for each control, and a column for each of `lengths_of`."""
    wins: list[Noise]
    lengths: list[Noise]

    def corrected_wins(self, wins: Floats, controls: Controls, seats_in: list[int]) -> Floats:
        return wins - _relative_worths(controls, seats_in, self.win_multiple)

    def corrected_lengths(self, lengths: Floats, controls: Controls) -> Floats:
        by_players = controls.by_players.reshape(len(lengths), -1)
        return lengths - by_players @ self.length_multiples[:, : lengths.shape[1]]


def lengths_of(games: Games, count: int = 3) -> Floats:
    """The first few of each game's spins, first out and rounds."""
    columns = (games.tables[:, SPINS], games.first_out, games.tables[:, ROUNDS])
    return np.stack(columns[:count], axis=1, dtype=float)


def is_regular(variant: Variant) -> bool:
    """Whether the game is the same at any size and time, and springs no rare surprise.

    One calibration from a level start then serves for every position.
    """
    has_clock = variant.has_limit or variant.doubling_spins
    has_rare_face = any(0 < chance < _RARE_FACE for chance in variant.face_chances)
    is_played_out = variant.end_at == "last_player"
    return is_played_out and not (has_clock or variant.eat_chance or has_rare_face)


def calibrate_level(variant: Variant) -> Calibration | None:
    """For a regular game. A long one is played with fewer pieces, and scaled up."""
    level, payment = levelled(variant), max(variant.ante, variant.shin_cost)
    scale = -(-level.total_pieces // (_MODEL_PAYMENTS * payment))
    if scale <= 1:
        return calibrate(level)
    model = shrunk(level, scale)
    calibration = calibrate(model)
    return calibration and _scaled(calibration, level.total_pieces / model.total_pieces)


@lru_cache(256)
def calibrate(variant: Variant) -> Calibration | None:
    """None if the games are too long."""
    dealer = Dealer(variant)
    if not (played := _play(dealer, _FEWEST_GAMES)):
        return None
    if (count := min(int(_allowance(variant) / played.work), _MOST_GAMES)) > 2 * _FEWEST_GAMES:
        played = _play(dealer, count) or played
    games, controls, _ = played

    wins, lengths = win_shares(games), lengths_of(games)
    worths = _relative_worths(controls, variant.seats_in)
    worths -= worths.mean(axis=0)
    size = float((worths * worths).sum())
    win_multiple = float((wins * worths).sum()) / size if size > 1e-6 else 0.0
    fitted = Calibration(win_multiple, _fit(controls.by_players, lengths), [], [])
    return replace(
        fitted,
        wins=_noises(wins, fitted.corrected_wins(wins, controls, variant.seats_in)),
        lengths=_noises(lengths, fitted.corrected_lengths(lengths, controls)),
    )


def work_for_one_position(variant: Variant, work_a_game: float) -> float:
    """About what it costs to calibrate for a position, besides what serves its whole game."""
    more = min(_WORK_FOR_ONE_POSITION, _MOST_GAMES * work_a_game)
    return 0 if is_regular(variant) else _FEWEST_GAMES * work_a_game + more


def _allowance(variant: Variant) -> float:
    return _WORK_FOR_ONE_POSITION if variant.is_under_way and not is_regular(variant) else _WORK


class _Played(NamedTuple):
    games: Games
    controls: Controls
    work: float


def _play(dealer: Dealer, count: int) -> _Played | None:
    games, work, spent = dealer.deal(count), 0, 0
    controls = new_controls(games)
    for one_pass in dealer.play(games, _SEED, controls):
        work, spent = work + one_pass.work, spent + one_pass.total
        if spent > _MOST_WORK:
            return None
    return _Played(games, controls, max(1, work / count))


def _relative_worths(controls: Controls, seats_in: list[int], multiple: float = 1) -> Floats:
    """Less their mean, so that corrected chances still add up to 1 where pieces are eaten."""
    is_in = np.zeros(controls.by_seat.shape[1])
    is_in[np.array(seats_in) - 1] = 1
    return controls.by_seat @ (multiple * (np.diag(is_in) - np.outer(is_in, is_in) / len(seats_in)))


def _fit(by_players: Floats, lengths: Floats) -> Floats:
    """Least squares. With few games, the crowded stages share their multiples.

    They take little of the time, but the first keeps its own: it decides when someone is out.
    """
    games, stages, _ = by_players.shape
    groups = min(stages, games // (_GAMES_A_MULTIPLE * POWERS))
    group_of = np.maximum(np.arange(stages) - (stages - groups), np.arange(stages) > 0)
    pooling = np.kron(np.eye(groups)[group_of], np.eye(POWERS))
    pooled = by_players.reshape(games, -1) @ pooling
    is_usable = (np.abs(pooled) > 1e-3).sum(axis=0) >= _FEWEST_SIGHTINGS
    pooled = pooled[:, is_usable] - pooled[:, is_usable].mean(axis=0)
    sizes = np.maximum(pooled.std(axis=0), 1e-3)
    multiples = np.linalg.lstsq(pooled / sizes, lengths - lengths.mean(axis=0), rcond=1e-6)[0]
    return np.asarray(pooling[:, is_usable] / sizes @ multiples)


def _noises(plain: Floats, corrected: Floats) -> list[Noise]:
    return list(map(Noise, samples_of(plain), samples_of(corrected)))


def _scaled(model: Calibration, scale: float) -> Calibration:
    """Worths grow as the pieces, and lengths as their square."""

    def longer(sample: Sample) -> Sample:
        return sample._replace(mean=sample.mean * scale**2, variance=sample.variance * scale**4)

    by_power = np.resize([scale, 1, 1 / scale], len(model.length_multiples))
    return Calibration(
        win_multiple=model.win_multiple / scale,
        length_multiples=model.length_multiples * by_power[:, None],
        wins=model.wins,
        lengths=[Noise(*map(longer, noise)) for noise in model.lengths],
    )
