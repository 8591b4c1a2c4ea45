"""The methods for axioms about risk values, as `answer` runs them. Each has a budget."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from axioms.console import progress
from axioms.engine.explanation.argument import Argument
from axioms.engine.inquiry import Answer, Impossibility, Inquiry
from axioms.engine.welfare.cegis import Cegis, candidates, heaviest
from axioms.engine.welfare.cycle_certificates import certificate_for
from axioms.engine.welfare.telling import ChainWriter
from axioms.errors import InputError, TooLargeError, UndecidedError
from axioms.findings import Verdict
from axioms.kernel.theorem import Theorem
from axioms.language.question import Question
from axioms.library.names import Library
from axioms.reductions.properties import arrow_independence
from axioms.solvers.processes import run, stream
from axioms.tactics.interface import prove
from axioms.tactics.welfare.chains import Chains, longest
from axioms.tactics.welfare.order_search import OrderSearch, order_types
from axioms.tactics.welfare.order_types import OrderTypes
from axioms.tactics.welfare.orderings import Lemma, Theory, has_ordering
from axioms.tactics.welfare.proofs import by_contradiction
from axioms.tactics.welfare.scenarios import clauses_of, goals_of

SECONDS_TO_REFUTE, SECONDS_FOR_A_RULE = 15.0, 20.0
LARGEST_SIZE = 5
MOST_ORDER_TYPES_CHECKED = 1_000
Result = TypeVar("Result")


@dataclass
class ByRiskVectors(Impossibility):
    question: Question
    argument: Argument

    @property
    def proof(self) -> Argument:
        return self.argument

    @property
    def certificate(self) -> dict[str, Any]:
        """A contradiction among particular profiles has one, whatever else was found first."""

        def made() -> dict[str, Any] | None:
            theory = Theory(self.question, apart=True)
            chains = Chains(theory, clauses_of(theory))
            cycle = next(_cycles(chains, 2, longest(chains.n)), None)
            return certificate_for(self.question, theory, cycle) if cycle else None

        return run(made, budget=SECONDS_TO_REFUTE) or super().certificate

    def evidence(self, seconds: float) -> Theorem:
        found = _refuted(self.question)
        assert found, "a search that succeeded has failed"
        return found.theorem()


class Found(NamedTuple):
    reason: str
    argument: Argument
    theory: Theory
    # Order types may give thousands of steps, so those wait until a check is asked for.
    contradiction: Lemma | OrderTypes

    def theorem(self) -> Theorem:
        found = self.contradiction
        if isinstance(found, OrderTypes) and len(found.examples) > MOST_ORDER_TYPES_CHECKED:
            raise TooLargeError(
                f"Z3 cannot go through {len(found.examples):,} order types in one step"
            )
        lemma = found if isinstance(found, Lemma) else found.contradiction()
        return prove(self.theory.proposition, by_contradiction(self.theory, lemma))


def is_about_values(inquiry: Inquiry) -> bool:
    question = inquiry.question
    small = max(question.setting.n, question.setting.m) <= LARGEST_SIZE
    small = small and not question.setting.varying
    return small and has_ordering(question) and arrow_independence not in inquiry.entailed


def _within(
    seconds: float, task: Callable[[], Iterable[Result]], inquiry: Inquiry, what: str
) -> Result | None:
    """The last thing that the task yields in that time."""
    found: list[Result] = []
    try:
        found.extend(stream(task, budget=min(seconds, inquiry.most_seconds)))
    except (UndecidedError, TooLargeError) as error:
        what += f" ({error})"
    inquiry.tried.append(what)
    return found[-1] if found else None


def by_risk_vectors(inquiry: Inquiry) -> Answer | None:
    """Where choices come from comparing risk vectors, a table of orders is seldom the answer."""
    if not is_about_values(inquiry):
        return None
    return conflict_of_risk_vectors(inquiry) or _by_rule(inquiry, by_own_risks=True)


def conflict_of_risk_vectors(inquiry: Inquiry) -> Answer | None:
    question = inquiry.question
    what = f"chains of up to {longest(question.setting.n)} risk vectors, or order types"
    if found := _within(SECONDS_TO_REFUTE, partial(_answers, question), inquiry, what):
        # The library's axioms are known by identity, which their copies from a child have lost.
        return replace(found, refutation=ByRiskVectors(question, found.refutation.proof))
    return None


def by_other_rule(inquiry: Inquiry) -> Answer | None:
    if inquiry.too_large or is_about_values(inquiry):
        return None
    return _by_rule(inquiry, by_own_risks=False)


def _by_rule(inquiry: Inquiry, *, by_own_risks: bool) -> Answer | None:
    setting = inquiry.question.setting
    what = f"the library's rules, sums with weights up to {heaviest(setting.n)}, and tie-breaks"
    rules = candidates(setting, by_own_risks=by_own_risks)
    trying = partial(Cegis(inquiry.question).first_to_fit, rules)
    found = _within(SECONDS_FOR_A_RULE, trying, inquiry, what)
    return replace(found[1], rule=Library().rule(found[0])) if found else None


def _cycles(chains: Chains, shortest: int, longest: int) -> Iterator[Lemma]:
    return filter(None, map(chains.cycle, range(shortest, longest + 1)))


def _answers(question: Question) -> Iterator[Answer]:
    """The verdict, and then the same with its theorem, so that a slow check cannot lose it."""
    if found := _refuted(question):
        shown: dict[str, Any] = {
            "verdict": Verdict.IMPOSSIBLE,
            "refutation": ByRiskVectors(question, found.argument),
        }
        yield Answer(reason=found.reason, **shown)
        with suppress(InputError):
            if isinstance(found.contradiction, Lemma):
                yield Answer.by_kernel(found.theorem(), reason=found.reason, **shown)


def _refuted(question: Question) -> Found | None:
    for logarithms in (True, False) if question.setting.domain.kind == "positive" else (False,):
        progress("comparing risk vectors")
        with suppress(UndecidedError):
            if found := _refuted_in(Theory(question, logarithms=logarithms)):
                return found
    return None


def _refuted_in(theory: Theory) -> Found | None:
    clauses, goals, writer = clauses_of(theory), list(goals_of(theory)), ChainWriter(theory)
    if not theory.logarithms and (types := order_types(theory, clauses)):
        if next(OrderSearch(types, clauses, goals).tables(), None) is not None:
            return None
        size = f"{len(types.examples):,}"
        writer.say("the invariance axioms", f"a pair's {size} order types decide its comparison.")
        writer.say("a SAT solver", "no transitive comparison of them meets the other axioms.")
        reason = f"no way to decide a pair's {size} order types meets the axioms"
        return Found(reason, writer.argument(), theory, types)
    chains = Chains(theory, clauses)
    against = filter(None, map(chains.against, goals))
    # A long cycle is slow to rule out, and is seldom there.
    for proofs, tell in [
        (_cycles(chains, 2, 3), writer.cycle),
        (against, writer.against),
        (_cycles(chains, 4, longest(chains.n)), writer.cycle),
    ]:
        if proof := next(filter(theory.follows, proofs), None):
            tell(proof)
            renaming = "A step also holds with the environments renamed."
            argument = writer.argument(*[renaming] * (proofs is against))
            reason = "chains of risk vectors contradict the axioms"
            return Found(reason, argument, theory, proof)
    return None
