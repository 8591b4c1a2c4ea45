"""Majority votes over a noisy oracle: with enough repetitions, all of them are probably right."""

from fractions import Fraction

from algorithm_1 import T, n

from axioms import *

J, m = variables(Natural, "J m")
η, δ, level, risk, logarithm, times, x, y = variables(Real, "η δ level risk logarithm times x y")
HALF = Fraction(1, 2)

ln = function("ln", Real, Real)
# tail(J, p, x) is the chance that a share x or more of J independent events of chance p occur.
tail = function("tail", Natural, Real, Real, Real)
# The noise of query m of the noiseless run. A noisy run asks the same, until a vote is wrong.
noise = function("noise", Natural, Real)


def wrong(m):
    """The chance that vote m is wrong, or tied."""
    return tail(J, noise(m), HALF)


all_right = sequence("all_right", Real, 1, lambda m, so_far: so_far * (1 - wrong(m)))


@axiom("Hoeffding's inequality")
def hoeffding(J: Natural, p: Real, x: Real, risk: Real) -> Formula:
    """The tail is at most exp(−2J(x − p)²), here solved for J."""
    premise = (J >= 1) & (p >= 0) & (p < x) & (x <= 1) & (risk > 0)
    enough = 2 * (J * (x - p) ** 2) >= ln(1 / risk)
    return implies(premise & enough, (tail(J, p, x) >= 0) & (tail(J, p, x) <= risk))


bounded = (η < HALF) & every(Natural, lambda m: (noise(m) >= 0) & (noise(m) <= η))


def repeated(logarithm, times=J):
    return (times >= 1) & (times >= 2 * logarithm / (1 - 2 * η) ** 2)


margin = step(
    "less noise needs no more repetitions",
    [times, η, level, logarithm],
    implies(
        (level <= η) & (η < HALF) & repeated(logarithm, times),
        2 * (times * (HALF - level) ** 2) >= logarithm,
    ),
    wrong_twin=implies(
        (level <= η) & (η < HALF) & repeated(logarithm, times),
        times * (HALF - level) ** 2 >= logarithm,
    ),
)
one_vote = step(
    "one vote is seldom wrong",
    [J, η, risk, m],
    implies(bounded & (risk > 0) & repeated(ln(1 / risk)), (wrong(m) >= 0) & (wrong(m) <= risk)),
    by=[cite(hoeffding)(J, noise(m), HALF, risk), margin(J, η, noise(m), ln(1 / risk))],
)
one_more = step(
    "one more vote loses at most its own chance of being wrong",
    [x, y, risk, times, level],
    implies(
        (x >= 0) & (x <= 1) & (y >= 0) & (y <= 1),
        (x * (1 - y) >= x - y) & (x * (1 - y) >= 0) & (x * (1 - y) <= 1),
    )
    & implies(level == times + 1, level * risk == times * risk + risk),
)
union_bound = induction(
    "the union bound",
    [m, J, η, risk],
    implies(
        bounded & (risk > 0) & (risk <= 1) & repeated(ln(1 / risk)),
        (all_right(m) >= 1 - m * risk) & (all_right(m) >= 0) & (all_right(m) <= 1),
    ),
    on=m,
    by=[one_vote(J, η, risk, m), one_more(all_right(m), wrong(m), risk, m, m + 1)],
)
shared_out = step(
    "δ shared among the votes",
    [x, δ],
    implies(
        (x >= 1) & (δ > 0) & (δ < 1),
        (δ / x > 0) & (δ / x <= 1) & (x * (δ / x) == δ) & (1 / (δ / x) == x / δ),
    ),
)
no_fewer = step("a product of counts", [x, y], implies((x >= 0) & (y >= 0), x * y >= 0))
votes = 2 * n - 1 + n * T
probably_noiseless = step(
    "with probability 1 − δ every vote is right",
    [n, T, J, η, δ],
    implies(
        (n >= 1) & bounded & (δ > 0) & (δ < 1) & repeated(ln(votes / δ)), all_right(votes) >= 1 - δ
    ),
    by=[union_bound(votes, J, η, δ / votes), shared_out(votes, δ), no_fewer(n, T)],
)
no_noise = (η == 0) & every(Natural, lambda J: every(Real, lambda p, x: tail(J, p, x) == 0))
by_hoeffding = proof(probably_noiseless, example=(n == 1) & (T == 0) & (δ == HALF) & no_noise)
