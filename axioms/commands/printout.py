"""What a command hands back to be printed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from axioms.display import Block


class Printout(NamedTuple):
    # Called only if they are to be shown.
    blocks: Callable[[], Sequence[Block]]
    data: Mapping[str, Any]
    exit_code: int = 0
    # Why each file that was asked for could not be written. The answer is printed all the same.
    unwritten: Sequence[str] = ()
    # Whether its paragraphs are long enough to need a blank line between them.
    spaced: bool = False
    # What a pipe gets in place of the blocks, where a program may read one result from each line.
    lines: Sequence[str] = ()


def plain(value: Any) -> Any:
    """A result, or a part of one, as JSON holds it."""
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return str(value) if isinstance(value, Fraction) else value
