"""Ways around Theorem 1: give up one axiom, or narrow the setting."""

from axioms import *

SIX = ["alpha", "beta", "PO", "IIH", "IR", "CI"]
SIZES = [(2, 3), (3, 3), (2, 4)]

for dropped, rule, description in [
    ("alpha", "top-cycle", "The top cycle of weak majority (the Smith set)"),
    ("beta", "pareto-set", "The set of hypotheses that none beats in every environment"),
    ("PO", "choose-all", "Choosing the whole menu"),
    ("IIH", "global-borda", "Borda's count over all hypotheses"),
    ("IR", "mean", "Minimising the mean risk"),
    ("CI", "erm", "Minimising one environment's risk"),
]:
    others = [each for each in SIX if each != dropped]
    claim(
        f"collective/escape-{dropped.lower()}",
        says=f"{description} satisfies {', '.join(others)}, and not {dropped}.",
        expected="checked",
        by=possible(others, without=dropped, rule=rule, sizes=SIZES),
    )

claim(
    "collective/escape-domain",
    says="All six axioms hold together on tie-free profiles single-peaked on one fixed axis.",
    expected="checked",
    by=possible(SIX, domain="single-peaked", sizes=[(2, 3), (3, 3)]),
)
claim(
    "collective/escape-two-hypotheses",
    says="All six axioms hold together when there are two hypotheses.",
    expected="checked",
    by=possible(SIX, sizes=[(2, 2), (3, 2), (4, 2)]),
)
claim(
    "collective/escape-pairs-only",
    says="All six axioms hold together when every menu is a pair.",
    expected="checked",
    by=possible(SIX, menus="pairs", sizes=SIZES),
)
claim(
    "collective/escape-two-values",
    says="All six axioms hold together when every risk is 0 or 1.",
    expected="checked",
    by=possible(SIX, domain="grid:0,1", sizes=[(2, 3)]),
    also=impossible(SIX, domain="grid:0,1,2", sizes=[(2, 3)]),
    note="With a third value they are already impossible.",
)

if __name__ == "__main__":
    run_script(__file__)
