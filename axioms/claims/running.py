"""Deciding one claim, and replaying what it stored."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from axioms.claims.declare import Checks, Claim, Refutation, RefutedError
from axioms.claims.rests_on import rests_on
from axioms.claims.short_scope import short_scope
from axioms.display import Block, Displayed, Heading, in_words
from axioms.errors import RejectedError, UndecidedError
from axioms.evidence.counterexamples import KIND, replay
from axioms.evidence.files import document_text, parse_document
from axioms.findings import CONFIRMING, Finding, Verdict
from axioms.kernel.lemma_holds import LemmaHolds
from axioms.kernel.theorem import Theorem
from axioms.language.lemma import LemmaStatement
from axioms.language.reading import in_lines
from axioms.language.tree import Node
from axioms.language.words import words
from axioms.library.names import namesakes


@dataclass(frozen=True, kw_only=True)
class ClaimResult(Finding, Displayed):
    id: str
    says: str
    summary: str
    expected: str
    note: str = ""
    repairs: tuple[str, ...] = ()
    # Whether an unknown verdict comes of a failed check, rather than an open one.
    rejected: bool = False
    seconds: float = 0.0
    findings: tuple[Finding, ...] = ()
    cross_checks: tuple[Finding, ...] = ()
    witness: Mapping[str, Any] | None = None
    # If it is a lemma's claim: that, and if it is refuted, small changes with which it is proved.
    lemma: LemmaStatement | None = field(default=None, repr=False)
    proved_instead: tuple[tuple[str, LemmaStatement], ...] = field(default=(), repr=False)
    working: tuple[Block, ...] = field(default=(), repr=False)
    # The text of the stored witness, and of the SMT-LIB query that Z3 left open.
    document: str | None = field(default=None, repr=False)
    query: str | None = field(default=None, repr=False)

    @property
    def failed(self) -> bool:
        return self.rejected or self.verdict not in (self.expected, "unknown")

    @property
    def complaint(self) -> str | None:
        if self.verdict == self.expected:
            return None
        at = f" at {self.scope}" * (self.verdict == "refuted")
        return f"expected {self.expected}, but {self.reason or f'it is {self.verdict}{at}'}"

    @property
    def repairs_in_words(self) -> list[str]:
        repairs = ((change, words(near.for_reading)) for change, near in self.proved_instead)
        return [f"{self.id} is proved {change}: {statement}" for change, statement in repairs]

    @property
    def repairs_in_lines(self) -> list[str]:
        repairs = ((change, in_lines(near.for_reading)) for change, near in self.proved_instead)
        return [
            line
            for change, statement in repairs
            for line in (f"  repair, proved {change}:", *(f"    {each}" for each in statement))
        ]

    @property
    def short_scope(self) -> str:
        scope = self.scope
        for each in sorted(self.theorems, key=lambda x: -len(x.scope)):
            scope = scope.replace(each.scope, short_scope(each))
        # Joined by "; " alone, the parts' scopes would read as a union.
        return "; for another part, ".join(dict.fromkeys(scope.split("; ")))

    @property
    def formulas(self) -> list[tuple[str, list[str]]]:
        """What was decided and what that rests on, each with a heading, and in lines."""
        shown = [(_heading(each), _statement(each)) for each in self.theorems]
        if self.lemma and not self.theorems:
            shown = [("statement", in_lines(self.lemma.for_reading))]
        return [*shown, *((heading, in_lines(each)) for heading, each in self.rests_on)]

    def blocks(self) -> list[Block]:
        return [*self.in_full(), *self.repairs_in_lines]

    def in_full(self) -> list[Block]:
        blocks: list[Block] = [Heading(f"{self.id} is {self.verdict}")]
        # A lemma mostly says just its formula, and its counterexample begins with that too.
        blocks += [] if self.lemma and self.says == words(self.lemma.for_reading) else [self.says]
        working = self.working[bool(self.lemma) :]
        for heading, lines in self.formulas:
            whole = [f"{heading}:", *(f"  {x}" for x in lines)] if lines[1:] else []
            blocks += (f"  {each}" for each in whole or [f"{heading}: {lines[0]}"])
        blocks += (f"  {name}: {text}" for name, text in self.details().items())
        return [*blocks, *["", "The counterexample:"] * bool(working), *working]

    def details(self) -> dict[str, str]:
        parts = {
            "scope": self.scope,
            "reason": self.reason,
            "note": self.note,
            "axioms used": ", ".join(self.premises),
            "trusted": "; ".join(self.trusted),
            "also": "; ".join(dict.fromkeys(map(_in_words, self.cross_checks))),
        }
        return {name: text for name, text in parts.items() if text}

    @cached_property
    def rests_on(self) -> tuple[tuple[str, Node], ...]:
        """The formulas that its theorems cite, assume or define, each with a heading."""
        return tuple(dict.fromkeys(x for each in self.theorems for x in rests_on(each.facts)))

    @property
    def rests_on_in_words(self) -> list[str]:
        return [f"{heading}: {words(each)}" for heading, each in self.rests_on]

    @property
    def opinions(self) -> tuple[tuple[str, str], ...]:
        theorems = (x for each in (self, *self.cross_checks) for x in each.theorems)
        return tuple(x for each in theorems for x in each.opinions)


def _heading(theorem: Theorem) -> str:
    assumes = theorem.premises and not theorem.proposition
    return f"theorem, assuming {in_words(theorem.premises)}" if assumes else "theorem"


def _statement(theorem: Theorem) -> list[str]:
    if isinstance(theorem.proposition, LemmaHolds):
        return in_lines(theorem.proposition.lemma.for_reading)
    return [theorem.statement] if theorem.proposition else in_lines(theorem.formula)


def _in_words(cross_check: Finding) -> str:
    unchecked = () if cross_check.theorems else cross_check.trusted
    return ", trusting ".join([f"{cross_check.verdict} on {cross_check.scope}", *unchecked])


def undecided(claim: Claim) -> ClaimResult:
    subject = claim.refutable and claim.refutable.subject
    return ClaimResult(
        lemma=subject if isinstance(subject, LemmaStatement) else None,
        scope="nothing was shown",
        id=claim.id,
        says=claim.says,
        summary=claim.summary or claim.says,
        expected=claim.expected,
        note=claim.note,
        repairs=claim.repairs,
    )


def decide(claim: Claim, checks: Checks | None = None) -> ClaimResult:
    """Nothing here reads `claim.expected`."""
    started, result = time.perf_counter(), undecided(claim)
    try:
        result = _decided(claim, checks or Checks())
    except RefutedError as found:
        if result.lemma is found.lemma:
            result = replace(_refuted(claim, found.witness), proved_instead=found.repairs)
        else:
            from axioms.evidence.lemma_witnesses import replay_lemma

            scope = replay_lemma(found.lemma, found.witness)[0]
            result = replace(result, reason=f"one of its lemmas is false at {scope}", rejected=True)
    except RejectedError as error:
        result = replace(result, reason=str(error), rejected=True)
    except UndecidedError as error:
        result = replace(result, reason=str(error), query=error.query)
    if disputed := [name for name, opinion in result.opinions if opinion == "disagreed"]:
        reason = f'cvc5 disagrees with Z3 about the step "{disputed[0]}": do not rely on it'
        result = replace(result, verdict=Verdict.UNKNOWN, scope="disputed", checked_by=None)
        result = replace(result, reason=reason, rejected=True)
    scope = ", ".join([result.scope, *namesakes(claim.axioms_asked)])
    return replace(result, scope=scope, seconds=time.perf_counter() - started)


def _refuted(claim: Claim, witness: dict[str, Any]) -> ClaimResult:
    assert claim.refutable
    digest = claim.refutable.subject.digest
    text = document_text(KIND, {"claim": claim.id, "digest": digest, "witness": witness})
    # The verdict rests on the stored text, read back just as `axioms check` reads it.
    scope, working = replay(parse_document(text.encode())[1], claim.refutable)
    result = replace(undecided(claim), verdict=Verdict.REFUTED, scope=scope, working=tuple(working))
    return replace(result, checked_by="certificate", witness=witness, document=text)


def _decided(claim: Claim, checks: Checks) -> ClaimResult:
    result = undecided(claim)
    if isinstance(claim.by, Refutation):
        result = _refuted(claim, claim.by.find())
    else:
        findings = tuple(each.run(checks) for each in claim.by)
        verdict = max((each.verdict for each in findings), key=CONFIRMING.index)
        scope = "; ".join(dict.fromkeys(each.scope for each in findings))
        theorems = tuple(x for each in findings for x in each.theorems)
        trusted = tuple(dict.fromkeys(x for each in findings for x in each.trusted))
        checker = findings[0].checked_by if all(each.theorems for each in findings) else None
        result = replace(result, verdict=verdict, scope=scope, checked_by=checker, trusted=trusted)
        result = replace(result, theorems=theorems, findings=findings)
    return replace(result, cross_checks=tuple(x.run(checks) for x in claim.also))
