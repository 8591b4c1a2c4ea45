"""Whether a given rule meets a formula, over the reals, at a fixed size."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from axioms.errors import InputError, UndecidedError
from axioms.evidence.witness_checker import Goal, Valuation, WitnessChecker, unknowns
from axioms.grounding.expand import negate, stripped
from axioms.kernel.facts import Fact, Step, Tautology
from axioms.kernel.obligations import countermodel
from axioms.kernel.rule_meets import RuleMeets, Unfolding, Witnessed
from axioms.kernel.theorem import Theorem
from axioms.kernel.translation import ATOMS, PRODUCTS, Translation
from axioms.language.axiom import Axiom
from axioms.language.logic import where
from axioms.language.operators import Operator
from axioms.language.question import SignedAxiom
from axioms.language.rule import Rule
from axioms.language.terms import Real, node_of
from axioms.language.tree import Node, both, join, operands, rewrite, unbind, walk
from axioms.model.profiles import Exact
from axioms.model.setting import Setting
from axioms.solvers.smt import model_of, number_in
from axioms.tactics.interface import ObstacleError, prove
from axioms.tactics.rules.monotone import convexity, increasing
from axioms.tactics.rules.same_choices import same_choices
from axioms.tactics.steps import untried

SECONDS_IF_ABSTRACTED = 5.0
PRODUCTS_AND_BRANCHES: tuple[Operator, ...] = (*PRODUCTS, "where")
# Proposes values that may show a goal. It is not trusted: exact evaluation confirms them.
Guess = Callable[[WitnessChecker, Goal], Valuation | None]
Values = dict[Node, Any]


class RuleProver:
    def __init__(self, rule: Rule, setting: Setting, guess: Guess) -> None:
        self.unfolding, self.guess = Unfolding(rule, setting), guess
        self.about = f"an axiom for {rule.name}"
        self.settled = cache(self._settled)

    def meets(self, axiom: Axiom) -> bool:
        """The search's own opinion, which the kernel has not checked."""
        *defined, stated = RuleMeets(self.unfolding, SignedAxiom(axiom, True)).parts
        if defined and self._facts(defined[0]) is None:
            (failure,) = RuleMeets(self.unfolding, SignedAxiom(axiom, False)).parts
            if self._facts(failure) is None:
                raise UndecidedError(
                    f"{axiom.name} divides by zero at some profile: add a premise that the "
                    "divisor is not 0"
                )
            return False
        return self._facts(stated) is not None

    def theorem(self, signed: SignedAxiom) -> Theorem | None:
        """None if the rule does not meet the signed axiom."""
        if self.meets(signed.axiom) != signed.wanted:
            return None
        return prove(RuleMeets(self.unfolding, signed), self)

    def __call__(self, goal: RuleMeets) -> Fact:
        facts = tuple(x for each in goal.parts for x in self._facts(each) or ())
        return Step(str(goal.signed), (), goal.formula, facts, None)

    def _facts(self, node: Node) -> list[Fact] | None:
        """Those that give a closed, expanded formula, or None if it is false."""
        if node.operator == "or":
            return next((x for x in map(self._facts, node.arguments) if x is not None), None)
        if node.operator == "and":
            together = []
            for facts in map(self._facts, node.arguments):
                if facts is None:
                    return None
                together += facts
            return together
        existential = node.operator == "exists"
        fact, values = self.settled(node if existential else negate(node))
        return [fact] if (values is not None) == existential else None

    def solution(self, node: Node) -> Values | None:
        """Values that make an existential formula true."""
        return self.settled(node)[1]

    def _settled(self, node: Node) -> tuple[Fact, Values | None]:
        """The fact that an existential formula is true, with values, or that it is false."""
        numbers, statement = self.unfolding.opened("forall", negate(node))
        body, query = stripped("exists", node), self.unfolding.opened("exists", node)[1]
        branching, nonlinear = (any(map(x, walk(query))) for x in (_branches, _nonlinear))

        def denial(facts: Iterable[Fact]) -> Step:
            return Step(self.about, tuple(numbers), statement, tuple(facts), None)

        if (branching or nonlinear) and (cases := self._by_same_choices(body)):
            return denial(cases), None
        if (linear := _with_small_slopes(body, query)) and (found := self._model(linear)):
            return self._witnessed(node, found)
        # Z3 is slow to see that equal risks sort alike, unless it cannot look inside the sorting.
        if branching and _follows(fact := denial([]), PRODUCTS_AND_BRANCHES):
            return fact, None
        known = list(increasing(query))
        # In nonlinear arithmetic Z3 may wander for ever, even where 0s and 1s would do.
        if nonlinear:
            if _follows(fact := denial(known), PRODUCTS):
                return fact, None
            if guessed := self._guessed(node):
                return guessed
            if (convex := list(convexity(query))) and _follows(
                fact := denial(known + convex), PRODUCTS
            ):
                return fact, None
        (obligation,) = (fact := denial(known)).obligations()
        return self._witnessed(node, found) if (found := countermodel(obligation)) else (fact, None)

    def _by_same_choices(self, body: Node) -> list[Fact] | None:
        """That no case occurs, since each needs the rule to choose differently at two profiles."""
        arguments = {}
        for case in operands("or", body):
            if (argument := same_choices(case, self.unfolding)) is None:
                return None
            arguments[self.unfolding.sentence(negate(case))] = argument
        with suppress(ObstacleError):
            cited = (fact for argument in arguments.values() for fact in argument)
            no_case = untried(self.about, both(*arguments), cited)
            return [no_case.at()] if _follows(no_case.fact, ATOMS) else None
        return None

    def _model(self, query: Node) -> Callable[[Node], Exact] | None:
        translation = Translation()
        model = model_of(translation.assertions([query]), self.about)
        return None if model is None else lambda term: number_in(model, translation(term))

    def _guessed(self, node: Node) -> tuple[Fact, Values] | None:
        checker, goal = self.unfolding.checker, Goal(node, {}, True)
        if not (small := self.guess(checker, goal)):
            return None
        ones = ((1,) * checker.setting.m,) * checker.setting.n
        values: Values = {
            x: small.profiles.get(x.value.name, ones)
            if x.sort == "profile"
            else small.numbers.get(x.value.name, 1)
            for x in unknowns(node)
        }
        with suppress(InputError):  # beyond exact evaluation
            if (fact := Witnessed(self.unfolding, node, values)).holds:
                return fact, values
        return None

    def _witnessed(self, node: Node, number: Callable[[Node], Exact]) -> tuple[Fact, Values]:
        body, unfolding = stripped("exists", node), self.unfolding

        def value(each: Node) -> Any:
            if each.sort != "profile":
                return number(each)
            return tuple(tuple(number(x.node) for x in row) for row in unfolding.matrix(each))

        values = {each: value(each) for each in body.free}
        if not any(each.operator in ("forall", "exists") for each in walk(body)):
            if (fact := Witnessed(unfolding, node, values)).holds:
                return fact, values
        # Z3 must confirm what is said of all other numbers, so it must know what each term means.
        elif not any(map(_left_open, walk(sentence := unfolding.sentence(node)))):
            numbers = (number(each) for each in unbind("exists", sentence)[0])
            terms = tuple(node_of(int(x) if x.denominator == 1 else x) for x in numbers)
            cited = (Tautology(sentence, terms),) * bool(terms)
            return Step(self.about, (), sentence, cited, None), values
        raise UndecidedError(f"Z3's example for {unfolding.rule.name} does not replay exactly")


