"""Axioms taken apart by the order of their quantifiers. Names play no part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from axioms.grounding.expand import DUAL
from axioms.kernel.facts import Fact, Instantiation, Tautology
from axioms.language.domains import restricted
from axioms.language.operators import FOLDS, Operator
from axioms.language.tree import Node, bind, denied, formula, join, walk
from axioms.model.setting import Setting
from axioms.tactics.interface import ObstacleError

Prefix = tuple[tuple[Operator, Node], ...]


@dataclass(frozen=True)
class Conjunct:
    """For all `every`, there are `some` at which the body holds. It binds no profile.

    A part with no `some` is universal. `named` are the environments and hypotheses that the whole
    axiom says exist; a part that has them is no fact, and stands as a premise.
    """

    name: str
    every: tuple[Node, ...]
    some: tuple[Node, ...]
    body: Node
    named: tuple[Node, ...] = ()
    fact: Fact | None = None

    def of_sort(self, sort: str) -> list[Node]:
        return [each for each in self.every + self.some if each.sort == sort]

    def statement(self, setting: Setting) -> Node:
        return restricted(bind("forall", self.every, bind("exists", self.some, self.body)), setting)

    def instance(self, terms: Sequence[Node], setting: Setting) -> Fact:
        if self.fact:
            return Instantiation(self.fact, tuple(terms))
        return Tautology(self.statement(setting), tuple(terms))


def require_statable(name: str, axiom: Node) -> None:
    """That the kernel can read it with the sizes left open."""
    for fold in (each for each in walk(axiom) if each.operator in FOLDS):
        if fold.arguments[0].sort != "environment":
            raise ObstacleError(
                f"{name} takes a {fold.operator} over the hypotheses, which a proof for all sizes "
                "cannot do. Try stating it with `every` and `some`"
            )


def conjuncts_of(name: str, axiom: Node) -> list[Conjunct]:
    if any(x.operator == "equal" and x.arguments[0].sort == "profile" for x in walk(axiom)):
        raise ObstacleError(f"{name} says that two profiles are equal. Try comparing their risks")
    return [_classified(name, *each) for each in _prenex(name, axiom, True)]


def _prenex(name: str, node: Node, positive: bool) -> Iterator[tuple[Prefix, Node]]:
    """Conjuncts, each with the quantifiers over profiles moved to the front."""
    operator, arguments = node.operator, node.arguments
    if operator == "not":
        yield from _prenex(name, arguments[0], not positive)
    elif operator in ("forall", "exists"):
        quantifier = operator if positive else DUAL[operator]
        for prefix, body in _prenex(name, arguments[1], positive):
            yield ((quantifier, arguments[0]), *prefix), body
    elif not node.binds_profile:
        yield (), node if positive else denied(node)
    elif operator == "implies":
        yield from _prenex(name, formula("or", denied(arguments[0]), arguments[1]), positive)
    elif operator == ("and" if positive else "or"):
        for each in arguments:
            yield from _prenex(name, each, positive)
    elif operator in ("and", "or") and sum(each.binds_profile for each in arguments) == 1:
        (inner,) = (each for each in arguments if each.binds_profile)
        others = [x if positive else denied(x) for x in arguments if x is not inner]
        for prefix, body in _prenex(name, inner, positive):
            yield prefix, join("or", [*others, body])
    else:
        raise ObstacleError(
            f'{name} has an "or" between statements about profiles. Try each of them on its own'
        )


def _classified(name: str, prefix: Prefix, body: Node) -> Conjunct:
    rest = list(prefix)

    def run(quantifier: Operator, *sorts: str) -> tuple[Node, ...]:
        found = []
        while rest and rest[0][0] == quantifier and (not sorts or rest[0][1].sort in sorts):
            found.append(rest.pop(0)[1])
        return tuple(found)

    existential = any(q == "exists" and x.sort == "profile" for q, x in prefix)
    named = () if existential else run("exists", "environment", "hypothesis")
    every = run("forall")
    some = run("exists", "profile", "hypothesis") if existential else ()
    for quantifier, bound in reversed(rest):
        body = formula(quantifier, bound, body)
    part = Conjunct(name, every, some, body, named)
    sorts = [each.sort for each in every]
    fits = sorts == ["environment"] or set(sorts) <= {"hypothesis"}
    if body.binds_profile or (existential and not (fits and len(part.of_sort("profile")) == 1)):
        raise ObstacleError(
            f"{name} asks for several profiles, or for one that depends on another. Try an axiom "
            "that asks for one profile, as `onto` and `non-dictatorship` do"
        )
    return part
