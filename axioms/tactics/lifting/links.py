"""Two profiles that differ in their numbers, or in their induced rule, but must choose alike."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from axioms.kernel.facts import Fact
from axioms.language.tree import Node, both, formula
from axioms.model.profiles import Risks, Row, ranks
from axioms.model.setting import Subset
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.axiom_cases import either_way, on_offer
from axioms.tactics.lifting.full_menu import monotone
from axioms.tactics.lifting.induced_rules import (
    InducedRule,
    allowed,
    cells,
    numbers,
    same_order,
)
from axioms.tactics.lifting.same_signs import by_signs
from axioms.tactics.steps import GeneralFact, lemma

# What is chosen in an induced rule, at a table, from a menu.
TableChoice = tuple[InducedRule, Risks, Subset]


def transfer(induced: InducedRule, here: Node, there: Node, menu: Subset) -> list[Fact]:
    """That two profiles choose alike from the menu, if their orders are alike."""
    premises = induced.frame.premises
    if known := monotone(induced.frame):
        return known.same_winner(here, there, induced.names[:2])
    if len(induced.menu(menu).arguments) == 2 and premises.signs:
        return [
            premises.signs.instance([here, there, *induced.menu(menu).arguments], induced.setting)
        ]
    if not premises.orders:
        raise ObstacleError("the axioms are not shown to leave a rule only orders to see")
    instance = premises.orders.instance([here, there, induced.menu(menu)], induced.setting)
    return [instance, *on_offer(induced, menu)]


def rows_by_order(induced: InducedRule, columns: Sequence[int]) -> dict[Row, Row]:
    """For each order of these names, a row with it. They are on top, and the others do not tie."""

    def fit(row: Row) -> tuple[bool, int]:
        others = (x for h, x in enumerate(row) if h not in columns)
        return all(row[h] < x for x in others for h in columns), len(set(row))

    return {ranks([row[h] for h in columns]): row for row in sorted(induced.setting.rows, key=fit)}


def place_of(induced: InducedRule, table: Risks, menu: Subset) -> Hashable:
    """All that the choice may depend on."""
    if len(induced.menu(menu).arguments) != 2 or not induced.frame.premises.signs:
        return induced.profile, table, menu
    f, g = sorted(menu)
    return induced.profile, tuple([(row[f] > row[g]) - (row[f] < row[g]) for row in table]), menu


def same_places(choices: Iterable[TableChoice]) -> Iterator[Fact]:
    """The SAT solver takes choices at one place for one choice. The kernel must be told why."""
    first: dict[Hashable, Risks] = {}
    for induced, table, menu in dict.fromkeys(choices):
        other = first.setdefault(place_of(induced, table, menu), table)
        if other != table:
            yield _same_place(induced, menu).closed(cells(numbers(other), numbers(table)))


@lru_cache(maxsize=500)
def _same_place(induced: InducedRule, menu: Subset) -> GeneralFact:
    tables, pair = [induced.unknowns(slot) for slot in (0, 1)], sorted(menu)
    alike = (same_order(*([row[h] for h in pair] for row in x)) for x in zip(*tables, strict=True))
    sides = ([induced.chosen(induced.table(x), x, menu, h) for x in tables] for h in pair)
    statement = induced.under(
        [*map(induced.fits, tables), *alike], both(*(formula("iff", *each) for each in sides))
    )
    cited = by_signs((induced, tables[0], pair), (induced, tables[1], pair), range(len(tables[0])))
    cited += [fact for each in tables for fact in allowed(induced, each)]
    return lemma("two tables have the same signs", statement, cited, last=cells(*tables))


@dataclass(frozen=True)
class Refinement:
    """A choice in a coarse induced rule is one in a finer induced rule. `groups` says where each
    fine group lies."""

    coarse: TableChoice
    induced: InducedRule
    groups: tuple[int, ...]

    @cached_property
    def columns(self) -> list[int]:
        return [self.induced.names.index(each) for each in self.coarse[0].names]

    @cached_property
    def fine(self) -> TableChoice:
        _, table, menu = self.coarse
        like = rows_by_order(self.induced, self.columns)
        rows = tuple(like[ranks(table[each])] for each in self.groups)
        return self.induced, rows, _finer_menu(self.induced, self.columns, menu)

    @property
    def choices(self) -> list[TableChoice]:
        return [self.fine]

    def cite(self) -> Fact:
        coarse, table, menu = self.coarse
        general = _refinement(coarse, self.induced, self.groups, menu)
        return general.closed(cells(numbers(table), numbers(self.fine[1])))


def _finer_menu(induced: InducedRule, columns: Sequence[int], menu: Subset) -> Subset:
    if induced.frame.full_menu:
        return frozenset(range(len(induced.names)))
    return frozenset(columns[each] for each in menu)


@lru_cache(maxsize=500)
def _refinement(
    coarse: InducedRule, induced: InducedRule, groups: Sequence[int], menu: Subset
) -> GeneralFact:
    small, large = coarse.unknowns(1), induced.unknowns(0)
    here, there = coarse.table(small), induced.table(large)
    columns = [induced.names.index(each) for each in coarse.names]
    same = _finer_menu(induced, columns, menu)
    rows = zip(groups, large, strict=True)
    alike = (same_order(small[at], [row[h] for h in columns]) for at, row in rows)
    ahead = induced.on_top(large, columns)
    premises = [coarse.fits(small), induced.fits(large), *alike, ahead]
    sides = (
        (coarse.chosen(here, small, menu, h), induced.chosen(there, large, same, columns[h]))
        for h in sorted(menu)
    )
    statement = induced.under(premises, both(*(formula("iff", *each) for each in sides)))
    pair = induced.menu(same).arguments
    if induced.frame.full_menu or (len(pair) == 2 and induced.frame.premises.signs):
        own = sorted(menu)
        cited = by_signs(
            (coarse, small, own),
            (induced, large, [columns[h] for h in own]),
            groups,
            by_winners=not pair,
        )
        cited += [either_way().closed([there, *pair])] if pair else []
    else:
        cited = transfer(induced, here, there, same)
    cited += [*allowed(coarse, small), *allowed(induced, large)]
    return lemma("a coarse table is a finer one", statement, cited, last=cells(small, large))
