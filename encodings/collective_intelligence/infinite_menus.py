"""Why only finite menus are required to yield a choice."""

from axioms import *

(r,) = variables(Profile, "r")
f, g = variables(Hypothesis, "f g")
(H,) = variables(Menu, "H")
(k,) = variables(Natural, "k")

# The menu H is h(0), h(1), h(2), ..., and h(k) has the risk −k in every environment.
h = function("h", Natural, Hypothesis)
listed = every(Hypothesis, lambda g: iff(H.has(g), some(Natural, lambda k: g == h(k))))
falling = every(Natural, lambda k: every(Environment, lambda i: r.risk(i, h(k)) == -k))

excluded = step(
    "what a member beats everywhere is not chosen",
    [r, H, f, g],
    implies(
        H.has(g) & every(Environment, lambda i: r.risk(i, g) < r.risk(i, f)), ~r.choice(H).has(f)
    ),
    by=[assume("alpha")(r, {g, f}, H, f), assume("PO")(r, g, f)],
    wrong_twin=implies(H.has(g), ~r.choice(H).has(f)),
)
passed_over = step(
    "each member is beaten by the next",
    [r, H, k],
    implies(listed & falling, ~r.choice(H).has(h(k))),
    by=[
        excluded(r, H, h(k), h(k + 1)),
        by_logic(listed, h(k + 1)),
        by_logic(some(Natural, lambda other: h(k + 1) == h(other)), k + 1),
        *(by_logic(falling, each) for each in (k, k + 1)),
    ],
)
# Not written with "if": that would ask for a finite model of an infinite menu.
nothing_chosen = step(
    "nothing is chosen from the falling menu",
    [r, H, f],
    ~(listed & falling & r.choice(H).has(f)),
    by=[passed_over(r, H), by_logic(listed, f)],
)

claim(
    "collective/infinite-menus",
    says="""Under α and PO, nothing is chosen from a menu of hypotheses h(0), h(1), h(2), ... where
    h(k) has the risk −k in every environment.""",
    summary="""Under α and PO, nothing is chosen from a menu with the risks 0, −1, −2, … in every
    environment.""",
    expected="proved",
    by=proof(nothing_chosen, model="erm"),
    note="So we ask for a nonempty choice from finite menus only. Theorem 1 needs no others.",
)

if __name__ == "__main__":
    run_script(__file__)
