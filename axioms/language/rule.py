"""A rule: what is chosen from each menu at each profile."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from axioms.model.profiles import Risks
from axioms.model.setting import Subset

# Rows of exact numbers or of terms. A rule's definition must work on both.
Matrix = Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Rule:
    """`definition` takes the risks and a menu, and says of each member whether it is chosen."""

    name: str
    description: str
    definition: Callable[[Matrix, Sequence[int]], Sequence[Any]]

    def __repr__(self) -> str:
        return f"{self.name}: {self.description}"

    def choose(self, risks: Risks, menu: Subset) -> Subset:
        members = sorted(menu)
        verdicts = self.definition(risks, members)
        return frozenset(h for h, chosen in zip(members, verdicts, strict=True) if chosen)
