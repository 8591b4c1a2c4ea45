"""An axiom as Lean text, about a rule that takes tables of n rows. See `tables.lean`."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from axioms.export.lean.lowering import Lowering, NotExportedError
from axioms.export.lean.printing import APPLICATION, CLOSED, OPEN, Names, Printer, source
from axioms.language.axiom import Axiom
from axioms.language.domains import restricted
from axioms.language.notation import Notation, Pattern, Phrase
from axioms.language.operators import BINDERS, FOLDS
from axioms.language.symbols import AXIS
from axioms.language.tree import (
    FINITE,
    NUMBERS,
    Node,
    bind,
    formula,
    given,
    join,
    rewrite,
    unbind,
    walk,
)
from axioms.language.words import words
from axioms.model.setting import Setting

TYPES = {
    **{"environment": "Fin n", "coalition": "Set (Fin n)", "profile": "Profile n", "real": "Rat"},
    **{"hypothesis": "Hypothesis", "menu": "Set Hypothesis", "hypotheses": "Set Hypothesis"},
}
_FOR_REALS = ("absolute", "lesser", "greater")
_DECLARED = re.findall(r"^(?:def|abbrev|theorem) (\w+)", source("tables.lean"), re.MULTILINE)


def is_universal(axiom: Axiom) -> bool:
    """Whether each of its instances can be worked out, given what is chosen."""
    bound, body = unbind("forall", axiom.formula)
    inner = (each.arguments[0] for each in walk(body) if each.operator in BINDERS)
    listed = all(each.sort in TYPES for each in bound) and all(x.sort in FINITE for x in inner)
    return listed and axiom.operators.isdisjoint({"power", "apply"})


def as_stated(axiom: Axiom, setting: Setting) -> Node:
    """Confined to the setting's profiles, and to sets that are menus."""

    def confined(node: Node) -> Node | None:
        if node.operator not in ("forall", "exists"):
            return None
        bound, body = unbind(node.operator, node)
        menus = join("and", (formula("offered", each) for each in bound if each.sort == "menu"))
        body = rewrite(body, confined)
        guarded = given(menus, body) if node.operator == "forall" else join("and", [menus, body])
        return bind(node.operator, bound, guarded)

    return rewrite(restricted(axiom.formula, setting), confined)


class TablePrinter(Notation):
    """All numbers are rationals. `taken` holds the axioms' names, and `scope` the variables'."""

    table: ClassVar = {
        **{name: form for name, form in Printer.table.items() if name not in _FOR_REALS},
        "only": Pattern("only {} {}", APPLICATION, (CLOSED, CLOSED)),
    }

    def __init__(self, taken: Sequence[str], scope: Mapping[Node, str] | None = None) -> None:
        self.taken, self.scope = taken, scope or {}

    def free(self, wanted: str) -> str:
        taken = ["n", "good", "Fin", "Rat", *_DECLARED, *self.taken, *self.scope.values()]
        return Names(Lowering()).free(wanted, taken)

    def binding(self, variables: Sequence[Node]) -> tuple[str, "TablePrinter"]:
        inner = self
        for each in variables:
            inner = TablePrinter(self.taken, {**inner.scope, each: inner.free(each.value.name)})
        return " ".join(f"({inner.scope[x]} : {TYPES[x.sort]})" for x in variables), inner

    def phrase(self, node: Node) -> Phrase:
        if node.operator not in FOLDS:
            return super().phrase(node)
        binder, inner = self.binding(node.arguments[:1])
        return f"{node.operator} (fun {binder} => {inner(node.arguments[1], OPEN)})", APPLICATION

    def argument(self, name: str, arguments: Sequence[Node], place: int, tightness: int) -> str:
        node = arguments[place]
        as_table = name in ("choice", "equal", "not equal")
        if as_table and node.sort == "profile" and node.operator != "only":
            return f"(table {self(node, CLOSED)})"
        if (name, place, node.operator) == ("implies", 1, "iff"):
            tightness = CLOSED
        return self(node, tightness)

    def quantified(self, node: Node) -> str:
        bound, body = unbind(node.operator, node)
        binders, inner = self.binding(bound)
        return f"{'∀' if node.operator == 'forall' else '∃'} {binders}, {inner(body, OPEN)}"

    def atom(self, node: Node) -> Phrase:
        if node.operator == "variable":
            return self.scope[node], CLOSED
        if node.operator == "constant":
            return f"({node.value} : Rat)" if node.sort in NUMBERS else str(node.value), CLOSED
        if node.value is AXIS:
            return f"(({self(node.arguments[0], CLOSED)}).val : Rat)", CLOSED
        if node.operator == "apply":
            raise NotExportedError(f"`{words(node)}` is for proofs only")
        members = ", ".join(self(each, OPEN) for each in node.arguments)
        written = "everything" if node.operator == "whole" else f"listed [{members}]"
        return f"({written} : {TYPES[node.sort]})", CLOSED
