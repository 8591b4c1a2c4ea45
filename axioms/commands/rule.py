"""Prove or refute each axiom for a named rule, or test a Python function."""

import re
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from axioms.claims.rule_lookup import GivenRule, given_rule
from axioms.claims.scripts import PathName, as_list, library_with
from axioms.commands.outputs import Outputs
from axioms.commands.printout import Printout
from axioms.console import progress
from axioms.display import Block, Displayed
from axioms.errors import InputError, TooLargeError, UndecidedError
from axioms.evidence import witnesses
from axioms.evidence.rule_witnesses import rule_setting, scope_of
from axioms.evidence.witness_checker import WitnessChecker
from axioms.findings import Verdict
from axioms.language.axiom import Axiom
from axioms.language.question import Question
from axioms.language.rule import Rule
from axioms.library.names import Axioms, Library, listed
from axioms.model.frozen import FrozenMapping
from axioms.model.setting import Setting
from axioms.rules.by_proof import by_proof
from axioms.rules.by_testing import by_testing
from axioms.rules.larger_sizes import SECONDS_FOR_LARGER_SIZES, hidden_failures
from axioms.rules.varying_sizes import at_each_size
from axioms.rules.verdicts import RuleFinding
from axioms.solvers.processes import Deadline, run, stream

SIX = ("alpha", "beta", "PO", "IIH", "IR", "CI")
# Without a time-out of the user's, one hard axiom must not keep the others' verdicts for ever.
SECONDS_PER_AXIOM = 120.0
# By words in the reason for an `unknown`. It is said once, however many axioms have that reason.
ADVICE = {
    "gave up after": "With --timeout SECONDS, an axiom may take all of that time",
    "Z3 could not|the limit of": "A smaller -n or -m may decide what is unknown",
    "no witness was found|no finite set": "A Python function is only tried on samples. "
    "If the library has the same rule (see `axioms list`), give its name, so that Z3 can read it",
    "for rounding": "Trials are set aside at a near tie or an overflow: scale tiny scores up, and "
    "avoid what saturates, such as tanh",
    "no usable trial": "Another -n or -m may let a trial meet the premises",
}


@dataclass(frozen=True)
class RuleResult(Displayed):
    rule: str
    description: str
    axioms: Mapping[str, RuleFinding]
    # The axioms of `fail_on` that were refuted.
    failed: tuple[str, ...]
    notes: tuple[str, ...] = ()
    # Those of the notes that say why a file could not be written.
    unwritten: tuple[str, ...] = ()

    @property
    def exit_code(self) -> int:
        undecided = any(each.verdict == "unknown" for each in self.axioms.values())
        return 1 if self.failed else 3 if undecided else 0

    def blocks(self) -> list[Block]:
        rows = [[name, x.verdict, x.scope, x.reason or ""] for name, x in self.axioms.items()]
        blocks: list[Block] = [f"{self.rule}: {self.description}"]
        blocks.append([["axiom", "verdict", "scope", "why"], *rows])
        for name, each in self.axioms.items():
            if each.verdict == "refuted" and each.working:
                blocks += [f"{name} fails (lower risk is better):", *each.working]
        blocks += self.notes
        blocks += [f"FAILED: {name} is refuted" for name in self.failed]
        return blocks


@dataclass(frozen=True)
class _Request:
    """Users' code runs in child processes only, so each of them finds the rule anew."""

    rule: GivenRule
    axioms: list[str | Axiom]
    fail_on: list[str | Axiom]
    setting: Setting
    positive: bool
    load: list[str]

    def resolved(self, library: Library) -> tuple[Rule, list[Axiom], tuple[Axiom, ...]]:
        gates = library.each_axiom(self.fail_on)
        asked = dict.fromkeys(library.each_axiom(self.axioms or SIX) + gates)
        return given_rule(self.rule, library, positive=self.positive), list(asked), gates

    def outline(self) -> tuple[str, str, str, bool, dict[str, bool], list[str]]:
        rule, asked, gates = self.resolved(library := library_with(self.load))
        if not rule.black_box:  # parameters that do not fit the size are refused before any work
            rule.choose(((1, 1),) * self.setting.n, frozenset({0, 1}))
        gated = {each.name: each in gates for each in asked}
        if len(gated) < len(asked):
            raise InputError("two different axioms have one name: rename one")
        scope = scope_of(rule, self.setting_for(asked))
        return rule.name, rule.description, scope, rule.black_box, gated, library.notes

    def findings(self, position: int) -> Iterator[RuleFinding]:
        """Each takes the place of those before it."""
        rule, asked, _ = self.resolved(library_with(self.load))
        for found in self._findings(rule, asked[position], self.setting_for(asked)):
            rounded = ", in floating point" * rule.in_floating_point()
            yield replace(found, scope=found.scope + rounded).without_theorems()

    def setting_for(self, asked: list[Axiom]) -> Setting:
        """As in a search, one axiom that varies the electorate does so for all."""
        return Question(tuple(asked), (), self.setting).setting

    def _findings(self, rule: Rule, axiom: Axiom, setting: Setting) -> Iterator[RuleFinding]:
        method = by_testing if rule.black_box else by_proof
        try:
            if setting.varying:
                yield from at_each_size(rule, axiom, setting)
            else:
                yield method(WitnessChecker(rule, setting), axiom)
        except TooLargeError as error:
            raise UndecidedError(str(error)) from None

    def hidden_failures(self, names: list[str]) -> Iterator[str]:
        rule, asked, _ = self.resolved(library_with(self.load))
        return hidden_failures(rule, [each for each in asked if each.name in names], self.setting)


