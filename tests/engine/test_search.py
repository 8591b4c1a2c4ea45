"""`axioms search` and `count-choices`: known answers, and each way to claim too much."""

import subprocess
import sys

import pytest

from axioms import InputError, count_choices, search

FIVE = "alpha beta PO IIH IR"
SIX = f"{FIVE} CI"


@pytest.mark.parametrize(
    ("axioms", "options", "count"),
    [
        (FIVE, {"n": 1}, 13),
        (FIVE, {}, 366),
        (FIVE, {"without": "risk-minimiser"}, 364),
        (FIVE, {"m": 4}, 10_082),
        (FIVE, {"m": 2}, 2187),
        (FIVE, {"domain": "tie-free"}, 2),
        (FIVE, {"domain": "tie-free", "n": 3}, 3),
        ("alpha beta IIH IR", {"n": 1}, 183),
        (SIX, {}, 0),
        # Three choices at each of the 3^4 sign vectors, but for the two unanimous ones.
        (FIVE, {"m": 2, "n": 4}, 3 ** (3**4 - 2)),
        *(
            ("IIH IR anonymity neutrality positive-responsiveness", {"m": 2, "n": n}, 1)
            for n in range(1, 7)
        ),
    ],
)
def test_rule_counts(axioms, options, count):
    assert search(axioms, count=True, **options).count == count


@pytest.mark.parametrize(
    ("axioms", "m", "count"),
    [
        ("", 3, 189),
        ("alpha", 3, 49),
        ("beta", 3, 99),
        ("alpha beta", 3, 13),
        ("alpha beta", 4, 75),
        ("alpha beta", 5, 541),
        ("transitivity", 3, 91),
        ("", 4, 3**6 * 7**4 * 15),
        # Plott: α and γ are rationalisation by an acyclic relation; path independence adds
        # quasi-transitivity, and there are 19 strict partial orders on three things.
        ("alpha gamma", 3, 25),
        ("path-independence gamma", 3, 19),
        ("path-independence", 3, 22),
        ("alpha aizerman", 3, 22),
        ("single-valued alpha", 4, 24),
    ],
)
def test_choice_counts(axioms, m, count):
    assert count_choices(axioms, m=m).count == count


def test_a_model_counter_agrees_with_listing(monkeypatch):
    pytest.importorskip("pyganak")
    monkeypatch.setattr("axioms.engine.search.count.MOST_LISTED_LITERALS", 0)
    found = search(FIVE, without="risk-minimiser", count=True)
    assert found.count == 364 and "Ganak" in found.notes[0]
    assert count_choices("beta").count == 99


@pytest.mark.slow
def test_a_count_too_large_to_list():
    pytest.importorskip("pyganak")
    # Transitivity leaves each larger menu free: 75 weak orders, and 7 or 15 choices.
    assert count_choices("transitivity", m=4).count == 75 * 7**4 * 15
    # There are 4,683 weak orders on six things, and 3^15 − 4,683 other complete relations.
    options = {"n": 1, "m": 6, "domain": "grid:0", "menus": "pairs", "count": True}
    assert search("transitivity", **options).count == 4683
    assert search([], without="transitivity", **options).count == 3**15 - 4683


@pytest.mark.parametrize("solver", ["glucose", "cadical", "z3"])
def test_the_six_are_impossible(cli, solver):
    answer = cli(f"search {SIX} --json --expect impossible --solver", solver)
    assert (answer.returncode, answer.json["verdict"]) == (0, "impossible")
    assert answer.json["scope"] == "n = 2, m = 3, all real profiles"
    assert answer.json["checked_by"] == "certificate"


def test_a_missed_expectation_exits_1(cli):
    assert cli(f"search {FIVE} --expect impossible").returncode == 1


def test_the_counterexample_to_lemma_1_is_named_in_a_sentence(cli):
    answer = cli(f"search {FIVE} --not risk-minimiser")
    assert "environment 1 decides, ties go to environment 2" in answer.stdout


@pytest.mark.parametrize(
    ("dropped", "rule"),
    [("alpha", "top-cycle"), ("beta", "pareto-set"), ("IIH", "global-borda"), ("IR", "mean")],
)
def test_each_five_have_a_rule_on_all_real_profiles(dropped, rule):
    """IIH read by order would make the last of these impossible."""
    assert search([each for each in SIX.split() if each != dropped]).rule.name == rule


@pytest.mark.slow
def test_a_grid_says_nothing_of_the_reals():
    small = search(SIX, domain="grid:0,1")
    assert (small.verdict, "only profiles with risks in {0, 1}" in small.scope) == (
        "possible",
        True,
    )


