"""Formulas with nothing left implicit, so that each node is one Lean term.

Connectives become binary, a quantifier gets its guard, and all arithmetic is on reals. An integer
is an `Int` only as an argument or under a cast, so no subtraction or division is ever truncated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations
from typing import assert_never

from axioms.errors import InputError
from axioms.grounding.expand import negate
from axioms.language.operators import BINDERS, Fold, Operator
from axioms.language.ranges import over_range
from axioms.language.symbols import AXIS
from axioms.language.tree import (
    FALSE,
    MEMBERS,
    NUMBERS,
    TRUE,
    Node,
    Symbol,
    constant,
    denied,
    formula,
    substitute,
    variable,
)
from axioms.language.words import words
from axioms.model.setting import Setting
from axioms.tactics.table_profiles import picked


class NotExportedError(InputError):
    """Why a proof cannot be written in Lean."""


LONGEST_CHAIN = 8
CAST = Symbol("cast", (variable("x", "integer"),))


def kind(sort: str) -> str:
    """Sorts of one kind are one type in Lean, and a guard tells them apart."""
    return {"natural": "integer", "menu": "hypotheses"}.get(sort, sort)


def number(value: int) -> Node:
    return constant(value, "real")


def cast(term: Node) -> Node:
    """The term as a real if it is an integer, and otherwise the term itself."""
    return Node("apply", "real", [term], CAST) if kind(term.sort) == "integer" else term


def equal(left: Node, right: Node) -> Node:
    """Integers are compared as reals."""
    return formula("equal", cast(left), cast(right))


def integer(operator: Operator, left: Node, right: Node | int) -> Node:
    second = right if isinstance(right, Node) else constant(right, "integer")
    return Node(operator, "integer", [left, second])


def natural(term: Node) -> Node:
    return formula("at_most", number(0), cast(term))


def nested(operator: Operator, parts: Sequence[Node]) -> Node:
    if not parts:
        return TRUE if operator == "and" else FALSE
    return reduce(lambda rest, first: formula(operator, first, rest), reversed(parts))


def _balanced(operator: Operator, parts: Sequence[Node]) -> Node:
    """A long chain would be too deep to walk, and slow to take apart."""
    if len(parts) <= LONGEST_CHAIN:
        return nested(operator, parts)
    halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    return formula(operator, *(_balanced(operator, each) for each in halves))


def _is_a_denied_order(node: Node) -> bool:
    return node.operator == "not" and node.arguments[0].operator in ("less", "at_most")


def pushed(term: Node) -> Node:
    """An integer term as a real, with the casts at its leaves."""
    if term.operator == "constant":
        return number(term.value)
    if term.operator in ("add", "subtract", "multiply", "where"):
        parts = (each if each.sort == "formula" else pushed(each) for each in term.arguments)
        return Node(term.operator, "real", parts)
    return cast(term)


@dataclass(frozen=True)
class Lowering:
    """With a `setting` the sizes are fixed. Without one they are arbitrary."""

    setting: Setting | None = None

    def values(self, sort: str) -> list[Node]:
        """All of the sort, if it is the environments, hypotheses or their sets at a fixed size."""
        if sort in MEMBERS and (members := self.values(MEMBERS[sort])):
            chosen = (x for size in range(len(members) + 1) for x in combinations(members, size))
            return [Node("set", kind(sort), each) for each in chosen]
        sizes = (
            {"environment": self.setting.n, "hypothesis": self.setting.m} if self.setting else {}
        )
        return [constant(each, sort) for each in range(sizes.get(sort, 0))]

    def guard(self, sort: str, term: Node) -> Node | None:
        if sort == "natural":
            return formula("at_most", number(0), cast(term))
        return formula("offered", term) if sort == "menu" else None

    def bound(self, quantifier: Operator, variables: Sequence[Node], body: Node) -> Node:
        for each in reversed(variables):
            if guard := self.guard(each.sort, each):
                body = formula("implies" if quantifier == "forall" else "and", guard, body)
            body = formula(quantifier, each, body)
        return body

    def at_sort(self, node: Node, sort: str) -> Node:
        return self.integer(node) if kind(sort) == "integer" else self(node)

    def integer(self, node: Node) -> Node:
        """An integer term as an `Int`."""
        if node.operator == "constant":
            return constant(int(node.value), "integer")
        if node.operator in ("add", "subtract", "multiply", "power", "where"):
            parts = (self(x) if x.sort == "formula" else self.integer(x) for x in node.arguments)
            return Node(node.operator, "integer", parts)
        if node.operator in BINDERS:
            raise NotExportedError(f"`{words(node)}` stands where an integer must")
        return self._applied(node) if node.operator == "apply" else node

    @cache  # noqa: B019 (it lives as long as the export)
    def __call__(self, node: Node) -> Node:
        name, arguments = node.operator, node.arguments
        match name:
            case "variable":
                return cast(node)
            case "constant" if node.sort in NUMBERS:
                top, bottom = map(number, Fraction(node.value).as_integer_ratio())
                return top if bottom.value == 1 else Node("divide", "real", [top, bottom])
            case "constant":
                return node
            case "power":
                return cast(self.integer(node))
            case "apply" if node.value is AXIS and self.setting:
                return picked(self(arguments[0]), list(map(number, range(self.setting.m))))
            case "apply":
                return cast(self._applied(node))
            case "and" | "or":
                return _balanced(name, list(map(self, arguments)))
            case "where" if node.sort == "formula":
                test, then, otherwise = map(self, arguments)
                ways = formula("implies", test, then), formula("implies", denied(test), otherwise)
                return formula("and", *ways)
            case "where" if _is_a_denied_order(arguments[0]):
                # As a proof at one size has it, so that the two are one term.
                return self(
                    node.with_arguments([negate(arguments[0].arguments[0]), *arguments[1:]])
                )
            case "forall" | "exists":
                return self.bound(name, arguments[:1], self(arguments[1]))
            case "sum" | "product" | "minimum" | "maximum":
                if self.setting:
                    return self._written_out(name, *arguments)
                if over_range(node):
                    raise NotExportedError(f"`{words(node)}` goes over a vector or a range")
                if arguments[0].sort != "environment":
                    raise NotExportedError(f"`{words(node)}` goes over hypotheses")
                return Node(name, "real", [arguments[0], self(arguments[1])])
            case "only":
                raise NotExportedError(f"`{words(node)}` changes the number of environments")
            case (
                ("not" | "implies" | "iff" | "equal" | "less" | "at_most" | "member" | "subset")
                | ("add" | "subtract" | "multiply" | "divide" | "where" | "risk" | "offered")
                | ("set" | "whole" | "choice" | "union" | "difference")
            ):
                sort = "real" if node.sort in NUMBERS else kind(node.sort)
                return Node(name, sort, map(self, arguments))
            case _:
                assert_never(name)

    def _written_out(self, fold: Fold, bound: Node, body: Node) -> Node:
        def both(x: Node, y: Node) -> Node:
            if fold in ("sum", "product"):
                return Node("add" if fold == "sum" else "multiply", "real", [x, y])
            branches = [x, y] if fold == "minimum" else [y, x]
            return Node("where", "real", [formula("at_most", x, y), *branches])

        return reduce(both, (substitute(self(body), {bound: x}) for x in self.values(bound.sort)))

    def _applied(self, node: Node) -> Node:
        pairs = zip(node.arguments, node.value.applied_to, strict=True)
        return node.with_arguments(self.at_sort(each, x.sort) for each, x in pairs)


@cache
def placeholder(name: str, place: int | None, sort: str) -> Node:
    return variable(name if place is None else f"{name}{place}", sort)


@cache
def shape(root: Node) -> tuple[Node, tuple[Node, ...]]:
    """The node as a function of terms: a body with placeholders, and the terms that fill them.

    A quantified formula is so a relation between the largest terms in it that it does not bind.
    """
    terms: list[Node] = []

    def visit(node: Node, bound: dict[Node, Node], depth: int) -> Node:
        if node in bound:
            return bound[node]
        if node is not root and node.sort != "formula" and not any(x in bound for x in node.free):
            terms.append(node)
            return placeholder("a", len(terms) - 1, kind(node.sort))
        if node.operator in BINDERS:
            own = node.arguments[0]
            bound, depth = {**bound, own: placeholder("x", depth, own.sort)}, depth + 1
        return node.with_arguments([visit(each, bound, depth) for each in node.arguments])

    return visit(root, {}, 0), tuple(terms)
