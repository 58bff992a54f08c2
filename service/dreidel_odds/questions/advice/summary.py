"""What the search found, and what else would help, in a few sentences."""

from collections.abc import Iterator

from dreidel_odds.questions.advice.answer import Kind
from dreidel_odds.questions.advice.request import MOST_AT_ONE_TABLE, AdviceRequest
from dreidel_odds.questions.advice.search import Find
from dreidel_odds.words import counted, percent


def summary(request: AdviceRequest, found: dict[Kind, Find], offered: int) -> str:
    """`offered` counts the options beside the timer."""
    sentences = list(_of_the_search(request, found, offered))
    if "speed" in found and request.dreidels < (seats := request.rules.seats):
        sentences.append(f"With {seats} dreidels, one each, Speed Dreidel would fit.")
    return " ".join([*sentences, *_of_a_crowd(request)])


def summary_of_a_limit(request: AdviceRequest) -> str:
    return " ".join(["Your limit ends every game in time.", *_of_a_crowd(request)])


def _of_the_search(request: AdviceRequest, found: dict[Kind, Find], offered: int) -> Iterator[str]:
    goal = (
        f"within {counted(request.minutes, 'minute')} "
        f"at least {percent(request.min_finish_chance)} of the time"
    )
    rising = found.get("rising_stakes")
    if offered:
        ways = "is one way to play that ends"
        ways = ways if offered == 1 else f"are {offered} ways to play that end"
        yield f"From the rules tried, here {ways} {goal}."
    else:
        yield f"None of the rules tried makes a good game that ends {goal}."
    yield "A timer always does."
    if rising:
        rules = rising.game.odds.variant
        pieces = counted(rules.starting_stacks[0], "piece")
        period = counted(rules.double_stakes_minutes or 0, "minute").removeprefix("1 ")
        yield f"Rising stakes fit: {pieces} each, and the stakes double every {period}."


def _of_a_crowd(request: AdviceRequest) -> Iterator[str]:
    if (seats := request.rules.seats) > MOST_AT_ONE_TABLE:
        yield f"At one table, {seats} players wait long for a turn: plan a party of several tables."
