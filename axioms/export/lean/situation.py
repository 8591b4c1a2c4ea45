"""The part of a SAT solver's model that matters, and the terms that it makes equal."""

from collections.abc import Iterator

from axioms.export.lean import meanings
from axioms.export.lean.equations import Equalities
from axioms.export.lean.lowering import CAST, cast, equal, kind, placeholder, shape
from axioms.export.lean.printing import Printer
from axioms.export.lean.propositional import Ground, Proved, taking
from axioms.language.tree import Node, formula, substitute

# Linear arithmetic knows these to be functions, so they need no lemma that says so.
LINEAR = ("add", "subtract", "less", "at_most", "equal")


def _is_a_tally(term: Node) -> bool:
    """Such as "1 if i prefers f, else 0"."""
    return term.operator == "where" and all(x.operator == "constant" for x in term.arguments[1:])


class Situation:
    """Unless `in_full`, it leaves out what the terms of a count come to."""

    def __init__(self, ground: Ground, model: set[int], *, in_full: bool) -> None:
        self.in_full, self.left_out = in_full, False
        self.ground, self.ages, self.model = ground, ground.ages, model
        self.atoms: dict[Node, bool] = {}
        self.terms: dict[Node, None] = {}
        self._seen: set[int] = set()
        self._waiting = list(reversed(ground.brought[None]))
        while self._waiting:
            true = [each for each in self._waiting.pop() if each in model]
            if true and self._seen.isdisjoint(true):
                self._look_into(true[0])
        self.equal = Equalities(
            x for x, true in self.atoms.items() if true and x.operator == "equal"
        )
        for term in self.terms:  # the oldest of a class comes first
            self.class_of(term)

    def _look_into(self, literal: int) -> None:
        if literal in self._seen:
            return
        self._seen.add(literal)
        ground, variable, truth = self.ground, abs(literal), literal > 0
        node = ground.formulas[variable]
        if (parts := ground.parts.get(variable)) == []:  # it is true or false by its constants
            return
        if parts:
            if node.operator == "implies":
                parts = [-parts[0], parts[1]]
            true = [each if each in self.model else -each for each in parts]
            if node.operator != "iff" and (node.operator in ("and", "forall")) != truth:
                enough = [x for x, part in zip(true, parts, strict=True) if (x == part) == truth]
                true = [next((x for x in enough if x in self._seen), enough[0])]
            for each in true:
                self._look_into(each)
            return
        self.atoms[node] = truth
        if node not in ground.met:
            ground.met.add(node)
            ground.age = self.ages[variable]
            for lemma in (*meanings.of_atom(node), *meanings.as_written_out(node, ground)):
                ground.add(lemma, along_with=node)
        self._waiting += ground.brought[node] + ground.brought[literal]
        for term in shape(node)[1]:
            self._meet(term, self.ages[variable])

    def _meet(self, term: Node, age: int) -> None:
        if term in self.terms:
            return
        self.terms[term] = None
        meaning = ("value", term) if _is_a_tally(term) else term
        if term not in self.ages:
            self.ages[term] = self.ground.age = age
            for lemma in meanings.of_term(term, self.ground):
                self.ground.add(lemma, along_with=meaning)
        self._waiting += self.ground.brought[term]
        if meaning is not term:
            self._waiting += self.ground.brought[meaning] * self.in_full
            self.left_out = not self.in_full
        for each in (*shape(term)[1], cast(term)):
            self._meet(each, age)

    def class_of(self, term: Node) -> Node:
        return self.equal.first(cast(term))

    def signature(self, node: Node) -> tuple[Node, ...]:
        head, terms = shape(node)
        return (head, *map(self.class_of, terms))

    def applications(self) -> Iterator[Node]:
        """The atoms and terms that are functions of their arguments, and not known to be."""
        for node in (*self.atoms, *self.terms):
            if node.arguments and node.operator not in LINEAR and node.value is not CAST:
                yield node

    def congruences(self) -> Iterator[tuple[Proved, Node | None]]:
        """Lemmas on equality that the model breaks, each with the term that it belongs to."""
        for atom, truth in self.atoms.items():
            if atom.operator == "equal" and not truth:
                left, right = atom.arguments
                if self.class_of(left) is self.class_of(right):
                    yield self._transitivity(atom), None
        named: dict[Node, Node] = {}
        for term in (x for x in self.terms if x.operator == "constant" and x.value is not None):
            if term.sort in ("environment", "hypothesis"):
                other = named.setdefault(self.class_of(term), term)
                if other is not term:
                    yield self._transitivity(formula("equal", other, term)), term
        first: dict[tuple[Node, ...], Node] = {}
        for node in self.applications():
            other = first.setdefault(self.signature(node), node)
            if node.sort != "formula" and self.class_of(node) is not self.class_of(other):
                yield self._congruence(other, node), node
            elif node.sort == "formula" and self.atoms[node] != self.atoms[other]:
                yield (
                    self._congruence(*((node, other) if self.atoms[node] else (other, node))),
                    None,
                )

    def _why_equal(self, left: Node, right: Node, premises: list[Node]) -> str:
        def cited(equation: Node) -> str:
            premises.append(equation)
            return f"h_{len(premises) - 1}"

        proof = self.equal.proof(cast(left), cast(right), cited)
        return f"(cast_injective {proof})" if kind(left.sort) == "integer" else proof

    def _transitivity(self, equation: Node) -> Proved:
        premises: list[Node] = []
        proof = self._why_equal(equation.arguments[0], equation.arguments[1], premises)
        return Proved(tuple(premises), equation, taking(premises) + proof)

    def _congruence(self, first: Node, second: Node) -> Proved:
        (head, left), right = shape(first), shape(second)[1]
        premises: list[Node] = []
        differing, same, reasons = [], {}, []
        for place, (x, y) in enumerate(zip(left, right, strict=True)):
            hole = placeholder("a", place, kind(x.sort))
            if x is y:
                same[hole] = x
            else:
                differing.append(hole)
                reasons.append(self._why_equal(x, y, premises))
        is_formula = first.sort == "formula"
        premises += [first] * is_formula

        def proof(show: Printer) -> str:
            term = "rfl"
            if reasons:
                function = show.function(differing, cast(substitute(head, same)))
                term = f"congrArg {function} {reasons[0]}"
            for each in reasons[1:]:
                term = f"congr ({term}) {each}"
            term = f"Eq.mp ({term}) h_{len(premises) - 1}" if is_formula else term
            # The colon has Lean find the term's type first, and compare it afterwards.
            return f"{taking(premises)}({term} :)" if reasons else "rfl"

        return Proved(tuple(premises), second if is_formula else equal(first, second), proof)
