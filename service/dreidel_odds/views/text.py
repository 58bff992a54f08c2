"""A view as lines of text."""

import textwrap
from collections.abc import Iterable, Iterator

from dreidel_odds.views.blocks import Block, Grid, Headed

_WIDTH = 88


def as_text(blocks: Iterable[Block], plus_minus: str = "±") -> str:
    return "\n".join(line for block in blocks for line in _lines(block, plus_minus))


def _lines(block: Block, plus_minus: str) -> Iterator[str]:
    def spelled(text: object) -> str:
        return str(text).replace("±", plus_minus)

    match block:
        case Grid(rows, heads):
            yield from _columns([list(map(spelled, row)) for row in (heads, *rows) if row])
        case Headed(paragraphs):
            for title, text in paragraphs:
                yield from (spelled(title), _paragraph(spelled(text), "    "))
        case str():
            yield _paragraph(spelled(block))


def _paragraph(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent)


def _columns(rows: list[list[str]]) -> Iterator[str]:
    widths = [
        max(len(row[column]) for row in rows if column < len(row) - 1)
        for column in range(max(map(len, rows)) - 1)
    ]
    for *first, last in rows:
        yield "  ".join([*map(str.ljust, first, widths), last]).rstrip()
