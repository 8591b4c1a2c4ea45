"""A sum, product or extreme over any number of environments, in terms of the named ones.

A count of strict preferences does not see environments that tie everything, so it is the same in
the induced rule. A group of several would count for an unknown amount, and nothing is said of that.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce

from axioms.kernel.facts import Fact, Tautology
from axioms.kernel.impossibility import counted
from axioms.language.definitions import defining_equation
from axioms.language.logic import ALL_ENVIRONMENTS
from axioms.language.operators import FOLDS, Operator
from axioms.language.tree import (
    Node,
    bind,
    both,
    constant,
    formula,
    given,
    join,
    substitute,
    variable,
    walk,
)
from axioms.tactics.lifting.induced_rules import ANYONE, Entries, InducedRule
from axioms.tactics.steps import GeneralFact, Terms, by_induction, lemma

_COUNTED, _ADDED = variable("counted", "coalition"), variable("added", "environment")
_OPERATIONS: dict[str, tuple[Operator, int]] = {"sum": ("add", 0), "product": ("multiply", 1)}


def takes_a_total(statement: Node) -> bool:
    return any(each.operator in _OPERATIONS for each in walk(statement))


def folds_at(
    induced: InducedRule, body: Node, terms: Terms, tables: dict[Node, Entries]
) -> Iterator[Fact]:
    """What each fold in the body comes to, with `terms` for the body's variables. Those that the
    body binds around a fold stay general."""
    for fold in (each for each in walk(body) if each.operator in FOLDS):
        own = {each: table for each, table in tables.items() if each in fold.free}
        general = _at_tables(
            induced, fold, tuple((x, tuple(map(tuple, y))) for x, y in own.items())
        )
        known = [each for each in general.last if each in terms]
        if len(known) == len(general.last):
            yield general.closed(terms[each] for each in known)
            continue
        statement = substitute(general.closed(general.last).formula, terms)
        rest = [each for each in general.last if each not in terms]
        cited = [general.at({each: terms[each] for each in known})]
        yield lemma(general.fact.name, statement, cited, last=rest).open


@lru_cache(maxsize=200)
def _at_tables(
    induced: InducedRule, fold: Node, tables: tuple[tuple[Node, Entries], ...]
) -> GeneralFact:
    profiles = {each: induced.table(table) for each, table in tables}
    others = [each for each in fold.free if each not in profiles]
    name = f"a {fold.operator} over the named environments"
    if fold.operator not in _OPERATIONS:
        equation = defining_equation(substitute(fold, profiles))
        assert equation
        return lemma(name, equation, [], last=others)
    named = induced.frame.environments
    general, equation = _over_named(fold, tuple(named))
    statement = given(induced.setup, substitute(equation, profiles))
    return lemma(name, statement, [general.at(profiles)], last=others, guess=True)


@lru_cache(maxsize=200)
def _over_named(fold: Node, named: tuple[Node, ...]) -> tuple[GeneralFact, Node]:
    """If no other environment adds anything, it is the total of the named. By induction on the
    coalition of those that are counted so far."""
    (i, term), (operation, unit) = fold.arguments, _OPERATIONS[fold.operator]
    neutral = constant(unit, "integer")

    def if_counted(environment: Node) -> Node:
        inside = formula("member", environment, _COUNTED)
        return Node("where", fold.sort, [inside, substitute(term, {i: environment}), neutral])

    def total(terms: Iterator[Node]) -> Node:
        return reduce(lambda x, y: Node(operation, fold.sort, [x, y]), terms)

    is_named = (formula("equal", ANYONE, each) for each in named)
    idle = formula("equal", substitute(term, {i: ANYONE}), neutral)
    others_idle = bind("forall", [ANYONE], join("or", [*is_named, idle]))
    premise, name = both(counted(named, more=True), others_idle), f"a {fold.operator} of a few"
    so_far = formula(
        "equal", fold.with_arguments([i, if_counted(i)]), total(map(if_counted, named))
    )
    cited = [Tautology(others_idle, (_ADDED,))]
    each_coalition = by_induction(name, given(premise, so_far), _COUNTED, _ADDED, [], cited)
    equation = formula("equal", fold, total(substitute(term, {i: each}) for each in named))
    everyone = each_coalition.at({_COUNTED: ALL_ENVIRONMENTS.node})
    return lemma(name, given(premise, equation), [everyone]), equation
