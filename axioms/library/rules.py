"""The named rules. Each definition runs on exact numbers and unfolds on terms."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

from axioms.language.logic import all_of, any_of, where
from axioms.language.rule import Matrix, Rule

Definition = Callable[[Matrix, Sequence[int]], Sequence[Any]]


def _rule(name: str) -> Callable[[Definition], Rule]:
    return lambda definition: Rule(name, " ".join((definition.__doc__ or "").split()), definition)


def _lowest(scores: Sequence[Any]) -> list[Any]:
    return [all_of(score <= other for other in scores) for score in scores]


@_rule("erm")
def erm(risks: Matrix, menu: Sequence[int]) -> list[Any]:
    """Environment 1 decides, and its ties stand."""
    return _lowest([risks[0][h] for h in menu])


@_rule("serial")
def serial(risks: Matrix, menu: Sequence[int]) -> list[Any]:
    """Environment 1 decides, ties go to environment 2, and so on."""

    def no_worse(f: int, g: int) -> Any:
        later: Any = True
        for row in reversed(risks):
            later = (row[f] < row[g]) | ((row[f] == row[g]) & later)
        return later

    return [all_of(no_worse(f, g) for g in menu) for f in menu]


@_rule("choose-all")
def choose_all(risks: Matrix, menu: Sequence[int]) -> list[Any]:
    """The whole menu is chosen, whatever the risks."""
    return [True] * len(menu)


@_rule("mean")
def mean(risks: Matrix, menu: Sequence[int]) -> list[Any]:
    """The lowest mean risk over the environments wins."""
    return _lowest([sum(row[h] for row in risks) for h in menu])


@_rule("pareto-set")
def pareto_set(risks: Matrix, menu: Sequence[int]) -> list[Any]:
    """Everything is chosen but what another member beats in every environment."""
    return [all_of(any_of(row[f] <= row[g] for row in risks) for g in menu) for f in menu]


def _margin(risks: Matrix, f: int, g: int) -> Any:
    """How many more environments prefer f to g than g to f."""
    return sum(where(row[f] < row[g], 1, 0) - where(row[g] < row[f], 1, 0) for row in risks)


@_rule("global-borda")
def global_borda(risks: Matrix, menu: Sequence[int]) -> list[Any]:
    """The lowest mean rank wins, with ranks taken among all hypotheses and ties averaged."""
    return _lowest([sum(_margin(risks, g, h) for g in range(len(risks[0]))) for h in menu])


@_rule("top-cycle")
def top_cycle(risks: Matrix, menu: Sequence[int]) -> list[Any]:
    """Whatever reaches every member by a chain of majority wins or draws (the Smith set)."""
    reaches = {(f, g): _margin(risks, f, g) >= 0 for f, g in product(menu, repeat=2)}
    for through, f, g in product(menu, repeat=3):
        reaches[f, g] = reaches[f, g] | (reaches[f, through] & reaches[through, g])
    return [all_of(reaches[f, g] for g in menu) for f in menu]


# What a search tries before it settles for a table, simplest first.
KNOWN = (erm, serial, choose_all, mean, pareto_set, global_borda, top_cycle)
