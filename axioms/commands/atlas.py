"""Map a family of axioms: every minimal impossible set, and every maximal possible one."""

import re
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict
from functools import partial
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from axioms.claims.scripts import PathName, as_list, library_with
from axioms.commands.flags import question_arguments
from axioms.commands.outputs import Outputs
from axioms.commands.printout import Printout
from axioms.console import progress
from axioms.engine.atlas.stored_answers import answer_file, stored_answer
from axioms.engine.inquiry import SECONDS_TO_CHECK, require_seconds_to_check
from axioms.errors import InputError, TooLargeError, UndecidedError
from axioms.findings import Finding, Verdict
from axioms.language.axiom import Axiom
from axioms.library.names import Axioms
from axioms.model.profiles import Domain
from axioms.model.setting import Setting
from axioms.reports.atlas import AtlasResult, SizeMap
from axioms.reports.page import page
from axioms.solvers.processes import Deadline, job_count, run, run_each

if TYPE_CHECKING:
    from axioms.engine.atlas.sweep import Sweep, Task

MOST_AXIOMS = 18
# At each size, where 18 axioms have 262,144 subsets.
MOST_UNKNOWN_LISTED = 256
SECONDS_PER_QUESTION = 120.0
Item = TypeVar("Item")
Sizes = int | str | Iterable[int]


