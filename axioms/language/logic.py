"""Quantifiers and connectives. The connectives accept plain Python values too, so that a rule
written with them both runs on fractions and unfolds into a formula."""

from collections.abc import Callable, Collection, Iterable
from functools import wraps
from itertools import combinations
from typing import Any, TypeVar, cast

from axioms.errors import InputError
from axioms.language.callbacks import called, open_parameters
from axioms.language.electorates import for_all, rows_left
from axioms.language.operators import FOLDS, Fold, Operator
from axioms.language.ranges import WHOLE, Range, entrywise_indices, is_index_set
from axioms.language.terms import (
    Coalition,
    Formula,
    Integer,
    Menu,
    Number,
    Real,
    SetTerm,
    Term,
    a_kind,
    node_of,
    number_sort,
    term_of,
)
from axioms.language.tree import (
    MEMBERS,
    NUMBERS,
    TRUE,
    Node,
    bind,
    formula,
    join,
    substitute,
    variable,
)

Sort = TypeVar("Sort", bound=Term)
Truth = Formula | bool
# What a variable ranges over: a sort, a set, a listed set such as {f, g}, or `between(a, b)`.
Over = type[Term] | SetTerm | Collection[Term] | Range
Body = Callable[..., Any] | None

ALL_HYPOTHESES = Menu(Node("whole", "menu"))
ALL_ENVIRONMENTS = Coalition(Node("whole", "coalition"))


def variables(sort: type[Sort], names: str) -> tuple[Sort, ...]:
    """Fresh variables: `f, g = variables(Hypothesis, "f g")`."""
    if not (isinstance(sort, type) and issubclass(sort, Term)):
        raise InputError(f"expected a kind such as Hypothesis or Real, not {sort!r}")
    return tuple(sort(variable(name, sort.sort)) for name in names.replace(",", " ").split())


def _range(over: object) -> type[Term] | SetTerm:
    if isinstance(over, type | SetTerm):
        return over
    members = over if isinstance(over, set | frozenset | list | tuple) else ()
    sorts = {each.sort if isinstance(each, Term) else None for each in members}
    for sort in ("hypotheses", "coalition"):
        if sorts == {MEMBERS[sort]}:
            listed: SetTerm = term_of(node_of(over, sort))
            return listed
    raise InputError(
        "a variable ranges over a kind such as Hypothesis, a set such as H, some listed hypotheses "
        f"or environments such as {{f, g}}, or between(1, T), and not over {over!r:.80}"
    )


def _bound(over: type[Term] | SetTerm, body: Callable[..., Any]) -> tuple[list[Node], Node, Any]:
    """Fresh variables for the body's parameters, their restriction to `over`, and the body."""
    if not (parameters := open_parameters(body)):
        raise InputError(
            "the function has no parameter left to be the variable: one with a default, as in "
            "`lambda i=i:`, is that value"
        )
    names = [each.name for each in parameters]
    if isinstance(over, SetTerm):
        bound = [term_of(variable(name, MEMBERS[over.sort])) for name in names]
        within = join("and", (over.has(each).node for each in bound))
    else:
        bound, within = list(variables(over, " ".join(names))), node_of(True)
    for parameter, each in zip(parameters, bound, strict=True):
        stated = parameter.annotation
        if isinstance(stated, type) and issubclass(stated, Term) and not _is_of(each, stated):
            raise InputError(
                f"`{each}` is annotated as {stated.__name__}, but its quantifier makes it "
                f"{a_kind(each.sort)}: give it a quantifier of its own"
            )
    return [each.node for each in bound], within, called(body, bound)


def _is_of(term: Term, sort: type[Term]) -> bool:
    return isinstance(term, sort) or term.sort == sort.sort or {term.sort, sort.sort} <= set(WHOLE)


def between(low: Number, high: Number) -> Range:
    """The whole numbers from `low` to `high`, both included, to sum or quantify over."""
    for each in (low, high):
        if node_of(each, "real").sort not in WHOLE or entrywise_indices(node_of(each)):
            raise InputError(
                f"the ends of `between` are whole numbers, and `{each}` may not be one: declare "
                "it Natural, or round it with floor or ceil"
            )
    return Range(node_of(low), node_of(high))


def _in_a_lemma(operator: Operator, over: object, body: Body) -> Any:
    """The binder over `between(a, b)` or, with no body, over the entries of a vector."""
    sort = "real" if operator in FOLDS else "formula"
    if isinstance(over, Range) and body:
        bound, _, inside = _bound(Integer, body)
        node = node_of(inside, sort)
        for each in reversed(bound):
            node = over.binding(operator, each, node)
        # A product is reasoned about through its logarithm, so even a factorial is a real.
        return term_of(Node(operator, sort, node.arguments) if operator == "product" else node)
    if not (isinstance(over, Term) and (indices := entrywise_indices(over.node))):
        raise InputError(
            f"`{over!r:.80}` is no vector, so a function must say what to take for each member, as "
            "in total(between(1, T), lambda t: h[t])"
        )
    if indices[1:]:
        raise InputError(
            f"`{over}` mixes vectors over different index sets: give each index a name, as in "
            "total(Arm, lambda a: x[a])"
        )
    node, index_set = node_of(over, sort), indices[0].sort
    i = variable("i" if index_set == "environment" else index_set[0], index_set)
    result = number_sort(node) if operator in FOLDS else sort
    return term_of(Node(operator, result, [i, substitute(node, {indices[0]: i})]))


