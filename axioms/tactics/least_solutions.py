"""The least numbers that meet a condition, so that no solver's whim is stored."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice
from math import gcd

from axioms.errors import UndecidedError
from axioms.kernel.definedness import has_value
from axioms.language.terms import node_of
from axioms.language.tree import Node, join, substitute
from axioms.language.words import words
from axioms.model.profiles import Exact
from axioms.solvers.smt import has_model
from axioms.tactics.exact_models import ExactTranslation

FIRST_FEW, MOST_CANDIDATES = 20, 2000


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
    """Each unknown in turn takes the first value by height that still leaves a solution.

    Values are put into the formula, since each one makes it more nearly linear. For that reason
    the hardest question, with nothing fixed, waits until the first few values have failed.
    """
    solution: dict[Node, Exact] = {}
    condition = join("and", [condition, has_value(condition)])
    for unknown in unknowns:
        for tried, value in enumerate(islice(by_height(unknown.sort), MOST_CANDIDATES)):
            if tried == FIRST_FEW and not solution and not _solvable(condition):
                return None
            if _solvable(fixed := substitute(condition, {unknown: node_of(value)})):
                solution[unknown], condition = value, fixed
                break
        else:
            raise UndecidedError(f"no small rational value of {words(unknown)} is a counterexample")
    return solution if solution or _solvable(condition) else None


def _solvable(condition: Node) -> bool:
    query = ExactTranslation().assertions([condition])
    return has_model(query, "whether there is a counterexample")
