"""The instances of a template: the tables at which it says something, and what it then says."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from math import prod
from typing import Any

from axioms.grounding.expand import choice_atom, negate
from axioms.language.evaluate import World
from axioms.language.tree import FALSE, TRUE, Node, constant, join, walk
from axioms.model.profiles import Risks, Row, ranks
from axioms.model.setting import Subset

Rows = tuple[tuple[Row, ...], ...]
MOST_INSTANCES, MOST_TRIALS = 30_000, 6_000
_ARITHMETIC = World()


def atoms_of(statement: Node) -> list[Node]:
    return [each for each in walk(statement) if each.operator == "member"]


@lru_cache(maxsize=10_000)
def choices_in(template: Node) -> list[tuple[Node, Node, Subset, int]]:
    """Each atom, with its profile, menu and member."""
    return [(each, *choice_atom(each)) for each in atoms_of(template)]


def is_plain(template: Node) -> bool:
    """Whether tables of numbers settle all of it but the choices."""
    return not any(each.operator in ("forall", "exists") for each in walk(template))


def at_tables(template: Node, profiles: Sequence[Node], tables: Sequence[Risks]) -> Node:
    for group, rows in enumerate(zip(*tables, strict=True)):
        template = _filled(template, group, dict(zip(profiles, rows, strict=True)))
    return template


def _filled(node: Node, group: int, rows: dict[Node, Row]) -> Node:
    """With the risks of one group put in, and what they settle left out."""
    if group not in _groups_read(node):
        return node
    if node.operator == "risk":
        return constant(rows[node.arguments[0]][node.arguments[2].value], "real")
    parts = (_filled(each, group, rows) for each in node.arguments)
    if node.operator in ("and", "or"):
        return join(node.operator, parts)
    node = node.with_arguments(parts)
    # Such as IR's "for some a and b", once both rows are numbers.
    settled = node.operator in ("forall", "exists") and not (node.free or node.chooses)
    if settled and node.operator == "forall":
        return constant(not _ARITHMETIC.value(negate(node), {}), node.sort)
    if settled or all(each.operator == "constant" for each in node.arguments):
        return constant(_ARITHMETIC.value(node, {}), node.sort)
    return node


@lru_cache(maxsize=100_000)
def _groups_read(node: Node) -> frozenset[int]:
    if node.operator == "risk":
        return frozenset([node.arguments[1].value])
    return frozenset[int]().union(*map(_groups_read, node.arguments))


@lru_cache(maxsize=2_000)
def instances(
    template: Node, profiles: tuple[Node, ...], rows: Rows, by_signs: bool
) -> list[tuple[tuple[Risks, ...], Node]]:
    """`rows` gives those that each group may have. If there are too many, none is returned."""
    if template is FALSE:
        return [(tuple(tuple(each[0] for each in rows) for _ in profiles), FALSE)]
    columns = [_columns_read(template, each) for each in profiles]
    if by_signs and len(profiles) > 1 and len(columns[0]) > 2:
        # All pairs of rows would be too many, and mostly say the same of the signs.
        columns[0] = _columns_read(join("and", atoms_of(template)), profiles[0])
    choices = [[_differing(own, read, by_signs) for read in columns] for own in rows]
    if any(prod(map(len, each)) > MOST_TRIALS for each in choices):
        return []

    @cache
    def branches(group: int, rest: Node) -> list[tuple[tuple[Row, ...], Node]]:
        cases = product(*choices[group])
        found = ((x, _filled(rest, group, dict(zip(profiles, x, strict=True)))) for x in cases)
        return [each for each in found if each[1] is not TRUE]

    @cache
    def count(group: int, rest: Node) -> int:
        return (
            sum(count(group + 1, x) for _, x in branches(group, rest)) if group < len(rows) else 1
        )

    def leaves(chosen: tuple[Any, ...], rest: Node) -> Iterator[tuple[tuple[Risks, ...], Node]]:
        if len(chosen) == len(rows):
            yield tuple(zip(*chosen, strict=True)), rest
        else:
            for case, following in branches(len(chosen), rest):
                yield from leaves((*chosen, case), following)

    return [] if count(0, template) > MOST_INSTANCES else list(leaves((), template))


def _columns_read(template: Node, profile: Node) -> list[int]:
    risks = (x.arguments for x in walk(template) if x.operator == "risk")
    menus = (menu for _, r, menu, _ in choices_in(template) if r is profile)
    return sorted({h.value for r, _, h in risks if r is profile}.union(*menus))


def _differing(rows: Sequence[Row], columns: Sequence[int], by_signs: bool) -> list[Row]:
    """Where only signs matter, one row for each order of the columns that are read."""
    if not by_signs:
        return list(rows)
    return list({ranks([row[h] for h in columns]): row for row in reversed(rows)}.values())
