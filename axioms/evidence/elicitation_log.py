"""The log of answers: a line of JSON for the settings, then one for each answer as it comes."""

import fcntl
import json
import os
import re
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from axioms.errors import InputError
from axioms.evidence.files import read_text
from axioms.oracles.oracle import Query

FORMAT, KIND = 1, "elicitation"
MOST_BYTES = 1_000_000_000


class Log:
    """Gives back the stored answers in order, and then stores new ones. With no file, it counts."""

    def __init__(
        self,
        file: TextIO | None = None,
        lines: list[str] | None = None,
        *,
        lacks_newline: bool = False,
        notes: tuple[str, ...] = (),
    ) -> None:
        self.file, self.resumed, self.added = file, 0, 0
        self.lacks_newline, self.notes = lacks_newline, notes
        self.stored = ((number, x) for number, x in enumerate(lines or (), 1) if x.strip())

    def recall(self, query: Query) -> bool | None:
        if not self.file or not (stored := next(self.stored, None)):
            return None
        entry = _parsed(stored[1])
        if entry.get("query") != _pairs(query) or not isinstance(entry.get("answer"), bool):
            raise self._astray(stored[0])
        self.resumed += 1
        return bool(entry["answer"])

    def record(self, query: Query, answer: bool, *, durable: bool) -> None:
        """`durable` is for answers that cost a person's time: they survive a loss of power."""
        self.append({"query": _pairs(query), "answer": answer}, durable=durable)

    def append(self, entry: Mapping[str, Any], *, durable: bool) -> None:
        if self.file:
            self.file.write("\n" * (self.lacks_newline and not self.added))
            _append(self.file, entry, durable)
        self.added += 1

    def entries(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """All that are stored, each with the number of its line."""
        for number, line in self.stored:
            self.resumed += 1
            yield number, _parsed(line)

    def require_finished(self) -> None:
        if stored := next(self.stored, None):
            raise self._astray(stored[0])

    def _astray(self, line: int) -> InputError:
        return InputError(
            f"{self.file and self.file.name}, line {line} is not an answer to the question that "
            "comes next: restore it, or delete the lines from there on to be asked again"
        )


def _pairs(query: Query) -> list[list[int]]:
    return [[i, count] for i, count in sorted(query.items())]


def _parsed(line: str) -> dict[str, Any]:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}


def _append(file: TextIO, entry: Mapping[str, Any], durable: bool) -> None:
    file.write(json.dumps(entry, ensure_ascii=False) + "\n")
    file.flush()
    if durable and stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())


def _require_same(path: Path, stored: Mapping[str, Any], header: Mapping[str, Any]) -> None:
    if stored.get("kind") != header["kind"]:
        command = "elicit" if header["kind"] == KIND else "choose"
        raise InputError(f"{path} is not a log of axioms {command}: give a new file to --log")
    if stored.get("format") != FORMAT:
        raise InputError(f"{path} has format {stored.get('format')!r}; this version reads {FORMAT}")
    for name, value in header.items():
        if stored.get(name) != value:
            is_long = isinstance(value, list) or isinstance(stored.get(name), list)
            was = f"other {name}" if is_long else f"{name} = {stored.get(name)}"
            raise InputError(f"{path} was begun with {was}: use the same again, or a new log")


@contextmanager
def opened(path: Path | None, settings: Mapping[str, Any], kind: str = KIND) -> Iterator[Log]:
    """A file that holds anything else, or the answers to other questions, is left as it is.

    A pipe or a device is only written to.
    """
    if path is None:
        yield Log()
        return
    header = {"format": FORMAT, "kind": kind, **settings}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", newline="\n") as file:
            yield _resumed(path, file, header) if path.is_file() else _begun(file, header)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _begun(file: TextIO, header: Mapping[str, Any]) -> Log:
    _append(file, header, durable=True)
    return Log(file)


def _resumed(path: Path, file: TextIO, header: Mapping[str, Any]) -> Log:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(
            f"{path} is in use by another run: finish that one, or give a new file to --log"
        ) from None
    except OSError:  # some network file systems have no locks
        pass
    lines = read_text(path, MOST_BYTES).split("\n")
    first = next((place for place, line in enumerate(lines) if line.strip()), None)
    if first is None:
        return _begun(file, header)
    _require_same(path, _parsed(lines[first]), header)
    lines[first] = ""
    if _is_cut_short(last := lines[-1]):
        file.truncate(path.stat().st_size - len(last.encode()))
        note = f"Dropped the last line of {path}, which stops before its answer: {last}"
        return Log(file, lines[:-1], notes=(note,))
    return Log(file, lines, lacks_newline=not path.read_bytes().endswith(b"\n"))


def _is_cut_short(line: str) -> bool:
    """As by a crash: the start of an entry, with none of its answer. Any other line may be
    somebody's edit, and is theirs to mend."""
    if not line.startswith("{") or re.search(r'"answer": ?[^ "]|: ?"[^"]|true|false', line):
        return False
    try:
        json.loads(line)
    except json.JSONDecodeError as error:
        return error.pos >= len(line.rstrip("-")) or error.msg.startswith("Unterminated string")
    except (ValueError, RecursionError):
        return False
    return False
