"""An axiom: a named, closed formula."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from inspect import Parameter
from itertools import permutations, product
from math import factorial, prod

from axioms.errors import InputError, TooLargeError
from axioms.language.callbacks import called, open_parameters
from axioms.language.declarations import declared
from axioms.language.electorates import for_all, profile_quantifiers, where_cases_are_left
from axioms.language.logic import variables
from axioms.language.terms import Formula, Term, node_of
from axioms.language.tree import Node, bind, digest, spelling, unbind, walk
from axioms.language.words import words
from axioms.model.setting import Setting

# Most of what reads a formula recurses, and meets a shared part once for each use of it.
MOST_DEPTH, MOST_PARTS = 200, 100_000
_FLATTER = "use every, some or total in place of a long Python loop"


@dataclass(frozen=True)
class Axiom:
    name: str
    formula: Node
    description: str = ""
    aliases: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"{self.name}: {words(self.formula)}"

    @property
    def statement(self) -> Formula:
        """The axiom as a formula, for use inside another."""
        return Formula(self.formula)

    @cached_property
    def digest(self) -> str:
        return digest(spelling(self.formula))

    @property
    def speaks_of_risks(self) -> bool:
        parts = walk(self.formula)
        return any(x.operator in ("risk", "only") or x.sort == "environment" for x in parts)

    @cached_property
    def operators(self) -> frozenset[str]:
        return frozenset(each.operator for each in walk(self.formula))

    @cached_property
    def reads_full_menu(self) -> bool:
        choices = (each for each in walk(self.formula) if each.operator == "choice")
        return any(each.arguments[1].operator == "whole" for each in choices)

    @property
    def varies_electorate(self) -> bool:
        return "only" in self.operators

    @cached_property
    def splits_electorate(self) -> bool:
        variables = (each for each in walk(self.formula) if each.operator == "variable")
        return self.varies_electorate and any(each.sort == "coalition" for each in variables)

    @cached_property
    def relates_profiles(self) -> bool:
        return any(sum(x.sort == "profile" for x in each.free) > 1 for each in walk(self.formula))

    @cached_property
    def asks_for_a_profile(self) -> bool:
        return "exists" in profile_quantifiers(self.formula, True)

    def stated_at(self, setting: Setting) -> list[Setting]:
        """It holds in the setting if it does at each of these fixed sizes."""
        return [setting.at(n) for n in ([setting.n] if self.asks_for_a_profile else setting.sizes)]

    def asked_in(self, setting: Setting) -> Setting:
        """The setting in which it has a meaning."""
        return replace(setting, varying=True) if self.varies_electorate else setting

    @cached_property
    def structure(self) -> str:
        """Equal for axioms that differ only in names, or in the order of parameters or operands."""
        bound, body = unbind("forall", self.formula)
        sorts = sorted({each.sort for each in bound})
        alike = [[each for each in bound if each.sort == sort] for sort in sorts]
        few = prod(factorial(len(each)) for each in alike) <= 120
        orders = product(*(permutations(each) if few else [tuple(each)] for each in alike))
        return min(spelling(bind("forall", sum(x, ()), body), ordered=False) for x in orders)


def among(axioms: Iterable[Axiom], *wanted: Axiom) -> bool:
    """By the structure of their formulas, never by name."""
    given = list(axioms)
    return all(any(_alike(each, other) for other in given) for each in wanted)


def _alike(first: Axiom, second: Axiom) -> bool:
    """Working out a structure is slow, and seldom needed."""
    if first.formula is second.formula:
        return True
    return first.operators == second.operators and first.structure == second.structure


def axiom(name: str, *aliases: str) -> Callable[[Callable[..., Formula]], Axiom]:
    """Declare an axiom. The function's parameters, annotated with sorts, are read "for all".

    One that has a default is that value.
    """
    if not isinstance(name, str) or not name.strip():
        raise InputError('an axiom needs a name: write @axiom("my-axiom")')

    def declare(definition: Callable[..., Formula]) -> Axiom:
        bound: list[Term] = []
        for each in open_parameters(definition, eval_str=True):
            if each.annotation is Parameter.empty:
                raise InputError(f"{name}: `{each.name}` needs its kind, as in `f: Hypothesis`")
            bound += variables(each.annotation, each.name)
        try:
            body = called(definition, bound)
        except RecursionError:
            raise TooLargeError(f"{name} is nested past the limit of {MOST_DEPTH} deep") from None
        if not isinstance(body, Formula):
            raise InputError(f"{name} must return a formula, not {body!r}")
        closed = where_cases_are_left(for_all([each.node for each in bound], node_of(body)))
        require_within_limits(name, closed)
        if closed.free:
            raise InputError(
                f"{name} mentions `{words(closed.free[0])}`, which is no parameter: make it one"
            )
        documented = definition.func if isinstance(definition, partial) else definition
        description = " ".join((documented.__doc__ or "").split())
        return declared(Axiom(name, closed, description, aliases))

    return declare


def require_within_limits(name: str, root: Node) -> None:
    """Level by level, with how often each part occurs, so that neither limit is felt on the way."""
    level, parts = Counter([root]), 0
    for _ in range(MOST_DEPTH):
        if (parts := parts + level.total()) > MOST_PARTS:
            raise TooLargeError(
                f"{name}, written out, is past the limit of {MOST_PARTS:,} parts: {_FLATTER}"
            )
        below: Counter[Node] = Counter()
        for node, times in level.items():
            for each in with_definition(node):
                below[each] += times
        if not (level := below):
            return
    raise TooLargeError(f"{name} is nested past the limit of {MOST_DEPTH} deep: {_FLATTER}")


def with_definition(node: Node) -> list[Node]:
    """Its arguments, and the definition of the function that it applies, if any."""
    defining = (node.value.start, node.value.body) if node.operator == "apply" else ()
    return [*node.arguments, *filter(None, defining)]
