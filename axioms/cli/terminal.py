"""Standard output and error, which may be closed, full, or read by nobody."""

import io
import json
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

from axioms.commands.printout import Printout
from axioms.console import laid_out, wrapped
from axioms.display import printable
from axioms.errors import InputError
from axioms.solvers.processes import MORE_TIME, Deadline

# After the time-out, for writing and printing what was finished.
SECONDS_OF_GRACE = 1.5


class Terminal:
    def __init__(self, *, as_json: bool) -> None:
        self.as_json, self.printing = as_json, False
        # The number of a closed stream would go to the next pipe, and get all that is printed.
        while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(spare, True)
        os.close(spare)
        sys.stdout = sys.stdout or os.fdopen(1, "w", closefd=False)
        sys.stderr = sys.stderr or os.fdopen(2, "w", closefd=False)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")

    def show(self, output: Printout) -> None:
        if self.as_json:
            text = json.dumps(output.data, indent=2)
        elif output.lines and not sys.stdout.isatty():
            text = "\n".join(map(printable, output.lines))
        else:
            text = laid_out(output.blocks(), sys.stdout, spaced=output.spaced)
        self.printing = True
        try:
            print(text, flush=True)
        except OSError as error:
            self.abandon(sys.stdout)
            if isinstance(error, BrokenPipeError):
                raise
            raise InputError(f"cannot print the answer: {error.strerror}") from None

    def undecided(self, reason: str) -> None:
        """For a command that has no result of its own to show."""
        if self.as_json:
            self.show(Printout(list, {"verdict": "unknown", "reason": reason}))
        self.complain(f"{reason}. {MORE_TIME}" if reason.startswith("timed out") else reason)

    def fail(self, message: str) -> None:
        if self.as_json and not self.printing:
            with suppress(InputError, OSError):
                self.show(Printout(list, {"error": message}))
        self.complain(message)

    def complain(self, message: str) -> None:
        try:
            print(wrapped(f"axioms: {message}", sys.stderr), file=sys.stderr, flush=True)
        except OSError:
            self.abandon(sys.stderr)

    def abandon(self, stream: TextIO) -> None:
        """Or Python tries once more to flush it as it exits, and changes the exit code."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

    @contextmanager
    def bounded(self, seconds: float | None) -> Iterator[None]:
        """The last resort. Commands stop their children in time, but this process can block too."""
        deadline = Deadline(seconds)

        def leave(*_: object) -> NoReturn:
            signal.signal(signal.SIGALRM, lambda *_: os._exit(3))  # in case these words block too
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            with suppress(Exception):
                if self.printing:
                    self.complain(f"{deadline.error()}, while printing")
                else:
                    self.undecided(str(deadline.error()))
            os._exit(3)

        if seconds is None:
            yield
        else:
            with deadline.alarm(leave, SECONDS_OF_GRACE):
                yield
