"""Choose a model from a table by a few questions, when the environments' weights are unknown."""

from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from axioms.auditing.weights import Weights, in_order
from axioms.claims.scripts import PathName
from axioms.commands.flags import table_arguments
from axioms.commands.outputs import Outputs
from axioms.commands.printout import Printout, plain
from axioms.display import Block, Displayed
from axioms.elicitation.dialogue import amount, in_the_running
from axioms.elicitation.interview import Interview
from axioms.elicitation.person import interrupted_at
from axioms.errors import (
    InputError,
    UndecidedError,
    require_whole_number,
)
from axioms.model.frozen import FrozenMapping
from axioms.oracles.choosing import require_within_limits
from axioms.oracles.numbers import Numeric, fraction, fractions
from axioms.oracles.oracle import MOST_ORDER
from axioms.scores.labels import listing
from axioms.scores.options import Options
from axioms.scores.reading import read_table
from axioms.solvers.processes import Deadline

BOUND_FILE = "regret-bound.json"


@dataclass(frozen=True)
class ChooseResult(Displayed):
    """With any weights up to 1 that give the `answers`, the `mixture` loses at most `regret`."""

    mixture: Mapping[str, Fraction]
    # The model that loses nothing, if there is one.
    winner: str | None
    regret: Fraction
    # Whether asking every question of at most k points would give the same regret.
    optimal: bool
    queries: int
    k: int
    # The models that are best, alone or not, under some weights that give the answers.
    running: tuple[str, ...]
    # False if a large table's questions were stopped before all the others were ruled out.
    running_is_exact: bool
    answers: tuple[str, ...]
    # If k is used up: the least k at which a question could narrow the choice, and that question.
    next_k: int | None
    next_question: str | None
    # Why the questions stopped early, if they did.
    reason: str | None
    # What was read from the table, and the same as a sentence.
    models: tuple[str, ...]
    environments: tuple[str, ...]
    read: str
    notes: tuple[str, ...]
    unwritten: tuple[str, ...] = field(default=(), repr=False)
    exit_code: int = field(default=0, repr=False)

    def blocks(self) -> list[Block]:
        return [self.read, *(f"note: {each}" for each in self.notes), *self._outcome()]

    def _outcome(self) -> list[Block]:
        asked = f"after {self.queries} question{'s' * (self.queries != 1)}"
        if self.winner is not None:
            return [
                f"winner: {self.winner}",
                f"regret: 0, {asked}. No model beats it under any weights that fit the answers.",
                *self._level_with_winner(),
            ]
        shares = [[model, f"{float(x):.4f}"] for model, x in self.mixture.items()]
        standing = f"optimal for k = {self.k}" if self.optimal else f"not optimal: {self.reason}"
        return [
            "No winner yet. Drawing a model with these probabilities risks least:",
            [["model", "probability"], *shares],
            f"regret: {amount(self.regret)}, {asked} ({standing})",
            "That is the most it can lose on average, in points summed with weights of at most 1.",
            in_the_running(self.running, self.running_is_exact),
            *self._larger_k(),
        ]

    def _level_with_winner(self) -> list[str]:
        level = [model for model in self.running if model != self.winner]
        if not self.running_is_exact:
            return [in_the_running(self.running, exact=False)]
        return [f"Level with it under some or all of them: {listing(level)}"] if level else []

    def _larger_k(self) -> list[str]:
        if self.next_k:
            return [f"A larger k could settle more. With -k {self.next_k}: {self.next_question}"]
        return ["Only a larger k could tell these apart."] if self.optimal else []


def choose(
    table: Any,
    *,
    higher_is_better: bool,
    k: int = 3,
    weights: Weights | None = None,
    regret: Numeric = 0,
    log: PathName | None = None,
    out: PathName | None = None,
    timeout: float | None = None,
    **reading: Any,
) -> ChooseResult:
    """Ask a person about trade-offs of at most `k` points, or answer as these `weights` would.

    The questions stop once the bound is `regret` or less. Other keywords are those with which
    `audit` reads a table.
    """
    deadline = Deadline(timeout)
    require_whole_number("k", k, 2, MOST_ORDER)
    if (enough := fraction(regret, "regret")) < 0:
        raise InputError(f"regret cannot be negative, but it is {regret}")
    outputs = Outputs(deadline, reads=[table], files={"--log": log}, folders={"--out": out})
    bound_file = None if out is None else Path(out, BOUND_FILE)
    if bound_file:
        outputs.reserve(bound_file, "--out")
    with interrupted_at(deadline):
        found = read_table(table, Options(higher_is_better=higher_is_better, **reading))
        require_within_limits(len(found.table.environments), k, "environments")
        shares = None if weights is None else _weights(weights, found.table.environments)
        interview = Interview(found, higher_is_better, k, shares)
    try:
        with interrupted_at(deadline):
            interview.run(None if log is None else Path(log), enough)
        reason, exit_code = interview.reason, 0
    except (UndecidedError, InputError, KeyboardInterrupt) as error:
        if interview.stage is None:
            raise
        # The last bound stands, whatever came after it.
        reason = str(error) or "interrupted"
        exit_code = 130 if isinstance(error, KeyboardInterrupt) else 3
        outputs.unwritten += [str(error)] if isinstance(error, InputError) else []
    outputs.write(bound_file, interview.evidence)
    return outputs.noted(_result(interview, reason, exit_code))


def _result(interview: Interview, reason: str, exit_code: int) -> ChooseResult:
    stage, longer = interview.stage, interview.longer
    assert stage
    optimal = stage.question is None
    return ChooseResult(
        mixture=FrozenMapping(stage.mixture),
        winner=None if stage.regret else next(iter(stage.mixture)),
        regret=stage.regret,
        optimal=optimal,
        queries=len(stage.answers),
        k=interview.narrowing.k,
        running=stage.running,
        running_is_exact=stage.running_is_exact,
        answers=tuple(map(interview.wording.answer, stage.answers)),
        next_k=sum(map(abs, longer)) if longer else None,
        next_question=interview.wording.question(longer) if longer else None,
        reason=None if optimal else reason,
        models=interview.narrowing.table.models,
        environments=interview.names,
        read=interview.read,
        notes=interview.notes,
        exit_code=0 if optimal else exit_code,
    )


def _weights(given: Weights, environments: Sequence[str]) -> tuple[Fraction, ...]:
    weights = fractions(in_order(given, environments).split(","), "weights")
    if len(weights) != len(environments) or min(weights) <= 0:
        raise InputError(
            f"the weights must be {len(environments)} positive numbers, one for each of "
            f"{listing(environments)}"
        )
    return tuple(x / max(weights) for x in weights)


def arguments(parser: ArgumentParser) -> None:
    table_arguments(parser)
    add = parser.add_argument
    add("-k", type=int, default=3, help="the most points in one question (default: 3)")
    add("--weights", metavar="W,W,...", help="answer as these weights would: in order, or NAME=W")
    add("--regret", default="0", metavar="X", help="stop once no more than this can be lost")
    add("--log", metavar="FILE", help="save each answer here, and resume from those it holds")
    add("--out", metavar="DIR", help="write the answers and the bound there, for `axioms check`")


def printout(load: object, **options: Any) -> Printout:
    result = choose(**options)
    data = {**plain(result), "queries": str(result.queries)}
    del data["exit_code"], data["unwritten"]
    return Printout(result.blocks, data, result.exit_code, result.unwritten)
