"""Telling the files that axioms wrote, in this version or an earlier one, from other people's."""

import re
from pathlib import Path

from axioms.errors import InputError
from axioms.evidence.writing import own_stream, status

# How each kind of our files begins.
_OPENINGS = re.compile(
    "|".join(
        (
            r"% Written by axioms\.",
            r"% Each model's rank under each rule\.",
            r"<!doctype html>\n.*\n.*\n.*content=\"default-src 'none'; style-src 'unsafe-inline'\"",
            r"/-!(?s:.*?)\nTo check this file, run `lean`",
            r"# .* is refuted\n\nThe statement:",
            r"# .* (breaks|meets) .*\n\n.*Lower risk is better\.",
            r"# A (rescaling|removal) that moves the winner under ",
            r'\{\s*"format": \d+,\s*"kind": "',
            r'<testsuites>\s*<testsuite name="axioms"',
            r"[c;] Is there a rule with ",
            r"\(set-logic ALL\)\n; benchmark generated from python API",
        )
    )
)
# How some of them end. A person may have written on below.
_ENDINGS = {"%": "\\endgroup", "/": "#print axioms verified"}
MOST_READ = 20_000
DOCUMENT_FLAGS = ("--latex", "--html", "--lean")
FOR_PROGRAMS = ("", ".json", ".xml", ".cnf", ".dimacs", ".smt2")


def is_ours(path: Path) -> bool:
    if not _is_kept(path):
        return False
    opening, ending = _ends(path)
    return bool(_OPENINGS.match(opening)) and ending.rstrip().endswith(_ENDINGS.get(opening[0], ""))


def require_replaceable(path: Path, flag: str) -> None:
    """For a path that holds no file of ours."""
    if _is_kept(path) and _is_someones_work(path, flag):
        raise InputError(
            f"{flag} would replace {path}, which axioms did not write: give another name, or "
            "delete that file first"
        )


def _is_kept(path: Path) -> bool:
    """Whether it has content that writing would replace. A pipe or a terminal has none."""
    found = status(path)
    return bool(found and path.is_file() and found.st_size and not own_stream(found))


def _is_someones_work(path: Path, flag: str) -> bool:
    """A few words that stand in for a program's output are not."""
    is_placeholder = re.fullmatch(r"[\w .]{0,40}\n?", _ends(path)[0])
    return flag in DOCUMENT_FLAGS or path.suffix not in FOR_PROGRAMS or not is_placeholder


def _ends(path: Path) -> tuple[str, str]:
    try:
        with path.open("rb") as file:
            opening = file.read(MOST_READ)
            file.seek(max(path.stat().st_size - MOST_READ, 0))
            ending = file.read()
    except OSError as error:
        raise InputError(f"cannot read {path}, to see whose it is: {error.strerror}") from None
    # Git may have given the lines other ends.
    return opening.replace(b"\r", b"").decode(errors="replace"), ending.decode(errors="replace")
