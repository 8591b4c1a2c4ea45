"""Ways around Theorem 1: give up one axiom, or narrow the setting.

For each axiom there is a rule that has the other five, at every size. So none of them is idle.
A rule's parameters are two environments i and j, and hypotheses a and b; c is a third.
"""

from axioms import *

SIX = ["alpha", "beta", "PO", "IIH", "IR", "CI"]
r, s = variables(Profile, "r s")
f, g, a, b, c = variables(Hypothesis, "f g a b c")
i, j, k, added = variables(Environment, "i j k added")
(H,), (E,), (size,) = variables(Menu, "H"), variables(Coalition, "E"), variables(Natural, "size")
PARAMETERS = [i, j, a, b, c]
# For a cross-check at one size. The proofs for α and IIH use simpler rules than these.
IN_THE_LIBRARY = {
    "alpha": "top-cycle",
    "beta": "pareto-set",
    "PO": "choose-all",
    "IIH": "global-borda",
    "IR": "mean",
    "CI": "erm",
}


def prefers(r, k, f, g):
    return r.risk(k, f) < r.risk(k, g)


def unanimous(r, f, g):
    return every(Environment, lambda k: prefers(r, k, f, g))


def summed(over, r, h):
    return total(over, lambda k: r.risk(k, h))


def mean_score(r, h):
    return summed(Environment, r, h)


def own_score(r, h):
    return r.risk(i, h)


def switching_score(r, h):
    return where(prefers(r, i, a, b), r.risk(i, h), r.risk(j, h))


def minimising(name, score):
    return formula_rule(name, lambda r, H, h: every(H, lambda g: score(r, h) <= score(r, g)))


pareto_on_pairs = formula_rule(
    "Pareto on pairs", lambda r, H, h: ~some(H, lambda g: ({h, g} >= H) & unanimous(r, g, h))
)
pareto_set = formula_rule("Pareto set", lambda r, H, h: ~some(H, lambda g: unanimous(r, g, h)))
choose_all = formula_rule("choose all", lambda r, H, h: True)
switching = minimising("switching", switching_score)
mean = minimising("mean", mean_score)
erm = minimising("ERM", own_score)


def following(rule):
    return distinct(i, j) & distinct(a, b, c) & rule.statement


def of(rule, name, statement, *, by=(), more=()):
    """A step about a rule, for all its parameters and for `more` variables."""
    return step(name, [*PARAMETERS, *more], implies(following(rule), statement), by=by)(*PARAMETERS)


def at(rule, profile, *menu):
    """The rule's definition, on the menu with these members."""
    return by_logic(rule.statement, profile, list(menu))


# Finite menus. The function is arbitrary, so its first few values may be any finite set.
listed = function("listed", Natural, Hypothesis)


def early(h, size):
    return some(Natural, lambda place: (place < size) & (h == listed(place)))


def finite(H, size):
    return some(H, lambda h: True) & every(H, lambda h: early(h, size))


def chooses_if_finite(r, H, size):
    return implies(finite(H, size), some(Hypothesis, lambda h: r.choice(H).has(h)))


def conclusive(rule, score):
    """For a rule that is sure to choose a member of least score."""

    def least(h):
        return every(H, lambda g: score(r, h) <= score(r, g))

    def least_so_far(h):
        unbeaten = every(H, lambda g: implies(early(g, size), score(r, h) <= score(r, g)))
        return early(h, size) & unbeaten

    known = [*PARAMETERS, r, H, size]
    so_far = implies(some(H, lambda h: early(h, size)), some(H, least_so_far))
    attained = induction("a finite list has a least score", known, so_far, on=size)
    has_least = step(
        "so has a finite menu",
        known,
        implies(finite(H, size), some(H, least)),
        by=[attained(*known)],
        wrong_twin=implies(finite(H, size), every(H, least)),
    )
    chosen = of(
        rule,
        "a member of least score is chosen",
        implies(some(H, least), some(Hypothesis, lambda h: r.choice(H).has(h))),
        more=[r, H],
        by=[by_logic(rule.statement, r, H)],
    )
    by, more = [has_least(*known), chosen(r, H)], [r, H, size]
    return of(rule, "a finite menu yields a choice", chooses_if_finite(*more), more=more, by=by)


# What the rules have. Each function gives the facts from which one axiom follows.
def pareto_optimal(rule, *lemmas):
    statement = implies(unanimous(r, f, g), r.choice(f, g) == {f})
    instances = [at(rule, r, f, g), *lemmas]
    return [of(rule, "unanimity decides a pair", statement, more=[r, f, g], by=instances)]


