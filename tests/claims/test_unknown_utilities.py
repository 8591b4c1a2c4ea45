"""The second paper's scripts: their verdicts, their witnesses, and that each of them can fail."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from axioms import check, verify

WITNESSES = {
    "corollary-8": {"T": "1", "d": "1", "η": "1/3", "δ": "1/4"},
    "equation-10": {"u_a": "0", "u_b": "1", "p": "1/2"},
    "lemma-10": {"k": "2", "d": "1", "e1": "1", "e2": "1/2", "a": "-1", "b": "1"},
    "lemma-4-any-k": {"k": "6", "half": "3", "T": "1", "gap": "0"},
    "lemma-7": {"T": "2", "d": "1", "η": "1/3", "δ": "1/4"},
    "proposition-3": {"g2": "1/2", "g3": "1/3", "e2": "1", "e3": "1/2", "error": "0"},
    "proposition-3-absolute": {
        **{"g1": "1/2", "g2": "1", "g3": "1", "error": "2/3"},
        **{"e1": "1", "e2": "1/2", "e3": "1/3"},
    },
    "theorem-13": {"w": "1/3", "gap": "1/2", "p": "1/2", "prior": "1/2", "value": "1/6"},
}
PROVED = """corollary-5 corollary-8-repaired halving hierarchy lemma-10-repaired lemma-10-sharp
lemma-4 lemma-4-farey lemma-7-repaired proposition-11 proposition-3-repaired stopping-rule
theorem-12 theorem-2 theorem-9"""


@pytest.fixture(scope="module")
def verified(tmp_path_factory):
    out = tmp_path_factory.mktemp("evidence")
    claims = verify("utilities/", out=out).claims
    return {each.id.removeprefix("utilities/"): each for each in claims}, out / "utilities"


@pytest.fixture
def mutated(checkout, tmp_path):
    """What becomes of one script's proofs after a change to it or to another."""

    def proofs(claim, file, old, new):
        scripts = shutil.copytree(checkout / "encodings/unknown_utilities", tmp_path / "scripts")
        source = (scripts / f"{file}.py").read_text(encoding="utf-8")
        assert old in source
        (scripts / f"{file}.py").write_text(source.replace(old, new), encoding="utf-8")
        return [
            each for each in verify(scripts / f"{claim}.py").claims if each.expected == "proved"
        ]

    return proofs


def test_every_statement_has_its_verdict(verified):
    expected = dict.fromkeys(WITNESSES, "refuted") | dict.fromkeys(PROVED.split(), "proved")
    verdicts = {name: each.verdict for name, each in verified[0].items()}
    assert verdicts == expected | {"theorem-13-repaired": "tested"}


def test_a_verdict_names_its_conditions_and_what_it_trusts(verified):
    claims = verified[0]
    assert "k = 2·2^T" in claims["lemma-4"].scope
    assert claims["halving"].trusted == ("Z3", "induction on the naturals")
    assert not any(each.premises for each in claims.values())
    citing = {name for name, each in claims.items() if "Hoeffding's inequality" in each.trusted}
    assert citing == {"lemma-7-repaired", "corollary-8-repaired"}


@pytest.mark.parametrize("name", ["lemma-7-repaired", "corollary-8-repaired"])
def test_a_noisy_repair_is_one_theorem_with_its_conditions(verified, name):
    (finding,) = verified[0][name].theorems
    assert finding.statement.endswith(", then 1 − δ ≤ Pr(E)")
    assert "η < 1/2" in finding.scope
    assert "(2·log((2·n − 1 + n·T)/δ))/(1 − 2·η)^2 ≤ J" in finding.scope


def test_the_repair_of_lemma_10_shows_the_interval_that_leaves_the_witness_out(verified):
    assert "(1 − 1/k)·|d| ≤ |e1| and |e1| < |d|" in verified[0]["lemma-10-repaired"].scope


def test_the_witnesses_are_the_least_and_are_the_committed_ones(verified, checkout):
    claims, out = verified
    assert {name: each.witness for name, each in claims.items() if each.witness} == WITNESSES
    written, committed = (
        {each.name: each.read_bytes() for each in folder.iterdir()}
        for folder in (out, checkout / "counterexamples/utilities")
    )
    assert written == committed


def test_the_witnesses_replay_where_no_solver_loads(checkout):
    code = (
        "import sys; sys.modules.update(z3=None, sympy=None, pysat=None, cvc5=None); import axioms;"
        "print(sum(each.accepted for each in axioms.check(sys.argv[1]).files))"
    )
    command = [sys.executable, "-c", code, checkout / "counterexamples/utilities"]
    assert int(subprocess.check_output(command)) == len(WITNESSES)


