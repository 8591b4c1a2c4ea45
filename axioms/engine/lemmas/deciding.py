"""The order in which a lemma is attacked, and what is said if nothing decides it."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from axioms.engine.lemmas import at_sizes
from axioms.engine.lemmas.numerically import QUICK, THOROUGH, Sampling
from axioms.engine.lemmas.repairs import near_repairs
from axioms.engine.lemmas.simplest import Exact, Wanted, Witness
from axioms.errors import RejectedError, UndecidedError
from axioms.evidence.lemma_witnesses import (
    evaluation_at,
    in_words,
    term_without_value,
)
from axioms.findings import Finding
from axioms.kernel.definedness import Definedness
from axioms.kernel.facts import Assumption, Fact, ancestry
from axioms.kernel.lemma_holds import LemmaHolds
from axioms.kernel.theorem import Theorem
from axioms.language.functions import TRUSTED_FACTS
from axioms.language.lemma import LemmaStatement, premises_and_conclusion
from axioms.language.tree import FALSE, TRUE, Node, both, denied, given
from axioms.language.words import words
from axioms.library.names import require_distinct_names
from axioms.tactics.inequalities.sequents import conjuncts
from axioms.tactics.inequalities.tactic import InequalityProver
from axioms.tactics.interface import prove

MOST_REPAIRS = 3
# A premise that fewer random points meet has all but fixed a parameter, which is no repair.
FEW = 200
# The shares of a lemma's processor time. What is left goes to the second attempt at a proof.
QUICK_LOOK, FIRST_ATTEMPT, LONG_LOOK, AT_SIZES, EACH_REPAIR, ALL_REPAIRS = (
    0.07,
    0.25,
    0.12,
    0.1,
    0.1,
    0.3,
)


@dataclass(frozen=True)
class Refuted:
    witness: Witness
    # Each says what was changed, and has the lemma that results, which the kernel has checked.
    repairs: tuple[tuple[str, LemmaStatement], ...]


class _Values:
    """The search for values that meet the lemma's premises, and a goal."""

    def __init__(self, lemma: LemmaStatement, premises: Sequence[Node], goal: Node) -> None:
        self.wanted = Wanted(lemma, both(*premises, goal))
        self.sampling = Sampling(self.wanted, premises, goal)
        self.cleared: list[dict[Node, int]] = []

    @staticmethod
    def against(lemma: LemmaStatement) -> "_Values":
        premises, conclusion = premises_and_conclusion(lemma.opened[1])
        return _Values(lemma, premises, denied(conclusion))

    @staticmethod
    def meeting(lemma: LemmaStatement) -> "_Values":
        return _Values(lemma, premises_and_conclusion(lemma.opened[1])[0], TRUE)

    def quickly(self, seconds: float) -> Exact | None:
        return self.sampling.search(QUICK, QUICK_LOOK * seconds, climbing=False)

    def thoroughly(self, seconds: float) -> Exact | None:
        found, self.cleared = at_sizes.search(self.wanted, AT_SIZES * seconds)
        return found or self.sampling.search(THOROUGH, LONG_LOOK * seconds, climbing=True)

    def simplest(self, values: Exact) -> Witness:
        return self.wanted.witness(self.wanted.simplest(values))


def decide(
    name: str,
    lemma: LemmaStatement,
    proved_hints: Callable[[], Sequence[Fact]],
    seconds: float,
    cross_check: bool,
) -> Finding | Refuted:
    """A counterexample that is soon found does not wait for the hints to be proved."""
    end, against = time.process_time() + seconds, _Values.against(lemma)

    def refuted(values: Exact) -> Refuted:
        witness = against.simplest(values)
        left = min(ALL_REPAIRS * seconds, end - time.process_time())
        return Refuted(witness, _repairs(name, lemma, witness, seconds, left))

    if values := against.quickly(seconds):
        return refuted(values)
    hints, end = proved_hints(), time.process_time() + (1 - QUICK_LOOK) * seconds
    defined = Definedness(in_proof=True).of(lemma.opened[1], False)
    outside = _Values(lemma, conjuncts(lemma.by_sorts), denied(defined))
    prover, fault = (
        InequalityProver(name, lemma, hints),
        defined is not TRUE and outside.quickly(seconds),
    )
    fact = None if fault else prover.attempt(FIRST_ATTEMPT * seconds, thoroughly=False)
    if not fact:
        if values := against.thoroughly(seconds):
            return refuted(values)
        if fault or (not prover.is_defined and (fault := outside.thoroughly(seconds))):
            raise RejectedError(_out_of_domain(lemma, outside.simplest(fault)))
        fact = prover.attempt(end - time.process_time(), thoroughly=True)
    if not fact:
        raise UndecidedError(_what_was_tried(prover, against))
    theorem = _checked(lemma, fact, hints, cross_check)
    examples = _Values.meeting(lemma)
    if examples.quickly(seconds) or examples.thoroughly(seconds / 2):
        return Finding.by_kernel(theorem)
    _require_consistent(name, lemma, hints, seconds)
    return Finding.by_kernel(
        theorem, scope=f"{theorem.scope}; no values were found that meet its premises"
    )


