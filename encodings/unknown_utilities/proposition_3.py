"""Proposition 3: the plug-in estimator's excess risk, from the error in the gaps.

Both refutations take three equally likely points, which are also the sample, so the uniform
convergence term is 0. Every label is 1. The class is {100, 011}.
"""

from fractions import Fraction

from algorithm_1 import halved, n
from binary_sample import (
    U,
    erm,
    f,
    mistakes,
    one_predictor,
    over,
    plug_in,
    regret_bound,
    setting,
    under,
    within,
    ε,
)

from axioms import *
from axioms import oracles

CLASS = ("100", "011")


def unit(gap, *others):
    return (gap > 0) & (gap <= 1) & (unit(*others) if others else True)


@axiom("Proposition 3")
def as_printed(g2: Real, g3: Real, e2: Real, e3: Real, error: Real) -> Formula:
    """The gaps are (1, g2, g3), and Comptron's estimates at k = 4 are (1, e2, e3)."""
    by_comptron = [
        e == halved(1, Fraction(1, 2), g, 1, Fraction(4)) for g, e in [(g2, e2), (g3, e3)]
    ]
    bounded = (error >= 0) & (g2 - e2 <= error) & (g3 - e3 <= error)
    erm_is_100, plug_in_is_011 = g2 + g3 < 1, e2 + e3 > 1
    premise = unit(g2, g3) & by_comptron[0] & by_comptron[1] & bounded & erm_is_100 & plug_in_is_011
    return implies(premise, (1 - g2 - g3) / 3 <= 2 * error * Fraction(2, 3))


@axiom("Proposition 3 with absolute errors")
def absolute(g1: Real, g2: Real, g3: Real, error: Real, e1: Real, e2: Real, e3: Real) -> Formula:
    """The gaps are (g1, g2, g3), and the estimates (e1, e2, e3)."""
    premise = unit(g1, g2, g3, e1, e2, e3)
    for g, e in [(g1, e1), (g2, e2), (g3, e3)]:
        premise &= (g - e <= error) & (e - g <= error)
    erm_is_011, plug_in_is_100 = g1 < g2 + g3, e1 > e2 + e3
    return implies(
        premise & erm_is_011 & plug_in_is_100, (g2 + g3 - g1) / 3 <= 2 * error * Fraction(1, 3)
    )


def run_plug_in(gaps, estimates, size):
    chosen = oracles.plug_in(estimates, CLASS)
    best = max(CLASS, key=lambda each: oracles.utility(each, gaps))
    error = max(size(g - e) for g, e in zip(gaps, estimates, strict=True))
    risk, bound = oracles.excess_risk(chosen, CLASS, gaps), 2 * error * Fraction(best.count("0"), 3)
    return risk > bound and [
        "Three points are equally likely, each has label 1, and the class is {100, 011}.",
        [["point", "1", "2", "3"], ["gap", *map(str, gaps)], ["estimate", *map(str, estimates)]],
        f"ERM is {best}. The running plug-in estimator picks {chosen}, with excess risk {risk}. "
        f"The bound is {bound}.",
    ]


def run_comptron(g2, g3, *_):
    gaps = [1, g2, g3]
    found = oracles.comptron(oracles.noiseless_oracle(gaps, k=4))
    return run_plug_in(gaps, found.differences, lambda error: error)


claim(
    "utilities/proposition-3",
    says="""The plug-in estimator's excess risk is at most 2·sup|U − Û| + 2·max(gap − estimate)
    times the share of the sample that ERM gets wrong.""",
    summary="""The loss is at most twice the sampling error, plus twice the largest under-estimate
    times ERM's error rate.""",
    expected="refuted",
    by=counterexample(as_printed, reproduce=run_comptron),
    note="""An error: it is over-estimates that cost at ERM's mistakes, and Comptron makes no other
    kind. Corollary 5, which the paper draws from this, is true.""",
    repairs="utilities/proposition-3-repaired",
)
claim(
    "utilities/proposition-3-absolute",
    says="""The plug-in estimator's excess risk is at most 2·sup|U − Û| + 2·max|gap − estimate|
    times the share of the sample that ERM gets wrong.""",
    summary="""The loss is at most twice the sampling error, plus twice the estimates' error times
    ERM's error rate.""",
    expected="refuted",
    by=counterexample(
        absolute,
        reproduce=lambda g1, g2, g3, _, *estimates: run_plug_in([g1, g2, g3], estimates, abs),
    ),
    note="""The form that the prose of Section 4.1.1 uses. Under-estimates cost at the plug-in
    estimator's own mistakes, which may be more than ERM's.""",
    repairs="utilities/proposition-3-repaired",
)

bound = 2 * ε + mistakes(n, erm) / n * over + mistakes(n, plug_in) / n * under
repaired = step(
    "Proposition 3, repaired",
    [n, f, erm, plug_in, ε, over, under],
    implies(setting & within(over, under, 1), U(f) - U(plug_in) <= bound),
    by=[regret_bound(n, f, erm, plug_in, ε, over, under, 1)],
)

claim(
    "utilities/proposition-3-repaired",
    says="""For all n ≥ 1 and any class, given the right labels and any estimates of the gaps, the
    plug-in estimator's excess risk is at most 2·sup|U − Û| + (the largest over-estimate)·(ERM's
    share of mistakes) + (the largest under-estimate)·(its own share of mistakes).""",
    summary="""Given the right labels, the bound holds with the largest over-estimate at ERM's error
    rate, and the largest under-estimate at the estimator's own.""",
    expected="proved",
    by=proof(repaired, example=(n == 1) & one_predictor),
)

if __name__ == "__main__":
    run_script(__file__)
