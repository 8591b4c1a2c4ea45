"""Values for a lemma's parameters, as they are stored, and the check that it fails at them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from axioms.display import Block
from axioms.errors import RejectedError
from axioms.evidence.files import fields, number, typed
from axioms.evidence.real_numbers import NoValueError, RealNumber
from axioms.evidence.rigorous import Evaluation, Recursion, Values
from axioms.language.lemma import LemmaStatement, premises_and_conclusion
from axioms.language.operators import BINDERS, COMPARISONS
from axioms.language.ranges import WHOLE
from axioms.language.symbols import SHAPED
from axioms.language.terms import a_kind
from axioms.language.tree import Node, substitute
from axioms.language.words import words

# The last entry of a sequence that does not just repeat its last value.
BY_RECURSION = "by its recursion"
MOST_SHOWN = 12
_SIGNS = {"equal": "=", "less": "<", "at_most": "≤"}
_SURD = re.compile(r"(?:(\S+) \+ )?(-?)sqrt\(([^-()]+)\)")


def real_number(text: object, what: str) -> RealNumber:
    """A fraction, or one such as "sqrt(1/2)" or "1/2 + -sqrt(5/4)"."""
    if not (parts := _SURD.fullmatch(typed(text, str, what))):
        return RealNumber.of(number(text, what))
    whole, root = (RealNumber.of(number(each, what)) for each in (parts[1] or "0", parts[3]))
    return whole - root.sqrt() if parts[2] else whole + root.sqrt()


def evaluation_at(lemma: LemmaStatement, witness: object) -> Evaluation:
    names, recursion = lemma.names, None
    values: dict[Node, Any] = {}
    stored = fields(witness, "the witness", *names.values())
    for (unknown, name), given in zip(names.items(), stored, strict=True):
        if unknown.sort == "sequence":
            *first, last = typed(given, list, name) or [None]
            if last == BY_RECURSION:
                if recursion:
                    raise RejectedError("only one sequence may go on by its recursion")
                recursion, given = _recursion_of(lemma, unknown, len(first)), first
            values[unknown] = [real_number(each, name) for each in given or [None]]
            continue
        lengths = [values[lemma.sizes[each]].rational for each in lemma.shapes.get(unknown, ())]
        values[unknown] = _array(given, lengths, name)
        if unknown.sort in WHOLE:
            whole = values[unknown].rational
            if whole is None or whole.denominator > 1 or (whole < 0 and unknown.sort == "natural"):
                raise RejectedError(f"{name} = {given} is not {a_kind(unknown.sort)}")
    return Evaluation(values, recursion)


def _array(given: object, lengths: list[Any], name: str) -> Any:
    if not lengths:
        return real_number(given, name)
    if len(listed := typed(given, list, name)) != lengths[0]:
        raise RejectedError(f"{name} must have {lengths[0]} entries")
    return [_array(each, lengths[1:], name) for each in listed]


def _recursion_of(lemma: LemmaStatement, sequence: Node, listed: int) -> Recursion:
    for premise in premises_and_conclusion(lemma.opened[1])[0]:
        if (found := Recursion.stated_by(premise, sequence)) and found.lead <= listed:
            return found
    raise RejectedError(f"no premise says how {words(sequence)} goes on")


def in_words(lemma: LemmaStatement, witness: dict[str, Any]) -> str:
    def shown(value: Any, sort: str) -> str:
        if isinstance(value, str):
            return value.replace("+ -", "- ")
        parts = [shown(each, "") for each in value]
        if len(parts) > MOST_SHOWN and sort != "sequence" and len(set(parts)) == 1:
            parts = [f"{len(parts)} times {parts[0]}"]
        if sort == "sequence":
            parts[-1] = (
                f"… {BY_RECURSION}" if value[-1] == BY_RECURSION else f"{parts[-1]} for ever"
            )
        return f"({', '.join(parts)})"

    said = (f"{name} = {shown(witness[name], x.sort)}" for x, name in lemma.names.items())
    return ", ".join(said) or "its constants"


def deciding(evaluation: Evaluation, node: Node, values: Values) -> Iterator[tuple[Node, Values]]:
    """The comparisons that give a formula its truth, each with the indices at which it does."""
    truth = evaluation.truth(node, values)
    if truth is None:
        return
    if node.operator in COMPARISONS:
        yield node, values
    elif node.operator in ("forall", "exists"):
        if truth == (node.operator == "exists"):
            cases = evaluation.cases(node, values)
            case = next(x for x in cases if evaluation.truth(node.arguments[1], x) is truth)
            yield from deciding(evaluation, node.arguments[1], case)
    else:
        parts = node.arguments[1:] if node.operator == "implies" and not truth else node.arguments
        one_decides = (node.operator, truth) in (("and", False), ("or", True))
        for each in parts:
            if not one_decides or evaluation.truth(each, values) is truth:
                yield from deciding(evaluation, each, values)


def term_without_value(evaluation: Evaluation, node: Node, values: Values) -> tuple[Node, Values]:
    """The innermost one, in a formula or term that has no value, and the indices at which."""

    def has_value(part: Node, at: Values) -> bool:
        with suppress(NoValueError):
            if part.sort == "formula":
                return evaluation.truth(part, at) is not None
            return part.sort in SHAPED or bool(evaluation.number(part, at))
        return False

    parts = [(each, values) for each in node.arguments]
    if node.operator in BINDERS:
        parts = []
        with suppress(NoValueError):
            parts = [(node.arguments[1], each) for each in evaluation.cases(node, values)]
    elif node.operator == "where" and has_value(*parts[0]):
        parts = [parts[1 if evaluation.truth(*parts[0]) else 2]]
    lacking = next((each for each in parts if not has_value(*each)), None)
    return term_without_value(evaluation, *lacking) if lacking else (node, values)


def replay_lemma(lemma: LemmaStatement, witness: Any) -> tuple[str, list[Block]]:
    evaluation, body = evaluation_at(lemma, witness), lemma.opened[1]
    at = in_words(lemma, witness)

    def in_its_names(node: Node) -> str:
        return words(substitute(node, lemma.renamed))

    if (truth := evaluation.truth(body, evaluation.values)) is not False:
        for premise in premises_and_conclusion(body)[0]:
            if evaluation.truth(premise, evaluation.values) is False:
                raise RejectedError(f"the premise `{in_its_names(premise)}` fails at {at}")
        raise RejectedError(f"the statement {'holds' if truth else 'is not surely false'} at {at}")
    rows, said = [], []
    for comparison, case in deciding(evaluation, body, evaluation.values):
        indices = (f" at {words(x)} = {case[x]}" for x in case if x not in evaluation.values)
        with suppress(NoValueError):
            left, right = (str(evaluation.number(each, case)) for each in comparison.arguments)
            rows.append([in_its_names(comparison) + "".join(indices), left, right])
            holds = str(evaluation.truth(comparison, case)).lower()
            said.append(f", where {left} {_SIGNS[comparison.operator]} {right} is {holds}")
    working: list[Block] = [
        f"Formally: {words(lemma.for_reading)}.",
        f"At {at} its premises hold, and its conclusion does not.",
        *([[["comparison", "left", "right"], *rows]] if rows else []),
    ]
    return at + (said[0] if len(said) == 1 else ""), working
