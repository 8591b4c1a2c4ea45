"""`axioms search --all-sizes`: does the impossibility hold at every larger size?"""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from axioms.claims.outlines import outline
from axioms.commands.found_rule import FoundRule, found_rule
from axioms.display import Block
from axioms.engine.inquiry import Answer
from axioms.errors import InputError, UndecidedError
from axioms.findings import Finding, Verdict
from axioms.kernel.impossibility import ImpossibleFrom
from axioms.kernel.theorem import Theorem
from axioms.language.question import Question
from axioms.solvers.processes import Deadline, run, run_each
from axioms.tactics.interface import ObstacleError, prove

DIRECTIONS = ("environments", "hypotheses")
SECONDS_FOR_THE_NEXT_SIZE = 4.0


class Route(NamedTuple):
    """What one proof covers, and the direction whose first size it proves apart, if any."""

    directions: tuple[str, ...]
    first_apart: str | None = None

    def theorem(self, question: Question) -> Theorem:
        from axioms.engine.lifting import by_lifting, by_lifting_in_two

        goal = ImpossibleFrom(question, *(each in self.directions for each in DIRECTIONS))
        if self.first_apart:
            return prove(goal, partial(by_lifting_in_two, direction=self.first_apart))
        return prove(goal, by_lifting)


@dataclass(frozen=True, kw_only=True)
class Direction(Finding):
    """For every larger number of this, the impossibility is `proved`, `false` or `open`."""

    name: str
    # A rule at the next size, which is what makes it false.
    rule: FoundRule | None = None
    # How the kernel's proof was found. A theorem stays in the process that checked it.
    route: Route | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Lifted:
    # One that is still being worked on is open, and has no reason.
    directions: tuple[Direction, ...] = tuple(Direction(Verdict.OPEN, name=x) for x in DIRECTIONS)

    @staticmethod
    def nowhere(verdict: Verdict, reason: str) -> "Lifted":
        return Lifted(tuple(Direction(verdict, reason=reason, name=each) for each in DIRECTIONS))

    def with_verdicts(self, found: Sequence[Direction]) -> "Lifted":
        by_name = {each.name: each for each in (*self.directions, *found)}
        return Lifted(tuple(by_name.values()))

    def cut_short(self, why: object) -> "Lifted":
        reason = f"the work was cut short ({why}). Try a smaller size to start from"
        return Lifted(tuple(replace(x, reason=x.reason or reason) for x in self.directions))

    @property
    def routes(self) -> list[Route]:
        return list(dict.fromkeys(each.route for each in self.directions if each.route))

    @property
    def scope(self) -> str:
        scopes = dict.fromkeys(each.scope for each in self.directions if each.verdict == "proved")
        return "; and ".join(scopes) or "no larger size"

    @property
    def trusted(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.directions for name in each.trusted))

    @property
    def environments(self) -> bool:
        return self.directions[0].verdict == "proved"

    @property
    def hypotheses(self) -> bool:
        return self.directions[1].verdict == "proved"

    @property
    def together(self) -> bool:
        """Whether sizes that are larger in both directions are covered too."""
        return any(each.directions == DIRECTIONS for each in self.routes)

    @property
    def is_open(self) -> bool:
        return any(each.verdict == "open" for each in self.directions)

    @property
    def reason(self) -> str:
        first, second = self.directions
        if first.reason == second.reason:
            return first.reason or ""
        return ". ".join(f"More {each.name}: {each.reason}" for each in self.directions)

    @property
    def content(self) -> dict[str, Any]:
        """As JSON holds it."""
        keys = ("environments", "hypotheses", "together", "scope", "trusted", "reason")
        directions = {
            x.name: {"verdict": x.verdict, "reason": x.reason, "rule": x.rule and x.rule.content}
            for x in self.directions
        }
        return {key: getattr(self, key) for key in keys} | {"directions": directions}

    def blocks(self) -> list[Block]:
        blocks: list[Block] = []
        for each in self.directions:
            why = "" if each.verdict == "proved" else f": {each.reason}"
            blocks.append(f"with more {each.name}: {each.verdict}{why}")
            blocks += each.rule.blocks() if each.rule else []
        if self.trusted:
            blocks += [f"proved for: {self.scope}", f"trusted: {'; '.join(self.trusted)}"]
        return blocks


