"""Each rule field is declared once, and `resolve` holds any caller to its range."""

import subprocess
import sys

import pytest

from dreidel_odds.errors import InvalidFields
from dreidel_odds.game.resolve import resolve
from dreidel_odds.game.variant import FIELDS, Variant


@pytest.mark.parametrize(
    ("field", "value", "says"),
    [
        ("players", 65, "a whole number from 2 to 64, not 65"),
        ("pieces", 2.5, "a whole number"),
        ("ante", True, "a whole number"),
        ("eat_chance", float("nan"), "a number from 0 to 1"),
        ("time_limit_minutes", 0, "above 0"),
        ("play", "together", "one of turns, simultaneous"),
        ("preset", "sped", "one of classic"),
        ("stacks", [3], "a list of 2 to 64 items"),
        ("stacks", [3, -1], "each a whole number from 0"),
        ("player", 3, "Unknown"),
    ],
)
def test_a_value_out_of_range_is_refused(field, value, says):
    with pytest.raises(InvalidFields) as refusal:
        resolve({field: value})
    (error,) = refusal.value.errors
    assert error.field == field
    assert says in error.message


def test_every_default_is_in_its_own_range():
    for name, value in Variant().as_fields().items():
        assert value in FIELDS[name].values, name


def test_the_declarations_load_without_the_engines():
    code = "import sys, dreidel_odds.game.resolve; assert not {*sys.modules} & {*sys.argv[1:]}"
    subprocess.run([sys.executable, "-c", code, "numpy", "numba"], check=True)
