"""A lemma from an imagined paper: with α, strong Pareto keeps dominated models out of any menu."""

from axioms import *


def dominates(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    no_worse = every(Environment, lambda i: r.risk(i, f) <= r.risk(i, g))
    return no_worse & some(Environment, lambda i: r.risk(i, f) < r.risk(i, g))


@axiom("efficiency")
def efficiency(r: Profile, H: Menu, f: Hypothesis, g: Hypothesis) -> Formula:
    """What another member of the menu dominates is not chosen."""
    return implies(H.has(f) & dominates(r, f, g), ~r.choice(H).has(g))


claim(
    "mine/lemma-1",
    says="A rule with α and PO is efficient.",
    expected="refuted",
    by=counter_rule("alpha PO", without=efficiency, n=2, m=2),
    repairs="mine/lemma-1-repaired",
)

(r,) = variables(Profile, "r")
(H,) = variables(Menu, "H")
f, g = variables(Hypothesis, "f g")

loses = step(
    "a dominated hypothesis loses the pair",
    [r, f, g],
    implies(dominates(r, f, g), ~r.choice(f, g).has(g)),
    by=[assume("strong-pareto")(r, f, g)],
    wrong_twin=~r.choice(f, g).has(g),
)
efficient = step(
    "so it is chosen from no menu with both",
    [r, H, f, g],
    implies(H.has(f) & dominates(r, f, g), ~r.choice(H).has(g)),
    by=[loses(r, f, g), assume("alpha")(r, {f, g}, H, g)],
)

claim(
    "mine/lemma-1-repaired",
    says="A rule with α and strong Pareto is efficient.",
    expected="proved",
    by=proof(efficient, model="serial"),
    also=impossible("alpha strong-pareto", without=efficiency, sizes=[(2, 3)], domain="grid:0,1"),
)

if __name__ == "__main__":
    run_script(__file__)
