from random import Random
from textwrap import dedent

from formulas import AT_A_FIXED_SIZE, operators_in, random_formula
from typesetting import needs_latex, typeset

from axioms import named
from axioms.export.latex_formulas import sentence


def test_an_axiom_reads_as_in_a_paper():
    assert sentence(named("PO").formula).replace(r"\allowbreak", "") == (
        r"For all profiles~${r}$ and hypotheses~${f}, {g}$: if (for all environments~${i}$: "
        r"${r}_{{i}}({f}) < {r}_{{i}}({g})$), then $A_{{r}}(\{{f}, {g}\}) = \{{f}\}$."
    )


@needs_latex
def test_every_operator_compiles(tmp_path):
    formulas = [random_formula(Random(seed), varying=True) for seed in range(100)]
    assert operators_in(formulas) >= AT_A_FIXED_SIZE
    assert "exactly when" in typeset("\n\n".join(map(sentence, formulas)), tmp_path)


@needs_latex
def test_a_search_gives_its_axioms_theorem_scope_and_evidence(cli, tmp_path):
    cli("search PO pareto-indifference single-valued --latex no.tex")
    cli("search PO --not alpha -n 1 --domain grid:0 --latex yes.tex")
    page = typeset((tmp_path / "no.tex").read_text() + (tmp_path / "yes.tex").read_text(), tmp_path)
    assert "PO. A hypothesis with lower risk in every environment" in page
    assert "Theorem. No rule satisfies PO, pareto-indifference and single-valued." in page
    assert "Scope. Exactly n = 2 environments and m = 3 hypotheses; all real profiles." in page
    assert "Step 1, by" in page
    assert "Theorem. Some rule satisfies PO and fails alpha." in page
    assert "The rule:" in page


@needs_latex
def test_a_search_states_the_lifted_theorem_and_owns_up_to_an_unchecked_one(cli, tmp_path):
    cli("search PO CI -n 1 -m 2 --all-sizes --latex lifted.tex")
    cli("search PO pareto-indifference single-valued --check-seconds 0 --latex bare.tex")
    lifted, bare = (
        typeset((tmp_path / f"{x}.tex").read_text(), tmp_path) for x in ("lifted", "bare")
    )
    assert "for n = 1, any hypothesis set of 2 or more" in lifted
    assert "More environments. The theorem does not extend: there is a rule at n = 2" in lifted
    assert "Theorem." not in bare and "Unchecked claim." in bare and "Checked by nothing" in bare


SCRIPT = r'''
    from axioms import *
    x, y = variables(Real, r"\end{x} 名$")

    @axiom(r"50% \bad & #1")
    def known(a_b: Real) -> Formula:
        r"""See \input{secret}."""
        return a_b * a_b >= 0

    first = step("[$ first]", [x], x * x + 1 > 0, by=[cite(known)(x)], wrong_twin=x > 0)
    last = step("}last", [y], y * y + 2 > 0, by=[first(y)])
    claim("mine/true_1", says=r"It is \emph{so}.", expected="proved", by=proof(last))

    @axiom("too strong")
    def strong(x: Real) -> Formula:
        return x * x > 0

    claim("mine/false", says="~100%", expected="refuted", by=counterexample(strong))
'''


@needs_latex
def test_claims_give_their_proofs_and_witnesses_and_names_stay_text(cli, tmp_path):
    (tmp_path / "mine.py").write_text(dedent(SCRIPT), encoding="utf-8")
    assert cli("verify mine.py --latex claims.tex").returncode == 0
    page = typeset((tmp_path / "claims.tex").read_text(encoding="utf-8"), tmp_path)
    assert r"50% \bad & #1. See \input{secret}." in page
    assert r"Theorem. It is \emph{so}." in page
    assert "By step 1." in page
    assert "mine/false: refuted" in page and "It is false at x = 0" in page
