"""Certificates that Lean checks by computation."""

import re
from random import Random

import pytest
from formulas import random_closed_axiom
from typesetting import needs

from axioms import Environment, Formula, Hypothesis, Profile, Real, axiom, every, implies, some
from axioms.engine.refutation.certify import from_uses
from axioms.evidence.derivation import Derivation
from axioms.evidence.lemmas_used import LemmasUsed
from axioms.export.lean import program
from axioms.export.lean.lowering import NotExportedError
from axioms.export.lean.real_examples import require_only_true
from axioms.export.lean.results import of_certificate
from axioms.language.axiom import Axiom
from axioms.language.question import Question
from axioms.language.tree import formula
from axioms.library.collective import invariance_restriction
from axioms.model.profiles import Domain
from axioms.model.setting import Setting

ACCEPTED = ("accepted", None)


def opinion(text):
    return program.opinion("lean", text)


def against_itself(seeds, setting):
    """Some random formulas all hold, and not all hold. So Lean reads each in both directions."""
    drawn = (random_closed_axiom(Random(seed), depth=2, arity=1) for seed in seeds)
    parts = [each.formula for each in drawn if "power" not in each.operators]
    all_hold = formula("and", *parts, parts[0])
    question = Question((Axiom("all", all_hold),), (Axiom("again", all_hold),), setting)
    derivation = Derivation(question, list(setting.profiles()), LemmasUsed(question, {}))
    uses = [(each, ()) for each in question.signed_axioms]
    return of_certificate(question, from_uses(question, derivation, uses))


@pytest.mark.slow
@needs("lean")
def test_lean_reads_random_formulas_as_the_certificate_checker_does():
    assert opinion(against_itself(range(6), Setting(1, 2, Domain.parse("grid:-1/2,1")))) == ACCEPTED


COUNTED = """
    @axiom("all")
    def one_winner(r: Profile) -> Formula:
        "A number that depends on what is chosen, under a name that the proof uses too."
        return count_of(r.choice(ALL_HYPOTHESES), lambda h: True) == 1

    @axiom("nested")
    def nested(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
        "One condition lies within another."
        first, second = (r.choice(ALL_HYPOTHESES).has(x) for x in (f, g))
        return where(first, 1, 0) <= where(first | second, 1, 0)

    @axiom("fair-on-average")
    def fair(r: Profile, i: Environment, f: Hypothesis) -> Formula:
        "Its divisor would be 0 only if nothing were chosen."
        winners = r.choice(ALL_HYPOTHESES)
        mean = total(winners, lambda h: r.risk(i, h)) / count_of(winners, lambda h: True)
        return mean <= r.risk(i, f)
"""


@pytest.mark.slow
@needs("lean")
@pytest.mark.parametrize(
    "question",
    [
        "all anonymity neutrality ordinality -m 2",
        "fair-on-average -m 2 --domain grid:0,1",
        "ordinality --not nested -n 1 -m 2 --domain grid:0 --certificate found.json",
        "IR PO non-dictatorship single-valued -n 1 -m 2 --domain grid:0,1,3",
        "ordinality alpha PO non-dictatorship -n 1 --domain single-peaked",
    ],
)
def test_lean_accepts_the_certificate(cli, script, tmp_path, question):
    done = cli(f"search {question} --json --lean found.lean --load", script(COUNTED))
    text = (tmp_path / "found.lean").read_text()
    assert "by_instance (" in text and opinion(text) == ACCEPTED, done.json["notes"]


@pytest.mark.slow
@needs("lean")
def test_lean_rejects_a_tampered_certificate(cli, tmp_path):
    cli("search PO no-inverse-dictator --not non-null -n 1 --lean found.lean")
    text = (tmp_path / "found.lean").read_text()
    assert opinion(text) == ACCEPTED
    flat = re.sub(r"(by_instance \(y_\d \[\]) \d+", r"\1 0", text)
    weaker = text.replace("r i f < r i g) → A r {f, g} = {f}", "r i f < r i g) → True", 1)
    unproved = re.sub(r"(theorem proof_0 : Statement :=).*", r"\1 sorry", text)
    assert text not in (flat, weaker, unproved)
    assert opinion(flat)[0] == opinion(weaker)[0] == "rejected"
    assert opinion(unproved) == ("rejected", "the proof rests on sorryAx")


@pytest.mark.slow
@needs("lean")
def test_a_certificate_that_lean_cannot_compute_gives_way_to_logic(cli, tmp_path):
    done = cli("search ordinality --not IR -n 1 -m 2 --domain grid:0,1 --json --lean found.lean")
    assert done.json["checked_by"] == "certificate"
    text = (tmp_path / "found.lean").read_text()
    assert text.count("def conclusiveness") == 1 and opinion(text) == ACCEPTED


def test_numbers_that_must_not_exist_are_refused():
    @axiom("spread")
    def spread(r: Profile, i: Environment, f: Hypothesis) -> Formula:
        between = some(Real, lambda x: every(Hypothesis, lambda h: r.risk(i, h) < x))
        return implies(r.choice(f).has(f), between)

    require_only_true(invariance_restriction.formula, True)
    for each, truth in ((invariance_restriction, False), (spread, True)):
        with pytest.raises(NotExportedError, match="is false"):
            require_only_true(each.formula, truth)
