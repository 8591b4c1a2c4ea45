"""One Boolean variable for each hypothesis in each entry of a table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import combinations_with_replacement, permutations, product
from math import comb

import numpy as np

from axioms.engine.search.columns import Mask
from axioms.engine.search.multisets import Array, multisets, numbers
from axioms.errors import TooLargeError
from axioms.grounding.guarded_clauses import GuardedClause
from axioms.model.profiles import Risks, Row, ranks
from axioms.model.setting import Setting, Subset
from axioms.model.tables import Cell, Shape, Table, neighbour_swaps

MOST_VARIABLES = 30_000_000
# With a symmetry, each costs several arrays.
MOST_SYMMETRIC_VARIABLES = 3_000_000
MOST_ENTRIES_IN_A_RULE = 2_000_000


class TableTooLargeError(TooLargeError):
    """No one axiom is to blame."""


class TooManyEntriesError(TooLargeError):
    """A table was found, and is too large to hand over."""


@dataclass(frozen=True)
class Subdomain:
    """The profiles that begin with the `padding` and go on with these `rows`, or with any."""

    rows: Risks = ()
    padding: Risks = ()

    def rows_for(self, hypotheses: tuple[int, ...], setting: Setting) -> tuple[Risks, list[int]]:
        """The rows with only these hypotheses' risks, and the places of the padding among them."""
        if len(hypotheses) == setting.m:
            rows, padding = self.rows or setting.rows, list(self.padding)
        else:
            rows, domain = setting.domain.rows(len(hypotheses)), setting.domain
            padding = [domain.row_of(ranks([x[h] for h in hypotheses])) for x in self.padding]
        return rows, list(map(rows.index, padding))


WHOLE_DOMAIN = Subdomain()


def entry_count(base: int, n: int, shape: Shape) -> int:
    return comb(base + n - 1, n) if shape.anonymous else int(base**n)


def variable_count(
    setting: Setting, shape: Shape, menus: Sequence[Subset], part: Subdomain = WHOLE_DOMAIN
) -> int:
    bases = ((len(x), len(part.rows) or shape.form.view_count(setting, x)) for x in menus)
    free = [n - len(part.padding) for n in setting.sizes]
    return sum(size * entry_count(base, n, shape) for size, base in bases for n in free)


def _most_variables(shape: Shape) -> int:
    return MOST_SYMMETRIC_VARIABLES if shape.anonymous or shape.neutral else MOST_VARIABLES


def require_room(
    setting: Setting, shape: Shape, menus: Sequence[Subset], part: Subdomain = WHOLE_DOMAIN
) -> None:
    if variable_count(setting, shape, menus, part) <= (most := _most_variables(shape)):
        return
    smaller = (replace(setting, n=n) for n in range(setting.n - 1, 0, -1))
    fitting = next((x.n for x in smaller if variable_count(x, shape, menus) <= most), None)
    raise TableTooLargeError(
        f"at n = {setting.n}, m = {setting.m} a rule's table has more variables than the limit of "
        f"{most:,}" + (f", and so it has at every n above {fitting}" if fitting else "")
    )


