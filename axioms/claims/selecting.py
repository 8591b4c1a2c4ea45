"""From ids, prefixes and paths to claims, and from those to verdicts, each in its own process."""

import os
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from math import ceil
from multiprocessing.connection import Pipe
from pathlib import Path

from axioms.claims.declare import Checks, Claim
from axioms.claims.running import ClaimResult, decide, undecided
from axioms.claims.scripts import PAPERS, claims_in, files_in, known_claims
from axioms.errors import InputError, UndecidedError
from axioms.library.names import unknown_name
from axioms.solvers.processes import Deadline, run, stream, stream_each

# A script, and one of its claims with no verdict yet.
Selected = tuple[Path, ClaimResult]
# A claim's result so far, whether it is the last, and the modules that it imported.
Progress = tuple[ClaimResult, bool, list[str]]
Answer = Progress | UndecidedError
# A script is loaded at most so many times for each job, which keeps all of them busy to the end.
LOADINGS_PER_JOB = 4
# What one claim imports of these is imported here, so that later claims inherit it.
SHARED = ("axioms", "z3", "pysat", "numpy", "sympy", "hypothesis")
# So many claims are likely to need these, and the first to start would each import them.
MANY_CLAIMS = 30
HEAVY = (
    "axioms.claims.vacuity",
    "axioms.kernel.proving",
    "axioms.engine.answer",
    "sympy",
    "hypothesis.strategies",
)


def selected(
    targets: list[str], load: list[str], deadline: Deadline, *, allow_none: bool = False
) -> list[Selected]:
    return run(partial(_select, targets, load, allow_none), deadline)


def _select(targets: list[str], load: list[str], allow_none: bool) -> list[Selected]:
    paths = [x for x in targets if os.path.exists(x) and files_in(Path(x), ".py")]
    found = claims_in(map(Path, paths) if targets else [*PAPERS, *map(Path, load)], load)
    for path in paths:
        if not allow_none and not any(
            script.resolve().is_relative_to(Path(path).resolve()) for script, _ in found.values()
        ):
            raise InputError(f"{path} declares no claim: add one with claim(...) or @lemma")
    names = [each for each in targets if each not in paths]
    known = known_claims(load, names) if names or load else {}
    for name in names:
        key = name.casefold()
        matching = [key] if key in known else [x for x in known if key and x.startswith(key)]
        if not matching and (name.endswith((".py", os.sep)) or os.path.exists(name)):
            raise InputError(f"there is no script at {name}")
        if not matching:
            raise unknown_name("claim or script", name, known)
        found = {each: known[each] for each in matching} | found
    return [(script, undecided(claim)) for _, (script, claim) in sorted(found.items(), key=_order)]


def _order(item: tuple[str, object]) -> list[str]:
    """Lemma 2 comes before Lemma 10."""
    return [
        part.zfill(9) if part.isdigit() else part for part in item[0].replace("/", "-").split("-")
    ]


def decide_each(
    claims: Sequence[Selected],
    deadline: Deadline,
    checks: Checks,
    *,
    jobs: int = 1,
    share: bool = True,
    load: Sequence[str] = (),
) -> Generator[tuple[int, ClaimResult], None, None]:
    """Each claim's position and result, as it finishes. A claim sees no script but its own.

    `share` is of use unless no claim starts after the first one ends.
    """
    hurried, batches = deadline.seconds is not None, _batches(claims, jobs)
    results = [claim for _, claim in claims]
    tasks = []
    for batch in batches:
        ids = {position: results[position].id for position in batch}
        script, alone = claims[batch[0]][0], len(batch) == 1
        tasks.append(partial(_in_turn, script, ids.items(), checks, hurried, load, alone=alone))
    if len(claims) >= MANY_CLAIMS:
        _import(HEAVY, deadline)
    finished = set()
    with closing(stream_each(tasks, jobs, deadline)) as answers:
        for number, sent in answers:
            news: list[tuple[int, Answer]] = (
                [(x, sent) for x in batches[number]] if isinstance(sent, UndecidedError) else [sent]
            )
            for position, answer in news:
                if position in finished:
                    continue
                if isinstance(answer, UndecidedError):
                    answer = _cut_short(results[position], answer), True, []
                results[position], last, modules = answer
                if last:
                    finished.add(position)
                    yield position, results[position]
                    _import(modules if share else (), deadline)


