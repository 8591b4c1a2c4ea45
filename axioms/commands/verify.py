"""`axioms verify`: run proof scripts."""

import os
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from axioms.claims.running import ClaimResult, decide, undecided
from axioms.claims.scripts import PAPERS, PathName, as_list, claims_in, files_in, known_claims
from axioms.errors import InputError, UndecidedError, require_whole_number
from axioms.evidence.files import require_writable, write_text
from axioms.library.names import unknown_name
from axioms.reports.layout import markdown
from axioms.solvers.processes import MOST_JOBS, Deadline, progress, run, run_each


@dataclass(frozen=True)
class VerifyResult:
    claims: tuple[ClaimResult, ...]
    # Why no claim could even be listed, if so.
    reason: str | None = None

    @property
    def exit_code(self) -> int:
        if any(each.failed for each in self.claims):
            return 1
        return 3 if self.reason or any(each.verdict == "unknown" for each in self.claims) else 0


def verify(
    targets: PathName | Iterable[PathName] = (),
    *,
    out: PathName | None = None,
    jobs: int | None = None,
    cross_check: bool = False,
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> VerifyResult:
    """Decide the claims with these ids or id prefixes, or in these scripts (default: both papers).

    `out` is a folder for each refuted claim's witness, and for each query that Z3 left open.
    """
    deadline = Deadline(timeout)
    jobs = min(os.cpu_count() or 1, 8) if jobs is None else jobs
    require_whole_number("jobs", jobs, 1, MOST_JOBS)
    if cross_check and not find_spec("cvc5"):
        raise InputError("a cross-check needs cvc5: pip install cvc5")
    if out is not None:
        require_writable(Path(out), folder=True)
    try:
        selected = run(partial(_select, as_list(targets), as_list(load)), deadline)
    except UndecidedError as error:
        return VerifyResult((), f"{error} while loading the scripts")
    with suppress(ImportError):  # once here, rather than in every child
        import_module("axioms.proofs.kernel")
    results = [result for _, result in selected]
    tasks = [partial(_decide, script, result.id, cross_check) for script, result in selected]
    with closing(run_each(tasks, jobs, deadline)) as answers:
        for done, (position, answer) in enumerate(answers, 1):
            if isinstance(answer, UndecidedError):
                answer = replace(results[position], reason=str(answer))
            results[position] = answer
            progress(f"{done} of {len(tasks)} claims")
    if out is not None:
        for each in results:
            _store(each, Path(out))
    return VerifyResult(tuple(results))


def _select(targets: list[str], load: list[str]) -> list[tuple[Path, ClaimResult]]:
    paths = [x for x in targets if x and Path(x).exists() and files_in(Path(x), ".py")]
    selected = claims_in(map(Path, paths) if targets else [*PAPERS, *map(Path, load)])
    for path in paths:
        if not any(
            script.resolve().is_relative_to(Path(path).resolve()) for script, _ in selected.values()
        ):
            raise InputError(f"{path} declares no claim")
    names = [each for each in targets if each not in paths]
    known = known_claims(load) if names or load else {}
    for name in names:
        key = name.casefold()
        matching = [key] if key in known else [x for x in known if key and x.startswith(key)]
        if not matching and (name.endswith((".py", os.sep)) or Path(name).exists()):
            raise InputError(f"there is no script at {name}")
        if not matching:
            raise unknown_name("claim or script", name, known)
        selected = {each: known[each] for each in matching} | selected
    return [
        (script, undecided(claim)) for _, (script, claim) in sorted(selected.items(), key=_order)
    ]


def _order(item: tuple[str, object]) -> list[str]:
    """Lemma 2 comes before Lemma 10."""
    return [
        part.zfill(9) if part.isdigit() else part for part in item[0].replace("/", "-").split("-")
    ]


def _decide(script: Path, id: str, cross_check: bool) -> ClaimResult:
    try:
        return decide(claims_in([script])[id.casefold()][1], cross_check=cross_check)
    except InputError as error:
        raise InputError(f"{id}: {error}") from None


def _store(result: ClaimResult, folder: Path) -> None:
    if result.query:
        write_text(folder / f"{result.id}.smt2", result.query)
    if result.document:
        blocks = [f"The statement: {result.says}", *filter(None, [result.note]), *result.working]
        write_text(folder / f"{result.id}.json", result.document)
        write_text(folder / f"{result.id}.md", markdown(f"{result.id} is refuted", blocks))
