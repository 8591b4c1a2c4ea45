"""What is written for Lean, and what is refused. None of this needs Lean."""

import re
import stat
import sys
from textwrap import dedent

import pytest

from axioms import (
    Formula,
    Natural,
    Real,
    UndecidedError,
    axiom,
    cite,
    function,
    implies,
    named,
    step,
    variables,
    where,
)
from axioms.claims.confirmations import Proof
from axioms.claims.lemma_claims import StatedLemma, with_lemmas_proved
from axioms.claims.lifted import Lifting
from axioms.claims.loader import BUNDLED
from axioms.claims.scripts import claims_in
from axioms.engine.answer import answer
from axioms.engine.refutation.without_symmetry import without_symmetry
from axioms.export.lean import program, prover, theorems
from axioms.export.lean.document import Stated, lean_file
from axioms.export.lean.inlining import Named, block
from axioms.export.lean.lowering import NotExportedError
from axioms.language.logic import all_of
from axioms.library.names import Library

x, y = variables(Real, "x y")
k, j = variables(Natural, "k j")


def statement_of(text):
    return text.split("/-! # The proof")[0]


def stated(theorem):
    text = statement_of(lean_file("title", "", [Stated(theorem)]))
    return " ".join(text.split("def Statement : Prop :=")[1].split("end Claim")[0].split())


def test_theorem_1_is_stated_on_a_page_in_the_papers_words():
    claim = claims_in([BUNDLED / "collective_intelligence"])["collective/theorem-1"][1]
    text = lean_file(claim.id, claim.says, [Stated(each.theorem) for each in claim.by])
    statement = statement_of(text)
    assert len([each for each in statement.splitlines() if each]) <= 85
    assert f"/-- {named('PO').description} -/\ndef PO : Prop :=" in statement
    assert "(∀ i : Environment, r i f < r i g) → A r {f, g} = {f}" in statement
    assert re.search(r"f ≠ g ∧ f ≠ h ∧ g ≠ h\) →\s+¬CI\n", statement)
    assert not re.search(r"sorry|native_decide|^(axiom|import|macro|notation) ", text, re.MULTILINE)
    assert text.endswith("#print axioms verified\n")


def test_a_natural_is_an_integer_and_its_arithmetic_is_that_of_the_reals():
    below = step("below", [k], (k - 1 < k) & (k / 2 <= k))
    assert stated(below) == "∀ k : Int, (0 : Real) ≤ k → (k - 1 : Real) < k ∧ (k / 2 : Real) ≤ k"


def test_a_cited_result_is_a_hypothesis():
    root = function("root", Real, Real)

    @axiom("a known bound")
    def known(x: Real) -> Formula:
        return root(x) <= x + 1

    theorem = step("weaker", [y], root(y) < y + 2, by=[cite(known)(y)])
    assert stated(theorem) == "«a known bound» → ∀ y : Real, root y < y + 2"


@pytest.mark.parametrize(
    "wrong",
    [
        implies(x * y > 0, x > 0),
        x / 0 == 0,  # as Lean has it, but no proof may rest on that
        (x / y) * y == x,
        implies(2 * k == j + 1, k < j),
    ],
)
def test_a_false_step_is_refused_by_its_name(wrong):
    with pytest.raises(NotExportedError, match='"the false one"'):
        lean_file("title", "", [Stated(step("the false one", [x, y, k, j], wrong))])


def test_a_lemma_and_a_conflict_are_each_proved_once_for_all_renamings():
    first = step("first", [x, y], implies(x < y, x <= y))
    second = step("second", [y, x], implies(y < x, y <= x))
    other = step("other", [x, y], implies((x < y) & (x > 0), x <= y))
    text = lean_file("title", "", list(map(Stated, (first, second, other))))
    assert (text.count("\ntheorem step_"), text.count("\ntheorem arithmetic_")) == (2, 1)


def test_a_symmetry_is_spelled_out_beside_signs_and_an_axiom_that_asks_for_a_profile():
    axioms = "transitivity IIH ordinality anonymity neutrality non-null"
    question = Library().question(axioms, (), 3, 3, "reals", "all")
    shrunk = answer(question, "glucose").refutation.certificate
    whole = without_symmetry(question, shrunk)
    assert shrunk["shortcuts"] and not whole["shortcuts"]
    assert {x["axiom"] for x in whole["instances"]} >= {"anonymity", "neutrality", "non-null"}


