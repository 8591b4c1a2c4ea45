"""Writing a formula out. This decides the brackets, and a subclass gives the signs."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, assert_never

from axioms.language.ranges import ENTRYWISE, over_range
from axioms.language.symbols import VECTOR_ENTRY, Declared
from axioms.language.tree import Node, constant

# A text, and how tightly its outermost operator binds.
Phrase = tuple[str, int]


class Infix(NamedTuple):
    sign: str
    tightness: int
    # The side, "left" or "right", on which a chain of these needs no brackets.
    chains: str = ""


class Pattern(NamedTuple):
    """Braces stand for the arguments. `needs` says how tightly each must bind."""

    text: str
    tightness: int
    needs: tuple[int, ...] = (0, 0, 0, 0)


class Notation:
    # For each operator, and perhaps for the shorthands that `_shorthand` names.
    table: ClassVar[Mapping[str, Infix | Pattern]]

    def __call__(self, node: Node, tightness: int = 0) -> str:
        """`tightness` is that of the surrounding operator."""
        return bracketed(self.phrase(node), tightness)

    def phrase(self, node: Node) -> Phrase:
        if (short := _shorthand(node)) and short[0] in self.table:
            return self._from_table(*short)
        match name := node.operator:
            case "forall" | "exists":
                return self.quantified(node), 0
            case "variable" | "constant" | "set" | "whole" | "apply":
                return self.atom(node)
            case (
                ("not" | "and" | "or" | "implies" | "iff" | "where" | "offered" | "risk" | "choice")
                | ("equal" | "less" | "at_most" | "member" | "subset" | "union" | "difference")
                | ("add" | "subtract" | "multiply" | "divide" | "power")
                | ("sum" | "product" | "minimum" | "maximum" | "only")
            ):
                return self._from_table(name, node.arguments)
            case _:
                assert_never(name)

    def _from_table(self, name: str, arguments: Sequence[Node]) -> Phrase:
        form, places = self.table[name], range(len(arguments))
        if isinstance(form, Pattern):
            parts = (self.argument(name, arguments, k, form.needs[k]) for k in places)
            return form.text.format(*parts), form.tightness
        free = {"left": places[0], "right": places[-1]}.get(form.chains)
        parts = (self.argument(name, arguments, k, form.tightness + (k != free)) for k in places)
        return form.sign.join(parts), form.tightness

    def argument(self, name: str, arguments: Sequence[Node], place: int, tightness: int) -> str:
        return self(arguments[place], tightness)

    def quantified(self, node: Node) -> str:
        raise NotImplementedError

    def atom(self, node: Node) -> Phrase:
        raise NotImplementedError


def bracketed(phrase: Phrase, tightness: int) -> str:
    text, own = phrase
    return f"({text})" if own < tightness else text


def _shorthand(node: Node) -> tuple[str, Sequence[Node]] | None:
    if ranged := over_range(node):
        over, index, body = ranged
        return f"{node.operator} between", [index, *over, body]
    if node.value is VECTOR_ENTRY:
        vector, index = node.arguments
        if index.operator == "variable" and index.value.name.startswith(ENTRYWISE):
            return "vector", [vector]
    if isinstance(node.value, Declared):
        return node.value.name, node.arguments
    match node:
        case Node(operator="multiply", arguments=(rest, x)) if x.operator != "constant":
            count = 2
            while rest is not x and rest.operator == "multiply" and rest.arguments[1] is x:
                rest, count = rest.arguments[0], count + 1
            return ("raised", [x, constant(count, "integer")]) if rest is x else None
        case Node(operator="where", arguments=(Node(operator="at_most") as test, x, y)):
            if test.arguments in ((x, y), (y, x)):
                return "lesser" if test.arguments[0] is x else "greater", test.arguments
        case Node(operator="sum", arguments=(index, Node(operator="where") as term)):
            test, *values = term.arguments
            is_count = [(x.operator, x.value) for x in values] == [("constant", 1), ("constant", 0)]
            return ("count", [index, test]) if is_count else None
        case Node(operator="not", arguments=(Node(operator="equal" | "member") as denied,)):
            return f"not {denied.operator}", denied.arguments
        case Node(operator="only", arguments=(r, Node(operator="difference") as kept)):
            among, gone = kept.arguments
            if among.operator == "whole":
                alone = gone.operator == "set" and len(gone.arguments) == 1
                return "without", [r, gone.arguments[0] if alone else gone]
        case Node(operator="subtract", arguments=(Node(operator="constant", value=0), x)):
            return "negative", [x]
        case Node(operator="where", arguments=(Node(operator="less") as test, then, x)):
            zero = test.arguments[1]
            if test.arguments[0] is x and _shorthand(then) == ("negative", [x]):
                return ("absolute", [x]) if then.arguments[0] is zero else None
    return None
