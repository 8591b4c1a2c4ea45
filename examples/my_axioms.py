"""Axioms of one's own, for `--load`."""

from axioms import *


@axiom("near-unanimity")
def near_unanimity(r: Profile, f: Hypothesis, g: Hypothesis, j: Environment) -> Formula:
    """What all environments but one prefer is chosen alone."""
    others = every(Environment, lambda i: (i == j) | (r.risk(i, f) < r.risk(i, g)))
    return implies(others, r.choice(f, g) == {f})


def votes(r, f, g):
    return count_of(Environment, lambda i: r.risk(i, f) < r.risk(i, g))


@axiom("majority-wins")
def majority_wins(r: Profile, f: Hypothesis, g: Hypothesis):
    """If more environments prefer f than prefer g, then f alone is chosen from the two."""
    return implies(votes(r, f, g) > votes(r, g, f), r.choice(f, g) == {f})
