"""`axioms check` on certificates: what it accepts, and each way of forging one."""

import json
import subprocess
import sys
from copy import deepcopy

import pytest

from axioms import (
    Environment,
    Hypothesis,
    Menu,
    Profile,
    Real,
    axiom,
    check,
    every,
    implies,
    search,
)
from axioms.engine.contradiction import Contradiction
from axioms.engine.refutation import core
from axioms.engine.search.lazy import LazyGrounding, Tuning
from axioms.engine.search.problem import necessary
from axioms.evidence.certificates import question_content
from axioms.library.names import Library

FIVE = "alpha beta PO IIH IR"
SIX = f"{FIVE} CI"


@pytest.fixture
def committed(checkout):
    return json.loads((checkout / "certificates/theorem-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def reason(tmp_path):
    def rejected(content):
        path = tmp_path / "forged.json"
        path.write_text(json.dumps(content))
        (result,) = check(path).files
        assert not result.accepted
        return result.reason

    return rejected


def asking(content, axioms, without=(), n=2, m=3, domain="reals", menus="all"):
    """The certificate under another question, with every digest made to fit, as a forger would."""
    question = Library().question(axioms, without, n, m, domain, menus)
    return {**content, "question": question_content(question)}


def first(content, axiom):
    return next(each for each in content["instances"] if each["axiom"] == axiom)


@pytest.mark.parametrize(
    ("axioms", "options"),
    [
        (SIX, {"n": 3}),
        (SIX, {"m": 4, "domain": "tie-free"}),
        ("PO CI", {"n": 1, "domain": "grid:0,1"}),
        ("acyclicity PO minimal-liberalism", {"domain": "tie-free"}),
        ("alpha beta IIH IR non-imposition non-null CI no-inverse-dictator", {}),
        ("ordinality single-valued onto non-dictatorship monotonicity", {"domain": "tie-free"}),
        (FIVE, {"without": "risk-minimiser", "domain": "tie-free"}),
        ("alpha beta IIH IR", {"without": "gamma", "domain": "tie-free", "n": 1}),
        ("alpha beta IIH IR single-valued anonymity PO", {}),
        ("single-valued pareto-indifference", {}),
        (FIVE, {"without": "risk-minimiser"}),
        (SIX, {"m": 2, "n": 3}),
    ],
)
def test_a_new_certificate_replays(tmp_path, axioms, options):
    path = tmp_path / "certificate.json"
    found = search(axioms, certificate=path, explain=True, **options)
    (result,) = check(path).files
    assert result.accepted
    assert result.reason.startswith("a rule" if found.verdict == "possible" else "no rule")
    assert bool(found.proof) == (found.verdict == "impossible") or "limit" in found.notes[0]


def test_the_checker_needs_no_solver_and_nothing_of_the_search(checkout):
    code = """if True:
        import sys
        sys.modules.update(dict.fromkeys(["z3", "pysat", "sympy", "numpy", "cvc5"]))
        import axioms
        sys.exit(axioms.check(sys.argv[1:]).exit_code)
    """
    folders = [checkout / each for each in ("certificates", "counterexamples")]
    assert subprocess.run([sys.executable, "-c", code, *folders]).returncode == 0
    for path in (checkout / "axioms/evidence").glob("*.py"):
        text = path.read_text(encoding="utf-8")
        assert "axioms.engine" not in text and "axioms.solvers" not in text


def test_it_says_what_it_trusts(checkout):
    (result,) = check(checkout / "certificates/theorem-1.json").files
    assert result.accepted and "trusting ordinal reduction" in result.reason


def test_the_order_of_keys_does_not_matter(committed, tmp_path):
    (tmp_path / "sorted.json").write_text(json.dumps(committed, sort_keys=True))
    assert check(tmp_path).exit_code == 0


def test_a_forged_instance(committed, reason):
    instance = first(committed, "PO")
    instance["at"][1:] = instance["at"][:0:-1]
    assert "does not follow from PO" in reason(committed)


def test_a_strengthened_instance(committed, reason):
    first(committed, "beta")["clause"].pop()
    assert "does not follow from beta" in reason(committed)


def test_a_changed_profile(committed, reason):
    committed["profiles"][first(committed, "PO")["at"][0] - 1][0] = ["0", "0", "0"]
    assert "does not follow" in reason(committed)


def test_a_relabelled_variable(committed, reason):
    committed["variables"][0]["at"] = "=="
    committed["variables"][1]["at"] = "<>"
    assert "does not follow" in reason(committed)


def test_a_dropped_sign_vector(committed, reason):
    instance = first(committed, "CI")
    signs = committed["variables"][abs(instance["clause"][0]) - 1]["at"]
    instance["clause"] = [
        x for x in instance["clause"] if committed["variables"][abs(x) - 1]["at"] != signs
    ]
    assert "does not follow from CI" in reason(committed)


def test_every_dropped_step(committed, reason):
    for place in range(len(committed["refutation"])):
        shorter = deepcopy(committed)
        del shorter["refutation"][place]
        assert "step" in (why := reason(shorter)) or "contradiction" in why


def test_a_step_that_cites_itself(committed, reason):
    committed["refutation"] = [{"clause": [], "by": [len(committed["instances"]) + 1]}]
    assert "does not come before it" in reason(committed)


@pytest.mark.parametrize("change", [{"n": 3}, {"m": 4}, {"domain": "tie-free"}, {"menus": "pairs"}])
def test_a_changed_setting(committed, reason, change):
    assert "been changed" in reason({**committed, "question": committed["question"] | change})
    assert "been changed" not in reason(asking(committed, SIX, **change))


@pytest.mark.parametrize("dropped", SIX.split())
def test_a_changed_axiom_list(committed, reason, dropped):
    others = [each for each in SIX.split() if each != dropped]
    why = reason(asking(committed, others))
    assert "not among the axioms" in why or "does not follow" in why
    assert reason(asking(committed, others, without=dropped))
    del committed["question"]["axioms"][dropped]
    assert "been changed" in reason(committed)


@pytest.mark.parametrize("axioms", ["PO CI", "PO CI IIH IR"])
def test_ci_restricted_to_equal_environments(reason, axioms):
    """Where r1 = r2, PO and what is left of CI do contradict each other."""
    places = ["<<", ">>"] if "IR" in axioms else ["0 1 | 0 1", "1 0 | 1 0"]
    forged = {
        "format": 1,
        "kind": "impossibility",
        "profiles": [[["0", "1"]] * 2, [["1", "0"]] * 2],
        "variables": [
            {"chosen": h, "from": "f g", "at": at} for h, at in zip("gf", places, strict=True)
        ],
        "instances": [
            {"axiom": "PO", "at": [1, "f", "g"], "clause": [-1]},
            {"axiom": "PO", "at": [2, "g", "f"], "clause": [-2]},
            {"axiom": "CI", "at": [], "clause": [1, 2]},
        ],
        "refutation": [{"clause": [], "by": [1, 2, 3]}],
    }
    assert reason(asking(forged, axioms, m=2)) == "the clause of instance 3 does not follow from CI"


def test_an_edited_axiom(cli, script):
    source = """
        @axiom("mine")
        def mine(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
            return r.choice(f, g).has(f)
    """
    script(source)
    assert cli("search mine PO --load mine.py --certificate c.json").returncode == 0
    assert cli("check c.json --load mine.py").returncode == 0
    assert "unknown axiom" in cli("check c.json").stdout
    script(source.replace("has(f)", "has(g)"))
    assert "not the axiom" in cli("check c.json --load mine.py").stdout


def test_a_changed_rule(tmp_path, reason):
    search(FIVE, certificate=tmp_path / "rule.json")
    content = json.loads((tmp_path / "rule.json").read_text())
    assert "CI" in reason(asking(content, SIX))
    content["table"]["choices"]["f g"]["<>"] = "g"
    assert "does not meet `alpha`" in reason(content)
    del content["table"]["choices"]["f g"]["<>"]
    assert "8 choices, not 9" in reason(content)


@pytest.mark.parametrize("junk", [None, True, -1, 0, 1.5, 10**30, "x", [], [[]], {}, {"all": [9]}])
def test_junk_anywhere_is_rejected_with_a_reason(committed, tmp_path, junk):
    def places(value, path=()):
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(min(len(value), 1)):
                yield (*path, key)
                yield from places(value[key], (*path, key))

    for number, path in enumerate(places(committed)):
        inner = changed = deepcopy(committed)
        for key in path[:-1]:
            inner = inner[key]
        if json.dumps(inner[path[-1]]) != json.dumps(junk):
            inner[path[-1]] = junk
            (tmp_path / f"{number}.json").write_text(json.dumps(changed))
    assert not [each for each in check(tmp_path).files if each.accepted or not each.reason]


def test_a_contradiction_too_long_to_minimise_is_still_checked(monkeypatch):
    monkeypatch.setattr(core, "MOST_MINIMISED", 2)
    found = search(SIX)
    assert (found.verdict, found.checked_by) == ("impossible", "certificate")


def test_a_search_by_whole_outcomes_leaves_instances_that_conflict():
    """With nothing added at the start, no clause says that something is chosen."""
    question = Library().question(
        ["ordinality", "condorcet", "fishburn-strategy-proofness"], [], 3, 3, "reals", "all"
    )
    engine = LazyGrounding(problem := necessary(question), "glucose", Tuning(eager=0))
    assert not engine.satisfiable()
    assert Contradiction(question, problem, engine.added).certificate["instances"]


def test_the_kernel_checks_what_no_list_of_instances_can_show():
    @axiom("shifts")
    def shifts(r: Profile, s: Profile, c: Real, H: Menu):
        def shifted(i):
            return every(Hypothesis, lambda h: s.risk(i, h) == r.risk(i, h) + c)

        return implies(every(Environment, shifted), r.choice(H) == s.choice(H))

    found = search("ordinality", without=[shifts], n=1, m=2, domain="grid:0,1")
    assert (found.verdict, found.checked_by) == ("impossible", "kernel")
