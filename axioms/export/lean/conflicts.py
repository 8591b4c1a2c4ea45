"""Finding the comparisons in a model that cannot all hold, and saying why in Lean."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import combinations
from typing import Any

import z3

from axioms.algorithms.cores import minimal_conflict
from axioms.algorithms.polynomials import CONSTANT, ONE, Monomial, Polynomial, monomial
from axioms.export.lean import positivstellensatz
from axioms.export.lean.equations import Equalities
from axioms.export.lean.lowering import cast, kind, number, shape
from axioms.export.lean.positivstellensatz import Certificate, Signed, factors_of
from axioms.export.lean.printing import OPEN, Printer
from axioms.export.lean.propositional import Proved
from axioms.export.lean.situation import Situation
from axioms.language.operators import COMPARISONS
from axioms.language.polynomials import polynomial_of
from axioms.language.tree import FALSE, Node, denied, formula, walk
from axioms.solvers import smt

RING = {"add": "add", "subtract": "sub", "multiply": "mul"}
MOST_FACTORS, SECONDS_FOR_PRODUCTS = 6, 0.5
# A comparison, and whether it holds.
Held = tuple[Node, bool]


def comparisons(situation: Situation) -> list[Held]:
    """That two numbers differ is left out, since `trichotomy` then says which is less."""
    return [
        (atom, truth)
        for atom, truth in situation.atoms.items()
        if atom.operator in COMPARISONS and atom.arguments[0].sort == "real"
        if truth or atom.operator != "equal"
    ]


class Arithmetic:
    """To its solver each monomial is a variable of its own, so that all is linear."""

    def __init__(self) -> None:
        self.solver = z3.SimpleSolver()
        self.solver.set(ctrl_c=False)
        self.leaves: dict[Node, int] = {}
        self.polynomial, self.signed = cache(self._polynomial), cache(self._signed)
        self.selector, self.exact = cache(self._selector), cache(self._exact)
        self.unknown = cache(lambda each: z3.Real(f"m{factors_of(each)}"))
        self.satisfiable: set[frozenset[Held]] = set()

    def _polynomial(self, term: Node) -> Polynomial:
        leaves = self.leaves
        return polynomial_of(term, lambda x: Polynomial.of(leaves.setdefault(x, len(leaves))))

    def _signed(self, held: Held) -> Signed:
        atom, truth = held
        low, high = map(self.polynomial, atom.arguments[:: 1 if truth else -1])
        strict = (atom.operator == "less") == truth
        sign = "zero" if atom.operator == "equal" else "positive" if strict else "nonnegative"
        return Signed(sign, high - low)

    def _linear(self, polynomial: Polynomial) -> Any:
        terms = (x * self.unknown(each) if each else x for each, x in _z3(polynomial))
        return z3.Sum(z3.RealVal(0), *terms)

    def _selector(self, held: Held) -> Any:
        sign, polynomial = self.signed(held)
        selector = z3.FreshBool()
        self.solver.add(z3.Implies(selector, _has_sign(sign, self._linear(polynomial))))
        return selector

    def _exact(self, held: Held) -> Any:
        sign, polynomial = self.signed(held)
        terms = (
            z3.Product(x, *(self.unknown(monomial(k)) for k in factors_of(m)))
            for m, x in _z3(polynomial)
        )
        return _has_sign(sign, z3.Sum(z3.RealVal(0), *terms))

    def _holds(self, held: Sequence[Held]) -> bool:
        # Straight to the library: `Solver.check` spends longer on its arguments than Z3 does.
        selectors = (z3.Ast * len(held))(*(self.selector(each).ast for each in held))
        context, solver = self.solver.ctx.ref(), self.solver.solver
        answer = z3.Z3_solver_check_assumptions(context, solver, len(held), selectors)
        return bool(answer != z3.Z3_L_FALSE)

    def linear_conflicts(self, held: list[Held]) -> Iterator[Proved]:
        while not self._holds(held):
            selectors = {each.ast.value for each in self.solver.unsat_core()}
            core = [each for each in held if self.selector(each).ast.value in selectors]
            yield self._lemma(core, None)
            held = [each for each in held if each != core[-1]]

    def nonlinear_conflict(self, situation: Situation) -> Proved | list[Node] | None:
        """A lemma, or else the factors whose signs should be known before another try."""
        held = comparisons(situation)
        if all(self.signed(each).polynomial.is_linear for each in held):
            return None
        if frozenset(held) in self.satisfiable or not self._contradictory(held):
            self.satisfiable.add(frozenset(held))
            return None
        core = minimal_conflict(held, self._contradictory)
        products = (x for atom, _ in core for x in walk(atom) if x.operator == "multiply")
        factors = [y for x in products for y in x.arguments if y.free and y in situation.terms]
        signs = [x for x in held if x not in core and _is_sign(x[0], factors)]
        # The smallest conflict may need a square, where a larger one needs only the equations.
        attempts = [(core, MOST_FACTORS), *[(core + signs, MOST_FACTORS)] * bool(signs), (held, 1)]
        for tried, most_factors in attempts:
            if found := positivstellensatz.certificate(list(map(self.signed, tried)), most_factors):
                return self._lemma(tried, found)
        return factors

    def _contradictory(self, held: Sequence[Held]) -> bool:
        solver = z3.Tactic("qfnra-nlsat").solver()
        solver.add(*map(self.exact, held))
        return bool(smt.check(solver, SECONDS_FOR_PRODUCTS) == z3.unsat)

    def equal_arguments(self, situation: Situation, *, forced: bool) -> Iterator[Node]:
        """Equations between numbers that would make two applications equal: those that the
        comparisons force, or else all that one solution of them happens to meet."""
        held = comparisons(situation)
        self._holds(held)
        models = [self.solver.model()]

        @cache
        def unknown(model: int, each: Monomial) -> Fraction:
            value = models[model].eval(self.unknown(each), model_completion=True)
            return Fraction(value.as_fraction()) if each else Fraction(1)

        def value(term: Node, model: int = 0) -> object:
            if kind(term.sort) not in ("real", "integer"):
                return situation.class_of(term)
            return sum(x * unknown(model, m) for m, x in self.polynomial(cast(term)).terms.items())

        @cache
        def must_be_equal(x: Node, y: Node) -> bool:
            if any(value(x, k) != value(y, k) for k in range(len(models))):
                return False
            for order in (formula("less", x, y), formula("less", y, x)):
                if self._holds([*held, (order, True)]):
                    models.append(self.solver.model())
                    return False
            return True

        alike: dict[tuple[object, ...], dict[object, Node]] = defaultdict(dict)
        for node in situation.applications():
            head, terms = shape(node)
            scaled = node.operator == "multiply" and not all(each.free for each in terms)
            if node.operator != "where" and not scaled and (forced or node.operator != "multiply"):
                alike[head, *map(value, terms)].setdefault(situation.signature(node), node)
        for first, second in (
            x for nodes in alike.values() for x in combinations(nodes.values(), 2)
        ):
            sides = zip(shape(first)[1], shape(second)[1], strict=True)
            pairs = [(cast(x), cast(y)) for x, y in sides]
            pairs = [(x, y) for x, y in pairs if situation.class_of(x) is not situation.class_of(y)]
            if not forced or all(must_be_equal(x, y) for x, y in pairs):
                yield from (formula("equal", x, y) for x, y in pairs)

    def _lemma(self, held: list[Held], found: Certificate | None) -> Proved:
        if found:
            used = sorted({place for _, places in found for place in places})
            found = [(factor, tuple(map(used.index, places))) for factor, places in found]
            held = [held[place] for place in used]
        premises = tuple(atom if truth else denied(atom) for atom, truth in held)
        return Proved(premises, FALSE, partial(self._applied, held, found))

    def _applied(self, held: list[Held], found: Certificate | None, show: Printer) -> str:
        """The conflict is a theorem about any numbers, which all that have its form share."""
        proofs = {each: f"h_{place}" for place, each in enumerate(held)}
        stated = proofs if found else _without_chains(proofs)
        names = {x: f"v_{place}" for place, x in enumerate(_leaves(x for x, _ in stated))}
        general = Printer(show.names, abbreviate=names.get)
        premises = (general(atom if truth else denied(atom), OPEN) for atom, truth in stated)
        binders = f"({' '.join(names.values())} : Real) " * bool(names)
        statement, shared = f"{binders}: {' → '.join(premises)} → False", show.names.arithmetic
        if statement not in shared:
            proof = self._proof(list(stated), found or self._farkas(list(stated)), general)
            shared[statement] = f"arithmetic_{len(shared) + 1}", proof
        applied = " ".join([shared[statement][0], *map(show, names), *stated.values()])
        return f"fun {' '.join(proofs.values())} => {applied}"

    def _farkas(self, held: Sequence[Held]) -> Certificate:
        numbers: dict[Monomial, Monomial] = {CONSTANT: CONSTANT}
        linear = [
            Signed(
                sign,
                Polynomial(
                    {
                        numbers.setdefault(m, monomial(len(numbers))): x
                        for m, x in each.terms.items()
                    }
                ),
            )
            for sign, each in map(self.signed, held)
        ]
        found = positivstellensatz.certificate(linear, 1)
        assert found, "a linear contradiction has no certificate"
        return found

    def _proof(self, held: Sequence[Held], found: Certificate, show: Printer) -> str:
        """With full names and bare numerals, which Lean reads without a search."""
        terms, values = list(self.leaves), dict[Node, int]()

        def expression(term: Node) -> str:
            if term.operator in RING:
                return f"(Expr.{RING[term.operator]} {' '.join(map(expression, term.arguments))})"
            if term.operator == "constant":
                size = f"(Expr.num (Int.ofNat (nat_lit {abs(term.value)})))"
                return f"(Expr.neg {size})" if term.value < 0 else size
            return f"(Expr.var (nat_lit {values.setdefault(term, len(values))}))"

        def factor(polynomial: Polynomial) -> str:
            monomials = (
                [expression(number(int(x))), *(expression(terms[k]) for k in factors_of(each))]
                for each, x in polynomial.terms.items()
            )
            total = _joined("Expr.add", [_joined("Expr.mul", each) for each in monomials])
            return f"(Combination.factor {total})"

        def product(scale: Polynomial, places: Sequence[int]) -> str:
            given = [f"(Combination.given (nat_lit {each}))" for each in places]
            idle = given and scale.terms == ONE.terms
            return _joined("Combination.times", given if idle else [factor(scale), *given])

        def comparison(atom: Node, truth: bool) -> str:
            relation = {"less": "lt", "at_most": "le", "equal": "eq"}[atom.operator]
            left, right = map(expression, atom.arguments)
            return f"Comparison.mk Comparing.{'' if truth else 'not_'}{relation} {left} {right}"

        listed = ", ".join(comparison(*each) for each in held)
        total = _joined("Combination.plus", [product(*each) for each in found])
        table = _table([show(each) for each in values] or ["0"], 0)
        return f"conflict {table} [{listed}] {total} (by decide +kernel)"


def _leaves(nodes: Iterable[Node]) -> dict[Node, None]:
    """The largest terms within them that are no numeral, sum, difference or product."""
    found: dict[Node, None] = {}
    for each in nodes:
        if each.operator in (*RING, *COMPARISONS, "constant"):
            found |= _leaves(each.arguments)
        else:
            found[each] = None
    return found


def _without_chains(proofs: dict[Held, str]) -> dict[Held, str]:
    """Each with its proof. Long chains of equations would make each conflict one of a kind."""

    def is_link(atom: Node, truth: bool) -> bool:
        return (
            truth and atom.operator == "equal" and len(_leaves([atom]).keys() & atom.arguments) == 2
        )

    others = {each: proof for each, proof in proofs.items() if not is_link(*each)}
    equal = Equalities(atom for atom, truth in proofs if is_link(atom, truth))
    for leaf in _leaves([atom for atom, _ in others]):
        if (first := equal.first(leaf)) is not leaf:
            proof = equal.proof(leaf, first, lambda equation: proofs[equation, True])
            others[formula("equal", leaf, first), True] = proof
    return others


def _z3(polynomial: Polynomial) -> Iterator[tuple[Monomial, Any]]:
    return ((each, z3.RealVal(str(x))) for each, x in polynomial.terms.items())


def _has_sign(sign: str, term: Any) -> Any:
    return term == 0 if sign == "zero" else term > 0 if sign == "positive" else term >= 0


def _is_sign(atom: Node, factors: Sequence[Node]) -> bool:
    return number(0) in atom.arguments and any(each in factors for each in atom.arguments)


def _joined(constructor: str, parts: Sequence[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    halves = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    return f"({constructor} {' '.join(_joined(constructor, each) for each in halves)})"


def _table(values: Sequence[str], first: int) -> str:
    if not (half := len(values) // 2):
        return f"(.leaf {values[0]})"
    left, right = _table(values[:half], first), _table(values[half:], first + half)
    return f"(.branch (nat_lit {first + half}) {left} {right})"
