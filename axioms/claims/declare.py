"""A claim: a statement, the verdict that its author expects, and the method that decides it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from axioms.engine.inquiry import SECONDS_TO_CHECK
from axioms.errors import InputError
from axioms.evidence.counterexamples import Refutable
from axioms.findings import CONFIRMING, Finding
from axioms.kernel.facts import Fact
from axioms.language.axiom import Axiom
from axioms.language.declarations import claims_so_far
from axioms.language.lemma import LemmaStatement
from axioms.language.question import Question


@dataclass(frozen=True)
class Checks:
    """Whether cvc5 is asked too, and the processor time for checking each impossibility."""

    cross_check: bool = False
    seconds: float = SECONDS_TO_CHECK


class Method:
    @property
    def asked(self) -> Question | None:
        """The question about axioms that it answers, if that is its kind."""
        return None

    @property
    def refutable(self) -> Refutable | None:
        """What a witness against it would be checked against."""
        return None


class RefutedError(Exception):
    """A lemma that was to be proved has a witness against it."""

    def __init__(
        self,
        lemma: LemmaStatement,
        witness: dict[str, Any],
        repairs: tuple[tuple[str, LemmaStatement], ...],
    ) -> None:
        self.lemma, self.witness, self.repairs = lemma, witness, repairs


class Confirmation(Method):
    """A method that shows a statement true, or raises RejectedError or UndecidedError."""

    def run(self, checks: Checks) -> Finding:
        raise NotImplementedError

    def citable(self) -> Fact | None:
        """What another proof can cite, if this method gives a theorem."""
        return None


class Refutation(Method):
    """A method that shows a statement false. Only `find` may use a solver."""

    @property
    def refutable(self) -> Refutable:
        raise NotImplementedError

    def find(self) -> dict[str, Any]:
        raise NotImplementedError


@dataclass(frozen=True)
class Claim:
    id: str
    says: str
    expected: str
    by: Refutation | tuple[Confirmation, ...]
    also: tuple[Confirmation, ...]
    note: str
    repairs: tuple[str, ...]
    # If it is empty, `says` is short enough.
    summary: str = ""

    @property
    def axioms_asked(self) -> list[Axiom]:
        methods = [self.by] if isinstance(self.by, Refutation) else list[Method](self.by)
        questions = filter(None, (each.asked for each in (*methods, *self.also)))
        return [signed.axiom for each in questions for signed in each.signed_axioms]

    @property
    def refutable(self) -> Refutable | None:
        if isinstance(self.by, Refutation):
            return self.by.refutable
        return None if self.by[1:] else self.by[0].refutable


def claim(
    id: str,
    *,
    says: str,
    expected: str,
    by: Refutation | Confirmation | Iterable[Confirmation],
    also: Confirmation | Iterable[Confirmation] = (),
    summary: str = "",
    note: str = "",
    repairs: str | Iterable[str] = (),
) -> Claim:
    """Declare a claim of the script that is being run.

    Several methods in `by` are parts of one statement, and give the weakest of their verdicts.
    Those in `also` are cross-checks: they must pass, but add nothing to the verdict.
    `repairs` gives the ids of the claims that mend this one.
    `summary` stands for a long `says` in a list of claims. It must not say more.
    """
    if not (isinstance(id, str) and re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", id)):
        raise InputError(f"a claim's id must look like my-paper/lemma-1, not {id!r}")
    if expected not in (*CONFIRMING, "refuted"):
        raise InputError(
            f"{id}: expected must be proved, checked, tested or refuted, not {expected!r}"
        )
    methods = by if isinstance(by, Refutation) else _confirmations(id, by)
    if not methods:
        raise InputError(f"{id}: `by` needs a method, such as proof(...)")
    made = Claim(
        id,
        " ".join(says.split()),
        expected,
        methods,
        _confirmations(id, also),
        " ".join(note.split()),
        (repairs,) if isinstance(repairs, str) else tuple(map(str, repairs)),
        " ".join(summary.split()),
    )
    claims_so_far().append(made)
    return made


def _confirmations(id: str, given: object) -> tuple[Confirmation, ...]:
    methods = tuple(given) if isinstance(given, Iterable) else (given,)
    for each in methods:
        if not isinstance(each, Confirmation):
            raise InputError(f"{id}: expected a method such as proof(...), not {each!r:.80}")
    return methods
