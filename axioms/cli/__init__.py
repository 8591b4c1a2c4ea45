"""The command line. Each command has `arguments`, which declares its flags, and `printout`."""

import argparse
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from axioms.cli.interruption import Interruption
from axioms.cli.terminal import Terminal
from axioms.commands import (
    atlas,
    audit,
    catalogue,
    check,
    choose,
    count_choices,
    elicit,
    rule,
    search,
    verify,
)
from axioms.console import progress
from axioms.errors import InputError, UndecidedError, cause_of
from axioms.solvers.children import collect_seldom

COMMANDS = {
    "verify": verify,
    "search": search,
    "check": check,
    "count-choices": count_choices,
    "atlas": atlas,
    "rule": rule,
    "audit": audit,
    "choose": choose,
    "elicit": elicit,
    "list": catalogue,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def _parser() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = _Parser(
        prog="axioms",
        description="Machine-checked axioms for learning across environments.",
        epilog="Exit codes: 0 answered, 1 a check failed, 2 bad input, 3 undecided.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.arguments(command)
        command.add_argument("--json", action="store_true", help="print one JSON document")
        command.add_argument(
            "--timeout", type=float, metavar="SECONDS", help="a hard bound on the time"
        )
        command.add_argument(
            "--load",
            action="append",
            default=[],
            metavar="FILE.py",
            help="add this file's axioms, rules and claims",
        )
    return parser, dict(commands.choices)


def _run(arguments: list[str], terminal: Terminal) -> int:
    parser, commands = _parser()
    if not arguments or arguments[0] not in commands:
        if parser.parse_args(arguments).version:
            from importlib.metadata import version

            print(version("learning-axioms"), flush=True)
        else:
            print(parser.format_help(), end="", flush=True)
        return 0
    options = vars(commands[arguments[0]].parse_intermixed_args(arguments[1:]))
    del options["json"]
    with terminal.bounded(options["timeout"]):
        try:
            output = COMMANDS[arguments[0]].printout(**options)
        except UndecidedError as error:
            terminal.undecided(str(error))
            return 3
        finally:
            progress("")
        terminal.show(output)
        if output.unwritten:
            terminal.complain(output.unwritten[0])
    return 2 if output.unwritten and output.exit_code != 1 else int(output.exit_code)


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit 1 is for a command's own finding that a check failed, and for nothing else."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    terminal = Terminal(as_json="--json" in given)
    sys.set_int_max_str_digits(0)  # a rational may have more digits than Python prints by default
    collect_seldom()
    interruption = Interruption()
    try:
        with interruption.handled(at_once=given[:1] in (["choose"], ["elicit"])):
            exit_code = _run(given, terminal)
        return interruption.exit_code if interruption.signal else exit_code
    except KeyboardInterrupt:
        terminal.fail("interrupted")
        return interruption.exit_code
    except BrokenPipeError:  # as after `| head`
        terminal.abandon(sys.stdout)
        return 141
    except Exception as error:
        if sys.flags.dev_mode:
            traceback.print_exc()
        terminal.fail(cause_of(error))
        return 2


def run_script(file: str) -> NoReturn:
    """Let a proof script run by itself: `axioms verify FILE` with its flags, and then exit."""
    sys.exit(main(["verify", file, *sys.argv[1:]]))
