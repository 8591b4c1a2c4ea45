"""A question that no method takes is refused with its cause, and a long search shows progress."""

import os
import pty
import subprocess
import sys

import pytest

from axioms import (
    Environment,
    Hypothesis,
    InputError,
    Profile,
    Real,
    axiom,
    every,
    implies,
    search,
    some,
)
from axioms.engine import answer, by_tables
from axioms.library.names import Library


@axiom("continuity")
def continuity(r: Profile, f: Hypothesis, g: Hypothesis):
    def near(s, e):
        return every(
            Environment, lambda i: every(Hypothesis, lambda h: abs(s.risk(i, h) - r.risk(i, h)) < e)
        )

    def stays(e):
        return every(Profile, lambda s: implies(near(s, e), s.choice(f, g) == {f}))

    return implies(r.choice(f, g) == {f}, some(Real, lambda e: (e > 0) & stays(e)))


def test_alternating_quantifiers_are_refused_before_the_long_methods(monkeypatch):
    monkeypatch.setattr(answer, "METHODS", None)
    with pytest.raises(InputError, match=r"^continuity: .* Leave it out"):
        search([continuity, "PO"])


def test_the_other_axioms_may_still_conflict(monkeypatch):
    monkeypatch.setattr(answer, "SECONDS_BEFORE_REFUSING", 20)
    found = search([continuity, "alpha beta IIH hammond-equity unit-comparability PO"])
    assert found.verdict == "impossible"


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("condorcet reinforcement -n 14 -m 4", ["reinforcement:", "above 3", "axiom anonymity"]),
        ("anonymity kelly-strategy-proofness condorcet -n 3 -m 7", ["kelly", "--domain tie-free"]),
    ],
)
def test_a_size_past_the_limits_names_the_axioms_and_a_way_out(cli, question, said):
    assert cli(f"search {question}").refused(*said)


def test_a_long_search_that_finds_nothing_is_unknown(monkeypatch):
    monkeypatch.setattr(by_tables, "SECONDS_BEFORE", 0)
    monkeypatch.setattr(by_tables, "SECONDS_INSTEAD", 0.1)
    asked = "ordinality anonymity condorcet resolute participation"
    question = Library().question(asked, (), 7, 5, "tie-free", "all")
    found = answer.answer(question, "glucose", named_rules=False)
    assert found.verdict == "unknown" and "a few kinds of environment" in found.reason


def test_a_terminal_is_told_how_far_the_search_is():
    ours, theirs = pty.openpty()
    asked = "search ordinality resolute condorcet strategy-proofness -n 9 --domain tie-free"
    command = [sys.executable, "-m", "axioms", *asked.split(), "--check-seconds", "0"]
    subprocess.run(command, stderr=theirs, stdout=subprocess.DEVNULL, check=True)
    assert b"part 1 of the domain" in os.read(ours, 10_000)


def test_a_guard_beyond_exact_evaluation_is_left_to_the_rule_prover():
    @axiom("square")
    def square(r: Profile, f: Hypothesis, g: Hypothesis):
        gaps = every(
            Environment, lambda i: some(Real, lambda a: a * a < r.risk(i, g) - r.risk(i, f))
        )
        return implies(gaps, r.choice(f, g) == {f})

    assert search([square]).verdict == "possible"
