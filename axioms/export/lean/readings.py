"""A formula as a circuit that Lean computes, with the proof that the two agree.

Each text here mirrors a definition and a theorem of `readings.lean`. Variables of the formula are
named v_, the data that stand for them t_, and what is known of either h_.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from axioms.export.lean.lowering import NotExportedError
from axioms.export.lean.printing import Names, Printer
from axioms.export.lean.unfolding import unfolded
from axioms.language.domains import in_domain
from axioms.language.operators import COMPARISONS
from axioms.language.tree import FALSE, MEMBERS, TRUE, Node, bind, formula, variable
from axioms.language.words import words
from axioms.model.setting import Setting

CONNECTIVES = {"not": "negation", "or": "either", "iff": "equivalence"}
ARITHMETIC = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
# The relation between a term of each sort and its data.
RELATIONS = {"real": "Is", "environment": "Eq", "hypothesis": "Eq"}
# Each profile that may need a cover, with the hypotheses whose order is read, or none if all are.
Uncovered = Mapping[Node, Sequence[Node]]


class Read(NamedTuple):
    """Lean text for some data, and for the proof that ties them to a term or a formula."""

    data: str
    proof: str


def _applied(data: str, proof: str, *parts: Read) -> Read:
    return Read(
        f"({' '.join([data, *(each.data for each in parts)])})",
        f"({' '.join([proof, *(each.proof for each in parts)])})",
    )


def conditions_in(term: Node) -> Iterator[Node]:
    """Those of each `where` among its terms, the inner ones first."""
    for each in term.arguments:
        if each.sort != "formula" or each.operator in COMPARISONS:
            yield from conditions_in(each)
    if term.operator == "where":
        yield term.arguments[0]


def _profiles_valued(term: Node) -> Iterator[Node]:
    """Those whose risks it needs, outside its conditions."""
    for each in (x for x in term.arguments if x.sort != "formula"):
        yield from [each] if each.sort == "profile" else _profiles_valued(each)


@dataclass(frozen=True)
class CircuitReader:
    """Reads lowered formulas. Whatever is bound on the way down gives a new reader."""

    names: Names
    setting: Setting
    # For each leading variable, the one value at which it is read.
    given: Mapping[Node, str] = field(default_factory=dict)
    uncovered: Uncovered = field(default_factory=dict)
    # The number in the names of each bound variable, and of each condition whose case is known.
    bound: Mapping[Node, int] = field(default_factory=dict)
    # The proof that each profile lies in the domain.
    allowed: Mapping[Node, str] = field(default_factory=dict)
    depth: int = 0

    def formula(self, node: Node) -> Read:
        if covered := self._covered(node):
            return covered
        if node in self.bound:  # a condition whose case is known, within another
            return Read(f"(known t_{self.bound[node]})", f"(Says.known h_{self.bound[node]})")
        node = unfolded(node, self.setting, True)
        name, arguments = node.operator, node.arguments
        if node in (TRUE, FALSE):
            truth = str(node is TRUE).lower()
            return Read(f"(known {truth})", f"Says.{truth}_")
        if name in CONNECTIVES:
            word = CONNECTIVES[name]
            return _applied(word, f"Says.{word}", *map(self.formula, arguments))
        if name in ("and", "implies"):
            word = "both" if name == "and" else "implication"
            known = f"h_{self.depth}"
            inner = replace(self._knowing(arguments[0], known), depth=self.depth + 1)
            data, proof = inner.formula(arguments[1])
            second = Read(data, f"fun {known} => {proof}")
            return _applied(word, f"Says.{word}", self.formula(arguments[0]), second)
        if name in ("forall", "exists"):
            return self._quantified(node)
        if condition := next((x for x in conditions_in(node) if x not in self.bound), None):
            return self._by_cases(condition, node)
        return self._atom(node)

    def _binding(self, node: Node) -> "CircuitReader":
        return replace(self, bound={**self.bound, node: self.depth}, depth=self.depth + 1)

    def _knowing(self, guard: Node, proof: str) -> "CircuitReader":
        if guard.operator == "and":
            left, right = guard.arguments
            inner = self._knowing(left, f"(And.left {proof})")
            return inner._knowing(right, f"(And.right {proof})")
        profiles = (x for x in guard.free if x.sort == "profile")
        found = {x: proof for x in profiles if self._in_domain(x) is guard}
        return replace(self, allowed={**self.allowed, **found})

    def _in_domain(self, profile: Node) -> Node:
        return self.names.lower(in_domain(profile, self.setting.domain))

    def _is_allowed(self, profile: Node) -> str | None:
        return "True.intro" if self._in_domain(profile) is TRUE else self.allowed.get(profile)

    def _quantified(self, node: Node) -> Read:
        bound, body = node.arguments
        if bound.sort in MEMBERS:
            every = f"(sets {self.names.type(MEMBERS[bound.sort])})"
            listed, cover, range_ = every, f"(some {every})", "sets"
        elif bound.sort == "profile":
            listed, cover, range_ = "profiles", "(some [blank])", "profiles"
        elif bound.sort == "real":
            listed, cover, range_ = "numbers", "none", "numbers"
        elif bound.sort in RELATIONS:
            every = f"(all (α := {self.names.type(bound.sort)}))"
            listed, cover, range_ = every, f"(some {every})", "members"
        else:
            raise NotExportedError(f"the values of `{words(bound)}` cannot be listed")
        listed = f"[{self.given[bound]}]" if bound in self.given else listed
        listed = f"(List.map table {listed})" if bound.sort == "profile" else listed
        word, k = "every" if node.operator == "forall" else "some_", self.depth
        data, proof = self._binding(bound).formula(body)
        return Read(
            f"({word} {listed} {cover} fun t_{k} => {data})",
            f"(Says.{word} Range.{range_} fun v_{k} t_{k} h_{k} => {proof})",
        )

    def _covered(self, node: Node) -> Read | None:
        """As soon as it can be, a profile of which nothing is known is taken case by case."""
        for profile, named in self.uncovered.items():
            allowed = self._is_allowed(profile)
            if not (allowed and self.bound.keys() >= {profile, *named}):
                continue
            if self.setting.domain.finite:
                way = Read("on_grid domain grid", "Says.on_grid allows in_grid")
            else:
                read = Node("set", "hypotheses", named) if named else Node("whole", "hypotheses")
                way = Read(f"by_orders domain {self.term(read).data}", "Says.by_orders allows")
            rest = {x: own for x, own in self.uncovered.items() if x is not profile}
            (data, proof), k = replace(self, uncovered=rest).formula(node), self.bound[profile]
            return Read(
                f"({way.data} t_{k} fun t_{k} => {data})",
                f"({way.proof} h_{k} {allowed} fun t_{k} h_{k} => {proof})",
            )
        return None

    def _by_cases(self, condition: Node, node: Node) -> Read:
        scope = {x: f"v_{k}" for x, k in self.bound.items() if x.operator == "variable"}
        stated, test = Printer(self.names, scope)(condition), self.formula(condition)
        (data, proof), k = self._binding(condition).formula(node), self.depth
        return Read(
            f"(cases {test.data} fun t_{k} => {data})",
            f"(Says.cases {stated} {test.proof} fun t_{k} h_{k} => {proof})",
        )

    def _atom(self, node: Node) -> Read:
        left, right = node.arguments
        if node.operator == "member" and right.operator == "choice":
            profile, menu = right.arguments
            h, r, H = map(self.term, (left, profile, menu))
            r = Read(r.data, f"{r.proof} {self._is_allowed(profile)}")
            return _applied("chosen", "Says.chosen Given.choices", h, r, H)
        if node.operator == "member":
            x, members = self.term(left), self.term(right)
            proof = f"(Says.member {x.proof} {members.proof})"
            return Read(f"(known ({members.data} {x.data}))", proof)
        if left.sort in MEMBERS:
            inside = formula("subset", left, right), formula("subset", right, left)
            data, proof = self.formula(formula("and", *inside))
            return Read(data, f"(Says.same Proof.set_equal {proof})")
        if left.sort == "profile":
            at = variable("i", "environment"), variable("h", "hypothesis")
            same = formula("equal", *(Node("risk", "real", [x, *at]) for x in (left, right)))
            data, proof = self.formula(bind("forall", at, same))
            return Read(data, f"(Says.same Proof.profile_equal {proof})")
        if left.sort == "real":
            return self._comparison(node)
        x, y = self.term(left), self.term(right)
        return Read(
            f"(known (decide ({x.data} = {y.data})))", f"(Says.identical {x.proof} {y.proof})"
        )

    def _comparison(self, node: Node) -> Read:
        """Risks are compared by their digits, and within one row no value need be known."""
        left, right = node.arguments
        tables = dict.fromkeys(self.term(x).data for x in _profiles_valued(node))
        tests = {f"exact_{each}": f"{each}.exact" for each in tables}
        x, y = self.term(left), self.term(right)
        if left.operator == right.operator == "risk":
            (r, i, f), (s, j, g) = (map(self.term, each.arguments) for each in (left, right))
            one, other = (
                f"({t.data}.digit {k.data} {h.data}" for t, k, h in ((r, i, f), (s, j, g))
            )
            if (r, i) == (s, j):
                tests = {"read": f"({r.data}.read {f.data} && {r.data}.read {g.data})"}
                compared = f"Compared.in_row {r.proof} read {i.proof} {f.proof} {g.proof}"
                one, other = f"{one})", f"{other})"
            else:
                compared = f"Compared.digits {x.proof} {y.proof}"
                one, other = f"{one} % Coding.base)", f"{other} % Coding.base)"
            less, greater = f"Nat.blt {one} {other}", f"Nat.blt {other} {one}"
        else:
            compared = f"Compared.numbers {x.proof} {y.proof}"
            less, greater = f"decide ({x.data} < {y.data})", f"decide ({y.data} < {x.data})"
        word, truth = {
            "less": ("below", less),
            "at_most": ("at_most", f"!{greater}"),
            "equal": ("equal", f"!{less} && !{greater}"),
        }[node.operator]
        data, proof = f"(known ({truth}))", f"(Says.{word} ({compared}))"
        for name, test in tests.items():
            data, proof = f"(provided {test} {data})", f"(Says.provided fun {name} => {proof})"
        return Read(data, proof)

    def term(self, node: Node) -> Read:
        name, arguments = node.operator, node.arguments
        if name == "variable":
            return Read(f"t_{self.bound[node]}", f"h_{self.bound[node]}")
        if name == "constant" and node.sort == "real":
            size = Read(f"(({abs(node.value)} : Nat) : Rat)", f"(Is.number {abs(node.value)})")
            return _applied("Neg.neg", "Is.negative", size) if node.value < 0 else size
        if name == "constant" and node.sort in RELATIONS:
            return Read(Printer(self.names)(node), "rfl")
        if name in ARITHMETIC and node.sort == "real":
            x, y = map(self.term, arguments)
            return Read(
                f"({x.data} {ARITHMETIC[name]} {y.data})", f"(Is.{name} {x.proof} {y.proof})"
            )
        if name == "risk":
            r, i, h = map(self.term, arguments)
            return _applied(
                "Table.risk", "Is.risk", Read(r.data, f"{r.proof} exact_{r.data}"), i, h
            )
        if name == "where" and node.sort in RELATIONS:
            case = Read(f"t_{self.bound[arguments[0]]}", f"h_{self.bound[arguments[0]]}")
            parts = map(self.term, arguments[1:])
            return _applied("cond", f"where_ {RELATIONS[node.sort]}", case, *parts)
        if name == "whole":
            return Read(f"(fun _ : {self.names.type(MEMBERS[node.sort])} => true)", "Has.whole")
        if name in ("union", "difference"):
            return _applied(name, f"Has.{name}", *map(self.term, arguments))
        if name == "set":
            members = list(map(self.term, arguments))
            proof = f"(Has.single {members[-1].proof})" if members else "Has.empty"
            for each in reversed(members[:-1]):
                proof = f"(Has.insert {each.proof} {proof})"
            sort = self.names.type(MEMBERS[node.sort])
            return Read(f"(members (α := {sort}) [{', '.join(x.data for x in members)}])", proof)
        raise NotExportedError(f"Lean cannot work out `{words(node)}`. Use --certificate instead")
