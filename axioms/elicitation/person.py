"""A person at the terminal as the oracle. Questions go to stderr, so stdout holds only results."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import gcd
from typing import NoReturn

from axioms.console import wrapped
from axioms.elicitation.items import Item
from axioms.errors import InputError, UndecidedError
from axioms.evidence.elicitation_log import Log
from axioms.oracles.oracle import Query
from axioms.solvers.processes import Deadline

# A tie is a yes, as in the oracle's "at least as good".
REPLIES = {"a": True, "b": False, "=": True}
# A pipe may send the wrong thing without end, as `yes` does.
MOST_TRIES = 100


class Person:
    """Answers the queries of Comptron and of the threshold search, which ask for labels first."""

    def __init__(self, items: Sequence[Item], log: Log, *, most: int) -> None:
        self.items, self.log, self.most = items, log, most
        self.labels = {i: item.label for i, item in enumerate(items) if item.label is not None}
        self.most -= len(self.labels)

    def __call__(self, query: Query) -> bool:
        (i, count), *others = query.items()
        if not others and i in self.labels:
            # The label answers a query about one item, such as Comptron's on the largest gap.
            return (count > 0) == bool(self.labels[i])
        common = gcd(*query.values())
        query = {i: count // common for i, count in query.items()}
        if (answer := self.log.recall(query)) is None:
            answer = self._ask(self._comparison(query) if others else self._decision(i))
            self.log.record(query, answer, durable=True)
        if not others:
            self.labels[i] = int(answer)
        return answer

    def _decision(self, i: int) -> tuple[str, ...]:
        item = self.items[i]
        return f'Which decision is better for "{item.name}"?', *reversed(item.decisions)

    def _comparison(self, query: Query) -> tuple[str, ...]:
        """The first item of a query is the one whose gap counts for a yes."""
        return "Which is worse?", *(self._mistake(i, abs(count)) for i, count in query.items())

    def _mistake(self, i: int, times: int) -> str:
        item, label = self.items[i], self.labels[i]
        often = {1: "once", 2: "twice"}.get(times, f"{times:,} times")
        right, wrong = item.decisions[label], item.decisions[1 - label]
        return f'{often}, deciding "{wrong}" instead of "{right}" for "{item.name}"'

    def _ask(self, question: tuple[str, ...]) -> bool:
        if not self.log.added:
            tell(greeting(self.log))
        heading, first, second = question
        number = self.log.resumed + self.log.added + 1
        say("\n")
        for line in (
            f"[{number} of at most {self.most}] {heading}",
            f"  a) {first}",
            f"  b) {second}",
        ):
            tell(line)
        return REPLIES[reply("Type a, b, or = for a tie: ", list(REPLIES))]


def reply(prompt: str, allowed: Sequence[str]) -> str:
    for _ in range(MOST_TRIES):
        say(prompt)
        try:
            typed = input().strip(" \t\r\ufeff).").casefold()
        except (EOFError, OSError, RuntimeError):  # the last two, if there is no input at all
            say("\n")
            raise UndecidedError("the input ended before the last question") from None
        except (KeyboardInterrupt, UndecidedError):  # the second, when time is up
            say("\n")
            raise
        except UnicodeDecodeError:
            continue
        if typed in allowed:
            return typed
    say("\n")
    listed = f"{', '.join(allowed[:-1])} and {allowed[-1]}"
    raise UndecidedError(f"{MOST_TRIES} replies in a row were none of {listed}")


def greeting(log: Log) -> str:
    if not log.file:
        return "Answers are not being saved. To be able to stop and resume, add --log FILE."
    resuming = f"Resuming at question {log.resumed + 1}. " if log.resumed else ""
    return f"{resuming}Answers are saved in {log.file.name}, so Ctrl-C loses none."


@contextmanager
def interrupted_at(deadline: Deadline) -> Iterator[None]:
    """A child process could not read the terminal. No solver runs here, so a signal is enough."""
    if deadline.seconds is None:
        yield
        return
    if threading.current_thread() is not threading.main_thread():
        raise InputError("a timeout for questions needs the main thread")

    def ring(*_: object) -> NoReturn:
        raise deadline.error()

    with deadline.alarm(ring):
        yield


def tell(note: str) -> None:
    say(f"{wrapped(note, sys.stderr)}\n")


def say(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
