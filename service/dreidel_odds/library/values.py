"""Values as Python programs hold them, turned into what JSON would have."""

import math
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from dreidel_odds.schemas.inputs import Unreadable

_LONGER_THAN_ANY_LIST = 100_000  # so that an endless iterator is refused, not followed
_MOST_DIGITS = 300  # a float holds little more, and Python will not print many more


def plain(value: Any) -> Any:
    if _is_missing(value):
        return None
    if isinstance(value, np.floating):
        return float(str(value))  # the digits that were meant: a float32's 0.7 is 0.69999999
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, int | Fraction) and abs(value) >= 10**_MOST_DIGITS:
        return Unreadable(f"a number of over {_MOST_DIGITS} digits")
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if hasattr(value, "__array__"):
        return _from_array(np.asanyarray(value))
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return _items(value)
    return value


def _is_missing(value: Any) -> bool:
    """Each way in which a data frame or an array marks an empty cell."""
    if isinstance(value, float | np.floating):
        return math.isnan(value)
    if isinstance(value, Decimal):
        return value.is_nan()
    # Whoever holds pandas.NA has imported pandas, which we do not need.
    return value is np.ma.masked or value is getattr(sys.modules.get("pandas"), "NA", None)


def _from_array(array: np.ndarray[Any, Any]) -> Any:
    """Iterating would give a data frame's column labels, and widen a column's float32s."""
    if array.ndim > 1:
        return Unreadable("a table of rows and columns")
    return _items(array) if array.ndim else plain(array[()])


def _items(items: Iterable[Any]) -> list[Any]:
    return [plain(item) for item in islice(items, _LONGER_THAN_ANY_LIST)]
