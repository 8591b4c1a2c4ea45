"""A sample with two labels, and what errors in the gaps can cost the plug-in estimator on it."""

from algorithm_1 import d, gap_at, label, n

from axioms import *

Predictor = sort("predictor")
f, erm, plug_in = variables(Predictor, "f erm plug_in")
(m,) = variables(Natural, "m")
ε, over, under, scale = variables(Real, "ε over under scale")
x, y, z, first, second, size = variables(Real, "x y z first second size")

decides_1 = function("decides_1", Predictor, Natural, Formula)
baseline = function("u0", Natural, Real)  # u(x_i, 0), so that u(x_i, 1) is this plus d(i)
ĝ = function("ĝ", Natural, Real)  # the estimated gaps
U = function("U", Predictor, Real)  # the population utility, under any distribution


def summed(name, term):
    """For a predictor f, the sum over the first m points."""
    return sequence(name, Real, 0, lambda i, so_far: so_far + term(i), of=[f])


def right(f, i):
    return decides_1(f, i) == label(i)


true = summed("Σu", lambda i: baseline(i) + where(decides_1(f, i), d(i), 0))
estimated = summed("Σĝ", lambda i: where(right(f, i), ĝ(i), 0))
mistakes = summed("mistakes", lambda i: where(right(f, i), 0, 1))

converges = every(Predictor, lambda f: abs(U(f) - true(n, f) / n) <= ε)
is_erm = every(Predictor, lambda f: true(n, f) <= true(n, erm))
is_plug_in = every(Predictor, lambda f: estimated(n, f) <= estimated(n, plug_in))
setting = (n >= 1) & converges & is_erm & is_plug_in
one_predictor = every(Predictor, lambda g: g == erm)


def within(over, under, scale):
    """The estimates may be in any unit, since the plug-in estimator does not depend on it."""

    def at(i):
        error = ĝ(i) * scale - gap_at(i)
        return implies(i < n, (error <= over) & (-error <= under))

    return every(Natural, at)


def lead(total, m):
    return total(m, erm) - total(m, plug_in)


def cost(m):
    return mistakes(m, erm) * over + mistakes(m, plug_in) * under


spread = step(
    "a product spreads over a sum",
    [x, y, z, scale],
    implies(x == y + z, x * scale == y * scale + z * scale)
    & implies(x == y + 1, x * scale == y * scale + scale),
)
scaled_lead = estimated(m, erm) * scale - estimated(m, plug_in) * scale
misjudged = induction(
    "the estimates misjudge the lead only at mistakes",
    [m, n, erm, plug_in, over, under, scale],
    implies(within(over, under, scale) & (m <= n), lead(true, m) - scaled_lead <= cost(m)),
    on=m,
    by=[
        by_logic(within(over, under, scale), m),
        *(spread(estimated(m + 1, g), estimated(m, g), ĝ(m), scale) for g in (erm, plug_in)),
        spread(mistakes(m + 1, erm), mistakes(m, erm), 1, over),
        spread(mistakes(m + 1, plug_in), mistakes(m, plug_in), 1, under),
    ],
)
keeps_order = step(
    "a unit keeps the order",
    [x, y, scale],
    implies((scale >= 0) & (x <= y), x * scale <= y * scale),
)
in_sum = (size >= 1) & (x - y <= first * over + second * under)
averaged = step(
    "from sums to means",
    [x, y, first, second, over, under, size],
    implies(in_sum, x / size - y / size <= first / size * over + second / size * under),
    wrong_twin=implies(in_sum, x / size - y / size <= first / size * over),
)
regret_bound = step(
    "over-estimates cost at ERM's mistakes, and under-estimates at the plug-in's",
    [n, f, erm, plug_in, ε, over, under, scale],
    implies(
        setting & (scale >= 0) & within(over, under, scale),
        U(f) - U(plug_in) <= 2 * ε + mistakes(n, erm) / n * over + mistakes(n, plug_in) / n * under,
    ),
    by=[
        misjudged(n, n, erm, plug_in, over, under, scale),
        keeps_order(estimated(n, erm), estimated(n, plug_in), scale),
        averaged(
            true(n, f), true(n, plug_in), *(mistakes(n, g) for g in (erm, plug_in)), over, under, n
        ),
        by_logic(is_erm, f),
        by_logic(is_plug_in, erm),
        *(by_logic(converges, each) for each in (f, plug_in)),
    ],
)
