"""docs/trusted-files.md says which code each check runs. This holds it to that."""

import re
import sys
from fnmatch import fnmatch
from pathlib import Path

import pytest
import wordings

import axioms
from axioms.claims import loader
from axioms.claims.scripts import claims_in
from axioms.evidence.checking import LookUp, check_document
from axioms.evidence.files import read_document
from axioms.library.names import Library

ROOT, PACKAGE = Path(__file__).parent.parent.parent, Path(axioms.__file__).parent
SAMPLES = {
    "An impossibility": ["format-1-impossibility.json"],
    "Its derived properties": ["format-2/derived.json", "format-2/orbits.json"],
    "A table": ["format-1-possibility.json", "format-2/by-orbits.json"],
    "Numbers that refute a claim": ["format-1-counterexample.json"],
    "Values that refute a lemma": ["lemma-witness-1.json"],
    "A rule's witness": ["rule-witness-fails.json", "rule-witness-holds.json"],
    "An audit's witness": ["rule-witness-removal.json", "rule-witness-rescaling.json"],
    "A bound on the regret": ["choose-bound-1.json"],
}


def listed(row):
    page = (ROOT / "docs/trusted-files.md").read_text(encoding="utf-8")
    (line,) = re.findall(rf"^\| {row} \|.*", page, re.M)
    return re.findall(r"`([\w/*.]+\.py)`", line), line


def files_run(sample):
    library, claims = Library(vars(wordings).values()), {}
    if "counterexample" in sample:
        claims = claims_in([ROOT / "encodings/unknown_utilities/lemma_10.py"])
    if "lemma" in sample:
        claims = claims_in([ROOT / "tests/samples/lemmas.py"])
    names = LookUp(library, library.rule, lambda name: claims[name][1].refutable)
    document, run = read_document(ROOT / "tests/samples" / sample), set()
    sys.setprofile(lambda frame, *_: run.add(frame.f_code.co_filename))
    try:
        check_document(*document, names)
    finally:
        sys.setprofile(None)
    run.discard(loader.__file__)  # Python asks it about each module that is imported on the way
    return {Path(x).relative_to(PACKAGE).as_posix() for x in run if x.startswith(str(PACKAGE))}


@pytest.mark.parametrize("row", SAMPLES)
def test_a_check_runs_only_what_the_page_lists(row):
    rows = ["Every check", row, *["An impossibility"] * (row == "Its derived properties")]
    allowed = [pattern for each in rows for pattern in listed(each)[0]]
    run = set().union(*map(files_run, SAMPLES[row]))
    assert sorted(x for x in run if not any(fnmatch(x, each) for each in allowed)) == []


@pytest.mark.parametrize("row", ["Every check", *SAMPLES])
def test_the_stated_size_is_about_right(row):
    patterns, line = listed(row)
    files = {each for pattern in patterns for each in PACKAGE.glob(pattern)}
    lines = sum(each.read_bytes().count(b"\n") for each in files)
    stated = int(line.split("|")[-2].replace(",", ""))
    assert 0.85 * stated <= lines <= 1.15 * stated, lines


def test_a_plain_impossibility_shares_no_grounding_with_the_search():
    assert not [x for x in files_run(SAMPLES["An impossibility"][0]) if x.startswith("grounding/")]
