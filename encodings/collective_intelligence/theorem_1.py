"""Theorem 1: α, β, PO, IIH and IR leave one environment in charge, so CI fails."""

from lemma_2 import globally_decisive, three_hypotheses
from lemma_3 import splits

from axioms import *

f, g, h = variables(Hypothesis, "f g h")
(i,) = variables(Environment, "i")
(E,) = variables(Coalition, "E")
dictator = some(Environment, dictates)
flat = witness_profile("flat", lambda i, h: 0)

someone = step(
    "the empty coalition is not decisive",
    [E, f, g],
    implies((f != g) & globally_decisive(E), some(E, lambda i: True)),
    by=[
        by_logic(globally_decisive(E), f, g),
        by_logic(globally_decisive(E), g, f),
        by_logic(decisive(E, f, g), flat),
        by_logic(decisive(E, g, f), flat),
    ],
)
alone = step(
    "an environment that is decisive alone dictates",
    [E, i],
    implies(globally_decisive(E) & ({i} == E), dictates(i)),
)
shrinks = induction(
    "a decisive coalition holds a dictator",
    [E, f, g, h],
    implies(distinct(f, g, h) & globally_decisive(E), dictator),
    on=E,
    adding=i,
    base=[someone([], f, g)],
    by=[splits(E | {i}, E, {i}, f, g, h), alone({i}, i), by_logic(dictator, i)],
)
unanimity = step(
    "all environments together are decisive",
    [],
    globally_decisive(ALL_ENVIRONMENTS),
    by=[assume("PO")],
)
has_dictator = step(
    "some environment dictates",
    [f, g, h],
    implies(distinct(f, g, h), dictator),
    by=[unanimity, shrinks(ALL_ENVIRONMENTS, f, g, h)],
)
theorem_1 = step(
    "Theorem 1",
    [],
    implies(three_hypotheses, ~named("CI").statement),
    by=[has_dictator],
    wrong_twin=~named("CI").statement,
)

claim(
    "collective/theorem-1",
    says="""With finitely many environments and three or more hypotheses, no rule satisfies α, β,
    PO, IIH, IR and CI together.""",
    summary="With three or more hypotheses, no rule has α, β, PO, IIH, IR and CI together.",
    expected="proved",
    by=proof(theorem_1, model="erm"),
    also=impossible("alpha beta PO IIH IR CI", sizes=[(2, 3), (3, 3), (2, 4)]),
)

if __name__ == "__main__":
    run_script(__file__)
