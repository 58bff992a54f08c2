"""What to say of a field that the question does not take."""

from collections.abc import Iterable, Sequence

from dreidel_odds.errors import FieldError
from dreidel_odds.game.variant import RULES
from dreidel_odds.questions.shared.inputs import suggestion

_MOST_SUGGESTIONS = 50


def unknown_fields(names: Iterable[str], known: Sequence[str]) -> list[FieldError]:
    unknown = [name for name in names if name not in known]
    return [
        FieldError(name, _hint(name, known if number < _MOST_SUGGESTIONS else ()))
        for number, name in enumerate(unknown)
    ]


def _hint(name: str, known: Sequence[str]) -> str:
    if name in RULES:
        return "Does not apply to this question; leave it out."
    return f"Unknown field.{suggestion(name, known)}"
