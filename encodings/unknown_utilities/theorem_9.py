"""Theorem 9: no learner with a k-oracle can do better than order 1/k.

There are two points, both with label 1. The class is {10, 01}, so each predictor gets one of them
right. The first has gap 1, and the second has a gap that the oracle cannot pin down.
"""

from fractions import Fraction

from lemma_10 import alike, repaired

from axioms.lemmas import *
from axioms.oracles import consistent_set, noiseless_oracle, robust_estimator


def weights(k):
    return 3 * k / (6 * k + 1), (3 * k + 1) / (6 * k + 1)


def second_gaps(k):
    return 1 - 1 / (2 * (3 * k + 1)), 1 - 2 / (3 * k + 1)


def risk(k, p, gap):
    """The expected excess risk of deciding 10 with probability p, and otherwise 01."""
    first, second = weights(k)[0], weights(k)[1] * gap
    return where(first >= second, first, second) - (p * first + (1 - p) * second)


def hard(k, p):
    least = 1 / (3 * (6 * k + 1))
    high, low = (risk(k, p, gap) >= least for gap in second_gaps(k))
    return (high | low) & (least >= Fraction(2, 39) / k)


def an_instance(k):
    (first, second), (high, low) = weights(k), second_gaps(k)
    is_distribution = (first > 0) & (second > 0) & (first + second == 1)
    return is_distribution & (low > 0) & (1 - 1 / k <= low) & (low < high) & (high < 1)


@lemma(id=None)
def no_mixture_escapes(k: Natural, p: Real):
    return implies(k >= 2, an_instance(k) & hard(k, p))


@lemma(id=None, by=lambda k, p: [no_mixture_escapes(k, p), repaired(k, 1, *second_gaps(k))])
def theorem_9(k: Natural, p: Real):
    indistinguishable = alike(k, 1, *second_gaps(k))
    return implies((k >= 2) & (p >= 0) & (p <= 1), an_instance(k) & indistinguishable & hard(k, p))


def the_robust_estimator_does_no_better(k):
    high, low = second_gaps(Fraction(k))
    consistent = consistent_set(noiseless_oracle([1, high], k=k))
    found = robust_estimator(consistent, ["10", "01"], weights=weights(Fraction(k)))
    return (1, low) in consistent and found.value >= Fraction(1, 3 * (6 * k + 1))


claim(
    "utilities/theorem-9",
    says="""For every k ≥ 2 there are a distribution, a class and two utilities that a k-oracle
    cannot tell apart, such that every mixture of the class's predictors has expected excess risk at
    least 1/(3(6k + 1)) ≥ (2/39)/k on one of them.""",
    summary="""For every k ≥ 2, a k-oracle confuses two utilities, and every mixture of predictors
    loses at least (2/39)/k on one of them.""",
    expected="proved",
    by=theorem_9,
    also=exhaustive(
        the_robust_estimator_does_no_better,
        cases=lambda: range(2, 13),
        scope="the exact minimax risk, for k = 2 to 12",
    ),
    note="""A learner gets the same answers under both, and so returns the same mixture. The printed
    proof covers deterministic learners, and the definition allows mixtures. We take the class as
    the two predictors that are not constant.""",
)

if __name__ == "__main__":
    run_script(__file__)