class Numbering:
    """A menu's entries are numbered by their size, and then in the dictionary order of the
    environments' views. Those of the padding are the same in all, and take no part.

    In a neutral table, the variables that a renaming maps to each other are one: the lowest.
    """

    def __init__(
        self,
        setting: Setting,
        shape: Shape,
        menus: Sequence[Subset],
        part: Subdomain = WHOLE_DOMAIN,
    ) -> None:
        require_room(setting, shape, menus, part)
        self.setting, self.shape, self.form, self.part = setting, shape, shape.form, part
        self.views = {menu: self._views(menu) for menu in menus}
        digits = cache(lambda views: {view: k for k, view in enumerate(views)})
        self.digits: dict[Subset, dict[Row, int]] = {m: digits(x) for m, x in self.views.items()}
        # By the menu, and the number of environments besides the padding.
        self.first: dict[tuple[Subset, int], int] = {}
        self.size = 0
        for menu, n in product(menus, (n - len(part.padding) for n in setting.sizes)):
            self.first[menu, n] = self.size + 1
            self.size += len(menu) * entry_count(self.base(menu), n, shape)
        self.last = self.size
        self.lowest = self._lowest_of_orbits() if shape.neutral else None

    def _views(self, menu: Subset) -> Risks:
        seen = (self.form.seen(row, menu) for row in self.part.rows)
        return tuple(seen) or self.form.views(self.setting, menu)

    def _padding(self, menu: Subset) -> Risks:
        return self.form.cell(self.part.padding, menu)[1]

    def fresh(self, count: int = 1) -> int:
        """The first of some variables that are no part of the table."""
        self.last += count
        return self.last - count + 1

    def base(self, menu: Subset) -> int:
        return len(self.views[menu])

    def digit(self, row: Row, menu: Subset) -> int:
        return self.digits[menu][self.form.seen(row, menu)]

    def merged(self, variables: Array) -> Array:
        return variables if self.lowest is None else self.lowest[variables]

    def _lowest_of_orbits(self) -> Array:
        m = self.setting.m
        renamings = permutations(range(m)) if self.part.rows else neighbour_swaps(m)
        images = [self._images(each) for each in renamings if self._keeps_the_part(each)]
        lowest, before = np.arange(self.size + 1), None
        while before is None or (lowest != before).any():
            before = lowest
            for image in images:
                lowest = np.minimum(lowest, lowest[image])
        return lowest

    def _keeps_the_part(self, renaming: Sequence[int]) -> bool:
        def renamed(rows: Risks) -> Risks:
            return tuple(tuple(row[h] for h in renaming) for row in rows)

        rows, padding = self.part.rows, self.part.padding
        return set(renamed(rows)) == set(rows) and renamed(padding) == padding

    def _images(self, renaming: Sequence[int]) -> Array:
        """What each variable becomes when the hypotheses are renamed."""
        found = [np.zeros(1, np.int64)]
        for menu, n in self.first:
            image, base = frozenset(renaming[h] for h in menu), self.base(menu)
            views = (self.shape.renamed(each, menu, renaming) for each in self.views[menu])
            digits = np.array([self.digits[image][each] for each in views])
            if self.shape.anonymous:
                entries = numbers(digits[multisets(base, n)], base)
            else:
                entries = reduce(np.add.outer, [digits * base ** (n - 1 - i) for i in range(n)])
            places = [self.first[image, n] + place(image, renaming[h]) for h in sorted(menu)]
            found.append(np.add.outer(entries * len(menu), places).ravel())
        return np.concatenate(found)

    def clause(self, guarded: GuardedClause, profiles: Sequence[Risks]) -> list[int]:
        return [
            self.variable(x.table(profiles), x.menu, x.hypothesis) * (1 if x.chosen else -1)
            for x in guarded.literals
        ]

    def variable(self, risks: Risks, menu: Subset, h: int) -> int:
        return self.variable_of(self.form.cell(risks, menu), h)

    def variable_of(self, cell: Cell, h: int) -> int:
        """The inverse of `meaning`."""
        menu, views = cell
        digits = [self.digits[menu][each] for each in views[len(self.part.padding) :]]
        if self.shape.anonymous:
            index = int(numbers(np.array([digits]), self.base(menu))[0])
        else:
            index = reduce(lambda higher, digit: higher * self.base(menu) + digit, digits)
        variable = self.first[menu, len(digits)] + index * len(menu) + place(menu, h)
        return variable if self.lowest is None else int(self.lowest[variable])

    def meaning(self, variable: int) -> tuple[Cell, int]:
        """The entry and the hypothesis that a variable stands for."""
        menu, n = [block for block, first in self.first.items() if first <= variable][-1]
        index, position = divmod(variable - self.first[menu, n], len(menu))
        views = self.views[menu]
        if self.shape.anonymous:
            digits = multisets(len(views), n)[index].tolist()
        else:
            digits = [index // len(views) ** (n - 1 - i) % len(views) for i in range(n)]
        seen = (*self._padding(menu), *(views[each] for each in digits))
        return (menu, seen), sorted(menu)[position]

    def entries(self) -> Iterator[tuple[Cell, range]]:
        for (menu, n), first in self.first.items():
            views, padding = self.views[menu], self._padding(menu)
            anonymous = self.shape.anonymous
            free = (
                combinations_with_replacement(views, n) if anonymous else product(views, repeat=n)
            )
            for index, seen in enumerate(free):
                start = first + index * len(menu)
                yield (menu, padding + seen), range(start, start + len(menu))

    def preferred_values(self) -> Mask:
        """The serial rule, indexed by variable. Tables are ordered by where they first leave it."""
        values = [np.zeros(1, np.bool_)]
        for menu, n in self.first:
            views = self.views[menu]
            members = range(len(menu)) if len(views[0]) == len(menu) else sorted(menu)
            order = np.array([ranks([view[h] for h in members]) for view in views], np.int8)
            left = np.ones((1, len(menu)), np.bool_)
            for i in range(n):
                if self.shape.anonymous:
                    own = order[multisets(len(views), n)[:, i]]
                    rank = np.where(left, own, np.int8(len(menu)))
                else:
                    rank = np.where(left[:, None], order, np.int8(len(menu))).reshape(-1, len(menu))
                left = rank == np.minimum.reduce(list(rank.T))[:, None]
            values.append(left.ravel())
        return self.spread(np.concatenate(values))

    def spread(self, values: Mask) -> Mask:
        """With each variable given the value of the one that it is merged with."""
        return values if self.lowest is None else values[self.lowest]

    def table(self, values: Mask) -> Table:
        assert self.part == WHOLE_DOMAIN, "a table on part of the domain is no rule"
        menus = self.form.menus(self.setting)
        if sum(self.shape.entry_count(self.setting, x) for x in menus) > MOST_ENTRIES_IN_A_RULE:
            raise TooManyEntriesError(
                f"the table lists more choices than the limit of {MOST_ENTRIES_IN_A_RULE:,}"
            )
        chosen = cache(lambda menu, bits: frozenset(h for h in menu if bits[place(menu, h)]))
        bits = self.spread(values).tobytes()
        entries = {cell: chosen(cell[0], bits[x.start : x.stop]) for cell, x in self.entries()}
        return Table(self.setting, self.shape, entries)


@cache
def place(menu: Subset, h: int) -> int:
    return sorted(menu).index(h)
