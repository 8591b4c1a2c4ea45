"""Lemma 4: Comptron's estimates are within 2·u_max/k of the gaps."""

from fractions import Fraction
from itertools import product

from algorithm_1 import (
    T,
    estimate,
    gap_at,
    i,
    interval,
    k,
    largest_gap,
    leader,
    n,
    output,
    positive,
    t,
)

from axioms import *
from axioms.oracles import comptron, noiseless_oracle

finds_the_largest = induction(
    "the 2-comparisons find the largest gap",
    [t, i],
    (leader(t) >= 0) & (leader(t) <= t) & implies(i <= t, gap_at(i) <= gap_at(leader(t))),
    on=t,
)
power_of_two = k == 2 * 2**T
excess = output(i) * largest_gap - gap_at(i)
accurate = step(
    "each estimate is too high by at most 2·u_max/k",
    [k, T, n, i],
    implies(
        power_of_two & (i < n),
        (gap_at(i) <= largest_gap) & (excess >= 0) & (excess <= 2 / k * largest_gap),
    ),
    by=[
        finds_the_largest(n - 1, i),
        interval(T, gap_at(i), largest_gap, k),
        positive(T),
    ],
)

# One query for each label, one for each point after the first, and one per point in each round.
asked = sequence("queries", Integer, n + (n - 1), lambda t, so_far: so_far + n)
counted = induction("the number of queries", [n, T], asked(T) == 2 * n - 1 + n * T, on=T)
lemma_4 = step(
    "Lemma 4",
    [k, T, n, i],
    implies(
        power_of_two & (i < n),
        (gap_at(i) <= largest_gap)
        & (abs(excess) <= 2 / k * largest_gap)
        & (asked(T) == 2 * n - 1 + n * T),
    ),
    by=[accurate(k, T, n, i), counted(n, T)],
)
small = (T == 1) & (k == 4) & (n == 1)


def worst_error(found, d):
    largest = max(map(abs, d))
    return max(abs(x * largest - abs(each)) for x, each in zip(found.estimates, d, strict=True))


def the_code_meets_the_bound(case):
    T, *d = case
    k, n = 2 * 2**T, len(d)
    found = comptron(oracle := noiseless_oracle(d, k=k))
    return k * worst_error(found, d) <= 2 * max(map(abs, d)) and oracle.queries == 2 * n - 1 + n * T


claim(
    "utilities/lemma-4",
    says="""For all n ≥ 1 and all k = 2^(T + 1), each of Comptron's estimates is within 2·u_max/k of
    its gap, after exactly 2n − 1 + nT queries.""",
    summary="For k = 2, 4, 8, …, each of Comptron's estimates is within 2·u_max/k of its gap.",
    expected="proved",
    by=proof(lemma_4, example=small),
    also=exhaustive(
        the_code_meets_the_bound,
        cases=lambda: product(range(4), *[(-8, -3, 0, 1, 4, 8)] * 3),
        scope="the running Comptron, on 3 points with 6 differences each and k = 2 to 16",
    ),
    note="""The count is proved of a tally that follows the algorithm's text. The oracle's own
    counter is compared with it on the running code.""",
)


@axiom("Lemma 4 for every even k")
def rounded_down(k: Natural, half: Natural, T: Natural, gap: Real) -> Formula:
    """Two points, of which the first has the largest gap, 1. The limit on T only aids Z3."""
    rounded = (T <= 3) & (k >= 2 * 2**T) & (k < 4 * 2**T)
    premise = (k == 2 * half) & rounded & (gap >= 0) & (gap <= 1)
    return implies(premise, estimate(T, gap, 1, 2 * 2**T) - gap <= 2 / k)


def run_comptron(k, half, T, gap):
    found = comptron(noiseless_oracle([1, gap], k=k))
    error = worst_error(found, [1, gap])
    return error > Fraction(2, k) and (
        f"With k = {k} and the gaps (1, {gap}), the running Comptron estimates the second gap as "
        f"{found.estimates[1]}. Its error, {error}, is above 2/k = {Fraction(2, k)}."
    )


claim(
    "utilities/lemma-4-any-k",
    says="""For every even k, Comptron with k rounded down to a power of two has error at most
    2·u_max/k.""",
    summary="For any even k, each of Comptron's estimates is within 2·u_max/k of its gap.",
    expected="refuted",
    by=counterexample(rounded_down, reproduce=run_comptron),
    note="""Our extension, and no statement of the paper, whose log₂ k − 1 rounds need k to be a
    power of two. Rounding down costs less than a factor of 2, and the search in lemma-4-farey costs
    nothing.""",
    repairs=["utilities/lemma-4", "utilities/lemma-4-farey"],
)

if __name__ == "__main__":
    run_script(__file__)
