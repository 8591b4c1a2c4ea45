"""The least counterexample to a statement about numbers, so that no solver's whim is stored."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice
from math import gcd

from axioms.errors import UndecidedError
from axioms.language.terms import node_of
from axioms.language.tree import Node, formula
from axioms.language.words import words
from axioms.model.profiles import Exact
from axioms.proofs.translate import Translation
from axioms.solvers.smt import model_of

MOST_CANDIDATES = 2000


def by_height(sort: str) -> Iterator[Exact]:
    """0, 1, −1, 2, −2, 1/2, −1/2, 3, ...: by the larger of numerator and denominator."""
    yield 0
    for height in count(1):
        sizes: list[Exact] = [height]
        if sort == "real":
            coprime = [other for other in range(1, height) if gcd(height, other) == 1]
            sizes += [Fraction(height, other) for other in coprime[1:]]
            sizes += [Fraction(other, height) for other in coprime]
        for size in sizes:
            yield from (size,) if sort == "natural" else (size, -size)


def least_solution(unknowns: Sequence[Node], condition: Node) -> dict[Node, Exact] | None:
    """Each unknown in turn takes the first value by height that still leaves a solution."""
    translation = Translation(exact=True)
    query = translation.assertions([condition])
    if model_of(query, "whether there is a counterexample") is None:
        return None
    solution = {}
    for unknown in unknowns:
        for value in islice(by_height(unknown.sort), MOST_CANDIDATES):
            fixed = translation(formula("equal", unknown, node_of(value)))
            if model_of([*query, fixed], "the least counterexample") is not None:
                solution[unknown] = value
                query.append(fixed)
                break
        else:
            raise UndecidedError(f"no small rational value of {words(unknown)} is a counterexample")
    return solution
