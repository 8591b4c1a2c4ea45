"""Axioms that conflict at their own witnesses, and at the profile where everything ties."""

from collections.abc import Iterator, Sequence
from functools import partial

from axioms.kernel.facts import Fact
from axioms.kernel.impossibility import full_menu
from axioms.language.axiom import Axiom
from axioms.language.definitions import defining_equation
from axioms.language.tree import Node, walk
from axioms.tactics.by_hand import assume
from axioms.tactics.lifting.assumptions import Premises
from axioms.tactics.lifting.induced_rules import tied_profile
from axioms.tactics.steps import lemma, longer_guess, untried


def by_logic(
    name: str,
    statement: Node,
    premises: Premises,
    allowed: Sequence[Axiom],
    *,
    patient: bool = False,
) -> Fact:
    """One step, in which Z3 finds the instances. It never builds a profile, so where no other
    argument can use an axiom it is given one."""
    cited = [*premises.assumed, premises.nonempty, *[assume(full_menu)] * (full_menu in allowed)]
    cited += _extremes(premises)
    if premises.refused and premises.setting.domain.kind != "tie-free":
        cited += _at_the_tie(premises)
    return (longer_guess if patient else partial(lemma, guess=True))(name, statement, cited).fact


def _extremes(premises: Premises) -> Iterator[Fact]:
    """Z3 is told what a minimum or maximum is only where no quantifier binds its variables."""
    nodes = dict.fromkeys(x for each in premises.assumed for x in walk(each.formula))
    for fold in (each for each in nodes if each.operator in ("minimum", "maximum")):
        if equation := defining_equation(fold):
            yield untried(f"what a {fold.operator} is", equation, []).fact


def _at_the_tie(premises: Premises) -> Iterator[Fact]:
    setting = premises.setting
    for part in premises.universal:
        for profile in part.of_sort("profile"):
            terms = [tied_profile(setting.domain) if x is profile else x for x in part.every]
            instance, others = part.instance(terms, setting), [x for x in terms if x in part.every]
            yield untried(part.name, instance.formula, [instance], last=others).open
