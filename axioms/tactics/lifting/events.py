"""A statement about one profile, the witness, and the same about the tables of an induced rule."""

from collections.abc import Sequence
from itertools import product

from axioms.grounding.expand import choice_atom
from axioms.language.domains import in_domain
from axioms.language.tree import Node, both, denied, given, join, variable
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.axiom_cases import singletons
from axioms.tactics.lifting.induced_rules import (
    ANYONE,
    InducedRule,
    allowed,
    cells,
    for_everyone,
    numbers,
    same_order,
)
from axioms.tactics.lifting.links import rows_by_order, transfer
from axioms.tactics.lifting.templates import Rows, at_tables, atoms_of, is_plain
from axioms.tactics.steps import GeneralFact, lemma

WITNESS = variable("r", "profile")


def nowhere(induced: InducedRule, event: Node, rows: Rows) -> Node:
    """That the event, a statement about the witness, happens at no table of these rows."""
    template = induced.template(event, {})
    if not is_plain(template):
        raise ObstacleError("an axiom that asks for some profile also speaks of other numbers")
    said = ((x, at_tables(template, [WITNESS], [x])) for x in product(*rows))
    return denied(join("or", (induced.written(rest, {WITNESS: numbers(x)}) for x, rest in said)))


def matching_rows(induced: InducedRule) -> Rows:
    """One row for each order that a group may give the first two names."""
    rows = {(x[0] > x[1]) - (x[0] < x[1]): x for x in rows_by_order(induced, [0, 1]).values()}
    signs = ([int(x.order[0] - x.order[1])] if x.order else rows for x in induced.groups)
    return tuple(tuple(rows[each] for each in own if each in rows) for own in signs)


def row_of(environment: Node, names: Sequence[Node]) -> list[Node]:
    return [Node("risk", "real", [WITNESS, environment, each]) for each in names]


def agree(condition: Node, model: Node, names: Sequence[Node]) -> Node:
    """That at the witness, all who meet the condition order the names as the model does."""
    return for_everyone(condition, same_order(row_of(ANYONE, names), row_of(model, names)))


def fitting(induced: InducedRule, event: Node, columns: int) -> Node:
    """That the event happens at the witness, where each group gives the first names one order."""
    uniform = (
        agree(induced.inside(at, ANYONE), group.member, induced.names[:columns])
        for at, group in enumerate(induced.groups)
        if group.member and not group.alone and not group.order
    )
    return both(induced.setup, in_domain(WITNESS, induced.setting.domain), *uniform, event)


def from_tables(induced: InducedRule, event: Node, rows: Rows, columns: int) -> GeneralFact:
    """What happens at no table does not happen at a witness that the induced rule's groups fit."""
    table, template = induced.unknowns(), induced.template(event, {})
    profile = induced.table(table)
    matches = [induced.on_top(table, range(columns))]
    for group, row in zip(induced.groups, table, strict=True):
        if group.order:
            matches.append(same_order(row[:2], numbers((group.order,))[0]))
        elif group.member:
            matches.append(same_order(row[:columns], row_of(group.member, induced.names[:columns])))
    premise = fitting(induced, event, columns)
    cited = [*singletons(induced, WITNESS, event), *allowed(induced, table)]
    for menu in dict.fromkeys(choice_atom(each)[1] for each in atoms_of(template)):
        cited += transfer(induced, WITNESS, profile, menu)
    statement = given(
        both(premise, induced.fits(table), *matches), induced.written(template, {WITNESS: table})
    )
    same = lemma("a table stands for the witness", statement, cited, last=cells(table), guess=True)
    cited = [same.closed(cells(numbers(each))) for each in product(*rows)]
    statement = given(premise, denied(nowhere(induced, event, rows)))
    return lemma("some table is a witness", statement, cited)
