"""Lowered formulas as Lean text, under their authors' names."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar

from axioms.export.lean.lowering import CAST, Lowering, kind
from axioms.language.notation import Infix, Notation, Pattern, Phrase
from axioms.language.operators import COMPARISONS, FOLDS
from axioms.language.tree import MEMBERS, Node, Symbol

TYPES = {
    **{"real": "Real", "integer": "Int", "formula": "Prop", "profile": "Profile"},
    **{"environment": "Environment", "hypothesis": "Hypothesis"},
    **{"hypotheses": "Set Hypothesis", "coalition": "Set Environment"},
}
# How tightly each kind of expression binds, on Lean's own scale.
OPEN, COMPARISON, APPLICATION, CLOSED = 0, 50, 1000, 1024
ARITHMETIC = ("add", "subtract", "multiply", "divide")
Scope = Mapping[Node, str]


@cache
def source(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def comment(text: str) -> str:
    """Text that neither ends nor nests the comment that holds it."""
    printable = "".join(x if x.isprintable() else " " for x in text)
    return re.sub(r"(?<=-)(?=/)|(?<=/)(?=-)", " ", " ".join(printable.split()))


@cache
def _reserved() -> frozenset[str]:
    written = source("vocabulary.lean") + source("lemmas.lean")
    declared = re.findall(r"\b(?:def|theorem|abbrev|class|inductive|structure) ([\w']+)", written)
    return frozenset([*declared, *source("reserved.txt").split("\n\n")[1].split()])


class Names:
    """The names at the top of a file. No two things share one, nor take one of Lean's or ours."""

    def __init__(self, lower: Lowering) -> None:
        self.lower = lower
        self.given: dict[Any, str] = {}
        # Closed formulas that are printed by name: the axioms.
        self.formulas: dict[Node, str] = {}
        # The parts of `vocabulary.lean` and `lemmas.lean` that the file needs.
        self.used: set[str] = set()
        self.symbols: dict[Symbol, str] = {}
        self.sorts: dict[str, str] = {}
        # Each conflict among comparisons of numbers, with its theorem's name and proof.
        self.arithmetic: dict[str, tuple[str, str]] = {}

    def free(self, wanted: str, taken: Sequence[str] = ()) -> str:
        name = re.sub("[«»]", "", comment(wanted)) or "x"
        while True:
            plain = re.fullmatch(r"[A-Za-zα-κμ-ω][A-Za-z0-9α-κμ-ω_']*", name)
            written = name if plain else f"«{name}»"
            # The proof numbers its own names, as in p_1.
            ours = name in _reserved() or re.fullmatch(
                r"([ahkmnptvy]|arithmetic|goal|proof|some|step|every_\w+)_\d+", name
            )
            if not (ours or written in taken or written in self.given.values()):
                return written
            name += "'"

    def of(self, thing: Any, wanted: str) -> str:
        if thing not in self.given:
            self.given[thing] = self.free(wanted)
        return self.given[thing]

    def type(self, sort: str) -> str:
        if kind(sort) not in TYPES:
            return self.sorts.setdefault(sort, self.of(sort, sort.removesuffix(" element")))
        self.used.update(TYPES[kind(sort)].split())
        return TYPES[kind(sort)]

    def symbol(self, symbol: Symbol, sort: str) -> str:
        self.symbols.setdefault(symbol, sort)
        return self.of(symbol, symbol.name)


