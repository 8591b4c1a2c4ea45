"""Functions for proofs: arbitrary ones, sequences by recursion, and witness profiles.

A definition is total, and cannot mention itself except through the previous value of a sequence.
So something always satisfies it, and a proof may use it without assuming anything.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from axioms.errors import InputError
from axioms.language.callbacks import called
from axioms.language.logic import variables
from axioms.language.operators import FOLDS, Operator
from axioms.language.ranges import Range, over_range, with_range
from axioms.language.terms import (
    Environment,
    Hypothesis,
    Integer,
    Natural,
    Number,
    Profile,
    Real,
    Term,
    node_of,
    term_of,
)
from axioms.language.tree import Node, Symbol, bind, constant, formula, join, substitute, variable


def function(name: str, *sorts: type[Term]) -> Callable[..., Any]:
    """An arbitrary function. The last sort is its result's: `function("u", Label, Real)`."""
    if not sorts or sorts[-1].sort in ("natural", "menu"):
        raise InputError(f"{name} needs a kind for its result, other than Natural or Menu")
    parameters = tuple(variable("x", each.sort) for each in sorts[:-1])
    symbol = Symbol(name, parameters)

    def applied(*arguments: object) -> Any:
        nodes = _arguments(name, arguments, parameters)
        return term_of(Node("apply", sorts[-1].sort, nodes, symbol))

    return applied


def sequence(
    name: str,
    sort: type[Real],
    start: Number,
    step: Callable[[Any, Any], Number],
    *,
    of: Iterable[Term] = (),
) -> Callable[..., Any]:
    """The sequence x with x(0) = start and x(t + 1) = step(t, x(t)). Below 0 it is `start`.

    With `of=[f]` it is a family of sequences, and `x(t, g)` is the one with g for the variable f.
    """
    if sort not in (Real, Integer):
        raise InputError(f"the values of {name} must be Real or Integer")
    family = [node_of(each) for each in of]
    if any(each.operator != "variable" for each in family) or len(set(family)) < len(family):
        raise InputError(f"{name}: `of` must list distinct variables")
    (t,), (previous,) = variables(Natural, "t"), variables(sort, "previous")
    following = called(step, [t, previous], "the index, and the value there")
    first, body = node_of(start, sort.sort), node_of(following, sort.sort)
    own = (t.node, previous.node, *family)
    others = [each for each in dict.fromkeys(first.free + body.free) if each not in own]
    symbol = Symbol(name, (*own, *others), body, first)

    def applied(*arguments: object) -> Any:
        nodes = _arguments(name, arguments, [t.node, *family])
        return term_of(Node("apply", sort.sort, [*nodes, *others], symbol))

    return applied


def _arguments(name: str, given: Sequence[object], parameters: Sequence[Node]) -> list[Node]:
    if len(given) != len(parameters):
        raise InputError(f"{name} takes {len(parameters)} arguments, not {len(given)}")
    return [node_of(each, x.sort) for each, x in zip(given, parameters, strict=True)]


def witness_profile(name: str, risk: Callable[[Environment, Hypothesis], Number]) -> Profile:
    """The profile with these risks. It may depend on other variables and other profiles."""
    (i,), (h,) = variables(Environment, "i"), variables(Hypothesis, "h")
    body = node_of(called(risk, [i, h], "an environment and a hypothesis"), "real")
    others = [each for each in body.free if each not in (i.node, h.node)]
    return Profile(Node("apply", "profile", others, Symbol(name, (i.node, h.node, *others), body)))


