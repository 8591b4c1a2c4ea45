"""Estimate how much each mistake matters, by asking a k-comparison oracle or a person."""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from axioms.claims.scripts import PathName
from axioms.commands.outputs import Outputs
from axioms.commands.printout import Printout
from axioms.console import progress
from axioms.display import Block, Displayed
from axioms.elicitation.items import read_items
from axioms.elicitation.person import Person, interrupted_at, tell
from axioms.errors import InputError, TooLargeError, UndecidedError, require_whole_number
from axioms.evidence.elicitation_log import Log, opened
from axioms.library.names import unknown_name
from axioms.oracles.gaps import Estimate, require_comparisons
from axioms.oracles.halving import comptron, comptron_queries, rounds
from axioms.oracles.numbers import Numeric, failure_probability, fractions, noise_level
from axioms.oracles.oracle import MOST_ORDER, Oracle, Query, noiseless_oracle, noisy_oracle
from axioms.oracles.thresholds import farey, farey_queries
from axioms.oracles.voting import majority, repetitions
from axioms.solvers.processes import Deadline

# Each search, and the most queries that it makes on n points.
METHODS = {"comptron": (comptron, comptron_queries), "farey": (farey, farey_queries)}
MOST_QUERIES, MOST_LOGGED = 100_000_000, 10_000_000
# Laying out a row takes far longer than finding it.
MOST_SHOWN = 1000


@dataclass(frozen=True)
class ElicitResult(Displayed):
    """Estimates, intervals and the error bound are multiples of the largest gap."""

    items: tuple[str, ...] = ()
    labels: tuple[int, ...] = ()
    # The name of the decision that each label stands for.
    decisions: tuple[str, ...] = ()
    estimates: tuple[Fraction, ...] = ()
    intervals: tuple[tuple[Fraction, Fraction], ...] = ()
    error_bound: Fraction | None = None
    # The least probability that every label and interval is right.
    confidence: Fraction | None = None
    queries: int = 0
    # Why there are no estimates, if so.
    reason: str | None = None

    def blocks(self) -> list[Block]:
        if self.reason:
            return [f"no estimates: {self.reason}"]
        rows = [
            [name, decision, str(high), f"{low} to {high}"]
            for name, decision, (low, high) in zip(
                self.items, self.decisions, self.intervals, strict=True
            )
        ]
        more = len(rows) - MOST_SHOWN
        blocks: list[Block] = [
            [["item", "better decision", "estimate", "interval"], *rows[:MOST_SHOWN]],
            *[f"... and {more:,} more items; --json prints them all"] * (more > 0),
            "Each estimate is the cost of a mistake, as a multiple of the largest such cost.",
            f"error bound: {self.error_bound}, after {self.queries:,} queries",
        ]
        if self.confidence is None:
            blocks.append(
                "The intervals hold if every answer was right and the costs of mistakes add up."
            )
        elif self.confidence < 1:
            blocks.append(f"The intervals all hold with probability at least {self.confidence}.")
        if self.error_bound == 1:
            blocks.append("That finds only the labels and the largest cost. A larger k finds more.")
        return blocks


def elicit(
    *,
    k: int,
    gaps: str | Iterable[Numeric] | None = None,
    items: PathName | None = None,
    column: str = "item",
    method: str = "comptron",
    noise: Numeric = 0,
    delta: Numeric = "1/20",
    seed: int = 0,
    log: PathName | None = None,
    timeout: float | None = None,
) -> ElicitResult:
    """Query a simulated oracle with these `gaps`, or ask a person about the `items` in a file.

    A negative gap has label 0. With `noise`, the result is right with probability 1 − `delta`.
    """
    deadline, method = Deadline(timeout), str(method).casefold()
    require_whole_number("k", k, 1, MOST_ORDER)
    require_comparisons(k)
    if method not in METHODS:
        raise unknown_name("method", method, METHODS)
    level, risk = noise_level(noise), failure_probability(delta)
    if (gaps is None) == (items is None):
        raise InputError("give either --gaps, to simulate, or --items, to ask a person")
    if items is not None and level:
        raise InputError("--noise is for --gaps: a person's repeated answers are not independent")
    path = None if log is None else Path(log)
    Outputs(deadline, reads=[items], files={"--log": log})
    try:
        with interrupted_at(deadline):
            if items is not None:
                return _interview(Path(items), column, k, method, path)
            listed: Any = gaps.split(",") if isinstance(gaps, str) else gaps
            return _simulate(fractions(listed, "gaps"), k, method, level, risk, seed, path)
    except UndecidedError as error:
        saved = f"; the same command resumes from {path}" if path else ""
        return ElicitResult(reason=". ".join([f"{error}{saved}", *deadline.advice]))


