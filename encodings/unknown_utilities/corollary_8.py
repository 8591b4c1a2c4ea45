"""Corollary 8: Corollary 5 with a noisy oracle. It names Algorithm 1, and we read Algorithm 2.

The refutation has Lemma 7's point and oracle, and the class {1, 0}. The point is the whole
population and ERM gets it right, so the bound is 0.
"""

from algorithm_1 import T, estimate, k, n
from binary_sample import (
    Predictor,
    U,
    converges,
    decides_1,
    erm,
    estimated,
    f,
    is_erm,
    m,
    one_predictor,
    plug_in,
    ε,
)
from corollary_5 import bound, corollary_5, from_comptron
from lemma_4 import asked, power_of_two
from lemma_7 import in_range, misled
from noisy_run import as_without_noise, noisy_estimate, noisy_label, right_before, ω
from votes import noiseless, probably

from axioms import *
from axioms import oracles


@axiom("Corollary 8")
def as_printed(T: Natural, d: Real, η: Real, δ: Real) -> Formula:
    """The plug-in estimator follows the wrong label if it gives that any worth, and loses d."""
    follows = estimate(T, -d, -d, 2 * 2**T) > 0
    return implies(in_range(T, d, η, δ) & follows, η <= δ)


def run_plug_in(T, d, η, δ):
    chosen = oracles.plug_in(misled(T, d, η, δ).differences, ["1", "0"])
    risk = oracles.excess_risk(chosen, ["1", "0"], [d])
    return (risk > 0 and η > δ) and (
        f"Take k = {2 * 2**T}, one point with label 1 and gap {d}, and the class {{1, 0}}. The "
        f"bound is 0. With probability {η}, which is above δ = {δ}, the one query for the label is "
        f"answered wrongly. Then the running estimator decides {chosen}, with excess risk {risk}."
    )


claim(
    "utilities/corollary-8",
    says="""With probability at least 1 − δ, the plug-in estimator on Algorithm 2's estimates has
    excess risk at most 2·sup|U − Û| + (2·u_max/k)·(the share of the sample that ERM gets
    wrong).""",
    summary="""With noisy answers, Algorithm 2 meets the bound of Corollary 5 with probability 1 −
    δ.""",
    expected="refuted",
    by=counterexample(as_printed, reproduce=run_plug_in),
    note="The omission of Lemma 7, on the same reading and with the same repair.",
    repairs="utilities/corollary-8-repaired",
)


def worth(i):
    return where(decides_1(f, i) == noisy_label(ω, i), noisy_estimate(T, ω, i), 0)


# The utility of f on the first m points, by the labels and estimates of the run ω.
believed = sequence("Σnoisy", Real, 0, lambda i, so_far: so_far + worth(i), of=[ω, f])


def maximises(ω, chosen):
    return every(Predictor, lambda f: believed(n, ω, f) <= believed(n, ω, chosen))


def loses_little(ω):
    """However the plug-in estimator breaks its ties."""
    return every(
        Predictor, lambda chosen, f: implies(maximises(ω, chosen), U(f) - U(chosen) <= bound)
    )


same_sums = induction(
    "right comparisons give the same estimated utilities",
    [m, k, T, n, ω, f],
    implies(
        (m <= n) & from_comptron & right_before(asked(T)), believed(m, ω, f) == estimated(m, f)
    ),
    on=m,
    by=[as_without_noise(k, T, n, ω, m), by_logic(from_comptron, m)],
)
# ĝ only names the noiseless estimates, of which Corollary 5 speaks. The conclusion is free of it.
premise = power_of_two & (n >= 1) & converges & is_erm & from_comptron
as_in_corollary_5 = step(
    "the plug-in estimator then has the bound of Corollary 5",
    [k, T, n, erm, ε, ω, plug_in, f],
    implies(premise & right_before(asked(T)) & maximises(ω, plug_in), U(f) - U(plug_in) <= bound),
    by=[same_sums(n, k, T, n, ω), corollary_5(k, T, n, f, erm, plug_in, ε)],
)
corollary_8 = probably(
    "Corollary 8, repaired",
    [k, T, n, erm, ε],
    loses_little,
    premise=premise,
    by=[as_in_corollary_5(k, T, n, erm, ε, ω)],
)

claim(
    "utilities/corollary-8-repaired",
    says="""Run Comptron with k = 2^(T + 1) on n ≥ 1 points, taking each of its N = 2n − 1 + nT
    comparisons as the majority of J ≥ 2·ln(N/δ)/(1 − 2η)² answers. If errors are independent and no
    query's noise is above η < 1/2, then with probability at least 1 − δ the plug-in estimator on
    the run's labels and estimates has excess risk at most 2·sup|U − Û| + (2·u_max/k)·(the share of
    the sample that ERM gets wrong).""",
    summary="""With independent noise below 1/2, repeating every query enough gives Corollary 5's
    bound with probability 1 − δ.""",
    expected="proved",
    by=proof(corollary_8, example=noiseless & one_predictor),
)

if __name__ == "__main__":
    run_script(__file__)
