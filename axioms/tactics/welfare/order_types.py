"""A finite problem, where a comparison of two risk vectors sees only how their risks are ordered.

Each order type of a pair is then one Boolean variable. Each clause is a lemma at whole numbers, and
remembers which, so that a contradiction among the clauses becomes a lemma too.
"""

import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise, permutations
from typing import Any, NamedTuple

import numpy as np

from axioms.algorithms.cores import trimmed_core
from axioms.grounding.expand import negate
from axioms.language.tree import FALSE, Node, constant, formula, join, operands, substitute
from axioms.solvers.sat import PythonSat
from axioms.tactics.welfare.orderings import (
    Lemma,
    Point,
    Terms,
    Theory,
    Trimmed,
    Vector,
    compared,
    relates,
    vector,
    welfare_ordering,
)

Array = Any
Columns = Mapping[Node, Array]
_FUNCTIONS: dict[str, Any] = {
    "and": lambda *parts: reduce(np.logical_and, parts),
    "or": lambda *parts: reduce(np.logical_or, parts),
    "not": np.logical_not,
    "where": np.where,
    "equal": operator.eq,
    "less": operator.lt,
    "at_most": operator.le,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda x, y: x / y if x.dtype == float else Fraction(1) * x / y,
}


def values(root: Node, columns: Columns) -> Array:
    """At many valuations at once. The columns hold Python's exact numbers, or else floats."""
    first = next(iter(columns.values()))

    @cache
    def value(node: Node) -> Array:
        if node.operator == "variable":
            return columns[node]
        if node.operator == "constant":
            number = int(node.value) if node.value == int(node.value) else node.value
            return np.full(len(first), number, bool if node.sort == "formula" else first.dtype)
        return _FUNCTIONS[node.operator](*map(value, node.arguments))

    return value(root)


def grid(levels: int, width: int) -> Array:
    """A row for each way to give that many numbers a value from 1 to `levels`."""
    return np.indices([levels] * width).reshape(width, levels**width).T + 1


def _other_order_type(theory: Theory, ours: Vector, theirs: Vector) -> Node:
    """That the two lists of risks are ordered differently, or one is outside the domain."""
    cases = [negate(theory.in_domain(ours + theirs))]
    for i, j in permutations(range(len(ours)), 2):
        rises = formula("less", ours[i], ours[j])
        cases += [join("and", [rises, negate(formula("less", theirs[i], theirs[j]))])]
        cases += [join("and", [negate(rises), formula("less", theirs[i], theirs[j])])]
    return join("or", cases)


def invariance(theory: Theory, first: int, second: int) -> Node:
    """That two pairs of vectors with the same order type compare alike."""
    x, y, u, v = (vector(name, theory.setting.n) for name in "xyuv")
    before, after = (
        welfare_ordering(Point(first, a), Point(second, b)) for a, b in [(x, y), (u, v)]
    )
    return join("or", [_other_order_type(theory, x + y, u + v), negate(before), after])


class Batch(NamedTuple):
    """Instances of one lemma, with a column of values for each of its variables."""

    clauses: list[list[int]]
    lemma: Lemma
    columns: Columns


