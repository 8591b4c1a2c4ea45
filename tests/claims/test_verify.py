"""`axioms verify` and the witnesses that it stores."""

import json
import os
import subprocess
import sys

import pytest

from axioms import catalogue, check, verify
from axioms.claims.declare import Checks
from axioms.claims.running import decide
from axioms.claims.scripts import claims_in, known_claims

TRUE = """
    (x,) = variables(Real, "x")
    squares = step("squares", [x], x * x >= 0, wrong_twin=x * x > 0)
    claim("mine/squares", says="No square is negative.", expected="proved", by=proof(squares))
"""
CHECKED = 'claim("a/b", says="", expected="checked", by={})'
FALSE = """
    @axiom("small")
    def small(k: Natural) -> Formula:
        return k * k < 10
    claim("mine/small", says="Squares are small.", expected="refuted", by=counterexample(small))
"""


def test_every_statement_of_the_first_paper_has_a_script():
    rows = """theorem-1 lemma-1 lemma-1-repaired lemma-1-continuous lemma-2 lemma-3 anonymity
    ordinal-reduction proposition-1 proposition-2 proposition-2-repaired remark-3-invariance
    remark-3-finite infinite-menus escape-alpha escape-beta escape-po escape-iih escape-ir
    escape-ci escape-domain escape-two-hypotheses escape-pairs-only escape-two-values"""
    ids = {each.name for each in catalogue().claims if each.name.startswith("collective/")}
    assert ids >= {f"collective/{each}" for each in rows.split()}


def test_theorem_1_is_proved_from_the_five_and_says_what_it_trusts(cli):
    (claim,) = cli("verify collective/theorem-1 --json").json["claims"]
    assert (claim["verdict"], claim["expected"]) == ("proved", "proved")
    assert set(claim["axioms"]) == {"conclusiveness", "alpha", "beta", "PO", "IIH", "IR"}
    assert claim["scope"] == "every finite n, any hypothesis set of 3 or more, all real profiles"
    assert "induction on finite sets" in claim["trusted"]
    assert "(2, 3), (3, 3), (2, 4)" in claim["also"][0]["scope"]


def test_what_needs_a_choice_from_every_menu_is_claimed_of_finite_ones():
    (claim,) = verify("collective/proposition-2-repaired").claims
    assert claim.findings[0].scope.endswith("finite menus")


def test_lemma_2_needs_no_ir():
    (claim,) = verify("collective/lemma-2").claims
    assert claim.verdict == "proved" and "IR" not in claim.premises


def test_each_repair_names_a_claim(checkout):
    claims = claims_in([checkout / "encodings"])
    repairs = {name for _, each in claims.values() for name in each.repairs}
    assert repairs and repairs <= claims.keys()


def test_a_script_runs_by_itself_even_with_the_checkout_on_the_path(checkout, tmp_path):
    script = checkout / "encodings/collective_intelligence/proposition_2.py"
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    printed = subprocess.check_output([sys.executable, script], cwd=tmp_path, env=environment)
    assert b"2 of 2 as expected" in printed


@pytest.mark.parametrize("seed", ["1", pytest.param("2", marks=pytest.mark.slow)])
def test_witnesses_are_the_committed_ones_byte_for_byte(cli, checkout, tmp_path, seed):
    environment = {**os.environ, "PYTHONHASHSEED": seed}
    cli("verify collective/lemma-1 collective/proposition-2 --out new", env=environment)
    old, new = (
        {each.name: each.read_bytes() for each in (folder / "collective").iterdir()}
        for folder in (checkout / "counterexamples", tmp_path / "new")
    )
    assert old == new and len(old) == 4


def test_each_stored_format_still_opens(checkout):
    samples = sorted((checkout / "tests/samples").glob("format-1-*.json"))
    assert len(samples) == 4 and check(samples).exit_code == 0