def _batches(claims: Sequence[Selected], jobs: int) -> list[list[int]]:
    """The positions of claims that share one loading of their script."""
    by_script: dict[Path, list[int]] = {}
    for position, (script, _) in enumerate(claims):
        by_script.setdefault(script, []).append(position)
    count = LOADINGS_PER_JOB * jobs
    batches = []
    for positions in by_script.values():
        size = ceil(len(positions) / count)
        batches += [positions[start : start + size] for start in range(0, len(positions), size)]
    return sorted(batches)


def _cut_short(result: ClaimResult, error: UndecidedError) -> ClaimResult:
    extra = "no cross-check: " * (result.verdict != "unknown")
    return replace(result, reason=f"{extra}{error}")


class LoadedScript:
    """Decides a script's claims one by one, as they are asked for, and loads it only once."""

    def __init__(self, script: Path, seconds_for_each: float | None) -> None:
        self.script, self.deadline = script, Deadline(seconds_for_each)
        self.answers: Generator[tuple[int, Answer], None, None] | None = None

    def decided(self, claim: ClaimResult) -> ClaimResult:
        self.deadline.restart()
        if self.answers is None:
            self.received, self.requests = Pipe(duplex=False)
            asked = enumerate(iter(self.received.recv, None))
            task = partial(_in_turn, self.script, asked, Checks(), False, (), alone=False)
            self.answers = stream(task, self.deadline)
        self.requests.send(claim.id)
        try:
            _, answer = next(self.answers)
        except BaseException as error:
            self.close()
            if not isinstance(error, UndecidedError):
                raise
            answer = error
        if isinstance(answer, UndecidedError):
            return _cut_short(claim, answer)
        result, _, modules = answer
        _import(modules, self.deadline)
        return result

    def close(self) -> None:
        if self.answers:
            self.answers.close()
            self.received.close()
            self.requests.close()
        self.answers = None


def _import(modules: Sequence[str], deadline: Deadline) -> None:
    for name in modules:
        if deadline.left:
            with suppress(ImportError):
                import_module(name)


def _in_turn(
    script: Path,
    ids: Iterable[tuple[int, str]],
    checks: Checks,
    hurried: bool,
    load: Sequence[str],
    *,
    alone: bool,
) -> Iterator[tuple[int, Answer]]:
    """Each claim starts from the script as it was loaded, so that none can affect another."""
    inherited, claims = set(sys.modules), None
    for position, id in ids:
        try:
            claims = claims or claims_in([script], load)
            if id.casefold() not in claims:
                raise InputError(f"{script} did not declare it when run again: give it a fixed id")
            task = partial(_decide, claims[id.casefold()][1], checks, hurried, inherited)
            for answer in task() if alone else stream(task):
                yield position, answer
                _import(() if alone else answer[2], Deadline())
        except UndecidedError as error:
            yield position, error
        except InputError as error:
            raise InputError(f"{id}: {error}") from None
        inherited = set(sys.modules)


def _decide(claim: Claim, checks: Checks, hurried: bool, inherited: set[str]) -> Iterator[Progress]:
    result = decide(claim, replace(checks, cross_check=False) if hurried else checks)
    if checks.cross_check and hurried and any(x.theorems for x in (result, *result.cross_checks)):
        yield result, False, []  # so that a time-out in the cross-check cannot lose it
        result = decide(claim, checks)
    yield result, True, [x for x in sys.modules if x not in inherited and x.split(".")[0] in SHARED]
