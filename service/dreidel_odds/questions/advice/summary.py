"""In words for a parent: what was found, and why their own rules or any others were not."""

import math
from collections.abc import Iterator

from dreidel_odds.game.traits import what_would_end_it
from dreidel_odds.questions.advice.answer import TIMED_KINDS
from dreidel_odds.questions.advice.ranking import Find
from dreidel_odds.questions.advice.request import AdviceRequest
from dreidel_odds.questions.advice.search import RuleSearch
from dreidel_odds.questions.solved import SolvedGame
from dreidel_odds.words import counted, percent


def summary(
    request: AdviceRequest, offered: list[Find], found: list[Find], search: RuleSearch
) -> str:
    """`found` has the best of each kind, whether or not it is offered."""
    seats = request.rules.seats
    if request.limit_settles_it:
        sentences = ["Your limit ends every game in time."]
    else:
        sentences = list(_of_the_search(request, offered, search))
    if not all(request.has_dreidels_for(game.variant) for _, game in found):
        sentences.append(f"With {seats} dreidels, one each, Speed Dreidel would fit.")
    if request.is_a_crowd:
        sentences.append(
            f"At one table, {seats} players wait long for a turn: plan a party of several tables."
        )
    return " ".join(sentences)


def _of_the_search(
    request: AdviceRequest, offered: list[Find], search: RuleSearch
) -> Iterator[str]:
    goal = (
        f"within {counted(request.minutes, 'minute')} "
        f"at least {percent(request.min_finish_chance)} of the time"
    )
    kinds = {kind for kind, _ in offered}
    if len(offered) == 1:
        yield f"Here is one way to play that ends {goal}."
    else:
        yield f"Here are {len(offered)} ways to play that end {goal}."
    if "stake" in kinds:
        return
    if what_would_end_it(request.rules):
        yield "Without a timer, a game under your rules might never end."
        return
    in_time = [find for find in search.in_time if request.has_dreidels_for(find.game.variant)]
    if own := [game for kind, game in in_time if kind == "stake"]:
        stake = counted(own[0].variant.starting_stacks[0], "piece")
        yield f"Your own rules fit with {stake} each at most, and then {_first_exit(own)}."
    elif "pieces" in request.fixed and (late := search.solver.well_enough(request.rules)):
        typical = _rounded_up(late.percentile_minutes(late.length, 0.5).value)
        yield f"Your own game typically ends within {typical}, and runs late too often."
    else:
        yield "Without a timer, your own rules would run late too often."
    if kinds.issubset(TIMED_KINDS):
        others = [game for kind, game in in_time if kind != "stake"]
        yield (
            f"Under the other rules tried that end in time, {_first_exit(others)}."
            if others
            else "No other rules that were tried end in time without a timer."
        )


def _first_exit(games: list[SolvedGame]) -> str:
    minutes = max(game.percentile_minutes(game.first_out, 0.5).value for game in games)
    return f"someone would typically be out within {_rounded_up(minutes)}"


def _rounded_up(minutes: float) -> str:
    return "a minute" if minutes <= 1 else counted(math.ceil(minutes), "minute")
