"""An answer at a Python prompt, and in a notebook."""

from typing import Any

from dreidel_odds.views.blocks import shortened, view
from dreidel_odds.views.html import as_html
from dreidel_odds.views.text import as_text


def make_printable(answer_type: Any) -> None:
    """An answer knows nothing of its views, so they are lent to its class."""
    # In ASCII, so that `print` works on any terminal.
    answer_type.__repr__ = lambda answer: as_text(shortened(view(answer)), plus_minus="+/-")
    answer_type._repr_html_ = lambda answer: as_html(shortened(view(answer)))
