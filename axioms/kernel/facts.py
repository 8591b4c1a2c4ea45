"""The rules of proof. A fact is a record of how it was reached, and its formula follows from that
record, so there is nothing to forge. Building one proves nothing: the kernel checks it later.

A fact with free variables holds for all their values.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from axioms.errors import InputError, RejectedError
from axioms.kernel.sorts import fits
from axioms.language.axiom import Axiom
from axioms.language.operators import Operator
from axioms.language.terms import Coalition, Environment, Natural, Real, node_of
from axioms.language.tree import TRUE, Node, bind, formula, given, join, substitute, walk
from axioms.language.words import words


@dataclass(frozen=True, eq=False)
class Obligation:
    """For Z3: `goal` follows from `given`. A negative control of the goal must not."""

    name: str
    given: tuple[Node, ...]
    goal: Node
    wrong_twin: Node | None = None


class Fact:
    """Call a fact to put terms for its leading variables: `transitive(r, g, f, h)`."""

    name: str

    @property
    def formula(self) -> Node:
        raise NotImplementedError

    @property
    def parents(self) -> tuple["Fact", ...]:
        return ()

    @property
    def source(self) -> "Fact":
        """The fact of which this is an instance, or else itself."""
        return self

    def obligations(self) -> Iterator[Obligation]:
        return iter(())

    def __call__(self, *terms: object) -> "Fact":
        return Instantiation(self, terms_for("forall", self.formula, terms))

    def __repr__(self) -> str:
        return f"{self.name}: {words(self.formula)}"


def in_sort(sort: str, term: Node) -> Node:
    """Naturals are the integers from 0, and menus the sets that are on offer."""
    if sort == "natural":
        return formula("at_most", node_of(0), term)
    return formula("offered", term) if sort == "menu" else TRUE


def terms_for(quantifier: Operator, node: Node, terms: Sequence[object]) -> tuple[Node, ...]:
    arguments, rest = [], node
    for term in terms:
        if rest.operator != quantifier:
            raise InputError(f"{len(terms)} terms are too many for `{words(node)}`")
        bound, rest = rest.arguments
        arguments.append(node_of(term, bound.sort))
    return tuple(arguments)


def _opened(quantifier: Operator, node: Node, terms: Sequence[Node]) -> tuple[Node, Node]:
    """That the terms are in their sorts, and the quantifier's body at those terms."""
    conditions, values = [], {}
    for term in terms:
        if node.operator != quantifier or not fits(term.sort, node.arguments[0].sort):
            raise RejectedError(f"`{words(term)}` is put for no variable of its kind")
        bound, node = node.arguments
        conditions.append(in_sort(bound.sort, term))
        values[bound] = term
    return join("and", conditions), substitute(node, values)


def _closed(name: str, bound: Sequence[Node], statement: Node) -> Node:
    if any(each.operator != "variable" for each in bound) or len(set(bound)) < len(bound):
        raise InputError(f"{name}: list distinct variables, not {[words(each) for each in bound]}")
    closed = bind("forall", bound, statement)
    if closed.free:
        raise InputError(f"{name} mentions `{words(closed.free[0])}`, which it does not list")
    return closed


@dataclass(frozen=True, eq=False, repr=False)
class Assumption(Fact):
    axiom: Axiom
    cited: bool

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.axiom.name

    @property
    def formula(self) -> Node:
        return self.axiom.formula


@dataclass(frozen=True, eq=False, repr=False)
class Instantiation(Fact):
    general: Fact
    terms: tuple[Node, ...]

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.general.name

    @cached_property
    def formula(self) -> Node:
        return given(*_opened("forall", self.general.formula, self.terms))

    @property
    def parents(self) -> tuple[Fact, ...]:
        return (self.general,)

    @property
    def source(self) -> Fact:
        return self.general.source


@dataclass(frozen=True, eq=False, repr=False)
class Tautology(Fact):
    quantified: Node
    terms: tuple[Node, ...]
    name = "logic"

    @cached_property
    def formula(self) -> Node:
        universal = self.quantified.operator == "forall"
        condition, body = _opened("forall" if universal else "exists", self.quantified, self.terms)
        sides = (self.quantified, body)
        return given(condition, formula("implies", *(sides if universal else sides[::-1])))


@dataclass(frozen=True, eq=False, repr=False)
class Step(Fact):
    name: str
    variables: tuple[Node, ...]
    statement: Node
    by: tuple[Fact, ...]
    wrong_twin: Node | None

    @cached_property
    def formula(self) -> Node:
        return _closed(self.name, self.variables, self.statement)

    @property
    def parents(self) -> tuple[Fact, ...]:
        return self.by

    def obligations(self) -> Iterator[Obligation]:
        cited = tuple(each.formula for each in self.by)
        yield Obligation(self.name, cited, self.statement, self.wrong_twin)


@dataclass(frozen=True, eq=False, repr=False)
class Induction(Step):
    """On a natural, or on a coalition by adding one environment at a time."""

    base: tuple[Fact, ...]
    on: Node
    adding: Node | None

    @property
    def parents(self) -> tuple[Fact, ...]:
        return self.base + self.by

    def obligations(self) -> Iterator[Obligation]:
        if self.on.operator != "variable":
            raise InputError(f"{self.name}: induction must be on a variable")
        if self.on.sort == "natural" and self.adding is None:
            first, following = node_of(0), (Natural(self.on) + 1).node
        elif self.on.sort == "coalition" and self.adding and self.adding.operator == "variable":
            if self.adding in self.statement.free:
                raise InputError(f"{self.name}: the added environment must be a new variable")
            first = node_of([], "coalition")
            following = (Coalition(self.on) | [Environment(self.adding)]).node
        else:
            raise InputError(f"{self.name}: induct on a Natural, or on a Coalition with `adding`")
        base = tuple(each.formula for each in self.base)
        yield Obligation(f"{self.name} (base)", base, substitute(self.statement, {self.on: first}))
        known = (self.statement, *(each.formula for each in self.by))
        goal = substitute(self.statement, {self.on: following})
        yield Obligation(f"{self.name} (step)", known, goal)


@dataclass(frozen=True, eq=False, repr=False)
class Identity(Fact):
    name: str
    variables: tuple[Node, ...]
    equation: Node

    @cached_property
    def formula(self) -> Node:
        """SymPy cancels k/k and 2^t/2^t freely, so the fact is claimed only where that is right."""
        conditions = []
        for node in walk(self.equation):
            if node.operator == "divide":
                conditions.append((Real(node.arguments[1]) != 0).node)
            elif node.operator == "power":
                conditions.append(in_sort("natural", node.arguments[1]))
        return _closed(self.name, self.variables, given(join("and", conditions), self.equation))


@dataclass(frozen=True, eq=False, repr=False)
class Citation(Fact):
    """Another claim's theorem. Its whole proof is checked again."""

    name: str
    theorem: Fact

    @property
    def formula(self) -> Node:
        return self.theorem.formula

    @property
    def parents(self) -> tuple[Fact, ...]:
        return (self.theorem,)


def ancestry(theorem: Fact) -> list[Fact]:
    """Everything that a fact rests on, each after its own grounds, and last the fact itself."""
    done: dict[Fact, None] = {}
    waiting = [theorem]
    while waiting:
        if missing := [each for each in waiting[-1].parents if each not in done]:
            waiting += reversed(missing)
        else:
            done[waiting.pop()] = None
    return list(done)
