"""What refutes a claim: numbers at which its statement is false, or a rule that breaks it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from axioms.display import Block
from axioms.errors import RejectedError
from axioms.evidence.files import fields, number, typed
from axioms.evidence.table_words import grids, legend, sentence
from axioms.evidence.tables import check_table, read_table
from axioms.evidence.working import worked_case, worked_comparisons
from axioms.language.axiom import Axiom
from axioms.language.evaluate import World
from axioms.language.failures import cases
from axioms.language.lemma import LemmaStatement
from axioms.language.question import Question
from axioms.language.terms import a_kind
from axioms.language.tree import operands, unbind
from axioms.language.words import words
from axioms.library.retired import RETIRED_NOTE, as_released

KIND = "counterexample"
MOST_DIGITS = 6
# A witness's scope, and the working behind it.
Replayed = tuple[str, list[Block]]


@dataclass(frozen=True)
class Refutable:
    """The formal side of a claim that a witness refutes.

    `reproduce` is the claim's own code. It gets the scope and the numbers, and tells what went
    wrong when they were tried.
    """

    subject: Axiom | Question | LemmaStatement
    reproduce: Callable[[str, list[Any]], Sequence[Block] | None] | None = None


def named_claim(content: Mapping[str, Any]) -> str:
    return typed(content.get("claim"), str, "`claim`")


def replay(content: Mapping[str, Any], refutable: Refutable | None) -> Replayed:
    name, digest, witness = fields(content, "the file", "claim", "digest", "witness")
    if refutable is None:
        raise RejectedError(f"{name} is not a claim that a witness refutes")
    subject = refutable.subject
    if isinstance(subject, Axiom) and digest == subject.digest:
        return _by_numbers(subject, refutable, witness)
    if isinstance(subject, LemmaStatement) and digest == subject.digest:
        from axioms.evidence.lemma_witnesses import replay_lemma

        return replay_lemma(subject, witness)
    if isinstance(subject, Question):
        if digest == subject.digest:
            return _by_table(subject, witness)
        sides = (tuple(map(as_released, each)) for each in (subject.axioms, subject.negated))
        earlier = Question(next(sides), next(sides), subject.setting)
        if digest == earlier.digest:
            scope, working = _by_table(earlier, witness)
            return f"{scope}, but only as it once read: {RETIRED_NOTE}", working
    raise RejectedError(f"the digest is not that of {name}: one of them has been changed")


def _by_numbers(statement: Axiom, refutable: Refutable, witness: object) -> Replayed:
    unknowns, body = unbind("forall", statement.formula)
    names = [words(each) for each in unknowns]
    numbers = list(map(number, fields(witness, "the witness", *names), names))
    for unknown, name, value in zip(unknowns, names, numbers, strict=True):
        whole = isinstance(value, int) and (value >= 0 or unknown.sort == "integer")
        if unknown.sort != "real" and not whole:
            raise RejectedError(f"{name} = {value} is not {a_kind(unknown.sort)}")
        if whole and abs(value) >= 10**MOST_DIGITS:  # it may be an exponent or a count of steps
            raise RejectedError(f"{name} has more digits than the limit of {MOST_DIGITS}")
    values = dict(zip(unknowns, numbers, strict=True))
    scope = ", ".join(f"{name} = {value}" for name, value in zip(names, numbers, strict=True))
    if World().value(body, values):
        raise RejectedError(f"the statement holds at {scope}")
    blocks = [f"Formally: {words(statement.formula)}.", f"It is false at {scope}:"]
    working: list[Block] = [*blocks, worked_comparisons(body, values)]
    if refutable.reproduce:
        arguments = [Fraction(x) if u.sort == "real" else x for u, x in values.items()]
        if not (reproduced := refutable.reproduce(scope, arguments)):
            raise RejectedError(f"the running code does not show the failure at {scope}")
        working += [reproduced] if isinstance(reproduced, str) else reproduced
    return scope, working


def _by_table(question: Question, witness: object) -> Replayed:
    setting = question.setting
    table = read_table(witness, setting)
    check_table(question, table)
    named = f"The rule is: {said}. " if (said := sentence(table)) else ""
    working: list[Block] = [f"Take {question.scope}. {named}{legend(table)}", *grids(table)]
    working += [f"It meets {each}." for each in question.axioms]
    for axiom in question.negated:
        working.append(f"It fails {axiom}. Case by case:")
        worlds = [World.of(x, table.choose, x.profiles()) for x in axiom.stated_at(setting)]
        # It was checked to fail at some size, so the last needs no trying.
        failing = (each for each in worlds[:-1] if not each.value(axiom.formula, {}))
        world = next(failing, worlds[-1])
        part = next(x for x in operands("and", axiom.formula) if not world.value(x, {}))
        for case in cases(world, part, {}, False):
            working += worked_case(case, world, setting)
    return question.scope, working
