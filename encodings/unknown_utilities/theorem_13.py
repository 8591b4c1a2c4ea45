"""Theorem 13: the excess risk of the robust estimator p_rob.

The refutation has k = 2, the class {10, 01}, and two points with weights (w, 1 − w) and gaps
(1, gap). For 0 < gap < 1 the oracle reveals only that 0 < d2 < d1. The closure of that set has the
corners (0, 0), where nothing can be lost, (1, 0) and (1, 1).
"""

from fractions import Fraction

from hypothesis import strategies
from theorem_12 import Predictor, Utility, best, consistent, err, simplest

from axioms import *
from axioms import oracles

CLASS = ("10", "01")


@axiom("Theorem 13")
def as_printed(w: Real, gap: Real, p: Real, prior: Real, value: Real) -> Formula:
    """The primal picks 10 with probability p. The dual puts `prior` on (1, 0), the rest on (1, 1).

    If they meet at `value`, then p is p_rob and `value` is the supremum over priors.
    """
    in_range = (w > 0) & (2 * w < 1) & (gap > 0) & (gap < 1)
    in_range &= (p >= 0) & (p <= 1) & (prior >= 0) & (prior <= 1)
    # 01 loses w at the corner (1, 0), and 10 loses 1 − 2w at the corner (1, 1).
    primal = ((1 - p) * w <= value) & (p * (1 - 2 * w) <= value)
    dual = (prior * w >= value) & ((1 - prior) * (1 - 2 * w) >= value)
    lead = w - (1 - w) * gap
    risk_at_truth = where(lead >= 0, (1 - p) * lead, -p * lead)
    return implies(in_range & primal & dual, risk_at_truth == value)


def run_robust_estimator(w, gap, p, prior, value):
    gaps, weights = [1, gap], [w, 1 - w]
    possible = oracles.consistent_set(oracles.noiseless_oracle(gaps, k=2))
    found = oracles.robust_estimator(possible, CLASS, weights=weights)
    risk = oracles.excess_risk(found.mixture, CLASS, gaps, weights=weights)
    stored = (value, {"10": p, "01": 1 - p}, {(1, 0): prior, (1, 1): 1 - prior})
    return ((found.value, found.mixture, found.prior) == stored and risk != value) and (
        f"Take k = 2, the class {{10, 01}}, the weights ({w}, {1 - w}) and the gaps (1, {gap}). "
        f"The running p_rob picks 10 with probability {p}, and so never loses more than {value}. "
        f"Against the prior with {prior} on the gaps (1, 0) and the rest on (1, 1), no predictor "
        f"loses less. So the supremum over priors is {value}, but the risk at u* is {risk}."
    )


claim(
    "utilities/theorem-13",
    says="""The expected excess risk of p_rob at the true utility equals the supremum, over priors
    on the consistent set, of the least expected excess risk against the prior.""",
    summary="""The robust estimator's loss at the true utility equals the value of a game over
    priors.""",
    expected="refuted",
    by=counterexample(as_printed, reproduce=run_robust_estimator),
    note="""A missing supremum: the equality is about the worst consistent utility, not the true
    one. The upper bound, which is what the paper uses, stands.""",
    repairs="utilities/theorem-13-repaired",
)

Mixture = sort("mixture")
(robust,) = variables(Mixture, "p_rob")
(truth,) = variables(Utility, "u*")
modulus, worst = variables(Real, "modulus worst")
risk = function("risk", Mixture, Utility, Real)
surely = function("surely", Predictor, Mixture)
safe = surely(best(truth))


def at_most(mixture, bound):
    return every(Utility, lambda u: implies(consistent(u), risk(mixture, u) <= bound))


is_robust = every(
    Mixture, lambda p: every(Real, lambda x: implies(at_most(p, x), at_most(robust, x)))
)
includes_predictors = every(
    Predictor, lambda f: every(Utility, lambda u: risk(surely(f), u) == err(f, u))
)
is_modulus = every(
    Utility, lambda u1, u2: implies(consistent(u1) & consistent(u2), err(best(u2), u1) <= modulus)
)
rival = step(
    "the true utility's own maximiser stays within the modulus",
    [truth, modulus],
    implies(consistent(truth) & includes_predictors & is_modulus, at_most(safe, modulus)),
    wrong_twin=implies(includes_predictors & is_modulus, at_most(safe, modulus)),
)
upper_bound = step(
    "p_rob's worst case bounds its risk at the true utility, and stays within the modulus",
    [robust, truth, modulus, worst],
    implies(
        consistent(truth) & includes_predictors & is_modulus & is_robust,
        implies(at_most(robust, worst), risk(robust, truth) <= worst) & at_most(robust, modulus),
    ),
    by=[rival(truth, modulus), by_logic(is_robust, safe, modulus)],
)
riskless = every(Mixture, lambda p: every(Utility, lambda u: risk(p, u) == 0))


def the_primal_meets_the_dual(k, points, predictors):
    d, weights = [Fraction(x, 12) for x, _ in points], [w for _, w in points]
    weights = [Fraction(w, sum(weights)) for w in weights]
    possible = oracles.consistent_set(oracles.noiseless_oracle(d, k=k))
    found = oracles.robust_estimator(possible, predictors, weights=weights)

    def loss(chosen, at):
        return oracles.excess_risk(chosen, predictors, at, weights=weights)

    worst = max(loss(found.mixture, vertex) for vertex in possible.vertices)
    bayes = min(sum(p * loss(f, at) for at, p in found.prior.items()) for f in predictors)
    return loss(found.mixture, d) <= worst == bayes


point = strategies.tuples(strategies.integers(-12, 12), strategies.integers(1, 5))

claim(
    "utilities/theorem-13-repaired",
    says="""p_rob's expected excess risk at the true utility is at most its worst over the
    consistent set. That equals the supremum over priors, and is at most the pairwise modulus.""",
    summary="""The robust estimator's loss at the true utility is at most the value of a game over
    priors.""",
    expected="tested",
    by=[
        proof(upper_bound, example=simplest & riskless),
        sampled(
            the_primal_meets_the_dual,
            given={
                "k": strategies.integers(1, 3),
                "points": strategies.tuples(point, point, point),
                "predictors": strategies.lists(
                    strategies.integers(0, 7).map("{:03b}".format), min_size=2, max_size=4
                ),
            },
            scope="the equality, by exact primal and dual, for n = 3 and k ≤ 3",
        ),
    ],
    note="The inequalities are proved. The equality is the minimax theorem, and is only tested.",
)

if __name__ == "__main__":
    run_script(__file__)
