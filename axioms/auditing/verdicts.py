"""The verdict on one axiom for one rule."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from axioms.auditing.sampling import by_hypothesis
from axioms.auditing.witness import axiom_witness, replayed
from axioms.errors import TooLargeError, UndecidedError
from axioms.evidence.pencil import Block, instantiated, shown, worked_case
from axioms.language.axiom import Axiom
from axioms.language.expand import expand, negate
from axioms.language.rule import Rule, RuleError
from axioms.language.tree import constant, substitute
from axioms.library.collective import collective_intelligence
from axioms.library.lemmas import among
from axioms.model.setting import Setting
from axioms.proofs.instances import Examiner, Finder, Goal, Instance, open_to_witnesses, unknowns
from axioms.proofs.trials import shrunk, small_instance

# How many times more small instances are tried once Z3 has given up.
LAST_EFFORT = 20


@dataclass(frozen=True)
class Verdict:
    """`witness` is the document that `check` replays, and `working` the same for a reader."""

    verdict: str
    scope: str
    reason: str
    witness: Mapping[str, Any] | None = field(default=None, repr=False)
    working: tuple[Block, ...] = field(default=(), repr=False)


def scope_of(rule: Rule, setting: Setting) -> str:
    size = f"n = {setting.n}, m = {setting.m}"
    return f"{size}, all profiles of positive risks" if rule.positive else str(setting)


def verdict_on(rule: Rule, axiom: Axiom, setting: Setting) -> Verdict:
    try:
        return (_by_testing if rule.black_box else _by_proof)(Examiner(rule, setting), axiom)
    except (UndecidedError, TooLargeError) as error:
        return Verdict("unknown", scope_of(rule, setting), str(error))


def _witnessed(examiner: Examiner, axiom: Axiom, truth: bool, find: Finder) -> Verdict | None:
    earlier: list[Instance] = []

    def simple(goal: Goal) -> Instance | None:
        reused = examiner.first_to_show(goal, earlier)
        if reused is None and (found := find(goal)):
            earlier.append(shrunk(examiner, goal, found))
            return earlier[-1]
        return reused

    if examiner.establish(Goal(axiom.formula, {}, truth), simple) is None:
        return None
    examiner.choices.cache_clear()
    if (cases := replayed(examiner, axiom, truth, earlier)) is None:
        raise RuleError(f"{examiner.rule.name} is not deterministic: its witness does not replay")
    world, setting = examiner.world, examiner.setting
    return Verdict(
        "proved" if truth else "refuted",
        scope_of(examiner.rule, setting),
        "by witnesses that replay exactly" if truth else "by a witness that replays exactly",
        axiom_witness(examiner, axiom, truth, earlier, cases),
        tuple(block for case in cases for block in worked_case(case, world, setting)),
    )


def _by_proof(examiner: Examiner, axiom: Axiom) -> Verdict:
    from axioms.proofs.rule_prover import RuleProver

    rule, setting = examiner.rule, examiner.setting
    prover, unmet = RuleProver(rule, setting), []

    def by_z3(goal: Goal) -> Instance | None:
        fixed = {x: constant(value, x.sort) for x, value in goal.values.items()}
        node = expand(substitute(goal.formula, fixed), setting)
        if (values := prover.solution(node if goal.truth else negate(node))) is None:
            unmet.append(goal)
            return None
        # A profile that the expanded formula does not mention may be anything.
        ones = ((1,) * setting.m,) * setting.n
        profiles = {x.value.name: ones for x in unknowns(goal.formula) if x.sort == "profile"}
        profiles |= {x.value.name: y for x, y in values.items() if x.sort == "profile"}
        numbers = {x.value.name: y for x, y in values.items() if x.sort != "profile"}
        return small_instance(examiner, goal) or Instance(profiles, numbers)

    try:
        method = prover.proof_of(axiom)
    except (UndecidedError, TooLargeError):
        longer = partial(small_instance, examiner, effort=LAST_EFFORT)
        for truth in (False, True):
            if found := _witnessed(examiner, axiom, truth, longer):
                return found
        raise
    holds, scope = method is not None, scope_of(rule, setting)
    with suppress(UndecidedError):
        if found := _witnessed(examiner, axiom, holds, by_z3):
            return found
    if holds:
        return Verdict("proved", scope, f"by {method}")
    reason = "Z3 proves its negation"
    with suppress(UndecidedError):
        unmet.clear()
        examiner.establish(Goal(axiom.formula, {}, True), by_z3)
        reason += f": {_culprit(axiom, unmet[0], setting, proved=True)}" if unmet else ""
    return Verdict("refuted", scope, reason)


def _by_testing(examiner: Examiner, axiom: Axiom) -> Verdict:
    setting, unmet = examiner.setting, []

    def find(goal: Goal) -> Instance | None:
        if not (found := by_hypothesis(examiner, goal) or small_instance(examiner, goal)):
            unmet.append(goal)
        return found

    for truth in (False, True):
        unmet.clear()
        if found := _witnessed(examiner, axiom, truth, find):
            return found
    kind = "positive " if examiner.rule.positive else ""
    scope = f"n = {setting.n}, m = {setting.m}, sampled {kind}profiles only"
    if unmet:
        reason = "no witness was found, which does not show that there is none"
        culprit = _culprit(axiom, unmet[0], setting, proved=False)
        return Verdict("unknown", scope, f"{reason}: {culprit}")
    # Finding no violation means something only if a violation could have been found.
    if not open_to_witnesses(axiom.formula, False):
        return Verdict("unknown", scope, "no finite set of profiles can refute this axiom")
    aside = f"; {examiner.set_aside} set aside for rounding" if examiner.set_aside else ""
    if not examiner.exercised:
        return Verdict("unknown", scope, f"no usable trial met the axiom's premises{aside}")
    return Verdict("tested", scope, f"no violation in {examiner.exercised} trials{aside}")


def _culprit(axiom: Axiom, goal: Goal, setting: Setting, *, proved: bool) -> str:
    """The part of an existential axiom that has no witness."""
    values = ", ".join(f"{x.sort} {shown(x.sort, y, setting)}" for x, y in goal.values.items())
    if among([axiom], collective_intelligence):
        return f"{values} is {'a' if proved else 'the suspected'} dictator"
    truth = f"{'is' if proved else 'may be'} {'false' if goal.truth else 'true'}"
    at = f"at {values}, " if values else ""
    return f"{at}this {truth}: {instantiated(goal.formula, goal.values, setting)}"
