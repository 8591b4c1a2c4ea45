"""What a formula is by definition in Lean, which therefore needs no lemma."""

from contextlib import suppress
from functools import cache

from axioms.errors import InputError
from axioms.export.lean.lowering import Lowering, nested, placeholder
from axioms.language.evaluate import World
from axioms.language.operators import COMPARISONS, set_operator
from axioms.language.tree import (
    MEMBERS,
    NUMBERS,
    TRUE,
    Node,
    denied,
    formula,
    rewrite,
    walk,
)
from axioms.model.setting import Setting


def is_menu(members: Node, setting: Setting) -> Node:
    """It has a member."""
    return nested(
        "or", [formula("member", x, members) for x in Lowering(setting).values("hypothesis")]
    )


@cache
def unfolded(node: Node, setting: Setting | None, by_cases: bool) -> Node:
    if node.operator == "subset":
        part, whole = node.arguments
        x = placeholder("x", None, MEMBERS[part.sort])
        inside = formula("implies", formula("member", x, part), formula("member", x, whole))
        return formula("forall", x, inside)
    if setting and by_cases and node.operator == "offered":
        return unfolded(is_menu(node.arguments[0], setting), setting, by_cases)
    if node.operator != "member":
        return node
    x, members = node.arguments
    name = set_operator(members.operator)
    if name in (None, "choice"):
        return node
    if name in ("whole", "set"):
        equal = [formula("equal", x, each) for each in members.arguments]
        return TRUE if name == "whole" else nested("or", equal)
    first, second = (formula("member", x, each) for each in members.arguments)
    return (
        formula("or", first, second) if name == "union" else formula("and", first, denied(second))
    )


@cache
def closed_truth(node: Node, setting: Setting) -> bool | None:
    """Whether the formula holds, if that can be worked out from its constants alone."""
    if node.free or node.chooses or node.binds_profile:
        return None
    # The lemmas that say what such a term is are comparisons too, and must stay in view.
    if node.operator in COMPARISONS and any(x.operator in ("where", "divide") for x in walk(node)):
        return None

    def plain(part: Node) -> Node | None:
        return rewrite(unfolded(part, setting, True), plain) if part.operator == "offered" else None

    opened = rewrite(node, plain)
    for each in walk(opened):
        if each.operator == "equal" and each.arguments[0].sort in MEMBERS:
            return None  # it must stay in view, since other terms are equal on account of it
        unknown = each.operator == "apply" or (each.operator == "constant" and each.value is None)
        if unknown or (each.operator == "variable" and each.sort in (*NUMBERS, "menu")):
            return None
    with suppress(InputError):  # a division by 0
        return bool(World(setting.n, range(setting.m)).value(opened, {}))
    return None
