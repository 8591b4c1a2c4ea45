"""The methods that show a statement true. Each imports its solver only when it is run."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from axioms.claims.declare import Checks, Confirmation
from axioms.claims.loader import users_code
from axioms.errors import InputError, RejectedError, UndecidedError
from axioms.findings import Finding, Verdict
from axioms.kernel.facts import Fact, Step, ancestry
from axioms.language.declarations import defer
from axioms.language.functions import TRUSTED_FACTS
from axioms.language.question import Question
from axioms.language.rule import Rule
from axioms.language.terms import Formula, node_of
from axioms.language.tree import Node, join
from axioms.library.consistency import nonempty_choice
from axioms.library.names import Axioms, Library
from axioms.model.setting import Setting
from axioms.rules.formulas import FormulaRule
from axioms.solvers.samples import leave_no_trace
from axioms.solvers.sat import SOLVERS

Sizes = Iterable[tuple[int, int]]
EXAMPLES = 200


@dataclass(frozen=True)
class Proof(Confirmation):
    theorem: Fact
    model: tuple[Rule, Setting] | None
    example: Node

    def run(self, checks: Checks) -> Finding:
        from axioms.claims.lemma_claims import with_lemmas_proved
        from axioms.claims.negative_controls import require_a_control, require_controls_to_fail
        from axioms.claims.vacuity import check_not_vacuous
        from axioms.kernel.proving import check, require_value_of

        require_a_control(self.theorem)
        last = with_lemmas_proved(self.theorem)
        try:
            theorem = check(last, cross_check=checks.cross_check)
        except UndecidedError as error:
            advice = "split the step, or cite its facts at the terms that it needs, as in fact(x)"
            raise UndecidedError(f"{error}: {advice}", error.query) from None
        except RejectedError as error:
            advice = ": correct it, or add what it needs to `by=`" * ("what it cites" in str(error))
            raise RejectedError(f"{error}{advice}") from None
        for each in (x for x in ancestry(self.theorem) if isinstance(x, Step)):
            require_value_of(each, proved=True)
        require_controls_to_fail(theorem.facts)
        axioms = [each.axiom for each in theorem.assumptions if each.axiom not in TRUSTED_FACTS]
        check_not_vacuous(self.theorem.formula, axioms, self.model, self.example)
        return Finding.by_kernel(theorem)

    def citable(self) -> Fact:
        return self.theorem


def proof(
    theorem: Fact,
    *,
    model: str | Rule | FormulaRule | None = None,
    n: int = 2,
    m: int = 3,
    example: Formula | bool = True,
) -> Confirmation:
    """`proved`, by the kernel. To show that the theorem is not vacuous, the rule `model` must meet
    its premises at size (n, m). For numbers Z3 finds a model, within `example` if that is given."""
    if not isinstance(theorem, Fact):
        raise InputError(
            f"a proof needs a fact made by step, induction or identity, not `{theorem}`"
        )
    condition = node_of(example, "formula")
    if isinstance(model, FormulaRule):
        # Unlike a library rule, a formula might choose nothing, and then it is no model.
        model, condition = model.instance, join("and", [condition, nonempty_choice.formula])
    rule = None if model is None else (Library.of_caller().rule(model), Setting(n, m))
    return Proof(theorem, rule, condition)


@dataclass(frozen=True)
class Searches(Confirmation):
    verdict: str
    questions: tuple[Question, ...]
    rule: Rule | None = None

    @property
    def asked(self) -> Question:
        return self.questions[0]

    def run(self, checks: Checks) -> Finding:
        found = [self._answer(each, checks.seconds) for each in self.questions]
        sizes = ", ".join(f"({x.setting.n}, {x.setting.m})" for x in self.questions)
        setting = self.asked.setting
        smaller = " (one rule for every number of environments from 1 to n)" * setting.varying
        scope = f"(n, m) = {sizes}{smaller}, {setting.description}{self.asked.at_n_alone}"
        unchecked = (x for x, y in zip(self.questions, found, strict=True) if not y.checked_by)
        trusted = [f"the search alone, at ({x.setting.n}, {x.setting.m})" for x in unchecked]
        return Finding(Verdict.CHECKED, scope, trusted=tuple(trusted))

    def _answer(self, question: Question, seconds: float) -> Finding:
        from axioms.engine.answer import answer, checked
        from axioms.engine.named_rules import fitting

        if self.rule:
            if isinstance(fits := fitting(self.rule, question), Finding):
                return fits
            raise RejectedError(f"{self.rule.name} does not meet `{fits}` at {question.setting}")
        if (found := answer(question, SOLVERS[0], prefer_table=True)).verdict == "unknown":
            raise UndecidedError(f"at {question.setting}: {found.reason}")
        if found.verdict != self.verdict:
            raise RejectedError(f"{question} is {found.verdict} at {question.setting}")
        return checked(found, seconds)


def _questions(
    axioms: Axioms, without: Axioms, sizes: Sizes, domain: str, menus: str
) -> tuple[Question, ...]:
    library = Library.of_caller()
    questions = tuple(library.question(axioms, without, n, m, domain, menus) for n, m in sizes)
    if not questions:
        raise InputError("`sizes` needs at least one (n, m)")
    return questions


def impossible(
    axioms: Axioms, *, sizes: Sizes, without: Axioms = (), domain: str = "reals", menus: str = "all"
) -> Confirmation:
    """`checked`: at each size (n, m), no rule has the axioms while failing each of `without`."""
    return Searches("impossible", _questions(axioms, without, sizes, domain, menus))


def possible(
    axioms: Axioms,
    *,
    sizes: Sizes,
    without: Axioms = (),
    domain: str = "reals",
    menus: str = "all",
    rule: str | Rule | None = None,
) -> Confirmation:
    """`checked`: at each size (n, m) some rule, or this one, has the axioms and fails `without`."""
    given = None if rule is None else Library.of_caller().rule(rule)
    return Searches("possible", _questions(axioms, without, sizes, domain, menus), given)


def _require(holds: Callable[..., bool], *arguments: object, **named: object) -> None:
    def case() -> str:
        return ", ".join([*map(repr, arguments), *(f"{k}={x!r}" for k, x in named.items())])

    try:
        truth = holds(*arguments, **named)
    except (Exception, SystemExit):
        with users_code(f"at {case()}"):
            raise
    if not isinstance(truth, bool):
        raise InputError(f"{holds.__name__} must return True or False, not {truth!r}")
    if not truth:
        raise RejectedError(f"{holds.__name__} is false at {case()}")


@dataclass(frozen=True)
class Exhaustive(Confirmation):
    holds: Callable[[Any], bool]
    cases: Callable[[], Iterable[Any]]
    scope: str

    def run(self, checks: Checks) -> Finding:
        count = 0
        for case in self._each_case():
            _require(self.holds, case)
            count += 1
        if not count:
            raise RejectedError("there are no cases, so nothing was checked: give some in `cases=`")
        return Finding(Verdict.CHECKED, f"{self.scope} ({count:,} cases)")

    def _each_case(self) -> Iterator[Any]:
        """One at a time: all of them together may not fit in memory."""
        with users_code("while listing the cases"):
            yield from self.cases()


def exhaustive(
    holds: Callable[[Any], bool], *, cases: Callable[[], Iterable[Any]], scope: str
) -> Confirmation:
    """`checked`: `holds` is true of everything that `cases()` yields."""
    defer("a function given to `exhaustive`", holds, cases)
    return Exhaustive(holds, cases, scope)


@dataclass(frozen=True)
class Sampled(Confirmation):
    holds: Callable[..., bool]
    strategies: Mapping[str, Any]
    scope: str

    def run(self, checks: Checks) -> Finding:
        import hypothesis

        leave_no_trace()
        tried = []

        @hypothesis.settings(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            report_multiple_bugs=False,
            suppress_health_check=[hypothesis.HealthCheck.too_slow],
        )
        @hypothesis.given(hypothesis.strategies.fixed_dictionaries(dict(self.strategies)))
        def test(case: dict[str, Any]) -> None:
            _require(self.holds, **case)
            tried.append(case)

        with users_code("while sampling"):
            test()
        return Finding(Verdict.TESTED, f"{self.scope} ({len(tried)} samples)")


def sampled(holds: Callable[..., bool], *, given: Mapping[str, Any], scope: str) -> Confirmation:
    """`tested`: `holds` is true of seeded samples from one Hypothesis strategy per parameter."""
    defer("a function given to `sampled`", holds, *given.values())
    return Sampled(holds, dict(given), scope)
