"""A reduction lemma at one menu, in the form that `Reduces` in `readings.lean` asks for."""

from typing import NamedTuple

from axioms.kernel.facts import Fact, Instantiation, Step
from axioms.language.domains import in_domain
from axioms.language.logic import every, iff, implies, variables
from axioms.language.terms import Environment, Formula, Hypotheses, Hypothesis, Profile
from axioms.language.tree import Node, constant, formula, unbind
from axioms.model.setting import Setting, Subset

WHOLE = Node("whole", "hypotheses")


class Reduction(NamedTuple):
    """The choice from `menu` depends only on how each environment orders the set `read`."""

    menu: Node
    read: Node
    fact: Fact


def at_menu(general: Fact, menu: Subset, setting: Setting, *, by_signs: bool) -> Reduction:
    """`general` is Arrow's independence if `by_signs`, and otherwise a form of ordinality."""
    listed = [constant(h, "hypothesis") for h in sorted(menu)]
    sorts = [each.sort for each in unbind("forall", general.formula)[0][2:]]
    offered = Node("set", "hypotheses", listed) if sorts else WHOLE
    read = Hypotheses(offered if by_signs else WHOLE)
    r, s = variables(Profile, "r s")

    def agree(i: Environment, f: Hypothesis, g: Hypothesis) -> Formula:
        same = iff(r.risk(i, f) < r.risk(i, g), s.risk(i, f) < s.risk(i, g))
        return implies(read.has(f), implies(read.has(g), same))

    alike = every(Environment, lambda i: every(Hypothesis, lambda f, g: agree(i, f, g)))
    statement = formula("equal", *(Node("choice", "hypotheses", [x.node, offered]) for x in (r, s)))
    for premise in (alike.node, *(in_domain(x.node, setting.domain) for x in (s, r))):
        statement = formula("implies", premise, statement)
    terms = [offered] if "menu" in sorts else listed if sorts else []
    case = Instantiation(general, (r.node, s.node, *terms))
    name = f"{general.name}, at {setting.show(menu)}"
    return Reduction(offered, read.node, Step(name, (r.node, s.node), statement, (case,), None))