def test_a_changed_witness_is_rejected(checkout, tmp_path):
    changes = [
        ("corollary-8", {"δ": "1/3"}),
        ("equation-10", {"u_a": "1/2"}),
        ("lemma-10", {"e1": "3/4"}),
        ("lemma-4-any-k", {"k": "4", "half": "2"}),
        ("lemma-7", {"T": "1"}),
        ("proposition-3", {"e2": "1/2", "e3": "1"}),
        ("proposition-3-absolute", {"error": "1/2"}),
        *(("theorem-13", {name: "1/5"}) for name in ("p", "prior", "value")),
    ]
    for place, (name, change) in enumerate(changes):
        stored = json.loads((checkout / f"counterexamples/utilities/{name}.json").read_bytes())
        stored["witness"] |= change
        (tmp_path / f"{place}.json").write_text(json.dumps(stored))
    reasons = [each.reason for each in check(tmp_path).files]
    assert sum("the statement holds" in each for each in reasons) == len(changes)


@pytest.mark.parametrize(
    ("claim", "file", "old", "new"),
    [
        ("lemma_4", "algorithm_1", "gap_at(j) >= gap_at(i + 1)", "gap_at(j) <= gap_at(i + 1)"),
        ("lemma_4_farey", "lemma_4_farey", "a + b <= k", "a + b < k"),
        ("lemma_4_farey", "lemma_4_farey", "& (estimate == 1)))", "& (estimate == 0)))"),
        ("theorem_2", "theorem_2", "<= 2 * ε +", "<= ε +"),
        ("corollary_5", "corollary_5", "tolerance = 2 / k", "tolerance = 1 / k"),
        ("lemma_7", "votes", "times >= 2 * logarithm", "times >= logarithm"),
        ("theorem_12", "theorem_12", "worst >= modulus / 2", "worst >= modulus"),
    ],
)
def test_a_script_that_claims_more_is_rejected(mutated, claim, file, old, new):
    proofs = mutated(claim, file, old, new)
    assert proofs and all(each.rejected and "does not follow" in each.reason for each in proofs)


@pytest.mark.parametrize(
    ("claim", "file", "old", "new"),
    [
        ("lemma_10", "lemma_10", "& (e < d)\n", "& (e <= d)\n"),
        ("lemma_4", "algorithm_1", "where(answer, estimate,", "where(~answer, estimate,"),
        ("theorem_9", "theorem_9", "Fraction(2, 39)", "Fraction(2, 38)"),
        ("proposition_11", "proposition_11", "(k >= 3) & (k >= 2 *", "(k >= 2) & (k >= 2 *"),
        ("hierarchy", "hierarchy", "1 / k, 1 / (k + 1)", "1 / k, 2 / (k + 1)"),
    ],
)
@pytest.mark.slow
def test_a_lemma_that_claims_more_gets_a_counterexample(mutated, claim, file, old, new):
    proofs = mutated(claim, file, old, new)
    assert proofs and all(
        x.failed and re.search("is false|is refuted", x.complaint) for x in proofs
    )


ALL_COUNTED, ALL_REPEATED = "votes = 2 * n - 1 + n * T", "return J\n"


@pytest.mark.parametrize(
    ("claim", "old", "new", "step"),
    [
        # Algorithm 2 as printed, and then with only the labels or the largest gap asked once.
        ("corollary_8", ALL_REPEATED, "return where(m < 2 * n - 1, 1, J)\n", "one vote is seldom"),
        ("lemma_7", ALL_REPEATED, "return where(m < n, 1, J)\n", "one vote is seldom"),
        ("lemma_7", ALL_REPEATED, "return where((n <= m) & (m < 2 * n - 1), 1, J)\n", "one vote"),
        # The printed N, and then one more, so that it is never 0 and only the run can object.
        pytest.param("lemma_7", ALL_COUNTED, "votes = n * T", "vote", marks=pytest.mark.slow),
        ("lemma_7", ALL_COUNTED, "votes = n * T + 1", "all of the run's comparisons"),
    ],
)
def test_the_noisy_repairs_need_every_comparison_repeated(mutated, claim, old, new, step):
    (repair,) = mutated(claim, "votes", old, new)
    assert repair.rejected and step in repair.reason and "does not follow" in repair.reason


@pytest.mark.parametrize(
    ("claim", "target", "broken", "reason"),
    [
        ("halving", "halving.outweighs", lambda *_: True, "follows_the_formulas is false"),
        ("lemma_4_farey", "thresholds.outweighs", lambda *_: True, "ends_there is false"),
        ("corollary_8", "plug_in", lambda *_: "1", "running code does not show the failure"),
    ],
)
@pytest.mark.slow
def test_code_that_strays_from_its_formulas_is_rejected(
    checkout, monkeypatch, claim, target, broken, reason
):
    monkeypatch.setattr(f"axioms.oracles.{target}", broken)
    first = verify(checkout / f"encodings/unknown_utilities/{claim}.py").claims[0]
    assert first.rejected and reason in first.reason
