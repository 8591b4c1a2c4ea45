"""`proved` has one source, and trusts what docs/trusted-files.md says that it does."""

import ast
import re
import sys
from fnmatch import fnmatch
from pathlib import Path

import axioms
from axioms import (
    ALL_ENVIRONMENTS,
    Coalition,
    Environment,
    Hypothesis,
    Profile,
    Real,
    assume,
    axiom,
    identity,
    implies,
    induction,
    named,
    step,
    total,
    variables,
    witness_profile,
)
from axioms.claims.declare import Checks
from axioms.engine.welfare import methods
from axioms.findings import Finding
from axioms.kernel import (
    identities,  # noqa: F401  (importing is not running)
    obligations,
)
from axioms.kernel.proving import check
from axioms.language.question import SignedAxiom
from axioms.lemmas import Natural, between, lemma, log
from axioms.library.names import Library
from axioms.model.setting import Setting
from axioms.rules.trials import small_instance
from axioms.tactics.rules.rule_prover import RuleProver

PACKAGE = Path(axioms.__file__).parent
PAGE = (PACKAGE.parent / "docs/trusted-files.md").read_text(encoding="utf-8")
FOR_ALL_SIZES, AT_ONE_SIZE = (
    set(re.findall(r"`(\w+/(?:\w+\.py|\*))`", section)) for section in PAGE.split("\n### ")[-2:]
)


def files_run_by(task):
    files = set()

    def note(frame, event, _):
        files.add(frame.f_code.co_filename)

    sys.setprofile(note)
    try:
        task()
    finally:
        sys.setprofile(None)
    ours = (Path(each) for each in files if Path(each).is_relative_to(PACKAGE))
    return {each.relative_to(PACKAGE).as_posix() for each in ours}


def every_rule_of_proof():
    (r,), (f, g), (x,) = variables(Profile, "r"), variables(Hypothesis, "f g"), variables(Real, "x")
    (E,), (j,) = variables(Coalition, "E"), variables(Environment, "j")
    flat = witness_profile("flat", lambda i, h: 0)
    sums = induction("sums", [E, f], total(E, lambda i: flat.risk(i, f)) == 0, on=E, adding=j)
    by = [
        sums(ALL_ENVIRONMENTS, f),
        identity("half", [x], x / 2 + x / 2 == x)(1),
        assume("PO")(r, f, g),
    ]
    by.append(assume(axiom("mine")(lambda: named("PO").statement)))
    statement = implies(x > 0, 1 / x > 0) & (r.choice(f, g) <= {f, g})
    return step("all", [r, f, g, x], statement, by=by, wrong_twin=implies(x > 0, x > 1))


def lines_in(patterns):
    files = {each for pattern in patterns for each in PACKAGE.glob(pattern)}
    assert all(list(PACKAGE.glob(each)) for each in patterns)
    return sum(each.read_bytes().count(b"\n") for each in files)


def unlisted(run, listed):
    return sorted(each for each in run if not any(fnmatch(each, x) for x in listed))


def test_a_theorem_for_all_sizes_runs_the_files_listed():
    run = files_run_by(
        lambda: Finding.by_kernel(check(every_rule_of_proof())).theorems[0].statement
    )
    assert unlisted(run, {"findings.py", "tactics/by_hand.py", *FOR_ALL_SIZES}) == []


def test_a_theorem_at_one_size_runs_no_other_files_than_those_listed(monkeypatch):
    library = Library()
    prover = RuleProver(library.rule("leximax"), Setting(2, 2), small_instance)
    theorems = [prover.theorem(SignedAxiom(named(x), x != "IR")) for x in ("IIH", "CI", "IR")]
    unfair = library.question(
        "alpha beta IIH unit-comparability pigou-dalton", (), 2, 3, "reals", "all"
    )
    theorems.append(methods._refuted(unfair).theorem())
    monkeypatch.setattr(obligations, "_refuted", set())
    run = files_run_by(lambda: [check(x.facts[-1], x.proposition).scope for x in theorems])
    assert len(theorems) == 4 and unlisted(run, FOR_ALL_SIZES | AT_ONE_SIZE) == []


def test_a_lemma_runs_no_other_files_than_those_listed():
    @lemma(id=None)
    def with_a_derivative(x: Real, T: Natural):
        return implies(x >= 0, log(1 + x) + total(between(1, T), lambda t: t) >= 2 * x / (2 + x))

    (theorem,) = with_a_derivative.run(Checks()).theorems
    run = files_run_by(lambda: check(theorem.facts[-1], theorem.proposition).scope)
    assert "kernel/lemma_holds.py" in run and unlisted(run, FOR_ALL_SIZES | AT_ONE_SIZE) == []


def test_the_page_gives_the_numbers_of_lines():
    counted = [lines_in(x) for x in (["kernel/*.py"], FOR_ALL_SIZES, FOR_ALL_SIZES | AT_ONE_SIZE)]
    stated = [int(each.replace(",", "")) for each in re.findall(r"about ([\d,]+) lines", PAGE)]
    assert len(stated) == 3 and all(
        abs(x - y) < 100 for x, y in zip(counted, stated, strict=True)
    ), counted


def names_the_kernel(source):
    """Whether the code says that the kernel checked something, or makes an object unasked."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.keyword("checked_by", ast.Constant("kernel")) | ast.Attribute(
                ast.Name("object"), "__new__"
            ):
                return True
    return False


def test_only_the_kernel_is_credited_with_a_theorem():
    sources = (x for x in PACKAGE.rglob("*.py") if names_the_kernel(x.read_text(encoding="utf-8")))
    assert {x.relative_to(PACKAGE).as_posix() for x in sources} == {
        "findings.py",
        "kernel/proving.py",
    }
    assert all(map(names_the_kernel, ['Finding(checked_by="kernel")', "object.__new__(Theorem)"]))
    assert not names_the_kernel('x.checked_by == "kernel"')
