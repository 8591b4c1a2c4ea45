"""`axioms search`: is there a rule with these axioms?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from axioms.claims.scripts import PathName, as_list, library_with
from axioms.errors import InputError, UndecidedError
from axioms.library.names import Axioms
from axioms.model.profiles import Domain
from axioms.model.setting import Setting
from axioms.solvers.processes import Deadline, run
from axioms.solvers.sat import SOLVERS, require_solver


@dataclass(frozen=True)
class FoundRule:
    """A library rule, which has a name, or a table. `grids` lays the table out for printing."""

    name: str | None
    description: str
    table: Mapping[str, Any] | None = field(default=None, repr=False)
    grids: tuple[list[list[str]], ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class SearchResult:
    verdict: str
    scope: str
    reason: str
    rule: FoundRule | None = None
    count: int | None = None


def search(
    axioms: Axioms,
    *,
    n: int = 2,
    m: int = 3,
    without: Axioms = (),
    domain: str = "reals",
    menus: str = "all",
    count: bool = False,
    solver: str = SOLVERS[0],
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> SearchResult:
    """Look for a rule that has the axioms and fails each of `without`."""
    deadline, setting = Deadline(timeout), Setting(n, m, Domain.parse(domain), menus)
    require_solver(solver)
    try:
        return run(
            partial(_search, axioms, without, setting, count, solver, as_list(load)), deadline
        )
    except UndecidedError as error:
        return SearchResult("unknown", str(setting), str(error))


def _search(
    axioms: Axioms, without: Axioms, setting: Setting, count: bool, solver: str, load: list[str]
) -> SearchResult:
    from axioms.engine.answer import answer
    from axioms.engine.count import count_rules
    from axioms.engine.describe import grids, legend, sentence
    from axioms.evidence.tables import table_content
    from axioms.language.question import Question

    library = library_with(load)
    question = Question(library.each_axiom(axioms), library.each_axiom(without), setting)
    if not question.demands:
        raise InputError("name at least one axiom; `axioms list` shows them all")
    total = count_rules(question, solver) if count else None
    found = answer(question, solver)
    result = SearchResult(found.verdict, str(setting), found.reason, count=total)
    if found.rule:
        return replace(result, rule=FoundRule(found.rule.name, found.rule.description))
    if table := found.table:
        said = sentence(table)
        shown = () if said else tuple(grids(table))
        return replace(
            result, rule=FoundRule(None, said or legend(table), table_content(table), shown)
        )
    return result
