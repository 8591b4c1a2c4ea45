"""Chains of equations, each as one equation with its proof."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from axioms.language.tree import Node


class Equalities:
    """The classes of terms that some equations make equal."""

    def __init__(self, equations: Iterable[Node]) -> None:
        self.classes: dict[Node, Node] = {}
        self._links: dict[Node, list[tuple[Node, Node]]] = defaultdict(list)
        for equation in equations:
            left, right = equation.arguments
            self._links[left].append((right, equation))
            self._links[right].append((left, equation))
        # For each term, the next on its way to the first of its class, and the equation between.
        self._towards: dict[Node, tuple[Node, Node]] = {}

    def first(self, term: Node) -> Node:
        """Of its class, the term that was asked about first."""
        if term not in self.classes:
            self.classes[term], reached = term, [term]
            for each in reached:
                for other, equation in self._links[each]:
                    if other not in self.classes:
                        self.classes[other], self._towards[other] = term, (each, equation)
                        reached.append(other)
        return self.classes[term]

    def _way(self, term: Node) -> list[tuple[Node, Node]]:
        """The equations from a term to the first of its class, each with the side it starts at."""
        steps = []
        while term in self._towards:
            steps.append((term, self._towards[term][1]))
            term = self._towards[term][0]
        return steps

    def proof(self, left: Node, right: Node, cited: Callable[[Node], str]) -> str:
        """That two terms of one class are equal. `cited` names the proof of an equation."""
        up, down = self._way(left), self._way(right)
        while up and down and up[-1] == down[-1]:
            up.pop(), down.pop()
        proofs = []
        for side, steps in enumerate([up, down[::-1]]):
            for start, equation in steps:
                name = cited(equation)
                proofs.append(name if equation.arguments[side] is start else f"(Eq.symm {name})")
        proof = proofs.pop() if proofs else "rfl"
        for each in reversed(proofs):
            proof = f"(Eq.trans {each} {proof})"
        return proof