def every(over: Over | Formula, body: Body = None) -> Formula:
    """For all: `every(Environment, lambda i: ...)`, or over a set, `every(H, lambda f, g: ...)`,
    or over the entries of a vector, `every(x >= 0)`."""
    if body is None or isinstance(over, Range):
        return Formula(_in_a_lemma("forall", over, body).node)
    bound, within, inside = _bound(over := _range(over), body)
    if isinstance(over, SetTerm):
        inside = implies(Formula(within), inside)
    return Formula(for_all(bound, node_of(inside, "formula")))


def some(over: Over | Formula, body: Body = None) -> Formula:
    """There is: the counterpart of `every`."""
    if body is None or isinstance(over, Range):
        return Formula(_in_a_lemma("exists", over, body).node)
    bound, within, inside = _bound(_range(over), body)
    stated = node_of(inside, "formula")
    return Formula(bind("exists", bound, join("and", [within, rows_left(bound, stated), stated])))


def total(over: Over | Real, body: Body = None) -> Real:
    """The sum over environments, hypotheses, a set of them, `between(a, b)` or a vector."""
    if body is None or isinstance(over, Range):
        return Real(_in_a_lemma("sum", over, body).node)
    return _folded("sum", _each_once(over), body, lambda _: 0)


def count_of(over: Over | Formula, body: Body = None) -> Real:
    """As `total`, for how many of them the statement holds."""
    if body is None:
        return total(where(Formula(node_of(over, "formula")), 1, 0))
    counted = wraps(body)(lambda *x, **named: where(body(*x, **named), 1, 0))
    return total(cast(Over, over), counted)


def product_of(over: Over | Real, body: Body = None) -> Real:
    """As `total`, for the product."""
    if body is None or isinstance(over, Range):
        return Real(_in_a_lemma("product", over, body).node)
    return _folded("product", _each_once(over), body, lambda _: 1)


def minimum_of(over: Over | Real, body: Body = None) -> Real:
    """As `total`, for the least value. A set must be a menu, a choice or a listed one."""
    if body is None or isinstance(over, Range):
        return Real(_in_a_lemma("minimum", over, body).node)
    within = _nonempty(over)
    return _folded("minimum", within, body, lambda sort: _folded("maximum", sort, body, None))


def maximum_of(over: Over | Real, body: Body = None) -> Real:
    """As `minimum_of`, for the greatest value."""
    if body is None or isinstance(over, Range):
        return Real(_in_a_lemma("maximum", over, body).node)
    within = _nonempty(over)
    return _folded("maximum", within, body, lambda sort: _folded("minimum", sort, body, None))


def _each_once(over: object) -> type[Term] | SetTerm:
    if isinstance(over, list | tuple):
        raise InputError(
            f"two members of the list {over!r:.80} may be equal: write a set, such as {{f, g}}, to "
            "count them once, or add or multiply the terms to count them twice"
        )
    return _range(over)


def _nonempty(over: object) -> type[Term] | SetTerm:
    over, nonempty = _range(over), ("whole", "choice", "set")
    if isinstance(over, SetTerm) and over.sort != "menu" and over.node.operator not in nonempty:
        raise InputError(
            f"`{over}` may be empty, and then has no least or greatest value: use `every` or `some`"
        )
    return over


def _folded(
    operator: Fold,
    over: type[Term] | SetTerm,
    body: Callable[..., Any],
    idle: Callable[[type[Term]], Number] | None,
) -> Real:
    """`idle` gives, for the members' sort, what stands in for one outside the set."""
    bound, within, inside = _bound(over, body)
    for each in bound:
        if each.sort != "hypothesis" and not is_index_set(each.sort):
            raise InputError(
                f"a {operator} goes over environments or hypotheses, not {each.sort}. In a lemma "
                "it may also go over between(a, b), or over a set that index_set made"
            )
    if isinstance(over, SetTerm) and idle:
        inside = where(Formula(within), inside, idle(type(term_of(bound[0]))))
    node = node_of(inside, "real")
    if (left := rows_left(bound, node)) is not TRUE:
        if operator not in ("sum", "product") or not idle:
            raise InputError(
                f"a {operator} cannot skip the values that leave a table no row: use every or some"
            )
        node = node_of(where(Formula(left), inside, idle(type(term_of(bound[0])))))
    for each in bound:
        node = Node(operator, number_sort(node), [each, node])
    return Real(node)


def implies(premise: Truth, conclusion: Truth) -> Formula:
    return Formula(formula("implies", node_of(premise, "formula"), node_of(conclusion, "formula")))


def iff(left: Truth, right: Truth) -> Formula:
    return Formula(formula("iff", node_of(left, "formula"), node_of(right, "formula")))


def distinct(*terms: Term) -> Formula:
    if len(terms) == 1 and isinstance(terms[0], Iterable):
        raise InputError("`distinct` takes the terms themselves: write distinct(f, g, h)")
    return Formula(join("and", ((left != right).node for left, right in combinations(terms, 2))))


def all_of(parts: Iterable[Truth]) -> Any:
    return _joined("and", parts)


def any_of(parts: Iterable[Truth]) -> Any:
    return _joined("or", parts)


def _joined(operator: Operator, parts: Iterable[Truth]) -> Truth:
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
    if "only" in (first.operator, second.operator):
        raise InputError("`where` cannot give part of a profile: put it around the whole statement")
    sort = number_sort(first, second) if first.sort in NUMBERS else first.sort
    return term_of(Node("where", sort, [node_of(condition, "formula"), first, second]))
