"""The Gibbard–Satterthwaite and Muller–Satterthwaite theorems, about the full menu's winner."""

from axioms import *

VOTING = "ordinality single-valued onto"

for name, axiom_name, adjective in [
    ("gibbard-satterthwaite", "strategy-proofness", "strategy-proof"),
    ("muller-satterthwaite", "monotonicity", "monotone"),
]:
    premises = f"{VOTING} {axiom_name}"
    claim(
        f"classical/{name}",
        says=f"""Without ties, an ordinal, single-valued, {adjective} rule under which each of
        three or more hypotheses can win always picks one fixed environment's best.""",
        expected="proved",
        by=impossible_from(f"{premises} non-dictatorship", domain="tie-free", n=2, m=3),
        also=[
            impossible(f"{premises} non-dictatorship", domain="tie-free", sizes=[(2, 3), (3, 3)]),
            possible(premises, domain="tie-free", sizes=[(2, 3)]),
            possible(f"{premises} non-dictatorship", domain="tie-free", sizes=[(3, 2)]),
        ],
    )

if __name__ == "__main__":
    run_script(__file__)
