"""The facts of a proof as Lean theorems."""

from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass
from functools import cache

from axioms.export.lean.guesses import any_value, curried, instance
from axioms.export.lean.lowering import NotExportedError, integer
from axioms.export.lean.printing import OPEN, Names, Printer, comment
from axioms.export.lean.propositional import Ground, Proved
from axioms.export.lean.prover import Search
from axioms.export.lean.replay import Replay
from axioms.kernel import facts
from axioms.kernel.at_size import AtSize
from axioms.kernel.facts import Fact
from axioms.language.axiom import Axiom
from axioms.language.tree import (
    FALSE,
    Node,
    bind,
    constant,
    formula,
    substitute,
    unbind,
    up_to_renaming,
    walk,
)

# Lean needs most of a minute and of a GiB for each million.
MOST_CHARACTERS = 12_000_000


@dataclass(frozen=True, eq=False, repr=False)
class Computed(facts.Step):
    """A step that Lean works out. `text` ends in `Check.contradiction`, which takes the parents."""

    text: str
    vocabulary: Set[str]


def _is_listed(node: Node) -> bool:
    return node.operator == "constant" and node.sort in ("hypothesis", "environment")


class Steps:
    """Each theorem takes the premises that it rests on, which are named a_0, a_1, ..."""

    def __init__(self, names: Names, premises: Sequence[Axiom]) -> None:
        self.names, self.lower = names, names.lower
        self.premises = [each.formula for each in premises]
        self.places = {up_to_renaming(each): place for place, each in enumerate(self.premises)}
        self.theorems: list[str] = []
        self.size = 0
        # So that a lemma is proved once, and not again with its variables renamed.
        self.stated: dict[Hashable, str] = {}
        self.aside = cache(self._aside)
        # The Lean term that proves each fact, and the places of the premises in it.
        self.proofs: dict[Fact, tuple[str, frozenset[int]]] = {}

    def add(self, fact: Fact) -> None:
        """Its parents must have been added."""
        needs = frozenset[int]().union(*(self.proofs[each][1] for each in fact.parents))
        try:
            match fact:
                case facts.Assumption():
                    place = self.places[up_to_renaming(fact.formula)]
                    self.proofs[fact] = f"a_{place}", frozenset({place})
                case facts.Citation():
                    self.proofs[fact] = self.proofs[fact.theorem]
                case facts.Instantiation() | facts.Tautology():
                    self.proofs[fact] = "", needs  # they are made where they are cited
                case AtSize():
                    written = fact.formula.free, self.lower(fact.formula), fact.parents
                    title = f"{fact.name}, written out"
                    self.proofs[fact] = self._proved(title, *written, needs, by_cases=True), needs
                case Computed():
                    # Outside the claim's namespace, no name of the user's hides one of Lean's.
                    self.theorems.append(f"end Claim\n\n{fact.text}\n\nnamespace Claim")
                    self.names.used |= fact.vocabulary
                    taken = " ".join(self.proofs[each][0] for each in fact.parents)
                    self.proofs[fact] = f"(Check.contradiction {taken})", needs
                case facts.Induction():
                    self.proofs[fact] = self._induction(fact, needs), needs
                case facts.Step() | facts.Identity():
                    goal = fact.formula
                    for _ in fact.variables:
                        goal = goal.arguments[1]
                    parts = fact.name, fact.variables, self.lower(goal), fact.parents
                    self.proofs[fact] = self._proved(*parts, needs), needs
                case _:
                    raise NotExportedError("a rule is used that has no counterpart in Lean")
        except RecursionError:
            raise NotExportedError(f'the step "{fact.name}" is nested too deeply') from None
        except NotExportedError as error:
            raise NotExportedError(f'in the step "{fact.name}", {error}') from None

    def under(self, premises: Sequence[Axiom], fact: Fact) -> str:
        """A proof that these premises give the fact."""
        taken = "".join(f" a_{self.places[up_to_renaming(each.formula)]}" for each in premises)
        return f"fun{taken} => " * bool(premises) + self.proofs[fact][0]

    def _aside(self, closed: Node) -> str:
        return self._proved("by its constants alone", (), closed, (), frozenset(), by_cases=True)

    def _theorem(self, title: str, statement: Node, lines: list[str], needs: frozenset[int]) -> str:
        show, name = Printer(self.names), f"step_{len(self.theorems) + 1}"
        taken = (f" (a_{k} : {show(self.lower(self.premises[k]), OPEN)})" for k in sorted(needs))
        head = f"theorem {name}{''.join(taken)} :\n    {show(statement, OPEN)} :="
        self.theorems.append("\n  ".join([f"/-- {comment(title)} -/\n{head}", *lines]))
        self.size += len(self.theorems[-1])
        if self.size > MOST_CHARACTERS:
            raise NotExportedError(f"the proof passes the limit of {MOST_CHARACTERS:,} characters")
        return "(" + " ".join([name, *(f"a_{k}" for k in sorted(needs))]) + ")"

    def _introduced(self, variables: Sequence[Node]) -> dict[Node, str]:
        """Names for the variables and for their guards, in the order that Lean takes them."""
        named: dict[Node, str] = {}
        for each in variables:
            named[each] = f"v_{len(named)}"
            if guard := self.lower.guard(each.sort, each):
                named[guard] = f"v_{len(named)}"
        return named

    def _proved(
        self,
        title: str,
        variables: Sequence[Node],
        goal: Node,
        cited: Sequence[Fact],
        needs: frozenset[int],
        *,
        by_cases: bool = False,
    ) -> str:
        statement = self.lower.bound("forall", variables, goal)
        sorts = tuple(each.sort for each in walk(statement) if each.operator == "constant")
        if (key := (up_to_renaming(statement), sorts, needs)) in self.stated:
            return self.stated[key]
        named = self._introduced(variables)
        given = [Proved((goal,), FALSE, "goal_0")]
        given += [Proved((), each, named[each]) for each in named if each not in variables]
        given += [self._given(each, variables) for each in dict.fromkeys(cited)]
        # At a fixed size, a step that speaks of nothing in particular is mostly true at any size.
        by_cases = by_cases or goal is FALSE or any(map(_is_listed, walk(goal)))
        ways = [*[None] * (not by_cases), self.aside] if self.lower.setting else [None]
        grounds = (Ground(self.lower, goal, each) for each in ways)
        if not (ground := next((each for each in grounds if Search(each).refutes(given)), None)):
            raise NotExportedError(
                "no proof by single inferences was found: split it, or cite the cases that it needs"
            )
        lines = Replay(ground, self.names, {each: named[each] for each in variables}).proof()
        opening = f"fun {' '.join(named.values())} => " * bool(named) + "by_contra fun goal_0 => by"
        self.stated[key] = self._theorem(title, statement, [opening, *lines], needs)
        return self.stated[key]

    def _given(self, fact: Fact, variables: Sequence[Node]) -> Proved:
        terms: tuple[Node, ...] = ()
        while isinstance(fact, facts.Instantiation | facts.Citation):
            terms = getattr(fact, "terms", ()) + terms
            (fact,) = fact.parents
        general = fact.formula
        if isinstance(fact, AtSize):  # its theorem is for all values of its free variables
            general, terms = bind("forall", general.free, general), general.free + terms
        if by_logic := isinstance(fact, facts.Tautology):
            general, terms = fact.quantified, fact.terms
        # A step holds whatever the variables are that only its citations mention.
        free = (x for each in (general, *terms) for x in each.free)
        others = {each: any_value(each.sort) for each in free if each not in variables}
        pairs = zip(terms, unbind(general.operator, general)[0] if terms else (), strict=False)
        lowered = [substitute(self.lower.at_sort(term, x.sort), others) for term, x in pairs]
        general, source = substitute(self.lower(general), others), self.proofs[fact][0]
        if not (terms or by_logic):
            return curried(Proved((), general, source))
        return instance(general, lowered, self.lower, source)

    def _induction(self, fact: facts.Induction, needs: frozenset[int]) -> str:
        on, statement = fact.on, self.lower(fact.statement)
        others = [each for each in fact.variables if each not in (on, fact.adding)]
        if fact.adding:
            rule, stepping = "coalition_induction", [on, fact.adding]
            first = Node("set", "coalition")
            following = Node("union", "coalition", [on, Node("set", "coalition", [fact.adding])])
        else:
            rule, stepping = "natural_induction", [on]
            first, following = constant(0, "integer"), integer("add", on, 1)
        self.names.used |= {rule, self.names.type(on.sort)}
        start = substitute(statement, {on: first})
        base = self._proved(f"{fact.name} (base)", others, start, fact.base, needs)
        onward = formula("implies", statement, substitute(statement, {on: following}))
        step = self._proved(f"{fact.name} (step)", [*others, *stepping], onward, fact.by, needs)
        named = self._introduced(fact.variables)

        def given(variables: Sequence[Node]) -> str:
            return " ".join(named[each] for each in self._introduced(variables))

        motive = Printer(self.names, named).function([on], statement)
        at = given(others)
        whole = f"{rule} {motive} ({base} {at}) ({step} {at}) {given([on])}"
        lines = [f"fun {' '.join(named.values())} =>", whole]
        return self._theorem(fact.name, self.lower(fact.formula), lines, needs)
