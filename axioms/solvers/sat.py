"""Incremental SAT solvers behind one small interface. Clauses are lists of DIMACS literals."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from axioms.algorithms.clauses import Clause
from axioms.errors import InputError, UndecidedError

SOLVERS = ("glucose", "cadical", "z3")
FEW_CONFLICTS = 30


class Solver(Protocol):
    def add(self, clauses: Iterable[Clause]) -> None: ...

    def prefer(self, literals: Clause) -> None:
        """A hint at which values to try first."""

    def solve(self, assumptions: Clause = ()) -> list[int] | None:
        """The literals of a model, or None. A variable that is not listed may have any value."""

    def soon_refutes(self, literal: int) -> bool:
        """Whether a few conflicts show that it is false. False means only that they did not."""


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


def refutation(clauses: Sequence[Clause]) -> list[list[int]]:
    """Lemmas that each follow by unit propagation, from clauses that contradict each other."""
    from pysat.solvers import Glucose4

    with Glucose4(bootstrap_with=[each for each in clauses if each], with_proof=True) as solver:
        solver.solve()
        lines = (each.split()[:-1] for each in solver.get_proof() or [] if each[0] != "d")
        return [list(map(int, each)) for each in lines if each]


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

    def prefer(self, literals: Clause) -> None:
        self.solver.set_phases(literals)

    def soon_refutes(self, literal: int) -> bool:
        self.solver.conf_budget(FEW_CONFLICTS)
        answer = self.solver.solve_limited([literal])
        self.solver.conf_budget(-1)
        return answer is False

    def core(self, assumptions: Clause) -> set[int] | None:
        """Assumptions that are enough for a contradiction, or None if there is none."""
        if not self.contradicts(assumptions):
            return None
        return set() if self.contradictory else set(self.solver.get_core() or [])

    def solve(self, assumptions: Clause = ()) -> list[int] | None:
        return None if self.contradicts(assumptions) else list(self.solver.get_model() or [])

    def contradicts(self, assumptions: Clause) -> bool:
        if self.contradictory:
            return True
        if self.name == "glucose4":  # this call lets other threads run, so an orphan can leave
            answer = self.solver.solve_limited(assumptions, expect_interrupt=True)
        else:
            answer = self.solver.solve(assumptions)
        if answer is None:
            raise UndecidedError("the SAT solver gave up: try another --solver")
        return not answer


class Z3:
    def __init__(self) -> None:
        import z3

        self.z3, self.solver = z3, z3.SolverFor("QF_FD")
        self.solver.set(ctrl_c=False)

    def add(self, clauses: Iterable[Clause]) -> None:
        # As text, in bulk: building a Python term for each clause is forty times slower.
        self.solver.from_string(dimacs(list(clauses)))

    def prefer(self, literals: Clause) -> None:
        """Z3 takes no such hint in bulk."""

    def soon_refutes(self, literal: int) -> bool:
        return False

    def solve(self, assumptions: Clause = ()) -> list[int] | None:
        z3 = self.z3
        answer = self.solver.check(
            *(z3.Bool(x) if x > 0 else z3.Not(z3.Bool(-x)) for x in assumptions)
        )
        if answer == z3.unknown:
            raise UndecidedError(
                f"Z3 gave up ({self.solver.reason_unknown()}): try another --solver"
            )
        if answer == z3.unsat:
            return None
        # Each entry reads `(define-fun k!7 () Bool true)`.
        tokens = self.solver.model().sexpr().split()
        entries = zip(tokens[1::5], tokens[4::5], strict=True)
        return [int(name[2:]) * (1 if value == "true)" else -1) for name, value in entries]
