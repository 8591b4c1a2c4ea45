"""The verdict on an axiom where the electorate varies, so that it must hold at each size."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from axioms.console import progress
from axioms.errors import TooLargeError, UndecidedError
from axioms.evidence.rule_witnesses import scope_of
from axioms.evidence.witness_checker import Goal, Valuation, WitnessChecker, open_to_witnesses
from axioms.findings import Verdict
from axioms.language.axiom import Axiom
from axioms.language.rule import Rule, RuleError
from axioms.language.tree import bind, unbind
from axioms.model.setting import Setting
from axioms.rules.by_proof import by_proof
from axioms.rules.by_testing import by_testing
from axioms.rules.trials import drawn, shrunk
from axioms.rules.verdicts import RuleFinding, witnessed

TRIALS = 600
# The greatest risk in a trial. Small ones make ties, and large ones none.
LARGEST_RISKS = (2, 4, 9, 99, 99, 99)
# Past this many environments a Python function gets only the trials of this file, but at n itself
# for an axiom that reads no part of a table.
MOST_TESTED_IN_FULL = 4


def at_each_size(rule: Rule, axiom: Axiom, setting: Setting) -> Iterator[RuleFinding]:
    """Ever better findings, so that the best so far outlasts a time-out."""
    checkers = [WitnessChecker(rule, each) for each in axiom.stated_at(setting)]
    try:
        yield from _findings(checkers, axiom, setting)
    except RuleError as error:
        needed = f"Here the rule is given tables of 1 to {_environments(setting.n)}"
        raise RuleError(f"{error}. {needed}") from None


def _findings(
    checkers: list[WitnessChecker], axiom: Axiom, setting: Setting
) -> Iterator[RuleFinding]:
    rule, scope = checkers[0].rule, scope_of(checkers[0].rule, setting)
    tried = ((each.setting.n, _by_trials(each, axiom)) for each in checkers)
    failing_size, failure = next((each for each in tried if each[1]), (0, None))
    if failure:
        yield _smallest(failure, scope, failing_size, proved=False)
    met: list[RuleFinding] = []
    cheap = axiom.asks_for_a_profile or not axiom.varies_electorate
    for checker in checkers:
        n = checker.setting.n
        progress(f"{rule.name}: {axiom.name} with {n} environments")
        if failure and n == failing_size:
            found = failure
        elif rule.black_box and n > MOST_TESTED_IN_FULL and not (n == setting.n and cheap):
            continue
        else:
            try:
                found = (by_testing if rule.black_box else by_proof)(checker, axiom)
            except (UndecidedError, TooLargeError) as error:
                if not failure:
                    yield RuleFinding(Verdict.UNKNOWN, scope, f"{_so_far(met)}{error}")
                return
        if found.verdict == Verdict.REFUTED:
            yield _smallest(found, scope, n, proved=not rule.black_box) if checkers[1:] else found
            return
        met.append(found)
        if not (failure or rule.black_box or checker is checkers[-1]):
            yield RuleFinding(Verdict.UNKNOWN, scope, f"{_so_far(met)}the rest was cut short")
    yield _together(met, checkers, setting)


def _environments(count: int) -> str:
    return f"{count} environment{'s' * (count > 1)}"


def _so_far(met: list[RuleFinding]) -> str:
    proved = f"it is proved for up to {_environments(len(met))}, and " * bool(met)
    return f"{proved}no trial with more breaks it; "


def _smallest(found: RuleFinding, scope: str, n: int, *, proved: bool) -> RuleFinding:
    fewer = "; it is proved for fewer" if proved else "; no failure was found with fewer"
    reason = f"{found.reason}, with {_environments(n)}{fewer * (n > 1)}"
    return replace(found, scope=scope, reason=reason)


def _together(
    met: list[RuleFinding], checkers: list[WitnessChecker], setting: Setting
) -> RuleFinding:
    last, rule = met[-1], checkers[0].rule
    if not checkers[1:]:  # it is stated at one size
        return last
    if not rule.black_box:
        assert all(each.verdict == Verdict.PROVED for each in met)
        theorems = [x for each in met for x in each.theorems]
        whole = RuleFinding.by_kernel(*theorems, reason=last.reason) if theorems else last
        return replace(whole, scope=scope_of(rule, setting))
    sampled = f"{setting.size}, sampled {'positive ' * rule.positive}profiles only"
    if last.verdict == Verdict.UNKNOWN:
        return RuleFinding(Verdict.UNKNOWN, sampled, last.reason)
    trials = sum(each.exercised for each in checkers)
    return RuleFinding(Verdict.TESTED, sampled, f"no violation in {trials} trials")


def _by_trials(checker: WitnessChecker, axiom: Axiom) -> RuleFinding | None:
    if (found := breaking_instance(checker, axiom)) is None:
        return None
    return witnessed(checker, axiom, False, lambda goal: checker.first_to_show(goal, [found]))


def breaking_instance(checker: WitnessChecker, axiom: Axiom) -> Valuation | None:
    """Each trial draws its own environments and coalitions, of which there are 2^n."""
    if not open_to_witnesses(axiom.formula, False):
        return None
    random, n = Random(0), checker.setting.n
    bound, body = unbind("forall", axiom.formula)
    picked = [each for each in bound if each.sort in ("environment", "coalition")]
    rest = bind("forall", [each for each in bound if each not in picked], body)
    for _ in range(TRIALS):
        values = {
            each: random.randrange(n)
            if each.sort == "environment"
            else frozenset(random.sample(range(n), random.randint(0, n)))
            for each in picked
        }
        least = int(checker.rule.positive)
        number = partial(random.randint, least, least + random.choice(LARGEST_RISKS))
        goal, instance = Goal(rest, values, False), drawn(rest, checker, random.randint, number)
        if checker.shows(goal, instance) is not None:
            return shrunk(checker, goal, instance)
    return None
