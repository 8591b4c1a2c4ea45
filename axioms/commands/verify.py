"""Run proof scripts, and compare each verdict with the one expected."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from axioms.claims.declare import Checks
from axioms.claims.loader import BUNDLED
from axioms.claims.running import ClaimResult
from axioms.claims.scripts import PathName, as_list
from axioms.claims.selecting import Selected, decide_each, selected
from axioms.commands.flags import check_argument
from axioms.commands.in_lean import InLean, in_lean, lean_path, summary
from axioms.commands.outputs import Outputs
from axioms.commands.printout import Printout
from axioms.console import progress
from axioms.display import Block, Displayed, Quiet, markdown
from axioms.engine.inquiry import SECONDS_TO_CHECK, require_seconds_to_check
from axioms.errors import InputError, UndecidedError
from axioms.evidence.writing import write_text
from axioms.export.latex import of_claims
from axioms.language.functions import TRUSTED_FACTS
from axioms.language.words import words
from axioms.reports.junit import junit_report
from axioms.reports.verdicts import counts, overview, refutations
from axioms.reports.verify_page import verify_page
from axioms.solvers.processes import Deadline, job_count

OPINIONS = ("agreed", "undecided", "disagreed")
MOST_SHOWN_IN_FULL = 4


@dataclass(frozen=True)
class VerifyResult(Displayed):
    claims: tuple[ClaimResult, ...]
    # Why no claim could even be listed, if so.
    reason: str | None = None
    notes: tuple[str, ...] = ()
    # Those of the notes that say why a file could not be written.
    unwritten: tuple[str, ...] = ()
    # What became of each proved claim in Lean, if that was asked for.
    lean: tuple[InLean, ...] = ()

    @property
    def exit_code(self) -> int:
        if any(x.failed for x in self.claims) or any(x.opinion == "rejected" for x in self.lean):
            return 1
        return (
            3 if self.reason or any(x.reason or x.verdict == "unknown" for x in self.claims) else 0
        )

    def blocks(self, *, details: bool = False, notes: Sequence[str] = ()) -> list[Block]:
        claims, in_full = self.claims, details or len(self.claims) <= MOST_SHOWN_IN_FULL
        blocks = [*overview(claims), *(x for each in claims if in_full for x in each.in_full())]
        blocks += [*refutations(claims), ""]
        for each in (x for x in claims if x.complaint):
            blocks.append(f"{'FAILED' if each.failed else 'UNDECIDED'} {each.id}: {each.complaint}")
        used = {name for each in claims for name in each.trusted}
        facts = [each.name for each in TRUSTED_FACTS if each.name in used]
        if facts := [*facts, *(each for each in used if each.startswith("the mean value"))]:
            blocks.append(Quiet(f"Facts about functions that are trusted: {'; '.join(facts)}."))
        blocks += [*self.notes, *summary(self.lean), *notes]
        if not in_full:
            blocks.append(Quiet("Add --details, or name a claim, for its formula and full scope."))
        total = f"{sum(not each.complaint for each in claims)} of {len(claims)} as expected"
        if rejected := sum(each.opinion == "rejected" for each in self.lean):
            total += f", but Lean rejects {rejected}"
        return [*blocks, *[f"{counts(claims)}."] * bool(claims), self.reason or total]


def verify(
    targets: PathName | Iterable[PathName] = (),
    *,
    out: PathName | None = None,
    junit: PathName | None = None,
    html: PathName | None = None,
    lean: PathName | None = None,
    latex: PathName | None = None,
    jobs: int | None = None,
    cross_check: bool = False,
    check_seconds: float = SECONDS_TO_CHECK,
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> VerifyResult:
    """Decide the claims with these ids or id prefixes, or in these scripts (default: both papers).

    `out` is a folder for each refuted claim's witness, and for each query that Z3 left open.
    `lean` is one for a Lean file of each proved claim.
    """
    deadline, jobs = Deadline(timeout), job_count(jobs)
    require_seconds_to_check(check_seconds)
    if cross_check and not find_spec("cvc5"):
        raise InputError("a cross-check needs cvc5: pip install cvc5")
    names, scripts = as_list(targets), as_list(load)
    files = {"--junit": junit, "--html": html, "--latex": latex}
    folders = {"--out": out, "--lean": lean}
    outputs = Outputs(deadline, reads=[*names, *scripts, BUNDLED], files=files, folders=folders)
    try:
        claims = selected(names, scripts, deadline)
        for _, claim in claims if out is not None else ():
            for suffix in ("json", "md", "smt2"):
                outputs.reserve(Path(out or ".", f"{claim.id}.{suffix}"), "--out")
        for _, claim in claims if lean is not None else ():
            outputs.reserve(lean_path(lean or ".", claim), "--lean")
        decided = _decide_all(claims, scripts, jobs, Checks(cross_check, check_seconds), deadline)
        sent = in_lean(
            decided, lean, outputs, cross_check=cross_check, jobs=jobs, deadline=deadline
        )
        notes = (f"{x.id}: {x.reason}" for x in decided if x.reason and x.verdict != "unknown")
        result = VerifyResult(decided, notes=tuple(notes), lean=sent)
    except UndecidedError as error:
        result = VerifyResult((), f"{error} while loading the scripts")
    if deadline.interrupted and not any(each.seconds for each in result.claims):
        raise KeyboardInterrupt  # nothing had finished, so an earlier report is worth more
    for each in result.claims if out is not None else ():
        _store(each, Path(out or "."), outputs)
    outputs.write(junit, lambda: junit_report(result.claims, result.reason))
    outputs.write(html, lambda: verify_page(result.claims))
    outputs.write(latex, lambda: of_claims(result.claims))
    return outputs.noted(result)


def _decide_all(
    claims: list[Selected], load: list[str], jobs: int, checks: Checks, deadline: Deadline
) -> tuple[ClaimResult, ...]:
    results = [result for _, result in claims]
    share = len(claims) > jobs
    answers = decide_each(claims, deadline, checks, jobs=jobs, share=share, load=load)
    with closing(answers):
        for done, (position, result) in enumerate(answers, 1):
            results[position] = result
            progress(f"{done} of {len(claims)} claims", done, len(claims))
    return tuple(results)


def _store(result: ClaimResult, folder: Path, outputs: Outputs) -> None:
    if result.query:
        outputs.write(folder / f"{result.id}.smt2", result.query)
    if result.document:
        blocks = [f"The statement: {result.says}", *filter(None, [result.note]), *result.working]
        outputs.write(folder / f"{result.id}.json", result.document)
        outputs.write(folder / f"{result.id}.md", markdown(f"{result.id} is refuted", blocks))


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="ID|PREFIX|PATH", help="default: both papers")
    add("--out", metavar="DIR", help="write the witnesses, as JSON and Markdown")
    add("--junit", metavar="FILE", help="write the verdicts as JUnit XML")
    add("--html", metavar="FILE", help="write the verdicts as one page")
    add("--lean", metavar="DIR", help="write each proved claim as a Lean file")
    add("--latex", metavar="FILE", help="write the claims and their proofs for a paper")
    add("--jobs", type=int, metavar="N", help="claims to run at once")
    add("--cross-check", action="store_true", help="give the proofs to cvc5 too, and to Lean")
    check_argument(parser)
    add(
        "--details",
        action="store_true",
        help="print each formula, its full scope, and what is trusted",
    )


def printout(details: bool, **options: Any) -> Printout:
    result = verify(**options)
    claims = result.claims
    saved, notes = _saved_queries(claims, options["out"], result.unwritten)
    if options["cross_check"]:
        opinions = Counter(opinion for each in claims for _, opinion in each.opinions)
        notes.append("cvc5: " + ", ".join(f"{opinions[each]} {each}" for each in OPINIONS))
    data: dict[str, Any] = {
        "claims": [_data(x, saved.get(x.id)) for x in claims],
        "reason": result.reason,
        "lean": list(map(asdict, result.lean)),
    }
    data["notes"] = [*result.notes, *notes]
    blocks = partial(result.blocks, details=details, notes=notes)
    return Printout(blocks, data, result.exit_code, result.unwritten)


def _saved_queries(
    claims: Sequence[ClaimResult], out: str | None, unwritten: Sequence[str]
) -> tuple[dict[str, Path], list[str]]:
    """Without --out nobody asked for these files, so a failure to write one is only a note."""
    saved, notes = {}, []
    for each in (x for x in claims if x.query):
        path = Path("undecided" if out is None else out, f"{each.id}.smt2")
        try:
            if out is None:
                write_text(path, each.query or "", seconds=0)
        except InputError as error:
            notes.append(f"the query that {each.id} left open is not saved: {error}")
            continue
        if not any(str(path) in failure for failure in unwritten):
            saved[each.id] = path
            notes.append(f"the query that {each.id} left open is saved in {path}")
    return saved, notes


def _data(claim: ClaimResult, query: Path | None) -> dict[str, Any]:
    names = ("id", "verdict", "expected", "scope", "says", "note", "reason", "trusted", "witness")
    return {
        **{name: getattr(claim, name) for name in names},
        "summary": claim.summary,
        "repairs": claim.repairs,
        "proved_instead": [
            {"change": change, "statement": words(near.for_reading)}
            for change, near in claim.proved_instead
        ],
        "axioms": claim.premises,
        "theorems": [each.statement for each in claim.theorems],
        "rests_on": claim.rests_on_in_words,
        "also": [
            {key: getattr(x, key) for key in ("verdict", "scope", "trusted")}
            for x in claim.cross_checks
        ],
        "cross_check": [{"step": step, "cvc5": opinion} for step, opinion in claim.opinions],
        "query": query and str(query),
        "seconds": round(claim.seconds, 3),
    }
