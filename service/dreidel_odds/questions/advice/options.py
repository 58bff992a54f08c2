"""What the search found, as an option to offer."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from dreidel_odds.errors import OverBudget
from dreidel_odds.game.clock import as_written
from dreidel_odds.questions.advice.answer import Option
from dreidel_odds.questions.advice.request import AdviceRequest
from dreidel_odds.questions.advice.search import Find
from dreidel_odds.questions.advice.trials import Trials
from dreidel_odds.questions.figures import SolvedGame

SLOW_PACE = Fraction(3, 2)


def option_of(find: Find, request: AdviceRequest, trials: Trials) -> Option:
    kind, game = find
    chance = game.finished_by(request.spins)
    return Option(
        kind=kind,
        variant=game.odds.variant,
        rules_text=game.odds.rules_text,
        finish_chance=chance.value,
        finish_chance_margin=chance.margin,
        finish_chance_if_slow=_finish_chance_if_slow(game, request.minutes, trials),
        **vars(game.figures),
    )


def _finish_chance_if_slow(game: SolvedGame, minutes: float, trials: Trials) -> float:
    rules = game.odds.variant
    if rules.time_limit_minutes:  # a timer rings on time at any pace
        return 1.0
    slow = replace(rules, seconds_per_spin=float(as_written(rules.seconds_per_spin) * SLOW_PACE))
    if rules.doubling_spins and slow.doubling_spins:  # the stakes, too, keep to the clock
        with suppress(OverBudget):
            game = trials.in_full(slow)
    return game.finished_by(slow.clock.spins_within(minutes)).value