def _interview(file: Path, column: str, k: int, method: str, path: Path | None) -> ElicitResult:
    items, (search, most_queries) = read_items(file, column, tell), METHODS[method]
    described = [{**asdict(each), "decisions": list(each.decisions)} for each in items]
    # Comptron's queries about the largest gap alone need no person.
    most = most_queries(len(items), k) - (rounds(k) if search is comptron else 0)
    with opened(path, {"k": k, "method": method, "items": described}) as log:
        for note in log.notes:
            tell(note)
        found = search(Oracle(Person(items, log, most=most), n=len(items), k=k))
        log.require_finished()
    decisions = [each.decisions[label] for each, label in zip(items, found.labels, strict=True)]
    return _result(found, [each.name for each in items], decisions)


def _simulate(
    gaps: Sequence[Fraction],
    k: int,
    method: str,
    noise: Fraction,
    delta: Fraction,
    seed: int,
    path: Path | None,
) -> ElicitResult:
    search, most_queries = METHODS[method]
    comparisons, limit = most_queries(len(gaps), k), MOST_LOGGED if path else MOST_QUERIES
    times = repetitions(comparisons, noise=noise, delta=delta) if noise else 1
    if (most := comparisons * times) > limit:
        raise TooLargeError(f"that could take {most:,} queries, past the limit of {limit:,}")
    settings: dict[str, Any] = {"k": k, "method": method, "gaps": list(map(str, gaps))}
    settings |= {"noise": str(noise), "delta": str(delta), "seed": seed}
    source = (
        noisy_oracle(gaps, k=k, noise=noise, seed=seed) if noise else noiseless_oracle(gaps, k=k)
    )
    with opened(path, settings) as log:
        for note in log.notes:
            tell(note)
        oracle = Oracle(lambda query: _logged(source, query, log, most), n=source.n, k=k)
        found = search(majority(oracle, times) if noise else oracle)
        log.require_finished()
    result = _result(found, [f"x{i}" for i in range(1, source.n + 1)], map(str, found.labels))
    return replace(result, queries=source.queries, confidence=1 - delta if noise else Fraction(1))


def _logged(source: Oracle, query: Query, log: Log, most: int) -> bool:
    # Asked even if the log knows, so that a resumed run meets the same noise as an unbroken one.
    answer = source(query)
    if source.queries % 100_000 == 0:
        progress(f"{source.queries:,} of at most {most:,} queries")
    if (stored := log.recall(query)) is None:
        log.record(query, answer, durable=False)
    return answer if stored is None else stored


def _result(found: Estimate, names: Iterable[str], decisions: Iterable[str]) -> ElicitResult:
    return ElicitResult(
        items=tuple(names),
        labels=found.labels,
        decisions=tuple(decisions),
        estimates=found.estimates,
        intervals=tuple(zip(found.lower, found.estimates, strict=True)),
        error_bound=found.error_bound,
        queries=found.queries,
    )


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-k", type=int, required=True, help="the most items in one comparison, at least 2")
    add("--gaps", metavar="4/5,3/5", help="simulate; write --gaps=-1,2 if the first has label 0")
    add("--items", metavar="FILE", help="ask a person about the items in this file")
    add("--column", default="item", metavar="NAME", help="names the items (default: item)")
    add("--method", default="comptron", metavar="comptron|farey", help="farey uses all of any k")
    add("--noise", default="0", metavar="η", help="how often a simulated answer is flipped")
    add(
        "--delta", default="1/20", metavar="δ", help="the chance of failure allowed (default: 1/20)"
    )
    add("--seed", type=int, default=0, help="for the noise (default: 0)")
    add("--log", metavar="FILE", help="save each answer here, and resume from those it holds")


def printout(load: object, **options: Any) -> Printout:
    result, k = elicit(**options), options["k"]
    if result.reason:
        return Printout(result.blocks, {**dict.fromkeys(_data(result)), "reason": result.reason}, 3)
    notes = []
    if options["method"].casefold() == "comptron" and k.bit_count() > 1:
        used = 2 ** (k.bit_length() - 1)
        notes.append(f"Comptron rounds k down to {used}. --method farey uses all of it.")
    return Printout(lambda: [*result.blocks(), *notes], _data(result))


def _data(result: ElicitResult) -> dict[str, Any]:
    return {
        "items": result.items,
        "labels": result.labels,
        "decisions": result.decisions,
        "estimates": list(map(str, result.estimates)),
        "sample_weights": list(map(float, result.estimates)),
        "intervals": [list(map(str, each)) for each in result.intervals],
        "error_bound": str(result.error_bound),
        "confidence": result.confidence and str(result.confidence),
        "queries": str(result.queries),
        "reason": None,
    }
