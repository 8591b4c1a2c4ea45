"""Theorem 12: the local minimax risk is at least half the midpoint modulus.

Of the expected utility U(f, u) only linearity in u is used. So the distribution, the class, k and
the consistent set are arbitrary.
"""

from axioms import *

Predictor, Utility = sort("predictor"), sort("utility")
(f,) = variables(Predictor, "f")
u, u1, u2 = variables(Utility, "u u1 u2")
(m,) = variables(Natural, "m")
worst, share, before, after, x, y, z = variables(Real, "worst share before after x y z")

U = function("U", Predictor, Utility, Real)
best = function("best", Utility, Predictor)
midpoint = function("midpoint", Utility, Utility, Utility)
consistent = function("consistent", Utility, Formula)
ū = midpoint(u1, u2)

maximises = every(Utility, lambda u: every(Predictor, lambda f: U(f, u) <= U(best(u), u)))
linear = every(Predictor, lambda f: U(f, ū) == (U(f, u1) + U(f, u2)) / 2)
setting = maximises & linear & consistent(u1) & consistent(u2)
simplest = every(Predictor, lambda f: every(Utility, lambda u: U(f, u) == 0))


def err(f, u):
    return U(best(u), u) - U(f, u)


def bounds(risk):
    """`worst` is any upper bound on the risk over the consistent set, such as its supremum."""
    return every(Utility, lambda u: implies(consistent(u), risk(u) <= worst))


modulus = err(best(ū), u1)
on_average = step(
    "the midpoint's maximiser does best on the average of the two",
    [f, u1, u2],
    implies(maximises & linear, err(f, u1) + err(f, u2) >= modulus),
    by=[
        by_logic(maximises, ū, f),
        by_logic(maximises, u2, best(ū)),
        by_logic(linear, f),
        by_logic(linear, best(ū)),
    ],
    wrong_twin=implies(maximises & linear, err(f, u1) >= modulus),
)
theorem_12 = step(
    "Theorem 12",
    [f, u1, u2, worst],
    implies(setting & bounds(lambda u: err(f, u)), worst >= modulus / 2),
    by=[on_average(f, u1, u2)],
)

# A randomised learner picks the predictor pick(j) with probability p(j), for j below m.
pick, p = function("pick", Natural, Predictor), function("p", Natural, Real)
mass = sequence("Σp", Real, 0, lambda j, so_far: so_far + p(j))
expected = sequence("Σp·err", Real, 0, lambda j, so_far: so_far + p(j) * err(pick(j), u), of=[u])
no_negatives = every(Natural, lambda j: p(j) >= 0)

weighted = step(
    "a weight keeps an inequality",
    [share, before, after, x, y, z],
    implies(
        (share >= 0) & (after == before + share) & (x + y >= z),
        before * z + share * x + share * y >= after * z,
    ),
)
mixed = induction(
    "so does a mixture",
    [m, u1, u2],
    implies(
        maximises & linear & no_negatives, expected(m, u1) + expected(m, u2) >= mass(m) * modulus
    ),
    on=m,
    by=[
        on_average(pick(m), u1, u2),
        weighted(p(m), mass(m), mass(m + 1), err(pick(m), u1), err(pick(m), u2), modulus),
    ],
)
whole = step("all of the mass", [x, z], implies(x == 1, x * z == z))
randomised = step(
    "Theorem 12 for randomised learners",
    [m, u1, u2, worst],
    implies(
        setting & no_negatives & (mass(m) == 1) & bounds(lambda u: expected(m, u)),
        worst >= modulus / 2,
    ),
    by=[mixed(m, u1, u2), whole(mass(m), modulus)],
)

claim(
    "utilities/theorem-12",
    says="""For any expected utility that is linear in u, any class with maximisers and any
    consistent u1 and u2: the worst-case excess risk of every predictor, and of every finite mixture
    of predictors, is at least half of what u1 loses by using the maximiser of (u1 + u2)/2.""",
    summary="""If two utilities fit the answers, no predictor's worst-case loss is below half of
    what the first loses by the best predictor for their midpoint.""",
    expected="proved",
    by=[proof(each, example=(m == 1) & simplest) for each in (theorem_12, randomised)],
)

if __name__ == "__main__":
    run_script(__file__)