def test_a_fact_that_only_shares_a_name_with_a_hypothesis_is_not_kept():
    lemma = Named("have", "k_1", "False", "h n_2", binders="(n_2 : ¬p)")
    unused = [
        Named("have", "k_2", "False", "h", binders="(y_3 : q)"),
        Named("have", "n_2", "¬p", "k_2"),
    ]
    assert block([lemma, *unused], "k_1 h") == [
        "refine",
        "  have k_1 (n_2 : ¬p) : False := h n_2",
        "  ?_",
        "exact k_1 h",
    ]


@pytest.mark.slow
def test_a_proof_by_logarithms_is_written(cli):
    fair = "alpha beta IIH anonymity strong-pareto pareto-indifference"
    done = cli(
        f"search {fair} ratio-invariance --not is:nash --domain positive --lean a.lean --json"
    )
    assert (done.json["checked_by"], done.json["notes"]) == ("kernel", [])


def test_two_counts_are_compared_term_by_term(monkeypatch):
    """Going through their values would take 2^12 cases."""
    monkeypatch.setattr(prover, "MOST_WORK", 5_000)
    first, second = (variables(Real, " ".join(f"{x}{k}" for k in range(12))) for x in "ab")
    same = all_of(x == y for x, y in zip(first, second, strict=True))
    counts = [sum(where(x > 0, 1, 0) for x in each) for each in (first, second)]
    equal = step("equal counts", [*first, *second], implies(same, counts[0] == counts[1]))
    assert "/-- equal counts -/" in lean_file("title", "", [Stated(equal)])


def test_a_proof_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(theorems, "MOST_CHARACTERS", 100)
    with pytest.raises(NotExportedError, match="limit of 100 characters"):
        lean_file("title", "", [Stated(step("long", [x], x < x + 1))])


SCRIPT = """
    from axioms import *
    x, y = variables(Real, "x y")
    easy = step("easy", [x], x < x + 1, wrong_twin=x < x)
    squares = step("a hidden square", [x, y], x * x + y * y >= 2 * x * y, wrong_twin=x >= y)
    claim("mine/easy", says="Easy.", expected="proved", by=proof(easy))
    claim("mine/squares", says="Harder.", expected="proved", by=proof(squares))
"""


def test_verify_writes_what_it_can_and_names_the_rest(cli, tmp_path):
    (tmp_path / "mine.py").write_text(dedent(SCRIPT))
    done = cli("verify mine.py --lean out")
    assert done.returncode == 0
    assert 'no Lean file for mine/squares: in the step "a hidden square"' in done.stdout
    assert "Lean: 1 written, 1 not exported" in done.stdout
    assert [each.name for each in (tmp_path / "out").rglob("*.*")] == ["easy.lean"]


def test_search_writes_only_an_impossibility(cli, tmp_path):
    assert "no lean: only an impossibility" in cli("search PO --lean no.lean").stdout
    assert cli("search PO pareto-indifference single-valued --lean yes.lean").returncode == 0
    assert [each.name for each in tmp_path.iterdir()] == ["yes.lean"]
    statement = statement_of((tmp_path / "yes.lean").read_text())
    assert "conclusiveness → PO → «pareto-indifference» → «single-valued» → False" in statement


REWORDED = """
    from axioms import *

    def prefers(r, i, f, g):
        return r.risk(i, f) < r.risk(i, g)

    @axiom("same-winner")
    def same_winner(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
        def agree(x, y):
            return every(Environment, lambda i: iff(prefers(r, i, x, y), prefers(s, i, x, y)))

        return implies(agree(f, g) & agree(g, f), r.choice(f, g) == s.choice(f, g))
"""


@pytest.mark.parametrize(
    "question",
    [
        "PO same-winner CI -n 1 --load mine.py",
        "alpha PO ordinality non-dictatorship -n 1 --domain tie-free",
    ],
)
def test_search_serves_reworded_axioms_and_the_full_menu(cli, tmp_path, question):
    (tmp_path / "mine.py").write_text(dedent(REWORDED))
    done = cli(f"search {question} --lean found.lean --json")
    assert (tmp_path / "found.lean").exists(), done.json["notes"]


