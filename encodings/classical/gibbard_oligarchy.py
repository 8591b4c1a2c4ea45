"""Gibbard's oligarchy theorem: weakening transitivity turns the dictator into vetoers."""

from axioms import *

PREMISES = "quasi-transitivity PO IIH IR"

claim(
    "classical/gibbard-oligarchy",
    says="A quasi-transitive rule with PO, IIH and IR gives some environment a veto.",
    expected="checked",
    by=impossible(f"{PREMISES} no-veto", sizes=[(2, 3), (3, 3), (4, 3), (3, 4)]),
    also=possible(f"{PREMISES} CI", sizes=[(2, 3), (3, 3)]),
    note="It need not have a dictator.",
)

if __name__ == "__main__":
    run_script(__file__)
