"""Telling the files that axioms wrote, in this version or an earlier one, from other people's."""

import json
import re
from pathlib import Path

from axioms.errors import InputError
from axioms.evidence.files import MOST_BYTES, read_bytes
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
MOST_OPENING = 20_000
DOCUMENT_FLAGS = ("--latex", "--html", "--lean")
# Files with such names are made by programs, and are replaced on every run.
GENERATED = ("", ".xml", ".cnf", ".dimacs", ".smt2")


def is_ours(path: Path) -> bool:
    if not _is_kept(path):
        return False
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return bool(_OPENINGS.match(file.read(MOST_OPENING)))
    except OSError:
        return False


def require_replaceable(path: Path, flag: str) -> None:
    if _is_kept(path) and not is_ours(path) and _is_someones_work(path, flag):
        raise InputError(
            f"{flag} would replace {path}, which axioms did not write: give another name, or "
            "delete that file first"
        )


def _is_kept(path: Path) -> bool:
    """Whether it has content that writing would replace. A pipe or a terminal has none."""
    found = status(path)
    return bool(found and path.is_file() and found.st_size and not own_stream(found))


def _is_someones_work(path: Path, flag: str) -> bool:
    if flag in DOCUMENT_FLAGS:
        return True
    if path.suffix != ".json":
        return path.suffix not in GENERATED
    try:
        return bool(json.loads(read_bytes(path, MOST_BYTES)))
    except (json.JSONDecodeError, UnicodeDecodeError):  # damaged, and so to be written again
        return False
    except (ValueError, RecursionError):
        return True
