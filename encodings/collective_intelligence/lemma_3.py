"""Lemma 3 (group contraction): a decisive coalition of two or more has a smaller one inside it."""

from lemma_2 import field_expansion, globally_decisive, three_hypotheses
from ordinal_reduction import ordinal_reduction
from proposition_2 import complete, transitive

from axioms import *

r, s = variables(Profile, "r s")
f, g, h = variables(Hypothesis, "f g h")
i, j = variables(Environment, "i j")
E, F, G = variables(Coalition, "E F G")


def sign(number: Real) -> Real:
    return where(number < 0, -1, where(number > 0, 1, 0))


def overruled(E: Coalition, r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    """At r, all of E prefer f to g, and yet f is not chosen alone."""
    return every(E, lambda i: r.risk(i, f) < r.risk(i, g)) & (r.choice(f, g) != {f})


def spliced_risk(i: Environment, x: Hypothesis) -> Real:
    """The signs of r on {f, h} and of s on {h, g}, with f below g throughout F and G."""
    of_f = where(F.has(i), -2, sign(r.risk(i, f) - r.risk(i, h)))
    of_g = where(G.has(i), 2, sign(s.risk(i, g) - s.risk(i, h)))
    return where(x == f, of_f, where(x == g, of_g, 0))


spliced = witness_profile("spliced", spliced_risk)
split = distinct(f, g, h) & decisive(E, f, g) & every(E, lambda i: F.has(i) | G.has(i))

copies = step(
    "the spliced profile chooses as r and s do",
    [F, G, f, g, h, r, s],
    implies(distinct(f, g, h) & overruled(F, r, f, h), at_least_as_good(spliced, h, f))
    & implies(distinct(f, g, h) & overruled(G, s, h, g), at_least_as_good(spliced, g, h)),
    by=[
        ordinal_reduction(r, spliced, f, h),
        ordinal_reduction(s, spliced, h, g),
        complete(r, f, h),
        complete(s, h, g),
    ],
)
not_both = step(
    "the two parts are not both overruled",
    [E, F, G, f, g, h, r, s],
    implies(split, ~(overruled(F, r, f, h) & overruled(G, s, h, g))),
    by=[
        by_logic(decisive(E, f, g), spliced),
        copies(F, G, f, g, h, r, s),
        transitive(spliced, g, h, f),
    ],
)
one_part_decides = step(
    "one part is decisive over a pair",
    [E, F, G, f, g, h],
    implies(split, decisive(F, f, h) | decisive(G, h, g)),
    by=[not_both(E, F, G, f, g, h)],
)
splits = step(
    "one part of a decisive coalition is decisive",
    [E, F, G, f, g, h],
    implies(
        distinct(f, g, h) & globally_decisive(E) & every(E, lambda i: F.has(i) | G.has(i)),
        globally_decisive(F) | globally_decisive(G),
    ),
    by=[
        by_logic(globally_decisive(E), f, g),
        one_part_decides(E, F, G, f, g, h),
        field_expansion(F, f, h, g),
        field_expansion(G, h, g, f),
    ],
)


def has_smaller(E: Coalition) -> Formula:
    return some(Coalition, lambda part: (part <= E) & (part != E) & globally_decisive(part))


contracts = step(
    "one member, or all the others, are decisive",
    [E, i, j, f, g, h],
    implies(
        distinct(f, g, h) & globally_decisive(E) & E.has(i) & E.has(j) & (i != j), has_smaller(E)
    ),
    by=[
        splits(E, {i}, E - {i}, f, g, h),
        by_logic(has_smaller(E), {i}),
        by_logic(has_smaller(E), E - {i}),
    ],
)


@axiom("group-contraction")
def group_contraction(E: Coalition) -> Formula:
    """Lemma 3's conclusion."""
    several = some(E, lambda i, j: i != j)
    return implies(three_hypotheses & globally_decisive(E) & several, has_smaller(E))


claim(
    "collective/lemma-3",
    says="""Under α, β, PO, IIH and IR, with three or more hypotheses, if a coalition of two or more
    environments is decisive over every pair, then so is a proper subset of it.""",
    summary="Under α, β, PO, IIH and IR, a decisive coalition of two or more holds a smaller one.",
    expected="proved",
    by=proof(contracts, model="erm"),
    also=possible("alpha beta PO IIH", without=group_contraction, rule="mean", sizes=[(2, 3)]),
    note="Unlike Lemma 2, it needs IR: at (2, 3) the mean has the others, and no such subset.",
)

if __name__ == "__main__":
    run_script(__file__)
