"""Finding a table that holds on the whole domain, by checking each one that the solver offers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import Any

from axioms.console import progress
from axioms.engine.inquiry import SECONDS_TO_CHECK, Answer
from axioms.engine.named_rules import fitting, provers_for
from axioms.engine.search.lazy import solve
from axioms.engine.search.numbering import require_room
from axioms.engine.search.problem import Problem
from axioms.errors import InputError, RejectedError, TooLargeError, UndecidedError
from axioms.evidence.tables import check_table
from axioms.findings import Verdict
from axioms.grounding.expand import negate
from axioms.grounding.guarded_clauses import GuardedClause, Violated, met, profile_variable
from axioms.language.logic import all_of, any_of, where
from axioms.language.question import Question
from axioms.language.rule import Matrix, Rule
from axioms.language.terms import node_of
from axioms.model.profiles import Risks, Row
from axioms.model.setting import Subset
from axioms.model.tables import Form, Shape, Table
from axioms.solvers.processes import run

BY_THE_ENGINE = "checked by the engine on the whole domain, and by nothing independent of it"
# The independent checker lists instances one by one, about this many in a second.
MOST_CHECKED_UNASKED = 400_000


def find_table(
    question: Question, problem: Problem, solver: str, solution: Table | None = None
) -> Answer | None:
    """A table that answers the question, or None if there is none. `solution` is tried first."""
    while table := solution or solve(problem, solver):
        solution = None
        progress("checking the rule")
        try:
            run(
                partial(check_table, question, table, MOST_CHECKED_UNASKED), budget=SECONDS_TO_CHECK
            )
        except RejectedError as error:
            raise AssertionError(f"the search and its checker disagree: {error}") from error
        except (TooLargeError, UndecidedError):
            if problem.exact:
                return Answer(Verdict.POSSIBLE, reason=f"the rule was {BY_THE_ENGINE}", table=table)
            if not (missed := _missed_instances(problem, table)):
                return _proved(table, question)
            problem = replace(problem, further=(*problem.further, *missed))
        else:
            each = "point of the grid" if question.setting.domain.finite else "order type"
            reason = f"the rule was checked exactly on every {each}"
            return Answer(Verdict.POSSIBLE, reason=reason, checked_by="certificate", table=table)
    return None


def _proved(table: Table, question: Question) -> Answer:
    """Z3 has found no instance that the table breaks. The kernel is asked about the axioms."""

    def by_kernel() -> Answer:
        found = fitting(as_rule(table), question)
        assert isinstance(found, Answer), f"the search and the kernel disagree about {found}"
        return replace(found.without_theorems(), rule=None)

    try:
        return replace(run(by_kernel, budget=SECONDS_TO_CHECK), table=table)
    except (InputError, UndecidedError) as error:
        reason = "Z3 finds no real profile at which the rule falls short"
        return Answer(Verdict.POSSIBLE, reason=reason, table=table, unchecked=str(error))


def _missed_instances(
    problem: Problem, table: Table
) -> list[tuple[GuardedClause, tuple[Risks, ...]]]:
    """Real profiles at which the table falls short of a requirement."""
    require_room(problem.setting, Shape(table.form), problem.menus)
    provers, found = provers_for(as_rule(table)), []

    def shown(leaf: GuardedClause | Violated) -> bool:
        guarded = leaf.guarded if isinstance(leaf, Violated) else leaf
        size = problem.setting.at(guarded.n)
        example, anywhere = provers(size).solution(negate(guarded.formula())), next(size.profiles())
        if example is not None and leaf is guarded:
            found.append(
                (
                    guarded,
                    tuple(example.get(profile_variable(p), anywhere) for p in range(guarded.arity)),
                )
            )
        return (example is None) == (leaf is guarded)

    unmet = [signed for signed, each in problem.requirements if not met(each, shown)]
    if unmet and set(found) <= set(problem.further):
        raise AssertionError(f"the search and the prover disagree about {unmet[0]}")
    return found if unmet else []


def as_rule(table: Table) -> Rule:
    """An ordinal table as a decision diagram on the environments' orders, which Z3 can read."""

    def definition(risks: Matrix, members: Sequence[int]) -> list[Any]:
        menu = frozenset(members)
        if len(menu) == 1:
            return [True]
        if table.form is Form.PAIRS and len(menu) > 2:
            best = [
                all_of(_chosen(table, risks, frozenset({f, g}), f) for g in menu - {f})
                for f in members
            ]
            return [where(any_of(best), each, True) for each in best]
        return [_chosen(table, risks, menu, h) for h in members]

    return Rule("the table", "", definition)


def _chosen(table: Table, risks: Matrix, menu: Subset, h: int) -> Any:
    views = table.form.views(table.setting, menu)
    columns = sorted(menu) if len(views[0]) == len(menu) else range(table.setting.m)
    layer: list[Any] = [h in table.at(menu, seen) for seen in product(views, repeat=len(risks))]
    for row in reversed(risks):
        tests = [_ordered_as([row[column] for column in columns], view) for view in views]
        branched: dict[tuple[Any, ...], Any] = {}
        groups = [layer[start : start + len(views)] for start in range(0, len(layer), len(views))]
        keys = [tuple(map(node_of, group)) for group in groups]
        for key, group in zip(keys, groups, strict=True):
            if key not in branched:
                cases = (test & each for test, each in zip(tests, group, strict=True))
                branched[key] = group[0] if len(set(key)) == 1 else any_of(cases)
        layer = [branched[key] for key in keys]
    return layer[0]


def _ordered_as(row: Sequence[Any], view: Row) -> Any:
    ranked = sorted(zip(view, range(len(row)), strict=True))
    return all_of(
        row[f] < row[g] if low < high else row[f] == row[g]
        for (low, f), (high, g) in combinations(ranked, 2)
    )
