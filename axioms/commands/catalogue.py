"""List the axioms, rules and claims, each with its statement."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from axioms.claims.scripts import PathName, as_list, known_claims, library_with
from axioms.commands.printout import Printout
from axioms.display import Block, Displayed, Heading, Labelled, Quiet
from axioms.language.axiom import Axiom
from axioms.language.rule import Rule
from axioms.language.words import words
from axioms.library.parameters import parameters_of
from axioms.solvers.processes import Deadline, run


@dataclass(frozen=True)
class Entry:
    name: str
    statement: str
    formula: str | None = None
    # Says so if a loaded file has taken over a name of the library's.
    note: str | None = None

    @property
    def text(self) -> str:
        return f"{self.statement} ({self.note})" if self.note else self.statement


@dataclass(frozen=True)
class Catalogue(Displayed):
    axioms: tuple[Entry, ...]
    rules: tuple[Entry, ...]
    claims: tuple[Entry, ...]

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for kind, entries in vars(self).items():
            rows = [["", ""]]
            for each in entries:
                rows.append([Labelled(each.name), each.text])
                rows += [["", Quiet(each.formula)]] if each.formula else []
            blocks += [Heading(kind.capitalize()), rows]
        return blocks


def catalogue(
    *, load: PathName | Iterable[PathName] = (), timeout: float | None = None
) -> Catalogue:
    """Everything built in or defined in `load`, each with its statement."""
    return run(partial(_catalogue, as_list(load)), Deadline(timeout))


def _statement(rule: Rule) -> str:
    defaults = (f"{name}={x or 'equal'}" for name, x in parameters_of(rule).items())
    return f"{rule.description} Defaults: {', '.join(defaults)}." if rule.vary else rule.description


def _catalogue(load: list[str]) -> Catalogue:
    library = library_with(load)

    def note(look_up: Callable[[str], object], *names: str) -> str | None:
        library.notes.clear()
        for name in names:
            look_up(name)
        return "; ".join(library.notes) or None

    def axiom_entry(axiom: Axiom) -> Entry:
        # One of the library's may have lost its name, and still answer to an alias.
        names = [x for x in (axiom.name, *axiom.aliases) if library.axiom(x).digest == axiom.digest]
        return Entry(names[0], axiom.description, words(axiom.formula), note(library.axiom, *names))

    rules = library.rules.items()
    return Catalogue(
        tuple(map(axiom_entry, dict.fromkeys(library.axioms.values()))),
        tuple(Entry(x.name, _statement(x), note=note(library.rule, key)) for key, x in rules),
        tuple(Entry(each.id, each.says) for _, each in known_claims(load).values()),
    )


def arguments(parser: ArgumentParser) -> None:
    """It has only the common flags."""


def printout(**options: Any) -> Printout:
    result = catalogue(**options)
    return Printout(result.blocks, asdict(result))
