"""Sen's impossibility of a Paretian liberal. It needs neither IIH nor IR."""

from axioms import *

claim(
    "classical/sen",
    says="No acyclic rule with PO lets two environments each decide some pair both ways.",
    expected="checked",
    by=impossible(
        "acyclicity PO minimal-liberalism",
        domain="tie-free",
        sizes=[(2, 3), (3, 3), (4, 3), (3, 4)],
    ),
    also=[
        possible(f"{kept} minimal-liberalism", domain="tie-free", sizes=[(2, 3)])
        for kept in ("acyclicity", "PO")
    ],
)

if __name__ == "__main__":
    run_script(__file__)
