"""Find a rule that has these axioms, or show that there is none."""

from argparse import ArgumentParser, Namespace

from axioms.cli.output import Output
from axioms.commands.search import FoundRule, search
from axioms.reports.layout import text_table
from axioms.solvers.sat import SOLVERS

MOST_ROWS_PRINTED = 200


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("axioms", nargs="*", metavar="AXIOM", help="such as alpha beta PO IIH IR CI")
    add("-n", type=int, default=2, help="environments (default: 2)")
    add("-m", type=int, default=3, help="hypotheses (default: 3)")
    add(
        "--not",
        dest="without",
        action="append",
        default=[],
        metavar="AXIOM",
        help="an axiom that must fail",
    )
    add("--domain", default="reals", help="reals (default), tie-free, single-peaked or grid:0,1,2")
    add("--menus", type=str.lower, choices=["all", "pairs"], default="all")
    add("--count", action="store_true", help="count the rules")
    add(
        "--expect",
        type=str.lower,
        choices=["possible", "impossible"],
        help="exit 1 on the other verdict",
    )
    add("--solver", type=str.lower, choices=SOLVERS, default=SOLVERS[0])


def run(options: Namespace) -> Output:
    names = ("n", "m", "without", "domain", "menus", "count", "solver", "load", "timeout")
    result = search(options.axioms, **{name: getattr(options, name) for name in names})
    lines = [result.verdict, f"scope: {result.scope}", f"why: {result.reason}"]
    count = None if result.count is None else str(result.count)
    lines += [f"count: {count}"] if count else []
    lines += _rule_lines(result.rule) if result.rule else []
    missed = options.expect and result.verdict not in (options.expect, "unknown")
    lines += [f"FAILED: expected {options.expect}"] if missed else []
    rule = result.rule and {x: getattr(result.rule, x) for x in ("name", "description", "table")}
    data = {"verdict": result.verdict, "scope": result.scope, "reason": result.reason}
    exit_code = 1 if missed else 3 if result.verdict == "unknown" else 0
    return Output(
        "\n".join(lines), {**data, "rule": rule, "count": count, "proof": None}, exit_code
    )


def _rule_lines(rule: FoundRule) -> list[str]:
    kind = f"{rule.name}. " if rule.name else "a table. " if rule.grids else ""
    lines = [f"rule: {kind}{rule.description}"]
    for grid in rule.grids:
        lines += ["", text_table(grid[: MOST_ROWS_PRINTED + 1])]
        if (more := len(grid) - 1 - MOST_ROWS_PRINTED) > 0:
            lines.append(f"... and {more:,} more rows; --json prints them all")
    return lines
