"""The methods that show a statement false, by a witness that replays with no solver."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from axioms.claims.declare import Refutation
from axioms.claims.scripts import users_code
from axioms.engine.describe import grids, legend, sentence
from axioms.errors import InputError, RejectedError, UndecidedError
from axioms.evidence.files import fields, number
from axioms.evidence.pencil import Block, worked_case, worked_comparisons
from axioms.evidence.tables import check_table, read_table, table_content
from axioms.language.axiom import Axiom
from axioms.language.evaluate import World
from axioms.language.failures import cases
from axioms.language.question import Question
from axioms.language.tree import NUMBERS, formula, unbind
from axioms.language.words import words
from axioms.library.names import Axioms, Library
from axioms.solvers.sat import SOLVERS

MOST_DIGITS = 6


@dataclass(frozen=True)
class Counterexample(Refutation):
    statement: Axiom
    reproduce: Callable[..., Sequence[Block] | None] | None

    @property
    def digest(self) -> str:
        return self.statement.digest

    def find(self) -> dict[str, Any]:
        from axioms.proofs.least import least_solution

        unknowns, body = unbind("forall", self.statement.formula)
        solution = least_solution(unknowns, formula("not", body))
        if solution is None:
            raise RejectedError(f"{self.statement.name} has no counterexample")
        return {words(unknown): str(value) for unknown, value in solution.items()}

    def replay(self, witness: object) -> tuple[str, list[Block]]:
        unknowns, body = unbind("forall", self.statement.formula)
        names = [words(each) for each in unknowns]
        numbers = list(map(number, fields(witness, "the witness", *names), names))
        for unknown, name, value in zip(unknowns, names, numbers, strict=True):
            whole = isinstance(value, int) and (value >= 0 or unknown.sort == "integer")
            if unknown.sort != "real" and not whole:
                raise RejectedError(f"{name} = {value} is not of sort {unknown.sort}")
            if whole and abs(value) >= 10**MOST_DIGITS:  # it may be an exponent or a count of steps
                raise RejectedError(f"{name} has more digits than the limit of {MOST_DIGITS}")
        values = dict(zip(unknowns, numbers, strict=True))
        scope = ", ".join(f"{name} = {value}" for name, value in zip(names, numbers, strict=True))
        if World().value(body, values):
            raise RejectedError(f"the statement holds at {scope}")
        blocks = [f"Formally: {words(self.statement.formula)}.", f"It is false at {scope}:"]
        working: list[Block] = [*blocks, worked_comparisons(body, values)]
        if self.reproduce:
            typed = [Fraction(x) if u.sort == "real" else x for u, x in values.items()]
            with users_code(f"at {scope}"):
                reproduced = self.reproduce(*typed)
            if not reproduced:
                raise RejectedError(f"the running code does not show the failure at {scope}")
            working += [reproduced] if isinstance(reproduced, str) else reproduced
        return scope, working


def counterexample(
    statement: Axiom, *, reproduce: Callable[..., Sequence[Block] | None] | None = None
) -> Refutation:
    """`refuted`, by the least numbers at which the statement is false. `reproduce` gets them, to
    run real code on: it returns paragraphs on what went wrong, or None if nothing did."""
    if not isinstance(statement, Axiom):
        raise InputError(f"declare the statement `{statement}` with @axiom")
    if any(each.sort not in NUMBERS for each in unbind("forall", statement.formula)[0]):
        raise InputError(f"{statement.name} is not about numbers alone: use counter_rule")
    return Counterexample(statement, reproduce)


@dataclass(frozen=True)
class CounterRule(Refutation):
    question: Question

    @property
    def digest(self) -> str:
        return self.question.digest

    def find(self) -> dict[str, Any]:
        from axioms.engine.answer import answer

        found = answer(self.question, SOLVERS[0], prefer_table=True)
        if found.verdict == "impossible":
            raise RejectedError(f"{self.question} is impossible at {self.question.setting}")
        if not found.table:
            raise UndecidedError("no table refutes it, and only a table can be stored")
        return table_content(found.table)

    def replay(self, witness: object) -> tuple[str, list[Block]]:
        question, setting = self.question, self.question.setting
        table = read_table(witness, setting)
        check_table(question, table)
        named = f"The rule is: {said}. " if (said := sentence(table)) else ""
        working: list[Block] = [f"Take {setting}. {named}{legend(table)}", *grids(table)]
        working += [f"It meets {each}." for each in question.axioms]
        world = World.of(setting, table.choose, setting.profiles())
        for axiom in question.negated:
            working.append(f"It fails {axiom}. Case by case:")
            for case in cases(world, axiom.formula, {}, False):
                working += worked_case(case, world, setting)
        return str(setting), working


def counter_rule(
    axioms: Axioms, *, without: Axioms, n: int, m: int, domain: str = "reals", menus: str = "all"
) -> Refutation:
    """`refuted`, by the least table that has the axioms and fails each of `without`."""
    return CounterRule(Library().question(axioms, without, n, m, domain, menus))
