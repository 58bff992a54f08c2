"""What a view is made of, whether it is then set as text or as HTML."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import singledispatch
from importlib import import_module

_MODULES = ("answers", "following", "plans", "dreidels")
"""The last needs SciPy's statistics, which take longer to import than most questions to answer."""
_MOST_ROWS = 40
_ROWS_AT_EACH_END = 10


@dataclass(frozen=True)
class Grid:
    """A row may be short, and its last cell then runs on."""

    rows: Sequence[Sequence[object]]
    heads: Sequence[str] = ()


@dataclass(frozen=True)
class Headed:
    """Titles, each with a paragraph that is too long for a column of text."""

    rows: Sequence[tuple[str, str]]


Block = str | Grid | Headed
"""A string is a paragraph, and an empty one is a gap."""
View = Iterator[Block]


@singledispatch
def view(answer: object) -> View:
    """A module registers its views as it is imported, so only as many are imported as it takes."""
    for module in _MODULES:
        import_module(f"{__package__}.{module}")
        if type(answer) in view.registry:
            return view(answer)
    raise NotImplementedError(type(answer))


def shortened(blocks: Iterable[Block]) -> Iterator[Block]:
    """Long grids lose their middles, as a data frame's does at a prompt."""
    for block in blocks:
        if isinstance(block, Grid) and len(block.rows) > _MOST_ROWS:
            first, last = block.rows[:_ROWS_AT_EACH_END], block.rows[-_ROWS_AT_EACH_END:]
            gap = f"... {len(block.rows) - len(first) - len(last):,} more rows"
            yield replace(block, rows=[*first, [gap], *last])
        else:
            yield block
