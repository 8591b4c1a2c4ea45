"""Sending tasks to a Dask cluster. Run as a program, this does one task for a worker."""

import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from queue import Empty, SimpleQueue
from typing import Any

from axioms.errors import InputError, UndecidedError
from axioms.solvers.processes import Answer, Deadline

SECONDS_TO_CONNECT = 5.0


def _on_worker(task: bytes) -> bytes:
    """In a process of its own: a worker has threads, and Z3 can neither share nor be stopped."""
    command = [sys.executable, "-m", "axioms.solvers.cluster"]
    return subprocess.run(command, input=task, stdout=subprocess.PIPE, check=True).stdout


@contextmanager
def connected(address: str, deadline: Deadline) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        seconds = min(SECONDS_TO_CONNECT, deadline.left)
        client = Client(address, timeout=seconds, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client


def run_on_cluster(
    client: Any, tasks: Sequence[Callable[[], Answer]], deadline: Deadline
) -> Generator[tuple[int, Answer | UndecidedError], None, None]:
    """As `run_each`. The scheduler gives a dead worker's tasks to another."""
    finished: SimpleQueue[Any] = SimpleQueue()
    waiting = {}
    for position, task in enumerate(tasks):
        future = client.submit(_on_worker, pickle.dumps(task), pure=False)
        waiting[future] = position
        future.add_done_callback(finished.put)
    while waiting and deadline.left:
        try:
            future = finished.get(timeout=min(deadline.left, 3600))
        except Empty:
            continue
        try:
            answer = pickle.loads(future.result())
        except Exception as error:
            answer = UndecidedError(f"the cluster failed: {error!r:.200}")
        yield waiting.pop(future), answer
    yield from ((position, deadline.error()) for position in waiting.values())


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        outcome = pickle.load(sys.stdin.buffer)()
    pickle.dump(outcome, sys.stdout.buffer)
