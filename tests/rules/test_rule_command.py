"""`axioms rule`, on named rules and on users' functions."""

import random
import re
import runpy

import numpy as np
import pytest

import axioms
from axioms.library.names import Library
from axioms.solvers import smt

MINE = """
    @axiom("shift")
    def shift(r: Profile, s: Profile, c: Real, H: Menu):
        def moved(i):
            return every(Hypothesis, lambda h: s.risk(i, h) == r.risk(i, h) + c)

        return implies(every(Environment, moved), r.choice(H) == s.choice(H))

    @axiom("reversible")
    def reversible(r: Profile, f: Hypothesis, g: Hypothesis):
        return implies(f != g, some(Profile, lambda s: s.choice(f, g) != r.choice(f, g)))

    @axiom("rare")
    def rare(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
        return implies((r.risk(i, f) == 12345) & (f != g), r.choice(f, g) == {f})

    @axiom("no-float")
    def no_float(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis):
        return implies((3 * r.risk(i, f) == 1) & (f != g), r.choice(f, g) == {f})

    @aggregation_rule("total")
    def total_risk(risks):
        print("noise on stdout")
        return risks.sum()
"""


def verdicts(rule, names=(), **options):
    return [each.verdict for each in axioms.rule(rule, names, **options).axioms.values()]


@pytest.mark.slow
def test_the_table_in_the_docs_is_current_and_no_rule_has_all_six(checkout, capsys):
    runpy.run_path(str(checkout / "examples/rule_table.py"), run_name="__main__")
    table = capsys.readouterr().out
    rows = table.splitlines()[2:]
    page = (checkout / "docs/rules.md").read_text(encoding="utf-8").splitlines()
    for name, *verdicts in (each.strip("| ").split(" | ") for each in rows):
        axioms_and_verdicts = zip(["α", "β", "PO", "IIH", "IR", "CI"], verdicts, strict=True)
        fails = ", ".join(x for x, verdict in axioms_and_verdicts if verdict != "proved")
        assert any(x.startswith(f"| {name} |") and x.endswith(f"| {fails} |") for x in page), name
    assert len(rows) == len(Library().rules) >= 17
    assert all("refuted" in row and "unknown" not in row for row in rows)


def test_the_mean_breaks_only_ir_with_a_small_witness(cli):
    done = cli("rule mean --json --out found")
    found = done.json["axioms"]
    assert done.returncode == 0
    assert {name: each["verdict"] for name, each in found.items()} == {
        **dict.fromkeys(["alpha", "beta", "PO", "IIH", "CI"], "proved"),
        "IR": "refuted",
    }
    assert found["PO"]["scope"] == "n = 2, m = 3, all real profiles"
    assert found["IR"]["witness"]["instances"][0]["profiles"] == {
        "r": [["0", "1", "0"], ["0", "0", "1"]],
        "s": [["0", "1", "0"], ["0", "0", "2"]],
    }
    assert [each["accepted"] for each in cli("check found --json").json["files"]] == [True, True]


def test_fail_on_adds_its_axiom_and_exits_1_only_if_refuted():
    assert axioms.rule("mean", "PO", fail_on="α").exit_code == 0
    result = axioms.rule("mean", "PO", fail_on="ir")
    assert (result.exit_code, result.blocks()[-1]) == (1, "FAILED: IR is refuted")


def test_ir_does_not_make_a_rule_ordinal():
    result = axioms.rule("normalised-mean", "IR ordinality").axioms
    assert (result["IR"].verdict, result["IR"].checked_by) == ("proved", "kernel")
    assert result["ordinality"].verdict == "refuted"


def test_a_verdict_holds_only_at_its_size():
    assert verdicts("mean", "IR CI", n=1) == ["proved", "refuted"]
    assert verdicts("mean-rank", "alpha", n=2) == ["proved"]


def test_a_rule_on_positive_risks_says_so_and_has_positive_witnesses():
    result = axioms.rule("nash", "PO IR").axioms
    assert (result["PO"].verdict, result["IR"].verdict) == ("proved", "refuted")
    assert "positive" in result["PO"].scope
    profiles = result["IR"].witness["instances"][0]["profiles"].values()
    assert min(int(x) for risks in profiles for row in risks for x in row) == 1


