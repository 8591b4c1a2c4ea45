"""An axiom of one's own, for `--load`."""

from axioms import *


@axiom("near-unanimity")
def near_unanimity(r: Profile, f: Hypothesis, g: Hypothesis, j: Environment) -> Formula:
    """What all environments but one prefer is chosen alone."""
    others = every(Environment, lambda i: (i == j) | (r.risk(i, f) < r.risk(i, g)))
    return implies(others, r.choice(f, g) == {f})
