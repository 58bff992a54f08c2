"""A class has spun its dreidels: which are biased, allowing for how many were tested?"""

from dreidel_odds.engines.budget import Budget
from dreidel_odds.questions.dreidel_check import (
    CheckRequest,
    dreidel_check,
    p_value_of,
    verdict_of,
    weights_of,
)
from dreidel_odds.questions.question import Question
from dreidel_odds.questions.tallies.answer import JudgedDreidel, Tallies
from dreidel_odds.questions.tallies.read_as import read
from dreidel_odds.questions.tallies.request import TalliesRequest, TalliesRequestSchema
from dreidel_odds.questions.tallies.statistics import alike_p_value, holm_adjusted
from dreidel_odds.questions.tallies.summary import summary
from dreidel_odds.schemas.answer import FaceCounts


def tallies(request: TalliesRequest, budget: Budget) -> Tallies:
    parts, read_as, grid = read(request)
    names, counts = [part.name for part in parts], [part.counts for part in parts]
    checks = [CheckRequest(each, request.alpha) for each in counts]
    p_values = [p_value_of(check)[1] for check in checks]
    tested = zip(names, checks, p_values, holm_adjusted(p_values), strict=True)
    dreidels = [
        JudgedDreidel(
            name=name,
            counts=FaceCounts(*check.counts),
            p_value=p_value,
            adjusted_p_value=adjusted,
            verdict=verdict_of(check, adjusted),
            weights=weights_of(check.counts),
        )
        for name, check, p_value, adjusted in tested
    ]
    all_spins = tuple(map(sum, zip(*counts, strict=True)))
    pooled = dreidel_check(CheckRequest(all_spins, request.alpha), budget)
    alike = alike_p_value(counts) if len(counts) > 1 else None
    words = summary(dreidels, pooled, alike, request.alpha, read_as)
    return Tallies(words, dreidels, pooled, alike, read_as, grid)


QUESTION = Question(TalliesRequestSchema(), tallies, Tallies)
