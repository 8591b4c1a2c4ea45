"""An impossibility's certificate as steps of a proof. Lean's theorem is about the axioms
themselves, so each clause is derived from its axiom, and each reduction lemma is proved on the
way."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from typing import Any

from axioms.evidence.tables import cell_label
from axioms.export.lean.lowering import NotExportedError
from axioms.kernel.facts import Assumption, Fact, Instantiation, Step
from axioms.kernel.impossibility import ImpossibleAt
from axioms.language.axiom import axiom
from axioms.language.electorates import profile_quantifiers
from axioms.language.logic import every, implies
from axioms.language.terms import Environment, Formula, Profile
from axioms.language.tree import FALSE, MEMBERS, Node, constant, denied, formula, unbind, variable
from axioms.library.classical import same_risks
from axioms.library.collective import ordinality
from axioms.library.consistency import nonempty_choice
from axioms.model.profiles import Risks, exact
from axioms.model.tables import Form
from axioms.reductions.entailed import entailed
from axioms.reductions.properties import arrow_independence
from axioms.tactics.reductions.properties import properties_of

MOST_INSTANCES = 1000
# The profile that stands for a variable's signs or risks, its menu, and whether it is by signs.
Cell = tuple[Node, Node, bool]


def require_few(certificate: Mapping[str, Any]) -> None:
    if len(certificate["instances"]) > MOST_INSTANCES:
        raise NotExportedError(f"its instances are past the limit of {MOST_INSTANCES:,}")


def contradiction(proposition: ImpossibleAt, certificate: Mapping[str, Any]) -> Fact:
    return Step(
        "the contradiction", (), FALSE, tuple(_Instances(proposition, certificate).facts()), None
    )


def _step(name: str, variables: Sequence[Node], statement: Node, *by: Fact) -> Fact:
    return Step(name, tuple(variables), statement, by, None)


def _turned(fact: Fact) -> Fact:
    """With its first variable last, so that the others can be given."""
    (first, *rest), body = unbind("forall", fact.formula)
    return _step(fact.name, [*rest, first], body, Instantiation(fact, (first, *rest)))


@axiom("a profile is its risks")
def _same_risks(s: Profile, r: Profile) -> Formula:
    same = every(Environment, lambda i: same_risks(r, i, s, i))
    return implies(same, r == s)


_SAME_RISKS = _step(_same_risks.name, *unbind("forall", _same_risks.formula))


class _Instances:
    def __init__(self, proposition: ImpossibleAt, certificate: Mapping[str, Any]) -> None:
        self.question, self.certificate = proposition.question, certificate
        self.setting = self.question.setting
        # By the names under which a certificate cites them.
        self.premises = {str(x): y for x, y in proposition.signed_axioms.items()}
        self.premises[nonempty_choice.name] = nonempty_choice
        self.profiles = [_risks(rows) for rows in certificate["profiles"]]
        self.shown, self.transfer = (
            cache(properties_of(proposition).conjectured),
            cache(self._transfer),
        )
        self.turned = cache(_turned)
        # What each variable says, and the cells that it speaks of.
        self.meanings: dict[int, Node] = {}
        self.cells: dict[int, list[Cell]] = {}
        for number, entry in enumerate(certificate["variables"], 1):
            if "all" in entry:
                self.meanings[number] = formula("and", *map(self._literal, entry["all"]))
                self.cells[number] = self._cells(entry["all"])
            else:
                self.cells[number] = [cell := self._cell(entry["from"].split(), entry["at"])]
                self.meanings[number] = _chosen(
                    self._value("hypothesis", entry["chosen"]), *cell[:2]
                )

    def facts(self) -> Iterator[Fact]:
        nonempty = Assumption(nonempty_choice, cited=False)
        r, h = variable("r", "profile"), variable("h", "hypothesis")
        alone = Node("set", "menu", [h])
        sole = _step(
            "a sole member is chosen",
            [r, h],
            _chosen(h, r, alone),
            Instantiation(nonempty, (r, alone)),
        )
        for place, each in enumerate(self.certificate["instances"], 1):
            axiom, cells = self.premises[each["axiom"]], self._cells(each["clause"])
            bound, body = unbind("forall", axiom.formula)
            values = tuple(self._value(x.sort, y) for x, y in zip(bound, each["at"], strict=True))
            by: list[Fact] = [Instantiation(Assumption(axiom, cited=False), values), sole]
            profiles = [x for x in values if x.sort == "profile"]
            kinds = set(profile_quantifiers(body, True))
            profiles += [constant(x, "profile") for x in self.profiles] * ("forall" in kinds)
            for r, (s, menu, signs) in product(dict.fromkeys(profiles), cells):
                same = signs and self._signs(r.value, menu) == self._signs(s.value, menu)
                if same and r is not s:
                    by.append(
                        Instantiation(self.shown(arrow_independence), (r, s, *menu.arguments))
                    )
            by += filter(None, map(self.transfer, cells if "exists" in kinds else ()))
            clause = FALSE
            for literal in reversed(each["clause"]):
                clause = formula("implies", self._literal(-literal), clause)
            yield _step(f"instance {place}, of {axiom.name}", [], clause, *by)

    def _literal(self, literal: int) -> Node:
        return self.meanings[literal] if literal > 0 else denied(self.meanings[-literal])

    def _cells(self, literals: Sequence[int]) -> list[Cell]:
        return list(dict.fromkeys(x for each in literals for x in self.cells[abs(each)]))

    def _value(self, sort: str, stored: Any) -> Node:
        if sort in MEMBERS:
            return Node("set", sort, [self._value(MEMBERS[sort], each) for each in stored])
        if sort == "real":
            return constant(exact(stored), sort)
        if sort == "hypothesis":
            return constant(self.setting.names.index(stored), sort)
        return constant(self.profiles[stored - 1] if sort == "profile" else stored - 1, sort)

    def _signs(self, risks: Risks, menu: Node) -> str:
        pair = frozenset(each.value for each in menu.arguments)
        return cell_label(Form.PAIRS, Form.PAIRS.cell(risks, pair))

    def _cell(self, members: list[str], at: str) -> Cell:
        menu = self._value("menu", members)
        if at.strip("<=>"):
            return constant(_risks([row.split() for row in at.split("|")]), "profile"), menu, False
        rows = {self._signs((row,), menu): row for row in reversed(self.setting.rows)}
        listed = (each for each in self.profiles if self._signs(each, menu) == at)
        return constant(next(listed, None) or tuple(rows[x] for x in at), "profile"), menu, True

    def _transfer(self, cell: Cell) -> Fact | None:
        """That any profile which looks like the cell's own has its choice."""
        s, menu, signs = cell
        if self.setting.domain.finite:
            return Instantiation(_SAME_RISKS, (s,))
        size = len(menu.arguments)
        fact = (
            arrow_independence if signs else entailed(self.question).on_menus_of(size, ordinality)
        )
        if not fact:  # the certificate cannot then have used it
            return None
        sorts = [each.sort for each in unbind("forall", fact.formula)[0]]
        menus = (menu,) if "menu" in sorts else menu.arguments if "hypothesis" in sorts else ()
        return Instantiation(self.turned(self.shown(fact)), (s, *menus))


def _risks(rows: Sequence[Sequence[str]]) -> Risks:
    return tuple(tuple(map(exact, row)) for row in rows)


def _chosen(h: Node, r: Node, menu: Node) -> Node:
    return formula("member", h, Node("choice", "hypotheses", [r, menu]))
