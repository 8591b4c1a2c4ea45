"""Ctrl-C, and a polite request to end, as the time-out that is now."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import NoReturn

from axioms.solvers.processes import Deadline

# For writing and printing what was finished. A second Ctrl-C cuts that short.
SECONDS_TO_FINISH = 5.0


class Interruption:
    def __init__(self) -> None:
        self.signal: int | None = None

    @property
    def exit_code(self) -> int:
        return 128 + (self.signal or signal.SIGINT)

    @contextmanager
    def handled(self, *, at_once: bool) -> Iterator[None]:
        """`at_once` is for a command that waits for a person, and saves each answer as it comes."""

        def leave(*_: object) -> NoReturn:
            raise KeyboardInterrupt

        def stop(number: int, _: object) -> None:
            again, self.signal = self.signal is not None, number
            if at_once or again:
                leave()
            Deadline.interrupted_at = time.monotonic()
            signal.signal(signal.SIGALRM, leave)
            signal.setitimer(signal.ITIMER_REAL, SECONDS_TO_FINISH)

        before = {x: signal.getsignal(x) for x in (signal.SIGINT, signal.SIGTERM, signal.SIGALRM)}
        for number in (signal.SIGINT, signal.SIGTERM):
            if before[number] != signal.SIG_IGN:  # as it is for a job in the background
                signal.signal(number, stop)
        try:
            yield
        finally:
            if self.signal:
                signal.setitimer(signal.ITIMER_REAL, 0)
            Deadline.interrupted_at = inf
            for number, handler in before.items():
                signal.signal(number, handler or signal.SIG_DFL)
