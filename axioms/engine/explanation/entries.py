"""What an argument is about: the entries of a rule's table, each with the outcomes it may have.

A set of an entry's outcomes is a mask, which has a bit for each.
"""

from collections.abc import Iterator
from functools import cache

from axioms.engine.explanation.renamings import Renaming
from axioms.engine.search.choosable import Choosable
from axioms.engine.search.tseitin import TseitinEncoding
from axioms.grounding.normal_form import nonempty_parts
from axioms.model.profiles import Risks
from axioms.model.setting import Subset
from axioms.model.tables import Cell

# An entry's number, and a mask.
Restriction = tuple[int, int]
# A cell, a selector literal, or the facts that make one example of what an axiom asks for.
Subject = Cell | int | frozenset[Restriction]


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


class Entries:
    """One for each cell, even where neutrality ties it to another, so that no renaming is silent.
    An axiom's alternative or example is an entry too, whose outcomes are false and true."""

    def __init__(self, encoding: TseitinEncoding) -> None:
        self.numbering, self.shape = encoding.numbering, encoding.problem.shape
        self.choosable = Choosable(encoding.problem.requirements)
        self.subjects: list[Subject] = []
        self.numbers: dict[Subject, int] = {}
        self.everything: list[int] = []
        # How many are chosen, by number of environments and menu, where the axioms fix that.
        self.fixed_sizes: dict[tuple[int, Subset], int] = {}
        self.of_literal, self.sets = cache(self._of_literal), cache(self._sets)
        self.renamed = cache(self._renamed)

    def number(self, subject: Subject) -> int:
        if subject not in self.numbers:
            self.numbers[subject] = len(self.subjects)
            self.subjects.append(subject)
            count = len(self.sets(subject[0], len(subject[1]))) if isinstance(subject, tuple) else 2
            self.everything.append((1 << count) - 1)
        return self.numbers[subject]

    def cell(self, entry: int) -> Cell | None:
        return subject if isinstance(subject := self.subjects[entry], tuple) else None

    @property
    def cells(self) -> Iterator[Cell]:
        return (each for each in self.subjects if isinstance(each, tuple))

    def example(self, entry: int) -> list[Restriction]:
        return sorted(subject) if isinstance(subject := self.subjects[entry], frozenset) else []

    def by_signs(self, entry: int) -> bool:
        """Whether it is about a pair, at all the profiles that order that pair alike."""
        cell = self.cell(entry)
        return bool(cell and self.shape.form.by_signs and len(cell[0]) == 2)

    def at(self, risks: Risks, menu: Subset) -> int:
        return self.number(self._sorted(self.shape.form.cell(risks, menu)))

    def outcomes(self, entry: int, mask: int = -1) -> list[Subset]:
        cell = self.cell(entry)
        every = self.sets(cell[0], len(cell[1])) if cell else []
        return [each for place, each in enumerate(every) if mask >> place & 1]

    def choosing(self, entry: int, h: int) -> int:
        return sum(1 << place for place, each in enumerate(self.outcomes(entry)) if h in each)

    def _sets(self, menu: Subset, n: int) -> list[Subset]:
        allowed = self.choosable.sets(n, menu)
        size = len(allowed[0]) if allowed else 0
        if len(menu) > 2 and allowed == [x for x in nonempty_parts(menu) if len(x) == size] != []:
            self.fixed_sizes[n, menu] = size
            return allowed
        return nonempty_parts(menu)

    def _sorted(self, cell: Cell) -> Cell:
        return (cell[0], tuple(sorted(cell[1]))) if self.shape.anonymous else cell

    def _of_literal(self, literal: int) -> Restriction:
        if abs(literal) > self.numbering.size:
            return self.number(abs(literal)), 2 if literal > 0 else 1
        cell, h = self.numbering.meaning(abs(literal))
        chosen = self.choosing(entry := self.number(self._sorted(cell)), h)
        return entry, chosen if literal > 0 else self.everything[entry] & ~chosen

    def _renamed(self, restriction: Restriction, renaming: Renaming) -> Restriction | None:
        """None if the argument has no use for that entry."""
        if parts := [self.renamed(each, renaming) for each in self.example(restriction[0])]:
            example = self.numbers.get(frozenset(filter(None, parts))) if all(parts) else None
            return None if example is None else (example, restriction[1])
        if not (cell := self.cell(restriction[0])):
            return None
        image = self.numbers.get(self._sorted(renaming.cell(cell, self.shape)))
        if image is None:
            return None
        sets = [renaming.subset(each) for each in self.outcomes(*restriction)]
        return image, sum(1 << k for k, each in enumerate(self.outcomes(image)) if each in sets)
