"""A formula as a sentence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from axioms.language.notation import Infix, Notation, Pattern, Phrase
from axioms.language.operators import BINDERS, FOLDS
from axioms.language.ranges import over_range
from axioms.language.symbols import VECTOR_ENTRY, Declared
from axioms.language.tree import Node, Symbol, rewrite, substitute, variable, walk


class Words(Notation):
    table: ClassVar = {
        "implies": Pattern("if {}, then {}", 0, (1, 0)),
        "iff": Infix(" exactly when ", 1),
        "and": Infix(" and ", 2),
        "or": Infix(" or ", 2),
        "not": Pattern("not {}", 3, (7,)),
        "equal": Infix(" = ", 3),
        "not equal": Infix(" ≠ ", 3),
        "less": Infix(" < ", 3),
        "at_most": Infix(" ≤ ", 3),
        "member": Infix(" ∈ ", 3),
        "not member": Infix(" ∉ ", 3),
        "subset": Infix(" ⊆ ", 3),
        "negative": Pattern("−{}", 4, (5,)),
        "add": Infix(" + ", 4, "left"),
        "subtract": Infix(" − ", 4, "left"),
        "union": Infix(" ∪ ", 4),
        "difference": Infix(" ∖ ", 4),
        "multiply": Infix("·", 5, "left"),
        "divide": Infix("/", 5),
        "power": Infix("^", 6),
        "risk": Pattern("{}_{}({})", 7),
        "choice": Pattern("A_{}({})", 7),
        "only": Pattern("({} only {})", 7, (0, 5)),
        "without": Pattern("({} without {})", 7, (0, 5)),
        "absolute": Pattern("|{}|", 7),
        "where": Pattern("({1} if {0}, else {2})", 7),
        "sum": Pattern("Σ_{} ({})", 7),
        "count": Pattern("#{{{}: {}}}", 7),
        "product": Pattern("Π_{} ({})", 7),
        "minimum": Pattern("min_{} ({})", 7),
        "maximum": Pattern("max_{} ({})", 7),
        "offered": Pattern("({} is a menu)", 7),
        "raised": Infix("^", 6),
        "greater": Pattern("max({}, {})", 7),
        "lesser": Pattern("min({}, {})", 7),
        "floor": Pattern("⌊{}⌋", 7),
        "ceil": Pattern("⌈{}⌉", 7),
        "vector": Pattern("{}", 7),
        "vector entry": Pattern("{}[{}]", 7),
        "sequence entry": Pattern("{}[{}]", 7),
        "matrix entry": Pattern("{}[{}, {}]", 7),
        "forall between": Pattern("for every {} from {} to {}: {}", 0),
        "exists between": Pattern("for some {} from {} to {}: {}", 0),
        "sum between": Pattern("Σ_{{{}={}..{}}} ({})", 7),
        "product between": Pattern("Π_{{{}={}..{}}} ({})", 7),
        "minimum between": Pattern("min_{{{}={}..{}}} ({})", 7),
        "maximum between": Pattern("max_{{{}={}..{}}} ({})", 7),
    }

    def phrase(self, node: Node) -> Phrase:
        denied = node.arguments[0] if node.operator == "not" else None
        if denied and denied.operator == "exists" and not over_range(denied):
            bound, body = unbind_unranged(denied)
            return f"for no {introduced(bound, body)}: {self(body)}", 0
        return super().phrase(node)

    def argument(self, name: str, arguments: Sequence[Node], place: int, tightness: int) -> str:
        node = arguments[place]
        if name in FOLDS and place == 0 and node.sort.endswith(" index"):
            return f"{{{node.sort.removesuffix(' index')} {self(node)}}}"
        return self(node, tightness)

    def quantified(self, node: Node) -> str:
        bound, body = unbind_unranged(node)
        opening = "for every" if node.operator == "forall" else "for some"
        return f"{opening} {introduced(bound, body)}: {self(body)}"

    def atom(self, node: Node) -> Phrase:
        if node.operator == "constant":
            return str(node.value), 4 if "/" in str(node.value) or "-" in str(node.value) else 7
        if node.operator == "whole":
            return "all environments" if node.sort == "coalition" else "all hypotheses", 7
        if node.operator == "set":
            return "{" + ", ".join(map(self, node.arguments)) + "}", 7
        listed = ", ".join(map(self, shown_arguments(node)))
        return f"{node.value.name}({listed})" if listed else node.value.name, 7


def unbind_unranged(node: Node) -> tuple[tuple[Node, ...], Node]:
    """A quantifier's leading variables, up to one that has a range and is printed with it."""
    bound, body = list[Node](), node
    while body.operator == node.operator and not over_range(body):
        bound.append(body.arguments[0])
        body = body.arguments[1]
    return tuple(bound), body


