"""Proposition 2: internal consistency, and the relation that the choices from pairs reveal."""

from axioms import *
from axioms.claims.reduction_lemmas import OTHER_DOMAINS, lemma_proofs

(r,) = variables(Profile, "r")
f, g, h = variables(Hypothesis, "f g h")
H, G = variables(Menu, "H G")
alpha, beta, conclusive = assume("alpha"), assume("beta"), assume("conclusiveness")


def best(r: Profile, H: Menu, f: Hypothesis) -> Formula:
    return H.has(f) & every(H, lambda g: at_least_as_good(r, f, g))


@axiom("best-elements")
def best_elements(r: Profile, H: Menu, f: Hypothesis) -> Formula:
    """What is chosen is what is at least as good as the whole menu."""
    return iff(r.choice(H).has(f), best(r, H, f))


@axiom("internal-consistency")
def internal_consistency() -> Formula:
    """Both α and β (Definition 3)."""
    return named("alpha").statement & named("beta").statement


complete = step(
    "completeness",
    [r, f, g],
    at_least_as_good(r, f, g) | at_least_as_good(r, g, f),
    by=[conclusive(r, {f, g})],
)
chosen_is_best = step(
    "what is chosen is best",
    [r, H, f, g],
    implies(r.choice(H).has(f) & H.has(g), at_least_as_good(r, f, g)),
    by=[alpha(r, {f, g}, H, f)],
)
joins_the_chosen = step(
    "what is as good as something chosen is chosen",
    [r, H, f, g],
    implies(H.has(f) & r.choice(H).has(g) & at_least_as_good(r, f, g), r.choice(H).has(f)),
    by=[chosen_is_best(r, H, g, f), beta(r, {f, g}, H, f, g)],
)
chooses_the_best = step(
    "the choice is the set of best elements",
    [r, H, f],
    iff(r.choice(H).has(f), best(r, H, f)),
    by=[chosen_is_best(r, H, f), joins_the_chosen(r, H, f), conclusive(r, H)],
    wrong_twin=iff(r.choice(H).has(f), H.has(f)),
)
triple = {f, g, h}
transitive = step(
    "transitivity",
    [r, f, g, h],
    implies(at_least_as_good(r, f, g) & at_least_as_good(r, g, h), at_least_as_good(r, f, h)),
    by=[
        conclusive(r, triple),
        joins_the_chosen(r, triple, g, h),
        joins_the_chosen(r, triple, f, g),
        chosen_is_best(r, triple, f, h),
    ],
    wrong_twin=implies(at_least_as_good(r, f, g), at_least_as_good(r, f, h)),
)
only_if = step(
    "α and β give a weak order whose best elements are chosen",
    [],
    every(
        Profile,
        lambda r: every(
            Hypothesis, lambda f, g: at_least_as_good(r, f, g) | at_least_as_good(r, g, f)
        ),
    )
    & named("transitivity").statement
    & best_elements.statement,
    by=[complete, transitive, chooses_the_best],
)

rational = assume(best_elements)
contracts = step(
    "best elements satisfy α",
    [r, H, G, h],
    implies((H <= G) & H.has(h) & r.choice(G).has(h), r.choice(H).has(h)),
    by=[rational(r, H, h), rational(r, G, h)],
    wrong_twin=implies((H <= G) & r.choice(H).has(h), r.choice(G).has(h)),
)
expands = step(
    "best elements of a transitive relation satisfy β",
    [r, H, G, f, g],
    implies(
        (H <= G) & r.choice(H).has(f) & r.choice(H).has(g) & r.choice(G).has(g), r.choice(G).has(f)
    ),
    by=[rational(r, H, f), rational(r, G, f), rational(r, G, g), assume("transitivity")(r, f, g)],
)
conversely = step(
    "a weak order's best elements satisfy α and β",
    [],
    internal_consistency.statement,
    by=[contracts, expands],
)

claim(
    "collective/proposition-2",
    says="""An algorithm satisfies α and β if and only if the relation that it reveals on pairs is
    complete and transitive.""",
    summary="α and β hold just if the choices from pairs form a ranking.",
    expected="refuted",
    # Completeness is automatic, as something is chosen from each pair. Risks play no part here.
    by=counter_rule("transitivity", without=internal_consistency, n=1, m=3, domain="grid:0"),
    note="""An unstated convention, on our reading of the prose. Pairs say nothing of larger menus,
    so the "if" direction fails. The paper's own "moreover" clause is the repair, its later proofs
    use only the true direction, and Theorem 1 stands.""",
    repairs="collective/proposition-2-repaired",
)
claim(
    "collective/proposition-2-repaired",
    says="""On finite menus, α and β hold if and only if the revealed relation is complete and
    transitive and each choice is the set of its best elements.""",
    summary="""On finite menus, α and β hold just if the pairs form a ranking and each menu yields
    its best.""",
    expected="proved",
    by=[proof(only_if, model="erm"), proof(conversely, model="erm")],
    also=lemma_proofs("collective/proposition-2-repaired", *OTHER_DOMAINS),
)

if __name__ == "__main__":
    run_script(__file__)
