"""Proposition 11: Comptron loses 1/k on an instance where the oracle reveals the best predictor.

There are two points, both with label 1, with gaps 1 and 1/(4k). The class is {10, 01}.
"""

from fractions import Fraction

from algorithm_1 import estimate, in_range
from lemma_10 import answer, fits

from axioms import oracles
from axioms.lemmas import *


def weights(k):
    return 5 / (4 * k + 1), (4 * k - 4) / (4 * k + 1)


def lead(k, first, second):
    """The utility of 10 less that of 01, with these differences at the two points."""
    return weights(k)[0] * first - weights(k)[1] * second


def an_instance(k):
    first, second = weights(k)
    return (first > 0) & (second > 0) & (first + second == 1) & (lead(k, 1, 1 / (4 * k)) == 1 / k)


def runs(k, T):
    """At each point. Comptron rounds k down to 2^(T + 1)."""
    return [(T, gap, 1, 2 * 2**T) for gap in (1, 1 / (4 * k))]


@lemma(id=None, by=lambda k, T: [in_range(*each) for each in runs(k, T)])
def misled(k: Natural, T: Natural):
    """The plug-in estimator picks 01, and loses 1/k."""
    estimates = [estimate(*each) for each in runs(k, T)]
    return implies((k >= 3) & (k >= 2 * 2**T), an_instance(k) & (lead(k, *estimates) < 0))


def consistent(k, d1, d2):
    return every(
        Integer,
        lambda a, b: implies(fits(a, b, k), answer(a, b, d1, d2) == answer(a, b, 1, 1 / (4 * k))),
    )


def telling(k, d1, d2):
    """Two queries: the second point's label, and the first point against k − 1 of the second."""
    return [by_logic(consistent(k, d1, d2), *query) for query in [(0, 1), (1, 1 - k)]]


@lemma(id=None, by=telling)
def revealed(k: Natural, d1: Real, d2: Real):
    """10 is best for every consistent utility."""
    return implies((k >= 3) & consistent(k, d1, d2), lead(k, d1, d2) >= 0)


def the_code_agrees(k):
    gaps, shares, both = [1, Fraction(1, 4 * k)], weights(Fraction(k)), ["10", "01"]
    oracle = oracles.noiseless_oracle(gaps, k=k)
    chosen = oracles.plug_in(oracles.comptron(oracle).differences, both, weights=shares)
    best = oracles.local_minimax(oracles.consistent_set(oracle), both, weights=shares)
    return oracles.excess_risk(chosen, both, gaps, weights=shares) * k == 1 and best.risk == 0


claim(
    "utilities/proposition-11",
    says="""For every k ≥ 3 there is an instance on which the plug-in estimator on Comptron's
    estimates has excess risk exactly 1/k, while one predictor has none under any utility that is
    consistent with the oracle.""",
    summary="""On some instance, Comptron's estimates cost 1/k where one predictor would lose
    nothing.""",
    expected="proved",
    by=[misled, revealed],
    also=exhaustive(
        the_code_agrees, cases=lambda: range(3, 13), scope="the running code, for k = 3 to 12"
    ),
    note="The paper's Comptron needs k to be a power of two. We round any other k down.",
)

if __name__ == "__main__":
    run_script(__file__)
