"""One of an axiom's alternatives, or the example that it asks for, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from axioms.engine.explanation.argument import formula
from axioms.engine.search.tseitin import Existential, TseitinEncoding
from axioms.evidence.working import shown
from axioms.grounding.guarded_clauses import (
    All,
    Either,
    GuardedClause,
    Literal,
    Requirement,
    Violated,
    flattened,
    profile_variable,
    slots,
)
from axioms.language.tree import Node, constant, rewrite
from axioms.language.words import words
from axioms.model.setting import Setting

PARTS_SHOWN = 8


def need(needed: Existential, setting: Setting) -> str:
    if not needed.families:
        return "one of its alternatives"
    guards = (each.guarded.guards for family in needed.families for each in family.products)
    read = {frozenset(i for guard in each for _, i in slots(guard)) for each in guards}
    about = read.pop() if len(read) == 1 else ()
    one = len(about) == 1 and setting.n > 1
    return f"an example for environment {min(about) + 1}" if one else "an example"


class Conditions:
    """Each alternative is stated once, under a name by which the steps then speak of it."""

    def __init__(self, encoding: TseitinEncoding) -> None:
        self.setting = encoding.problem.setting
        self.meanings = {x: y for x, y in encoding.selectors.items() if not isinstance(y, Sequence)}
        self.names: dict[frozenset[Requirement], str] = {}

    def name(self, selector: int) -> str:
        return self._name(self.meanings[selector])

    def _name(self, whole: Requirement) -> str:
        key = frozenset(flattened(All, whole))
        return self.names.setdefault(key, f"condition {formula(f'C{len(self.names) + 1}')}")

    def definitions(self) -> Iterator[str]:
        stated = {frozenset(flattened(All, each)): each for each in self.meanings.values()}
        for key, name in list(self.names.items()):
            yield f"C{name[1:]} is that {self._words(stated[key], named=False)}."

    def _words(self, whole: Requirement, *, named: bool = True) -> str:
        if named and (name := self.names.get(frozenset(flattened(All, whole)))):
            return f"{name} holds"
        if isinstance(whole, GuardedClause):
            return _guarded_clause(whole, self.setting)
        if isinstance(whole, Violated):
            return f"not always ({_guarded_clause(whole.guarded, self.setting)})"
        own = list(flattened(type(whole), whole))
        kept = (each for each in own if isinstance(whole, Either) or not _is_implied(each, own))
        parts = list(dict.fromkeys(self._words(x, named=len(own) > 1) for x in kept))
        if len(parts) < 2:
            return parts[0] if parts else str(isinstance(whole, All)).lower()
        more = [f"{len(parts) - PARTS_SHOWN} more"] * (len(parts) > PARTS_SHOWN)
        joint = " and " if isinstance(whole, All) else " or "
        return joint.join([*(f"({each})" for each in parts[:PARTS_SHOWN]), *more])


def _is_implied(part: Requirement, others: Sequence[Requirement]) -> bool:
    """That f is chosen from a pair, beside the clause that the other is not."""
    if not isinstance(part, GuardedClause) or len(part.literals) != 1:
        return False
    (own,) = part.literals
    if not own.chosen or len(own.menu) != 2:
        return False
    denial = own._replace(hypothesis=min(own.menu - {own.hypothesis}), chosen=False)
    return replace(part, literals=(denial,)) in others


def _guarded_clause(guarded: GuardedClause, setting: Setting) -> str:
    def named(node: Node) -> Node | None:
        if node.operator != "constant":
            return None
        return constant(shown(node.sort, node.value, setting), node.sort)

    def placed(literal: Literal) -> str:
        at = f" at {formula(words(profile_variable(literal.profile)))}" * (guarded.arity > 1)
        kept = ", ".join(str(i + 1) for i in literal.kept)
        return _choice(literal, setting) + at + f" with only environments {kept}" * bool(kept)

    def guard(node: Node) -> str:
        risks = [each.arguments for each in node.arguments if each.operator == "risk"]
        if node.operator != "less" or guarded.arity > 1 or len(slots(node)) > 1 or len(risks) < 2:
            return formula(words(rewrite(node, named), 3))
        order = " ≻ ".join(setting.names[h.value] for _, _, h in risks)
        return f"environment {slots(node)[0][1] + 1} has {formula(order)}"

    guards = " and ".join(map(guard, guarded.guards))
    literals = " or ".join(map(placed, guarded.literals)) or "false"
    return f"{literals} whenever {guards}" if guards else literals


def _choice(literal: Literal, setting: Setting) -> str:
    name, menu = setting.names[literal.hypothesis], literal.menu
    if len(menu) > 2:
        offered = f" from {formula(setting.show(menu))}" * (len(menu) < setting.m)
        return f"{formula(name)} {'wins' if literal.chosen else 'does not win'}{offered}"
    other = setting.names[min(menu - {literal.hypothesis})]
    return formula(f"{name} ≿ {other}" if literal.chosen else f"{other} ≻ {name}")
