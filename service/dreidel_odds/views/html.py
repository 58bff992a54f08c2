"""A view as HTML, for a notebook, which brings its own styles."""

from collections.abc import Iterable, Sequence
from html import escape

from dreidel_odds.views.blocks import Block, Grid


def as_html(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_element, filter(None, blocks)))


def _element(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    heads = block.heads if isinstance(block, Grid) else ()
    width = max(map(len, (heads, *block.rows)))
    head = f"<thead>{_row('th', heads, width)}</thead>" if heads else ""
    body = "".join(_row("td", row, width) for row in block.rows)
    return f"<table>{head}<tbody>{body}</tbody></table>"


def _row(tag: str, cells: Sequence[object], width: int) -> str:
    spans = [1] * (len(cells) - 1) + [width - len(cells) + 1]
    # Jupyter would set sentences flush right, as it does a data frame's numbers.
    elements = (
        f'<{tag} colspan="{span}" style="text-align: left">{escape(str(cell))}</{tag}>'
        for cell, span in zip(cells, spans, strict=True)
    )
    return f"<tr>{''.join(elements)}</tr>"
