"""The exact meaning of a formula. Every other reading of the tree is tested against this one."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from axioms.errors import InputError
from axioms.language.linear import Linear, solvable
from axioms.language.tree import COMPARISONS, Node, unbind
from axioms.language.words import words
from axioms.model.setting import Setting, subsets

Values = Mapping[Node, Any]


def _divide(numerator: Any, denominator: Any) -> Any:
    if isinstance(denominator, Linear) or denominator == 0:
        raise InputError("exact evaluation cannot divide by zero or by a quantified real")
    return numerator * Fraction(1, denominator)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "iff": operator.eq,
    "equal": operator.eq,
    "less": operator.lt,
    "at_most": operator.le,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": _divide,
    "power": lambda base, exponent: base ** max(exponent, 0),
    "risk": lambda risks, i, h: risks[i][h],
    "set": lambda *members: frozenset(members),
    "member": lambda member, members: member in members,
    "subset": operator.le,
    "union": operator.or_,
    "difference": operator.sub,
}


@dataclass(frozen=True)
class World:
    """What the quantifiers range over, and the rule that makes the choices."""

    n: int = 0
    hypotheses: Sequence[Any] = ()
    menus: Iterable[frozenset[Any]] = ()
    profiles: Iterable[Any] = ()
    choose: Callable[[Any, Any], frozenset[Any]] = lambda risks, menu: menu

    @staticmethod
    def of(setting: Setting, choose: Callable[..., Any], profiles: Iterable[Any] = ()) -> "World":
        return World(setting.n, range(setting.m), setting.collection, list(profiles), choose)

    def range(self, variable: Node) -> Iterable[Any]:
        ranges = {
            "environment": range(self.n),
            "hypothesis": self.hypotheses,
            "menu": self.menus,
            "profile": self.profiles,
        }
        if variable.sort == "coalition":
            return subsets(self.n, 0, self.n)
        if variable.sort == "hypotheses":
            members = self.hypotheses
            return [
                frozenset(members[h] for h in x) for x in subsets(len(members), 0, len(members))
            ]
        if not ranges.get(variable.sort):
            raise InputError(f"cannot list the values of the {variable.sort} `{words(variable)}`")
        return ranges[variable.sort]

    def value(self, node: Node, values: Values) -> Any:
        name, arguments = node.operator, node.arguments
        if name == "variable":
            return values[node]
        if name == "constant":
            return node.value
        if name in OPERATIONS:
            operands = [self.value(each, values) for each in arguments]
            if name in COMPARISONS and Linear in map(type, operands):
                raise InputError(f"a quantified real must stand in a conjunction: {words(node)}")
            return OPERATIONS[name](*operands)
        match name:
            case "and":
                return all(self.value(each, values) for each in arguments)
            case "or":
                return any(self.value(each, values) for each in arguments)
            case "implies":
                return not self.value(arguments[0], values) or self.value(arguments[1], values)
            case "where":
                return self.value(arguments[1 if self.value(arguments[0], values) else 2], values)
            case "choice":
                return self.choose(*(self.value(each, values) for each in arguments))
            case "whole":
                return frozenset(self.hypotheses if node.sort == "menu" else range(self.n))
            case "exists" if arguments[0].sort == "real":
                return self._has_real_solution(node, values)
            case "forall" | "exists" | "sum":
                cases = (self.value(arguments[1], each) for each in self.cases(node, values))
                return (
                    all(cases)
                    if name == "forall"
                    else any(cases)
                    if name == "exists"
                    else sum(cases)
                )
            case "apply" if node.value.start:
                return self._sequence(node, values)
        raise InputError(f"`{words(node)}` has no exact value; it is for proofs only")

    def cases(self, binder: Node, values: Values) -> Iterator[Values]:
        bound = binder.arguments[0]
        return ({**values, bound: each} for each in self.range(bound))

    def _sequence(self, node: Node, values: Values) -> Any:
        index, *others = (self.value(each, values) for each in node.arguments)
        t, previous, *parameters = node.value.parameters
        fixed = dict(zip(parameters, others, strict=True))
        current = self.value(node.value.start, fixed)
        for step in range(index):
            current = self.value(node.value.body, {**fixed, t: step, previous: current})
        return current

    def _has_real_solution(self, node: Node, values: Values) -> bool:
        unknowns, body = unbind("exists", node)
        outer_unknown = any(isinstance(values[each], Linear) for each in node.free)
        if outer_unknown or any(each.sort != "real" for each in unknowns):
            raise InputError(f"quantify over all the reals together and last: {words(node)}")
        symbolic = {**values, **{each: Linear({each: 1}) for each in unknowns}}
        return solvable(list(self._constraints(body, symbolic)))

    def _constraints(self, node: Node, values: Values) -> Iterator[tuple[Linear, bool]]:
        if node.operator == "and":
            for each in node.arguments:
                yield from self._constraints(each, values)
        elif node.operator == "forall":
            for case in self.cases(node, values):
                yield from self._constraints(node.arguments[1], case)
        elif node.operator == "implies":
            if self.value(node.arguments[0], values):
                yield from self._constraints(node.arguments[1], values)
        elif node.operator in COMPARISONS and node.arguments[0].sort in ("real", "integer"):
            left, right = (self.value(each, values) for each in node.arguments)
            difference = Linear({}) + left - right
            yield difference, node.operator == "less"
            if node.operator == "equal":
                yield difference * -1, False
        elif not self.value(node, values):
            yield Linear({}), True
