"""Find who wins a table of scores under each rule, and the least change that moves the winner."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from axioms.auditing import report, resampling
from axioms.auditing.examining import NOISE, examine
from axioms.auditing.oddities import oddity_notes
from axioms.auditing.report import AuditResult
from axioms.auditing.resampling import Resampling
from axioms.auditing.weights import Weights, in_order, weighs_environments, weighted
from axioms.claims.rule_lookup import GivenRule, given_rule
from axioms.claims.scripts import PathName, as_list, library_with
from axioms.commands.flags import table_arguments
from axioms.commands.outputs import Outputs
from axioms.commands.printout import Printout, plain
from axioms.errors import InputError, UndecidedError, cause_of, require_whole_number
from axioms.evidence import witnesses
from axioms.evidence.table_witnesses import table_witness
from axioms.language.axiom import Axiom, among
from axioms.language.rule import RoundingError
from axioms.library import collective, consistency
from axioms.library.contest import Contest
from axioms.library.names import Axioms, Library
from axioms.model.frozen import FrozenMapping
from axioms.reports.audit_latex import audit_latex
from axioms.reports.audit_page import audit_page
from axioms.scores.options import Options
from axioms.scores.reading import read_table
from axioms.solvers.processes import Deadline, stream

# A table's models are both the menu and all the hypotheses, so one finding serves three axioms.
WATCHED = {
    "rescaling": [collective.invariance_restriction],
    "removal": [consistency.alpha, consistency.beta, collective.independence],
    "dominance": [collective.pareto_optimality],
}
WITNESS_FILES = ("rescaling.json", "rescaling.md", "removal.json", "removal.md")


def audit(
    table: Any,
    *,
    higher_is_better: bool,
    rule: GivenRule = "mean",
    table_number: int | None = None,
    model_column: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    only: str | Iterable[str] = (),
    lower: str | Iterable[str] = (),
    higher: str | Iterable[str] = (),
    transpose: bool = False,
    long: str | Sequence[str] | None = None,
    missing: str | None = None,
    decimal: str | None = None,
    part: int | None = None,
    hidden: str | None = None,
    macros: PathName | None = None,
    weights: Weights | None = None,
    models: Sequence[str] | None = None,
    environments: Sequence[str] | None = None,
    resample: int | None = None,
    seed: int = 0,
    fail_on: Axioms = (),
    out: PathName | None = None,
    html: PathName | None = None,
    latex: PathName | None = None,
    load: PathName | Iterable[PathName] = (),
    timeout: float | None = None,
) -> AuditResult:
    """The table is a path, a DataFrame, a mapping from each model to its scores, or an array with
    a row per model. `models` and `environments` name the rows and columns of the last two."""
    deadline, scripts = Deadline(timeout), as_list(load)
    options = Options(
        higher_is_better=higher_is_better,
        table_number=table_number,
        model_column=model_column,
        only=only,
        ignore=ignore,
        keep=keep,
        lower=lower,
        higher=higher,
        transpose=transpose,
        long=long,
        missing=missing,
        decimal=decimal,
        part=part,
        hidden=hidden,
        macros=macros,
        models=models,
        environments=environments,
    )
    if resample is not None:
        require_whole_number("resample", resample, 1, resampling.MOST_DRAWS)
    require_whole_number("seed", seed, 0, 2**64)
    files = {"--html": html, "--latex": latex}
    outputs = Outputs(deadline, reads=[table, rule, *scripts], files=files, folders={"--out": out})
    for name in WITNESS_FILES if out is not None else ():
        outputs.reserve(Path(out or ".", name), "--out")

    def task() -> Iterator[tuple[AuditResult, witnesses.Files]]:
        """The audit, and then the audit with its intervals."""
        library = library_with(scripts)
        watched = {each.name: _watched(each) for each in library.each_axiom(fail_on)}
        contest, result = _examined(table, options, rule, weights, library, watched, resample)
        yield result, {} if out is None else _witnesses(result, contest, Path(out))
        if resample is not None:
            yield _resampled(result, contest, Resampling(resample, seed)), {}

    made: list[tuple[AuditResult, witnesses.Files]] = []
    try:
        with closing(stream(task, deadline)) as stages:
            for stage in stages:
                made.append(stage)
    except UndecidedError as error:
        if not made:
            raise
        if resample is not None and len(made) == 1:
            made.append((_without_intervals(made[0][0], str(error)), {}))
    result = made[-1][0]
    for path, text in made[0][1].items():
        outputs.write(path, text)
    outputs.write(html, lambda: audit_page(result))
    outputs.write(latex, lambda: audit_latex(result))
    return outputs.noted(result)


def _examined(
    table: Any,
    options: Options,
    rule: GivenRule,
    weights: Weights | None,
    library: Library,
    watched: dict[str, str],
    resample: int | None,
) -> tuple[Contest, AuditResult]:
    chosen = given_rule(rule, library)
    rules = {each.name: each for each in (*library.rules.values(), chosen)}
    takers = [name for name, each in rules.items() if weighs_environments(each)]
    if weights is not None and chosen.name not in takers:
        raise InputError(f"{chosen.name} takes no weights by environment; {', '.join(takers)} do")
    reading = read_table(table, options)
    notes = [*reading.notes, *oddity_notes(reading, options), *library.notes]
    if weights is not None:
        spelled = in_order(weights, reading.table.environments)
        rules |= {name: weighted(rules[name], spelled) for name in takers}
        notes.append(f"The weights {spelled} apply to {', '.join(takers)}, and to no other rule")
    if chosen.black_box:
        notes.append(repr(chosen))
    contest = Contest(rules[chosen.name], reading.table, options.higher_is_better)
    if resample is not None:
        resampling.require_resamplable(contest)
    return contest, examine(
        replace(reading, notes=tuple(notes)), contest, chosen.name, rules, watched
    )


def _resampled(result: AuditResult, contest: Contest, how: Resampling) -> AuditResult:
    try:
        intervals = resampling.rank_intervals(contest, how)
    except RoundingError:
        return _without_intervals(result, f"in one draw, {NOISE}")
    except Exception as error:
        return _without_intervals(result, cause_of(error))
    return replace(result, resampling=how, rank_intervals=FrozenMapping(intervals))


def _without_intervals(result: AuditResult, why: str) -> AuditResult:
    return replace(result, notes=(*result.notes, f"No rank intervals: {why}"))


def _watched(axiom: Axiom) -> str:
    for finding, axioms in WATCHED.items():
        if among(axioms, axiom):
            return finding
    known = ", ".join(each.name for axioms in WATCHED.values() for each in axioms)
    raise InputError(f"an audit can fail on {known}; for {axiom.name}, use `axioms rule`")


def _witnesses(result: AuditResult, contest: Contest, folder: Path) -> witnesses.Files:
    documents = {}
    if rescaling := result.rescaling:
        change = {"environment": rescaling.environment, "multiplier": str(rescaling.multiplier)}
        documents["rescaling"] = table_witness("rescaling", contest, rescaling.winners, **change)
    if removal := result.removal:
        documents["removal"] = table_witness(
            "removal", contest, removal.winners, removed=list(removal.models)
        )
    files: witnesses.Files = {}
    for name, document in documents.items():
        title = f"A {name} that moves the winner under {result.rule}"
        files |= witnesses.files(
            folder, name, document, title, report.witness_page(result, document)
        )
    return files


def arguments(parser: ArgumentParser) -> None:
    table_arguments(parser)
    add = parser.add_argument
    add("--rule", default="mean", help="the rule to examine (default: mean), or FILE.py:NAME")
    add(
        "--resample",
        type=int,
        metavar="N",
        help="draw the environments N times, for rank intervals",
    )
    add("--seed", type=int, default=0, help="for --resample (default: 0)")
    add("--weights", metavar="W,W,...", help="one per environment, in order or as NAME=W")
    add(
        "--fail-on",
        action="append",
        default=[],
        metavar="AXIOM",
        help="exit 1 if a rescaling (IR) or a removal (alpha, beta, IIH) moves the winner, or if "
        "a winner is beaten everywhere (PO)",
    )
    add("--out", metavar="DIR", help="write each witness there")
    add("--html", metavar="FILE", help="write the audit as one page")
    add("--latex", metavar="FILE", help="write each model's rank under each rule as a table")


def printout(**options: Any) -> Printout:
    result = audit(**options)
    return Printout(result.blocks, plain(result), result.exit_code, result.unwritten, spaced=True)
