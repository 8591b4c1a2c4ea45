"""Sending tasks to a Dask cluster. Run as a program, this does one task for a worker."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from queue import Empty, SimpleQueue
from typing import Any
from uuid import uuid4

from axioms.errors import InputError, UndecidedError
from axioms.solvers.processes import Answer, Deadline, run

SECONDS_TO_CONNECT, SECONDS_TO_CLOSE, SECONDS_BETWEEN_LOOKS = 5.0, 0.5, 0.2
LOST = "the scheduler was lost: start it again, or leave out --scheduler"


@contextmanager
def connected(address: str, deadline: Deadline) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'dask[distributed]'") from None
    if not (seconds := min(SECONDS_TO_CONNECT, deadline.left)):
        raise deadline.error()
    try:
        client = Client(address, timeout=seconds, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield client
    finally:
        with suppress(OSError):
            client.close(timeout=SECONDS_TO_CLOSE)


def run_on_cluster(
    client: Any, tasks: Sequence[Callable[[], Answer]], deadline: Deadline, budget: float
) -> Generator[tuple[int, Answer | UndecidedError], None, None]:
    """As `run_each`, but it raises UndecidedError if time runs out or the scheduler is lost.

    The scheduler gives a dead worker's tasks to another.
    """
    finished: SimpleQueue[Any] = SimpleQueue()
    waiting: dict[Any, int] = {}
    unsent = list(enumerate(tasks))[::-1]
    while unsent or waiting:
        if not deadline.left:
            raise deadline.error()
        if client.status != "running":
            raise UndecidedError(LOST)
        if unsent and finished.empty():
            position, task = unsent.pop()
            key, work = f"axioms-{uuid4().hex}", pickle.dumps((task, budget, deadline.left))
            try:
                future = client.submit(_on_worker, work, key, key=key)
            except (OSError, RuntimeError):
                raise UndecidedError(LOST) from None
            waiting[future] = position
            future.add_done_callback(finished.put)
            continue
        try:
            future = finished.get(timeout=min(deadline.left, SECONDS_BETWEEN_LOOKS))
            answer = pickle.loads(future.result(timeout=min(deadline.left + 0.01, 60)))
        except Empty:
            continue
        except Exception as error:
            if not deadline.left or client.status != "running":
                continue
            answer = UndecidedError(f"the cluster failed: {error!r:.200}")
        yield waiting.pop(future), answer


def _on_worker(work: bytes, key: str) -> bytes:
    """In a process of its own: a worker has threads, and Z3 can neither share nor be stopped."""
    from distributed import get_worker

    worker = get_worker()

    def wanted() -> bool:
        # Dask cannot stop a running task. It only marks one whose client has left.
        state = getattr(worker.state.tasks.get(key), "state", "cancelled")
        return state != "cancelled" and worker.status.name in ("running", "paused")

    command = [sys.executable, "-m", "axioms.solvers.cluster"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.write(work)
        process.stdin.flush()
        while wanted():
            if wait([process.stdout.fileno()], SECONDS_BETWEEN_LOOKS):
                return process.stdout.read()
    return pickle.dumps(UndecidedError("the worker gave it up"))


def _serve() -> None:
    task, budget, seconds = pickle.load(sys.stdin.buffer)

    def leave() -> None:
        os.read(0, 1)  # the input closes when the worker no longer wants the answer, or dies
        os._exit(1)

    threading.Thread(target=leave, daemon=True).start()
    try:
        outcome = run(task, Deadline(seconds + SECONDS_TO_CLOSE), budget=budget)
    except UndecidedError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
