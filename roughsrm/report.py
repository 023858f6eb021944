"""A report is what a command has to say, before it is given a look.

It is a list of headings, paragraphs, grids and drawings, all of plain text. This module writes one
as Markdown or HTML, and `display` draws one in a terminal. Each escapes the text, so no writer of a
report has to.
"""

import html
import re
import textwrap
from collections.abc import Iterable, Sequence

from attrs import field, frozen

from roughsrm.phrases import visible


@frozen
class Heading:
    text: str


@frozen
class Paragraph:
    text: str
    tone: str = ""  # "lower", "boundary", "outside", "chosen" or "quiet": a colour, if there is any


def _texts(rows: Iterable[Iterable[object]]) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str, row)) for row in rows)


@frozen
class Grid:
    header: Sequence[str]
    rows: tuple[tuple[str, ...], ...] = field(converter=_texts)
    tones: Sequence[str] = ()  # one per row, or none
    as_tiles: bool = False  # where it can be drawn, each row is a box titled by its first cell


@frozen
class Drawing:
    """Lines that keep their spacing."""

    lines: Sequence[str]


Report = list[Heading | Paragraph | Grid | Drawing]


def to_markdown(report: Report) -> str:
    r"""The report as Markdown.

    >>> print(to_markdown([Heading("Blocks"), Grid(["rows"], [["a|b"]])]), end="")
    ## Blocks
    <BLANKLINE>
    | rows |
    | --- |
    | a\|b |
    """
    parts = []
    for part in report:
        if isinstance(part, Grid):
            header, *rows = ([_escape(cell) for cell in row] for row in (part.header, *part.rows))
            lines = [header, ["---"] * len(header), *rows]
            parts.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
        elif isinstance(part, Drawing):
            parts.append("\n".join(f"    {visible(line)}" for line in part.lines))
        elif isinstance(part, Heading):
            parts.append(f"## {_escape(part.text)}")
        else:
            text = textwrap.fill(
                _escape(part.text), 78, break_long_words=False, break_on_hyphens=False
            )
            parts.append(re.sub(r"(?m)^ *(\d*)([-+=>.)])", r"\1\\\2", text))
    return "\n\n".join(parts) + "\n"


def _escape(text: str) -> str:
    """Disarm inline markup. `a <= 2` and `petal_length` mean nothing to Markdown, and stay."""
    markup = r"[\\`*\[\]|#~$]|(?<![^\W_])_|_(?![^\W_])"
    escaped = re.sub(markup, r"\\\g<0>", visible(text)).replace("&", "&amp;")
    return re.sub(r"<(?!=? )", "&lt;", escaped)


def to_html(report: Report) -> str:
    """The report as HTML, for a notebook."""

    def tag(name: str, text: str) -> str:
        return f'<{name} style="text-align:left">{html.escape(visible(text))}</{name}>'

    def row(name: str, cells: Iterable[str]) -> str:
        return f"<tr>{''.join(tag(name, cell) for cell in cells)}</tr>"

    parts = []
    for part in report:
        if isinstance(part, Grid):
            body = "".join(row("td", cells) for cells in part.rows)
            parts.append(f"<table><thead>{row('th', part.header)}</thead>{body}</table>")
        elif isinstance(part, Drawing):
            lines = "\n".join(html.escape(visible(line)) for line in part.lines)
            parts.append(f"<pre>{lines}</pre>")
        else:
            parts.append(tag("h4" if isinstance(part, Heading) else "p", part.text))
    # The classes keep MathJax from reading the text between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'
