"""A whole rule as evidence: its stored form, and the check that it answers a question."""

from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

from axioms.errors import RejectedError, UndecidedError
from axioms.evidence.files import fields, typed
from axioms.grounding.guarded_clauses import (
    GuardedClause,
    Literal,
    Violated,
    guarded_clauses_in,
    met,
    requirement_of,
    unconditional,
)
from axioms.grounding.matches import MOST_INSTANCES, matches, require_few_instances
from axioms.language.question import Question
from axioms.model.profiles import Risks, Row
from axioms.model.setting import Setting, Subset
from axioms.model.tables import Cell, Form, Shape, Table, neighbour_swaps
from axioms.reductions.forms import beyond_form, holds_by_form

# A table with no more entries than this is written out in full, even if it is anonymous.
MOST_WRITTEN_OUT = 200_000
SYMMETRIES = ("anonymous", "neutral")
_SIGNS: dict[Row, str] = {(0, 1): "<", (0, 0): "=", (1, 0): ">"}


def cell_label(form: Form, cell: Cell) -> str:
    """For a pair {f, g}, "<=" means that environment 1 prefers f and environment 2 is tied."""
    menu, views = cell
    if form.by_signs and len(menu) == 2:
        return "".join(map(_SIGNS.__getitem__, views))
    return " | ".join(map(_spaced, views))


@lru_cache(maxsize=1 << 14)
def _spaced(view: Row) -> str:
    return " ".join(map(str, view))


def set_label(setting: Setting, members: Subset) -> str:
    return " ".join(setting.names[h] for h in sorted(members))


def table_content(table: Table, *, by_orbits: bool = False) -> dict[str, Any]:
    """An anonymous table is stored by its orbits if that is asked for, or if it is large."""
    setting, plain = table.setting, Shape(table.form)
    menus = table.form.menus(setting)
    large = sum(plain.entry_count(setting, each) for each in menus) > MOST_WRITTEN_OUT
    shape = table.shape if table.shape.anonymous and (by_orbits or large) else plain
    label, listed = cache(partial(set_label, setting)), {menu for menu, _ in table.entries}
    labels: dict[int, list[str]] = {}
    choices = {}
    for menu in menus:
        if len(menu) not in labels:
            labels[len(menu)] = [
                cell_label(shape.form, (menu, x)) for x in shape.places(setting, menu)
            ]
        if menu in listed or not table.shape.anonymous:
            chosen = (label(table.at(menu, each)) for each in shape.places(setting, menu))
            choices[label(menu)] = dict(zip(labels[len(menu)], chosen, strict=True))
        else:
            choices[label(menu)] = dict.fromkeys(labels[len(menu)], label(menu))
    symmetries = {each: True for each in SYMMETRIES if getattr(shape, each)}
    return {"form": table.form.value, **symmetries, "choices": choices}


def read_table(content: object, setting: Setting) -> Table:
    symmetries = [x for x in SYMMETRIES if typed(content, dict, "the table").get(x) is True]
    form_name, choices, *_ = fields(content, "the table", "form", "choices", *symmetries)
    if form_name not in list(Form) or (form_name == Form.VALUES) != setting.domain.finite:
        raise RejectedError(f"a table of form {form_name!r:.40} is no rule on {setting.domain}")
    shape = Shape(Form(form_name), **dict.fromkeys(symmetries, True))
    menus = shape.form.menus(setting)
    rows = fields(choices, "the table", *(set_label(setting, menu) for menu in menus))
    stored = {m: typed(row, dict, "a menu's row") for m, row in zip(menus, rows, strict=True)}
    for menu, row in stored.items():
        if len(row) != (needed := shape.entry_count(setting, menu)):
            raise RejectedError(f"{setting.show(menu)} has {len(row)} choices, not {needed}")
    entries = {}
    for cell in ((menu, views) for menu in menus for views in shape.places(setting, menu)):
        menu, label = cell[0], cell_label(shape.form, cell)
        where = f"the choice from {setting.show(menu)} at {label}"
        names = typed(stored[menu].get(label), str, where).split()
        entries[cell] = frozenset(h for h in menu if setting.names[h] in names)
        if not names or len(entries[cell]) != len(names):
            raise RejectedError(f"{where} is not a nonempty part of the menu")
    return Table(setting, shape, entries)


def show_profile(risks: Risks, name: str = "r") -> str:
    return ", ".join(f"{name}{i + 1} = ({', '.join(map(str, row))})" for i, row in enumerate(risks))


