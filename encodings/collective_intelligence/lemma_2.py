"""Lemma 2 (field expansion): a coalition that is decisive over one pair is decisive over all."""

from itertools import permutations

from proposition_2 import complete, transitive

from axioms import *

(r,) = variables(Profile, "r")
f, g, h, a, b = variables(Hypothesis, "f g h a b")
(E,) = variables(Coalition, "E")
pareto, independence = assume("PO"), assume("IIH")

three_hypotheses = some(Hypothesis, lambda f, g, h: distinct(f, g, h))


def globally_decisive(E: Coalition) -> Formula:
    return every(Hypothesis, lambda f, g: implies(f != g, decisive(E, f, g)))


def obeyed(f: Hypothesis, g: Hypothesis) -> Formula:
    """What `decisive(E, f, g)` says at the one profile r."""
    return implies(every(E, lambda i: r.risk(i, f) < r.risk(i, g)), r.choice(f, g) == {f})


def between(i: Environment, low: Hypothesis, high: Hypothesis) -> Real:
    return (r.risk(i, low) + r.risk(i, high)) / 2


def moving(moved: Hypothesis, risk) -> Profile:
    return witness_profile("moved", lambda i, x: where(x == moved, risk(i), r.risk(i, x)))


chained = step(
    "strict choices chain",
    [r, f, g, h],
    implies(
        distinct(f, g, h) & (r.choice(f, g) == {f}) & (r.choice(g, h) == {g}), r.choice(f, h) == {f}
    ),
    by=[transitive(r, h, f, g), complete(r, f, h)],
)

# Put g between f and h inside E, and just below h outside. E lifts f over g, and PO g over h.
lowered = moving(g, lambda i: where(E.has(i), between(i, f, h), r.risk(i, h) - 1))
new_loser = step(
    "the loser can be replaced",
    [E, f, g, h, r],
    implies(distinct(f, g, h) & decisive(E, f, g), obeyed(f, h)),
    by=[
        by_logic(decisive(E, f, g), lowered),
        pareto(lowered, g, h),
        chained(lowered, f, g, h),
        independence(lowered, r, f, h),
    ],
    wrong_twin=implies(distinct(f, g, h), obeyed(f, h)),
)

# The mirror image: put f between h and g inside E, and just above h outside.
raised = moving(f, lambda i: where(E.has(i), between(i, h, g), r.risk(i, h) + 1))
new_winner = step(
    "the winner can be replaced",
    [E, f, g, h, r],
    implies(distinct(f, g, h) & decisive(E, f, g), obeyed(h, g)),
    by=[
        by_logic(decisive(E, f, g), raised),
        pareto(raised, h, f),
        chained(raised, h, f, g),
        independence(raised, r, h, g),
    ],
)

spreads = step(
    "decisiveness spreads to a third hypothesis",
    [E, f, g, h],
    implies(distinct(f, g, h) & decisive(E, f, g), decisive(E, f, h) & decisive(E, h, g)),
    by=[new_loser(E, f, g, h), new_winner(E, f, g, h)],
)
reaches = step(
    "decisiveness reaches any pair",
    [E, f, g, h, a, b],
    implies(distinct(f, g, h) & decisive(E, f, g) & (a != b), decisive(E, a, b)),
    by=[spreads(E, *three) for three in permutations([f, g, h, a, b], 3)],
)
field_expansion = step(
    "Lemma 2",
    [E, f, g, h],
    implies(distinct(f, g, h) & decisive(E, f, g), globally_decisive(E)),
    by=[reaches(E, f, g, h)],
)

claim(
    "collective/lemma-2",
    says="""Under α, β, PO and IIH, with three or more hypotheses, a coalition that is decisive over
    some pair of distinct hypotheses is decisive over every such pair.""",
    summary="""With m ≥ 3, under α, β, PO and IIH, a coalition that decides between two distinct
    hypotheses decides between any two.""",
    expected="proved",
    by=proof(field_expansion, model="erm"),
    note="Over the reals the proof needs no IR: there is always room between two risks.",
)

if __name__ == "__main__":
    run_script(__file__)
