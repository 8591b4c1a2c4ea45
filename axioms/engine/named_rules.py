"""Answering with a rule of the library, which the kernel proves to fit."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import TYPE_CHECKING, cast

from axioms.console import progress
from axioms.engine.inquiry import Answer, Inquiry
from axioms.engine.search.problem import Problem, necessary
from axioms.errors import InputError, UndecidedError
from axioms.findings import Verdict
from axioms.grounding.guarded_clauses import GuardedClause, slots, unconditional
from axioms.grounding.matches import passes
from axioms.language.question import Question, SignedAxiom
from axioms.language.rule import Rule
from axioms.library.rules import KNOWN
from axioms.model.profiles import Risks
from axioms.model.setting import Setting
from axioms.rules.trials import small_instance
from axioms.solvers.processes import run

if TYPE_CHECKING:
    from axioms.tactics.rules.rule_prover import RuleProver

SAMPLES = 100
SECONDS_BESIDE_A_TABLE = 4.0
# More would take longer to list than a rule to prove.
MOST_ROWS_SAMPLED = 1000
# One rule's prover at each size.
Provers = Callable[[Setting], "RuleProver"]


def by_known_rule_before_table(inquiry: Inquiry) -> Answer | None:
    """Z3 can take long to find that a rule fails, so it gets little time if a table may answer."""
    if not inquiry.named_rules or inquiry.too_large:
        return None
    problem = necessary(inquiry.question)
    problem.require_room()
    with suppress(UndecidedError):
        found = _soon_fitting(inquiry.question, problem)
        inquiry.named_rules = False
        return found
    return None


def by_known_rule_without_table(inquiry: Inquiry) -> Answer | None:
    """With no limit of time, so each rule is tried at a small size first."""
    if not inquiry.named_rules or not inquiry.too_large:
        return None
    inquiry.named_rules = False
    question, setting = inquiry.question, inquiry.question.setting
    small = replace(question, setting=replace(setting, n=min(setting.n, 3), m=min(setting.m, 3)))
    return _first_to_fit(_likely(necessary(small)), small, question)


def in_place_of_table(question: Question, problem: Problem) -> Answer | None:
    """A known rule reads better than a table. With an answer at hand, few are worth a proof."""
    with suppress(UndecidedError):
        return _soon_fitting(question, problem)
    return None


def _soon_fitting(question: Question, problem: Problem) -> Answer | None:
    if not (rules := list(_likely(problem))):
        return None

    def first() -> tuple[int, Answer] | None:
        """A rule's code cannot leave the process."""
        if not (found := _first_to_fit(rules, question)) or not found.rule:
            return None
        return rules.index(found.rule), replace(found.without_theorems(), rule=None)

    fitted = run(first, budget=SECONDS_BESIDE_A_TABLE)
    return replace(fitted[1], rule=rules[fitted[0]]) if fitted else None


def _likely(problem: Problem) -> Iterator[Rule]:
    return (each for each in KNOWN if _survives_samples(each, problem))


def fitting(rule: Rule, question: Question) -> Answer | SignedAxiom:
    """The kernel's answer that the rule fits, or else a signed axiom that it does not meet."""
    rule.require_defined_on(question.setting.domain)
    provers = provers_for(rule)
    unmet = (each for each in question.signed_axioms if not sizes_shown(each, question, provers))
    return next(unmet, None) or proved_to_fit(rule, question, provers)


def provers_for(rule: Rule) -> Provers:
    from axioms.tactics.rules.rule_prover import RuleProver

    return cache(lambda size: RuleProver(rule, size, small_instance))


def sizes_shown(signed: SignedAxiom, question: Question, provers: Provers) -> list[Setting]:
    """Each size at which the axiom is stated, if it holds at all; or one at which it fails."""
    sizes = signed.axiom.stated_at(question.setting)
    failing = next((each for each in sizes if not provers(each).meets(signed.axiom)), None)
    if signed.wanted:
        return [] if failing else sizes
    return [failing] if failing else []


def proved_to_fit(rule: Rule, question: Question, provers: Provers) -> Answer:
    shown = {each: sizes_shown(each, question, provers) for each in question.signed_axioms}
    theorems = [provers(size).theorem(each) for each, sizes in shown.items() for size in sizes]
    assert all(shown.values()) and all(theorems)
    return Answer.by_kernel(
        *filter(None, theorems),
        verdict=Verdict.POSSIBLE,
        reason="the rule was proved to fit on the whole domain",
        scope=question.scope,
        rule=rule,
    )


def _first_to_fit(rules: Iterable[Rule], *questions: Question) -> Answer | None:
    """It must fit each question, and the answer is to the last."""
    for rule in rules:
        progress(f"trying the rule {rule.name}")
        with suppress(UndecidedError):
            answers = (fitting(rule, each) for each in questions)
            if all(isinstance(found := each, Answer) for each in answers):
                return cast(Answer, found)
    return None


def _survives_samples(rule: Rule, problem: Problem) -> bool:
    """Whether it meets the problem's one-profile clauses and its anonymity, on a sample."""
    setting, random, choose = problem.setting, Random(0), cache(rule.choose)
    if setting.domain.row_count(setting.m) > MOST_ROWS_SAMPLED:
        return True
    always = (x for _, each in problem.requirements for x in unconditional(each))
    guarded_clauses = [each for each in always if each.arity == 1]

    def breaks(guarded: GuardedClause, risks: Risks) -> bool:
        if not all(passes(x, tuple(risks[i] for _, i in slots(x))) for x in guarded.guards):
            return False
        chosen = (x.hypothesis in choose(x.table([risks]), x.menu) for x in guarded.literals)
        return all(truth != x.chosen for truth, x in zip(chosen, guarded.literals, strict=True))

    for n in islice(cycle(setting.sizes), SAMPLES):
        risks = tuple(random.choices(setting.rows, k=n))
        turned, menus = (*risks[1:], risks[0]), problem.menus * problem.shape.anonymous
        if any(choose(risks, each) != choose(turned, each) for each in menus):
            return False
        with suppress(InputError):  # a guard that is beyond exact evaluation is not beyond Z3
            if any(breaks(each, risks) for each in guarded_clauses if each.n == n):
                return False
    return True