def rule(
    rule: GivenRule,
    axioms: Axioms = (),
    *,
    n: int = 2,
    m: int = 3,
    positive: bool = False,
    fail_on: Axioms = (),
    out: PathName | None = None,
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> RuleResult:
    """A verdict on each axiom, by default the six of Theorem 1.

    The rule is a name, `FILE.py:NAME`, or a function `score(risks)` or `choose(risks, menu)`.
    """
    deadline, setting = Deadline(timeout), rule_setting(n, m)
    outputs = Outputs(deadline, reads=[rule, *as_list(load)], folders={"--out": out})
    request = _Request(rule, listed(axioms), listed(fail_on), setting, positive, as_list(load))
    try:
        name, description, scope, black_box, gated, notes = run(request.outline, deadline)
    except UndecidedError as error:
        unknown = RuleFinding(Verdict.UNKNOWN, str(setting), str(error))
        asked = {getattr(x, "name", str(x)): unknown for x in request.axioms or SIX}
        name = getattr(rule, "name", str(rule))
        return RuleResult(name, "", FrozenMapping(asked), (), deadline.advice)
    # Once here, not once in each child.
    for module in ("numpy", "hypothesis") if black_box else ("z3", "sympy"):
        import_module(module)
    verdicts = {}
    for position, axiom in enumerate(gated):
        progress(f"{name}: {axiom}")
        budget = None if timeout else SECONDS_PER_AXIOM
        try:
            for each in stream(partial(request.findings, position), deadline, budget=budget):
                verdicts[axiom] = each
        except UndecidedError as error:
            so_far = verdicts.setdefault(axiom, RuleFinding(Verdict.UNKNOWN, scope))
            if so_far.verdict == Verdict.UNKNOWN:
                reason = f"{so_far.reason} ({error})" if so_far.reason else str(error)
                verdicts[axiom] = replace(so_far, reason=reason)
    reasons = [x.reason or "" for x in verdicts.values() if x.verdict == Verdict.UNKNOWN]
    notes += [ADVICE[cause] for cause in ADVICE if any(re.search(cause, x) for x in reasons)]
    if n == 2 and (met := [x for x in gated if verdicts[x].verdict in ("proved", "tested")]):
        looking = partial(request.hidden_failures, met)
        found = stream(looking, deadline, budget=SECONDS_FOR_LARGER_SIZES)
        with suppress(UndecidedError), closing(found):
            notes.extend(found)
    for axiom, each in verdicts.items() if out is not None else ():
        folder, stem = Path(out or "."), f"{name}-{axiom}"
        for path in witnesses.paths(folder, stem):
            outputs.watch(path)
        if each.witness:
            title = f"{name} {'breaks' if each.verdict == 'refuted' else 'meets'} {axiom}"
            page = [f"{name}: {description} Lower risk is better.", *each.working]
            files = witnesses.files(folder, stem, each.witness, title, page)
            outputs.write_new(files, f"the witness for {axiom}")
    failed = (axiom for axiom in gated if gated[axiom] and verdicts[axiom].verdict == "refuted")
    result = RuleResult(name, description, FrozenMapping(verdicts), tuple(failed), tuple(notes))
    return outputs.noted(result)


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("rule", metavar="RULE", help="such as mean, cvar:level=1/2 or FILE.py:NAME")
    add("axioms", nargs="*", metavar="AXIOM", help="default: alpha beta PO IIH IR CI")
    add("-n", type=int, default=2, help="environments (default: 2)")
    add("-m", type=int, default=3, help="hypotheses (default: 3)")
    add("--positive", action="store_true", help="give the rule positive risks only")
    add("--out", metavar="DIR", help="write each witness there")
    add("--fail-on", action="append", default=[], metavar="AXIOM", help="exit 1 if it is refuted")


def printout(**options: Any) -> Printout:
    result = rule(**options)
    keys = ("verdict", "scope", "reason", "checked_by", "trusted", "witness")
    verdicts = {name: {key: getattr(x, key) for key in keys} for name, x in result.axioms.items()}
    data = {
        "rule": result.rule,
        "description": result.description,
        "axioms": verdicts,
        "failed": result.failed,
        "notes": result.notes,
    }
    return Printout(result.blocks, data, result.exit_code, result.unwritten, spaced=True)
