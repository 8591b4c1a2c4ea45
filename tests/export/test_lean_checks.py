"""Lean itself, on what is written for it."""

import re
import subprocess
from dataclasses import replace

import pytest
from typesetting import needs

from axioms import (
    ALL_ENVIRONMENTS,
    Coalition,
    Environment,
    Formula,
    Hypothesis,
    Integer,
    Natural,
    Profile,
    Real,
    assume,
    axiom,
    function,
    identity,
    implies,
    induction,
    maximum_of,
    minimum_of,
    product_of,
    sequence,
    sort,
    step,
    total,
    variables,
)
from axioms.claims.loader import BUNDLED
from axioms.claims.scripts import claims_in
from axioms.export.lean import program
from axioms.export.lean.document import Stated, lean_file
from axioms.export.lean.theorems import Steps
from axioms.kernel.facts import ancestry

pytestmark = [pytest.mark.slow, needs("lean")]
# Theorem 1 holds Lemmas 2 and 3 and ordinal reduction.
CLAIMS = [
    *("collective/theorem-1", "collective/lemma-1-repaired"),
    *("utilities/lemma-10-repaired", "mine/lemma-1-repaired"),
]
ACCEPTED = ("accepted", None)


def opinion(text):
    return program.opinion("lean", text)


@pytest.mark.parametrize("claim", CLAIMS)
def test_lean_accepts_the_claim(cli, checkout, monkeypatch, claim):
    monkeypatch.delenv("AXIOMS_LEAN", raising=False)
    done = cli(f"verify {claim} --cross-check --json --load", checkout / "examples/my_claims")
    assert [(each["opinion"], each["reason"]) for each in done.json["lean"]] == [ACCEPTED]


def test_lean_rejects_every_wrong_twin(checkout, monkeypatch):
    """Each twin is stated, and given the proof of the step whose twin it is."""
    claims = claims_in([BUNDLED, checkout / "examples/my_claims"])
    twins = {}
    # Lemmas have no twins.
    for name in (*(x for x in CLAIMS if not x.startswith("utilities/")), "utilities/lemma-4-farey"):
        facts = [x for method in claims[name][1].by for x in ancestry(method.theorem)]
        own = {f"twin of {x.name}": x for x in facts if getattr(x, "wrong_twin", None)}
        assert own
        twins |= own
    wrong = {name: replace(x, name=name, statement=x.wrong_twin) for name, x in twins.items()}
    proved, theorem = Steps._proved, Steps._theorem

    def prove_the_step(self, title, variables, goal, *rest):
        if title not in twins:
            return proved(self, title, variables, goal, *rest)
        # A twin must not be taken for its step, nor its step for it.
        with monkeypatch.context() as patch:
            patch.setattr(self, "stated", {})
            return proved(self, title, variables, self.lower(twins[title].statement), *rest)

    def state_the_twin(self, title, statement, *rest):
        statement = self.lower(wrong[title].formula) if title in twins else statement
        return theorem(self, title, statement, *rest)

    monkeypatch.setattr(Steps, "_proved", prove_the_step)
    monkeypatch.setattr(Steps, "_theorem", state_the_twin)
    text = lean_file("twins", "", list(map(Stated, wrong.values())))
    said = subprocess.run(["lean", "--stdin"], input=text, capture_output=True, text=True).stdout
    lines = text.splitlines()
    failing = {
        next(each for each in lines[int(line) :: -1] if each.startswith("/-- "))
        for line in re.findall(r"^<stdin>:(\d+):\d+: error", said, re.MULTILINE)
    }
    assert failing == {f"/-- {name} -/" for name in twins}
    assert "sorryAx" in said


@pytest.mark.parametrize(
    "question",
    [
        "alpha beta PO IIH IR CI",
        "alpha beta --not transitivity -n 1 --domain grid:0",
        "IIH IR PO CI -n 1 -m 2 --domain tie-free --menus pairs",
        "PO IIH IR CI -n 1 -m 2 --domain positive",
        "acyclicity PO minimal-liberalism -m 2 --all-sizes",
        "margin-based neutrality resolute -n 1 -m 2 --all-sizes",
        "alpha beta PO IIH IR anonymity -n 3",
        "risk-minimiser --not no-inverse-dictator -n 1 -m 2 --domain grid:0,1",
    ],
)
def test_lean_accepts_the_impossibility(cli, tmp_path, question):
    done = cli(f"search {question} --lean found.lean --json")
    assert done.json["verdict"] == "impossible"
    assert opinion((tmp_path / "found.lean").read_text()) == ACCEPTED, done.json["notes"]


def test_lean_works_out_a_certificate_whose_electorate_varies(cli, tmp_path, script):
    mine = script("""
        @axiom("n")
        def joining(r: Profile, E: Coalition, table: Menu):
            "The better half has its way, with names that the file uses too."
            def risk(F, h): return total(F, lambda i: r.risk(i, h))
            least = minimum_of(table, lambda h: risk(E, h))
            return every(r.only(E).choice(table), lambda h: risk(E, h) / 2 <= least / 2)
        """)
    cli(
        "search n participation anonymity neutrality resolute -n 7 -m 2 --lean found.lean --load",
        mine,
    )
    text = (tmp_path / "found.lean").read_text()
    assert "∀ n, 1 ≤ n → n ≤ 7 →" in text and opinion(text) == ACCEPTED
    assert opinion(text.replace("→ f = g", "→ True"))[0] == "rejected"


def test_lean_accepts_awkward_names_and_every_kind_of_definition():
    Label = sort("Type")
    (label,) = variables(Label, "fun")
    x, y, z = variables(Real, "λ p_1 «a")
    t, s = variables(Natural, "t at")
    (r,), (h,) = variables(Profile, "A"), variables(Hypothesis, "h")
    (E,), (j,) = variables(Coalition, "E"), variables(Environment, "j")
    value, other = function("rfl", Label, Real), function("t", Natural, Integer)
    twice = sequence("max -/ #eval", Integer, -1, lambda t, before: before + 2)

    @axiom("-/ theorem\n«odd» /-")
    def odd(label: Label) -> Formula:
        """It ends here -/ and /- begins again."""
        return value(label) > 0

    def risk(i):
        return r.risk(i, h)

    sums = (total(E, lambda i: risk(i) * risk(i)) >= 0) & (product_of(E, lambda i: 1) == 1)
    summed = induction("sums", [E, r, h], sums, on=E, adding=j)
    extremes = minimum_of(Environment, risk) <= maximum_of(Environment, risk)
    theorems = [
        step("names", [label, x, y, z], value(label) + abs(x - y) + z * z > 0, by=[assume(odd)]),
        step("equal arguments", [t, s], implies(t + 1 == s, other(s - 1) == other(t))),
        induction("closed form", [t], twice(t) == 2 * t - 1, on=t),
        identity("powers", [t], 3 ** (2 * t) * 9 == 3 ** (t + 2) * 3**t),
        step("extremes", [r, h], extremes),
        step(
            "over all",
            [r, h],
            total(Environment, lambda i: risk(i) * risk(i)) >= 0,
            by=[summed(ALL_ENVIRONMENTS, r, h)],
        ),
    ]
    assert opinion(lean_file("-/ a title", "/- says", list(map(Stated, theorems)))) == ACCEPTED
