"""The methods that show a statement false, by a witness that replays with no solver."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from axioms.claims.declare import Refutation
from axioms.claims.loader import users_code
from axioms.display import Block
from axioms.errors import InputError, RejectedError, UndecidedError
from axioms.evidence.counterexamples import Refutable
from axioms.evidence.tables import table_content
from axioms.language.axiom import Axiom
from axioms.language.declarations import defer
from axioms.language.question import Question
from axioms.language.tree import NUMBERS, formula, unbind
from axioms.language.words import words
from axioms.library.names import Axioms, Library
from axioms.solvers.sat import SOLVERS


@dataclass(frozen=True)
class Counterexample(Refutation):
    statement: Axiom
    reproduce: Callable[..., Sequence[Block] | None] | None

    @property
    def refutable(self) -> Refutable:
        return Refutable(self.statement, self._reproduced if self.reproduce else None)

    def _reproduced(self, scope: str, numbers: list[Any]) -> Sequence[Block] | None:
        assert self.reproduce
        with users_code(f"at {scope}"):
            return self.reproduce(*numbers)

    def find(self) -> dict[str, Any]:
        from axioms.tactics.least_solutions import least_solution

        unknowns, body = unbind("forall", self.statement.formula)
        solution = least_solution(unknowns, formula("not", body))
        if solution is None:
            raise RejectedError(f"{self.statement.name} has no counterexample: try proving it")
        return {words(unknown): str(value) for unknown, value in solution.items()}


def counterexample(
    statement: Axiom, *, reproduce: Callable[..., Sequence[Block] | None] | None = None
) -> Refutation:
    """`refuted`, by the least numbers at which the statement is false. `reproduce` gets them, to
    run real code on: it returns paragraphs on what went wrong, or None if nothing did."""
    if not isinstance(statement, Axiom):
        raise InputError(f"declare the statement `{statement}` with @axiom")
    if any(each.sort not in NUMBERS for each in unbind("forall", statement.formula)[0]):
        raise InputError(f"{statement.name} is not about numbers alone: use counter_rule")
    defer("the function given as `reproduce`", reproduce)
    return Counterexample(statement, reproduce)


@dataclass(frozen=True)
class CounterRule(Refutation):
    question: Question

    @property
    def asked(self) -> Question:
        return self.question

    @property
    def refutable(self) -> Refutable:
        return Refutable(self.question)

    def find(self) -> dict[str, Any]:
        from axioms.engine.answer import answer

        found = answer(self.question, SOLVERS[0], prefer_table=True)
        if found.verdict == "impossible":
            raise RejectedError(f"{self.question} is impossible at {self.question.setting}")
        if not found.table:
            raise UndecidedError(
                "no table was found that refutes it, and only a table can be stored: try a smaller "
                'size, or domain="grid:0,1,2"'
            )
        return table_content(found.table)


def counter_rule(
    axioms: Axioms, *, without: Axioms, n: int, m: int, domain: str = "reals", menus: str = "all"
) -> Refutation:
    """`refuted`, by the least table that has the axioms and fails each of `without`."""
    return CounterRule(Library.of_caller().question(axioms, without, n, m, domain, menus))