def _checked(
    lemma: LemmaStatement, fact: Fact, hints: Sequence[Fact], cross_check: bool = False
) -> Theorem:
    used, of_hints = set(ancestry(fact)), (x for each in hints for x in ancestry(each))
    granted = tuple(x for x in dict.fromkeys(of_hints) if isinstance(x, Assumption) and x in used)
    require_distinct_names([*TRUSTED_FACTS, *(each.axiom for each in granted)])
    return prove(LemmaHolds(lemma, granted), lambda _: fact, cross_check=cross_check)


def _out_of_domain(lemma: LemmaStatement, witness: Witness) -> str:
    evaluation = evaluation_at(lemma, witness)
    term, at = term_without_value(evaluation, lemma.opened[1], evaluation.values)
    indices = "".join(f", {words(x)} = {at[x]}" for x in at if x not in evaluation.values)
    return (
        f"`{words(term)}` has no value at {in_words(lemma, witness)}{indices}: add a premise that "
        "rules this out"
    )


def _require_consistent(
    name: str, lemma: LemmaStatement, hints: Sequence[Fact], seconds: float
) -> None:
    premises = premises_and_conclusion(lemma.written)[0]
    contradiction = replace(lemma, written=given(both(*premises), FALSE))
    if fact := InequalityProver(name, contradiction, hints).attempt(
        FIRST_ATTEMPT * seconds, thoroughly=False
    ):
        _checked(contradiction, fact, hints)
        raise RejectedError(
            f"its premises contradict each other, so it says nothing: {words(both(*premises))}. "
            "Correct or drop one"
        )


def _repairs(
    name: str, lemma: LemmaStatement, witness: Witness, seconds: float, left: float
) -> tuple[tuple[str, LemmaStatement], ...]:
    end, found = time.process_time() + left, list[tuple[str, LemmaStatement]]()
    for said, near, with_room in near_repairs(lemma):
        if time.process_time() > end or len(found) == MOST_REPAIRS:
            break
        with suppress(UndecidedError, RejectedError):
            evaluation = evaluation_at(near, witness)
            if evaluation.truth(near.opened[1], evaluation.values) is False:
                continue
            # Once x ≥ 0 repairs it, x > 0 is no news.
            if any(said.replace("<", "≤") == each for each, _ in found):
                continue
            against = _Values.against(near)
            if against.quickly(seconds) or against.sampling.count < FEW:
                continue
            if not _Values.meeting(with_room).quickly(seconds):
                continue
            limit = min(EACH_REPAIR * seconds, end - time.process_time())
            if fact := InequalityProver(name, near).attempt(limit, thoroughly=False):
                _checked(near, fact, ())
                found.append((said, near))
    return tuple(found)


def _what_was_tried(prover: InequalityProver, against: _Values) -> str:
    sampling, sentences = against.sampling, ["neither a proof nor a counterexample was found"]
    if against.cleared == [{}]:
        sentences.append("Z3 finds that there is no counterexample, but that is no kernel proof")
    elif against.cleared:
        names = ", ".join(map(words, against.cleared[0]))
        sizes = "; ".join(", ".join(map(str, each.values())) for each in against.cleared)
        sentences.append(f"Z3 finds that there is no counterexample with {names} = {sizes}")
    sizes = f", with sizes up to {sampling.largest:,}," if sampling.sizing else ""
    if sampling.count:
        sentences.append(
            f"None was confirmed at {sampling.count:,} random points{sizes} that meet the premises"
        )
    else:
        sentences.append("No random point met the premises")
    return ". ".join([*sentences, *prover.where_it_stopped()])
