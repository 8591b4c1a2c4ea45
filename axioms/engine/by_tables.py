"""Answering by a search for a table: on the whole domain, or for a contradiction on a part."""

import gc
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from math import inf
from time import process_time

from axioms.console import progress
from axioms.engine.contradiction import Contradiction
from axioms.engine.inquiry import Answer, Inquiry
from axioms.engine.named_rules import in_place_of_table
from axioms.engine.search.confirm import BY_THE_ENGINE, find_table
from axioms.engine.search.lazy import Added, LazyGrounding, Tuning, satisfiable
from axioms.engine.search.numbering import TooManyEntriesError
from axioms.engine.search.parts import on_grids, with_few_rows, with_fewer_environments
from axioms.engine.search.problem import Problem, necessary, sufficient
from axioms.engine.search.shortening import shortened
from axioms.errors import InputError, TooLargeError, UndecidedError
from axioms.evidence.table_words import sentence
from axioms.findings import Verdict
from axioms.language.question import Question
from axioms.library.classical import anonymity, neutrality
from axioms.library.collective import ordinality
from axioms.reductions.entailed import described, entailed
from axioms.reductions.properties import arrow_independence
from axioms.solvers.processes import run

SECONDS_FOR_GRIDS = 10.0
# For profiles of few kinds of row: before a table of this many variables, and in place of one.
MANY_VARIABLES, SECONDS_BEFORE = 300_000, 3.0
LARGEST_PART, SECONDS_INSTEAD, SECONDS_IF_UNLIKELY = 250_000, 100.0, 0.3


def by_small_table(inquiry: Inquiry) -> Answer | None:
    """With no reduction a table has an entry per profile, and a known rule is far cheaper."""
    return _by_table(inquiry) if _is_small(inquiry) else None


def by_large_table(inquiry: Inquiry) -> Answer | None:
    return None if _is_small(inquiry) else _by_table(inquiry)


def _is_small(inquiry: Inquiry) -> bool:
    shown, m = inquiry.entailed, inquiry.question.setting.m
    if inquiry.prefer_table or arrow_independence in shown:
        return True
    return all(shown.on_menus_of(m, each) for each in (ordinality, anonymity))


def contradiction(inquiry: Inquiry) -> Answer | None:
    """Only an `impossible` is sought, which spares the work of confirming a rule."""
    try:
        found = _solved(inquiry)
    except TooLargeError as error:
        inquiry.too_large = error
        return by_few_rows(inquiry)
    if isinstance(found, Answer):
        return found
    return None if necessary(inquiry.question).exact else by_grid(inquiry)


def _solved(inquiry: Inquiry) -> Answer | LazyGrounding:
    """A contradiction, or else the engine with its solution of the necessary problem."""
    question = inquiry.question
    if found := _on_parts(inquiry, with_fewer_environments(question)):
        return found
    needed = necessary(question)
    needed.require_room()
    first = with_few_rows(question) if needed.variable_count > MANY_VARIABLES else ()
    if found := _on_parts(inquiry, first, SECONDS_BEFORE):
        return found
    progress(f"the whole domain, {needed.variable_count:,} variables")
    engine = LazyGrounding(shortened(needed), inquiry.solver)
    return engine if engine.satisfiable() else _refuted(question, needed, engine.added)


def _by_table(inquiry: Inquiry) -> Answer | None:
    question, solver = inquiry.question, inquiry.solver
    if isinstance(engine := _solved(inquiry), Answer):
        return engine
    # One run of the solver then serves both ends. It must be exact, so that no instance is added.
    same = necessary(question) == (enough := sufficient(question)) and enough.exact
    try:
        found = find_table(question, enough, solver, engine.table() if same else None)
    except TooManyEntriesError as error:
        if not enough.exact:
            raise
        unseen = Answer(
            Verdict.POSSIBLE, reason=f"a rule was {BY_THE_ENGINE}. It is not shown: {error}"
        )
        return (in_place_of_table(question, enough) if _is_small(inquiry) else None) or unseen
    if not found:
        inquiry.tried.append("every table that goes by rankings alone")
        return None
    wants_name = inquiry.named_rules and _is_small(inquiry) and not inquiry.prefer_table
    named = (
        in_place_of_table(question, enough)
        if wants_name and found.table and not sentence(found.table)
        else None
    )
    return named or found


def _on_parts(inquiry: Inquiry, parts: Iterable[Problem], seconds: float = inf) -> Answer | None:
    end = process_time() + seconds
    with suppress(TooLargeError):  # the later ones are no smaller
        for number, part in enumerate(parts, 1):
            if process_time() > end:
                break
            progress(where := f"part {number} of the domain, {part.variable_count:,} variables")
            engine = LazyGrounding(shortened(part), inquiry.solver, Tuning(least_up_to=0))
            if not engine.satisfiable(f"{where}, "):
                return _refuted(inquiry.question, part, engine.added)
            if part.variable_count > MANY_VARIABLES / 10:
                del engine
                gc.collect()  # its caches refer to it, and Python does not see how large they are
    return None


def by_few_rows(inquiry: Inquiry) -> Answer | None:
    """Where the whole table is out of reach.

    Without the axioms that ask for a profile most questions are possible, and without anonymity a
    part is soon out of reach too. So only the others are worth a long search.
    """
    question, started = inquiry.question, process_time()
    if (
        not inquiry.too_large
        or question.negated
        or any(x.asks_for_a_profile for x in question.axioms)
    ):
        return None
    if not necessary(question).shape.anonymous:
        return _on_parts(inquiry, with_few_rows(question), SECONDS_IF_UNLIKELY)
    found = _on_parts(inquiry, with_few_rows(question, LARGEST_PART), SECONDS_INSTEAD)
    if process_time() - started > SECONDS_BEFORE:
        inquiry.searched_long = True
        inquiry.tried.append("profiles with only a few kinds of environment")
    return found


def by_grid(inquiry: Inquiry) -> Answer | None:
    question = inquiry.question
    if question.setting.domain.finite or inquiry.too_large:
        return None

    def first_to_fail() -> int | None:
        grids = enumerate(on_grids(question))
        return next((k for k, each in grids if not satisfiable(each, inquiry.solver)), None)

    inquiry.tried.append("instances of the axioms on small grids")
    with suppress(InputError, UndecidedError):
        seconds = min(SECONDS_FOR_GRIDS, inquiry.most_seconds)
        if (place := run(first_to_fail, budget=seconds)) is not None:
            return _refuted(question, next(islice(on_grids(question), place, None)))
    return None


def _refuted(question: Question, problem: Problem, added: Added | None = None) -> Answer:
    shown, sizes = entailed(question), set(map(len, problem.menus))
    symmetries = [anonymity] * problem.shape.anonymous + [neutrality] * problem.shape.neutral
    facts = [shown.on_menus_of(size, each) for each in symmetries for size in sizes]
    facts += [arrow_independence] * problem.form.by_signs
    lemmas, phrases = described({x: y for x in facts if x and (y := shown.grounds(x))}.items())
    reason = "true instances of the axioms contradict each other"
    reason += f", with {' and '.join(lemmas)}" * bool(lemmas)
    reason += f", using {'; '.join(phrases)}" * bool(phrases)
    return Answer(
        Verdict.IMPOSSIBLE, reason=reason, refutation=Contradiction(question, problem, added)
    )