def pretend_lean(folder, says, status=0, version=program.VERSION):
    program = folder / "pretend-lean"
    answers = f'[ "$1" = --version ] && echo "Lean (version {version}.0)" && exit'
    program.write_text(f'#!/bin/sh\n{answers}\ncat >/dev/null\necho "{says}"\nexit {status}\n')
    program.chmod(stat.S_IRWXU)
    return str(program)


@pytest.mark.parametrize(
    ("says", "status", "version", "opinion"),
    [
        ("'verified' depends on axioms: [propext,\n Quot.sound]", 0, "4.33", "accepted"),
        ("'verified' depends on axioms: [propext, sorryAx]", 0, "4.33", "rejected"),
        ("'verified' depends on axioms: [Lean.ofReduceBool]", 0, "4.33", "rejected"),
        ("", 0, "4.33", "rejected"),
        ("3:1: error: no\n'verified' does not depend on any axioms", 1, "4.33", "rejected"),
        ("3:1: error: unknown namespace", 1, "4.9", "undecided"),
        ("lean::exception: failed to create thread", 1, "4.33", "undecided"),
        ("INTERNAL PANIC: out of memory", 1, "4.33", "undecided"),
        ("3:1: error: (kernel) excessive memory consumption detected", 1, "4.33", "undecided"),
        ("3:1: error: (deterministic) timeout at whnf", 1, "4.33", "undecided"),
        ("3:1: error: type mismatch\nINTERNAL PANIC: out of memory", 1, "4.33", "rejected"),
        ("Killed", 137, "4.33", "undecided"),
    ],
)
def test_more_than_the_exit_code_is_read(tmp_path, says, status, version, opinion):
    assert program.opinion(pretend_lean(tmp_path, says, status, version), "")[0] == opinion


def test_lean_is_held_to_the_memory_ceiling(tmp_path, monkeypatch):
    hungry = f"{sys.executable} -c 'import time; x = b\"x\" * 2**27; time.sleep(60)'"
    (lean := tmp_path / "lean").write_text(f'#!/bin/sh\necho "$@" >{tmp_path}/flags\n{hungry}\n')
    lean.chmod(stat.S_IRWXU)
    monkeypatch.setenv("AXIOMS_MEMORY_GIB", "0.0625")
    with pytest.raises(UndecidedError, match="AXIOMS_MEMORY_GIB"):
        program.opinion(str(lean), "")
    assert "--memory=64" in (tmp_path / "flags").read_text()


def test_a_cross_check_fails_if_lean_rejects(cli, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(dedent(SCRIPT))
    monkeypatch.setenv("AXIOMS_LEAN", pretend_lean(tmp_path, "'verified' depends on axioms: [x]"))
    done = cli("verify mine/easy --load mine.py --cross-check")
    assert done.returncode == 1
    assert "FAILED: Lean rejects mine/easy: the proof rests on x" in done.stdout
    assert done.stdout.endswith("1 of 1 as expected, but Lean rejects 1\n")
    monkeypatch.setenv("AXIOMS_LEAN", "")
    done = cli("verify mine/easy --load mine.py --cross-check --json")
    assert (done.returncode, done.json["lean"]) == (0, [])


@pytest.mark.slow
def test_every_proved_claim_is_exported(monkeypatch):
    """A lifted claim takes long to prove, so `benchmarks/lean.py --all` sees to those."""
    methods = [
        x for _, each in claims_in([BUNDLED]).values() if each.expected == "proved" for x in each.by
    ]
    assert all(isinstance(each, Proof | StatedLemma | Lifting) for each in methods)
    parts = [Stated(with_lemmas_proved(x.citable())) for x in methods if not isinstance(x, Lifting)]
    monkeypatch.setattr(theorems, "MOST_CHARACTERS", theorems.MOST_CHARACTERS * len(parts))
    # In one file, so that a lemma which many claims share is exported once.
    assert lean_file("all", "", parts).count("\ntheorem step_") > len(parts)
