"""Proposition 1: risk minimisers are internally consistent."""

from axioms import *

consistent = step(
    "Proposition 1",
    [],
    named("alpha").statement & named("beta").statement,
    by=[assume("risk-minimiser")],
    wrong_twin=named("single-valued").statement,
)

claim(
    "collective/proposition-1",
    says="A risk minimiser satisfies α and β.",
    expected="proved",
    by=proof(consistent, model="erm"),
)

if __name__ == "__main__":
    run_script(__file__)
