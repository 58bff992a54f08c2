"""From fields to a request, with every fault in them reported at once."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, Generic, TypeVar

from marshmallow import EXCLUDE, Schema, ValidationError

from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.questions.shared.hints import unknown_fields
from dreidel_odds.questions.shared.inputs import Repeated, flatten

Fields = dict[str, Any]
Request = TypeVar("Request")


class RequestSchema(Schema, Generic[Request]):
    def read(self, raw: Mapping[str, Any]) -> Request:
        """Raises InvalidFields or EndlessGame."""
        errors = unknown_fields(raw, list(self.fields))
        present = {name: value for name, value in raw.items() if not _is_blank(value)}
        try:
            given: Any = self.load(present, unknown=EXCLUDE)
        except ValidationError as error:
            errors += [FieldError(name, flatten(why)) for name, why in error.messages_dict.items()]
            given = error.valid_data
        unreadable = {error.field for error in errors}
        given = {name: value for name, value in given.items() if name not in unreadable}
        if errors := [*errors, *self.conflicts(given, unreadable)]:
            raise InvalidFields(*errors)
        return self.build(given)

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        """What is wrong between the fields that could be read."""
        yield from ()

    def build(self, given: Fields) -> Request:
        raise NotImplementedError


def gather(pairs: Iterable[tuple[str, Any]]) -> Fields:
    """A dict that keeps every value of a repeated name."""
    values: dict[str, Repeated] = {}
    for name, value in pairs:
        values.setdefault(name, Repeated()).append(value)
    return {name: each[0] if len(each) == 1 else each for name, each in values.items()}


def _is_blank(value: Any) -> bool:
    if isinstance(value, Repeated):
        return all(map(_is_blank, value))
    return value is None or (isinstance(value, str) and not value.strip())
