"""List the axioms, rules and claims, each with its statement."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from axioms.cli.output import Output
from axioms.commands.catalogue import catalogue


def arguments(parser: ArgumentParser) -> None:
    """It has only the common flags."""


def run(options: Namespace) -> Output:
    result = catalogue(load=options.load, timeout=options.timeout)
    lines = []
    for heading, entries in vars(result).items():
        lines += [heading]
        for each in entries:
            lines += [
                f"  {each.name}: {each.statement}",
                *([f"      {each.formula}"] if each.formula else []),
            ]
    return Output("\n".join(lines), asdict(result))
