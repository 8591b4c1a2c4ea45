"""Equation 10: the uniform convergence term against the empirical Rademacher complexity.

One predictor is enough. It has utility u_a at the point a and u_b at b, which has probability p.
"""

from fractions import Fraction
from itertools import product
from math import prod

from axioms import *
from axioms.oracles import utility


@axiom("equation 10")
def as_printed(u_a: Real, u_b: Real, p: Real) -> Formula:
    """On the sample {a}, where the Rademacher average is that of |u_a| and |−u_a|."""
    premise = (u_a >= 0) & (u_a <= 1) & (u_b >= 0) & (u_b <= 1) & (p > 0) & (p < 1)
    deviation = (1 - p) * u_a + p * u_b - u_a
    return implies(premise, (deviation <= u_a) & (-deviation <= u_a))


def both_sides(u, p, sample):
    """For the predictor 11, on a sample of the points 0 and 1."""
    values, always = [u[point] for point in sample], "1" * len(sample)
    deviation = abs(utility("11", u, weights=[1 - p, p]) - utility(always, values))
    signed = [abs(utility(always, each)) for each in product(*((x, -x) for x in values))]
    return deviation, sum(signed) / len(signed)


def run_on_one_point(u_a, u_b, p):
    deviation, complexity = both_sides([u_a, u_b], p, [0])
    return deviation > complexity and (
        f"The one predictor has utility {u_a} at a and {u_b} at b. With probability {1 - p} the "
        f"sample is {{a}}. Then |U − Û| is {deviation}, but the Rademacher average is {complexity}."
    )


def true_on_average(case):
    n, p, *u = case
    slack = 0
    for sample in product((0, 1), repeat=n):
        deviation, complexity = both_sides(u, p, sample)
        slack += prod(p if point else 1 - p for point in sample) * (2 * complexity - deviation)
    return slack >= 0


HALVES = (0, Fraction(1, 2), 1)

claim(
    "utilities/equation-10",
    says="On every sample, sup|U − Û| is at most the empirical Rademacher complexity.",
    summary="On every sample, the sampling error is at most the Rademacher complexity.",
    expected="refuted",
    by=counterexample(as_printed, reproduce=run_on_one_point),
    also=exhaustive(
        true_on_average,
        cases=lambda: product((1, 2, 3), (Fraction(1, 10), Fraction(1, 2)), HALVES, HALVES),
        scope="the bound in expectation with a factor 2, for one predictor and n ≤ 3",
    ),
    note="""Shorthand for the standard bound, which holds in expectation over the sample and has a
    factor 2. No later proof uses it.""",
)

if __name__ == "__main__":
    run_script(__file__)
