"""What a file declares: its numbers, sizes and rule, and the user's own definitions."""

import re
from collections.abc import Iterable, Iterator, Sequence

from axioms.export.lean.layout import declaration
from axioms.export.lean.printing import OPEN, Names, Printer, source
from axioms.export.lean.unfolding import is_menu
from axioms.language.operators import FOLDS
from axioms.language.tree import Node, Symbol, variable, walk


def sections(name: str) -> dict[str, str]:
    _, *parts = re.split(r"^--- (.*)\n", source(name), flags=re.MULTILINE)
    return dict(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))


def world(names: Names) -> list[str]:
    """What the statement takes for granted: numbers, and if it needs them sizes and a rule."""
    setting, show, vocabulary = names.lower.setting, Printer(names), sections("vocabulary.lean")
    if not setting:
        about_rules = names.used & {"Set", "Profile", "Environment", "Hypothesis", *FOLDS}
        return [
            vocabulary[x] for x in ("numbers", *("Set", "any size", "Rule") * bool(about_rules))
        ]
    H = variable("H", "menu")
    environments = " | ".join(f"e{i + 1}" for i in range(setting.n))
    types = f"inductive Environment | {environments} deriving Inhabited\n"
    types += f"inductive Hypothesis | {' | '.join(setting.names)} deriving Inhabited"
    menus = "Every nonempty set is offered as a menu."
    binder, inner = show.binding([H])
    offered = declaration(menus, f"def offered {binder} : Prop", inner(is_menu(H, setting), OPEN))
    return [vocabulary["numbers"], vocabulary["Set"], types, offered, vocabulary["Rule"]]


def given_class(functions: Sequence[Node], names: Names) -> list[str]:
    """The user's own sorts and functions, of which the statement assumes nothing."""
    fields = []
    for node in functions:
        sorts = (names.type(each.sort) for each in (*node.value.parameters, node))
        fields.append(f"  {names.given[node.value]} : {' → '.join(sorts)}")
    sorts_first = [
        f"  {name} : Type\n  [some_{place} : Nonempty {name}]"
        for place, name in enumerate(names.sorts.values())
    ]
    listed = [*names.sorts.values(), *(names.given[each.value] for each in functions)]
    lines = [
        "/-- These may be any. -/\nclass Given where",
        *sorts_first,
        *fields,
        f"export Given ({' '.join(listed)})",
        *(f"attribute [instance] Given.some_{place}" for place in range(len(names.sorts))),
        "variable [Given]",
    ]
    return ["\n".join(lines)] if listed else []


def named_formula(about: str, name: str, statement: Node, names: Names) -> str:
    text = Printer(names)(names.lower(statement), OPEN)
    return declaration(about, f"def {name} : Prop", text)


def definition(node: Node, names: Names) -> str:
    """Of a sequence or a witness profile."""
    lower, symbol = names.lower, node.value
    binders, show = Printer(names).binding(symbol.applied_to)
    body = show.function(symbol.parameters[:2], lower.at_sort(symbol.body, node.sort))
    if symbol.start:
        names.used.add("recursion")
        index = symbol.parameters[0]
        outer = Printer(names, {x: name for x, name in show.scope.items() if x is not index})
        step = outer.function(symbol.parameters[:2], lower.at_sort(symbol.body, node.sort))
        body = f"recursion {show(lower.at_sort(symbol.start, node.sort))} {step} {show(index)}"
    head = f"def {names.given[symbol]} {binders} : {names.type(node.sort)}"
    return declaration("", head, body)


def symbols(formulas: Iterable[Node], seen: set[Symbol] | None = None) -> Iterator[Node]:
    """An application of each function, after those that its definition mentions."""
    seen = set() if seen is None else seen
    for node in (x for each in formulas for x in walk(each) if x.operator == "apply"):
        if node.value not in seen:
            seen.add(node.value)
            yield from symbols(filter(None, [node.value.start, node.value.body]), seen)
            yield node