def test_ci_is_not_restricted_to_a_part_of_the_domain(script):
    """Where r1 = r2, PO makes both dictators. That must not be taken for a contradiction."""
    assert search("PO CI").verdict == search("PO CI IIH IR").verdict == "possible"


def test_a_negated_axiom_licenses_no_shortcut():
    """No ordinal table breaks IR, yet the mean does."""
    assert search("alpha beta PO IIH", without="IR").rule.name == "mean"
    assert search("alpha beta PO IR CI", without="IIH").verdict == "possible"


@pytest.mark.slow
def test_ir_without_iih_is_not_taken_to_be_ordinal():
    """The range-normalised sum has IR and is not ordinal, so this is not impossible."""
    assert search("IR", without="ordinality").rule.name == "normalised-mean"
    assert search("IIH IR alpha beta", without="ordinality").verdict == "impossible"


def test_an_axiom_about_values_is_not_settled_on_ranks(script):
    mine = script("""
        @axiom("rout")
        def rout(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis) -> Formula:
            return implies(r.risk(i, f) + 100 < r.risk(i, g), r.choice(f, g) == {f})
    """)
    # Every table meets it on rank profiles, but two environments can rout each other.
    assert search("rout", load=mine).verdict != "possible"
    assert search("rout", n=1, load=mine).verdict == "possible"
    assert search("IIH IR", without="rout", n=1, load=mine).verdict == "possible"


def test_what_cannot_be_settled_is_unknown(cli, script):
    script("""
        @axiom("margin")
        def margin(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
            lead = total(Environment, lambda i: r.risk(i, f) - r.risk(i, g))
            return iff(r.choice(f, g).has(f), lead <= 5)
    """)
    answer = cli("search margin --load mine.py --json --expect impossible")
    assert (answer.returncode, answer.json["verdict"]) == (3, "unknown")
    assert "small grids" in answer.json["reason"]
    assert answer.json["reason"].endswith("give --domain grid:0,1,2")
    assert cli("search margin --load mine.py --domain grid:0,1,2").returncode == 0


@pytest.mark.parametrize("axioms", ["alpha beta PO IIH", "alpha beta PO IR", "PO IIH IR"])
def test_counting_infinitely_many_rules_is_refused(axioms):
    with pytest.raises(InputError, match="grid"):
        search(axioms, count=True)


def test_acyclicity_speaks_of_pairs_whatever_the_menus():
    assert search("acyclicity", n=1, domain="grid:0", menus="pairs", count=True).count == 25
    paradox = search("acyclicity PO minimal-liberalism", domain="tie-free", menus="pairs")
    assert paradox.verdict == "impossible"


def test_a_copy_under_another_name_takes_the_same_shortcuts(script):
    mine = script("""
        @axiom("mine")
        def mine(x: Hypothesis, p: Profile, q: Profile, y: Hypothesis) -> Formula:
            def same(e):
                return (q.risk(e, y) == p.risk(e, y)) & (p.risk(e, x) == q.risk(e, x))
            return implies(every(Environment, same), p.choice(x, y) == q.choice(x, y))
    """)
    # Without ordinal reduction this size is past every limit.
    assert search("alpha beta PO mine IR CI", n=7, load=mine).verdict == "impossible"


def test_a_large_rule_is_said_to_be_checked_by_the_engine_alone(tmp_path):
    found = search(FIVE, n=6, certificate=tmp_path / "rule.json")
    assert (found.verdict, found.certificate) == ("possible", None)
    assert "by the engine" in found.reason
    assert "no certificate" in found.notes[0] and not list(tmp_path.iterdir())


@pytest.mark.parametrize(("axioms", "expected"), [(FIVE, "sat"), (SIX, "unsat")])
def test_other_solvers_read_the_exports(tmp_path, axioms, expected):
    import z3
    from pysat.formula import CNF
    from pysat.solvers import Minisat22

    search(axioms, dimacs=tmp_path / "a.cnf", smtlib=tmp_path / "a.smt2")
    assert Minisat22(CNF(from_file=tmp_path / "a.cnf").clauses).solve() == (expected == "sat")
    solver = z3.Solver()
    solver.from_file(str(tmp_path / "a.smt2"))
    assert str(solver.check()) == expected


def test_importing_axioms_loads_no_solver():
    code = "import sys, axioms; print({'z3', 'sympy', 'numpy', 'pysat'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "false",
    [
        "some(Real, lambda c: every(Natural, lambda t: 2**t <= c))",
        "some(Real, lambda z: every(Real, lambda x: x / z == 7))",
    ],
)
def test_a_model_in_which_z3_bends_arithmetic_is_not_believed(cli, script, false):
    script(f"mine = axiom('mine')(lambda: {false})")
    assert cli("search mine --load mine.py").returncode in (2, 3)
    assert "proved" not in cli("rule erm mine --load mine.py").stdout
