"""A contradiction among clauses as a Lean term: each lemma that it needs, then unit propagation."""

from collections.abc import Iterator, Sequence

from axioms.algorithms.clauses import hinted
from axioms.export.lean.inlining import Named, block
from axioms.export.lean.lowering import CAST
from axioms.export.lean.printing import OPEN, Names, Printer, Scope
from axioms.export.lean.propositional import CONNECTIVES, Ground, Proved
from axioms.language.tree import FALSE, Node
from axioms.solvers.sat import refutation

# The type of such a proof follows from those of its parts.
ELIMINATIONS = ("And.left ", "And.right ", "otherwise ", "apply_to ", "Iff.mp", "k_")


class Replay:
    """Terms are named t_, formulas p_, clauses k_, and what is known of a formula y_ or n_."""

    def __init__(self, ground: Ground, names: Names, scope: Scope) -> None:
        self.ground, self.lines = ground, list[Named]()
        self.show = Printer(names, scope, self._term)
        self.named: dict[Node | int, str] = {}
        self.stated: set[int] = set()
        # Literals that follow from the lemmas alone, and so are derived only once.
        self.settled: set[int] = set()

    def proof(self) -> list[str]:
        """The lines of a tactic block that proves False. Lean reads that faster than one term."""
        chains = hinted(self.ground.clauses, refutation(self.ground.clauses))
        self.clauses = dict(enumerate(self.ground.clauses)) | {k: x for k, (x, _) in chains.items()}
        for place, (clause, reasons) in chains.items():
            body = " ".join(self._propagation(clause, reasons))
            if not clause:
                return block(self.lines, body)
            taken = " ".join(f"({_evidence(-x)} : {self._literal(-x)})" for x in clause)
            self.lines.append(Named("have", f"k_{place}", "False", body, binders=taken))
        raise AssertionError("the refutation does not end in the empty clause")

    def _propagation(self, clause: Sequence[int], reasons: Sequence[int]) -> Iterator[str]:
        true = {-each for each in clause}
        for place in reasons:
            used = self.clauses[place]
            forced = next((x for x in used if -x not in true and -x not in self.settled), None)
            if forced in self.settled or forced in true:
                continue
            if forced is None:
                yield self._failure(place)
                return
            name, stated, proof = (
                _evidence(forced),
                self._literal(forced),
                self._forcing(place, forced),
            )
            if all(x == forced or -x in self.settled for x in used):
                self.settled.add(forced)
                self.lines.append(
                    Named("have", name, stated, proof, proof.startswith(ELIMINATIONS))
                )
            else:
                true.add(forced)
                yield f"have {name} : {stated} := {proof};"
        raise AssertionError("unit propagation does not reach a contradiction")

    def _forcing(self, place: int, forced: int) -> str:
        """A proof of one literal of a clause, where each other is known to be false."""
        lemmas = self.ground.lemmas
        concluded = lemmas[place].conclusion if place < len(lemmas) else FALSE
        once = self.clauses[place].count(forced) == 1
        if once and concluded is not FALSE and self.ground.place(concluded) == (forced, 0):
            return self._applied(place)
        return f"{'by_contra ' * (forced > 0)}fun {_evidence(-forced)} => {self._failure(place)}"

    def _failure(self, place: int) -> str:
        """A term of type False, where each literal of the clause is known to be false."""
        if place >= len(self.ground.lemmas):
            return " ".join([f"k_{place}", *(_evidence(-each) for each in self.clauses[place])])
        if (conclusion := self.ground.lemmas[place].conclusion) is FALSE:
            return self._applied(place)
        variable, negations = self.ground.place(conclusion)
        return f"{self._under(variable, negations + 1)} ({self._applied(place)})"

    def _applied(self, place: int) -> str:
        lemma = self.ground.lemmas[place]
        return " ".join([self._lemma(place, lemma), *map(self._known, lemma.premises)])

    def _known(self, node: Node) -> str:
        return self._under(*self.ground.place(node))

    def _under(self, variable: int, negations: int) -> str:
        term = _evidence(-variable if negations % 2 else variable)
        return "(not_not " * (negations // 2) + term + ")" * (negations // 2)

    def _lemma(self, place: int, lemma: Proved) -> str:
        if lemma.inline:
            return lemma.text(self.show)
        if place not in self.stated:
            self.stated.add(place)
            conclusion = "False" if lemma.conclusion is FALSE else self._formula(lemma.conclusion)
            statement = " → ".join([*map(self._formula, lemma.premises), conclusion])
            self.lines.append(Named("have", f"k_{place}", statement, lemma.text(self.show)))
        return f"k_{place}"

    def _formula(self, node: Node) -> str:
        variable, negations = self.ground.place(node)
        return "¬" * negations + self._literal(variable)

    def _literal(self, literal: int) -> str:
        if (variable := abs(literal)) not in self.named:
            node = self.ground.formulas[variable]
            if node.operator in CONNECTIVES and self.ground.parts[variable]:
                sign = dict(zip(CONNECTIVES, "∧∨→↔", strict=True))[node.operator]
                text = f" {sign} ".join(map(self._formula, node.arguments))
            else:
                text = self.show(node, OPEN)
            self.lines.append(Named("let", f"p_{variable}", "Prop", text, shows_type=True))
            self.named[variable] = f"p_{variable}"
        return "¬" * (literal < 0) + self.named[variable]

    def _term(self, node: Node) -> str | None:
        witness = self.ground.witnesses.get(node)
        if not witness and (node.sort == "formula" or not node.arguments):
            return None
        if node not in self.named:
            if witness:
                text = f"witness {self.show.function(witness[:1], witness[1])}"
            elif node.value is CAST:
                text = f"Int.cast {self.show.typed(node.arguments[0])}"
            else:
                text = self.show.phrase(node)[0]
            self.named[node] = f"t_{len(self.named)}"
            sort = self.show.names.type(node.sort)
            self.lines.append(Named("let", self.named[node], sort, text))
        return self.named[node]


def _evidence(literal: int) -> str:
    return f"y_{literal}" if literal > 0 else f"n_{-literal}"