def check_table(question: Question, table: Table, most: int = MOST_INSTANCES) -> None:
    """Confirm each signed axiom on every order type, or on the whole of a grid.

    That covers all real profiles, because the table sees only orders and so does each guarded
    clause. Where a guarded clause sees more, enumeration settles nothing and the outcome is
    undecided.
    """
    setting, shape, choose = question.setting, table.shape, cache(table.choose)
    require_few_instances([], setting, most, in_order=shape.anonymous)
    if any(each.axiom.splits_electorate for each in question.signed_axioms):
        # That shows a hopeless size before each coalition is written out.
        require_few_instances([], setting, most >> setting.n, in_order=shape.anonymous)
    needed = {
        signed: beyond_form(requirement_of(signed, setting), shape, setting)
        for signed in question.signed_axioms
        if not (signed.wanted and holds_by_form(signed.axiom, shape))
    }
    # An axiom treats all environments alike, and so does an anonymous table. So of the instances
    # that must all hold, one in each orbit will do. That is not so of one among alternatives.
    always = [x for each in needed.values() for x in unconditional(each)]
    guarded_clauses = [x for each in needed.values() for x in guarded_clauses_in(each)]
    by_orbits = (
        set(always) - set(Counter(guarded_clauses) - Counter(always)) if shape.anonymous else set()
    )
    turned = [each for guarded in by_orbits for each in _each_profile_first(guarded)]
    require_few_instances(set(map(_reading, turned)), setting, most, in_order=shape.anonymous)
    if others := [each for each in guarded_clauses if each not in by_orbits]:
        require_few_instances(set(map(_reading, others)), setting, most)
    if shape.neutral:
        _check_neutral(table)
    broken_at: list[Risks] = []

    @cache
    def outcomes(guarded: GuardedClause, in_order: bool) -> dict[tuple[Subset, ...], Any]:
        """What is chosen from the menus that it reads, each with some profiles at which it is."""
        found = matches(guarded, setting).listed(in_order=in_order)
        return {tuple(choose(x.table(at), x.menu) for x in guarded.literals): at for at in found}

    @cache
    def shown(leaf: GuardedClause | Violated) -> bool:
        guarded = leaf.guarded if isinstance(leaf, Violated) else leaf
        for each in _each_profile_first(guarded) if guarded in by_orbits else [guarded]:
            reading = _reading(each)
            for sets, profiles in outcomes(reading, guarded in by_orbits).items():
                chosen = dict(zip(reading.literals, sets, strict=True))
                if all((x.hypothesis in chosen[_entry(x)]) != x.chosen for x in each.literals):
                    broken_at[:] = profiles if leaf is guarded else ()
                    return leaf is not guarded
        return leaf is guarded

    def shown_for_all_reals(leaf: GuardedClause | Violated) -> bool:
        return (isinstance(leaf, Violated) or leaf.ordinal(setting.m)) and shown(leaf)

    for signed, needs in needed.items():
        broken_at.clear()
        if not met(needs, shown):
            where = "".join(f" at {show_profile(risks)}" for risks in broken_at[:1])
            raise RejectedError(f"the table does not meet `{signed}`{where}")
        if not (setting.domain.finite or met(needs, shown_for_all_reals)):
            raise UndecidedError(f"order types cannot show `{signed}` for all real profiles")


def _entry(literal: Literal) -> Literal:
    return literal._replace(hypothesis=min(literal.menu), chosen=True)


def _reading(guarded: GuardedClause) -> GuardedClause:
    """The same for all clauses that read the same entries under the same guards."""
    return replace(guarded, literals=tuple(dict.fromkeys(map(_entry, guarded.literals))))


def _each_profile_first(guarded: GuardedClause) -> list[GuardedClause]:
    """Permuting the environments maps a guarded clause to another, whose profiles may be in another
    order. So sorting one profile reaches every orbit only if each of them has its turn."""
    return [guarded.with_first(each) for each in range(guarded.arity)]


def _check_neutral(table: Table) -> None:
    if table.setting.domain.kind == "single-peaked":
        raise RejectedError("a renamed profile need not be single-peaked, so no table is neutral")
    for swap in neighbour_swaps(table.setting.m):
        image = cache(lambda members, swap=swap: frozenset(swap[h] for h in members))
        view = cache(partial(table.shape.renamed, renaming=swap))
        for (menu, views), chosen in table.entries.items():
            if table.at(image(menu), tuple(view(x, menu) for x in views)) != image(chosen):
                raise RejectedError(f"the table is not neutral at {show_profile(views)}")
