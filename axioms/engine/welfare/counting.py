"""The number of rules, where level comparability leaves finitely many.

Every rule is among the tables that the cells allow. Each table is then written as a rule on all
real profiles, and counts only if the rule prover shows that it meets the signed axioms as they were
put.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, islice
from typing import Any

import numpy as np

from axioms.console import progress
from axioms.engine.inquiry import Answer
from axioms.engine.named_rules import fitting
from axioms.errors import TooLargeError
from axioms.language.logic import all_of, any_of
from axioms.language.question import Question
from axioms.language.rule import Matrix, Rule
from axioms.library.arithmetic import columns, descending
from axioms.tactics.welfare.order_search import OrderSearch, order_types
from axioms.tactics.welfare.order_types import Array, OrderTypes
from axioms.tactics.welfare.orderings import Theory, has_ordering
from axioms.tactics.welfare.scenarios import clauses_of, goals_of

MOST_RULES = 500
# Of the numbers that `_features` lists for a pair, whether the first is no worse.
Test = Callable[[Sequence[Any]], Any]


def count_by_levels(question: Question) -> int | None:
    """None unless the axioms are shown to let a rule see only the order of a pair's risks."""
    if not has_ordering(question):
        return None
    theory = Theory(question)
    clauses = clauses_of(theory)
    if not (types := order_types(theory, clauses)):
        return None
    tables = list(
        islice(OrderSearch(types, clauses, list(goals_of(theory))).tables(), MOST_RULES + 1)
    )
    if len(tables) > MOST_RULES:
        raise TooLargeError(
            f"there are finitely many rules, but more to check than the limit of {MOST_RULES}"
        )
    total = 0
    for place, table in enumerate(tables, 1):
        progress(f"checking rule {place} of {len(tables)}")
        total += isinstance(fitting(as_rule(types, table), question), Answer)
    return total


def _features(x: Sequence[Any], y: Sequence[Any]) -> list[Any]:
    return [*descending(x), *descending(y), *x, *y]


def as_rule(types: OrderTypes, truth: Array) -> Rule:
    n, examples = types.theory.setting.n, types.examples
    features = np.array([_features(row[:n], row[n:]) for row in examples.tolist()])
    tests = {
        (a, b): _test(features, truth[types.variables(a, examples[:, :n], b, examples[:, n:])])
        for a, b in types.pairs
    }

    @cache
    def no_worse(f: int, x: tuple[Any, ...], g: int, y: tuple[Any, ...]) -> Any:
        return tests[(0, 0) if types.theory.merged else (f, g)](_features(x, y))

    def definition(risks: Matrix, menu: Sequence[int]) -> list[Any]:
        own = dict(zip(menu, columns(risks, menu), strict=True))
        return [all_of(no_worse(f, own[f], g, own[g]) for g in menu if g != f) for f in menu]

    return Rule("a table of order types", "", definition)


def _test(features: Array, answers: Array) -> Test:
    """A small decision tree that gives these answers."""
    if answers.all() or not answers.any():
        return lambda numbers: bool(answers.any())

    def sides(i: int, j: int) -> list[Array]:
        signs = np.sign(features[:, i] - features[:, j])
        return [signs == each for each in (-1, 0, 1)]

    def impurity(pair: tuple[int, int]) -> float:
        parts = [answers[each] for each in sides(*pair) if each.any()]
        return sum(x.var() * len(x) for x in parts) if len(parts) > 1 else float("inf")

    i, j = min(combinations(range(features.shape[1]), 2), key=impurity)
    below, level, above = (_test(features[each], answers[each]) for each in sides(i, j))
    return lambda x: any_of(
        [(x[i] < x[j]) & below(x), (x[i] == x[j]) & level(x), (x[j] < x[i]) & above(x)]
    )
