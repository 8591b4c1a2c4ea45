"""A function reads outer variables when it is called, not when it is made.

So functions that a script makes in a loop, and that are called after it, all see the last round.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dis import get_instructions
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType
from typing import Any

from axioms.errors import InputError

# A variable's name, and a way to fetch its present value.
Variable = tuple[str, Callable[[], Any]]


class Reads:
    """The outer variables of a function, and of its helpers in `folder`, as they are now."""

    def __init__(self, owner: str, function: Callable[..., Any], folder: Path) -> None:
        self.owner = owner
        self.values: list[tuple[Variable, Any]] = []
        waiting, seen = [function], set()
        while waiting:
            if id(found := waiting.pop()) in seen:
                continue
            seen.add(id(found))
            if isinstance(found, partial):
                waiting += [found.func, *found.args, *found.keywords.values()]
            elif isinstance(found, MethodType):
                waiting.append(found.__func__)
            elif callable(found) and not isinstance(found, FunctionType):  # such as a cached one
                waiting += filter(None, [getattr(found, "__wrapped__", None)])
            elif callable(found) and Path(found.__code__.co_filename).parent == folder:
                waiting += found.__defaults__ or ()
                waiting += (x for each in _outer_variables(found) for x in self._noted(each))

    def _noted(self, variable: Variable) -> Iterator[Any]:
        """Its value, if it has one yet. A dictionary's entries are variables too."""
        name, fetch = variable
        with suppress(KeyError, ValueError):
            self.values.append((variable, value := fetch()))
            yield value
            for key, entry in value.items() if type(value) is dict else ():
                self.values.append(((f"{name}[{key!r}]", partial(value.get, key)), entry))
                yield entry

    def require_unchanged(self) -> None:
        for (name, fetch), before in self.values:
            try:
                now = fetch()
            except (KeyError, ValueError):  # it was deleted, which Python will report
                continue
            plain = type(now) is type(before) and isinstance(now, int | float | str)
            if now is not before and not (plain and now == before):
                raise InputError(
                    f"{self.owner} reads `{name}`, which was {before!r:.40} at that point of the "
                    f"script but is {now!r:.40} at its end, when functions are run. Bind the value "
                    "by a default, as in `lambda x, k=k:`, or give the later one another name"
                )


def _outer_variables(function: FunctionType) -> Iterator[Variable]:
    """Those that it sets itself, such as a counter or a cache, are meant to change."""
    uses = set(_uses(function.__code__))
    for operation, name in sorted(uses):
        if operation == "LOAD_GLOBAL" and ("STORE_GLOBAL", name) not in uses:
            yield name, partial(function.__globals__.__getitem__, name)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        if ("STORE_DEREF", name) not in uses:
            yield name, partial(getattr, cell, "cell_contents")


def _uses(code: CodeType) -> Iterator[tuple[str, str]]:
    for each in get_instructions(code):
        if isinstance(each.argval, CodeType):
            yield from _uses(each.argval)
        elif isinstance(each.argval, str):
            yield each.opname, each.argval
