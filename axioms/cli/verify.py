"""Run proof scripts, and compare each verdict with the one expected."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from axioms.claims.running import ClaimResult
from axioms.cli.output import Output
from axioms.commands.verify import verify
from axioms.evidence.files import write_text
from axioms.reports.layout import text_table

OPINIONS = ("agreed", "undecided", "disagreed")


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="ID|PREFIX|PATH", help="default: both papers")
    add("--out", metavar="DIR", help="write the witnesses, as JSON and Markdown")
    add("--jobs", type=int, metavar="N", help="claims to run at once")
    add("--cross-check", action="store_true", help="give each proof obligation to cvc5 too")
    add("--details", action="store_true", help="print each statement, and what its proof trusts")


def run(options: Namespace) -> Output:
    result = verify(
        options.targets,
        out=options.out,
        jobs=options.jobs,
        cross_check=options.cross_check,
        load=options.load,
        timeout=options.timeout,
    )
    claims = result.claims
    saved = {x.id: Path(options.out or "undecided") / f"{x.id}.smt2" for x in claims if x.query}
    for each in claims:
        if each.query and not options.out:
            write_text(saved[each.id], each.query)
    rows = [[x.id, x.verdict, f"{x.seconds:.2f} s", x.scope] for x in claims]
    lines = [text_table([["statement", "verdict", "time", "scope"], *rows]), ""]
    for each in claims if options.details or len(claims) <= 4 else ():
        lines += [*_details(each), ""]
    for each in claims:
        if each.verdict != each.expected:
            mark = "FAILED" if each.failed else "UNDECIDED"
            instead = each.reason or f"it is {each.verdict}"
            lines.append(f"{mark} {each.id}: expected {each.expected}, but {instead}")
        if each.id in saved:
            lines.append(f"  the query is saved in {saved[each.id]}")
    if options.cross_check:
        opinions = Counter(opinion for each in claims for _, opinion in each.opinions)
        lines.append("cvc5: " + ", ".join(f"{opinions[each]} {each}" for each in OPINIONS))
    as_expected = sum(each.verdict == each.expected for each in claims)
    lines.append(result.reason or f"{as_expected} of {len(claims)} as expected")
    data = {"claims": [_data(x, saved.get(x.id)) for x in claims], "reason": result.reason}
    return Output("\n".join(lines), data, result.exit_code)


def _details(claim: ClaimResult) -> list[str]:
    parts = {
        "note": claim.note,
        "axioms used": ", ".join(claim.premises),
        "trusted": "; ".join(claim.trusted),
        "also": "; ".join(f"{each.verdict} on {each.scope}" for each in claim.cross_checks),
    }
    theorems = [f"  theorem: {each.statement}" for each in claim.findings if each.statement]
    return [f"{claim.id}: {claim.says}", *theorems, *(f"  {k}: {v}" for k, v in parts.items() if v)]


def _data(claim: ClaimResult, query: Path | None) -> dict[str, Any]:
    names = ("id", "verdict", "expected", "scope", "says", "note", "reason", "trusted", "witness")
    return {
        **{name: getattr(claim, name) for name in names},
        "axioms": claim.premises,
        "theorems": [each.statement for each in claim.findings if each.statement],
        "also": [{"verdict": each.verdict, "scope": each.scope} for each in claim.cross_checks],
        "cross_check": [{"step": step, "cvc5": opinion} for step, opinion in claim.opinions],
        "query": query and str(query),
        "seconds": round(claim.seconds, 3),
    }
