"""One Boolean variable for each hypothesis in each entry of a table."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from axioms.language.schemas import Schema
from axioms.library.rules import serial
from axioms.model.profiles import Risks
from axioms.model.setting import Setting, Subset
from axioms.model.tables import Cell, Form, Table


class Numbering:
    """A menu's entries are numbered like digits, with environment 1 the most significant."""

    def __init__(self, setting: Setting, form: Form) -> None:
        self.setting, self.form = setting, form
        self.views = {menu: form.views(setting, menu) for menu in form.menus(setting)}
        self.digits = {
            m: {view: k for k, view in enumerate(each)} for m, each in self.views.items()
        }
        self.first: dict[Subset, int] = {}
        self.size = 0
        for menu, views in self.views.items():
            self.first[menu] = self.size + 1
            self.size += len(menu) * len(views) ** setting.n
        self.last = self.size
        self.entry = cache(self._entry)

    def fresh(self) -> int:
        """A variable that is no part of the table."""
        self.last += 1
        return self.last

    def _entry(self, risks: Risks, menu: Subset) -> int:
        index = 0
        for row in risks:
            index = index * len(self.views[menu]) + self.digits[menu][self.form.seen(row, menu)]
        return self.first[menu] + index * len(menu)

    def clause(self, schema: Schema, profiles: Sequence[Risks]) -> list[int]:
        return [
            (self.entry(profiles[position], menu) + place(menu, h)) * (1 if chosen else -1)
            for position, menu, h, chosen in schema.literals
        ]

    def entries(self) -> Iterator[tuple[Cell, range]]:
        for menu, views in self.views.items():
            for index, seen in enumerate(product(views, repeat=self.setting.n)):
                start = self.first[menu] + index * len(menu)
                yield (menu, seen), range(start, start + len(menu))

    def preferred(self) -> list[int]:
        """The order on tables: entry by entry, doing as the serial rule does comes first."""
        literals = []
        for (menu, seen), variables in self.entries():
            members = range(len(menu)) if len(seen[0]) == len(menu) else sorted(menu)
            verdicts = serial.definition(seen, members)
            literals += [x if chosen else -x for x, chosen in zip(variables, verdicts, strict=True)]
        return literals

    def table(self, model: Sequence[int]) -> Table:
        false = {-literal for literal in model if literal < 0}
        entries = {
            cell: frozenset(
                h for h, x in zip(sorted(cell[0]), variables, strict=True) if x not in false
            )
            for cell, variables in self.entries()
        }
        return Table(self.setting, self.form, entries)


@cache
def place(menu: Subset, h: int) -> int:
    return sorted(menu).index(h)
