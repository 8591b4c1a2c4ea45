"""What a search can make besides its verdict. This runs in the child, with the solvers loaded.

A maker returns the text of a file, or the value of the result's field of that name, or an iterator
of ever fuller values. If it raises an error or runs out of time, the result gets a note and keeps
all that came before.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from axioms.claims import stored_proofs
from axioms.commands.all_sizes import Lifted, lifted
from axioms.display import Block
from axioms.engine.contradiction import in_one_step
from axioms.engine.explanation.argument import Argument
from axioms.engine.inquiry import Answer, Impossibility
from axioms.errors import InputError
from axioms.evidence import certificates
from axioms.evidence.files import document_text
from axioms.export import clauses, latex
from axioms.findings import Verdict
from axioms.kernel.theorem import Theorem
from axioms.language.question import Question


@dataclass(frozen=True)
class Finished:
    question: Question
    found: Answer
    solver: str
    # The extras that have been made so far, and the answer as it is shown.
    made: dict[str, Any] = field(default_factory=dict)

    @property
    def refutation(self) -> Impossibility:
        if (verdict := self.found.verdict) != Verdict.IMPOSSIBLE:
            raise InputError(f"that needs the verdict impossible, and this is {verdict}")
        return self.found.refutation

    @property
    def certificate(self) -> dict[str, Any]:
        return self.found.certificate or self.refutation.certificate

    @cached_property
    def theorems(self) -> tuple[Theorem, ...]:
        """The kernel's proofs of an impossibility: for all sizes if there are any."""
        if routes := self.made.get("lifted", Lifted()).routes:
            return tuple(each.theorem(self.question) for each in routes)
        return self.found.theorems if self.found.verdict == Verdict.IMPOSSIBLE else ()


def _certificate(search: Finished) -> str:
    if not (table := search.found.table):
        if search.found.verdict != Verdict.IMPOSSIBLE:
            raise InputError(
                f"the verdict ({search.found.verdict}) rests on no table or instances to store. "
                "Try a smaller size, or a small grid such as --domain grid:0,1"
            )
        return document_text(certificates.IMPOSSIBLE, search.certificate)
    content = certificates.possibility_content(search.question, table)
    return document_text(certificates.POSSIBLE, content)


def _saved_proof(search: Finished) -> str:
    if not search.theorems:
        raise InputError("the kernel has proved no impossibility here; try --certificate")
    return document_text(
        stored_proofs.KIND, stored_proofs.content_of(search.question, search.theorems)
    )


def _lean(search: Finished) -> str:
    from axioms.export.lean.results import of_certificate, of_theorems

    if search.found.verdict != "impossible":
        raise InputError(
            f"only an impossibility is written in Lean, and this is {search.found.verdict}"
        )
    if search.theorems:
        try:
            return of_theorems(search.question, search.theorems)
        except InputError as error:
            lifted = search.made.get("lifted", Lifted()).routes
            advice = ". Without --all-sizes, the result at this size may be written" * bool(lifted)
            raise InputError(f"{error}{advice}") from None
    try:
        return of_certificate(search.question, search.certificate)
    except InputError:
        # What Lean cannot compute, such as a claim about all numbers, it can still reason about.
        if theorem := in_one_step(search.question):
            return of_theorems(search.question, [theorem])
        raise


def _evidence(search: Finished) -> tuple[Argument | None, list[Block]]:
    """For a document: the argument, and whatever else bears out the verdict."""
    argument, blocks = None, list[Block]()
    if rule := search.made["answer"].rule:
        blocks = [f"The rule: {rule.name or 'a table'}. {rule.description}", *rule.grids]
    elif search.found.verdict == Verdict.IMPOSSIBLE:
        try:
            argument = search.refutation.proof
        except InputError as error:
            blocks = [f"No argument is written out: {error}."]
    return argument, blocks


def _latex(search: Finished) -> str:
    found, (argument, blocks) = search.found, _evidence(search)
    lifting = found.verdict == Verdict.IMPOSSIBLE and search.made.get("lifted")
    larger = {each.name: each for each in lifting.directions} if lifting else {}
    checker = search.made["answer"].checker
    return latex.of_search(search.question, found, checker, argument, blocks, larger)


def _html(search: Finished) -> str:
    from axioms.reports.search_page import search_page

    argument, blocks = _evidence(search)
    grounds = search.made["answer"].grounds
    blocks += search.made["lifted"].blocks() if "lifted" in search.made else []
    return search_page(search.question, search.found.verdict, [*grounds, *blocks], argument)


MAKERS: Mapping[str, Callable[[Finished], object]] = {
    "certificate": _certificate,
    "proof": lambda search: search.refutation.proof,
    "lifted": lambda search: lifted(search.question, search.found, search.solver),
    "dimacs": lambda search: clauses.as_dimacs(search.question, search.found.verdict),
    "smtlib": lambda search: clauses.as_smt_lib(search.question, search.found.verdict),
    "save-proof": _saved_proof,
    "lean": _lean,
    "latex": _latex,
    "html": _html,
}
