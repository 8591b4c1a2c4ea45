"""Lemma 1: the rules with α, β, PO, IIH and IR are risk minimisers, but for how they break ties."""

from lemma_2 import three_hypotheses
from proposition_2 import chooses_the_best, chosen_is_best, conclusive
from theorem_1 import has_dictator

from axioms import *

FIVE = "alpha beta PO IIH IR"
(r,) = variables(Profile, "r")
f, g = variables(Hypothesis, "f g")
(i,) = variables(Environment, "i")
(H,) = variables(Menu, "H")
(epsilon,) = variables(Real, "ε")

claim(
    "collective/lemma-1",
    says="""With two or more environments and three or more hypotheses, a rule with α, β, PO, IIH
    and IR chooses exactly the minimisers of one environment's risk (equation 9).""",
    summary="""With m ≥ 3, a rule with α, β, PO, IIH and IR chooses all of one environment's best,
    and only those.""",
    expected="refuted",
    by=counter_rule(FIVE, without="risk-minimiser", n=2, m=3),
    note="""An edge case, on our reading of the prose: the axioms let another environment break the
    deciding one's ties. We do not assume invariance to permuting the environments, which no rule
    with these axioms has (collective/anonymity). Both repairs are proved, and Theorem 1 stands.""",
    repairs=["collective/lemma-1-repaired", "collective/lemma-1-continuous"],
)


def within_argmin(i: Environment, r: Profile, H: Menu, f: Hypothesis) -> Formula:
    only = H.has(f) & every(H, lambda g: (g == f) | (r.risk(i, f) < r.risk(i, g)))
    inside = implies(r.choice(H).has(f), minimises(r, i, H, f))
    return inside & implies(only, r.choice(H) == {f})


def always(statement) -> Formula:
    return every(
        Profile, lambda r: every(Menu, lambda H: every(Hypothesis, lambda f: statement(r, H, f)))
    )


no_worse = step(
    "a dictator's risk is least at what is chosen",
    [i, r, H, f, g],
    implies(dictates(i) & r.choice(H).has(f) & H.has(g), r.risk(i, f) <= r.risk(i, g)),
    by=[chosen_is_best(r, H, f, g), by_logic(dictates(i), r, g, f)],
    wrong_twin=implies(dictates(i) & r.choice(H).has(f) & H.has(g), r.risk(i, f) < r.risk(i, g)),
)
inside = step(
    "a dictator's choice lies within its minimisers",
    [i, r, H, f],
    implies(dictates(i), within_argmin(i, r, H, f)),
    by=[no_worse(i, r, H), conclusive(r, H)],
)
follows = step(
    "a dictator is followed on every menu",
    [i],
    implies(dictates(i), always(lambda *at: within_argmin(i, *at))),
    by=[inside(i)],
)
repaired = step(
    "Lemma 1, with ties left open",
    [],
    implies(
        three_hypotheses, some(Environment, lambda i: always(lambda *at: within_argmin(i, *at)))
    ),
    by=[has_dictator, follows],
)

claim(
    "collective/lemma-1-repaired",
    says="""From each finite menu, a rule with α, β, PO, IIH and IR on three or more hypotheses
    chooses only minimisers of one fixed environment's risk, and so exactly the minimiser where that
    is unique.""",
    summary="""With m ≥ 3, a rule with α, β, PO, IIH and IR chooses only among one environment's
    best.""",
    expected="proved",
    by=proof(repaired, model="serial"),
)


def chosen_nearby(r: Profile, f: Hypothesis, g: Hypothesis, epsilon: Real) -> Formula:
    def near(s: Profile, i: Environment) -> Formula:
        return every(Hypothesis, lambda h: abs(s.risk(i, h) - r.risk(i, h)) <= epsilon)

    return some(
        Profile, lambda s: every(Environment, lambda i: near(s, i)) & at_least_as_good(s, f, g)
    )


@axiom("continuity")
def continuity(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    """The profiles at which f is chosen from {f, g} form a closed set."""
    limit = every(Real, lambda epsilon: implies(epsilon > 0, chosen_nearby(r, f, g, epsilon)))
    return implies(limit, at_least_as_good(r, f, g))


nudged = witness_profile("nudged", lambda i, h: r.risk(i, h) - where(h == f, epsilon, 0))
favoured = dictates(i) & (r.risk(i, f) <= r.risk(i, g))
approached = step(
    "a tie is a limit of wins",
    [i, r, f, g, epsilon],
    implies(favoured & (epsilon > 0), chosen_nearby(r, f, g, epsilon)),
    by=[
        by_logic(dictates(i), nudged, f, g),
        by_logic(chosen_nearby(r, f, g, epsilon), nudged),
        conclusive(nudged, {f, g}),
    ],
)
ties_stand = step(
    "a dictator's ties stand",
    [i, r, f, g],
    implies(favoured, at_least_as_good(r, f, g)),
    by=[approached(i, r, f, g), assume(continuity)(r, f, g)],
)
exactly = step(
    "a dictator's minimisers are the choice",
    [i, r, H, f],
    implies(dictates(i), iff(r.choice(H).has(f), minimises(r, i, H, f))),
    by=[no_worse(i, r, H, f), ties_stand(i, r, f), chooses_the_best(r, H, f)],
)
minimiser = step(
    "a dictator makes a risk minimiser",
    [i],
    implies(dictates(i), named("risk-minimiser").statement),
    by=[exactly(i), by_logic(named("risk-minimiser").statement, i)],
)
continuous = step(
    "Lemma 1, for a continuous rule",
    [],
    implies(three_hypotheses, named("risk-minimiser").statement),
    by=[has_dictator, minimiser],
)

claim(
    "collective/lemma-1-continuous",
    says="""From each finite menu, a rule with α, β, PO, IIH and IR on three or more hypotheses
    chooses exactly the minimisers of one fixed environment's risk, if for all f and g the profiles
    at which f is chosen from {f, g} form a closed set.""",
    summary="""With m ≥ 3, a continuous rule with α, β, PO, IIH and IR chooses exactly one
    environment's best.""",
    expected="proved",
    by=proof(continuous, model="erm"),
    also=possible(
        f"{FIVE} strong-pareto pareto-indifference", without="risk-minimiser", sizes=[(2, 3)]
    ),
    note="Strong Pareto and Pareto indifference do not restore it: the serial rule has both.",
)

if __name__ == "__main__":
    run_script(__file__)
