"""Tables for the terminal and for Markdown."""

import re
from collections.abc import Sequence

Grid = Sequence[Sequence[str]]


def text_table(rows: Grid) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join(lines)


def escaped(text: str) -> str:
    """Text that Markdown shows as it is: on one line, with no markup, link or HTML."""
    text = re.sub(
        r"[\\`*\[\]|~&$#]|<(?=[\w/!?])|_(?!\w)|(?<!\w)_", r"\\\g<0>", " ".join(text.split())
    )
    return (
        re.sub(r"^(\d*)([-+>.)])", r"\1\\\2", text) if re.match(r"[-+>]|\d+[.)] ", text) else text
    )


def markdown_table(rows: Grid) -> str:
    header, *body = (f"| {' | '.join(map(escaped, row))} |" for row in rows)
    return "\n".join([header, "|" + "---|" * len(rows[0]), *body])


def markdown(title: str, blocks: Sequence[str | Grid]) -> str:
    """A page of paragraphs and tables."""
    parts = (escaped(each) if isinstance(each, str) else markdown_table(each) for each in blocks)
    return "\n\n".join([f"# {escaped(title)}", *parts]) + "\n"
