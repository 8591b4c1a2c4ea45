"""Quantifiers and connectives. The connectives accept plain Python values too, so that a rule
written with them both runs on fractions and unfolds into a formula."""

import inspect
from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any, TypeVar

from axioms.errors import InputError
from axioms.language.terms import (
    Coalition,
    Formula,
    Menu,
    Real,
    SetTerm,
    Term,
    node_of,
    number_sort,
    term_of,
)
from axioms.language.tree import MEMBERS, NUMBERS, Node, bind, formula, join, variable

Sort = TypeVar("Sort", bound=Term)
Truth = Formula | bool

ALL_HYPOTHESES = Menu(Node("whole", "menu"))
ALL_ENVIRONMENTS = Coalition(Node("whole", "coalition"))


def variables(sort: type[Sort], names: str) -> tuple[Sort, ...]:
    """Fresh variables: `f, g = variables(Hypothesis, "f g")`."""
    if not (isinstance(sort, type) and issubclass(sort, Term)):
        raise InputError(f"expected a sort such as Hypothesis or Real, not {sort!r}")
    return tuple(sort(variable(name, sort.sort)) for name in names.replace(",", " ").split())


def _bound(over: type[Term] | SetTerm, body: Callable[..., Any]) -> tuple[list[Node], Node, Any]:
    """Fresh variables for the body's parameters, their restriction to `over`, and the body."""
    names = inspect.signature(body).parameters
    if isinstance(over, SetTerm):
        bound = [term_of(variable(name, MEMBERS[over.sort])) for name in names]
        within = join("and", (over.has(each).node for each in bound))
    else:
        bound, within = list(variables(over, " ".join(names))), node_of(True)
    return [each.node for each in bound], within, body(*bound)


def every(over: type[Term] | SetTerm, body: Callable[..., Truth]) -> Formula:
    """For all: `every(Environment, lambda i: ...)`, or over a set, `every(H, lambda f, g: ...)`."""
    bound, within, inside = _bound(over, body)
    if isinstance(over, SetTerm):
        inside = implies(Formula(within), inside)
    return Formula(bind("forall", bound, node_of(inside, "formula")))


def some(over: type[Term] | SetTerm, body: Callable[..., Truth]) -> Formula:
    """There is: the counterpart of `every`."""
    bound, within, inside = _bound(over, body)
    return Formula(bind("exists", bound, join("and", [within, node_of(inside, "formula")])))


def total(over: type[Term] | SetTerm, body: Callable[..., Any]) -> Real:
    """The sum over environments, hypotheses or a set of them. It needs a fixed size."""
    bound, within, inside = _bound(over, body)
    node = node_of(
        where(Formula(within), inside, 0) if isinstance(over, SetTerm) else inside, "real"
    )
    for each in bound:
        if each.sort not in MEMBERS.values():
            raise InputError(f"`total` adds over environments or hypotheses, not sort {each.sort}")
        node = Node("sum", number_sort(node), [each, node])
    return Real(node)


def implies(premise: Truth, conclusion: Truth) -> Formula:
    return Formula(formula("implies", node_of(premise, "formula"), node_of(conclusion, "formula")))


def iff(left: Truth, right: Truth) -> Formula:
    return Formula(formula("iff", node_of(left, "formula"), node_of(right, "formula")))


def distinct(*terms: Term) -> Formula:
    return Formula(join("and", ((left != right).node for left, right in combinations(terms, 2))))


def all_of(parts: Iterable[Truth]) -> Any:
    return _joined("and", parts)


def any_of(parts: Iterable[Truth]) -> Any:
    return _joined("or", parts)


def _joined(operator: str, parts: Iterable[Truth]) -> Truth:
    node = join(operator, (node_of(part, "formula") for part in parts))
    return bool(node.value) if node.operator == "constant" else Formula(node)


def where(condition: Truth, then: Any, otherwise: Any) -> Any:
    """`then` if the condition holds, else `otherwise`."""
    if isinstance(condition, bool):
        return then if condition else otherwise
    first = node_of(then)
    second = node_of(otherwise, "real" if first.sort in NUMBERS else first.sort)
    if first.sort in MEMBERS:
        raise InputError("`where` cannot give a set: put it around the whole statement")
    sort = number_sort(first, second) if first.sort in NUMBERS else first.sort
    return term_of(Node("where", sort, [node_of(condition, "formula"), first, second]))
