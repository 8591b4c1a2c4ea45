"""Each wording goes through every feature: search, certificate, explanation, lifting and Lean."""

from functools import cache

import pytest
import wordings
from typesetting import needs

from axioms import Axiom, check, search
from axioms.export.lean import program

pytestmark = pytest.mark.slow
TWO_TIE_FREE = {"m": 2, "domain": "tie-free"}
ALONE = {"n": 1, **TWO_TIE_FREE}
# Each impossibility, its setting, and whether it holds with more environments and more hypotheses.
# None stands where the truth is not known to be within reach, and only a wrong verdict would fail.
QUESTIONS = {
    "alpha beta PO arrow-independence CI": ({}, True, True),
    "alpha beta PO IIH shifts scales CI": ({}, True, True),
    # With infinitely many hypotheses, who dictates may depend on all but finitely many risks.
    "alpha beta PO one-risk-at-a-time one-environment CI": ({}, True, None),
    "warp PO IIH IR CI": ({}, True, True),
    # The search's first route to the reduction holds only at its own size.
    "warp PO arrow-independence CI": ({}, True, True),
    "alpha beta PO IIH any-slope CI": ({}, True, True),
    "IIH shifts common-scale PO CI": ({"n": 1, "m": 2}, False, True),
    "ordinality same-voters same-names one-winner": (TWO_TIE_FREE, False, False),
    "same-margins same-names one-winner": (TWO_TIE_FREE, False, None),
    "ordinality optimist pessimist each-can-win no-nominator": (ALONE, False, None),
    "ordinality least-risk-no-lower pessimist each-can-win no-nominator": (ALONE, False, None),
    "ordinality fishburn efficient no-nominator": (ALONE, False, True),
}


@cache
def asked(names, **extras):
    return search(names, load=wordings.__file__, **QUESTIONS[names][0], **extras)


def test_every_wording_is_asked_about():
    written = {each.name for each in vars(wordings).values() if isinstance(each, Axiom)}
    assert written <= {name for names in QUESTIONS for name in names.split()}


@pytest.mark.parametrize("names", QUESTIONS)
def test_it_is_certified_and_explained(names, tmp_path):
    found = asked(names, explain=True, certificate=tmp_path / "certificate.json")
    assert found.verdict == "impossible" and found.certificate and found.proof.steps, found.notes
    assert check(tmp_path, load=wordings.__file__).exit_code == 0


@pytest.mark.parametrize("names", QUESTIONS)
def test_it_is_lifted_where_it_holds(names):
    directions = asked(names, all_sizes=True).lifted.directions
    for direction, holds in zip(directions, QUESTIONS[names][1:], strict=True):
        assert direction.verdict == {True: "proved", False: "false", None: "open"}[holds]


@needs("lean")
@pytest.mark.parametrize("names", QUESTIONS)
def test_it_is_written_in_lean(names, tmp_path):
    path = tmp_path / "theorem.lean"
    assert not asked(names, lean=path, timeout=30).notes
    text = path.read_text(encoding="utf-8")
    # Lean is slow on each form of Arrow's theorem, so a benchmark gives it those.
    if len(text) < 110_000:
        assert program.opinion("lean", text) == ("accepted", None)
