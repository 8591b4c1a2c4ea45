"""The files that a command writes. They are checked before the work, and cannot undo it after."""

import os
import stat
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from axioms.claims.rule_lookup import IN_FILE
from axioms.claims.scripts import PathName, files_in
from axioms.commands.authorship import is_ours, require_replaceable
from axioms.errors import InputError, cause_of
from axioms.evidence.writing import followed, require_writable, status, write_text
from axioms.solvers.processes import Deadline

Result = TypeVar("Result")
Paths = Mapping[str, PathName | None]
# A pipe's reader gets this long even when the time is up, so that it still gets what is finished.
LEAST_SECONDS_FOR_A_READER = 0.2
# A log is only added to, and a stored answer that is damaged must be replaced.
UNGUARDED = ("--log", "--resume")


class Outputs:
    """`files` and `folders` map flags to paths, or to None. Of `reads`, whatever is a path or
    FILE.py:NAME is protected, and a folder stands for its scripts."""

    def __init__(
        self,
        deadline: Deadline,
        *,
        reads: Iterable[object] = (),
        files: Paths | None = None,
        folders: Paths | None = None,
    ) -> None:
        self.deadline, self.reads = deadline, list(reads)
        self.unwritten: list[str] = []
        self._inputs: dict[Hashable, Path] | None = None
        self._files: dict[Hashable, str] = {}
        self._folders: dict[Hashable, str] = {}
        self._declared: set[Path] = set()
        # Those of our files that an earlier run left, and that this one has not yet replaced.
        self._stale: dict[Path, None] = {}
        for flag, path in (folders or {}).items():
            if path is not None:
                self.reserve(Path(path), flag, folder=True)
        for flag, path in (files or {}).items():
            if path is not None:
                self.reserve(Path(path), flag)

    def reserve(self, path: Path, flag: str, *, folder: bool = False) -> None:
        """Refuse a path that cannot be written, or that is an input, another output or somebody's
        own file."""
        require_writable(path, folder=folder)
        if not ((found := status(path)) and stat.S_ISCHR(found.st_mode)):  # /dev/null can be shared
            if self._inputs is None:
                self._inputs = {_identity(each): each for each in _inputs(self.reads)}
            if source := self._inputs.get(own := _identity(path)):
                raise InputError(f"{flag} would overwrite the input {source}: give it another name")
            folders = [*map(_identity, Path(os.path.realpath(path)).parents), *[own] * folder]
            rivals = [self._files.get(each) for each in (own, *folders)]
            if rival := next(filter(None, rivals), None if folder else self._folders.get(own)):
                raise InputError(
                    f"{rival} and {flag} both need {path}: give each a name of its own"
                )
            if flag not in UNGUARDED:
                self.watch(path)
                if path not in self._stale:
                    require_replaceable(path, flag)
            self._folders |= dict.fromkeys(folders, flag)
            self._files |= {} if folder else {own: flag}
        self._declared.add(path)

    def watch(self, path: Path) -> None:
        """If an earlier run left a file here and this one writes none, `noted` will say so."""
        if is_ours(path):
            self._stale[path] = None

    def write(self, path: PathName | None, text: str | Callable[[], str]) -> bool:
        """Write a reserved path, if there is one. A failure, even to make the text, is a note."""
        if path is None:
            return False
        try:
            if Path(path) not in self._declared:  # an atlas cannot name its answers beforehand
                self.reserve(Path(path), "--resume")
            seconds = max(self.deadline.left, LEAST_SECONDS_FOR_A_READER)
            write_text(Path(path), text if isinstance(text, str) else text(), seconds)
        except Exception as error:
            cause = cause_of(error)
            self.unwritten.append(cause if str(path) in cause else f"cannot write {path}: {cause}")
            return False
        self._stale.pop(Path(path), None)
        return True

    def write_new(self, files: Mapping[Path, str], flag: str) -> None:
        """Write files whose names the work decided, unless something else has such a name."""
        for path, text in files.items():
            try:
                self.reserve(path, flag)
            except InputError as error:
                self.unwritten.append(str(error))
            else:
                self.write(path, text)

    def noted(self, result: Result) -> Result:
        """The result, a dataclass, with a note on a time-out, on each stale file and on each
        failure. The last are in `unwritten` too."""
        given: Any = result
        stale = (f"{x} is stale: it is from an earlier run, not this one" for x in self._stale)
        notes = (*given.notes, *self.deadline.advice, *stale, *self.unwritten)
        noted: Result = replace(given, notes=notes, unwritten=tuple(self.unwritten))
        return noted


def _inputs(reads: Iterable[object]) -> Iterator[Path]:
    for each in reads:
        if isinstance(each, str) and (match := IN_FILE.fullmatch(each)):
            each = match[1]
        if isinstance(each, str | os.PathLike) and os.path.exists(each):
            yield from files_in(path := Path(each), ".py")
            if path.suffix == ".py":  # a script may import its neighbours
                yield from path.resolve().parent.glob("*.py")


def _identity(path: Path) -> Hashable:
    """Equal for two names of one file, be they links or other spellings."""
    found = status(path := followed(path))
    return (found.st_dev, found.st_ino) if found else path
