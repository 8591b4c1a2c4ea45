"""A rule given as a formula, so that a proof can speak of it at all sizes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from axioms.errors import InputError
from axioms.grounding.expand import Expansion
from axioms.language.callbacks import called
from axioms.language.evaluate import World
from axioms.language.logic import iff, variables
from axioms.language.rule import Matrix, Rule
from axioms.language.terms import Formula, Hypothesis, Menu, Profile, node_of
from axioms.language.tree import Node, bind, rewrite
from axioms.language.words import words
from axioms.library.arithmetic import symbolic
from axioms.model.setting import Setting


@dataclass(frozen=True, eq=False)
class FormulaRule:
    name: str
    r: Profile
    H: Menu
    h: Hypothesis
    chosen: Formula

    def __repr__(self) -> str:
        return f"{self.name}: {self.statement}"

    @property
    def statement(self) -> Formula:
        """That the choices are this rule's. It mentions no other choice, so it can always hold."""
        r, H, h = self.r, self.H, self.h
        same = iff(r.choice(H).has(h), H.has(h) & self.chosen)
        return Formula(bind("forall", [r.node, H.node, h.node], same.node))

    @property
    def instance(self) -> Rule:
        """At fixed sizes, with the first environments and hypotheses for its parameters."""
        return Rule(self.name, words(self.statement.node), self._verdicts)

    def _verdicts(self, risks: Matrix, menu: Sequence[int]) -> list[Any]:
        setting = Setting(len(risks), len(risks[0]))
        values: dict[Node, Any] = {self.H.node: frozenset(menu)}
        for sort, size in (("environment", setting.n), ("hypothesis", setting.m)):
            parameters = (each for each in self.statement.node.free if each.sort == sort)
            values |= {each: place % size for place, each in enumerate(parameters)}
        cases = [{**values, self.h.node: each} for each in menu]
        if not symbolic(risks[0]):
            world = World(setting.n, range(setting.m), setting.collection)
            return [world.value(self.chosen.node, {**x, self.r.node: risks}) for x in cases]

        def given(node: Node) -> Node | None:
            if node.operator != "risk":
                return None
            return node_of(risks[node.arguments[1].value][node.arguments[2].value])

        expanded = (Expansion(setting).formula(self.chosen.node, x, True) for x in cases)
        return [Formula(rewrite(each, given)) for each in expanded]


def formula_rule(name: str, chosen: Callable[[Profile, Menu, Hypothesis], Formula]) -> FormulaRule:
    """The rule that chooses the member h from the menu H at the profile r when `chosen(r, H, h)`.

    Other environments and hypotheses in that formula are the rule's parameters.
    """
    (r,), (H,), (h,) = variables(Profile, "r"), variables(Menu, "H"), variables(Hypothesis, "h")
    node = node_of(called(chosen, [r, H, h], "a profile, a menu and its member"), "formula")
    if node.chooses or node.binds_profile:
        raise InputError(f"the rule {name} must be given by one profile's risks, not by choices")
    rule = FormulaRule(name, r, H, h, Formula(node))
    for each in rule.statement.node.free:
        if each.sort not in ("environment", "hypothesis"):
            raise InputError(
                f"a parameter of the rule {name} must be an environment or a hypothesis, "
                f"not the {each.sort} `{words(each)}`"
            )
    return rule
