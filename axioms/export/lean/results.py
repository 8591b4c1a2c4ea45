"""The Lean file for a proved claim, and for an impossibility."""

from collections.abc import Mapping, Sequence
from typing import Any

from axioms.claims.running import ClaimResult
from axioms.engine.refutation.without_symmetry import without_symmetry
from axioms.export.lean.certificates import contradiction
from axioms.export.lean.document import Stated, lean_file
from axioms.export.lean.evaluation import by_evaluation
from axioms.export.lean.lowering import NotExportedError
from axioms.kernel.impossibility import ImpossibleAt
from axioms.kernel.theorem import Theorem
from axioms.language.axiom import Axiom
from axioms.language.question import Question
from axioms.library.consistency import nonempty_choice

MOST_INSTANCES = 5000


def of_claim(claim: ClaimResult) -> str:
    sizes = {each.proposition.size for each in claim.theorems if each.proposition}
    return lean_file(
        claim.id, claim.says, list(map(_stated, claim.theorems)), next(iter(sizes), None)
    )


def of_theorems(question: Question, theorems: Sequence[Theorem]) -> str:
    says = f"No rule has {question}: {'; and '.join(each.scope for each in theorems)}."
    size = theorems[0].proposition.size if theorems[0].proposition else None
    parts = list(map(_stated, theorems))
    return lean_file(f"No rule has {question}", says, parts, size, question.negated)


def of_certificate(question: Question, certificate: Mapping[str, Any]) -> str:
    if len(certificate["instances"]) > MOST_INSTANCES:
        raise NotExportedError(f"its instances are past the limit of {MOST_INSTANCES:,}")
    if question.setting.varying:
        return by_evaluation(question, certificate)
    title, proposition = f"No rule has {question}", ImpossibleAt(question)
    says = f"{title} at {question.setting}."
    proof = contradiction(proposition, without_symmetry(question, certificate))
    part = Stated(proof, _premises(proposition))
    return lean_file(title, says, [part], question.setting, question.negated)


def _stated(theorem: Theorem) -> Stated:
    if isinstance(proposition := theorem.proposition, ImpossibleAt) and proposition.size:
        return Stated(theorem.facts[-1], _premises(proposition))
    return Stated(theorem.facts[-1])


def _premises(proposition: ImpossibleAt) -> tuple[Axiom, ...]:
    """At a fixed size the statement has all the axioms, whether or not the proof needs them."""
    return nonempty_choice, *proposition.signed_axioms.values()