def atlas(
    axioms: Axioms,
    *,
    given: Axioms = (),
    n: Sizes = 2,
    m: Sizes = 3,
    domain: str = "reals",
    menus: str = "all",
    jobs: int | None = None,
    scheduler: str | None = None,
    resume: PathName | None = None,
    html: PathName | None = None,
    check_seconds: float = SECONDS_TO_CHECK,
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> AtlasResult:
    """Map the subsets of these axioms. A size is a number, several, or a range such as "2-4".

    Every subset is asked about together with the axioms `given`. Each answer is stored in the
    folder `resume` as it comes, and reused from there.
    """
    from axioms.engine.atlas.sweep import Sweep
    from axioms.solvers.cluster import connected, run_on_cluster

    deadline, jobs = Deadline(timeout), job_count(jobs)
    require_seconds_to_check(check_seconds)
    hypotheses = _sizes("m", m)
    settings = [
        Setting(i, j, Domain.parse(domain), menus) for i in _sizes("n", n) for j in hypotheses
    ]
    scripts, folder = as_list(load), None if resume is None else Path(resume)
    outputs = Outputs(deadline, reads=scripts, files={"--html": html}, folders={"--resume": resume})
    family, assumed, notes = run(partial(_family, axioms, given, scripts), deadline)
    sweeps = [Sweep(family, each, assumed) for each in settings]
    exploration, stopped = _Exploration(folder, outputs, deadline), ""
    try:
        with ExitStack() as stack:
            if scheduler is None:
                import_module("axioms.tactics.rules.rule_prover")  # once here, not in every child
                runner: Callable[..., Any] = partial(run_each, jobs=jobs)
            else:
                client = stack.enter_context(connected(scheduler, deadline))
                runner = partial(run_on_cluster, client)
            runner = partial(runner, deadline=deadline, budget=SECONDS_PER_QUESTION)
            exploration.run(sweeps, runner)
            _check(sweeps if check_seconds else (), runner, check_seconds)
    except UndecidedError as error:
        stopped = str(error)
    names = tuple(each.name for each in family)
    maps = tuple(_mapped(each, stopped) for each in sweeps)
    if any("processor time" in reason for each in maps for reason in each.reasons):
        notes += ("For more time on an unknown set, give its axioms to `axioms search`",)
    result = AtlasResult(names, maps, exploration.solved, exploration.reused, notes)
    outputs.write(html, lambda: page("atlas.html", "Which axioms can hold together", result=result))
    return outputs.noted(result)


def _family(
    axioms: Axioms, given: Axioms, load: list[str]
) -> tuple[tuple[Axiom, ...], tuple[Axiom, ...], tuple[str, ...]]:
    library = library_with(load)
    assumed = library.each_axiom(given)
    family = tuple(each for each in library.each_axiom(axioms) if each not in assumed)
    if not family:
        raise InputError("name at least one axiom to vary; `axioms list` shows them all")
    if len(family) > MOST_AXIOMS:
        raise TooLargeError(f"{len(family)} axioms are past the limit of {MOST_AXIOMS}: drop some")
    return family, assumed, tuple(library.notes)


def _sizes(name: str, given: Sizes) -> list[int]:
    if isinstance(given, str):
        ends = re.fullmatch(r"\s*(\d{1,3})(?:\s*(?:-|–|\.\.)\s*(\d{1,3}))?\s*", given)
        sizes = list(range(int(ends[1]), int(ends[2] or ends[1]) + 1)) if ends else []
    else:
        sizes = list(dict.fromkeys(given)) if isinstance(given, Iterable) else [given]
    if not sizes:
        raise InputError(f"{name} must be a number or a rising range such as 2-4, not {given!r}")
    return sizes


class _Exploration:
    """Asks round after round until nothing is open, and stores each answer as it comes."""

    def __init__(self, folder: Path | None, outputs: Outputs, deadline: Deadline) -> None:
        self.folder, self.outputs, self.deadline = folder, outputs, deadline
        self.solved = self.reused = 0

    def run(self, sweeps: Sequence["Sweep"], runner: Callable[..., Any]) -> None:
        while asked := list(self._in_time(x for each in sweeps for x in each.next_tasks())):
            outcomes: dict[str, Finding] = {}
            try:
                self._ask([task for task, _ in asked], runner, outcomes)
            finally:
                for task, learn in asked:  # in the order asked, not the order answered
                    if task.key in outcomes:
                        learn(outcomes[task.key])
        if not self.deadline.left:
            raise self.deadline.error()

    def _in_time(self, items: Iterable[Item]) -> Iterable[Item]:
        return takewhile(lambda _: self.deadline.left, items)

    def _ask(
        self, asked: list["Task"], runner: Callable[..., Any], outcomes: dict[str, Finding]
    ) -> None:
        tasks = []
        for task in self._in_time({each.key: each for each in asked}.values()):
            if self.folder and (known := stored_answer(self.folder, task.key)):
                outcomes[task.key] = known
                self.reused += 1
            else:
                tasks.append(task)
        with closing(runner(tasks)) as answers:
            for position, answer in answers:
                if isinstance(answer, UndecidedError):
                    answer = Finding(reason=str(answer))
                outcomes[key := tasks[position].key] = answer
                if answer.verdict != "unknown":
                    self.solved += 1
                    if self.folder and not self.outputs.unwritten:  # one note is enough
                        self.outputs.write(*answer_file(self.folder, key, answer))
                    progress(f"{self.solved + self.reused} questions answered")


def _check(sweeps: Sequence["Sweep"], runner: Callable[..., Any], seconds: float) -> None:
    from axioms.engine.atlas.sweep import check_impossible

    sets = [(each, subset) for each in sweeps for subset in each.minimal_impossible()]
    tasks = [partial(check_impossible, each.question(subset), seconds) for each, subset in sets]
    with closing(runner(tasks)) as answers:
        for position, found in answers:
            sweep, subset = sets[position]
            if isinstance(found, Finding) and found.verdict == Verdict.POSSIBLE:
                raise InputError(
                    f"a stored answer is wrong, since {sweep.question(subset)} is possible: "
                    "give another folder to --resume"
                )
            sweep.checked_by[subset] = getattr(found, "checked_by", None)


def _mapped(sweep: "Sweep", stopped: str) -> SizeMap:
    def named(subsets: Iterable[int]) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(each.name for each in sweep.members(subset)) for subset in subsets)

    maximal, unknown = sweep.maximal_possible(), sweep.unknown()
    reasons = [reason for subset, reason in sweep.undecided.items() if sweep.is_open(subset)]
    reasons += [stopped] * (len(reasons) < len(unknown))
    return SizeMap(
        n=sweep.setting.n,
        m=sweep.setting.m,
        scope=sweep.scope,
        minimal_impossible=named(sweep.minimal_impossible()),
        checked_by=tuple(map(sweep.checked_by.get, sweep.minimal_impossible())),
        maximal_possible=named(maximal),
        rules=tuple(sweep.rules[each] for each in maximal),
        unknown=named(unknown[:MOST_UNKNOWN_LISTED].tolist()),
        reasons=tuple(dict.fromkeys(reasons)),
        provisional=named(sweep.provisional()),
        unknown_count=len(unknown),
    )


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("axioms", nargs="+", metavar="AXIOM")
    add("--given", action="append", default=[], metavar="AXIOMS", help="add these to every set")
    add("-n", default="2", help="environments: a number, or a range such as 2-4 (default: 2)")
    add("-m", default="3", help="hypotheses, likewise (default: 3)")
    question_arguments(parser)
    add("--jobs", type=int, metavar="N", help="local processes")
    add("--scheduler", metavar="ADDRESS", help="send the questions to this Dask cluster")
    add("--resume", metavar="DIR", help="store each answer there, and reuse those that are there")
    add("--html", metavar="FILE", help="write the map as one page")


def printout(**options: Any) -> Printout:
    result = atlas(**options)
    data = asdict(result)
    for size in data["sizes"]:
        size["unknown_count"] = str(size["unknown_count"])
    return Printout(result.blocks, data, result.exit_code, result.unwritten)
