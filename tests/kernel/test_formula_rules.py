"""Rules given as formulas, and the theorems about them."""

from itertools import product
from random import Random
from types import SimpleNamespace

import pytest
from proof_checking import HAS_TWIN

from axioms import (
    Environment,
    InputError,
    Profile,
    Real,
    assume,
    every,
    formula_rule,
    implies,
    proof,
    step,
    variables,
)
from axioms.claims.declare import Checks
from axioms.claims.loader import load
from axioms.claims.running import decide
from axioms.claims.scripts import claims_in
from axioms.errors import RejectedError
from axioms.library.names import Library
from axioms.model.setting import subsets

(i,), (x,) = variables(Environment, "i"), variables(Real, "x")
erm = formula_rule("ERM", lambda r, H, h: every(H, lambda g: r.risk(i, h) <= r.risk(i, g)))
worst = formula_rule("worst", lambda r, H, h: every(H, lambda g: r.risk(i, h) >= r.risk(i, g)))
strict = formula_rule(
    "strictly best",
    lambda r, H, h: every(H, lambda g: (g == h) | (r.risk(i, h) < r.risk(i, g))),
)
ESCAPES, MEAN = "encodings/collective_intelligence/escapes.py", "encodings/welfare/mean.py"


def proved(premise, model, *by):
    fact = step("so", [i], implies(premise, premise), by=[HAS_TWIN(0), *by])
    return proof(fact, model=model).run(Checks())


def test_a_rule_is_its_own_model_and_no_premise_is_assumed():
    found = proved(erm.statement, erm)
    assert (found.verdict, found.premises) == ("proved", ())
    assert proved(erm.statement, "erm").verdict == "proved"


def test_a_model_must_meet_the_premises_and_choose_something():
    for arguments in [
        (erm.statement, worst),
        (strict.statement, strict),
        (True, worst, assume("PO")),
    ]:
        with pytest.raises(RejectedError, match="vacuous"):
            proved(*arguments)


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        (lambda r, H, h: ~r.choice(H).has(h), "not by choices"),
        (lambda r, H, h: every(Profile, lambda s: r.risk(i, h) < s.risk(i, h)), "one profile's"),
        (lambda r, H, h: r.risk(i, h) < x, "not the real `x`"),
        (lambda r, H, h: r.risk(i, h), "expected a formula"),
    ],
)
def test_a_rule_must_be_a_definition(chosen, message):
    with pytest.raises(InputError, match=message):
        formula_rule("mine", chosen)


def test_the_formulas_of_the_escapes_are_the_library_s_rules(checkout):
    escapes, random = SimpleNamespace(**load(checkout / ESCAPES).names), Random(0)
    for name, _ in product(["pareto-set", "choose-all", "mean", "erm"], range(10)):
        ours, theirs = getattr(escapes, name.replace("-", "_")).instance, Library().rule(name)
        risks = [[random.randint(0, 2) for _ in range(4)] for _ in range(3)]
        assert all(ours.choose(risks, H) == theirs.choose(risks, H) for H in subsets(4, 1, 4))


@pytest.mark.slow
@pytest.mark.parametrize("dropped", ["alpha", "beta", "po", "iih", "ir", "ci"])
def test_each_escape_is_proved_for_all_sizes(checkout, dropped):
    found = decide(claims_in([checkout / ESCAPES])[f"collective/escape-{dropped}"][1])
    assert (found.verdict, found.premises) == ("proved", ())
    assert found.scope == "every finite n ≥ 2, any hypothesis set of 3 or more, all real profiles"


@pytest.mark.slow
def test_the_mean_rests_on_just_its_axioms(checkout):
    found = decide(claims_in([checkout / MEAN])["welfare/mean"][1])
    assert found.verdict == "proved" and found.scope.startswith("every finite n, any hypothesis")
    assert set(found.premises) == {
        *("conclusiveness", "alpha", "beta", "IIH", "translation-invariance"),
        *("anonymity", "strong-pareto", "pareto-indifference"),
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "id", "old", "new"),
    [
        (MEAN, "welfare/mean", 'assume("anonymity")(r, swapped, i, j, {f, g}),', ""),
        (MEAN, "welfare/mean", "carried = summed(E, r, f)", "carried = 2 * summed(E, r, f)"),
        (ESCAPES, "collective/escape-beta", "distinct(i, j) & ", ""),
        (ESCAPES, "collective/escape-iih", "r.risk(i, h), r.risk(j, h)", "r.risk(i, h), 0"),
    ],
)
def test_a_damaged_proof_fails(checkout, tmp_path, monkeypatch, path, id, old, new):
    monkeypatch.setattr("axioms.solvers.smt.SECONDS_PER_QUERY", 1.5)
    text = (checkout / path).read_text(encoding="utf-8")
    assert old in text
    (tmp_path / "damaged.py").write_text(text.replace(old, new), encoding="utf-8")
    assert decide(claims_in([tmp_path / "damaged.py"])[id][1]).verdict == "unknown"