def agree(r, s, f):
    return every(Environment, lambda k: r.risk(k, f) == s.risk(k, f))


def independent(rule, *lemmas):
    statement = implies(agree(r, s, f) & agree(r, s, g), r.choice(f, g) == s.choice(f, g))
    instances = [at(rule, r, f, g), at(rule, s, f, g), *lemmas]
    return [of(rule, "a pair's own risks decide it", statement, more=[r, s, f, g], by=instances)]


def same_order(k, f, g):
    return iff(prefers(r, k, f, g), prefers(s, k, f, g))


all_rescaled = every(Environment, lambda k: rescaled(r, s, k))
same_orders = every(Environment, lambda k: every(Hypothesis, lambda f, g: same_order(k, f, g)))
keeps_order = step(
    "rescaling keeps an order", [r, s, k, f, g], implies(rescaled(r, s, k), same_order(k, f, g))
)
keeps_orders = step(
    "so it keeps them all", [r, s], implies(all_rescaled, same_orders), by=[keeps_order(r, s)]
)


def invariant(rule):
    same, more = r.choice(H) == s.choice(H), [r, s, H]
    instances = [by_logic(rule.statement, each, H) for each in (r, s)]
    ordinal = of(rule, "only orders matter", implies(same_orders, same), more=more, by=instances)
    by = [keeps_orders(r, s), ordinal(*more)]
    return [of(rule, "rescaling changes no choice", implies(all_rescaled, same), more=more, by=by)]


def duel(name, first, second, stake):
    """One environment prefers a to b by the stake, and another b to a by 1. The rest don't mind."""
    return witness_profile(
        name, lambda k, h: where(h == a, where(k == second, 1, 0), where(k == first, stake, 0))
    )


rival = where(k == i, j, i)
opposed = duel("opposed", rival, k, 1)


def no_dictator(rule, *lemmas):
    instances = [by_logic(dictates(k), opposed, b, a), at(rule, opposed, b, a), *lemmas]
    return [of(rule, "each environment is overruled", ~dictates(k), more=[k], by=instances)]


def escape(dropped, rule, description, *, score=own_score, failing, helped=None):
    """`failing` shows the dropped axiom false. `helped` has further facts for some of the rest."""
    others = [each for each in SIX if each != dropped]
    methods = {"PO": pareto_optimal, "IIH": independent, "IR": invariant, "CI": no_dictator}
    statement = ~named(dropped).statement
    facts = [of(rule, f"it fails {dropped}", statement, by=failing)]
    for each in others:
        by = methods[each](rule, *(helped or {}).get(each, ())) if each in methods else ()
        facts.append(of(rule, f"it has {each}", named(each).statement, by=by))
        statement &= named(each).statement
    theorem = step(
        f"the escape from {dropped}",
        [*PARAMETERS, r, H, size],
        implies(following(rule), statement & chooses_if_finite(r, H, size)),
        by=[*facts, conclusive(rule, score)(r, H, size)],
    )
    claim(
        f"collective/escape-{dropped.lower()}",
        says=f"""For every n ≥ 2 and m ≥ 3, {description} satisfies {", ".join(others)}, and not
        {dropped}. It chooses something from every finite menu.""",
        summary=f"Some rule fails {dropped} and has the other five axioms.",
        expected="proved",
        by=proof(theorem, model=rule),
        also=possible(others, without=dropped, rule=IN_THE_LIBRARY[dropped], sizes=[(2, 3)]),
    )


a_is_worst = witness_profile("a_is_worst", lambda k, h: where(h == a, 1, 0))
escape(
    "alpha",
    pareto_on_pairs,
    "taking the Pareto set of a pair and the whole of any larger menu",
    failing=[
        by_logic(named("alpha").statement, a_is_worst, [a, b], [a, b, c], a),
        at(pareto_on_pairs, a_is_worst, a, b),
        at(pareto_on_pairs, a_is_worst, a, b, c),
    ],
)

# Everyone prefers c to a, and only environment i prefers a to b.
split = witness_profile(
    "split", lambda k, h: where(h == b, where(k == i, 2, -1), where(h == a, 1, 0))
)
escape(
    "beta",
    pareto_set,
    "choosing all that no member beats in every environment",
    failing=[
        by_logic(named("beta").statement, split, [a, b], [a, b, c], a, b),
        at(pareto_set, split, a, b),
        at(pareto_set, split, a, b, c),
    ],
)

escape(
    "PO",
    choose_all,
    "choosing the whole menu",
    failing=[by_logic(named("PO").statement, a_is_worst, b, a), at(choose_all, a_is_worst, b, a)],
)

