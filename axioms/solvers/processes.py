"""Work in child processes, which is the only way to stop a solver that ignores its time-out.

Only the user's deadline goes by the wall clock. A `budget` is in processor seconds, so that a busy
machine gives the same verdicts as a quiet one.
"""

import os
import signal
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from math import inf
from multiprocessing.connection import wait
from typing import ClassVar, TypeVar

from axioms.errors import InputError, UndecidedError, require_whole_number
from axioms.solvers.children import Child

Answer = TypeVar("Answer")
MOST_JOBS = 256
SECONDS_BETWEEN_LOOKS = 0.05
MORE_TIME = "To finish what timed out, give a longer --timeout, or none"


class Deadline:
    """The user's time limit, by the wall clock, shared by everything that one command does."""

    # When the user pressed Ctrl-C. That ends every deadline, so what is finished is kept.
    interrupted_at: ClassVar[float] = inf

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise InputError(f"the timeout must be a positive number of seconds, not {seconds!r}")
        self.seconds = seconds
        self.restart()

    def restart(self) -> None:
        self._end = time.monotonic() + (self.seconds or inf)

    @property
    def interrupted(self) -> bool:
        return Deadline.interrupted_at < self._end

    @property
    def end(self) -> float:
        return min(self._end, Deadline.interrupted_at)

    @property
    def left(self) -> float:
        return max(self.end - time.monotonic(), 0)

    def error(self) -> UndecidedError:
        return UndecidedError(
            "interrupted" if self.interrupted else f"timed out after {self.seconds:g} s"
        )

    @property
    def advice(self) -> tuple[str, ...]:
        """A note for the whole result, since one time-out may be the reason in many rows."""
        return () if self.left or self.interrupted else (MORE_TIME,)

    @contextmanager
    def alarm(self, ring: Callable[..., None], grace: float = 0) -> Iterator[None]:
        """Call `ring` in the main thread when time is up. An outer alarm is put back afterwards."""
        started, before = time.monotonic(), signal.signal(signal.SIGALRM, ring)
        outer, _ = signal.setitimer(signal.ITIMER_REAL, min(self.left + grace + 1e-3, 1e8))
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)
            if outer:
                signal.setitimer(signal.ITIMER_REAL, max(started + outer - time.monotonic(), 1e-3))


def job_count(jobs: int | None) -> int:
    jobs = min(os.cpu_count() or 1, 8) if jobs is None else jobs
    require_whole_number("jobs", jobs, 1, MOST_JOBS)
    return jobs


def run(
    task: Callable[[], Answer], deadline: Deadline | None = None, *, budget: float | None = None
) -> Answer:
    with closing(stream(lambda: [task()], deadline, budget=budget)) as answers:
        return next(answers)


def stream(
    task: Callable[[], Iterable[Answer]],
    deadline: Deadline | None = None,
    *,
    budget: float | None = None,
) -> Generator[Answer, None, None]:
    """What the task yields, as it comes. So what is finished outlasts a later UndecidedError."""
    with closing(stream_each([task], 1, deadline or Deadline(), budget=budget)) as answers:
        for _, answer in answers:
            if isinstance(answer, UndecidedError):
                raise answer
            yield answer


def run_each(
    tasks: Iterable[Callable[[], Answer]],
    jobs: int,
    deadline: Deadline,
    *,
    budget: float | None = None,
) -> Generator[tuple[int, Answer | UndecidedError], None, None]:
    """Each task's position and answer, as it finishes."""

    def as_stream(task: Callable[[], Answer]) -> Callable[[], list[Answer]]:
        return lambda: [task()]

    answered = set()
    with closing(stream_each(map(as_stream, tasks), jobs, deadline, budget=budget)) as answers:
        for position, answer in answers:
            if position not in answered:  # time may run out between an answer and the child's end
                answered.add(position)
                yield position, answer


def stream_each(
    tasks: Iterable[Callable[[], Iterable[Answer]]],
    jobs: int,
    deadline: Deadline,
    *,
    budget: float | None = None,
) -> Generator[tuple[int, Answer | UndecidedError], None, None]:
    """What each task yields, with the task's position, and last the reason if it was cut short.

    Errors other than "undecided" are raised. A task is drawn only when a process is free for it.
    Closing the generator kills what runs.
    """
    waiting = enumerate(tasks)
    running: dict[Child, int] = {}
    next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
    try:
        while True:
            while deadline.left and len(running) < jobs and (drawn := next(waiting, None)):
                running[Child(drawn[1], budget)] = drawn[0]
            if not running:
                break
            ready = wait([x.pipe for x in running], min(deadline.left, SECONDS_BETWEEN_LOOKS))
            if looking := time.monotonic() > next_look:
                next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
            for child, position in list(running.items()):
                try:
                    if child.pipe in ready:
                        yield position, child.receive()
                    if looking:
                        child.require_healthy()
                except (StopIteration, UndecidedError) as end:
                    child.stop()
                    del running[child]
                    if isinstance(end, UndecidedError):
                        yield position, end
            # A little longer for answers that are already on their way.
            if time.monotonic() > deadline.end + SECONDS_BETWEEN_LOOKS * bool(ready):
                break
    finally:
        for child in running:
            child.stop()
    for position in [*running.values(), *(position for position, _ in waiting)]:
        yield position, deadline.error()
