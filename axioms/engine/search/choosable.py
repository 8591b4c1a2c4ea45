"""The sets that can be chosen at all, by the axioms that say so outright, as `resolute` does."""

from collections.abc import Iterable
from functools import cache

from axioms.grounding.guarded_clauses import (
    GuardedClause,
    Requirement,
    unconditional,
)
from axioms.grounding.normal_form import nonempty_parts
from axioms.language.question import SignedAxiom
from axioms.model.setting import Subset

LARGEST_MENU = 8


def is_a_limit(guarded: GuardedClause) -> bool:
    """Whether it says what can be chosen from one menu, whatever the risks."""
    entries = {(each.profile, each.menu) for each in guarded.literals}
    whole = not any(each.kept for each in guarded.literals)
    small = guarded.largest_menu <= LARGEST_MENU
    return not guarded.guards and len(entries) == 1 and whole and small


class Choosable:
    def __init__(self, requirements: Iterable[tuple[SignedAxiom, Requirement]]) -> None:
        # By the number of environments and the menu.
        self.limits: dict[tuple[int, Subset], list[tuple[SignedAxiom, GuardedClause]]] = {}
        for signed, whole in requirements:
            for each in filter(is_a_limit, unconditional(whole)):
                self.limits.setdefault((each.n, each.literals[0].menu), []).append((signed, each))
        self.sets = cache(self._sets)

    def _sets(self, n: int, menu: Subset) -> list[Subset]:
        clauses = [each.literals for _, each in self.limits.get((n, menu), [])]
        return [
            chosen
            for chosen in nonempty_parts(menu)
            if all(any((x.hypothesis in chosen) == x.chosen for x in each) for each in clauses)
        ]

    def limiting(self, n: int, menu: Subset) -> list[SignedAxiom]:
        """Axioms that alone leave just these sets, and each of which is needed for that."""
        kept = self.limits[n, menu]
        for signed in dict(kept):
            others = [each for each in kept if each[0] != signed]
            kept = others if Choosable(others).sets(n, menu) == self.sets(n, menu) else kept
        return list(dict(kept))