def _follows(step: Fact, abstracted: Collection[Operator]) -> bool:
    """By abstraction: with uninterpreted functions for these operations."""
    (obligation,) = step.obligations()
    with suppress(UndecidedError):
        return countermodel(obligation, SECONDS_IF_ABSTRACTED, abstracted) is None
    return False


def _slopes(node: Node) -> list[Node]:
    """The quantified numbers by which this node of an expanded formula multiplies."""
    factors = node.arguments if node.operator == "multiply" and _nonlinear(node) else ()
    return [each for each in factors if each.operator == "variable"]


def _with_small_slopes(body: Node, query: Node) -> Node | None:
    """A linear special case of the query, if slopes of 1 and 2 make one."""
    if not any(map(_slopes, walk(body))):
        return None
    slopes = dict.fromkeys(x for each in walk(body) for x in _slopes(each) if x in query.free)

    def linear(node: Node) -> Node | None:
        for slope, other in (node.arguments, node.arguments[::-1]) if _slopes(node) else ():
            if slope in slopes:
                return node_of(where(Real(slope) == 1, Real(other), 2 * Real(other)))
        return None

    small = (((Real(x) == 1) | (Real(x) == 2)).node for x in slopes)
    special = join("and", [rewrite(query, linear), *small])
    return special if slopes and not any(map(_nonlinear, walk(special))) else None


def _left_open(node: Node) -> bool:
    """Whether Z3 may give it a value that it does not have, as it does to x / 0."""
    if node.operator == "divide":
        return node.arguments[1].operator != "constant" or not node.arguments[1].value
    return node.operator in ("apply", "power")


def _nonlinear(node: Node) -> bool:
    if node.operator == "multiply":
        return all(each.free for each in node.arguments)
    return node.operator == "apply" or (node.operator == "divide" and bool(node.arguments[1].free))


def _branches(node: Node) -> bool:
    return node.operator == "where" and node.sort == "real"