def words(node: Node, tightness: int = 0) -> str:
    """`tightness` is that of the surrounding operator, and decides on brackets."""
    return Words()(names_apart(simplified(node)), tightness)


def simplified(root: Node) -> Node:
    """For reading only: the same formula, without a double negation or a factor of 1."""

    def visit(node: Node) -> Node | None:
        match node:
            case Node(operator="not", arguments=(Node(operator="not", arguments=(inner,)),)):
                return rewrite(inner, visit)
            case Node(operator="multiply", arguments=(inner, Node(operator="constant", value=1))):
                return rewrite(inner, visit)
            case Node(operator="multiply", arguments=(Node(operator="constant", value=1), inner)):
                return rewrite(inner, visit)
        return None

    return rewrite(root, visit)


def names_apart(root: Node) -> Node:
    """For reading only: with a prime on each name that would be taken for another's."""
    if not root.arguments:
        return root
    taken: set[str] = set()
    functions = (each.value for each in walk(root) if each.operator == "apply")
    renamed: dict[Symbol, Symbol] = {}
    for symbol in dict.fromkeys([*(each.value for each in root.free), *functions]):
        name = symbol.name if isinstance(symbol, Declared) else _unused(symbol.name, taken)
        renamed[symbol] = symbol if name == symbol.name else replace(symbol, name=name)
        taken.add(name)
    outer = {x: Node("variable", x.sort, (), renamed[x.value]) for x in root.free}
    reserved = taken - {each.value.name for each in outer.values()}

    def visit(node: Node, siblings: tuple[str, ...] = ()) -> Node | None:
        if node.operator == "apply":
            parts = (rewrite(each, visit) for each in node.arguments)
            return Node("apply", node.sort, parts, renamed[node.value])
        if node.operator not in BINDERS:
            return None
        bound, body = node.arguments
        name = _unused(bound.value.name, {*reserved, *siblings, *(x.value.name for x in node.free)})
        if name != bound.value.name:
            fresh = variable(name, bound.sort)
            bound, body = fresh, substitute(body, {bound: fresh})
        in_one_list = body.operator == node.operator and visit(body, (*siblings, name))
        return node.with_arguments([bound, in_one_list or rewrite(body, visit)])

    return rewrite(substitute(root, outer), visit)


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "′"
    return name


def shown_arguments(node: Node) -> tuple[Node, ...]:
    """None for a witness profile at the very variables that its definition mentions."""
    symbol = node.value
    as_defined = symbol.body and not symbol.start and node.arguments == symbol.parameters[2:]
    return () if as_defined else node.arguments


def introduced(variables: tuple[Node, ...], body: Node | None = None) -> str:
    """Such as "profile r, hypothesis f, g"."""
    # A vector with no named dimension has an entry for each environment, which its author need
    # not know.
    parts = list(walk(body)) if body else []
    of_vectors = any(x.value is VECTOR_ENTRY for x in parts) and "risk" not in (
        x.operator for x in parts
    )
    names: dict[str, list[str]] = {}
    for each in variables:
        kind = "index" if of_vectors and each.sort == "environment" else each.sort
        names.setdefault(kind.removesuffix(" element"), []).append(each.value.name)
    return ", ".join(f"{sort} {', '.join(group)}" for sort, group in names.items())
