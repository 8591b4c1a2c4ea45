"""A certificate's variables, clauses and refutation, as `circuits.lean` takes them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from axioms.algorithms.clauses import Clause
from axioms.evidence.certificates import read_variables

COMPUTED = "(by decide +kernel)"


def refutation(
    certificate: Mapping[str, Any], codes: Mapping[int, int], instances: Sequence[str]
) -> Iterator[str]:
    """Ends in `absurd : False`. `codes` has the code of each variable that is a choice, and
    `instances` a proof that the circuit of each instance holds."""
    circuits = ["(.constant true)"]
    for number, entry in enumerate(certificate["variables"], 1):
        if number in codes:
            circuits.append(f"(Circuit.literal true {codes[number]})")
        else:
            parts = (circuits[x] if x > 0 else f"{circuits[-x]}.denied" for x in entry["all"])
            yield f"def v_{number} := joined true id [{', '.join(parts)}]"
            circuits.append(f"v_{number}")
    yield f"noncomputable def variables : Variables := {_array(circuits, 0, len(circuits))}"

    defining = read_variables(certificate["variables"])[1]
    clauses: list[tuple[Clause, str]] = [(each, "by_definition") for each in defining]
    for holds, instance in zip(instances, certificate["instances"], strict=True):
        # In the order of their codes, so that Lean finds a literal by halving.
        clause = sorted(instance["clause"], key=lambda x: codes.get(abs(x), -1))
        clauses.append((clause, f"by_instance ({holds})"))
    for step in certificate["refutation"]:
        known = "".join(f"(Known.cons k_{each} " for each in step["by"])
        clauses.append((step["clause"], f"by_propagation {known}Known.nil{')' * len(step['by'])}"))
    cited = {x for step in certificate["refutation"] for x in step["by"]}
    for place in sorted({*cited, len(clauses)}):
        stated, proof = clauses[place - 1]
        literals = [2 * abs(x) + (x < 0) for x in stated]
        yield f"theorem k_{place} : Clause Chosen variables {literals} := {proof} {COMPUTED}"
    yield f"theorem absurd : False := k_{len(clauses)}.absurd"


def _array(items: Sequence[str], start: int, end: int) -> str:
    if end - start == 1:
        return f"(.leaf {items[start]})"
    middle = (start + end) // 2
    return f"(.branch {middle} {_array(items, start, middle)} {_array(items, middle, end)})"
