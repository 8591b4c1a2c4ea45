"""How an argument ends, in the words of the axiom that it ends against."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from axioms.engine.explanation.argument import formula
from axioms.engine.explanation.renamings import Renaming
from axioms.engine.search.tseitin import Existential
from axioms.errors import InputError
from axioms.grounding.expand import Expansion
from axioms.grounding.guarded_clauses import guarded_clauses_in, requirement
from axioms.language.failures import Case
from axioms.language.logic import variables
from axioms.language.terms import Environment
from axioms.language.tree import spelling
from axioms.library.collective import dictates
from axioms.model.setting import Setting

_DICTATES = dictates(*variables(Environment, "i")).node


def unmet_part(needed: Existential, setting: Setting) -> Case:
    """The part of the axiom that asks for this example, with its truth if there is none."""
    whole = Case(needed.signed.axiom.formula, {}, not needed.signed.wanted)
    guarded_clauses = {x.guarded for family in needed.families for x in family.products}
    for part in _parts(whole, Expansion(setting)) if guarded_clauses else ():
        with suppress(InputError):
            asked = Expansion(setting).formula(part.formula, part.values, not part.truth)
            if guarded_clauses <= set(guarded_clauses_in(requirement(asked, setting.n))):
                return part
    return whole


def _parts(case: Case, expansion: Expansion) -> Iterator[Case]:
    """Each of these is enough to give the formula its truth."""
    node = case.formula
    one_decides = "exists" if case.truth else "forall"
    if node.operator == "not":
        yield from _parts(Case(node.arguments[0], case.values, not case.truth), expansion)
    elif node.operator == one_decides and node.arguments[0].sort in ("environment", "hypothesis"):
        for values in expansion.world.cases(node, case.values):
            yield from _parts(Case(node.arguments[1], values, case.truth), expansion)
    else:
        yield case


def renamed(case: Case, renaming: Renaming) -> Case:
    images = {"environment": renaming.environments, "hypothesis": renaming.hypotheses}
    return replace(case, values={x: images[x.sort][value] for x, value in case.values.items()})


def said(case: Case, setting: Setting) -> str:
    node = case.formula
    if case.truth and spelling(node, node.free) == spelling(_DICTATES, _DICTATES.free):
        return f"environment {case.values[node.free[0]] + 1} dictates"
    values = (_value(x.sort, value, setting) for x, value in case.values.items())
    return f"there is none for {' and '.join(values)}" * bool(case.values)


def _value(sort: str, value: int, setting: Setting) -> str:
    return f"environment {value + 1}" if sort == "environment" else formula(setting.names[value])
