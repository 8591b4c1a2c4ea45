"""Count the choice correspondences that have these axioms, with no risks involved."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any

from axioms.claims.scripts import PathName, as_list, library_with
from axioms.commands.printout import Printout
from axioms.display import Block, Count, Displayed
from axioms.errors import InputError, UndecidedError
from axioms.language.question import Question
from axioms.library.names import Axioms
from axioms.model.profiles import Domain
from axioms.model.setting import Setting
from axioms.solvers.processes import Deadline, stream
from axioms.solvers.sat import SOLVERS


@dataclass(frozen=True)
class CountResult(Displayed):
    count: int | None
    scope: str
    # Why there is no count, if so.
    reason: str | None = None
    notes: tuple[str, ...] = ()

    def blocks(self) -> list[Block]:
        return [
            f"unknown: {self.reason}" if self.count is None else str(self.count),
            f"scope: {self.scope}",
            *self.notes,
        ]


def count_choices(
    axioms: Axioms = (),
    *,
    m: int = 3,
    without: Axioms = (),
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> CountResult:
    """Count the choice correspondences on all menus that have the axioms and fail `without`."""
    # With only one profile, a rule is just a choice correspondence.
    setting = Setting(1, m, Domain.parse("grid:0"))
    scope, deadline = f"m = {m}, all menus", Deadline(timeout)
    task, notes = partial(_count, axioms, without, setting, as_list(load)), ()
    try:
        with closing(stream(task, deadline)) as pieces:
            notes = next(pieces)
            count, notes = next(pieces)
            return CountResult(count, scope, notes=notes)
    except UndecidedError as error:
        return CountResult(None, scope, str(error), (*notes, *deadline.advice))


def _count(axioms: Axioms, without: Axioms, setting: Setting, load: list[str]) -> Iterator[Any]:
    from axioms.engine.search.count import count_rules

    library = library_with(load)
    question = Question(library.each_axiom(axioms), library.each_axiom(without), setting)
    for signed in question.signed_axioms:
        if signed.axiom.speaks_of_risks:
            raise InputError(f"{signed.axiom.name} speaks of risks: use `axioms search --count`")
    yield tuple(notes := library.notes)
    yield Count(count_rules(question, SOLVERS[0], notes=notes)), tuple(notes)


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("axioms", nargs="*", metavar="AXIOM", help="such as alpha beta; with none, count them all")
    add("-m", type=int, default=3, help="hypotheses (default: 3)")
    add("--not", dest="without", action="append", default=[], metavar="AXIOM", help="must fail")


def printout(**options: Any) -> Printout:
    result = count_choices(**options)
    count = None if result.count is None else str(result.count)
    data = {"count": count, "scope": result.scope, "reason": result.reason, "notes": result.notes}
    return Printout(result.blocks, data, 0 if count else 3)
