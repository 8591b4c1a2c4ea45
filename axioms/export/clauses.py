"""A problem's clauses, for other people's solvers."""

from axioms.algorithms.clauses import Clause
from axioms.display import printable
from axioms.engine.search.problem import necessary, sufficient
from axioms.engine.search.tseitin import stamp
from axioms.evidence.tables import cell_label
from axioms.language.question import Question
from axioms.solvers.sat import dimacs


def _problem(question: Question, verdict: str) -> tuple[list[str], list[Clause]]:
    """Comments that say what a solver's answer would mean, and the clauses."""
    needed, enough = necessary(question), sufficient(question)
    problem = enough if verdict == "possible" else needed
    numbering, clauses = stamp(problem)
    setting = question.setting
    comments = [
        printable(f"Is there a rule with {question} at {setting}?"),
        "Unsatisfiable means "
        + ("no." if problem == needed else "only that no ordinal rule has them."),
        "Satisfiable means "
        + ("yes." if problem == enough and problem.exact else "only that these instances agree."),
        f"Variables above {numbering.size} are selector literals. The others say what is chosen:",
    ]
    if problem.shape.anonymous:
        comments.append(
            "The rule is anonymous, so each profile stands for its environments in any order."
        )
    if problem.shape.neutral:
        comments.append(
            "The rule is neutral, so of the variables that a renaming links, one is used."
        )
    for cell, variables in numbering.entries():
        at = f"from {setting.show(cell[0])} at {cell_label(problem.form, cell)}"
        comments += [
            f"{x}: {setting.names[h]} {at}" for x, h in zip(variables, sorted(cell[0]), strict=True)
        ]
    return comments, clauses


def as_dimacs(question: Question, verdict: str) -> str:
    comments, clauses = _problem(question, verdict)
    return "".join(f"c {each}\n" for each in comments) + dimacs(clauses)


def as_smt_lib(question: Question, verdict: str) -> str:
    comments, clauses = _problem(question, verdict)

    def disjunction(clause: Clause) -> str:
        literals = [f"x{x}" if x > 0 else f"(not x{-x})" for x in clause] or ["false"]
        return f"(or {' '.join(literals)})" if len(literals) > 1 else literals[0]

    variables = sorted({abs(x) for clause in clauses for x in clause})
    lines = [*(f"; {each}" for each in comments), "(set-logic QF_UF)"]
    lines += [f"(declare-const x{each} Bool)" for each in variables]
    lines += [f"(assert {disjunction(each)})" for each in clauses]
    return "\n".join([*lines, "(check-sat)", ""])
