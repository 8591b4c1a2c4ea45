"""Finding a rule among the library's, weighted sums, ordered weighted sums, and chains of them.

The rule prover has the last word. Each counterexample that it gives rules out most later rules.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from math import gcd
from random import Random
from typing import Any

from axioms.console import progress
from axioms.engine.inquiry import Answer
from axioms.engine.named_rules import proved_to_fit, sizes_shown
from axioms.errors import UndecidedError
from axioms.evidence.witness_checker import Goal, Valuation, WitnessChecker
from axioms.kernel.facts import Fact
from axioms.language.operators import BINDERS
from axioms.language.question import Question, SignedAxiom
from axioms.language.rule import Rule
from axioms.language.tree import Node, walk
from axioms.library import rules
from axioms.library.contest import ranks_of
from axioms.library.names import Library
from axioms.library.parameters import varied
from axioms.library.tie_breaks import fixed_order, in_turn
from axioms.model.setting import Setting
from axioms.rules.trials import small_instance
from axioms.tactics.rules.rule_prover import RuleProver

MOST_WEIGHT_VECTORS = 100
TIE_BREAKS = (rules.leximax, rules.leximin, rules.mean, rules.serial)
# Z3 may take long over these, so they come last.
NONLINEAR = (rules.normalised_mean, rules.mean_variance, rules.tilted)


def heaviest(n: int) -> int:
    return min(9, int(MOST_WEIGHT_VECTORS ** (1 / n)))


def _weighted(family: Rule, n: int, least: int) -> list[Rule]:
    vectors = (x for x in product(range(heaviest(n), least - 1, -1), repeat=n) if gcd(*x) == 1)
    lightest = sorted(vectors, key=sum)[:MOST_WEIGHT_VECTORS]
    return [varied(family, weights=each) for each in lightest]


def candidates(setting: Setting, *, by_own_risks: bool) -> list[Rule]:
    """Simplest first. With `by_own_risks`, only rules that give each vector a score."""
    library = dict.fromkeys([*rules.KNOWN, *Library().rules.values()])
    total = (x for x in library if not x.positive or setting.domain.kind == "positive")
    allowed = [x for x in total if x.by_own_risks or not by_own_risks]
    linear = [x for x in allowed if x not in NONLINEAR]
    scores = [x for x in linear if x.by_own_risks]
    weighted = _weighted(rules.mean, setting.n, 1) + _weighted(rules.ordered, setting.n, 0)
    weighted *= not setting.varying  # a list of weights is for one number of environments
    chains = list(product(scores + weighted, TIE_BREAKS))
    return [
        *linear,
        *(in_turn([each, fixed_order]) for each in scores),
        *weighted,
        *map(in_turn, chains),
        *(in_turn([each, fixed_order]) for each in weighted),
        *(in_turn([*each, fixed_order]) for each in chains),
        *(each for each in allowed if each in NONLINEAR),
    ]


class _Prover(RuleProver):
    """It keeps the last example that it found."""

    last: Valuation | None = None

    def _settled(self, node: Node) -> tuple[Fact, dict[Node, Any] | None]:
        fact, found = super()._settled(node)
        if found:
            profiles = {x.value.name: y for x, y in found.items() if x.sort == "profile"}
            numbers = {x.value.name: y for x, y in found.items() if x.sort != "profile"}
            self.last = Valuation(profiles, numbers)
        return fact, found


class _Counterexample:
    def __init__(self, signed: SignedAxiom, instance: Valuation) -> None:
        self.failure, self.instance = Goal(signed.axiom.formula, {}, not signed.wanted), instance
        self.varies_electorate = signed.axiom.varies_electorate
        # Evaluation is slow, and its outcome otherwise depends only on what is chosen at these
        # profiles.
        self.outcomes: dict[object, bool] = {}

    def defeats(self, checker: WitnessChecker) -> bool:
        if self.varies_electorate:
            return checker.shows(self.failure, self.instance) is not None
        places = product(self.instance.profiles.values(), checker.setting.collection)
        choices = tuple(checker.choose(*each) for each in places)
        if choices not in self.outcomes:
            self.outcomes[choices] = checker.shows(self.failure, self.instance) is not None
        return self.outcomes[choices]


def _fingerprint(rule: Rule, n: int) -> object:
    """Many names give one rule, such as leximax and worst-case-then-leximax."""
    if not rule.scores or not rule.by_own_risks:
        return rule.name
    random = Random(0)
    row_by_row = [random.choices(range(1, 8), k=300) for _ in range(n)]
    return tuple(ranks_of(rule.scores([row + row[:1] for row in row_by_row], range(301))))


class Cegis:
    def __init__(self, question: Question) -> None:
        self.question, self.setting = question, question.setting.at(question.setting.n)
        # Most rules meet the axioms that are slowest to prove, which relate two profiles or menus.
        self.signed_axioms = sorted(question.signed_axioms, key=_breadth)
        self.counterexamples: list[_Counterexample] = []
        self.seen: set[object] = set()

    def first_to_fit(self, candidates: Iterable[Rule]) -> Iterator[tuple[str, Answer]]:
        """The answer names its rule, whose code cannot leave the process in which this runs."""
        for rule in candidates:
            if found := self._answer(rule):
                yield rule.name, replace(found.without_theorems(), rule=None)
                return

    def _answer(self, rule: Rule) -> Answer | None:
        checker = WitnessChecker(rule, self.setting)
        if any(each.defeats(checker) for each in self.counterexamples):
            return None
        if (fingerprint := _fingerprint(rule, self.setting.n)) in self.seen:
            return None
        self.seen.add(fingerprint)
        progress(f"trying the rule {rule.name}")
        provers = cache(lambda size: _Prover(rule, size, small_instance))
        try:
            failed = (x for x in self.signed_axioms if not sizes_shown(x, self.question, provers))
            if (unmet := next(failed, None)) is None:
                return proved_to_fit(rule, self.question, provers)
        except UndecidedError:
            return None
        # What failed one rule is likely to fail the next.
        self.signed_axioms.sort(key=lambda each: each != unmet)
        last = provers(self.setting).last
        # To hold at one size is not to hold at all, so that would rule out no other rule.
        telling = unmet.wanted or not self.question.setting.varying
        if last and telling and (found := _Counterexample(unmet, last)).defeats(checker):
            self.counterexamples.insert(0, found)
        return None


def _breadth(signed: SignedAxiom) -> int:
    bound = (x.arguments[0] for x in walk(signed.axiom.formula) if x.operator in BINDERS)
    return sum(each.sort in ("profile", "menu", "real") for each in bound) * signed.wanted