def lifted(question: Question, found: Answer, solver: str) -> Iterator[Lifted]:
    """What is known so far, each time that it grows. Each direction has a process of its own, so
    that neither waits for the other, and a third seeks one proof for both."""
    if found.verdict == Verdict.POSSIBLE:
        yield Lifted.nowhere(Verdict.FALSE, "there is a rule at this size, so nothing to lift")
        return
    if found.verdict != Verdict.IMPOSSIBLE:
        reason = "this size is unknown, so there is nothing to lift. Try another size to start from"
        yield Lifted.nowhere(Verdict.OPEN, reason)
        return
    tasks = [partial(_direction, question, found, each, solver) for each in DIRECTIONS]
    tasks += [partial(_in_both, question, None)] * (not question.setting.varying)
    known = Lifted()
    with closing(run_each(tasks, len(tasks), Deadline())) as answers:
        for place, answer in answers:
            if not isinstance(answer, UndecidedError):
                yield (known := known.with_verdicts(answer))
            elif place < len(DIRECTIONS):
                yield (known := known.with_verdicts([Lifted().cut_short(answer).directions[place]]))
            finished = all(each.reason for each in known.directions)
            some_false = any(each.verdict == Verdict.FALSE for each in known.directions)
            if known.together or (finished and some_false):
                return
    for apart in (each.first_apart for each in known.routes if each.first_apart):
        if together := _in_both(question, apart):
            yield known.with_verdicts(together)
            return


def _in_both(question: Question, first_apart: str | None) -> list[Direction]:
    with suppress(ObstacleError):
        return _proved(question, Route(DIRECTIONS, first_apart))
    return []


def _proved(question: Question, route: Route) -> list[Direction]:
    steps = len(outline(theorem := route.theorem(question)))
    reason = f"the kernel checked a proof in {steps:,} step{'s' * (steps > 1)}"
    found = (
        Direction.by_kernel(theorem, name=x, reason=reason, route=route) for x in route.directions
    )
    return [each.without_theorems() for each in found]


def _direction(question: Question, found: Answer, name: str, solver: str) -> list[Direction]:
    from axioms.engine.larger_electorates import for_larger_electorates

    os.nice(5)  # a proof for both directions would make this work needless
    varying = [
        each.name for each in (*question.axioms, *question.negated) if each.varies_electorate
    ]
    if varying:
        try:
            if name == "environments":
                return [Direction(**vars(for_larger_electorates(question, found)), name=name)]
            raise ObstacleError(
                f"{varying[0]} changes the number of environments, which a proof for more "
                "hypotheses cannot do. Try a search at each size"
            )
        except ObstacleError as obstacle:
            return [_unproved(_at_next_size(question, name, solver), obstacle)]
    if (there := _at_next_size(question, name, solver)).verdict == Verdict.FALSE:
        return [there]
    try:
        return _proved(question, Route((name,)))
    except ObstacleError as obstacle:
        with suppress(ObstacleError):
            if there.verdict == Verdict.IMPOSSIBLE and not obstacle.lasting:
                return _proved(question, Route((name,), first_apart=name))
        return [_unproved(there, obstacle)]


def _unproved(there: Direction, obstacle: ObstacleError) -> Direction:
    if there.verdict == Verdict.FALSE:
        return there
    return Direction(Verdict.OPEN, reason=f"{obstacle}. {there.reason}", name=there.name)


def _at_next_size(question: Question, name: str, solver: str) -> Direction:
    """`false` if there is a rule, and otherwise with the search's verdict."""
    from axioms.engine.answer import answer
    from axioms.engine.lifting import next_size

    undecided = Direction(name=name, reason="A short search does not decide the next size")

    def search() -> Direction:
        larger = next_size(question, name)
        found = answer(larger, solver, most_seconds=SECONDS_FOR_THE_NEXT_SIZE)
        size = f"n = {larger.setting.n}, m = {larger.setting.m}"
        if found.verdict == Verdict.UNKNOWN:
            return undecided
        if found.verdict == Verdict.IMPOSSIBLE:
            return Direction(found.verdict, name=name, reason=f"At {size} it is {found.verdict}")
        reason, rule = f"there is a rule at {size}", found_rule(found.rule, found.table)
        return Direction(Verdict.FALSE, "", reason, found.checked_by, name=name, rule=rule)

    with suppress(InputError, UndecidedError):
        return run(search, budget=SECONDS_FOR_THE_NEXT_SIZE)
    return undecided
