"""Renaming the environments and the hypotheses, which takes a sound argument to a sound one.

No axiom can name an environment or a hypothesis, so this needs neither anonymity nor neutrality.
"""

from dataclasses import dataclass
from itertools import combinations, permutations, product
from math import factorial

from axioms.engine.explanation.argument import formula
from axioms.model.setting import Setting, Subset
from axioms.model.tables import Cell, Shape

# Past this many orders of the environments, or of the hypotheses, only swaps are tried.
MOST_ORDERS = 24


@dataclass(frozen=True)
class Renaming:
    """Environment i becomes environments[i], and likewise each hypothesis."""

    environments: tuple[int, ...]
    hypotheses: tuple[int, ...]

    def subset(self, hypotheses: Subset) -> Subset:
        return frozenset(self.hypotheses[each] for each in hypotheses)

    def cell(self, cell: Cell, shape: Shape) -> Cell:
        menu, views = cell
        moved = (views[self.environments.index(i)] for i in range(len(views)))
        return self.subset(menu), tuple(shape.renamed(x, menu, self.hypotheses) for x in moved)

    def words(self, setting: Setting) -> str:
        numbers = [str(i + 1) for i in range(setting.n)]
        parts = []
        for kind, names, images in (
            ("environments ", numbers, self.environments),
            ("", list(map(formula, setting.names)), self.hypotheses),
        ):
            moved = [k for k, image in enumerate(images) if k != image]
            old, new = (
                ", ".join(names[x] for x in xs) for xs in (moved, (images[k] for k in moved))
            )
            if len(moved) == 2:
                parts.append(f"{kind}{names[moved[0]]} and {names[moved[1]]} swapped")
            elif moved:
                parts.append(f"{kind}{old} renamed {new} in turn")
        return " and ".join(parts)


def renamings(setting: Setting, *, environments: bool = True) -> list[Renaming]:
    """Other than the identity, simplest first. A renamed profile need not be single-peaked."""
    fixed = setting.domain.kind == "single-peaked"
    of_hypotheses = _orders(setting.m)[: 1 if fixed else None]
    # No order of the environments is one of the smaller electorates too.
    of_environments = _orders(setting.n)[: None if environments and not setting.varying else 1]
    return [Renaming(x, y) for y, x in product(of_hypotheses, of_environments)][1:]


def _orders(size: int) -> list[tuple[int, ...]]:
    if factorial(size) <= MOST_ORDERS:
        return sorted(permutations(range(size)), key=lambda x: sum(k != y for k, y in enumerate(x)))
    swaps = [{}, *({a: b, b: a} for a, b in combinations(range(size), 2))]
    return [tuple(swap.get(k, k) for k in range(size)) for swap in swaps]
