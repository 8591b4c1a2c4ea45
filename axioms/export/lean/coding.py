"""Profiles and choices as the numbers that `readings.lean` computes for them."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any

from axioms.evidence.certificates import read_profile
from axioms.evidence.tables import cell_label
from axioms.model.profiles import Risks, exact
from axioms.model.setting import Setting, Subset
from axioms.model.tables import Form


def choices_in(
    certificate: Mapping[str, Any], setting: Setting
) -> dict[int, tuple[int, Subset, Risks]]:
    """For each variable that is a choice: what is chosen, from which menu, and at which profile.
    Where only signs matter, that is some profile with those signs, if possible a listed one."""
    listed = [read_profile(each, setting) for each in certificate["profiles"]]

    @cache
    def listed_by_signs(pair: Subset) -> dict[str, Risks]:
        return {cell_label(Form.PAIRS, Form.PAIRS.cell(x, pair)): x for x in listed}

    @cache
    def rows_by_sign(pair: Subset) -> dict[str, Any]:
        return {cell_label(Form.PAIRS, Form.PAIRS.cell((x,), pair)): x for x in setting.rows}

    def choice(chosen: str, members: str, at: str) -> tuple[int, Subset, Risks]:
        menu = frozenset(map(setting.names.index, members.split()))
        if at.strip("<=>"):
            risks = tuple(tuple(map(exact, row.split())) for row in at.split("|"))
        else:
            risks = listed_by_signs(menu).get(at) or tuple(rows_by_sign(menu)[x] for x in at)
        return setting.names.index(chosen), menu, risks

    variables = enumerate(certificate["variables"], 1)
    return {k: choice(x["chosen"], x["from"], x["at"]) for k, x in variables if "all" not in x}


def _pushed(digits: Iterable[int], base: int, code: int = 0) -> int:
    """The first digit is the lowest."""
    for digit in reversed(list(digits)):
        code = code * base + digit
    return code


class Coding:
    """`reduced` gives a menu the hypotheses whose order alone decides the choice from it."""

    def __init__(
        self, setting: Setting, tables: Iterable[Risks], reduced: Mapping[Subset, Subset]
    ) -> None:
        known = {0, *setting.domain.values, *(x for risks in tables for row in risks for x in row)}
        self.hypotheses, self.reduced = range(setting.m), reduced
        self.denominator = lcm(*(each.denominator for each in known))
        self.shift = int(-min(known) * self.denominator)
        self.base = self.digit(max(known)) + 1

    def digit(self, risk: Fraction | int) -> int:
        return int(risk * self.denominator) + self.shift

    def table(self, risks: Risks) -> int:
        return _pushed((self.digit(x) for row in risks for x in row), self.base)

    def choice(self, chosen: int, menu: Subset, risks: Risks) -> int:
        if read := sorted(self.reduced.get(menu, ())):
            view = _pushed((row[f] < row[g] for row in risks for f in read for g in read), 2)
        else:
            view = self.table(risks)
        with_menu = _pushed((h in menu for h in self.hypotheses), 2, view)
        return _pushed((h == chosen for h in self.hypotheses), 2, with_menu)
