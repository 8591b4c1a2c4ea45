"""Whether a given rule meets a formula, over the reals, at a fixed size."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from axioms.errors import UndecidedError
from axioms.language.axiom import Axiom
from axioms.language.evaluate import World
from axioms.language.expand import choice_atom, expand, negate, risk
from axioms.language.logic import all_of
from axioms.language.question import Question
from axioms.language.rule import Rule
from axioms.language.terms import Real, node_of
from axioms.language.tree import Node, Symbol, bind, formula, join, rewrite, unbind, variable, walk
from axioms.library.collective import invariance_restriction, ordinality
from axioms.library.consistency import conclusiveness
from axioms.library.lemmas import among
from axioms.model.profiles import Risks
from axioms.model.setting import Setting, Subset
from axioms.proofs.translate import Translation
from axioms.solvers.smt import model_of, number_in


def satisfies(rule: Rule, axiom: Axiom, setting: Setting) -> bool:
    # Rescaling keeps each order. So for an ordinal rule IR needs no nonlinear arithmetic.
    if among([axiom], invariance_restriction) and is_true_of(ordinality.formula, rule, setting):
        return True
    return is_true_of(axiom.formula, rule, setting)


def is_true_of(closed: Node, rule: Rule, setting: Setting) -> bool:
    return RuleProver(rule, setting).decide(expand(closed, setting))


class RuleProver:
    """Each profile becomes n·m real variables, and each choice the rule's own definition."""

    def __init__(self, rule: Rule, setting: Setting) -> None:
        self.rule, self.setting = rule, setting
        self.matrix = cache(self._matrix)
        self.verdicts = cache(self._verdicts)
        self.translation = Translation()

    def _matrix(self, profile: Node) -> list[list[Real]]:
        n, m, name = self.setting.n, self.setting.m, profile.value.name
        return [
            [Real(variable(f"{name}_{i + 1}_{h + 1}", "real")) for h in range(m)] for i in range(n)
        ]

    def _verdicts(self, profile: Node, menu: Subset) -> dict[int, Node]:
        verdicts = self.rule.definition(self.matrix(profile), sorted(menu))
        return {h: node_of(each, "formula") for h, each in zip(sorted(menu), verdicts, strict=True)}

    def in_domain(self, profile: Node) -> Node:
        conditions = self.setting.domain.conditions
        return node_of(all_of(each for row in self.matrix(profile) for each in conditions(row)))

    def arithmetic(self, root: Node) -> Node:
        """An expanded formula, with numbers in place of profiles and choices."""

        def replacement(node: Node) -> Node | None:
            if node.operator == "risk":
                profile, i, h = node.arguments
                return self.matrix(profile)[int(i.value)][int(h.value)].node
            if node.operator == "member":
                profile, menu, member = choice_atom(node)
                return self.verdicts(profile, menu)[member]
            if node.operator in ("forall", "exists") and node.arguments[0].sort == "profile":
                profile, body = node.arguments
                link = "implies" if node.operator == "forall" else "and"
                numbers = [each.node for row in self.matrix(profile) for each in row]
                inside = formula(link, self.in_domain(profile), self.arithmetic(body))
                return bind(node.operator, numbers, inside)
            return None

        return rewrite(root, replacement)

    def decide(self, node: Node) -> bool:
        """The truth of a closed, expanded formula."""
        if node.operator in ("and", "or"):
            return (all if node.operator == "and" else any)(map(self.decide, node.arguments))
        if node.operator == "exists":
            return self.example(node) is not None
        return self.example(negate(node)) is None

    def example(self, node: Node) -> dict[Node, Risks] | None:
        """Profiles that make an existential formula true, confirmed by exact evaluation."""
        bound, body = unbind("exists", node)
        profiles = [each for each in bound if each.sort == "profile"]
        query = [*map(self.in_domain, profiles), self.arithmetic(body)]
        model = model_of(self.translation.assertions(query), f"an axiom for {self.rule.name}")
        if model is None:
            return None

        def value(number: Node) -> Fraction:
            return number_in(model, self.translation(number))

        found: dict[Node, Risks] = {
            each: tuple(tuple(value(x.node) for x in row) for row in self.matrix(each))
            for each in profiles
        }
        numbers = {each: value(each) for each in bound if each.sort != "profile"}
        world = World.of(self.setting, self.rule.choose)
        if _evaluable(body) and not world.value(body, {**found, **numbers}):
            raise UndecidedError(f"Z3's example for {self.rule.name} does not replay exactly")
        return found


def _evaluable(body: Node) -> bool:
    """Whether no quantifier is left but "for some real"."""
    binders = (each for each in walk(body) if each.operator in ("forall", "exists"))
    return all((x.operator, x.arguments[0].sort) == ("exists", "real") for x in binders)


def contradictory(question: Question, seconds: float) -> bool:
    """Whether the demands conflict by logic alone, whatever the profiles and the rule are."""
    setting = question.setting
    parameters = (variable("r", "profile"),)
    symbol: Callable[..., Symbol] = cache(lambda *key: Symbol("unknown", parameters))

    def opaque(node: Node) -> Node | None:
        if node.operator == "risk":
            return Node("apply", "real", node.arguments[:1], symbol(*node.arguments[1:]))
        if node.operator == "member":
            profile, menu, h = choice_atom(node)
            return Node("apply", "formula", [profile], symbol(menu, h))
        return None

    (r,) = parameters
    rows = [[Real(risk(r, i, h)) for h in range(setting.m)] for i in range(setting.n)]
    in_domain = all_of(each for row in rows for each in setting.domain.conditions(row))
    parts = [demand.expanded(setting) for demand in question.demands]
    parts += [expand(conclusiveness.formula, setting), formula("forall", r, node_of(in_domain))]
    query = Translation().assertions([rewrite(join("and", parts), opaque)])
    try:
        return model_of(query, "the axioms", seconds) is None
    except UndecidedError:
        return False
