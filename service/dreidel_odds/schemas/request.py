"""From fields to a request, with every fault in them reported at once."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, Generic, TypeVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields

from dreidel_odds.errors import FieldError, InvalidFields
from dreidel_odds.schemas.hints import bad_value, unknown_fields
from dreidel_odds.schemas.inputs import Repeated, Spreadsheet

Fields = dict[str, Any]
Request = TypeVar("Request")


class RequestSchema(Schema, Generic[Request]):
    def read(self, raw: Mapping[str, Any]) -> Request:
        """Raises InvalidFields or EndlessGame."""
        raw = self._without_brackets(raw)
        errors = unknown_fields(raw, list(self.fields))
        present = {name: value for name, value in raw.items() if self._is_given(name, value)}
        try:
            given: Any = self.load(present, unknown=EXCLUDE)
        except ValidationError as error:
            for name, why in error.messages_dict.items():
                if name in present:
                    errors += bad_value(name, present[name], why)
                else:
                    errors.append(FieldError(name, "Missing data for required field.", "missing"))
            given = error.valid_data
        unreadable = {error.field for error in errors}
        given = {name: value for name, value in given.items() if name not in unreadable}
        if errors := [*errors, *self.conflicts(given, unreadable)]:
            raise InvalidFields(*errors)
        return self.build(given)

    @property
    def file_field(self) -> str | None:
        """The field that holds the text of a file, if one does."""
        files = (name for name, field in self.fields.items() if isinstance(field, Spreadsheet))
        return next(files, None)

    def conflicts(self, given: Fields, unreadable: Set[str]) -> Iterator[FieldError]:
        """What is wrong between the fields that could be read."""
        yield from ()

    def build(self, given: Fields) -> Request:
        raise NotImplementedError

    def _without_brackets(self, raw: Mapping[str, Any]) -> Fields:
        """`stacks[]` is `stacks`, unless both are given: the order of their items is then lost."""
        plain = dict(raw)
        for name in raw:
            stem = name.removesuffix("[]")
            if stem not in raw and isinstance(self.fields.get(stem), fields.List):
                plain[stem] = plain.pop(name)
        return plain

    def _is_given(self, name: str, value: Any) -> bool:
        """A blank is not, but for a list that is required: there it is a list of nothing."""
        field = self.fields.get(name)
        is_required_list = isinstance(field, fields.List) and field.required
        return not _is_blank(value) or (is_required_list and isinstance(value, str))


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
