"""The method that proves an impossibility for all larger sizes, with no proof written by hand."""

from contextlib import suppress
from dataclasses import dataclass

from axioms.claims.declare import Checks, Confirmation
from axioms.errors import InputError, RejectedError
from axioms.findings import Finding
from axioms.kernel.facts import Fact
from axioms.kernel.impossibility import ImpossibleFrom
from axioms.language.question import Question
from axioms.library.names import Axioms, Library
from axioms.solvers.sat import SOLVERS
from axioms.tactics.interface import ObstacleError, prove


@dataclass(frozen=True)
class Lifting(Confirmation):
    goal: ImpossibleFrom

    @property
    def asked(self) -> Question:
        return self.goal.question

    def run(self, checks: Checks) -> Finding:
        if self.goal.question.setting.varying and not self.goal.hypotheses:
            return _for_larger_electorates(self.goal.question)
        return Finding.by_kernel(prove(self.goal, _lifted, cross_check=checks.cross_check))

    def citable(self) -> Fact:
        from axioms.tactics.lifting.conditional import denying_last

        return denying_last(self.goal, _lifted(self.goal))


def _for_larger_electorates(question: Question) -> Finding:
    from axioms.engine.answer import answer
    from axioms.engine.larger_electorates import for_larger_electorates

    if (found := answer(question, SOLVERS[0])).verdict != "impossible":
        error = RejectedError if found.verdict == "possible" else ObstacleError
        raise error(f"{question} is {found.verdict} at {question.setting}")
    return for_larger_electorates(question, found)


def _lifted(goal: ImpossibleFrom) -> Fact:
    from axioms.engine.answer import answer
    from axioms.engine.lifting import by_lifting, by_lifting_in_two, next_size

    try:
        return by_lifting(goal)
    except ObstacleError as obstacle:
        reason = str(obstacle)
    with suppress(InputError):  # a size past the limits of a search shows nothing
        for question in (goal.question, *(next_size(goal.question, x) for x in goal.directions)):
            if answer(question, SOLVERS[0]).verdict == "possible":
                raise RejectedError(f"{question} is possible at {question.setting}")
    for direction in goal.directions:
        with suppress(ObstacleError, InputError):
            return by_lifting_in_two(goal, direction)
    raise ObstacleError(f"{goal.question} was not lifted: {reason}")


def impossible_from(
    axioms: Axioms,
    *,
    n: int = 2,
    m: int = 3,
    without: Axioms = (),
    domain: str = "reals",
    menus: str = "all",
    environments: bool = True,
    hypotheses: bool = True,
) -> Confirmation:
    """`proved`: no rule has the axioms while failing each of `without`, at size (n, m) or any
    larger one. With `environments` or `hypotheses` False, that number stays as it is given."""
    if not (environments or hypotheses):
        raise InputError("with both numbers fixed there is nothing to lift: use `impossible`")
    question = Library.of_caller().question(axioms, without, n, m, domain, menus)
    if not question.signed_axioms:
        raise InputError("`impossible_from` needs at least one axiom")
    return Lifting(ImpossibleFrom(question, bool(environments), bool(hypotheses)))
