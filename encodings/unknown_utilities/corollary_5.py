"""Corollary 5: the plug-in estimator on Comptron's estimates. With Lemma 4's count of queries,
this is the informal Theorem 1."""

from fractions import Fraction

from algorithm_1 import T, k, largest_gap, n, output
from binary_sample import (
    U,
    erm,
    f,
    mistakes,
    one_predictor,
    plug_in,
    regret_bound,
    setting,
    within,
    ĝ,
    ε,
)
from lemma_4 import accurate, power_of_two

from axioms import *
from axioms import oracles

from_comptron = every(Natural, lambda i: implies(i < n, ĝ(i) == output(i)))
tolerance = 2 / k * largest_gap
bound = 2 * ε + mistakes(n, erm) / n * tolerance

never_under = step(
    "Comptron over-estimates, and by little",
    [k, T, n],
    implies(power_of_two & from_comptron, within(tolerance, 0, largest_gap)),
    by=[accurate(k, T, n)],
)
corollary_5 = step(
    "Corollary 5",
    [k, T, n, f, erm, plug_in, ε],
    implies(power_of_two & from_comptron & setting, U(f) - U(plug_in) <= bound),
    by=[never_under(k, T, n), regret_bound(n, f, erm, plug_in, ε, tolerance, 0, largest_gap)],
)


def the_code_attains_the_bound(k):
    """One point has gap 1 and k/2 points have gap 0. The plug-in's tie goes to the wrong side."""
    gaps, worse, best = [1] + [0] * (k // 2), "0" + "1" * (k // 2), "1" + "0" * (k // 2)
    found = oracles.comptron(oracles.noiseless_oracle(gaps, k=k))
    chosen = oracles.plug_in(found.differences, [worse, best])
    most = Fraction(2, k) * Fraction(best.count("0"), len(gaps))
    return oracles.excess_risk(chosen, [worse, best], gaps) == most


claim(
    "utilities/corollary-5",
    says="""For all n ≥ 1, all k = 2^(T + 1) and any class, the plug-in estimator on Comptron's
    estimates has excess risk at most 2·sup|U − Û| + (2·u_max/k)·(the share of the sample that ERM
    gets wrong).""",
    summary="""For k = 2, 4, 8, …, learning from Comptron's estimates loses at most 2·u_max/k, plus
    twice the sampling error.""",
    expected="proved",
    by=proof(corollary_5, example=(n == 1) & (T == 0) & (k == 2) & one_predictor),
    also=exhaustive(
        the_code_attains_the_bound,
        cases=lambda: (2, 4, 8, 16),
        scope="tightness, by the running code at k = 2 to 16",
    ),
    note="At a gap of 0 either label is right, and mistakes are counted against Comptron's own.",
)

if __name__ == "__main__":
    run_script(__file__)
