"""Sen's impossibility of a Paretian liberal. It needs neither IIH nor IR."""

from axioms import *

AXIOMS = "acyclicity PO minimal-liberalism"

claim(
    "classical/sen",
    says="""Without ties, no acyclic rule with PO lets two environments each decide some pair both
    ways.""",
    expected="proved",
    by=impossible_from(AXIOMS, n=2, m=3, domain="tie-free"),
    also=[
        impossible(AXIOMS, domain="tie-free", sizes=[(2, 3), (3, 4)]),
        *(
            possible(f"{kept} minimal-liberalism", domain="tie-free", sizes=[(2, 3)])
            for kept in ("acyclicity", "PO")
        ),
    ],
)

if __name__ == "__main__":
    run_script(__file__)
