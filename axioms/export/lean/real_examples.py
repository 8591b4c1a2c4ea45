"""The numbers that show a "for some real" within an axiom to be true, for Lean to try."""

from collections.abc import Iterator
from fractions import Fraction

import z3

from axioms.algorithms.fourier_motzkin import solvable
from axioms.algorithms.polynomials import Polynomial
from axioms.export.lean.lowering import NotExportedError
from axioms.language.evaluate import Values, World
from axioms.language.operators import BINDERS
from axioms.language.tree import Node, walk
from axioms.language.words import words
from axioms.solvers.smt import model_of, number_in


def asks_for_reals(node: Node) -> bool:
    return node.operator == "exists" and node.arguments[0].sort == "real"


def require_only_true(node: Node, truth: bool | None) -> None:
    """Lean can try numbers, but not all numbers. `truth` is what is assumed, or None for either."""
    if asks_for_reals(node) and truth is not False:
        raise NotExportedError(
            f"Lean cannot work out that `{words(node)}` is false. Use --certificate instead"
        )
    for place, each in enumerate(node.arguments):
        if node.operator == "not" or (node.operator, place) == ("implies", 0):
            require_only_true(each, None if truth is None else not truth)
        else:
            plain = node.operator in ("and", "or", "implies", "forall", "exists")
            require_only_true(each, truth if plain else None)


def examples(node: Node, values: Values, world: World) -> Iterator[Fraction]:
    if asks_for_reals(node):
        constraints = world.constraints_on_reals(node, values)
        yield from _solution(constraints) if solvable(constraints) else ()
    elif any(map(asks_for_reals, walk(node))):
        for case in world.cases(node, values) if node.operator in BINDERS else [values]:
            yield from (x for part in node.arguments for x in examples(part, case, world))


def _solution(constraints: list[tuple[Polynomial, bool]]) -> list[Fraction]:
    unknowns = {x: z3.FreshReal() for form, _ in constraints for x in form.unknowns}

    def bound(form: Polynomial, strict: bool) -> z3.BoolRef:
        terms = (z3.RealVal(form.coefficient(x)) * unknowns[x] for x in form.unknowns)
        total = sum(terms, z3.RealVal(form.constant))
        return total < 0 if strict else total <= 0

    model = model_of([bound(*each) for each in constraints], "numbers that an axiom asks for")
    # One that no constraint mentions may be anything.
    return [Fraction(0), *(number_in(model, each) for each in unknowns.values())]
