"""Lowered formulas as propositional variables, and lemmas about them as clauses."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from axioms.export.lean.lowering import Lowering, shape
from axioms.export.lean.printing import Printer
from axioms.export.lean.unfolding import closed_truth, unfolded
from axioms.language.tree import FALSE, MEMBERS, TRUE, Node, denied, substitute
from axioms.solvers.sat import PythonSat

CONNECTIVES = ("and", "or", "implies", "iff")
Proof = str | Callable[[Printer], str]


@dataclass(frozen=True, eq=False)
class Proved:
    """`proof` is a Lean term of the type `premise → ... → conclusion`."""

    premises: tuple[Node, ...]
    conclusion: Node
    proof: Proof
    # A rule of logic, which is applied where it is needed and not stated first.
    inline: bool = False
    # The quantified formula of which it is a case.
    case_of: Node | None = None

    def text(self, show: Printer) -> str:
        return self.proof if isinstance(self.proof, str) else self.proof(show)


def taking(premises: Sequence[Node]) -> str:
    """The start of a proof that calls its premises h_0, h_1, ..."""
    return f"fun {' '.join(f'h_{k}' for k in range(len(premises)))} => " if premises else ""


def every_value(sort: str, show: Printer) -> str:
    """The theorem that takes a property and its proof at each value of a sort of a fixed size."""
    if sort not in MEMBERS:
        return f"@{show.names.type(sort)}.rec"
    show.names.used.add(name := f"every_{MEMBERS[sort]}_0")
    return name


class Ground:
    """With `aside`, a quantifier over a sort of a fixed size is read as a list of its cases, and
    `aside` proves what holds by its constants alone, once for all steps. `goal` is not left to it.
    """

    def __init__(
        self, lower: Lowering, goal: Node, aside: Callable[[Node], str] | None = None
    ) -> None:
        self.lower, self.aside, self.by_cases = lower, aside, aside is not None
        while (goal := self.unfolded(goal)).operator == "not":
            goal = goal.arguments[0]
        self.goal = goal
        self.solver = PythonSat("glucose4")
        # The formula of each variable, from 1, and the literals of its parts if it has any.
        self.formulas: list[Node] = [TRUE]
        self.parts: dict[int, list[int]] = {}
        self.lemmas: list[Proved] = []
        self.clauses: list[list[int]] = []
        # The clauses that come into play with a term or a literal, and under None from the start.
        self.brought: dict[Hashable, list[list[int]]] = defaultdict(list)
        # The term that a quantifier yields, with the function of which it is a witness.
        self.witnesses: dict[Node, tuple[Node, Node]] = {}
        # The shapes of the quantified formulas of which the step itself gives cases.
        self.cited: set[object] = set()
        # How many guesses it took to reach each variable and term, and what is being added now.
        self.ages: dict[Node | int, int] = {}
        self.age = 0
        # The atoms whose meanings have been added.
        self.met: set[Node] = set()
        self._places: dict[Node, tuple[int, int]] = {}
        self._variables: dict[object, int] = {}

    def unfolded(self, node: Node) -> Node:
        return unfolded(node, self.lower.setting, self.by_cases)

    def values(self, sort: str) -> list[Node]:
        return self.lower.values(sort) if self.by_cases else []

    def literal(self, node: Node) -> int:
        variable, negations = self.place(node)
        return -variable if negations % 2 else variable

    def place(self, node: Node) -> tuple[int, int]:
        """The variable that the formula is, under this many negations."""
        if node not in self._places:
            plain = self.unfolded(node)
            if plain.operator == "not":
                variable, negations = self.place(plain.arguments[0])
                self._places[node] = variable, negations + 1
            else:
                self._places[node] = self._variable(plain), 0
        return self._places[node]

    def _variable(self, node: Node) -> int:
        setting, aside = self.lower.setting, self.aside
        if not (setting and aside) or node is self.goal or node.operator == "constant":
            return self._composed(node)
        if (truth := closed_truth(node, setting)) is None:
            return self._composed(node)
        if node not in self._variables:
            self._variables[node] = variable = len(self.formulas)
            self.formulas.append(node)
            self.parts[variable], self._places[node] = [], (variable, 0)
            fact = node if truth else denied(node)
            self.learn(Proved((), fact, lambda _: aside(fact), inline=True))
        return self._variables[node]

    def _composed(self, node: Node) -> int:
        connective = node.operator in CONNECTIVES
        key = (node.operator, *map(self.place, node.arguments)) if connective else shape(node)
        if key not in self._variables:
            self._variables[key] = variable = len(self.formulas)
            self.formulas.append(node)
            self.ages[variable] = self.age
            quantifier = node.operator in ("forall", "exists")
            values = self.values(node.arguments[0].sort) if quantifier else []
            cases = [substitute(node.arguments[1], {node.arguments[0]: x}) for x in values]
            parts = node.arguments if connective else cases
            if parts:
                self.parts[variable] = list(map(self.literal, parts))
            for each in _case_rules(node, values, cases) if cases else _rules(node):
                self.learn(each)
        return self._variables[key]

    def learn(self, lemma: Proved) -> list[int]:
        clause = [-self.literal(each) for each in lemma.premises]
        clause += [] if lemma.conclusion is FALSE else [self.literal(lemma.conclusion)]
        self.lemmas.append(lemma)
        self.clauses.append(clause)
        self.solver.add([clause])
        return clause

    def add(self, lemma: Proved, *, along_with: Hashable = None) -> None:
        """Learn the lemma, and have its own formulas looked into."""
        clause = self.learn(lemma)
        self.brought[along_with].append(clause)


def _rules(node: Node) -> Iterator[Proved]:
    """How the truth of a formula is tied to that of its parts."""
    parts = node.arguments
    rules: list[tuple[Sequence[Node], Node, str]] = []
    if node in (TRUE, FALSE):
        rules = [([], TRUE, "True.intro") if node is TRUE else ([FALSE], FALSE, "False.elim")]
    elif node.operator in CONNECTIVES:
        (a, b), (not_a, not_b) = parts, map(denied, parts)
        if node.operator == "and":
            rules = [([node], a, "And.left"), ([node], b, "And.right"), (parts, node, "And.intro")]
        elif node.operator == "or":
            rules = [([a], node, "Or.inl"), ([b], node, "Or.inr"), ([node, not_a], b, "otherwise")]
        elif node.operator == "implies":
            rules = [([node, a], b, "apply_to"), ([not_a], node, "vacuously")]
            rules.append(([b], node, "regardless"))
        else:
            rules = [([node, a], b, "Iff.mp"), ([node, b], a, "Iff.mpr")]
            rules += [(parts, node, "both_true"), ([not_a, not_b], node, "both_false")]
    for premises, conclusion, rule in rules:
        yield Proved(tuple(premises), conclusion, rule, inline=True)


def _case_rules(node: Node, values: Sequence[Node], cases: Sequence[Node]) -> Iterator[Proved]:
    bound, body = node.arguments
    universal, names = node.operator == "forall", " ".join(f"h_{k}" for k in range(len(cases)))

    def at(value: Node) -> Proof:
        if universal:
            return lambda show: f"fun h_0 => h_0 {show(value)}"
        return lambda show: f"fun h_0 => Exists.intro {show(value)} h_0"

    def by_cases(show: Printer) -> str:
        motive = show.function([bound], body if universal else denied(body))
        every = f"{every_value(bound.sort, show)} {motive}"
        return every if universal else f"fun {names} => none_of ({every} {names})"

    for value, case in zip(values, cases, strict=True):
        premise, conclusion = (node, case) if universal else (case, node)
        yield Proved((premise,), conclusion, at(value))
    if universal:
        yield Proved(tuple(cases), node, by_cases)
    else:
        yield Proved(tuple(map(denied, cases)), denied(node), by_cases)