def defining_equation(node: Node) -> Node | None:
    """What the definition says of this application: a profile's risks, or one step of recursion.

    It gives a power its true value only where the exponent is not negative.
    """
    if node.operator in FOLDS and (ranged := over_range(node)):
        return _over_range(node, *ranged)
    if node.operator in FOLDS and node.arguments[0].sort == "environment":
        return _extreme(node) if node.operator in ("minimum", "maximum") else _one_fewer(node)
    if node.operator == "power":
        base, exponent = node.arguments
        below = node.with_arguments([base, (Integer(exponent) - 1).node])
        return _recursion(node, exponent, constant(1, "integer"), (base.value * Real(below)).node)
    if node.operator != "apply" or node.value.body is None:
        return None
    symbol = node.value
    first, second, *others = symbol.parameters
    if symbol.start is None:
        itself = variable(symbol.name, "profile")
        risks = formula("equal", Node("risk", "real", [itself, first, second]), symbol.body)
        terms = dict(zip([itself, *others], [node, *node.arguments], strict=True))
        return substitute(bind("forall", [first, second], risks), terms)
    index, *rest = node.arguments
    before = (Integer(index) - 1).node
    terms = dict(
        zip(symbol.parameters, [before, node.with_arguments([before, *rest]), *rest], strict=True)
    )
    return _recursion(node, index, substitute(symbol.start, terms), substitute(symbol.body, terms))


def _over_range(node: Node, over: Range, t: Node, term: Node) -> Node:
    """A sum or product is the one without its last term, with that term. An extreme is a bound
    that is attained, unless the range is empty."""
    nonempty = formula("at_most", *over)
    if node.operator in ("minimum", "maximum"):
        sides = (node, term) if node.operator == "minimum" else (term, node)
        bounds = over.binding("forall", t, formula("at_most", *sides))
        attained = over.binding("exists", t, formula("equal", node, term))
        return formula("and", bounds, formula("implies", nonempty, attained))
    shorter = with_range(node, Range(over.low, (Integer(over.high) - 1).node))
    operation: Operator = "add" if node.operator == "sum" else "multiply"
    whole = Node(operation, node.sort, [shorter, substitute(term, {t: over.high})])
    neutral = constant(int(operation == "multiply"), "integer")
    return formula("equal", node, Node("where", node.sort, [nonempty, whole, neutral]))


def _extreme(node: Node) -> Node:
    """There are finitely many environments, and at least one, so the bound is attained."""
    i, term = node.arguments
    j = variable(i.value.name, i.sort)  # unlike i, it cannot be free in the node
    at_j = substitute(term, {i: j})
    bounds = formula("at_most", *((node, at_j) if node.operator == "minimum" else (at_j, node)))
    return join(
        "and", [formula("forall", j, bounds), formula("exists", j, formula("equal", node, at_j))]
    )


def _one_fewer(node: Node) -> Node | None:
    """A sum or product over no environment, over all, or over a set with one named member."""
    i, body = node.arguments
    operation: Operator = "add" if node.operator == "sum" else "multiply"
    neutral = constant(int(operation == "multiply"), "integer")
    if body.operator != "where" or body.arguments[2] is not neutral:
        return None
    within, term, _ = body.arguments
    if within.operator != "member" or within.arguments[0] is not i or i in within.arguments[1].free:
        return None

    def over(members: Node) -> Node:
        return node.with_arguments(
            [i, body.with_arguments([formula("member", i, members), term, neutral])]
        )

    members = within.arguments[1]
    if members.operator == "whole":
        return formula("equal", node, node.with_arguments([i, term]))
    if members.operator == "set" and not members.arguments:
        return formula("equal", node, neutral)
    if members.operator == "set":
        *others, j = members.arguments
        rest = members.with_arguments(others)
    elif members.operator == "union" and members.arguments[1].operator == "set":
        rest, listed = members.arguments
        if not listed.arguments:
            return None
        *others, j = listed.arguments
        rest = members.with_arguments([rest, listed.with_arguments(others)]) if others else rest
    else:
        return None
    one_more = Node(operation, node.sort, [over(rest), substitute(term, {i: j})])
    cases = Node("where", node.sort, [formula("member", j, rest), over(rest), one_more])
    return formula("equal", node, cases)


def _recursion(node: Node, index: Node, start: Node, step: Node) -> Node:
    cases = Node("where", node.sort, [(Integer(index) <= 0).node, start, step])
    return formula("equal", node, cases)
