"""The verdict on a question: possible, impossible or unknown, and on what grounds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf

from axioms.console import progress
from axioms.engine.by_tables import by_few_rows, by_grid, by_large_table, by_small_table
from axioms.engine.contradiction import in_one_step
from axioms.engine.inquiry import Answer, Inquiry
from axioms.engine.named_rules import by_known_rule_before_table, by_known_rule_without_table
from axioms.engine.refusals import hint, unreadable, with_advice
from axioms.errors import InputError, TooLargeError, UndecidedError
from axioms.findings import Verdict
from axioms.kernel.theorem import Theorem
from axioms.language.question import Question
from axioms.solvers.processes import run

SECONDS_BEFORE_REFUSING = 0.8
ON_A_GRID = ". To ask about a few risk values only, give --domain grid:0,1,2"


def _by_logic_alone(inquiry: Inquiry) -> Answer | None:
    if inquiry.too_large or not (theorem := in_one_step(inquiry.question)):
        return None
    reason = "the axioms contradict each other by logic alone"
    return Answer.by_kernel(theorem, verdict=Verdict.IMPOSSIBLE, reason=reason)


def _by_risk_vectors(inquiry: Inquiry) -> Answer | None:
    from axioms.engine.welfare.methods import by_risk_vectors

    return by_risk_vectors(inquiry)


def _by_other_rule(inquiry: Inquiry) -> Answer | None:
    from axioms.engine.welfare.methods import by_other_rule

    return by_other_rule(inquiry)


# Cheapest first. Each answers with its evidence, or passes.
METHODS: tuple[Callable[[Inquiry], Answer | None], ...] = (
    by_small_table,
    _by_risk_vectors,
    by_known_rule_before_table,
    by_known_rule_without_table,
    by_large_table,
    by_known_rule_without_table,  # a table may prove too large only once it is begun
    by_few_rows,
    by_grid,
    _by_logic_alone,
    _by_other_rule,
)


def answer(
    question: Question,
    solver: str,
    *,
    prefer_table: bool = False,
    named_rules: bool = True,
    most_seconds: float = inf,
) -> Answer:
    inquiry = Inquiry(question, solver, prefer_table, named_rules, most_seconds=most_seconds)
    if refusal := unreadable(question):
        # These methods may yet find a rule, or a conflict among the other axioms.
        if found := _by_risk_vectors(replace(inquiry, most_seconds=SECONDS_BEFORE_REFUSING)):
            return found
        raise refusal
    for method in METHODS:
        try:
            if found := method(inquiry):
                return found
        except TooLargeError as error:
            inquiry.too_large = inquiry.too_large or error
    if inquiry.too_large:
        refusal = with_advice(inquiry.too_large, question)
        if not inquiry.searched_long:
            raise refusal
        inquiry.tried.append(f"not the whole domain. {refusal}")
    tried = "; ".join(inquiry.tried)
    advice = hint(question) or ON_A_GRID * (not inquiry.too_large)
    return Answer(reason=f"no rule and no contradiction was found. Tried: {tried}{advice}")


def checked(found: Answer, seconds: float | None) -> Answer:
    """An `impossible` with the word of a checker, if one gives it within that processor time."""
    if found.verdict != Verdict.IMPOSSIBLE or found.checked_by:
        return found
    if seconds == 0:
        return replace(found, unchecked="no check was asked for")
    progress("checking the answer")
    try:
        evidence = run(partial(found.refutation.evidence, seconds or inf), budget=seconds)
    except (InputError, UndecidedError) as error:
        too_slow = seconds and f" {seconds:g} s" in str(error)
        advice = "; --check-seconds allows more" if too_slow else ""
        return replace(found, unchecked=f"{error}{advice}")
    if isinstance(evidence, Theorem):
        return Answer.by_kernel(
            evidence, verdict=found.verdict, reason=found.reason, refutation=found.refutation
        )
    return replace(found, checked_by="certificate", certificate=evidence)
