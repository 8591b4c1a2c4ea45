"""A function reads outer variables when it is called, not when it is made.

So functions that a script makes in a loop, and that are called after it, all see the last round.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dis import get_instructions
from functools import partial
from gc import get_referents
from itertools import islice
from numbers import Number
from pathlib import Path
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from axioms.errors import InputError

# Of a long list or dictionary, so many entries are looked at.
MOST_PARTS = 1_000
# A variable's name, and a way to fetch its present value.
Variable = tuple[str, Callable[[], Any]]


class Reads:
    """The outer variables of some functions, and of their helpers in `folder`, as they are now."""

    def __init__(self, owner: str, functions: Iterable[object], folder: Path) -> None:
        self.owner = owner
        self.values: list[tuple[Variable, Any]] = []
        waiting, seen = list(functions), dict[int, object]()
        while waiting:
            if id(found := waiting.pop()) in seen:
                continue
            seen[id(found)] = found
            if not isinstance(found, FunctionType):
                waiting += _held_by(found)
            elif Path(found.__code__.co_filename).parent != folder:  # it may wrap one of theirs
                waiting += found.__closure__ or ()
            else:
                uses = set(_uses(found.__code__))
                # A function that fills a table, or counts its calls, is meant to change those.
                only_reads = not any(x in ("STORE_SUBSCR", "STORE_ATTR") for x, _ in uses)
                variables = _outer_variables(found, uses)
                waiting += (x for each in variables for x in self._noted(each, deep=only_reads))
                waiting += found.__defaults__ or ()

    def _noted(self, variable: Variable, *, deep: bool) -> Iterator[Any]:
        """Its value, if it has one yet. With `deep`, its parts are variables too."""
        name, fetch = variable
        with suppress(KeyError, ValueError):
            self.values.append((variable, value := fetch()))
            yield value
            for label, fetch_part in _parts(value) if deep else ():
                self.values.append(((name + label, fetch_part), fetch_part()))

    def require_unchanged(self) -> None:
        for (name, fetch), before in self.values:
            try:
                now = fetch()
            except (LookupError, ValueError):  # it was deleted, which Python will report
                continue
            plain = type(now) is type(before) and isinstance(now, int | float | str)
            if now is not before and not (plain and now == before):
                raise InputError(
                    f"{self.owner} reads `{name}`, which was {before!r:.40} at that point of the "
                    f"script but is {now!r:.40} at its end, when functions are run. Bind the value "
                    "by a default, as in `lambda x, k=k:`, or give the later one another name"
                )


def _held_by(value: object) -> Iterable[object]:
    """Where a function may be kept: in a container, a wrapper or a strategy of Hypothesis."""
    is_strategy = type(value).__module__.startswith("hypothesis.strategies")
    if is_strategy or isinstance(value, dict | list | tuple | partial | MethodType | CellType):
        return get_referents(value)[:MOST_PARTS]
    return (
        [vars(value).get("__wrapped__")] if callable(value) and hasattr(value, "__dict__") else []
    )


def _parts(value: Any) -> Iterator[Variable]:
    if type(value) in (dict, list):
        keys = value if type(value) is dict else range(len(value))
        yield from ((f"[{x!r}]", partial(value.__getitem__, x)) for x in islice(keys, MOST_PARTS))
    elif not isinstance(value, ModuleType) and not callable(value):
        attributes = getattr(value, "__dict__", {})
        settings = (
            x for x in attributes if isinstance(attributes[x], Number | str) and x[0] != "_"
        )
        yield from ((f".{x}", partial(attributes.__getitem__, x)) for x in settings)


def _outer_variables(function: FunctionType, uses: set[tuple[str, str]]) -> Iterator[Variable]:
    """Those that it sets itself, such as a counter or a cache, are meant to change."""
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
        else:
            yield each.opname, str(each.argval)
