"""The evidence for "impossible", each part made when it is first needed."""

from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from axioms.engine.explanation.argument import Argument
from axioms.engine.explanation.explain import explain
from axioms.engine.inquiry import Impossibility
from axioms.engine.refutation.certify import certify
from axioms.engine.refutation.core import Candidates, Instance
from axioms.engine.search.lazy import Added
from axioms.engine.search.numbering import variable_count
from axioms.engine.search.problem import Problem, necessary
from axioms.errors import InputError, TooLargeError, UndecidedError
from axioms.kernel.impossibility import ImpossibleAt
from axioms.kernel.theorem import Theorem
from axioms.language.question import Question
from axioms.model.tables import Shape
from axioms.solvers.processes import run
from axioms.tactics.interface import prove

FEW_PROFILES = 200
# The checker is seldom faster than this, so a hopeless check is not begun.
INSTANCES_PER_SECOND = 600
# Up to this many variables, a symmetry is cited instance by instance, as any other axiom is.
FEW_VARIABLES = 5000
SECONDS_FOR_LOGIC_ALONE = 5.0


def in_one_step(question: Question) -> Theorem | None:
    """That the axioms conflict by logic alone, if Z3 soon sees it."""
    from axioms.tactics.logic_alone import by_logic_alone

    with suppress(InputError, UndecidedError):
        proof = partial(prove, ImpossibleAt(question), by_logic_alone)
        return run(proof, budget=SECONDS_FOR_LOGIC_ALONE)
    return None


class Contradiction(Impossibility):
    """`problem` has no solution, though it would if any rule answered the question."""

    def __init__(
        self, question: Question, problem: Problem | None = None, added: Added | None = None
    ) -> None:
        self.question, self.problem, self.added = question, problem or necessary(question), added

    @cached_property
    def _candidates(self) -> Candidates:
        problem, plain = self.problem, Shape(self.problem.form)
        small = variable_count(problem.setting, plain, problem.menus) <= FEW_VARIABLES
        few = self.question.setting.profile_count <= FEW_PROFILES
        if problem.shape != plain and small and few:
            return Candidates(necessary(self.question, symmetric=False))
        return Candidates(problem, self.added)

    @cached_property
    def certificate(self) -> dict[str, Any]:
        """It has passed the checker."""
        return self._certified(self._candidates.needed())

    def evidence(self, seconds: float) -> dict[str, Any] | Theorem:
        needed = self._candidates.needed()
        if len(needed) > INSTANCES_PER_SECOND * seconds:
            raise TooLargeError(f"its {len(needed):,} instances cannot be checked in {seconds:g} s")
        try:
            return self._certified(needed)
        except InputError:  # as when an axiom asks for some number, and no list has them all
            if theorem := in_one_step(self.question):
                return theorem
            raise

    def _certified(self, needed: list[Instance]) -> dict[str, Any]:
        return certify(self.question, needed, self._candidates.encoding.problem.shape)

    @cached_property
    def proof(self) -> Argument:
        return explain(self.question, self._candidates)