class OrderTypes:
    def __init__(self, theory: Theory, invariances: Mapping[tuple[int, int], Lemma]) -> None:
        """`invariances` has a lemma for each pair of hypotheses that is to be compared."""
        self.theory, self.pairs, n = theory, list(invariances), theory.setting.n
        self.invariances, self.of_type = invariances, cache(self._of_type)
        rows = grid(2 * n, 2 * n)
        self._codes, first = np.unique(_code(rows), return_index=True)
        # One pair of vectors of each order type: that in which each risk is its own rank.
        self.examples = 1 + (rows[first, None, :] < rows[first, :, None]).sum(axis=2)
        self.solver, self.batches = PythonSat("cadical195"), list[Batch]()
        x, y = self.examples[:, :n], self.examples[:, n:]
        for a, b in self.pairs:
            self.add_law((a, b), [x, y])

    def variables(self, first: int, x: Array, second: int, y: Array) -> Array:
        """That the first hypothesis with risks x is no worse than the second with risks y."""
        rows = np.concatenate(np.broadcast_arrays(x, y), axis=-1)
        before = self.pairs.index((first, second)) * len(self._codes)
        return 1 + before + np.searchsorted(self._codes, _code(rows))

    def literals(self, literal: Node, columns: Columns) -> Array:
        x, y = compared(literal)
        ours, theirs = (np.stack([columns[r] for r in z.risks], axis=-1) for z in (x, y))
        sign = -1 if literal.operator == "not" else 1
        return sign * self.variables(x.hypothesis, ours, y.hypothesis, theirs)

    def _add(self, lemma: Lemma, columns: Columns, literals: Sequence[Array]) -> None:
        clauses, kept = np.unique(np.stack(literals, axis=1), axis=0, return_index=True)
        self.batches.append(
            Batch(clauses.tolist(), lemma, {x: y[kept] for x, y in columns.items()})
        )
        self.solver.add(self.batches[-1].clauses)

    def add_instances(self, lemma: Lemma, columns: Columns) -> None:
        """The lemma is an "or" of literals and conditions, and matters where the latter fail."""
        whole = {x: column.astype(np.int64) for x, column in columns.items()}
        exact = {x: column.astype(object) for x, column in whole.items()}
        parts = operands("or", lemma.formula)
        excused = values(join("or", (each for each in parts if not relates(each))), exact)
        whole = {x: column[~excused] for x, column in whole.items()}
        self._add(lemma, whole, [self.literals(each, whole) for each in parts if relates(each)])

    def add_law(self, hypotheses: Sequence[int], vectors: Sequence[Array]) -> None:
        """Completeness or transitivity, at each row of the arrays."""
        law = self.theory.law(*hypotheses)
        pairs = zip(law.points, vectors, strict=True)
        columns = {x: rows[:, i] for point, rows in pairs for i, x in enumerate(point.risks)}
        literals = filter(relates, operands("or", law.formula))
        self._add(law, columns, [self.literals(each, columns) for each in literals])

    def add_existence(self, lemma: Lemma) -> None:
        """The lemma is an "or" of cases, each a literal and a condition on its own risks. Whatever
        the witnesses are, they have one of the order types, so all of these are tried. It is left
        out unless it follows, and each condition goes by the order alone."""
        clause: set[int] = set()
        uses: list[tuple[Lemma, Terms]] = [(lemma, {})]
        for case in operands("or", lemma.formula):
            parts = operands("and", case)
            if len(literals := list(filter(relates, parts))) != 1:
                return
            x, y = compared(literal := literals[0])
            risks = x.risks + y.risks
            inside = operands("and", self.theory.in_domain(risks)) if self.theory.positive else ()
            condition = join("and", (z for z in parts if z is not literal and z not in inside))
            own = len(set(risks)) == len(risks) and all(z.operator == "variable" for z in risks)
            complete = set(condition.free) <= set(risks) and set(inside) <= set(parts)
            if not (own and complete and self._goes_by_order(condition, risks)):
                return
            whole = dict(zip(risks, self.examples.T, strict=True))
            met = values(condition, {z: column.astype(object) for z, column in whole.items()})
            clause.update(own := self.literals(literal, whole)[met].tolist())
            uses += (self._as_example(literal, each) for each in own)
        if self.theory.follows(lemma):
            at_examples = Trimmed(join("or", map(self._meaning, sorted(clause))), uses)
            self.batches.append(Batch([sorted(clause)], at_examples, {}))
            self.solver.add([sorted(clause)])

    def _goes_by_order(self, condition: Node, risks: Vector) -> bool:
        """Whether it is the same at all risks of one order type. So it is with "the middle risk
        is lower", even if that is written as the sum less the two ends."""
        ours, theirs = (vector(name, len(risks)) for name in "xu")
        before, after = (
            substitute(condition, dict(zip(risks, x, strict=True))) for x in (ours, theirs)
        )
        cases = [_other_order_type(self.theory, ours, theirs), negate(before), after]
        return self.theory.follows(Lemma(join("or", cases), []))

    def _meaning(self, literal: int) -> Node:
        pair, place = divmod(abs(literal) - 1, len(self._codes))
        risks = tuple(constant(each, "real") for each in self.examples[place].tolist())
        n, (first, second) = self.theory.setting.n, self.pairs[pair]
        atom = welfare_ordering(Point(first, risks[:n]), Point(second, risks[n:]))
        return atom if literal > 0 else negate(atom)

    def _as_example(self, literal: Node, number: int) -> tuple[Lemma, Terms]:
        """That the literal gives the one of this number, if its risks have that order type."""
        x, y = compared(literal)
        own = vector("x", len(x.risks)) + vector("y", len(y.risks))
        return self.of_type(number), dict(zip(own, x.risks + y.risks, strict=True))

    def _of_type(self, literal: int) -> Lemma:
        n, at_example = self.theory.setting.n, self._meaning(literal)
        (first, ours), (second, theirs) = compared(at_example)
        x, y, u, v = (vector(name, n) for name in "xyuv")
        rising = sorted(zip(ours + theirs, x + y, strict=True), key=lambda each: each[0].value)
        chain = (
            formula("equal" if low is high else "less", lower, higher)
            for (low, lower), (high, higher) in pairwise(rising)
        )
        atom = welfare_ordering(Point(first, x), Point(second, y))
        premise = join(
            "and", [self.theory.in_domain(x + y), *chain, atom if literal > 0 else negate(atom)]
        )
        ends = (x + y + ours + theirs) if literal > 0 else (ours + theirs + x + y)
        use = self.invariances[first, second], dict(zip(x + y + u + v, ends, strict=True))
        return Trimmed(join("or", [negate(premise), at_example]), [use])

    def contradiction(self) -> Lemma:
        """From a small set of the clauses, which must have no solution."""
        sources = [(batch, row) for batch in self.batches for row in range(len(batch.clauses))]
        first = len(self.pairs) * len(self._codes) + 1

        def core_of(selectors: list[int]) -> list[int]:
            solver, own = PythonSat("cadical195"), ((x, *sources[x - first]) for x in selectors)
            solver.add([*batch.clauses[row], -selector] for selector, batch, row in own)
            return sorted(solver.core(selectors) or ())

        core = trimmed_core(list(range(first, first + len(sources))), core_of)
        uses: list[tuple[Lemma, Terms]] = []
        for batch, row in (sources[each - first] for each in core):
            terms = {x: constant(int(column[row]), "real") for x, column in batch.columns.items()}
            uses.append((batch.lemma, terms))
            literals = filter(relates, operands("or", batch.lemma.formula)) if terms else ()
            for literal, number in zip(literals, batch.clauses[row], strict=False):
                if (at_numbers := substitute(literal, terms)) is not self._meaning(number):
                    uses.append(self._as_example(at_numbers, number))
        return Trimmed(FALSE, uses)


def _code(rows: Array) -> Array:
    """A number that tells order types apart: each digit counts the entries below one entry."""
    width = rows.shape[-1]
    columns = np.moveaxis(rows, -1, 0).copy()
    digits = ((columns < each).sum(axis=0, dtype=np.int32) for each in columns)
    return reduce(lambda code, digit: code * width + digit, digits)