@pytest.mark.parametrize(
    ("source", "verdict", "why"),
    [
        (TRUE.replace('"proved"', '"checked"'), "proved", "expected checked, but it is proved"),
        (TRUE.replace(">= 0", ">= 1"), "unknown", "does not follow"),
        (FALSE.replace('"refuted"', '"proved"'), "refuted", "expected proved"),
        (FALSE.replace("< 10", ">= 0"), "unknown", "no counterexample"),
        (
            CHECKED.format('impossible("PO CI", sizes=[(2, 3)])'),
            "unknown",
            "is possible",
        ),
        (
            CHECKED.format('possible("CI", rule="erm", sizes=[(2, 3)])'),
            "unknown",
            "does not meet",
        ),
        (
            CHECKED.format('exhaustive(bool, cases=list, scope="")'),
            "unknown",
            "no cases",
        ),
    ],
)
def test_a_regression_exits_1(script, source, verdict, why):
    result = verify(script(source))
    assert (result.exit_code, result.claims[0].verdict) == (1, verdict)
    assert why in result.claims[0].complaint


def test_samples_give_tested_and_nothing_more(cli, script, tmp_path):
    source = """
        from hypothesis.strategies import integers
        samples = sampled(lambda k: k * k >= {}, given={{"k": integers()}}, scope="integers")
        claim("mine/sampled", says="Squares.", expected="tested", by=samples)
    """
    assert verify(script(source.format(0))).claims[0].verdict == "tested"
    assert "false at k=0" in verify(script(source.format(1))).claims[0].reason
    assert cli("verify mine.py").returncode == 1 and os.listdir(tmp_path) == ["mine.py"]


def test_an_open_step_exits_3_and_saves_its_query(cli, script, tmp_path):
    script("""
        from axioms.solvers import smt
        smt.SECONDS_PER_QUERY = 0.3
        a, b, c = variables(Natural, "a b c")
        cubes = step("cubes", [a, b, c], implies(a * b > 0, a**3 + b**3 != c**3), wrong_twin=a > 0)
        claim("mine/cubes", says="No cube is a sum of two.", expected="proved", by=proof(cubes))
    """)
    answer = cli("verify mine.py")
    assert answer.returncode == 3 and "undecided/mine/cubes.smt2" in answer.stdout
    assert "(check-sat)" in (tmp_path / "undecided/mine/cubes.smt2").read_text()


@pytest.mark.slow
def test_cvc5_reads_and_agrees_with_each_step_of_theorem_1(cli):
    pytest.importorskip("cvc5")
    (claim,) = cli("verify collective/theorem-1 --cross-check --json").json["claims"]
    opinions = [each["cvc5"] for each in claim["cross_check"]]
    assert opinions.count("agreed") >= 20 and "disagreed" not in opinions


def test_a_disagreement_withdraws_the_verdict(script, monkeypatch):
    monkeypatch.setattr("axioms.kernel.proving.second_opinion", lambda query: "sat")
    ((_, claim),) = claims_in([script(TRUE)]).values()
    result = decide(claim, Checks(cross_check=True))
    assert (result.verdict, result.failed) == ("unknown", True)


def test_a_users_witness_replays_only_with_its_script(cli, script, tmp_path):
    script(FALSE)
    assert cli("verify mine.py --out found").returncode == 0
    assert json.loads((tmp_path / "found/mine/small.json").read_text())["witness"] == {"k": "4"}
    assert cli("check found --load mine.py").returncode == 0
    assert "--load" in cli("check found").stdout
    script(FALSE.replace("10", "11"))
    assert "has been changed" in cli("check found --load mine.py").stdout


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: '{"name": "a package"}', "not evidence"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: text.replace('"<>": "f"', '"<>": "g"', 1), "does not meet `alpha`"),
        (lambda text: text.replace('"<<": "f"', '"<<": "h"', 1), "part of the menu"),
        (lambda text: text.replace("lemma-1", "proposition-2"), "digest"),
        (lambda text: text.replace("lemma-1", "theorem-1"), "not a claim that a witness refutes"),
        (lambda text: text.replace('"kind"', '"run": "x.py", "kind"'), "unknown key"),
        (lambda text: text.replace('"kind"', '"format": 1, "kind"'), "repeated"),
    ],
)
def test_a_damaged_witness_is_rejected_with_the_reason(checkout, tmp_path, change, why):
    text = (checkout / "counterexamples/collective/lemma-1.json").read_text()
    (tmp_path / "witness.json").write_text(change(text))
    result = check(tmp_path)
    assert result.exit_code == 1 and why in result.files[0].reason


