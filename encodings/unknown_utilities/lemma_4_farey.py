"""Beyond the paper: Lemma 4's bound for every k, by testing every threshold that fits a query.

The query "b copies of this gap against a copies of the largest" tests the threshold a/b.
"""

from fractions import Fraction
from itertools import product

from axioms import *
from axioms.oracles import farey, noiseless_oracle

k, q, j, a, b = variables(Natural, "k q j a b")
gap, u_max, estimate, x, z = variables(Real, "gap u_max estimate x z")


def above(a, b):
    """a/b is a threshold that fits a query, and the oracle says that the gap falls short of it."""
    return (a <= b) & (a + b <= k) & (b * gap < a * u_max)


# Where the search ends: at the least such threshold, or at 1 if there is none.
least = every(Natural, lambda a, b: implies(above(a, b), b * estimate <= a))
attained = some(Natural, lambda a, b: above(a, b) & (b * estimate == a))
ends_there = least & (attained | (~some(Natural, above) & (estimate == 1)))
close = q * (estimate * u_max - gap) <= u_max
in_range = (gap >= 0) & (gap <= u_max)

reached = step(
    "a gap that reaches one multiple of 1/q is close to the next",
    [z, x, gap, u_max, estimate],
    implies(
        (u_max >= 0) & (z * estimate <= x) & (z * gap >= (x - 1) * u_max),
        z * (estimate * u_max - gap) <= u_max,
    ),
    wrong_twin=implies((u_max >= 0) & (z * estimate <= x), z * (estimate * u_max - gap) <= u_max),
)
signs = step(
    "no product of positives is negative", [z, x], implies((z >= 0) & (x >= 0), z * x >= 0)
)
descent = induction(
    "each j/q below 1 is a threshold",
    [j, k, q, gap, u_max, estimate],
    implies(least & in_range & (2 * q <= k + 1) & (j <= q) & (q * estimate <= j), close),
    on=j,
    base=[reached(q, 0, gap, u_max, estimate), signs(q, gap)],
    by=[reached(q, j + 1, gap, u_max, estimate), by_logic(least, j, q)],
)
divided = step(
    "dividing by q",
    [z, x, u_max],
    implies((z >= 1) & (z * x <= u_max), x <= u_max / z),
)
not_below = (estimate <= 1) & (gap <= estimate * u_max)
cleared = step(
    "a threshold that the gap falls short of, cleared of fractions",
    [x, z, gap, u_max, estimate],
    implies((x >= 0) & (x <= z) & (z * gap < x * u_max) & (z * estimate == x), not_below),
)
from_above = step(
    "the estimate is not below the ratio",
    [k, gap, u_max, estimate, a, b],
    implies(above(a, b) & (b * estimate == a), not_below),
    by=[cleared(a, b, gap, u_max, estimate)],
)
at_one = step("nor is 1", [gap, u_max, estimate], implies(in_range & (estimate == 1), not_below))
either_way = step(
    "the search ends at or above the ratio",
    [k, gap, u_max, estimate],
    implies(in_range & ends_there, not_below),
    by=[from_above(k, gap, u_max, estimate), at_one(gap, u_max, estimate)],
)
is_q = (2 * q <= k + 1) & (k <= 2 * q)
excess = estimate * u_max - gap
bound = step(
    "the estimate is too high by at most u_max/q",
    [k, q, gap, u_max, estimate],
    implies((k >= 2) & is_q & in_range & ends_there, (excess >= 0) & (excess <= u_max / q)),
    by=[
        either_way(k, gap, u_max, estimate),
        descent(q, k, q, gap, u_max, estimate),
        signs(q, 1 - estimate),
        divided(q, excess, u_max),
    ],
)


def the_code_ends_there(case):
    k, gap = case
    thresholds = (Fraction(a, b) for b in range(1, k) for a in range(min(b, k - b) + 1))
    expected = min((each for each in thresholds if gap < each), default=1)
    return farey(noiseless_oracle([1, gap], k=k)).estimates == (1, expected)


claim(
    "utilities/lemma-4-farey",
    says="""For every k ≥ 2, with q = ⌊(k + 1)/2⌋: take the least threshold a/b, with a ≤ b and
    a + b ≤ k, that the oracle puts above a gap's ratio to u_max, or 1 if there is none. That
    multiple of u_max is at least the gap, and exceeds it by at most u_max/q.""",
    summary="""For any k ≥ 2, some threshold that a k-oracle can test lies within 2·u_max/k above
    each gap.""",
    expected="proved",
    by=proof(bound, example=(k == 2) & (q == 1) & (gap == 0) & (u_max == 0) & (estimate == 1)),
    also=exhaustive(
        the_code_ends_there,
        cases=lambda: product(range(2, 13), (Fraction(top, 60) for top in range(61))),
        scope="the running search, for k = 2 to 12 and each ratio in sixtieths",
    ),
    note="Since 1/q ≤ 2/k, this is Lemma 4's bound with no condition on k.",
)

if __name__ == "__main__":
    run_script(__file__)
