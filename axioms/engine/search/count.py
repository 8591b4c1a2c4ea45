"""The number of rules that answer a question."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec

from axioms.algorithms.clauses import Clause
from axioms.console import progress
from axioms.engine.search.numbering import Numbering
from axioms.engine.search.problem import Problem, sees_only_orders, sufficient
from axioms.engine.search.tseitin import stamp
from axioms.errors import InputError, TooLargeError
from axioms.language.question import Question
from axioms.solvers.sat import open_solver

# Each listed rule leaves a clause as long as the table, so the limit is on their product.
MOST_LISTED_LITERALS = 3_000_000
MOST_LISTED_BESIDE_GANAK = 12_000
# Ganak's Python binding can neither turn its hashing off nor report these two figures.
BY_HASHES = (
    "The count is Ganak's, which tells parts of a problem apart by hashes. The chance that it "
    "is wrong is at most look-ups × cached results / 2^64: below 1 in 10^7 at a million of each"
)
Grounder = Callable[[Problem], tuple[Numbering, Sequence[Clause]]]


def count_rules(
    question: Question, solver: str, grounder: Grounder = stamp, notes: list[str] | None = None
) -> int:
    """`notes` is told if the count is not certain."""
    setting = question.setting
    suggestion = "count on a grid instead, such as --domain grid:0,1,2"
    sizes = range(2, setting.largest_menu + 1)
    if not (setting.domain.finite or sees_only_orders(question, sizes)):
        from axioms.engine.welfare.counting import count_by_levels

        if (by_levels := count_by_levels(question)) is not None:
            return by_levels
        raise InputError(
            "over the reals there may be infinitely many rules, unless the axioms give IIH and IR "
            "(with α and β, or pair menus only), or α, β, IIH and level-comparability (at n = 2, "
            f"or with pareto-indifference at n = 3): {suggestion}"
        )
    try:
        problem = sufficient(question, counting=True)
        if not problem.exact:
            raise InputError(f"an axiom sees more of the risks than their order: {suggestion}")
        numbering, clauses = grounder(problem)
    except TooLargeError as error:
        raise TooLargeError(f"cannot count: {error}. Try a smaller size") from None
    parts = Counter(_independent_parts(clauses, numbering.size))
    total = 1
    for (part, size), times in parts.items():
        if (count := _by_listing(part, size, solver)) is None:
            count = _by_ganak(part, size)
            if notes is not None and BY_HASHES not in notes:
                notes.append(BY_HASHES)
        total *= count**times
    return total


def _independent_parts(
    clauses: Sequence[Clause], size: int
) -> Iterator[tuple[tuple[Clause, ...], int]]:
    """Groups of clauses that share no variable, renumbered from 1 so that like groups are equal.

    Each comes with how many of its variables, the lowest, are the table's own.
    """
    leader: dict[int, int] = {}

    def find(variable: int) -> int:
        while (above := leader.setdefault(variable, variable)) != variable:
            leader[variable] = leader[above]
            variable = above
        return variable

    for clause in clauses:
        for literal in clause:
            leader[find(abs(literal))] = find(abs(clause[0]))
    groups: dict[int, list[Clause]] = {}
    for clause in clauses:
        groups.setdefault(find(abs(clause[0])) if clause else 0, []).append(clause)
    for group in groups.values():
        variables = sorted({abs(literal) for clause in group for literal in clause})
        number = {
            sign * old: sign * new for new, old in enumerate(variables, 1) for sign in (1, -1)
        }
        renumbered = tuple(tuple(number[literal] for literal in clause) for clause in group)
        yield renumbered, sum(variable <= size for variable in variables)


def _by_listing(clauses: Sequence[Clause], size: int, solver_name: str) -> int | None:
    solver = open_solver(solver_name)
    solver.add(clauses)
    most = MOST_LISTED_LITERALS // (size + 1)
    for listed in range(min(most, MOST_LISTED_BESIDE_GANAK) if find_spec("pyganak") else most):
        if (model := solver.solve()) is None:
            return listed
        if listed % 1000 == 0:
            progress(f"counted {listed:,} rules")
        true = set(model)
        solver.add([[-x if x in true else x for x in range(1, size + 1)]])
    return None


def _by_ganak(clauses: Sequence[Clause], size: int) -> int:
    try:
        import pyganak
    except ImportError:
        raise TooLargeError(
            "there are too many rules to list; to count them, pip install pyganak"
        ) from None
    progress("counting with Ganak")
    counter = pyganak.Counter()
    counter.add_clauses([list(clause) for clause in clauses])
    counter.set_sampling_set(list(range(1, size + 1)))
    return int(counter.count())
