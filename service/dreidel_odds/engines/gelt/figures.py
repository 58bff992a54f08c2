"""From a tally to figures, with margins that allow for the games that it did not meet."""

import math
from dataclasses import dataclass, replace

import numpy as np

from dreidel_odds.engines.gelt.ratios import mean_of
from dreidel_odds.engines.gelt.stretches import gains_when_rich
from dreidel_odds.engines.gelt.tally import Tally
from dreidel_odds.engines.result import Estimate, Length, Simulation
from dreidel_odds.engines.simulate import intervals
from dreidel_odds.engines.simulate.estimator import long_games
from dreidel_odds.engines.simulate.intervals import Surprises
from dreidel_odds.engines.simulate.moments import Sample
from dreidel_odds.game.stretches import free_rules
from dreidel_odds.game.table import rules_of
from dreidel_odds.game.variant import FACES, Variant

_NEVER, _ALWAYS = Estimate(0.0, 0.0), Estimate(1.0, 0.0)
_SKEWNESS_OF_A_WAIT = 2  # an exponential's, which a small sample understates


@dataclass(frozen=True)
class Gelt:
    """A figure is None where its case never came up."""

    simulation: Simulation
    face_gains: list[Estimate | None]
    mean_pot: Estimate | None
    peak_pot: Estimate | None
    final_pieces: list[Estimate]
    empty_handed_chances: list[Estimate]
    final_pieces_by_rank: list[Estimate]
    someone_empty_handed_chance: Estimate
    waiting: Length
    comeback_chance: Estimate | None
    leader_win_chance: Estimate | None
    first_out_by_shin_chance: Estimate | None


def figures_of(tally: Tally, variant: Variant, simulation: Simulation) -> Gelt:
    waiting, spins, peak, someone_empty_handed = tally.whole_games()
    long_game = long_games(variant)[0] if spins.mean else 0
    # A sample that has met the long kind of game shows its effect in its own variance.
    unmet = long_game / spins.mean if tally.longest_game < long_game else 0
    # A stack wanders by a pot a spin at most, so this is as far as an unseen game would take it.
    reach = max(peak.mean, 1) * math.sqrt(max(spins.mean, long_game))

    def pieces(sample: Sample) -> Estimate:
        room = max(sample.mean, variant.total_pieces - sample.mean)
        return mean_of(sample, Surprises(min(reach, room)))

    gains = zip(tally.face_gains, _large_gains(variant, peak.mean), strict=True)
    gelt = Gelt(
        simulation=simulation,
        face_gains=[ratio.mean(jump, unmet) for ratio, jump in gains],
        mean_pot=tally.pot.mean(max(peak.mean, 1), unmet),
        peak_pot=mean_of(peak, Surprises(max(peak.mean, 1))) if spins.mean else None,
        final_pieces=list(map(pieces, tally.pieces.samples())),
        empty_handed_chances=list(map(_chance, tally.empty_hands.samples())),
        final_pieces_by_rank=list(map(pieces, tally.ranks.samples())),
        someone_empty_handed_chance=_chance(someone_empty_handed),
        waiting=Length(
            mean_of(waiting, Surprises(spins.mean, _SKEWNESS_OF_A_WAIT, long_game)),
            tally.waits.spread(waiting, long_game, variant.limit),
        ),
        comeback_chance=tally.comebacks.chance(),
        leader_win_chance=tally.leaders.chance(),
        first_out_by_shin_chance=tally.shins.chance(),
    )
    return _with_certainties(gelt, variant)


def _chance(sample: Sample) -> Estimate:
    return intervals.chance(sample.mean, sample.variance + sample.mean**2, sample.games)


def _large_gains(variant: Variant, peak_pot: float) -> list[float]:
    """The size of what each face does to a large pot. A face that never does anything gets 0."""
    faces = np.arange(len(FACES), dtype=np.int32)
    pots = np.full_like(faces, math.ceil(peak_pot) + 2)
    gains = gains_when_rich(free_rules(rules_of(variant), 0), variant.seats, pots, faces)
    return list(map(abs, gains.tolist()))


def _with_certainties(gelt: Gelt, variant: Variant) -> Gelt:
    """What the start and the way of ending settle has no margin."""
    pieces, empty = list(gelt.final_pieces), list(gelt.empty_handed_chances)
    for seat in variant.out or ():
        pieces[seat - 1], empty[seat - 1] = _NEVER, _ALWAYS
    most_left = _most_players_left(variant)
    ranks = gelt.final_pieces_by_rank[:most_left] + [_NEVER] * (variant.seats - most_left)
    if most_left == 1 and not variant.eat_chance:
        ranks[0] = Estimate(float(variant.total_pieces), 0.0)
    someone = _ALWAYS if most_left < variant.seats else gelt.someone_empty_handed_chance
    no_one_waits = len(variant.seats_in) <= 2 or variant.end_at == "first_out"
    return replace(
        gelt,
        final_pieces=pieces,
        empty_handed_chances=empty,
        final_pieces_by_rank=ranks,
        someone_empty_handed_chance=someone,
        waiting=replace(gelt.waiting, mean=_NEVER) if no_one_waits else gelt.waiting,
    )


def _most_players_left(variant: Variant) -> int:
    players = len(variant.seats_in)
    if variant.has_limit:
        return players
    return {"last_player": 1, "first_out": max(players - 1, 1)}.get(variant.end_at, players)
