"""A question on its way through the methods, and the answer that one of them gives."""

from dataclasses import dataclass, field
from math import inf
from typing import Any

from axioms.engine.explanation.argument import Argument
from axioms.errors import InputError, TooLargeError
from axioms.findings import Finding
from axioms.kernel.theorem import Theorem
from axioms.language.question import Question
from axioms.language.rule import Rule
from axioms.model.tables import Table
from axioms.reductions.entailed import EntailedProperties, entailed

# Processor time for checking an answer, unless the user asks for its evidence.
SECONDS_TO_CHECK = 15.0


def require_seconds_to_check(seconds: object) -> None:
    if not (isinstance(seconds, int | float) and seconds >= 0):
        raise InputError(f"the time for a check must be 0 or more seconds, not {seconds!r}")


class Impossibility:
    """What can be made of an `impossible`. Each part raises an InputError if it cannot be."""

    @property
    def certificate(self) -> dict[str, Any]:
        raise InputError("its proof is by kernel steps, which --save-proof stores")

    @property
    def proof(self) -> Argument:
        raise InputError("Z3 found the contradiction in one step, which --save-proof stores")

    def evidence(self, seconds: float) -> dict[str, Any] | Theorem:
        """A certificate or a theorem that has passed its checker, unless the time is too short."""
        raise NotImplementedError


@dataclass(frozen=True)
class Answer(Finding):
    rule: Rule | None = None
    table: Table | None = None
    refutation: Impossibility = field(default_factory=Impossibility)
    certificate: dict[str, Any] | None = field(default=None, repr=False)
    # Why nothing checked the verdict, if so.
    unchecked: str = ""


@dataclass
class Inquiry:
    question: Question
    solver: str
    # Whether a table is wanted even where a named rule would do, as it is for a certificate.
    prefer_table: bool = False
    # False once the well-known rules have been tried to the end, here or by the caller.
    named_rules: bool = True
    # What came to nothing, in words.
    tried: list[str] = field(default_factory=list)
    # Why a method could not run. It is the outcome if no other method answers.
    too_large: TooLargeError | None = None
    # Whether some method could take the question, and ran out of time.
    searched_long: bool = False
    # A ceiling for the grids and the methods for risk values. They run in processes of their own,
    # which a caller's budget does not reach.
    most_seconds: float = inf

    @property
    def entailed(self) -> EntailedProperties:
        return entailed(self.question)
