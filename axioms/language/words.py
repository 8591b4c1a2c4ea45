"""A formula as a sentence."""

from axioms.language.tree import Node, unbind

# The sign of each infix operator, and how tightly it binds.
_INFIX = {
    "iff": ("exactly when", 1),
    "or": ("or", 2),
    "and": ("and", 2),
    "equal": ("=", 3),
    "less": ("<", 3),
    "at_most": ("≤", 3),
    "member": ("∈", 3),
    "subset": ("⊆", 3),
    "add": ("+", 4),
    "subtract": ("−", 4),
    "union": ("∪", 4),
    "difference": ("∖", 4),
    "multiply": ("·", 5),
    "divide": ("/", 5),
    "power": ("^", 6),
}
_NEGATED = {"equal": "≠", "member": "∉"}


def words(node: Node, tightness: int = 0) -> str:
    """`tightness` is that of the surrounding operator, and decides on brackets."""
    text, own = _phrase(node)
    return f"({text})" if own < tightness else text


def _phrase(node: Node) -> tuple[str, int]:
    operator, arguments = node.operator, node.arguments
    if operator in _INFIX:
        sign, own = _INFIX[operator]
        first = words(arguments[0], own + (operator not in ("add", "subtract", "multiply")))
        rest = [words(each, own + 1) for each in arguments[1:]]
        if operator == "subtract" and first == "0":
            return f"−{rest[0]}", own
        return (sign if own >= 5 else f" {sign} ").join([first, *rest]), own
    if operator in ("forall", "exists"):
        bound, body = unbind(operator, node)
        opening = "for every" if operator == "forall" else "for some"
        return f"{opening} {introduced(bound)}: {words(body)}", 0
    if operator == "implies":
        return f"if {words(arguments[0], 1)}, then {words(arguments[1])}", 0
    if operator == "not" and arguments[0].operator in _NEGATED:
        sign = _NEGATED[arguments[0].operator]
        return f" {sign} ".join(words(each, 4) for each in arguments[0].arguments), 3
    if operator == "not":
        return f"not {words(arguments[0], 7)}", 3
    if operator == "constant":
        return str(node.value), 4 if "/" in str(node.value) or "-" in str(node.value) else 7
    return _atom(node, [words(each) for each in arguments]), 7


def _atom(node: Node, parts: list[str]) -> str:
    match node.operator:
        case "risk":
            return "{}_{}({})".format(*parts)
        case "choice":
            return "A_{}({})".format(*parts)
        case "set":
            return "{" + ", ".join(parts) + "}"
        case "whole":
            return "all hypotheses" if node.sort == "menu" else "all environments"
        case "where":
            return "({1} if {0}, else {2})".format(*parts)
        case "sum":
            return "Σ_{} ({})".format(*parts)
        case "offered":
            return f"({parts[0]} is a menu)"
    if node.value.body:  # a definition's further arguments are the variables that it mentions
        parts = parts if node.value.start else []
    return str(node.value.name) + (f"({', '.join(parts)})" if parts else "")


def introduced(variables: tuple[Node, ...]) -> str:
    """Such as "profile r, hypothesis f, g"."""
    names: dict[str, list[str]] = {}
    for each in variables:
        names.setdefault(each.sort, []).append(each.value.name)
    return ", ".join(f"{sort} {', '.join(group)}" for sort, group in names.items())
