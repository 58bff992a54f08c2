"""A sheet's findings, in words for a teacher to read out."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import compress, pairwise
from operator import le

from dreidel_odds.questions.dreidel_check import DreidelCheck, most_telling_face
from dreidel_odds.questions.tallies.answer import JudgedDreidel, ReadAs
from dreidel_odds.questions.tallies.statistics import NOTABLE_SHARE, POWER, spins_to_find_a_bias
from dreidel_odds.words import counted, listed

_MOST_NAMED = 6
_FEWEST_TOO_EVEN = 5  # of each letter, which luck does to one fair dreidel in a hundred
_NEVER_COUNTED = ("a heading", "times", "serial numbers", "totals")


def summary(
    dreidels: list[JudgedDreidel],
    pooled: DreidelCheck,
    alike_p_value: float | None,
    alpha: float,
    read_as: ReadAs,
) -> str:
    sentences = []
    if alike_p_value is None:
        sentences.append(_of_one(pooled))
    else:
        sentences += _of_each(dreidels, alpha)
        sentences += _of_all(pooled, they_differ=alike_p_value < alpha)
    if read_as.shape in ("letters_across", "letters_down"):
        sentences += _doubts(dreidels)
    sentences.append(_spins_needed(dreidels, alpha))
    if passed_over := [str(each) for each in read_as.not_counted if each.why not in _NEVER_COUNTED]:
        sentences.append(f"Not counted: {_some_of(passed_over)}.")
    return " ".join(sentences)


def _doubts(dreidels: list[JudgedDreidel]) -> Iterator[str]:
    """Counts that may not be those of separate dreidels, which only the sheet's maker can tell."""
    counts = [astuple(each.counts) for each in dreidels]
    is_growing = all(a != b and all(map(le, a, b)) for a, b in pairwise(counts))
    are_numbered = all(any(map(str.isdigit, each.name)) for each in dreidels)
    if is_growing and len(dreidels) >= (2 if are_numbered else 3):
        yield "The counts only grow. Are they running totals? If so, leave out all but the last."
    is_even = [len(set(each)) == 1 and each[0] >= _FEWEST_TOO_EVEN for each in counts]
    if any(is_even) and not all(is_even):
        names = _some_of([each.name for each in compress(dreidels, is_even)])
        yield f"The four counts are equal for {names}. Is that a prediction? If so, leave it out."


def _of_one(check: DreidelCheck) -> str:
    if check.verdict == "biased":
        return f"This dreidel is biased: {most_telling_face(check)}."
    if check.verdict == "too_few_spins":
        return "These are too few spins to tell whether this dreidel is biased."
    return "There is no evidence that this dreidel is biased."


def _of_each(dreidels: list[JudgedDreidel], alpha: float) -> Iterator[str]:
    count = len(dreidels)
    if biased := [each.name for each in dreidels if each.verdict == "biased"]:
        yield f"Of {count} dreidels, {len(biased)} {_be(biased)} biased: {_some_of(biased)}."
    else:
        yield f"None of the {count} dreidels is shown to be biased."
    if spared := [each.name for each in dreidels if each.p_value < alpha <= each.adjusted_p_value]:
        yield (
            f"Tested alone, {_some_of(spared)} would look biased, but luck does that to "
            f"{alpha * 100:g}% of fair dreidels, so the verdicts allow for making {count} tests."
        )
    else:
        yield f"The verdicts allow for making {count} tests."
    if short := [each for each in dreidels if each.verdict == "too_few_spins"]:
        yield f"For {len(short)} of them there are too few spins to tell."


def _of_all(pooled: DreidelCheck, they_differ: bool) -> Iterator[str]:
    together = f"Taken together, their {counted(pooled.spins, 'spin')}"
    if pooled.verdict == "biased":
        yield f"{together} are uneven: {most_telling_face(pooled)}."
    elif pooled.verdict == "no_evidence_of_bias":
        yield f"{together} show no bias."
    if they_differ:
        yield "The dreidels differ from one another by more than luck explains."
    else:
        yield "There is no evidence that they differ from one another."


def _spins_needed(dreidels: list[JudgedDreidel], alpha: float) -> str:
    spins = [sum(astuple(each.counts)) for each in dreidels]
    had = f"{min(spins):,}" if min(spins) == max(spins) else f"{min(spins):,} to {max(spins):,}"
    each, these = (" of each", "these") if len(dreidels) > 1 else ("", "this one")
    return (
        f"It takes about {spins_to_find_a_bias(alpha / len(dreidels)):,} spins{each} to have an "
        f"{POWER:.0%} chance of catching a dreidel that falls on one letter {NOTABLE_SHARE:.0%} of "
        f"the time; {these} had {had}."
    )


def _be(subjects: Sequence[str]) -> str:
    return "is" if len(subjects) == 1 else "are"


def _some_of(items: Sequence[str]) -> str:
    if len(items) <= _MOST_NAMED:
        return listed(items)
    return listed([*items[: _MOST_NAMED - 1], f"{len(items) - _MOST_NAMED + 1:,} more"])
