"""Corollary 8: Corollary 5 with a noisy oracle. It names Algorithm 1, and we read Algorithm 2.

The refutation has Lemma 7's point and oracle, and the class {1, 0}. The point is the whole
population and ERM gets it right, so the bound is 0.
"""

from algorithm_1 import estimate
from corollary_5 import by_the_kernel
from lemma_7 import in_range, misled
from votes import by_hoeffding

from axioms import *
from axioms.oracles import excess_risk, plug_in


@axiom("Corollary 8")
def as_printed(T: Natural, d: Real, η: Real, δ: Real) -> Formula:
    """The plug-in estimator follows the wrong label if it gives that any worth, and loses d."""
    follows = estimate(T, -d, -d, 2 * 2**T) > 0
    return implies(in_range(T, d, η, δ) & follows, η <= δ)


def run_plug_in(T, d, η, δ):
    chosen = plug_in(misled(T, d, η, δ).differences, ["1", "0"])
    risk = excess_risk(chosen, ["1", "0"], [d])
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
    expected="refuted",
    by=counterexample(as_printed, reproduce=run_plug_in),
    note="The omission of Lemma 7, on the same reading and with the same repair.",
    repairs="utilities/corollary-8-repaired",
)
claim(
    "utilities/corollary-8-repaired",
    says="""With every comparison repeated as in lemma-7-repaired, every vote is right with
    probability at least 1 − δ. With every answer right, the plug-in estimator has excess risk at
    most 2·sup|U − Û| + (2·u_max/k)·(the share of the sample that ERM gets wrong).""",
    expected="proved",
    by=[by_hoeffding, by_the_kernel],
)

if __name__ == "__main__":
    run_script(__file__)
