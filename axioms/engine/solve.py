"""A table that solves a problem."""

from axioms.engine.ground import ground
from axioms.engine.problem import Problem
from axioms.model.tables import Table
from axioms.solvers.processes import progress
from axioms.solvers.sat import Solver, open_solver

# Making a table the least costs a few calls of the solver for each entry that departs from serial.
MOST_VARIABLES_FOR_LEAST = 2000


def solve(problem: Problem, solver_name: str) -> Table | None:
    progress("grounding")
    numbering, clauses = ground(problem)
    solver = open_solver(solver_name)
    solver.add(clauses)
    progress(f"solving {len(clauses):,} clauses")
    if (model := solver.solve()) is None:
        return None
    if numbering.size <= MOST_VARIABLES_FOR_LEAST:
        model = least_model(solver, [], numbering.preferred())
    return numbering.table(model)


def least_model(solver: Solver, settled: list[int], preferred: list[int]) -> list[int]:
    """Extend `settled` with each preferred literal in turn, or its negation where it must be."""
    if solver.solve(settled + preferred) is not None:
        return settled + preferred
    if len(preferred) == 1:
        return [*settled, -preferred[0]]
    half = len(preferred) // 2
    return least_model(solver, least_model(solver, settled, preferred[:half]), preferred[half:])
