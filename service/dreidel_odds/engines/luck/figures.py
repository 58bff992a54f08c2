"""From the totals to figures, with margins that allow for the games that were not met."""

import math
from dataclasses import dataclass

import numpy as np

from dreidel_odds.engines.luck.ratios import mean_of
from dreidel_odds.engines.luck.stretches import gains_when_rich
from dreidel_odds.engines.luck.totals import LuckTotals
from dreidel_odds.engines.result import ALWAYS, NEVER, Estimate, Length, Simulation, by_seat
from dreidel_odds.engines.simulate import margins
from dreidel_odds.engines.simulate.moments import Sample
from dreidel_odds.game.letters import FACES
from dreidel_odds.game.stretches import free_rules
from dreidel_odds.game.table import rules_of
from dreidel_odds.game.traits import Trait, has, most_players_left
from dreidel_odds.game.variant import Variant


@dataclass(frozen=True)
class LuckFigures:
    """A figure is None where its case never came up."""

    simulation: Simulation
    face_gains: list[Estimate | None]
    mean_pot: Estimate | None
    peak_pot: Estimate | None
    final_pieces: list[Estimate]
    empty_handed_chances: list[Estimate]
    final_pieces_by_rank: list[Estimate]
    someone_empty_handed_chance: Estimate
    tie_chance: Estimate
    waiting: Length
    comeback_chance: Estimate | None
    leader_win_chance: Estimate | None
    first_out_by_shin_chance: Estimate | None


def figures_of(
    totals: LuckTotals, variant: Variant, simulation: Simulation, long_game: float
) -> LuckFigures:
    """`long_game` is the mean length of the longest kind of game."""
    waiting, spins, peak, someone_empty_handed, tied = totals.whole_games.samples()
    # A sample that has met the long kind of game shows its effect in its own variance.
    unmet = long_game / spins.mean if 0 < totals.longest_game < long_game else 0
    large_pot = max(peak.mean if has(variant, Trait.SMALL_PAYMENTS) else variant.total_pieces, 1)
    # A stack wanders by a pot a spin at most, so this is as far as an unseen game would take it.
    wandering = large_pot * math.sqrt(max(spins.mean, long_game))
    most_pieces = variant.total_pieces if has(variant, Trait.ADDS_NO_PIECES) else math.inf
    long_wait = margins.surprise_in_length(spins.mean, long_game, variant.longest_game)

    def pieces(sample: Sample, rank: int = 1) -> Estimate:
        surprise = margins.surprise_within(sample.mean, most_pieces / rank)
        return mean_of(sample, min(wandering, surprise))

    gains = zip(totals.face_gains, _large_gains(variant, large_pot), strict=True)
    # What the way of ending settles has no margin.
    most_left, no_one_waits = (
        most_players_left(variant),
        len(variant.seats_in) <= variant.fewest_players,
    )
    ranks = list(map(pieces, totals.ranks.samples(), range(1, most_left + 1)))
    if most_left == 1 and has(variant, Trait.CONSERVES_PIECES):
        ranks = [Estimate(float(variant.total_pieces), 0.0)]
    return LuckFigures(
        simulation=simulation,
        face_gains=[ratio.mean(jump, unmet) for ratio, jump in gains],
        mean_pot=totals.pot.mean(large_pot, unmet),
        peak_pot=mean_of(peak, large_pot) if spins.mean else None,
        final_pieces=by_seat(variant, map(pieces, totals.pieces.samples())),
        empty_handed_chances=by_seat(
            variant, map(margins.chance, totals.empty_hands.samples()), ALWAYS
        ),
        final_pieces_by_rank=ranks + [NEVER] * (variant.seats - most_left),
        someone_empty_handed_chance=(
            ALWAYS if most_left < variant.seats else margins.chance(someone_empty_handed)
        ),
        tie_chance=NEVER if most_left == 1 else margins.chance(tied),
        waiting=Length(
            NEVER if no_one_waits else mean_of(waiting, long_wait),
            totals.waits.distribution(waiting, long_wait, variant.longest_game),
        ),
        comeback_chance=totals.comebacks.chance(),
        leader_win_chance=totals.leaders.chance(),
        first_out_by_shin_chance=totals.shins.chance(),
    )


def _large_gains(variant: Variant, peak_pot: float) -> list[float]:
    """The size of what each face does to a large pot. A face that never does anything gets 0."""
    faces = np.arange(len(FACES), dtype=np.int32)
    pots = np.full_like(faces, math.ceil(peak_pot) + 2)
    gains = gains_when_rich(free_rules(rules_of(variant), 0), variant.seats, pots, faces)
    return [min(abs(gain), max(variant.total_pieces, 1)) for gain in gains.tolist()]
