"""Section 4 assumes that a rule "is invariant to a permutation of the risk profile"."""

from lemma_2 import three_hypotheses
from theorem_1 import has_dictator

from axioms import *

f, g = variables(Hypothesis, "f g")
i, j = variables(Environment, "i j")
anonymity = named("anonymity").statement
two_environments = some(Environment, lambda i, j: i != j)


def lone_supporter(supporter: Environment) -> Profile:
    return witness_profile("lone", lambda k, h: where(iff(k == supporter, h == f), 0, 1))


mine, yours = lone_supporter(i), lone_supporter(j)
differ = step(
    "a dictator tells the two profiles apart",
    [i, j, f, g],
    implies(dictates(i) & (i != j) & (f != g), mine.choice(f, g) != yours.choice(f, g)),
    by=[by_logic(dictates(i), mine, f, g), by_logic(dictates(i), yours, g, f)],
    wrong_twin=implies(dictates(i) & (f != g), mine.choice(f, g) != yours.choice(f, g)),
)
nobody_dictates = step(
    "an anonymous rule cannot follow one of two environments",
    [i, j, f, g],
    implies(anonymity & (i != j) & (f != g), ~dictates(i)),
    by=[by_logic(anonymity, mine, yours, i, j, {f, g}), differ(i, j, f, g)],
)
implies_ci = step(
    "anonymity implies CI",
    [],
    implies(
        two_environments & some(Hypothesis, lambda f, g: f != g) & anonymity, named("CI").statement
    ),
    by=[nobody_dictates],
)
not_anonymous = step(
    "the five axioms contradict anonymity",
    [],
    implies(two_environments & three_hypotheses, ~anonymity),
    by=[implies_ci, has_dictator],
)

claim(
    "collective/anonymity",
    says="""With two or more environments and three or more hypotheses, invariance to permuting the
    environments implies CI, and so contradicts α, β, PO, IIH and IR.""",
    summary="""With n ≥ 2 and m ≥ 3, no rule with α, β, PO, IIH and IR treats all environments
    alike.""",
    expected="proved",
    by=[proof(implies_ci, model="mean"), proof(not_anonymous, model="erm")],
    also=impossible("alpha beta PO IIH IR anonymity", sizes=[(2, 3), (3, 3)]),
    note="""Taken literally, the assumption would leave Lemma 1 with no rule to describe. We read it
    as "environments have no fixed names", and no other script assumes it.""",
)

if __name__ == "__main__":
    run_script(__file__)
