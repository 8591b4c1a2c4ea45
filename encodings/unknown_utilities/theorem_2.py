"""Theorem 2: the plug-in estimator's excess risk, for any labels and any class of predictors."""

from axioms import *

Predictor, Label = sort("predictor"), sort("label")
f, erm, plug_in = variables(Predictor, "f erm plug_in")
n, m = variables(Natural, "n m")
ε, Δ, x, y, count, size = variables(Real, "ε Δ x y count size")

decides = function("decision", Predictor, Natural, Label)
u, û = (function(name, Natural, Label, Real) for name in ("u", "û"))
U = function("U", Predictor, Real)  # the population utility, under any distribution
# Sums over the first m points of the sample.
true = sequence("Σu", Real, 0, lambda i, so_far: so_far + u(i, decides(f, i)), of=[f])
estimated = sequence("Σû", Real, 0, lambda i, so_far: so_far + û(i, decides(f, i)), of=[f])
differ = sequence(
    "disagreements",
    Real,
    0,
    lambda i, so_far: so_far + where(decides(erm, i) == decides(plug_in, i), 0, 1),
)

# ε and Δ are any upper bounds on the two suprema, so they may be the suprema themselves.
converges = every(Predictor, lambda f: abs(U(f) - true(n, f) / n) <= ε)
accurate = every(
    Natural, lambda i: every(Label, lambda y: implies(i < n, abs(u(i, y) - û(i, y)) <= Δ))
)
is_erm = every(Predictor, lambda f: true(n, f) <= true(n, erm))
is_plug_in = every(Predictor, lambda f: estimated(n, f) <= estimated(n, plug_in))


def lead(total, m):
    return total(m, erm) - total(m, plug_in)


one_more = step(
    "one more disagreement",
    [Δ, x, y],
    implies(y == x + 1, 2 * Δ * y == 2 * Δ * x + 2 * Δ),
)
term_i = induction(
    "the estimates misjudge the lead only where the two predictors differ",
    [m, n, erm, plug_in, Δ],
    implies(accurate & (m <= n), lead(true, m) - lead(estimated, m) <= 2 * Δ * differ(m)),
    on=m,
    by=[
        one_more(Δ, differ(m), differ(m + 1)),
        *(by_logic(accurate, m, decides(each, m)) for each in (erm, plug_in)),
    ],
)
in_sum = (size >= 1) & (x - y <= 2 * Δ * count)
averaged = step(
    "from sums to means",
    [x, y, Δ, count, size],
    implies(in_sum, x / size - y / size <= 2 * Δ * (count / size)),
    wrong_twin=implies(in_sum, x / size - y / size <= Δ * (count / size)),
)
theorem_2 = step(
    "Theorem 2",
    [n, f, erm, plug_in, ε, Δ],
    implies(
        (n >= 1) & converges & accurate & is_erm & is_plug_in,
        U(f) - U(plug_in) <= 2 * ε + 2 * Δ * (differ(n) / n),
    ),
    by=[
        term_i(n, n, erm, plug_in, Δ),
        averaged(true(n, f), true(n, plug_in), Δ, differ(n), n),
        by_logic(is_erm, f),
        by_logic(is_plug_in, erm),
        *(by_logic(converges, each) for each in (f, plug_in)),
    ],
)

claim(
    "utilities/theorem-2",
    says="""For all n ≥ 1, any labels and any class: no predictor's population utility exceeds the
    plug-in estimator's by more than 2·sup|U − Û| + 2·‖u − û‖·(the share of the sample on which the
    plug-in estimator and ERM differ).""",
    summary="""Learning from estimated utilities loses at most twice their error, plus twice the
    sampling error.""",
    expected="proved",
    by=proof(theorem_2, example=(n == 1) & every(Predictor, lambda g: g == erm)),
)

if __name__ == "__main__":
    run_script(__file__)
