"""The exact meaning of a formula. Every other reading of the tree is tested against this one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any, assert_never

from axioms.algorithms.fourier_motzkin import solvable
from axioms.algorithms.polynomials import ZERO, Polynomial
from axioms.errors import InputError, TooLargeError
from axioms.language.operators import COMPARISONS
from axioms.language.tree import Node, unbind
from axioms.language.words import words
from axioms.model.setting import Setting, subsets

Values = Mapping[Node, Any]
MOST_EXPONENT = 10_000_000
MOST_IN_COALITIONS = 16


def _divided(numerator: Any, denominator: Any) -> Any:
    if isinstance(denominator, Polynomial) or denominator == 0:
        raise InputError("exact evaluation cannot divide by zero or by a quantified real")
    return numerator * Fraction(1, denominator)


def _raised(base: int, exponent: Any) -> int | Fraction:
    if isinstance(exponent, Polynomial) or exponent.denominator != 1:
        raise InputError("exact evaluation needs a whole number for an exponent")
    if abs(exponent) > MOST_EXPONENT:
        raise TooLargeError(f"an exponent is past the limit of {MOST_EXPONENT:,}")
    size: int = base ** abs(int(exponent))
    return size if exponent >= 0 else Fraction(1, size)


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
            if self.n > MOST_IN_COALITIONS:
                raise TooLargeError(
                    f"`{words(variable)}` goes over all coalitions, which is past the limit of "
                    f"{MOST_IN_COALITIONS} environments"
                )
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
        name, arguments, value = node.operator, node.arguments, self.value
        match name:
            case "variable":
                return values[node]
            case "constant":
                return node.value
            case "risk":
                r, i, h = arguments
                return value(r, values)[value(i, values)][value(h, values)]
            case "only":
                risks = value(arguments[0], values)
                return tuple(risks[i] for i in sorted(value(arguments[1], values)))
            case "equal" | "less" | "at_most":
                left, right = value(arguments[0], values), value(arguments[1], values)
                if isinstance(left, Polynomial) or isinstance(right, Polynomial):
                    raise InputError(
                        f"conditions on a quantified real may be joined only by &: {words(node)}"
                    )
                return (
                    left == right
                    if name == "equal"
                    else left < right
                    if name == "less"
                    else left <= right
                )
            case "and":
                return all(value(each, values) for each in arguments)
            case "or":
                return any(value(each, values) for each in arguments)
            case "not":
                return not value(arguments[0], values)
            case "implies":
                return not value(arguments[0], values) or value(arguments[1], values)
            case "iff":
                return value(arguments[0], values) == value(arguments[1], values)
            case "where":
                return value(arguments[1 if value(arguments[0], values) else 2], values)
            case "member":
                return value(arguments[0], values) in value(arguments[1], values)
            case "subset":
                return value(arguments[0], values) <= value(arguments[1], values)
            case "choice":
                return self.choose(value(arguments[0], values), value(arguments[1], values))
            case "set":
                return frozenset(value(each, values) for each in arguments)
            case "whole":
                return frozenset(range(self.n) if node.sort == "coalition" else self.hypotheses)
            case "union":
                return value(arguments[0], values) | value(arguments[1], values)
            case "difference":
                return value(arguments[0], values) - value(arguments[1], values)
            case "forall":
                return all(self._each(node, values))
            case "exists":
                if arguments[0].sort == "real":
                    return solvable(self.constraints_on_reals(node, values))
                return any(self._each(node, values))
            case "add":
                return value(arguments[0], values) + value(arguments[1], values)
            case "subtract":
                return value(arguments[0], values) - value(arguments[1], values)
            case "multiply":
                return value(arguments[0], values) * value(arguments[1], values)
            case "divide":
                return _divided(value(arguments[0], values), value(arguments[1], values))
            case "power":
                return _raised(value(arguments[0], values), value(arguments[1], values))
            case "sum":
                return sum(self._each(node, values))
            case "product":
                return prod(self._each(node, values))
            case "minimum" | "maximum":
                numbers = list(self._each(node, values))
                if Polynomial in map(type, numbers):
                    raise InputError(f"a quantified real cannot stand within {words(node)}")
                return min(numbers) if name == "minimum" else max(numbers)
            case "apply" | "offered":
                if name == "apply" and node.value.start:
                    return self._sequence(node, values)
                raise InputError(f"`{words(node)}` has no exact value; it is for proofs only")
            case _:
                assert_never(name)

    def _each(self, binder: Node, values: Values) -> Iterator[Any]:
        return (self.value(binder.arguments[1], case) for case in self.cases(binder, values))

    def cases(self, binder: Node, values: Values) -> Iterator[Values]:
        bound = binder.arguments[0]
        return ({**values, bound: each} for each in self.range(bound))

    def _sequence(self, node: Node, values: Values) -> Any:
        index, *others = (self.value(each, values) for each in node.arguments)
        if index.denominator != 1:
            raise InputError(f"`{words(node)}` has no value at {index}, which is not whole")
        t, previous, *parameters = node.value.parameters
        fixed = dict(zip(parameters, others, strict=True))
        current = self.value(node.value.start, fixed)
        for step in range(int(index)):
            current = self.value(node.value.body, {**fixed, t: step, previous: current})
        return current

    def constraints_on_reals(self, node: Node, values: Values) -> list[tuple[Polynomial, bool]]:
        unknowns, body = unbind("exists", node)
        outer_unknown = any(isinstance(values[each], Polynomial) for each in node.free)
        if outer_unknown or any(each.sort != "real" for each in unknowns):
            raise InputError(f"quantify over all the reals together and last: {words(node)}")
        symbolic = {**values, **{each: Polynomial.of(each) for each in unknowns}}
        return list(self._constraints(body, symbolic))

    def _constraints(self, node: Node, values: Values) -> Iterator[tuple[Polynomial, bool]]:
        if node.operator == "and":
            for each in node.arguments:
                yield from self._constraints(each, values)
        elif node.operator == "forall":
            for case in self.cases(node, values):
                yield from self._constraints(node.arguments[1], case)
        elif node.operator == "exists" and node.arguments[0].sort == "real":
            # Each copy of it, as under "for every environment", is an unknown of its own.
            bound, body = node.arguments
            yield from self._constraints(body, {**values, bound: Polynomial.of(object())})
        elif node.operator == "implies":
            if self.value(node.arguments[0], values):
                yield from self._constraints(node.arguments[1], values)
        elif node.operator in COMPARISONS and node.arguments[0].sort in ("real", "integer"):
            left, right = (self.value(each, values) for each in node.arguments)
            difference = ZERO + left - right
            if not difference.is_linear:
                raise InputError("exact evaluation cannot multiply one quantified real by another")
            yield difference, node.operator == "less"
            if node.operator == "equal":
                yield difference * -1, False
        elif not self.value(node, values):
            yield ZERO, True