def test_only_a_proof_refutes_an_existential_axiom():
    result = axioms.rule("erm:environment=2", "CI no-veto non-imposition").axioms
    assert [each.verdict for each in result.values()] == ["refuted", "refuted", "proved"]
    assert result["CI"].witness is None
    assert "environment 2 is a dictator" in result["CI"].reason


@pytest.mark.slow
def test_every_axiom_of_the_library_gets_a_verdict_that_replays(tmp_path):
    result = axioms.rule("mean", list(Library().axioms), out=tmp_path).axioms
    assert {name for name, each in result.items() if each.verdict != "proved"} >= {
        *(
            "IR",
            "ordinality",
            "risk-minimiser",
            "single-valued",
        ),
        *("minimal-liberalism", "monotonicity", "strategy-proofness"),
    }
    assert [name for name, each in result.items() if each.verdict == "unknown"] == []
    assert axioms.check(tmp_path).exit_code == 0


def test_a_users_axioms_are_proved_and_refuted(script, tmp_path):
    load, out = script(MINE), tmp_path / "out"
    asked = "shift reversible rare"
    assert verdicts("mean", asked, load=load, out=out) == ["proved", "proved", "refuted"]
    assert verdicts("nash", "shift", load=load, out=out) == ["refuted"]
    assert verdicts("choose-all", "reversible", load=load) == ["refuted"]
    assert axioms.check(out, load=load).exit_code == 0
    assert axioms.check(out).exit_code == 1


@pytest.mark.usefixtures("fewer_trials")
def test_an_axiom_that_testing_cannot_refute_is_unknown_not_tested(script):
    found = verdicts("total", "shift reversible no-float rare", m=2, load=script(MINE))
    assert found == ["tested", "unknown", "unknown", "refuted"]


def test_a_rule_may_be_loaded_twice_but_not_defined_twice(script):
    mine, other = script(MINE), script(MINE, "other.py")
    assert verdicts("total", "CI", load=[mine, mine]) == ["proved"]
    with pytest.raises(axioms.InputError, match="two different rules"):
        axioms.rule("total", load=[mine, other])


@pytest.mark.slow
def test_a_function_in_a_file_is_tested_and_its_witness_needs_load(cli, script):
    script(MINE)
    done = cli("rule mine.py:total_risk IR --json --out found")
    assert done.json["axioms"]["IR"]["verdict"] == "refuted"
    assert cli("check found --load mine.py").returncode == 0
    assert cli("check found").returncode == 1


@pytest.mark.slow
def test_a_function_is_never_proved_of_all_profiles_and_witnesses_establish_ci():
    result = axioms.rule(lambda risks: np.mean(risks)).axioms
    assert [each.verdict for each in result.values()] == [*["tested"] * 4, "refuted", "proved"]
    profiles = result["IR"].witness["instances"][0]["profiles"].values()
    assert {x for risks in profiles for row in risks for x in row} <= {"0", "1", "2"}


@pytest.mark.usefixtures("fewer_trials")
def test_a_function_with_a_dictator_leaves_ci_unknown():
    result = axioms.rule(lambda risks: risks[1], "CI")
    assert (result.axioms["CI"].verdict, result.exit_code) == ("unknown", 3)
    assert "environment 2 is the suspected dictator" in result.axioms["CI"].reason
    assert "give its name" in result.notes[0]
    assert verdicts("erm", "CI") == ["refuted"]


@pytest.mark.parametrize(
    ("function", "shape"),
    [
        (lambda risks, menu=None: min(menu, key=lambda h: risks[0, h]), "choose(risks, menu)"),
        (lambda risks, *, menu: min(menu, key=lambda h: risks[0, h]), "choose(risks, menu)"),
        (lambda r, i=0, menu=(): min(menu, key=lambda h: r[i, h]), "choose(risks, menu)"),
        (lambda risks, i=0: risks[i], "score(risks)"),
    ],
)
@pytest.mark.usefixtures("fewer_trials")
def test_a_parameter_named_menu_makes_a_chooser_and_the_shape_is_said(function, shape):
    result = axioms.rule(function, "PO", m=2)
    assert result.axioms["PO"].verdict == "tested"
    assert result.blocks()[0].endswith(f"Run as {shape}.")
    notes = axioms.audit([[1, 2], [2, 1]], higher_is_better=True, rule=function).notes
    assert any(note.endswith(f"Run as {shape}.") for note in notes)


