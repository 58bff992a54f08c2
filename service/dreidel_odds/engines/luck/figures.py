"""From the notes to figures, with margins that allow for the games that were not met."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dreidel_odds.engines.luck.playing import (
    GAINS,
    Marks,
    Notes,
    gains_when_rich,
    pieces_taken_home,
)
from dreidel_odds.engines.result import (
    ALWAYS,
    NEVER,
    Estimate,
    Floats,
    Length,
    Result,
    Simulation,
    by_seat,
)
from dreidel_odds.engines.simulate import margins
from dreidel_odds.engines.simulate.distribution import LengthCounts
from dreidel_odds.engines.simulate.games import WINS, Games, observations_of
from dreidel_odds.engines.simulate.margins import Moments, Sample, samples_of
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.state import OUT, SPINS
from dreidel_odds.game.stretches import free_rules
from dreidel_odds.game.table import rules_of
from dreidel_odds.game.traits import Trait, has, keeps_everyone_in, most_players_left
from dreidel_odds.game.variant import Variant


def _mean_of(sample: Sample, surprise: float) -> Estimate:
    """Only the margin can differ between processors, so the value is kept whole, and adds up."""
    return Estimate(sample.mean, margins.rounded(margins.estimate(sample, surprise)).margin)


class Ratio:
    """A mean over spins, or a chance among some cases: the ratio of two totals, both random.

    The spins of one game are not independent, but games are. So each game gives a total y and a
    count x, and by the delta method the ratio R errs as the mean of (y − Rx) / mean(x) does. Its
    memory does not grow with the number of games.
    """

    def __init__(self) -> None:
        # R is known only at the end, so the first batch's stands in for it until then.
        self._guess: float | None = None
        self._moments = Moments()

    def add(self, totals: NDArray[Any], counts: NDArray[Any]) -> None:
        """One of each for each game."""
        if self._guess is None:
            total, count = samples_of(np.stack([totals, counts], axis=1))
            self._guess = total.mean / count.mean if count.mean else 0.0
        excess = totals - self._guess * counts
        self._moments.add(np.stack([counts, excess, counts + excess], axis=1))

    def mean(self, jump: float, times_as_long: float) -> Estimate | None:
        """None if the case never came up.

        An unseen case may lie `jump` from the mean, and an unseen game may last this many times
        as long as the usual one.
        """
        if not (cases := self._cases):
            return None
        sample = self._sample()
        # An unseen game moves the ratio by its share of the cases, counted in usual games. A long
        # one has more of them, though never more than a third of the sample's.
        weight = max(sample.games / cases, times_as_long / (1 + 3 * times_as_long / sample.games))
        return _mean_of(sample, jump * weight)

    def chance(self) -> Estimate | None:
        """None if the case never came up."""
        if not (cases := self._cases):
            return None
        sample = self._sample()
        value = min(max(sample.mean, 0.0), 1.0)
        return margins.chance(Sample(cases, value, sample.variance * cases / sample.games))

    @property
    def _cases(self) -> int:
        count = self._moments.samples()[0]
        return round(count.mean * count.games)

    def _sample(self) -> Sample:
        """With the mean R, and the variance of (y − Rx) / mean(x)."""
        assert self._guess is not None
        count, excess, both = self._moments.samples()
        shift = excess.mean / count.mean
        covariance = (both.variance - count.variance - excess.variance) / 2
        variance = excess.variance - 2 * shift * covariance + shift * shift * count.variance
        variance = max(variance, 0) / count.mean**2
        fourth_moment = variance * (excess.jump / count.mean) ** 2
        return Sample(count.games, self._guess + shift, variance, fourth_moment)


@dataclass(frozen=True)
class LuckFigures:
    """A figure is None where its case never came up."""

    simulation: Simulation
    face_gains: list[Estimate | None]
    mean_pot: Estimate | None
    peak_pot: Estimate | None
    final_pieces: list[Estimate]
    empty_handed_chances: list[Estimate]
    out_chances: list[Estimate]
    final_pieces_by_rank: list[Estimate]
    someone_empty_handed_chance: Estimate
    tie_chance: Estimate
    waiting: Length
    wait_chance: Estimate
    """That someone leaves and play goes on."""
    first_out_wait: Estimate | None
    """In spins, among those games."""
    comeback_chance: Estimate | None
    leader_win_chance: Estimate | None
    first_out_by_shin_chance: Estimate | None


class LuckTotals:
    """Of the notes on finished games, in memory that does not grow with their number."""

    def __init__(self, variant: Variant) -> None:
        self.face_gains = [Ratio() for _ in FACES]
        self.pot, self.comebacks, self.leaders, self.shins = Ratio(), Ratio(), Ratio(), Ratio()
        self.pieces, self.ranks = Moments(), Moments()
        self.empty_hands, self.exits = Moments(), Moments()
        self.waits, self.first_waits, self.longest_game = LengthCounts(), Ratio(), 0
        self.whole_games = Moments()
        """The wait, the length, the peak pot, and whether there is a wait, an empty hand, a tie."""
        self._seats_are_alike = variant.is_symmetric

    def add(self, games: Games, notes: Notes) -> None:
        spins, won = games.tables[:, SPINS], observations_of(games)[:, WINS:] > 0
        for face, gains in enumerate(self.face_gains):
            gains.add(notes.by_face[:, GAINS + face], notes.by_face[:, face])
        self.pot.add(notes.pots, spins)
        self.comebacks.add(_share_won(notes.held_nothing, won), notes.held_nothing.sum(axis=1))
        leaders = notes.led.sum(axis=1)
        self.leaders.add(_share_won(notes.led, won) / leaders.clip(1), leaders > 0)
        self.shins.add(notes.first_out_by_shin, games.players < games.starters)

        held = pieces_taken_home(games)
        pieces, waits = held.clip(0), spins - games.first_out
        ranked = np.sort(pieces)[:, ::-1]
        self.pieces.add(self._by_seat(pieces))
        self.empty_hands.add(self._by_seat(pieces == 0))
        self.exits.add(self._by_seat(held == OUT))
        self.ranks.add(ranked)
        columns = [waits, spins, notes.peak_pot, waits > 0, ranked[:, -1] == 0, won.sum(axis=1) > 1]
        self.whole_games.add(np.stack(columns, axis=1))
        self.waits.add(waits)
        self.first_waits.add(waits, waits > 0)
        self.longest_game = max(self.longest_game, int(spins.max()))

    def _by_seat(self, values: NDArray[Any]) -> Floats:
        """Where nothing tells the seats apart, their average stands for each."""
        average = np.broadcast_to(values.mean(axis=1, keepdims=True), values.shape)
        return average if self._seats_are_alike else values


def _share_won(marked: Marks, won: Marks) -> Floats:
    return np.asarray((marked & won).sum(axis=1) / won.sum(axis=1))


def figures_of(
    totals: LuckTotals, variant: Variant, simulation: Simulation, long_game: float
) -> LuckFigures:
    """`long_game` is the mean length of the longest kind of game."""
    waiting, spins, peak, waited, someone_empty_handed, tied = totals.whole_games.samples()
    # A sample that has met the long kind of game shows its effect in its own variance.
    unmet = long_game / spins.mean if 0 < totals.longest_game < long_game else 0
    large_pot = max(peak.mean if has(variant, Trait.SMALL_PAYMENTS) else variant.total_pieces, 1)
    # A stack wanders by a pot a spin at most, so this is as far as an unseen game would take it.
    wandering = large_pot * math.sqrt(max(spins.mean, long_game))
    most_pieces = variant.total_pieces if has(variant, Trait.ADDS_NO_PIECES) else math.inf
    long_wait = margins.surprise_in_length(spins.mean, long_game, variant.longest_game)

    def pieces(sample: Sample, rank: int = 1) -> Estimate:
        surprise = margins.surprise_within(sample.mean, most_pieces / rank)
        return _mean_of(sample, min(wandering, surprise))

    gains = zip(totals.face_gains, _large_gains(variant, large_pot), strict=True)
    # What the way of ending settles has no margin.
    most_left, no_one_leaves = most_players_left(variant), keeps_everyone_in(variant)
    no_one_waits = no_one_leaves or len(variant.seats_in) <= variant.fewest_players
    exits = [NEVER if no_one_leaves else margins.chance(each) for each in totals.exits.samples()]
    ranks = list(map(pieces, totals.ranks.samples(), range(1, most_left + 1)))
    if most_left == 1 and has(variant, Trait.CONSERVES_PIECES):
        ranks = [Estimate(float(variant.total_pieces), 0.0)]
    return LuckFigures(
        simulation=simulation,
        face_gains=[ratio.mean(jump, unmet) for ratio, jump in gains],
        mean_pot=totals.pot.mean(large_pot, unmet),
        peak_pot=_mean_of(peak, large_pot) if spins.mean else None,
        final_pieces=by_seat(variant, map(pieces, totals.pieces.samples())),
        empty_handed_chances=by_seat(
            variant, map(margins.chance, totals.empty_hands.samples()), ALWAYS
        ),
        out_chances=by_seat(variant, exits, ALWAYS),
        final_pieces_by_rank=ranks + [NEVER] * (variant.seats - most_left),
        someone_empty_handed_chance=(
            ALWAYS if most_left < variant.seats else margins.chance(someone_empty_handed)
        ),
        tie_chance=NEVER if most_left == 1 else margins.chance(tied),
        waiting=Length(
            NEVER if no_one_waits else _mean_of(waiting, long_wait),
            totals.waits.distribution(waiting, long_wait, variant.longest_game),
        ),
        wait_chance=margins.chance(waited),
        first_out_wait=totals.first_waits.mean(long_wait, 1),
        comeback_chance=totals.comebacks.chance(),
        leader_win_chance=totals.leaders.chance(),
        first_out_by_shin_chance=totals.shins.chance(),
    )


def as_the_odds_imply(gelt: LuckFigures, variant: Variant, odds: Result) -> LuckFigures:
    """For a game that only one player survives. The odds are exact, or at least far sharper."""
    out_chances = [Estimate(1 - win.value, win.margin) for win in odds.win_chances]
    gelt = replace(gelt, out_chances=out_chances)
    if has(variant, Trait.CONSERVES_PIECES) and (total := variant.total_pieces):
        pieces = [Estimate(total * win.value, total * win.margin) for win in odds.win_chances]
        gelt = replace(gelt, final_pieces=pieces, empty_handed_chances=out_chances)
    if gelt.waiting.mean == NEVER:
        return gelt

    # The two errors may go together in any way, so their margins add up.
    length, first_out = odds.length.mean, odds.first_out.mean
    wait = Estimate(max(length.value - first_out.value, 0.0), length.margin + first_out.margin)
    gelt = replace(gelt, waiting=replace(gelt.waiting, mean=wait))
    if share := gelt.wait_chance.value:
        mean = wait.value / share
        margin = (wait.margin + mean * gelt.wait_chance.margin) / share
        gelt = replace(gelt, first_out_wait=Estimate(mean, margin))
    return gelt


def _large_gains(variant: Variant, peak_pot: float) -> list[float]:
    """The size of what each face does to a large pot. A face that never does anything gets 0."""
    faces = np.arange(len(FACES), dtype=np.int32)
    pots = np.full_like(faces, math.ceil(peak_pot) + 2)
    gains = gains_when_rich(free_rules(rules_of(variant), 0), variant.seats, pots, faces)
    return [min(abs(gain), max(variant.total_pieces, 1)) for gain in gains.tolist()]