class Printer(Notation):
    """`scope` names the free variables. `abbreviate` may name any term free of bound ones."""

    table: ClassVar = {
        "implies": Pattern("{} → {}", OPEN, (26, OPEN)),  # it reaches as far as a quantifier does
        "iff": Infix(" ↔ ", 20),
        "or": Infix(" ∨ ", 30, "right"),
        "and": Infix(" ∧ ", 35, "right"),
        "not": Pattern("¬{}", 40, (APPLICATION,)),
        "equal": Infix(" = ", COMPARISON),
        "not equal": Infix(" ≠ ", COMPARISON),
        "less": Infix(" < ", COMPARISON),
        "at_most": Infix(" ≤ ", COMPARISON),
        "member": Infix(" ∈ ", COMPARISON),
        "not member": Infix(" ∉ ", COMPARISON),
        "subset": Infix(" ⊆ ", COMPARISON),
        "add": Infix(" + ", 65, "left"),
        "subtract": Infix(" - ", 65, "left"),
        "union": Infix(" ∪ ", 65),
        "multiply": Infix(" * ", 70, "left"),
        "divide": Infix(" / ", 70, "left"),
        "difference": Infix(" \\ ", 70),
        "risk": Pattern("{} {} {}", APPLICATION, (APPLICATION, CLOSED, CLOSED)),
        "choice": Pattern("A {} {}", APPLICATION, (CLOSED, CLOSED)),
        "power": Pattern("power {} {}", APPLICATION, (CLOSED, CLOSED)),
        "offered": Pattern("offered {}", APPLICATION, (CLOSED,)),
        "absolute": Pattern("abs {}", APPLICATION, (CLOSED,)),
        "lesser": Pattern("lesser {} {}", APPLICATION, (CLOSED, CLOSED)),
        "greater": Pattern("greater {} {}", APPLICATION, (CLOSED, CLOSED)),
        "where": Pattern("if {} then {} else {}", OPEN, (1, 1, 1)),
    }

    def __init__(
        self,
        names: Names,
        scope: Scope | None = None,
        abbreviate: Callable[[Node], str | None] = lambda _: None,
        bound: frozenset[Node] = frozenset(),
    ) -> None:
        self.names, self.scope, self.abbreviate, self.bound = names, scope or {}, abbreviate, bound

    def __call__(self, node: Node, tightness: int = CLOSED) -> str:
        return self._name(node) or super().__call__(node, tightness)

    def _name(self, node: Node) -> str | None:
        closed = self.bound.isdisjoint(node.free)
        return self.names.formulas.get(node) or (self.abbreviate(node) if closed else None)

    def binding(self, variables: Sequence[Node]) -> tuple[str, "Printer"]:
        """Such as `(r : Profile) (f g : Hypothesis)`, and the printer for what they bind."""
        scope, groups = dict(self.scope), list[tuple[list[str], str]]()
        for each in variables:
            scope[each] = self.names.free(each.value.name, list(scope.values()))
            if not groups or groups[-1][1] != self.names.type(each.sort):
                groups.append(([scope[each]], self.names.type(each.sort)))
            else:
                groups[-1][0].append(scope[each])
        inner = Printer(self.names, scope, self.abbreviate, self.bound | set(variables))
        return " ".join(f"({' '.join(names)} : {sort})" for names, sort in groups), inner

    def function(self, variables: Sequence[Node], body: Node) -> str:
        binders, inner = self.binding(variables)
        return f"(fun {binders} => {inner.typed(body, OPEN)})"

    def typed(self, node: Node, tightness: int = CLOSED) -> str:
        """With the type written out wherever Lean could take a numeral or a set for another."""
        if self._shows_its_type(node):
            return self(node, tightness)
        return f"({self(node, OPEN)} : {self.names.type(node.sort)})"

    def _shows_its_type(self, node: Node) -> bool:
        if self._name(node):
            return True
        if node.operator in ARITHMETIC:
            return any(map(self._shows_its_type, node.arguments))
        literal = node.operator == "constant" and kind(node.sort) in ("real", "integer")
        return not (literal or node.operator in ("set", "whole") or node.value is CAST)

    def phrase(self, node: Node) -> Phrase:
        if node.operator in FOLDS:
            self.names.used.add(node.operator)
            summand = self.function(node.arguments[:1], node.arguments[1])
            return f"{node.operator} {summand}", APPLICATION
        text, own = super().phrase(node)
        if node.operator == "where" and (own == OPEN or kind(node.sort) != "real"):
            # Our abs, lesser and greater are for reals alone.
            text, _ = self._from_table("where", node.arguments)
            return f"({text} : {self.names.type(node.sort)})", CLOSED
        return text, own

    def argument(self, name: str, arguments: Sequence[Node], place: int, tightness: int) -> str:
        self.names.used.update(self.table[name][0].split())
        node, name = arguments[place], name.removeprefix("not ")
        if name == "member":
            needs_type = place == 1
        elif name in ("equal", "subset", "union", "difference") and node.sort in MEMBERS:
            needs_type = place == 0 or name != "equal"
        else:
            compared = name in COMPARISONS and place == 0
            needs_type = compared and not self._shows_its_type(arguments[1])
        if (name, place, node.operator) == ("implies", 1, "iff"):
            tightness = CLOSED
        return self.typed(node, tightness) if needs_type else self(node, tightness)

    def atom(self, node: Node) -> Phrase:
        if node.operator == "variable":
            return self.scope[node], CLOSED
        if node.operator == "constant":
            return self._constant(node)
        if node.operator == "whole":
            return self._applied("everything", ())
        if node.operator == "set":
            self.names.type(node.sort)
            listed = ", ".join(self(each, OPEN) for each in node.arguments)
            return (f"{{{listed}}}", CLOSED) if listed else self._applied("∅", ())
        if node.value is CAST:
            return self._cast(node.arguments[0])
        return self._applied(self.names.symbol(node.value, node.sort), node.arguments)

    def _cast(self, integer: Node) -> Phrase:
        """Lean puts the cast in itself, but at the leaves of a sum or a product."""
        self.names.used.add("Int")
        if integer.operator in (*ARITHMETIC, "constant", "where"):
            return f"(Int.cast {self.typed(integer)} : Real)", CLOSED
        return self(integer, APPLICATION), APPLICATION if integer.arguments else CLOSED

    def _constant(self, node: Node) -> Phrase:
        setting = self.names.lower.setting
        if node.value is None:
            return f"arbitrary ({self.names.type(node.sort)})", APPLICATION
        if node.sort == "environment":
            return f"Environment.e{node.value + 1}", CLOSED
        if node.sort == "hypothesis" and setting:
            return f"Hypothesis.{setting.names[node.value]}", CLOSED
        return str(node.value), OPEN if node.value < 0 else CLOSED

    def _applied(self, head: str, arguments: Sequence[Node]) -> Phrase:
        self.names.used.add(head)
        return " ".join([head, *map(self, arguments)]), APPLICATION if arguments else CLOSED

    def quantified(self, node: Node) -> str:
        quantifier, variables = node.operator, list[Node]()
        while node.operator == quantifier and not (variables and self._name(node)):
            variables.append(node.arguments[0])
            node = node.arguments[1]
        binders, inner = self.binding(variables)
        if binders.count("(") == 1:
            binders = binders[1:-1]
        return f"{'∀' if quantifier == 'forall' else '∃'} {binders}, {inner(node, OPEN)}"
