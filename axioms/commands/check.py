"""Replay witnesses and certificates, with no solver."""

import errno
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

from axioms.claims import stored_proofs
from axioms.claims.declare import Claim
from axioms.claims.loader import ScriptError
from axioms.claims.rule_lookup import stored_rule
from axioms.claims.scripts import (
    PathName,
    as_list,
    files_in,
    known_claims,
    library_with,
)
from axioms.commands.printout import Printout
from axioms.display import Block, Displayed, Labelled
from axioms.errors import InputError, RejectedError, UndecidedError
from axioms.evidence.checking import LookUp, check_document
from axioms.evidence.counterexamples import Refutable
from axioms.evidence.files import read_document
from axioms.solvers.processes import MORE_TIME, Deadline, stream

IF_REJECTED = (
    "A rejected file shows nothing. If it names your own axioms, rules or claims, give their "
    "script with --load; otherwise run the command that wrote it again"
)


@dataclass(frozen=True)
class FileResult:
    path: str
    accepted: bool
    reason: str
    # False where it could not be replayed, as when time ran out. It is then not rejected either.
    decided: bool = True

    @property
    def mark(self) -> str:
        return "accepted" if self.accepted else "REJECTED" if self.decided else "unknown"


@dataclass(frozen=True)
class CheckResult(Displayed):
    files: tuple[FileResult, ...]

    @property
    def advice(self) -> list[str]:
        rejected = any(each.mark == "REJECTED" for each in self.files)
        late = any(x.reason.startswith("timed out") for x in self.files if not x.decided)
        return [IF_REJECTED] * rejected + [MORE_TIME] * late

    @property
    def exit_code(self) -> int:
        if any(each.decided and not each.accepted for each in self.files):
            return 1
        return 0 if all(each.decided for each in self.files) else 3

    def blocks(self) -> list[Block]:
        rows = ([x.mark, Labelled(f"{x.path}: {x.reason}")] for x in self.files)
        return [[["", ""], *rows], *self.advice]


def check(
    paths: PathName | Iterable[PathName],
    *,
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> CheckResult:
    """Replay these files, and the JSON files below these folders.

    Names in a file are looked up among the bundled scripts and those in `load`, and nowhere else.
    """
    deadline, files = Deadline(timeout), []
    for path in map(Path, as_list(paths)):
        try:
            path.stat()
        except OSError as error:
            cause = "no such file or folder" if error.errno == errno.ENOENT else error.strerror
            raise InputError(f"cannot read {path}: {cause}") from None
        if not (found := files_in(path, ".json")):
            raise InputError(f"{path} holds no JSON file to check")
        files += found
    if not files:
        raise InputError("give at least one file or folder to check")
    scripts = as_list(load)
    results: list[FileResult] = []
    # A file that takes too much ends its process. Those before it keep their answers, and a new
    # process takes those after it.
    while len(results) < len(files):
        left = files[len(results) :]
        try:
            with closing(stream(partial(_check_each, left, scripts), deadline)) as answers:
                for answer in answers:
                    results.append(answer)
        except UndecidedError as error:
            stopped = files[len(results) :][: 1 if deadline.left else None]
            results += [FileResult(str(x), False, str(error), decided=False) for x in stopped]
    return CheckResult(tuple(results))


def _check_each(files: list[Path], load: list[str]) -> Iterator[FileResult]:
    library = library_with(load)
    claims: dict[str, tuple[Path, Claim]] = {}

    def claim(name: str) -> Refutable | None:
        if name.casefold() not in claims:
            claims.update(known_claims(load, [name]))
        if name.casefold() not in claims:
            raise RejectedError(
                f"no script declares the claim {name!r:.80}: pass its own with --load"
            )
        return claims[name.casefold()][1].refutable

    names = LookUp(library, lambda name: stored_rule(name, library, load), claim)
    return (_check(each, names) for each in files)


def _check(path: Path, names: LookUp) -> FileResult:
    try:
        kind, content = read_document(path)
        if kind == stored_proofs.KIND:
            reason = "it is a proof for the kernel, which needs Z3: give it to `axioms verify`"
            return FileResult(str(path), False, reason, decided=False)
        try:
            return FileResult(str(path), True, check_document(kind, content, names))
        except ScriptError:
            raise
        except (InputError, UndecidedError) as error:  # such as a size or an axiom that is no good
            raise RejectedError(str(error)) from None
    except RejectedError as error:
        return FileResult(str(path), False, str(error))


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a JSON file, or a folder of them")


def printout(**options: Any) -> Printout:
    result = check(**options)
    lines = [*(f"{x.mark} {x.path}: {x.reason}" for x in result.files), *result.advice]
    return Printout(result.blocks, asdict(result), result.exit_code, lines=lines)
