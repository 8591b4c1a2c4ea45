"""Paragraphs and tables, and their Markdown and HTML. `console.py` sets them on a terminal."""

import html
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property

# A table whose first row is its header, which is not shown if it is blank.
Grid = Sequence[Sequence[str]]
Block = str | Grid
# Control characters, line separators, marks that reorder text, and what UTF-8 or XML cannot hold.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Heading(str):
    """A paragraph that begins a section."""


class Labelled(str):
    """A text whose words up to the first colon stand out."""


class Quiet(str):
    """A text that most readers may skip."""


def has_header(rows: Grid) -> bool:
    return any(rows[0])


def printable(text: str) -> str:
    """On one line, with whatever would act on a terminal or a file's reader spelled out."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def in_words(parts: Iterable[object], word: str = "and") -> str:
    """Such as "f, g and h"."""
    *first, last = list(map(str, parts)) or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def html_text(text: str) -> str:
    """For an element's content, or an attribute's."""
    return html.escape(printable(text))


class Count(int):
    """A whole number that prints however long it is. Python refuses past 4,300 digits."""

    @cached_property
    def digits(self) -> str:
        return str(Decimal(self))

    def __repr__(self) -> str:
        return self.digits

    def __reduce__(self) -> tuple[object, ...]:
        # A long one is slow to spell. This way its child process does that, within the time-out.
        return Count, (int(self),), {"digits": self.digits}


def escaped(text: str) -> str:
    """Text that Markdown shows as it is: on one line, with no markup, link or HTML."""
    text = printable(" ".join(text.split()))
    text = re.sub(r"[\\`*\[\]|~&$#]|<(?=[\w/!?])|_(?!\w)|(?<!\w)_", r"\\\g<0>", text)
    return (
        re.sub(r"^(\d*)([-+>.)])", r"\1\\\2", text) if re.match(r"[-+>]|\d+[.)] ", text) else text
    )


def markdown_table(rows: Grid) -> str:
    header, *body = (f"| {' | '.join(map(escaped, row))} |" for row in rows)
    return "\n".join([header, "|" + "---|" * len(rows[0]), *body])


def markdown(title: str, blocks: Sequence[Block]) -> str:
    """A page of paragraphs and tables."""
    parts = (escaped(each) if isinstance(each, str) else markdown_table(each) for each in blocks)
    return "\n\n".join([f"# {escaped(title)}", *parts]) + "\n"


def html_table(rows: Grid) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html_text(each)}</{tag}>" for each in cells) + "</tr>"

    head = f"<thead>{row('th', rows[0])}</thead>" * has_header(rows)
    body = "\n".join(row("td", each) for each in rows[1:])
    return f"<table>{head}<tbody>\n{body}</tbody></table>"


def _html_paragraph(text: str) -> str:
    if isinstance(text, Heading):
        return f"<h3>{html_text(text)}</h3>"
    indent = len(text) - len(text.lstrip(" "))
    style = f' style="margin-left: {indent}ch"' * bool(indent)
    return f"<p{style}>{html_text(text[indent:])}</p>"


def html_blocks(blocks: Sequence[Block]) -> str:
    return "\n".join(
        _html_paragraph(x) if isinstance(x, str) else html_table(x) for x in blocks if x
    )


class Displayed:
    """A result that Jupyter shows as paragraphs and tables."""

    def blocks(self) -> Sequence[Block]:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        # The classes stop a notebook from typesetting a user's `$` as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{html_blocks(self.blocks())}</div>'
