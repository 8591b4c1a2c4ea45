"""Guesses at what a proof needs next: a quantifier's case, a witness, a step of a recursion."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import combinations, islice, product

from axioms.export.lean import recursions
from axioms.export.lean.lowering import CAST, Lowering, kind, number, shape
from axioms.export.lean.printing import Printer
from axioms.export.lean.propositional import Ground, Proved, taking
from axioms.export.lean.situation import Situation
from axioms.language.tree import (
    MEMBERS,
    TRUE,
    Node,
    constant,
    denied,
    formula,
    substitute,
    variable,
)

MOST_CASES_WEIGHED = 4000
# What it takes to give a formula a truth value: nothing, new atoms, new terms, or it has the other.
KNOWN, NEW_ATOM, NEW_TERM, NEVER = 0, 1, 2, 1000
# A witness is all gain, and the cost of a case is counted only so far.
FREE, DEAR = -1, 4
# A case is less likely to be wanted if the step cites others, or if it speaks of no witness.
CITED, NO_SKOLEM_TERM = 4, 3


@dataclass(frozen=True)
class Guess:
    # The age of what it brings in.
    age: int
    cost: int
    make: Callable[[], None]


def instance(node: Node, terms: Sequence[Node], lower: Lowering, source: str = "") -> Proved:
    """A "for all" gives the case of these terms, and the case gives a "for some".

    With `source`, a proof of the "for all", that is no premise of the lemma.
    """
    universal, body, guards = node.operator == "forall", node, list[Node]()
    parts: list[Node | str] = []
    for term in terms:
        bound = body.arguments[0]
        body = substitute(body.arguments[1], {bound: term})
        parts.append(term)
        if lower.guard(bound.sort, term):
            guard, body = body.arguments
            parts.append(f"h_{len(guards)}")
            guards.append(guard)
    premises = (*guards, *([] if source else [node if universal else body]))
    last = source or f"h_{len(guards)}"

    def proof(show: Printer) -> str:
        given = [each if isinstance(each, str) else show(each) for each in parts]
        case = " ".join([last, *given]) if universal else f"⟨{', '.join([*given, last])}⟩"
        return taking(premises) + (case if given else last)

    lemma = Proved(premises, body if universal else node, proof, case_of=node)
    return curried(lemma) if universal else lemma


def curried(lemma: Proved) -> Proved:
    """With the "if"s of its conclusion among its premises, which saves a step at each use."""
    premises, conclusion = lemma.premises, lemma.conclusion
    while conclusion.operator == "implies":
        premises, conclusion = (*premises, conclusion.arguments[0]), conclusion.arguments[1]
    return replace(lemma, premises=premises, conclusion=conclusion)


def _add_witness(ground: Ground, node: Node) -> None:
    bound, body = node.arguments
    universal, witness = node.operator == "forall", variable("c", kind(bound.sort))
    ground.witnesses[witness] = bound, denied(body) if universal else body
    case = substitute(body, {bound: witness})

    def proof(show: Printer) -> str:
        # By its name, or Lean would compare the whole definition at each place where it stands.
        return f"(witness_{'fails' if universal else 'holds'} {show(witness)} rfl :)"

    lemma = Proved((case,), node, proof) if universal else Proved((node,), case, proof)
    ground.add(lemma, along_with=ground.literal(denied(node) if universal else node))


class Guesses:
    """`made` holds the guesses of earlier rounds, by the formula or term that they were for."""

    def __init__(self, situation: Situation, made: dict[Node, list[tuple[Node, ...]]]) -> None:
        self.situation, self.ground, self.made = situation, situation.ground, made
        self.work = 0
        self.truths = {situation.signature(x): truth for x, truth in situation.atoms.items()}
        self.values = {situation.signature(x): situation.class_of(x) for x in situation.terms}
        # The oldest term of each class, by sort.
        self.candidates: dict[str, dict[Node, Node]] = defaultdict(dict)
        for term in sorted(situation.terms, key=lambda x: (situation.ages[x], len(x.arguments))):
            self.candidates[kind(term.sort)].setdefault(situation.class_of(term), term)

    def __iter__(self) -> Iterator[Guess]:
        situation, ground = self.situation, self.ground
        for node, truth in situation.atoms.items():
            if node.operator in ("forall", "exists"):
                age = situation.ages[abs(ground.literal(node))]
                if truth == (node.operator == "forall"):
                    yield from self._instances(node, age)
                elif () not in self.made[node]:
                    yield self._guess(node, (), age, FREE, partial(_add_witness, ground, node))
        for term in situation.terms:
            if not self.made[term] and (lemma := recursions.one_step_back(term, ground.lower)):
                add = partial(ground.add, lemma, along_with=term)
                yield self._guess(term, (), situation.ages[term] + 3, NEW_TERM, add)
        yield from self._equal_sets()

    def _guess(
        self, subject: Node, terms: tuple[Node, ...], age: int, cost: int, add: Callable[[], None]
    ) -> Guess:
        def make() -> None:
            self.made[subject].append(terms)
            add()

        return Guess(age, cost, make)

    def _instances(self, node: Node, age: int) -> Iterator[Guess]:
        situation, lower, universal = self.situation, self.ground.lower, node.operator == "forall"
        variables, guards, body = [], [], node
        while body.operator == node.operator:
            bound, body = body.arguments
            variables.append(bound)
            if lower.guard(bound.sort, bound):
                guard, body = body.arguments
                guards.append(guard)

        def classes(terms: Sequence[Node]) -> tuple[Node, ...]:
            return tuple(map(self._class, terms))

        def add(terms: Sequence[Node]) -> None:
            literal = self.ground.literal(node if universal else denied(node))
            self.ground.add(instance(node, terms, lower), along_with=literal)

        done = set(map(classes, self.made[node]))
        cited = shape(node) in self.ground.cited
        most = max(3, int(MOST_CASES_WEIGHED ** (1 / len(variables))))
        ranges = [self._range(each.sort) for each in variables]
        if len(variables) > 1:
            ranges = [each[: most * 2] for each in ranges]
        for terms in islice(product(*ranges), 4 * MOST_CASES_WEIGHED):
            if (key := classes(terms)) not in done:
                values = dict(zip(variables, key, strict=True))
                self.work += 1
                cost = self._cost(body, values, not universal)
                if cost < NEVER:
                    cost += sum(self._cost(each, values, True) for each in guards)
                if cost < NEVER:
                    oldest = 1 + max(age, *(situation.ages.get(each, 0) for each in terms))
                    if cost > KNOWN:
                        idle = self.ground.witnesses.keys().isdisjoint(terms)
                        cost += CITED * cited + NO_SKOLEM_TERM * idle
                    yield self._guess(node, terms, oldest, cost, partial(add, terms))

    def _class(self, term: Node) -> Node:
        return self.situation.class_of(term) if term in self.situation.terms else term

    def _range(self, sort: str) -> list[Node]:
        terms = self.ground.values(sort) or self.candidates[kind(sort)].values()
        units = [x for x in map(number, (0, 1)) if sort == "real" and x not in self.situation.terms]
        return [*terms, *units] or [any_value(sort)]

    def _value(self, term: Node, values: dict[Node, Node]) -> Node | None:
        """The class that the term would be in, if the model has it."""
        if term in values or term.value is CAST:
            return values.get(term) or self._value(term.arguments[0], values)
        head, terms = shape(term)
        parts = [self._value(each, values) for each in terms]
        return self.values.get((head, *filter(None, parts))) if all(parts) else None

    def _cost(self, node: Node, values: dict[Node, Node], truth: bool) -> int:
        node = self.ground.unfolded(node)
        name, arguments = node.operator, node.arguments
        if name == "not":
            return self._cost(arguments[0], values, not truth)
        if name in ("and", "or", "implies"):
            first = self._cost(arguments[0], values, truth != (name == "implies"))
            both = (name == "and") == truth
            if first == (NEVER if both else KNOWN):
                return first
            return (_both if both else min)(first, self._cost(arguments[1], values, truth))
        if name == "iff":
            left, right = ([self._cost(x, values, t) for t in (False, True)] for x in arguments)
            return min(_both(left[t], right[t == truth]) for t in (False, True))
        if name in ("forall", "exists") and (cases := self.ground.values(arguments[0].sort)):
            inner = ({**values, arguments[0]: self._class(each)} for each in cases)
            costs = (self._cost(arguments[1], each, truth) for each in inner)
            return reduce(_both, costs) if (name == "forall") == truth else min(costs)
        head, terms = shape(node)
        parts = [self._value(each, values) for each in terms]
        if not all(parts):
            return NEW_TERM
        known = self.truths.get((head, *filter(None, parts)))
        if known is None and name in ("less", "at_most"):
            opposite = formula("at_most" if name == "less" else "less", *head.arguments)
            known = self.truths.get((opposite, *filter(None, parts[::-1])))
            known = None if known is None else not known
        if name == "constant" or (name == "equal" and parts[0] is parts[1]):
            known = node.value is not False
        elif name == "equal" and terms[0].sort not in ("real", *MEMBERS):
            known = False
        return NEW_ATOM if known is None else KNOWN if known == truth else NEVER

    def _equal_sets(self) -> Iterator[Guess]:
        """Where two applications differ only in sets, ask whether those have the same members."""
        situation = self.situation
        alike: dict[tuple[object, ...], dict[tuple[Node, ...], Node]] = defaultdict(dict)
        for node in situation.applications():
            if node.operator not in ("member", "union", "difference"):
                signature = situation.signature(node)
                key = (x.sort in MEMBERS or x for x in signature[1:])
                alike[signature[0], *key].setdefault(signature, node)
        pairs = {
            (x, y): None
            for nodes in alike.values()
            for first, second in combinations(nodes.values(), 2)
            for x, y in zip(shape(first)[1], shape(second)[1], strict=True)
            if situation.class_of(x) is not situation.class_of(y)
        }
        for x, y in pairs:
            equation = formula("equal", x, y)
            if self.made[equation] or self.made[formula("equal", y, x)]:
                continue
            cost = 2 * DEAR
            if x.operator == y.operator == "set":
                members = ({situation.class_of(h) for h in each.arguments} for each in (x, y))
                cost = KNOWN if next(members) == next(members) else NEVER
            if cost < NEVER:
                ask = Proved((equation,), equation, "id")
                age = max(situation.ages[x], situation.ages[y])
                yield self._guess(
                    equation, (), age, cost, partial(self.ground.add, ask, along_with=x)
                )


def _both(first: int, second: int) -> int:
    return NEVER if NEVER in (first, second) else min(first + second, DEAR)


def any_value(sort: str) -> Node:
    """Something of the sort, which meets its guard if the sizes are arbitrary."""
    if kind(sort) in ("integer", "real"):
        return constant(0, kind(sort))
    if sort in MEMBERS:
        return Node("set", kind(sort), [any_value(MEMBERS[sort])])
    return TRUE if sort == "formula" else constant(None, sort)
