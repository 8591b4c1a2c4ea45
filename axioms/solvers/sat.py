"""Incremental SAT solvers behind one small interface. Clauses are lists of DIMACS literals."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from axioms.errors import InputError, UndecidedError

Clause = Sequence[int]
SOLVERS = ("glucose", "cadical", "z3")


class Solver(Protocol):
    def add(self, clauses: Iterable[Clause]) -> None: ...

    def solve(self, assumptions: Clause = ()) -> list[int] | None:
        """The literals of a model, or None. A variable that is not listed may have any value."""


def require_solver(name: str) -> None:
    if name not in SOLVERS:
        raise InputError(f"the solver must be one of {', '.join(SOLVERS)}, not {name!r}")


def open_solver(name: str) -> Solver:
    return (
        Z3() if name == "z3" else PythonSat({"glucose": "glucose4", "cadical": "cadical195"}[name])
    )


def dimacs(clauses: Sequence[Clause]) -> str:
    variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
    lines = (" ".join(map(str, [*clause, 0])) for clause in clauses)
    return "\n".join([f"p cnf {variables} {len(clauses)}", *lines, ""])


class PythonSat:
    def __init__(self, name: str) -> None:
        from pysat.solvers import Solver as Library

        self.name, self.solver = name, Library(name=name)
        self.contradictory = False

    def add(self, clauses: Iterable[Clause]) -> None:
        add = self.solver.solver.add_clause
        for clause in clauses:
            if clause:
                add(clause)
            else:
                self.contradictory = True

    def solve(self, assumptions: Clause = ()) -> list[int] | None:
        if self.contradictory:
            return None
        if self.name == "glucose4":  # this call lets other threads run, so an orphan can leave
            answer = self.solver.solve_limited(assumptions, expect_interrupt=True)
        else:
            answer = self.solver.solve(assumptions)
        if answer is None:
            raise UndecidedError("the SAT solver gave up")
        return list(self.solver.get_model() or []) if answer else None


class Z3:
    def __init__(self) -> None:
        import z3

        self.z3, self.solver = z3, z3.SolverFor("QF_FD")
        self.solver.set(ctrl_c=False)

    def add(self, clauses: Iterable[Clause]) -> None:
        # As text, in bulk: building a Python term for each clause is forty times slower.
        self.solver.from_string(dimacs(list(clauses)))

    def solve(self, assumptions: Clause = ()) -> list[int] | None:
        z3 = self.z3
        answer = self.solver.check(
            *(z3.Bool(x) if x > 0 else z3.Not(z3.Bool(-x)) for x in assumptions)
        )
        if answer == z3.unknown:
            raise UndecidedError(f"Z3 gave up ({self.solver.reason_unknown()})")
        if answer == z3.unsat:
            return None
        # Each entry reads `(define-fun k!7 () Bool true)`.
        tokens = self.solver.model().sexpr().split()
        entries = zip(tokens[1::5], tokens[4::5], strict=True)
        return [int(name[2:]) * (1 if value == "true)" else -1) for name, value in entries]
