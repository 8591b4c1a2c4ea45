"""Weakening or strengthening any of the six changes a count or a verdict."""

from functools import cache

import pytest

from axioms import (
    ALL_HYPOTHESES,
    Environment,
    Hypothesis,
    Menu,
    Profile,
    axiom,
    dictates,
    every,
    iff,
    implies,
    search,
)

FIVE = ["alpha", "beta", "PO", "IIH", "IR"]
# IIH and IR are what make a count over the reals finite, so they are varied on a grid.
REALS, GRID = (2, "reals"), (1, "grid:0,1,2")


def everywhere(statement):
    return every(Environment, statement)


def tied(r, f, g):
    return everywhere(lambda i: r.risk(i, f) == r.risk(i, g))


def same(r, s, f):
    return everywhere(lambda i: r.risk(i, f) == s.risk(i, f))


def weaker_alpha(r: Profile, f: Hypothesis, g: Hypothesis):
    return implies(r.choice(ALL_HYPOTHESES) == {f}, r.choice(f, g).has(f))


def stronger_alpha(r: Profile, H: Menu, G: Menu, f: Hypothesis):
    return implies((H <= G) & H.has(f) & r.choice(G).has(f), r.choice(H) == {f})


def weaker_beta(r: Profile, f: Hypothesis, g: Hypothesis):
    return implies(r.choice(ALL_HYPOTHESES) == {g}, r.choice(f, g) == {g})


def stronger_beta(r: Profile, H: Menu, G: Menu, f: Hypothesis, g: Hypothesis):
    together = r.choice(H).has(f) & r.choice(H).has(g) & (f != g)
    return implies((H <= G) & together, r.choice(G).has(f))


def weaker_po(r: Profile, f: Hypothesis, g: Hypothesis):
    return implies(everywhere(lambda i: r.risk(i, f) < r.risk(i, g)), r.choice(f, g).has(f))


def stronger_po(r: Profile, f: Hypothesis, g: Hypothesis):
    no_worse = everywhere(lambda i: r.risk(i, f) <= r.risk(i, g))
    return implies(no_worse & ~tied(r, f, g), r.choice(f, g) == {f})


def weaker_iih(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis):
    agree = same(r, s, f) & same(r, s, g) & ~tied(r, f, g)
    return implies(agree, r.choice(f, g) == s.choice(f, g))


def stronger_iih(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis):
    return implies(same(r, s, f), r.choice(f, g) == s.choice(f, g))


def weaker_ir(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis):
    shifted = everywhere(lambda i: r.risk(i, f) - r.risk(i, g) == s.risk(i, f) - s.risk(i, g))
    return implies(shifted & ~tied(r, f, g), r.choice(f, g) == s.choice(f, g))


def stronger_ir(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis):
    """Negative slopes too."""
    return implies(iff(tied(r, f, g), tied(s, f, g)), r.choice(f, g) == s.choice(f, g))


@cache
def count(axioms, where):
    return search(axioms, n=where[0], domain=where[1], count=True).count


@pytest.mark.parametrize(
    ("replaced", "weaker", "stronger", "where"),
    [
        ("alpha", weaker_alpha, stronger_alpha, (1, "grid:0,1")),
        ("beta", weaker_beta, stronger_beta, (1, "grid:0,1")),
        ("PO", weaker_po, stronger_po, REALS),
        ("IIH", weaker_iih, stronger_iih, GRID),
        ("IR", weaker_ir, stronger_ir, GRID),
    ],
)
@pytest.mark.slow
def test_changing_an_axiom_changes_a_count(replaced, weaker, stronger, where):
    others = [each for each in FIVE if each != replaced]
    if stronger is stronger_alpha:  # too many rules to list
        pytest.importorskip("pyganak")
    less, more = (count((*others, axiom("mine")(each)), where) for each in (stronger, weaker))
    assert less < count(tuple(FIVE), where) < more


def test_changing_ci_changes_a_verdict():
    weaker = axiom("not all dictate")(lambda: ~every(Environment, dictates))
    assert search([*FIVE, weaker]).verdict == "possible"
    assert search("quasi-transitivity PO IIH IR CI").verdict == "possible"
    assert search("quasi-transitivity PO IIH IR no-veto").verdict == "impossible"
