"""What a user's file has declared, so that a name in quotes means what it does in that file."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, TypeVar

from axioms.language.late_binding import Reads

Thing = TypeVar("Thing")
# Where among its globals a script that is being loaded has its Declarations.
RECORD = "__declarations__"


@dataclass
class Declarations:
    folder: Path
    # Its axioms and rules, whether or not a Python name still holds them.
    named: list[Any] = field(default_factory=list)
    # The names that it has quoted while they were the library's, each with "axiom" or "rule".
    quoted: list[tuple[str, str]] = field(default_factory=list)
    # What its functions read, where those are run only after the script has ended.
    deferred: list[Reads] = field(default_factory=list)


def _calling_frames() -> Iterator[FrameType]:
    """The user's, from the innermost to the file that is being run. A command line has none."""
    frame: FrameType | None = sys._getframe()
    while frame:
        module = str(frame.f_globals.get("__name__")).split(".")
        if module[:2] == ["axioms", "cli"]:
            return
        if module[0] != "axioms":
            yield frame
        frame = None if frame.f_code.co_name == "<module>" else frame.f_back


def running_script() -> Declarations | None:
    records = [frame.f_globals.get(RECORD) for frame in _calling_frames()]
    return records[-1] if records else None


def declared(thing: Thing) -> Thing:
    if script := running_script():
        script.named.append(thing)
    return thing


def defer(owner: str, *functions: object) -> None:
    """`owner` says what the functions belong to."""
    if script := running_script():
        script.deferred.append(Reads(owner, functions, script.folder))


def in_sight() -> list[list[object]]:
    """What the caller can quote, in order of precedence."""
    files = {id(frame.f_globals): frame.f_globals for frame in _calling_frames()}
    # A notebook keeps earlier versions of everything in _, __, _1, _2 and so on.
    at_top_level = [
        [value for name, value in file.items() if name.strip("_0123456789")]
        for file in files.values()
    ]
    script = running_script()
    if not script:
        return at_top_level
    modules = (each for names in at_top_level for each in names if isinstance(each, ModuleType))
    beside = (x for x in modules if Path(vars(x).get("__file__") or "").parent == script.folder)
    return [*at_top_level, script.named, [each for x in beside for each in vars(x).values()]]