@pytest.mark.usefixtures("fewer_trials")
def test_unanimity_is_tried_among_many_environments():
    assert verdicts(lambda risks: -risks.sum(), "PO", n=14, m=2) == ["refuted"]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda risks: 1 / int(risks[0] < 2), r"ZeroDivisionError.* on risks = \[2.0, 0.0\]"),
        (lambda risks: np.sqrt(risks).sum(), r"NaN, on risks = \[.*-1.0.*--positive"),
        (lambda risks: random.random(), r"not deterministic.* on risks = \[0.0, 0.0\]"),
        (lambda risks: risks, r"not one number.* on risks = \["),
        (lambda risks: None, "not one number"),
        (lambda risks, menu: [], r"chose nothing, on risks = .* menu = \[0, 1\]"),
        (lambda risks, menu: [7], "members of the menu"),
        (lambda risks, menu: [True, False], "members of the menu"),
        (lambda risks, menu: random.choice(menu), "not deterministic"),
        (lambda: 0, "takes 0 arguments"),
    ],
)
def test_a_faulty_function_gets_a_message_that_names_the_input(function, message):
    with pytest.raises(axioms.InputError, match=message):
        axioms.rule(function, "alpha")


@pytest.mark.usefixtures("fewer_trials")
def test_positive_keeps_a_function_within_its_domain():
    (found,) = axioms.rule(lambda x: np.log(x).sum(), "PO", positive=True).axioms.values()
    assert found.verdict == "tested"
    assert "positive" in found.scope


@pytest.mark.slow
def test_a_time_out_is_unknown(cli, script):
    script("def score(risks):\n    while True: pass")
    done = cli("rule mine.py:score PO --timeout 1 --json")
    assert (done.returncode, done.json["axioms"]["PO"]["verdict"]) == (3, "unknown")


def test_when_z3_gives_up_a_witness_may_still_refute_but_nothing_is_proved(monkeypatch):
    monkeypatch.setattr(smt.z3.Solver, "check", lambda self: smt.z3.unknown)
    monkeypatch.setattr("axioms.rules.by_proof.LAST_EFFORT", 1)
    assert verdicts("mean-variance", "PO pareto-indifference") == ["refuted", "unknown"]
    (advice,) = axioms.rule("mean-variance", "pareto-indifference").notes
    assert "smaller -n or -m" in advice


@pytest.mark.parametrize(
    ("rule", "options", "cause"),
    [
        ("mena", {}, "did you mean mean?"),
        ("mean", {"axioms": "IRR"}, "did you mean IR?"),
        ("mean", {"n": 0}, "at least 1"),
        ("mean", {"m": 7}, "limit of 6"),
        ("mean:weights=1,2,3", {}, "each of the 2 environments"),
        ("absent.py:score", {}, "cannot read absent.py"),
        ("mine.py:scor", {}, "did you mean score?"),
        ("mine.py", {}, "mine.py:score"),
        ("mean", {"out": "mine.py"}, "cannot write"),
    ],
)
def test_bad_input_is_refused(script, monkeypatch, rule, options, cause):
    monkeypatch.chdir(script("def score(risks): return 0").parent)
    with pytest.raises(axioms.InputError, match=re.escape(cause)):
        axioms.rule(rule, **options)


@pytest.mark.parametrize("name", ["nash", "leximax", "median"])
def test_a_symmetric_rule_is_proved_anonymous_where_z3_alone_gives_up(name):
    found = axioms.rule(name, "anonymity", n=5, m=2).axioms["anonymity"]
    assert (found.verdict, found.checked_by) == ("proved", "kernel")
