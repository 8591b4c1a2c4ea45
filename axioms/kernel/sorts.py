"""That formulas are well sorted. Users' always are, but a tactic or a file can hold any tree."""

from collections.abc import Iterable

from axioms.errors import RejectedError
from axioms.language.operators import BINDERS, FOLDS
from axioms.language.symbols import Declared, applied
from axioms.language.tree import MEMBERS, NUMBERS, Node, Symbol, formula, walk
from axioms.model.setting import Setting

# A term may stand for a natural or a menu that it is not: the kernel makes that a condition.
_FITTING = {
    **dict.fromkeys(("natural", "integer"), ("natural", "integer")),
    **dict.fromkeys(("menu", "hypotheses"), ("menu", "hypotheses")),
    "real": NUMBERS,
}


def fits(sort: str, wanted: str) -> bool:
    return sort in _FITTING.get(wanted, (wanted,))


def require_well_sorted(formulas: Iterable[Node], size: Setting | None) -> None:
    """Only at a stated size may an environment or a hypothesis be given by its number."""
    waiting, results = [formula("and", *formulas)], dict[Symbol, str]()
    while waiting:
        for node in walk(waiting.pop()):
            if node.operator == "apply" and node.value not in results:
                results[node.value] = node.sort
                waiting += filter(None, (node.value.start, node.value.body))
            as_elsewhere = node.operator != "apply" or results[node.value] == node.sort
            if not (as_elsewhere and _is_well_sorted(node, size)):
                raise RejectedError(f"a `{node.operator}` of kind {node.sort} is ill formed")


def _is_well_sorted(node: Node, size: Setting | None) -> bool:
    name, arguments = node.operator, node.arguments
    if name == "constant":
        return not arguments and _is_a_value(node, size)
    if name in BINDERS and [each.operator for each in arguments[:1]] != ["variable"]:
        return False
    if name == "power" and not (arguments and _is_a_base(arguments[0])):
        return False
    if (signature := _signature(node)) is None:
        return False
    result, *wanted = signature
    sorts = [each.sort for each in arguments]
    return fits(node.sort, result) and len(sorts) == len(wanted) and all(map(fits, sorts, wanted))


def _is_a_base(node: Node) -> bool:
    return node.operator == "constant" and isinstance(node.value, int) and node.value >= 1


def _is_a_value(node: Node, size: Setting | None) -> bool:
    if node.sort in ("environment", "hypothesis"):
        return size is not None and node.value in range(
            size.n if node.sort == "environment" else size.m
        )
    if node.sort in NUMBERS:
        return node.sort == "real" or node.value.denominator == 1
    return node.sort == "formula" and node.value in (True, False)


def _signature(node: Node) -> list[str] | None:
    """The sort of its result, then those of its arguments."""
    name, own, count = node.operator, node.sort, len(node.arguments)
    last = node.arguments[-1].sort if count else own
    alike = "real" if last in NUMBERS else last
    if name == "apply":
        return _application(node)
    if name in BINDERS:
        result = own if name in FOLDS and own in NUMBERS else "formula"
        return [result, node.arguments[0].sort, result]
    if name in ("not", "and", "or", "implies", "iff"):
        return ["formula"] * (1 + {"not": 1, "implies": 2, "iff": 2}.get(name, count))
    if name in ("add", "subtract", "multiply", "power"):
        return [own] * 3 if own in NUMBERS else None
    if name in ("set", "whole", "union", "difference"):
        parts = {"set": [MEMBERS.get(own, "")] * count, "whole": []}.get(name, [own, own])
        return [own, *parts] if own in MEMBERS else None
    if name in ("divide", "risk") and own != "real":
        return None
    return {
        "variable": [own],
        "where": [own, "formula", own, own],
        "divide": ["real"] * 3,
        "risk": ["real", "profile", "environment", "hypothesis"],
        "only": None,  # the kernel's profiles all have the same environments
        "choice": ["hypotheses", "profile", "menu"],
        "offered": ["formula", "menu"],
        "member": ["formula", MEMBERS.get(last, ""), last],
        "subset": ["formula", last, last] if last in MEMBERS else None,
        "equal": ["formula", alike, alike],
        "less": ["formula", "real", "real"],
        "at_most": ["formula", "real", "real"],
    }[name]


def _application(node: Node) -> list[str] | None:
    """A definition may mention its own parameters alone. See `Symbol` for what they are."""
    symbol = node.value
    sorts = [each.sort for each in symbol.parameters]
    if isinstance(symbol, Declared) and node.sort != applied(symbol).sort:
        return None
    if not symbol.body:
        return None if symbol.start else [node.sort, *sorts]
    closed = set(symbol.body.free) <= set(symbol.parameters)
    variables = {each for each in symbol.parameters if each.operator == "variable"}
    if not closed or len(variables) < len(sorts):
        return None
    if not symbol.start:
        is_profile = sorts[:2] == ["environment", "hypothesis"] and symbol.body.sort in NUMBERS
        return ["profile", *sorts[2:]] if is_profile else None
    values_fit = fits(symbol.start.sort, node.sort) and fits(symbol.body.sort, node.sort)
    starts_alone = set(symbol.start.free) <= set(symbol.parameters[2:])
    is_sequence = sorts[:2] == ["natural", node.sort] and values_fit and starts_alone
    return [node.sort, "natural", *sorts[2:]] if is_sequence else None
