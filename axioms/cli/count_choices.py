"""Count the choice correspondences that have these axioms, with no risks involved."""

from argparse import ArgumentParser, Namespace

from axioms.cli.output import Output
from axioms.commands.count_choices import count_choices


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("axioms", nargs="*", metavar="AXIOM", help="such as alpha beta; with none, count them all")
    add("-m", type=int, default=3, help="hypotheses (default: 3)")
    add("--not", dest="without", action="append", default=[], metavar="AXIOM", help="must fail")


def run(options: Namespace) -> Output:
    names = ("m", "without", "load", "timeout")
    result = count_choices(options.axioms, **{name: getattr(options, name) for name in names})
    count = None if result.count is None else str(result.count)
    text = f"{count or f'unknown: {result.reason}'}\nscope: {result.scope}"
    data = {"count": count, "scope": result.scope, "reason": result.reason}
    return Output(text, data, 0 if count else 3)