even = duel("even", i, j, 1)
b_improved = witness_profile("b_improved", lambda k, h: where(h == b, -1, even.risk(k, h)))
escape(
    "IIH",
    switching,
    "letting environment i decide if it prefers a to b, and otherwise environment j,",
    score=switching_score,
    failing=[
        by_logic(named("IIH").statement, even, b_improved, a, c),
        at(switching, even, a, c),
        at(switching, b_improved, a, c),
    ],
)

no_worse = every(E, lambda k: r.risk(k, f) <= s.risk(k, g))
better = some(E, lambda k: r.risk(k, f) < s.risk(k, g))
ours, theirs = summed(E, r, f), summed(E, s, g)
sums_compare = induction(
    "sums compare as their terms do",
    [E, r, s, f, g],
    implies(no_worse, (ours <= theirs) & implies(better, ours < theirs)),
    on=E,
    adding=added,
)(ALL_ENVIRONMENTS)


def sums_of(profile, first, second, stake):
    """The two sums of a duel."""
    of_a = summed(E, profile, a) == where(E.has(second), 1, 0)
    of_b = summed(E, profile, b) == where(E.has(first), stake, 0)
    known, statement = [*PARAMETERS, k], implies(a != b, of_a & of_b)
    summing = induction("the sums of a duel", [*known, E], statement, on=E, adding=added)
    return summing(*known, ALL_ENVIRONMENTS)


doubled = duel("doubled", i, j, 2)
stretched = step(
    "doubling a stake is a rescaling",
    [*PARAMETERS, k],
    implies(i != j, rescaled(even, doubled, k)),
    by=[by_logic(rescaled(even, doubled, k), 0, where(k == i, 2, 1))],
)
all_stretched = step(
    "in every environment",
    PARAMETERS,
    implies(i != j, every(Environment, lambda k: rescaled(even, doubled, k))),
    by=[stretched(*PARAMETERS)],
)
moved = of(
    mean,
    "but it moves the choice",
    even.choice(a, b) != doubled.choice(a, b),
    by=[
        sums_of(even, i, j, 1),
        sums_of(doubled, i, j, 2),
        at(mean, even, a, b),
        at(mean, doubled, a, b),
    ],
)
escape(
    "IR",
    mean,
    "minimising the mean risk",
    score=mean_score,
    failing=[
        by_logic(named("IR").statement, even, doubled, [a, b]),
        all_stretched(*PARAMETERS),
        moved,
    ],
    helped={
        "PO": [sums_compare(r, r, f, g)],
        "IIH": [sums_compare(x, y, h, h) for x, y in [(r, s), (s, r)] for h in (f, g)],
        "CI": [sums_of(opposed, rival, k, 1)],
    },
)

followed = of(
    erm,
    "environment i decides each pair",
    implies(prefers(r, i, f, g), r.choice(f, g) == {f}),
    more=[r, f, g],
    by=[at(erm, r, f, g)],
)
dictator = of(erm, "so it dictates", dictates(i), by=[followed])
escape("CI", erm, "minimising one environment's risk", failing=[dictator])

claim(
    "collective/escape-domain",
    says="""With two or three environments and three hypotheses, all six axioms hold together on
    tie-free profiles single-peaked on one fixed axis.""",
    summary="All six axioms hold together on single-peaked profiles.",
    expected="checked",
    by=possible(SIX, domain="single-peaked", sizes=[(2, 3), (3, 3)]),
)
claim(
    "collective/escape-two-hypotheses",
    says="With two to four environments, all six axioms hold together on two hypotheses.",
    summary="All six axioms hold together on two hypotheses.",
    expected="checked",
    by=possible(SIX, sizes=[(2, 2), (3, 2), (4, 2)]),
)
claim(
    "collective/escape-pairs-only",
    says="At (2, 3), (3, 3) and (2, 4), all six axioms hold together when every menu is a pair.",
    summary="All six axioms hold together if every menu is a pair.",
    expected="checked",
    by=possible(SIX, menus="pairs", sizes=[(2, 3), (3, 3), (2, 4)]),
)
claim(
    "collective/escape-two-values",
    says="At (2, 3), all six axioms hold together when every risk is 0 or 1.",
    summary="All six axioms hold together if every risk is 0 or 1.",
    expected="checked",
    by=possible(SIX, domain="grid:0,1", sizes=[(2, 3)]),
    also=impossible(SIX, domain="grid:0,1,2", sizes=[(2, 3)]),
    note="With a third value they are already impossible.",
)

if __name__ == "__main__":
    run_script(__file__)
