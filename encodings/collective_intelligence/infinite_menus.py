"""Why only finite menus are required to yield a choice."""

from axioms import *

(r,) = variables(Profile, "r")
f, g = variables(Hypothesis, "f g")
(H,) = variables(Menu, "H")
(k,) = variables(Natural, "k")


def beaten(f: Hypothesis) -> Formula:
    return some(H, lambda g: every(Environment, lambda i: r.risk(i, g) < r.risk(i, f)))


excluded = step(
    "what a member beats everywhere is not chosen",
    [r, H, f, g],
    implies(
        H.has(g) & every(Environment, lambda i: r.risk(i, g) < r.risk(i, f)), ~r.choice(H).has(f)
    ),
    by=[assume("alpha")(r, {g, f}, H, f), assume("PO")(r, g, f)],
    wrong_twin=implies(H.has(g), ~r.choice(H).has(f)),
)
needs_an_unbeaten_member = step(
    "a menu yields a choice only if it has an unbeaten member",
    [r, H, f],
    implies(r.choice(H).has(f), ~every(H, beaten)),
    by=[excluded(r, H, f)],
)

lower_exists = some(Natural, lambda other: -other < -k)
none_is_unbeaten = step(
    "with risk −k in every environment, every natural k is beaten",
    [k],
    lower_exists,
    by=[by_logic(lower_exists, k + 1)],
    wrong_twin=some(Natural, lambda other: -k < -other),
)

claim(
    "collective/infinite-menus",
    says="""Under α and PO, nothing is chosen from a menu in which each member is beaten everywhere
    by another. The menu of all hypotheses 0, 1, 2, ..., with r_i(k) = −k, is such a menu.""",
    expected="proved",
    by=[proof(needs_an_unbeaten_member, model="erm"), proof(none_is_unbeaten)],
    note="So we ask for a nonempty choice from finite menus only. Theorem 1 needs no others.",
)

if __name__ == "__main__":
    run_script(__file__)
