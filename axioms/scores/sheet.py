"""The cells of one table, whatever held it."""

import re
from dataclasses import dataclass, field
from itertools import product
from typing import Self

from axioms.errors import TooLargeError

MOST_BYTES, MOST_CELLS, MOST_SPAN = 50_000_000, 3_000_000, 2_000
Line = tuple[str, list[str]]  # where a row is, such as "line 3", and its cells as they were typed


@dataclass
class Sheet:
    place: str
    lines: list[Line] = field(default_factory=list)
    header: list[str] | None = None  # unless it must be found among the lines
    # For each column, the headings above it, from the widest to its own.
    levels: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    fault: str = ""  # which matters only if this table is the one asked for
    parted_by: str = ""
    # Each cell that covers others: its line and column, and how many of each it covers.
    spans: list[tuple[int, int, int, int]] = field(default_factory=list)
    continuing: set[str] = field(default_factory=set)  # the rows that a cell above reaches into
    states_spans: bool = False  # otherwise a heading is taken to cover the blanks on its right
    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    # The cells that were stored as numbers, and so can be read in only one way.
    numbers: set[str] = field(default_factory=set)
    # In JSON, the keys that hold numbers of different kinds, such as "config" and "scores".
    groups: list[str] = field(default_factory=list)

    def with_spans_filled(self) -> Self:
        require_within(sum(abs(down) * across for _, _, down, across in self.spans))
        rows = [row for _, row in self.lines]
        for top, left, down, across in self.spans:
            text, is_title = rows[top][left], not any(rows[top][1:])
            # One score under two headings may be of either.
            columns = range(
                left, left + (1 if is_title or re.match(r"\W*\d+\.\d", text) else across)
            )
            lines = range(max(top + down + 1, 0), top + 1) if down < 0 else range(top, top + down)
            for line, column in product(lines[: len(rows) - lines.start], columns):
                rows[line] += [""] * (column + 1 - len(rows[line]))
                rows[line][column] = rows[line][column].strip() or text
            self.continuing.update(place for place, _ in self.lines[lines.start + 1 : lines.stop])
        return self


def require_within(count: int, most: int = MOST_CELLS, what: str = "cells") -> None:
    if count > most:
        raise TooLargeError(f"the table is past the limit of {most:,} {what}: give a smaller file")
