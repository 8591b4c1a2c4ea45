"""Remark 3: minimisers see only order, and on finite sets they are all that α and β allow."""

from itertools import combinations, product

from axioms import *

risk, transform = function("r", Hypothesis, Real), function("φ", Real, Real)
(f,) = variables(Hypothesis, "f")
(H,) = variables(Menu, "H")

increasing = every(Real, lambda x, y: implies(x < y, transform(x) < transform(y)))
minimises_risk = every(H, lambda g: risk(f) <= risk(g))
minimises_image = every(H, lambda g: transform(risk(f)) <= transform(risk(g)))

same_minimisers = step(
    "a strictly increasing map keeps the minimisers",
    [H, f],
    implies(increasing, iff(minimises_risk, minimises_image)),
    wrong_twin=iff(minimises_risk, minimises_image),
)

claim(
    "collective/remark-3-invariance",
    says="The minimisers of a risk are unchanged by a strictly increasing map of it.",
    expected="proved",
    by=proof(same_minimisers, example=every(Real, lambda x: transform(x) == x)),
)


def every_consistent_choice_minimises(m: int) -> bool:
    """Risk minimisers satisfy α and β (Proposition 1), so equal counts mean equal sets."""
    menus = [menu for size in range(1, m + 1) for menu in combinations(range(m), size)]
    minimisers = {
        tuple(tuple(h for h in menu if risks[h] == min(risks[g] for g in menu)) for menu in menus)
        for risks in product(range(m), repeat=m)
    }
    return count_choices("alpha beta", m=m).count == len(minimisers)


claim(
    "collective/remark-3-finite",
    says="""On up to four hypotheses, if every nonempty subset is a menu, an algorithm with α and β
    is the minimiser of some risk.""",
    summary="A rule with α and β on all menus minimises some risk.",
    expected="checked",
    by=exhaustive(
        every_consistent_choice_minimises,
        cases=lambda: range(1, 5),
        scope="all choice correspondences on m = 1 to 4 hypotheses",
    ),
    also=possible(
        "alpha beta", without="transitivity", sizes=[(1, 3)], domain="grid:0", menus="pairs"
    ),
    note="It is false with pair menus only, where α and β allow a cycle.",
)

if __name__ == "__main__":
    run_script(__file__)