def test_a_risk_minimiser_is_no_counterexample_to_lemma_1(checkout, tmp_path):
    """It must fail equation 9 for each environment, not just for one."""
    content = json.loads((checkout / "counterexamples/collective/lemma-1.json").read_text())
    for menu, choices in content["witness"]["choices"].items():
        choices.update({signs: menu for signs in choices if signs.startswith("=")})
    (tmp_path / "witness.json").write_text(json.dumps(content))
    assert "not risk-minimiser" in check(tmp_path).files[0].reason


@pytest.mark.parametrize(
    ("statement", "witness"),
    [("x / y <= 1", {"x": "1", "y": "1/2"}), ("(y != 0) & (x / y <= 1)", {"x": "0", "y": "0"})],
)
def test_a_counterexample_never_divides_by_zero(script, statement, witness):
    source = FALSE.replace("k: Natural", "x: Real, y: Real").replace("k * k < 10", statement)
    assert verify(script(source)).claims[0].witness == witness


def test_cases_are_tried_as_they_come(script):
    endless = 'exhaustive(lambda k: k < 5, cases=__import__("itertools").count, scope="")'
    assert "false at 5" in verify(script(CHECKED.format(endless))).claims[0].reason


def test_a_claim_sees_no_other_script(script, tmp_path):
    script("SIZE = 0", "shared.py")
    for size in (1, 2):
        method = f'exhaustive(lambda _: shared.SIZE == {size}, cases=lambda: [1], scope="")'
        declared = CHECKED.format(method).replace("a/b", f"a/{size}")
        script(f"import shared\nshared.SIZE = {size}\n{declared}", f"script_{size}.py")
    assert verify(tmp_path, jobs=1).exit_code == 0


def test_one_id_loads_only_the_script_that_declares_it():
    some = known_claims([], ["collective/Proposition-2"])
    assert "collective/proposition-2" in some and "utilities/lemma-10" not in some


MANY = """
    import os
    with open("loadings", "a") as file:
        file.write("x")
    seen = []

    def holds(k):
        seen.append(k)
        return os._exit(1) if k == 7 else seen == [k]

    for k in range(30):
        method = exhaustive(holds, cases=lambda k=k: [k], scope="")
        claim(f"a/{k}", says="", expected="checked", by=method)
"""


def test_many_claims_share_a_few_loadings_and_nothing_else(cli, script, tmp_path):
    script(MANY)
    claims = cli("verify mine.py --jobs 1 --json").json["claims"]
    assert [x["id"] for x in claims if x["verdict"] != "checked"] == ["a/7"]
    assert (tmp_path / "loadings").read_text() == "x" * 5


def test_an_impossibility_that_nothing_checked_says_so(script, cli):
    method = 'impossible("anonymity neutrality single-valued", sizes=[(2, 2)])'
    path = script(f'claim("a/1", says="", expected="checked", by={method}, also={method})')
    (checked,) = cli("verify --json", path).json["claims"]
    (unchecked,) = cli("verify --json --check-seconds 0", path).json["claims"]
    assert checked["trusted"] == checked["also"][0]["trusted"] == []
    assert (
        unchecked["trusted"] == unchecked["also"][0]["trusted"] == ["the search alone, at (2, 2)"]
    )
