"""Which of the games that fit are offered, and in what order."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from dreidel_odds.questions.advice.answer import TIMED_KINDS, OptionKind
from dreidel_odds.questions.advice.request import AdviceRequest
from dreidel_odds.questions.solved import SolvedGame

_NEW_RULE_DRAWBACK = 0.1
_TIMER_DRAWBACK = 0.5  # no one gets to win the lot


class Find(NamedTuple):
    kind: OptionKind
    game: SolvedGame


def offers(finds: Iterable[Find], request: AdviceRequest, most: int) -> list[Find]:
    """The best first. Only one is harsh by our choice, and none if Speed Dreidel need not be."""
    ranked = sorted(finds, key=lambda find: rank(find, request))
    # A timer is as gentle as the family's rules allow, and their own stake is not ours to change.
    forced = (*TIMED_KINDS, "stake") if "pieces" in request.fixed else TIMED_KINDS
    harsh = [find for find in ranked if find.kind not in forced and is_harsh(find.game, request)]
    speed = [find for find in ranked if find.kind == "speed"]
    gentlest = sorted(harsh, key=lambda find: -spins_with_everyone_in(find.game))
    last = [find for find in (speed or gentlest)[:1] if find in harsh]
    offered = [find for find in ranked if find not in harsh] + last
    while len(offered) > most:
        offered.remove([find for find in offered if find.kind not in TIMED_KINDS][-1])
    return offered


def rank(find: Find, request: AdviceRequest) -> tuple[float, ...]:
    """The family's own game, then those that need no lending, then lending, then the rest."""
    kind, game = find
    is_gentle = not is_harsh(game, request)
    is_their_own = kind == ("timer" if request.limit_settles_it else "stake")
    needs_no_lending = kind != "lending" and 2 * spins_with_everyone_in(game) >= request.spins
    merits = (is_gentle, is_gentle and is_their_own, needs_no_lending, kind == "lending")
    return (*(not merit for merit in merits), drawbacks(find))


def drawbacks(find: Find) -> float:
    """Unfair seats, against a fair share; and how much of the game the first one out must watch."""
    kind, game = find
    unfairness = game.seat_gap.value * game.variant.seats
    watching = 1 - game.first_out.percentile(0.5) / game.length.percentile(0.5)
    change = {"stake": 0, "timer": _TIMER_DRAWBACK}.get(kind, _NEW_RULE_DRAWBACK)
    return unfairness + watching + change


def is_harsh(game: SolvedGame, request: AdviceRequest) -> bool:
    return spins_with_everyone_in(game) <= request.harsh_spins(game.variant)


def spins_with_everyone_in(game: SolvedGame) -> float:
    """In a typical game. One that stops early with everyone in has put no one out."""
    return math.inf if game.result.all_in_chance.value > 0.5 else game.first_out.percentile(0.5)
