"""Work in child processes, which is the only way to stop a solver that ignores its time-out."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from axioms.errors import InputError, RejectedError, UndecidedError, require_whole_number

Answer = TypeVar("Answer")
MOST_JOBS = 256


class Deadline:
    """A time limit, shared by everything that one command does."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, int | float) and seconds > 0):
            raise InputError(f"the timeout must be a positive number of seconds, not {seconds!r}")
        self.seconds = seconds
        self.end = time.monotonic() + (seconds or float("inf"))

    @property
    def left(self) -> float:
        return max(self.end - time.monotonic(), 0)

    def error(self) -> UndecidedError:
        return UndecidedError(f"timed out after {self.seconds:g} s")


def job_count(jobs: int | None) -> int:
    jobs = min(os.cpu_count() or 1, 8) if jobs is None else jobs
    require_whole_number("jobs", jobs, 1, MOST_JOBS)
    return jobs


def progress(message: str) -> None:
    """One line that overwrites itself, on a terminal only."""
    if sys.stderr.isatty():
        print(f"\r{message[:78]}\x1b[K", end="", file=sys.stderr, flush=True)


def _serve(task: Callable[[], object], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and kills us
    os.dup2(2, 1)  # what a user's script prints must not end up in a JSON document
    sys.stdout = sys.stderr
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    try:
        pipe.send((True, task()))
    except (InputError, RejectedError, UndecidedError) as error:
        pipe.send((isinstance(error, UndecidedError), error))
    except MemoryError:
        pipe.send((True, UndecidedError("out of memory")))
    except Exception:
        pipe.send((False, RuntimeError(f"a fault in axioms itself:\n{traceback.format_exc()}")))


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def run_each(
    tasks: Iterable[Callable[[], Answer]], jobs: int, deadline: Deadline
) -> Generator[tuple[int, Answer | UndecidedError], None, None]:
    """Each task's position and answer, as it finishes. Errors other than "undecided" are raised.

    A task is drawn only when a process is free for it. Closing the generator kills what runs.
    """
    # A fork keeps what the parent has imported, and takes tasks that cannot be pickled.
    context: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
    waiting = enumerate(tasks)
    running: dict[Any, tuple[int, Any]] = {}
    try:
        while deadline.left:
            while len(running) < jobs and (drawn := next(waiting, None)):
                ours, theirs = context.Pipe(duplex=False)
                process = context.Process(target=_serve, args=(drawn[1], theirs))
                running[ours] = drawn[0], process
                process.start()
                theirs.close()
            if not running:
                return
            for pipe in wait(list(running), min(deadline.left, 3600)):
                yield running[pipe][0], _answer(pipe)
                _stop(pipe, running.pop(pipe)[1])
        late = [position for position, _ in running.values()]
    finally:
        for pipe, (_, process) in running.items():
            _stop(pipe, process)
    for position in [*late, *(position for position, _ in waiting)]:
        yield position, deadline.error()


def _answer(pipe: Any) -> Any:
    try:
        answered, answer = pipe.recv()
    except (EOFError, OSError):
        return UndecidedError("the solver's process died, perhaps for lack of memory")
    if not answered:
        raise answer
    return answer


def _stop(pipe: Any, process: Any) -> None:
    if process.pid is not None:
        process.kill()
        process.join()
    pipe.close()


def run(task: Callable[[], Answer], deadline: Deadline) -> Answer:
    with closing(run_each([task], 1, deadline)) as answers:
        _, answer = next(answers)
    if isinstance(answer, UndecidedError):
        raise answer
    return answer
