"""Beyond the paper: Lemma 4's bound for every k, by testing every threshold that fits a query.

The query "b copies of this gap against a copies of the largest" tests the threshold a/b.
"""

from fractions import Fraction
from itertools import product

from axioms import *
from axioms.oracles import farey, noiseless_oracle

k, q, j = variables(Natural, "k q j")
gap, u_max, estimate, x, z = variables(Real, "gap u_max estimate x z")

# Where the search ends: no threshold that the gap falls short of is below the estimate.
least = every(
    Natural, lambda a, b: implies((a + b <= k) & (b * gap < a * u_max), b * estimate <= a)
)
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
is_q = (2 * q <= k + 1) & (k <= 2 * q)
bound = step(
    "the error is at most u_max/q",
    [k, q, gap, u_max, estimate],
    implies(
        (k >= 2) & is_q & in_range & least & (estimate <= 1) & (gap <= estimate * u_max),
        abs(estimate * u_max - gap) <= u_max / q,
    ),
    by=[
        descent(q, k, q, gap, u_max, estimate),
        signs(q, 1 - estimate),
        divided(q, estimate * u_max - gap, u_max),
    ],
)


def the_code_ends_there(case):
    k, gap = case
    thresholds = (Fraction(a, b) for b in range(1, k) for a in range(min(b, k - b) + 1))
    expected = min((each for each in thresholds if gap < each), default=1)
    return farey(noiseless_oracle([1, gap], k=k)).estimates == (1, expected)


claim(
    "utilities/lemma-4-farey",
    says="""For every k ≥ 2, with q = ⌊(k + 1)/2⌋: the least threshold a/b with a + b ≤ k that the
    oracle puts above a gap's ratio to u_max, or 1 if there is none, estimates that gap to within
    u_max/q.""",
    expected="proved",
    by=proof(bound, example=(k == 2) & (gap == 0) & (u_max == 0) & (estimate == 0)),
    also=exhaustive(
        the_code_ends_there,
        cases=lambda: product(range(2, 13), (Fraction(top, 60) for top in range(61))),
        scope="the running search, for k = 2 to 12 and each ratio in sixtieths",
    ),
    note="Since 1/q ≤ 2/k, this is Lemma 4's bound with no condition on k.",
)

if __name__ == "__main__":
    run_script(__file__)
