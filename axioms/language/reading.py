"""A long formula in several lines: its variables, each premise, and the conclusion."""

from collections.abc import Iterator

from axioms.language.tree import Node, operands
from axioms.language.words import Words, introduced, names_apart, simplified, unbind_unranged

# A formula up to this long is read best in one piece.
ONE_LINE = 50
INDENT = "  "


def in_lines(node: Node) -> list[str]:
    """Each line is indented by its depth."""
    return list(_lines(names_apart(simplified(node))))


def _lines(node: Node) -> Iterator[str]:
    say = Words()
    bound, body = unbind_unranged(node) if node.operator == "forall" else ((), node)
    if len(say(node)) <= ONE_LINE or body.operator not in ("implies", "and"):
        yield say(node)
    elif bound:
        yield f"for every {introduced(bound, body)}:"
        yield from (INDENT + each for each in _lines(body))
    elif body.operator == "and":
        yield from _parts("", body)
    else:
        premises: list[Node] = []
        while body.operator == "implies":
            premises += operands("and", body.arguments[0])
            body = body.arguments[1]
        for place, premise in enumerate(premises):
            yield f"{'and' if place else 'if'} {say(premise, _tightness(premise))}"
        if body.operator == "and":
            yield from _parts("then ", body)
        else:
            first, *rest = _lines(body)
            yield from (f"then {first}", *rest)


def _parts(opening: str, conjunction: Node) -> Iterator[str]:
    for place, each in enumerate(conjunction.arguments):
        yield f"{'and ' if place else opening}{Words()(each, _tightness(each))}"


def _tightness(part: Node) -> int:
    """A line of its own ends a quantifier's reach. An "or" or an "if" still needs its brackets."""
    return 0 if part.operator in ("forall", "exists") else 3
