"""Writing proved claims in Lean, and having Lean check them, each in a process of its own."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from axioms.claims.running import ClaimResult
from axioms.claims.scripts import PathName
from axioms.commands.outputs import Outputs
from axioms.console import progress
from axioms.errors import UndecidedError, cause_of
from axioms.export.lean import program
from axioms.solvers.processes import Deadline, run_each

OPINIONS = ("accepted", "undecided", "rejected")


@dataclass(frozen=True)
class InLean:
    """What became of one proved claim. `opinion` is Lean's, if it was asked."""

    id: str
    exported: bool = False
    file: str | None = None
    opinion: str | None = None
    reason: str | None = None


def lean_path(folder: PathName, claim: ClaimResult) -> Path:
    return Path(folder, f"{claim.id}.lean")


def in_lean(
    claims: Sequence[ClaimResult],
    folder: PathName | None,
    outputs: Outputs,
    *,
    cross_check: bool,
    jobs: int,
    deadline: Deadline,
) -> tuple[InLean, ...]:
    lean = program.program() if cross_check else None
    proved = [each for each in claims if each.verdict == "proved" and (lean or folder is not None)]
    reports, texts = [InLean(each.id) for each in proved], dict[int, str]()
    with closing(run_each([partial(_text, each) for each in proved], jobs, deadline)) as answers:
        for done, (place, answer) in enumerate(answers, 1):
            progress(f"{done} of {len(proved)} proofs written in Lean", done, len(proved))
            if isinstance(answer, UndecidedError):
                answer = None, str(answer)
            text, reason = answer
            path = None if folder is None or not text else lean_path(folder, proved[place])
            file = str(path) if outputs.write(path, text or "") else None
            reports[place] = InLean(proved[place].id, bool(text), file, None, reason)
            texts |= {place: text} if text and lean else {}
    tasks = [partial(program.opinion, lean or "", each) for each in texts.values()]
    with closing(run_each(tasks, jobs, deadline)) as answers:
        for done, (position, answer) in enumerate(answers, 1):
            progress(f"{done} of {len(tasks)} proofs checked by Lean", done, len(tasks))
            if isinstance(answer, UndecidedError):
                answer = "undecided", str(answer)
            opinion, reason = answer
            place = list(texts)[position]
            reports[place] = replace(reports[place], opinion=opinion, reason=reason)
    return tuple(reports)


def _text(claim: ClaimResult) -> tuple[str | None, str | None]:
    """The file, or why there is none. The verdict stands whatever goes wrong here."""
    from axioms.export.lean.results import of_claim

    try:
        return of_claim(claim), None
    except Exception as error:
        return None, cause_of(error)


def summary(reports: Sequence[InLean]) -> list[str]:
    lines = [f"no Lean file for {x.id}: {x.reason}" for x in reports if not x.exported]
    if lines:
        lines.append("Those verdicts stand. The manual's page on Lean says what can be exported.")
    for each in (x for x in reports if x.opinion not in (None, "accepted")):
        opening = "FAILED: Lean rejects" if each.opinion == "rejected" else "Lean did not decide"
        lines.append(f"{opening} {each.id}: {each.reason}")
    counts = [f"{sum(x.opinion == each for x in reports)} {each}" for each in OPINIONS]
    counts = counts if any(each.opinion for each in reports) else []
    counts += [f"{written} written"] if (written := sum(bool(x.file) for x in reports)) else []
    counts += [f"{left} not exported"] if (left := sum(not x.exported for x in reports)) else []
    return [*lines, f"Lean: {', '.join(counts)}"] if counts else lines
