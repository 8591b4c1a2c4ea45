"""One child process: how it starts, what it sends, and how it ends with all that it started."""

import gc
import os
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe
from typing import Any, NoReturn

from axioms.errors import InputError, RejectedError, TooLargeError, UndecidedError

# With what Python itself takes, and what is allocated between two looks, this stays below 2 GiB.
MOST_GIB = 1.7
SMALLER = "try a smaller size"
# Enough for the deepest formula that an axiom may have.
MOST_FRAMES = 4000
# Each child's process group has a guard, which kills the group as soon as its input closes. That
# happens however the parent ends, and needs nothing of a solver that never yields to Python.
GUARD = ("/bin/sh", "-c", "read line; kill -s KILL 0")
# In a child, the process that called the library. Its memory is the caller's, and does not count.
_caller: int | None = None


class Child:
    """Runs `task`, and sends each item that it yields. `budget` is in processor seconds."""

    def __init__(self, task: Callable[[], Iterable[object]], budget: float | None) -> None:
        self.budget, self.most_gib, self.stopped = budget, most_gib(), False
        self.watched: tuple[Any, int] | None = None
        self.caller = _caller or os.getpid()
        self.guard = subprocess.Popen(GUARD, stdin=subprocess.PIPE, process_group=0)
        self.pipe, theirs = Pipe(duplex=False)
        _flush()
        # A fork keeps what the parent has imported, and takes tasks that cannot be pickled. Unlike
        # `multiprocessing`, it is also open to the workers of a caller's pool.
        self.pid = os.fork()
        if self.pid == 0:
            self._serve(task, theirs)
        theirs.close()

    def _serve(self, task: Callable[[], Iterable[object]], pipe: Connection) -> NoReturn:
        try:
            self._settle_in()
            for item in task():
                _flush()
                pipe.send((True, item))
            pipe.send((False, StopIteration()))
        except BaseException as error:
            _flush()
            pipe.send((False, _portable(error)))
        finally:
            os._exit(0)

    def _settle_in(self) -> None:
        global _caller
        _caller = self.caller
        gc.freeze()  # or the collector touches, and so copies, every page of the parent
        collect_seldom()
        sys.setrecursionlimit(max(sys.getrecursionlimit(), MOST_FRAMES))
        os.setpgid(0, self.guard.pid)
        assert self.guard.stdin
        self.guard.stdin.close()
        self.pipe.close()
        # The parent takes Ctrl-C. The other two would suspend a group that touches the terminal.
        for number in (signal.SIGINT, signal.SIGTTIN, signal.SIGTTOU):
            signal.signal(number, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        with suppress(OSError):
            os.dup2(2, 1)  # what a user's script prints must not end up in a JSON document
        sys.stdout = sys.stderr
        if self.budget:
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, self.budget)

    def receive(self) -> Any:
        """The next item. Raises what the task raised, and StopIteration after its last item."""
        try:
            is_item, content = self.pipe.recv()
        except (EOFError, OSError):
            raise self._cause_of_death() from None
        if not is_item:
            raise content
        return content

    def require_healthy(self) -> None:
        """Resident memory is watched, since libraries reserve far more than they ever use."""
        import psutil  # type: ignore[import-untyped]

        with suppress(psutil.NoSuchProcess):
            if self.watched is None:
                self.watched = (
                    psutil.Process(self.pid),
                    psutil.Process(self.caller).memory_info().rss,
                )
            process, inherited = self.watched
            held = process.memory_info().rss
            # It is dead, but a process that it forked may hold the pipe open.
            if not held and process.status() == psutil.STATUS_ZOMBIE and not self.pipe.poll():
                raise self._cause_of_death()
            if held - inherited > self.most_gib * 2**30:
                raise past_the_ceiling()

    def _cause_of_death(self) -> UndecidedError:
        if self.stop() == -signal.SIGPROF:
            return UndecidedError(f"gave up after {self.budget:g} s of processor time")
        return UndecidedError(f"the solver's process died, perhaps for lack of memory: {SMALLER}")

    def stop(self) -> int | None:
        """Kill it and its group. The first call gives its exit code."""
        if self.stopped:
            return None
        self.stopped = True
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)  # it may not have joined the group yet
        with suppress(ProcessLookupError):
            os.killpg(self.guard.pid, signal.SIGKILL)
        self.guard.communicate()
        self.pipe.close()
        with suppress(ChildProcessError):  # the caller may reap children by itself
            return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return None


def collect_seldom() -> None:
    """For a process of our own. Formulas and modules are many small objects, and seldom garbage."""
    gc.set_threshold(50_000)


def most_gib() -> float:
    given = os.environ.get("AXIOMS_MEMORY_GIB") or MOST_GIB
    with suppress(ValueError):
        if float(given) > 0:
            return float(given)
    raise InputError(f"AXIOMS_MEMORY_GIB must be a positive number, not {given!r}")


def past_the_ceiling() -> UndecidedError:
    return UndecidedError(
        f"it needs more than {most_gib():g} GiB of memory: set the environment variable "
        f"AXIOMS_MEMORY_GIB higher, or {SMALLER}"
    )


def _flush() -> None:
    with suppress(AttributeError, OSError, ValueError):  # it may be absent, full or closed
        sys.stderr.flush()


def _portable(error: BaseException) -> Exception:
    """An error that pickles, and that says whose fault it is."""
    if isinstance(error, InputError | RejectedError | UndecidedError):
        return error
    if isinstance(error, MemoryError):
        return UndecidedError(f"out of memory: {SMALLER}")
    if isinstance(error, RecursionError):
        return TooLargeError(
            "a formula, or the proof that it is in, is nested too deeply: split it"
        )
    if type(error) is RuntimeError and hasattr(error, "__notes__"):  # from a child of this child
        return error
    fault = RuntimeError(f"{type(error).__name__}: {error}")
    fault.add_note("".join(traceback.format_exception(error)))
    return fault
