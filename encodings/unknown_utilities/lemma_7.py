"""Lemma 7: Rob-Comptron's estimates are probably within 2·u_max/k of the gaps.

Assumption 6 lets the noise differ between queries. The refutation takes one point, with d > 0, and
an oracle that errs only when asked for the label. So it errs in a run with probability η.
"""

from fractions import Fraction
from itertools import count, product
from math import comb

from algorithm_1 import T, estimate, gap_at, k, largest_gap, n
from lemma_4 import accurate
from noisy_run import as_without_noise, noisy_estimate, ω
from votes import noiseless, probably

from axioms import *
from axioms.oracles import Oracle, noiseless_oracle, repetitions, rob_comptron


def in_range(T, d, η, δ):
    """The printed number of repetitions needs T ≥ 1. The upper limit only aids Z3."""
    return (T >= 1) & (T <= 3) & (d > 0) & (d <= 1) & (η > 0) & (2 * η < 1) & (δ > 0)


def misled(T, d, η, δ):
    """What Algorithm 2 returns when its first answer, alone, is wrong."""
    truth, position = noiseless_oracle([d], k=2 * 2**T), count()
    oracle = Oracle(lambda query: truth(query) != (next(position) == 0), n=1, k=truth.k)
    return rob_comptron(oracle, noise=η, delta=δ, as_printed=True)


@axiom("Lemma 7")
def as_printed(T: Natural, d: Real, η: Real, δ: Real) -> Formula:
    """With the wrong label, each round is answered as if the gap were −d."""
    k = 2 * 2**T
    error = d - estimate(T, -d, -d, k) * d
    return implies(in_range(T, d, η, δ) & (error > 2 * d / k), η <= δ)


def run_rob_comptron(T, d, η, δ):
    found = misled(T, d, η, δ)
    error, bound = abs(d - found.estimates[0] * d), d / 2**T
    return (error > bound and η > δ) and (
        f"Take k = {2 * 2**T} and one point with gap {d}. With probability {η}, which is above "
        f"δ = {δ}, the one query for its label is answered wrongly. Then the running Algorithm 2 "
        f"estimates the gap as {found.estimates[0]}·u_max. The error, {error}, is above {bound}."
    )


claim(
    "utilities/lemma-7",
    says="""If no query's noise is above η < 1/2, then with probability at least 1 − δ each estimate
    of Algorithm 2 is within 2·u_max/k of its gap.""",
    summary="""With noisy answers, Algorithm 2 is within 2·u_max/k of each gap with probability 1 −
    δ.""",
    expected="refuted",
    by=counterexample(as_printed, reproduce=run_rob_comptron),
    note="""An omission, on our reading that the labels and the largest gap come from single noisy
    queries. Repeating those too repairs it.""",
    repairs="utilities/lemma-7-repaired",
)


def all_close(ω):
    def close(i):
        error = noisy_estimate(T, ω, i) * largest_gap - gap_at(i)
        return (gap_at(i) <= largest_gap) & (abs(error) <= 2 / k * largest_gap)

    return every(Natural, lambda i: implies(i < n, close(i)))


lemma_7 = probably(
    "Lemma 7, repaired",
    [k, T, n],
    all_close,
    by=[as_without_noise(k, T, n, ω), accurate(k, T, n)],
)


def the_exact_tails_are_small(case):
    """For the repetitions that the running code makes, with no appeal to Hoeffding."""
    votes, η, δ = case
    J, odds = repetitions(votes, noise=η, delta=δ), η.denominator - η.numerator
    ways = sum(comb(J, x) * η.numerator**x * odds ** (J - x) for x in range((J + 1) // 2, J + 1))
    return votes * Fraction(ways, η.denominator**J) <= δ


claim(
    "utilities/lemma-7-repaired",
    says="""Run Comptron with k = 2^(T + 1) on n ≥ 1 points, taking each of its N = 2n − 1 + nT
    comparisons as the majority of J ≥ 2·ln(N/δ)/(1 − 2η)² answers. If errors are independent and no
    query's noise is above η < 1/2, then with probability at least 1 − δ each estimate is within
    2·u_max/k of its gap.""",
    summary="""With independent noise below 1/2, repeating every query enough gives Lemma 4's bound
    with probability 1 − δ.""",
    expected="proved",
    by=proof(lemma_7, example=noiseless),
    also=exhaustive(
        the_exact_tails_are_small,
        cases=lambda: product(
            (1, 3, 100, 10**6),
            (Fraction(1, 100), Fraction(1, 10), Fraction(1, 3)),
            (Fraction(1, 2), Fraction(1, 20), Fraction(1, 1000)),
        ),
        scope="exact binomial tails, for up to a million votes with noise up to 1/3",
    ),
)

if __name__ == "__main__":
    run_script(__file__)
