"""Paragraphs and tables as text that fits the terminal. Rich lays them out.

It is imported only when there is something to show, so that `--json` does not wait for it.
"""

import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from axioms.display import Block, Grid, Heading, Labelled, Quiet, has_header, printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType
    from rich.text import Text

# For a pipe or a file, unless the variable COLUMNS gives another.
WIDTH_WITHOUT_A_TERMINAL = 100
# A cell up to this long, such as a number or a ranking, is never broken.
SHORT_CELL = 24
GAP = 2
COLOURS = {
    "green": ("proved", "possible", "accepted"),
    "cyan": ("checked", "tested"),
    "red": ("refuted", "impossible", "false", "REJECTED", "FAILED"),
    "yellow": ("unknown", "open", "UNDECIDED"),
}


def _console(stream: TextIO) -> "Console":
    """It leaves out colour where the stream is no terminal, or NO_COLOR is set."""
    from rich.console import Console

    size = shutil.get_terminal_size((WIDTH_WITHOUT_A_TERMINAL, 24))
    width = None if stream.isatty() else size.columns
    console = Console(file=stream, width=width, height=size.lines, force_jupyter=False)
    if console.no_color:  # Rich would still embolden
        return Console(file=stream, width=console.width, color_system=None, force_jupyter=False)
    return console


def laid_out(blocks: Sequence[Block], stream: TextIO, *, spaced: bool = False) -> str:
    """Tables and headings have a blank line around them, and if `spaced` paragraphs too."""
    console = _console(stream)
    with console.capture() as capture:
        was_apart = None
        for block in blocks:
            apart = spaced or isinstance(block, Heading) or not isinstance(block, str)
            prose = isinstance(block, str) and [_paragraph(block, console)]
            for part in prose or _tables(block, console.width):
                if was_apart is not None and (apart or was_apart):
                    console.line()
                console.print(part)
                was_apart = apart
    text = "\n".join(line.rstrip(" ") for line in capture.get().split("\n"))
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n")


def _styled(text: str) -> "Text":
    """A user's words stay text: nothing in them is read as markup."""
    from rich.text import Text

    styled = Text(printable(text), overflow="fold")
    if isinstance(text, Heading | Quiet):
        styled.stylize("bold" if isinstance(text, Heading) else "dim")
    if isinstance(text, Labelled):
        styled.highlight_regex(r"^[^:]*", "bold")
    for colour, verdicts in COLOURS.items():
        word = "|".join(verdicts)
        # A verdict stands alone, ends a label's line, or opens a complaint.
        alone = rf"^(?:with more \w+: )?(?P<verdict>{word})(?:$|:|(?<=[A-Z]) )"
        if found := re.match(alone, styled.plain):
            styled.stylize(f"bold {colour}", *found.span("verdict"))
    return styled


def _paragraph(text: str, console: "Console") -> "RenderableType":
    """One that is indented, or has a label such as "scope:", runs on further in."""
    from rich.text import Text

    indent = len(text) - len(text.lstrip(" "))
    hanging = GAP if indent or re.match(r"[\w ,-]{1,40}: ", text) else 0
    indent = min(indent, console.width // 2)
    styled = _styled(type(text)(text.lstrip(" ")) if indent else text)
    first, *rest = styled.wrap(console, max(console.width - indent - hanging, 1))
    return Text(f"\n{' ' * (indent + hanging)}").join([Text(" " * indent) + first, *rest])


def _tables(grid: Grid, width: int) -> Iterator["RenderableType"]:
    """Columns that do not fit go on in another table, which repeats the first."""
    from rich.table import Table

    header, *rows = [list(map(_styled, row)) for row in grid]
    longest = [max(each.cell_len for each in column) for column in zip(header, *rows, strict=True)]
    needs = [min(each, SHORT_CELL) + GAP for each in longest]
    groups = [[0]]
    for place in range(1, len(header)):
        if groups[-1][1:] and sum(needs[k] for k in (*groups[-1], place)) > width + GAP:
            groups.append([0])
        groups[-1].append(place)
    for group in groups:
        table = Table(box=None, padding=(0, GAP // 2), pad_edge=False, show_header=has_header(grid))
        fits = sum(needs[k] for k in group) <= width + GAP
        for k in group:
            table.add_column(header[k], no_wrap=fits and longest[k] <= SHORT_CELL, overflow="fold")
        for row in rows:
            table.add_row(*(row[k] for k in group))
        yield table


def wrapped(text: str, stream: TextIO) -> str:
    """A message. Anywhere but on a terminal it stays one line, for the program that reads it."""
    return laid_out([text], stream) if stream.isatty() else printable(text)


def progress(message: str, done: int = 0, total: int = 0) -> None:
    """One line that overwrites itself, on a terminal only. With a `total` it has a bar.

    Several processes write it, so it keeps no state, as Rich's own live display would.
    """
    if not sys.stderr or sys.stderr.closed or not sys.stderr.isatty():
        return
    from rich.control import Control
    from rich.progress_bar import ProgressBar
    from rich.segment import ControlType

    console = _console(sys.stderr)
    if console.is_dumb_terminal:
        return
    bar = console.width // 4 if total else 0
    text = _styled(f" {message}" if total else message)
    text.truncate(console.width - bar - 1, overflow="ellipsis")
    with console:  # in one write
        console.control(Control(ControlType.CARRIAGE_RETURN, (ControlType.ERASE_IN_LINE, 0)))
        if total:
            console.print(ProgressBar(total, done, width=bar), end="")
        console.print(text, end="")
