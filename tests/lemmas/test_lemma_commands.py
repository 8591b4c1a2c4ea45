"""Lemmas as a user meets them: in `verify` and `check`, in pytest, a notebook, LaTeX and Lean."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from typesetting import needs, needs_latex, typeset

from axioms.claims.scripts import claims_in
from axioms.export.latex_lemmas import statement_of
from axioms.lemmas import Distribution, Real, Vector, implies, lemma, sqrt, total

SOURCE = (Path(__file__).parent.parent / "samples/lemmas.py").read_text(encoding="utf-8")


def test_verify_stores_a_witness_and_check_replays_it_with_no_solver(cli, script, tmp_path):
    path = script(SOURCE)
    done = cli("verify --out out --json", path)
    verdicts = {each["id"]: each["verdict"] for each in done.json["claims"]}
    assert verdicts == {"mixture": "refuted", "rounding": "proved", "squares": "proved"}
    assert done.returncode == 0
    no_solver = (
        "import sys; sys.modules['z3'] = None; import axioms;"
        "sys.exit(axioms.check('out', load='mine.py').exit_code)"
    )
    assert subprocess.run([sys.executable, "-c", no_solver], cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, None),
        ({"x": ["1", "1"]}, "the statement holds"),
        ({"p": ["1/2", "1/4"]}, "the premise `Σ_{i=1..n} (p[i]) = 1` fails"),
        ({"p": ["3/2", "-1/2"]}, "0 ≤ p[i]` fails"),
        ({"h": ["2", "0"]}, "1 ≤ h[t]` fails"),
        ({"h": ["2", "by its recursion"]}, "no premise says how h goes on"),
        ({"n": "3"}, "p must have 3 entries"),
        ({"x": [0.5, "0"]}, "x"),
    ],
)
def test_a_stored_witness_opens_and_an_edited_one_is_rejected(
    cli, checkout, script, tmp_path, change, reason
):
    stored = json.loads((checkout / "tests/samples/lemma-witness-1.json").read_text())
    stored["witness"] |= change
    (tmp_path / "witness.json").write_text(json.dumps(stored))
    done = cli("check witness.json --load", script(SOURCE))
    assert done.returncode == bool(reason)
    assert (reason or "accepted") in done.stdout


def test_a_witness_is_rejected_once_its_lemma_is_edited(cli, checkout, script):
    path = script(SOURCE.replace(">= h[0]", ">= h[1]"))
    done = cli("check --load", path, checkout / "tests/samples/lemma-witness-1.json")
    assert done.returncode == 1 and "digest" in done.stdout


@pytest.mark.slow
def test_pytest_fails_a_false_lemma_with_its_counterexample_and_repair(script, tmp_path):
    path = script(SOURCE.replace("floor(x) <= ceil(x)", "floor(x) < ceil(x)"))
    command = [sys.executable, "-m", "pytest", "-q", path.rename(tmp_path / "test_mine.py")]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 2 passed" in done.stdout
    assert "x = 0, where 0 < 0 is false" in done.stdout and "proved with ≤ for <" in done.stdout


def test_a_notebook_shows_the_verdict_and_the_user_s_text_stays_text():
    @lemma
    def small(x: Real):
        """<b>Not</b> for large x."""
        return implies(x >= 0, x <= sqrt(x))

    assert small.verify().witness == {"x": "2"}
    page = small._repr_html_()
    assert "small is refuted" in page and "&lt;b&gt;Not" in page


def test_a_lemma_is_set_as_mathematics():
    def centred(p: Distribution, x: Vector, eta: Real):
        return implies(eta > 0, total(p * (x - total(p * x))) / eta <= sqrt(eta))

    written = statement_of(lemma(id=None)(centred).statement)
    assert r"distributions~${p}$ on $\{1, \dots, {n}\}$" in written
    assert r"if $0 < {\eta}$, then" in written
    assert r"\frac{\sum_{{{i}}={1}}^{{n}}" in written and r"\sum_{{{j}}={1}}" in written


@needs_latex
@pytest.mark.slow
def test_the_example_appendix_is_as_expected_and_compiles(cli, checkout, tmp_path):
    assert cli("verify --latex all.tex", checkout / "examples/appendix.py").returncode == 0
    page = typeset((tmp_path / "all.tex").read_text(encoding="utf-8"), tmp_path)
    assert page.count("Lemma. For all") == 5 and page.count("Refuted lemma.") == 2
    assert "Repair, proved. For all reals x, if 0 ≤ x, then" in page


@needs_latex
def test_every_lemma_of_the_corpus_compiles(checkout, tmp_path):
    claims = claims_in([checkout / "benchmarks/lemma_corpus"]).values()
    parts = (f"Statement. {statement_of(claim.by[0].statement)}" for _, claim in claims)
    assert typeset("\n\n".join(parts), tmp_path).count("Statement.") == len(claims)


def test_lean_gets_a_function_s_facts_as_hypotheses_and_refuses_a_sum(cli, script, tmp_path):
    done = cli("verify --lean lean", script(SOURCE))
    assert "no Lean file for squares: `Σ_{i=1..n} (x[i]^2)` goes over a vector" in done.stdout
    text = " ".join((tmp_path / "lean/rounding.lean").read_text(encoding="utf-8").split())
    assert "«floor rounds down» →" in text and "«ceil rounds up» →" in text


@needs("lean")
@pytest.mark.slow
def test_lean_accepts_a_lemma(cli, script, monkeypatch):
    monkeypatch.delenv("AXIOMS_LEAN", raising=False)
    done = cli("verify --cross-check --json", script(SOURCE))
    assert [x["opinion"] for x in done.json["lean"] if x["exported"]] == ["accepted"]
