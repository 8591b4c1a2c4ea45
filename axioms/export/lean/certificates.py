"""An impossibility's certificate at one size, as a proof that Lean checks by computation.

Lean's theorem is about the axioms themselves. So each is read as a circuit (`readings.py`), which
must give the clauses that cite it, and each reduction lemma is proved on the way.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from axioms.engine.refutation.uses import Use
from axioms.engine.refutation.without_symmetry import uses_in
from axioms.evidence.certificates import read_profile
from axioms.evidence.derivation import Derivation, leading
from axioms.evidence.lemmas_used import LemmasUsed
from axioms.export.lean.choice_cases import by_cases_of_choices
from axioms.export.lean.clauses import COMPUTED, refutation
from axioms.export.lean.coding import Coding, choices_in
from axioms.export.lean.lowering import Lowering
from axioms.export.lean.menu_orders import WHOLE, Reduction, at_menu
from axioms.export.lean.printing import OPEN, Names, Printer, source
from axioms.export.lean.readings import CircuitReader, Uncovered
from axioms.export.lean.real_examples import examples, require_only_true
from axioms.export.lean.theorems import Computed
from axioms.kernel.facts import Assumption, Fact, Step
from axioms.kernel.impossibility import ImpossibleAt
from axioms.language.domains import in_domain, restricted
from axioms.language.electorates import profile_quantifiers
from axioms.language.evaluate import World
from axioms.language.question import SignedAxiom
from axioms.language.tree import FALSE, MEMBERS, Node, constant, unbind, variable, walk
from axioms.library.collective import ordinality
from axioms.library.consistency import nonempty_choice
from axioms.model.setting import Subset
from axioms.model.tables import Form
from axioms.reductions.entailed import entailed
from axioms.reductions.properties import arrow_independence
from axioms.tactics.reductions.properties import properties_of

NONEMPTY = SignedAxiom(nonempty_choice, True)
# Data must be computable, and a formula must be written as the statement has it.
COMPUTABLE = "section\nattribute [-instance] Classical.propDecidable"
CLASSICAL = "section\nattribute [local instance 2000] Classical.propDecidable"


def contradiction(proposition: ImpossibleAt, certificate: Mapping[str, Any]) -> Fact:
    """The certificate must rely on no symmetry."""
    proof = _Proof(proposition, by_cases_of_choices(proposition.question, certificate))
    text = "\n\n".join(proof.parts())
    return Computed("the contradiction", (), FALSE, proof.cited, None, text, proof.names.used)


class _Proof:
    def __init__(self, proposition: ImpossibleAt, certificate: Mapping[str, Any]) -> None:
        self.certificate, self.question = certificate, proposition.question
        self.setting = setting = proposition.question.setting
        self.names = Names(Lowering(setting))
        self.show, self.reader = Printer(self.names), CircuitReader(self.names, setting)
        self.uses = uses_in(self.question, certificate)
        self.profiles = [read_profile(each, setting) for each in certificate["profiles"]]
        self.allowed = LemmasUsed(self.question, certificate.get("shortcuts", {}))
        self.shown = cache(properties_of(proposition).conjectured)

        nonempty = Assumption(nonempty_choice, cited=False)
        confined = unbind("forall", restricted(nonempty.formula, setting))
        facts: dict[SignedAxiom, Fact] = {
            NONEMPTY: Step(nonempty.name, *confined, (nonempty,), None),
            **{x: Assumption(y, cited=False) for x, y in proposition.signed_axioms.items()},
        }
        self.axioms = {signed: facts[signed] for signed, _ in self.uses}
        self.places = {signed: place for place, signed in enumerate(self.axioms)}

        self.choices = choices_in(certificate, setting)
        menus = dict.fromkeys(menu for _, menu, _ in self.choices.values())
        self.reductions = {x: found for x in menus if (found := self._reduction(x))}
        read = {
            x: frozenset(range(setting.m)) if y.read is WHOLE else x
            for x, y in self.reductions.items()
        }
        tables = [*self.profiles, *(risks for _, _, risks in self.choices.values())]
        self.coding = Coding(setting, tables, read)
        self.cited = (nonempty, *self.axioms.values(), *(x.fact for x in self.reductions.values()))

    def _reduction(self, menu: Subset) -> Reduction | None:
        """None if there is none, or if the certificate can do without its proof."""
        kinds = (
            x for each in self.axioms for x in profile_quantifiers(each.axiom.formula, each.wanted)
        )
        # Only a profile that an axiom asks for is known by its orders alone.
        asks = "exists" in kinds
        if len(menu) == 2 and self.allowed.on(arrow_independence):
            signs = {Form.PAIRS.cell(each, menu) for each in self.profiles}
            if asks or len(signs) < len(self.profiles):
                return at_menu(self.shown(arrow_independence), menu, self.setting, by_signs=True)
        elif asks and self.allowed.on_menus_of(len(menu), ordinality):
            general = entailed(self.question).on_menus_of(len(menu), ordinality) or ordinality
            return at_menu(self.shown(general), menu, self.setting, by_signs=False)
        return None

    def parts(self) -> Iterator[str]:
        yield f"{COMPUTABLE}\nderiving instance DecidableEq for Environment, Hypothesis"
        yield f"namespace Check\nsection\n{source('circuits.lean')}\n{source('readings.lean')}end"
        yield from self._sizes()
        yield from self._domain()
        stated = [self.show(self.names.lower(each.formula), OPEN) for each in self.cited]
        fields = "".join(f"\n  a_{k} : {stated[1 + k]}" for k in self.places.values())
        yield f"{CLASSICAL}\nclass Given : Prop where\n  choices : Choices{fields}\nend"
        yield "section\nvariable [Given]"
        yield from map(self._reading, self.axioms)
        codes = {number: self.coding.choice(*each) for number, each in self.choices.items()}
        yield from refutation(self.certificate, codes, list(map(self._instance, self.uses)))
        yield f"end\n{CLASSICAL}\n{self._conclusion(stated)}\nend\nend Check\nend"

    def _sizes(self) -> Iterator[str]:
        for sort in ("environment", "hypothesis"):
            listed = ", ".join(map(self.show, self.names.lower.values(sort)))
            head = f"instance : Listed {self.names.type(sort)}"
            yield f"{head} := ⟨[{listed}], fun x => by cases x <;> decide⟩"
        coding, term = self.coding, self.reader.term
        pairs = (f"({term(x.menu).data}, {term(x.read).data})" for x in self.reductions.values())
        numbers = f"{coding.base}, {coding.shift}, {coding.denominator - 1}"
        yield f"instance : Coding := ⟨{numbers}, [{', '.join(pairs)}]⟩"
        if any(leading(each)[1].binds_profile for each in self.axioms):
            yield f"def profiles : List Nat := {list(map(coding.table, self.profiles))}"

    def _domain(self) -> Iterator[str]:
        r, domain = variable("r", "profile"), self.setting.domain
        inside = self.names.lower(in_domain(r, domain))
        data, proof = CircuitReader(self.names, self.setting, bound={r: 0}, depth=1).formula(inside)
        by_rows = "fun _ h _ => h" if domain.kind == "reals" else "fun _ h i _ => h i"
        yield f"def domain (t_0 : Table) : Reading := {data}"
        yield (
            f"{CLASSICAL}\ninstance : Domain := ⟨{self.show.function([r], inside)}⟩\n"
            f"theorem allows : Allows domain := ⟨fun v_0 t_0 h_0 => {proof}, {by_rows}⟩\nend"
        )
        if domain.finite:
            yield f"def grid : List Nat := {list(map(self.coding.digit, domain.values))}"
            yield (
                "theorem in_grid (r) (h : Domain.holds r) (i x) : OnGrid grid (r i x) :=\n"
                f"  {self._on_grid(unbind('forall', inside)[1])} (h i x)"
            )

    def _on_grid(self, cases: Node) -> str:
        if cases.operator == "or":
            return f"(OnGrid.either {' '.join(map(self._on_grid, cases.arguments))})"
        return f"(OnGrid.at {self.reader.term(cases.arguments[1]).proof} {COMPUTED})"

    def _reading(self, signed: SignedAxiom) -> str:
        """The circuit as a function of the leading variables, and that the axiom makes it hold."""
        place, (bound, body) = self.places[signed], leading(signed)
        require_only_true(body, signed.wanted)
        formula = self.axioms[signed].formula
        given = {x: f"x_{k}" for k, x in enumerate(unbind("forall", formula, len(bound))[0])}
        reader = CircuitReader(self.names, self.setting, given, self._uncovered(signed))
        read = reader.formula(self.names.lower(formula))
        binders = "".join(f" ({name} : {self._type(x.sort)})" for x, name in given.items())
        head = f"_{place} (numbers : List Rat){binders}"
        circuit = " ".join([f"m_{place} numbers", *given.values()])
        return (
            f"def m{head} : Reading := {read.data}\n{CLASSICAL}\n"
            f"theorem y{head} : ({circuit} true).holds Chosen :=\n"
            f"  Says.at Given.a_{place} ({circuit}) {read.proof}\nend"
        )

    def _uncovered(self, signed: SignedAxiom) -> Uncovered:
        """As the certificate checker covers them."""
        checker, found = Derivation(self.question, [], self.allowed).at(self.setting), {}
        for node in walk(leading(signed)[1]):
            if node.operator in ("forall", "exists") and node.arguments[0].sort == "profile":
                body = unbind(node.operator, node)[1]
                if self.setting.domain.finite or checker.shows_on_ranks(body):
                    found[node.arguments[0]] = checker.only_ordered(body)
        return found

    def _type(self, sort: str) -> str:
        if sort in MEMBERS:
            return f"{self._type(MEMBERS[sort])} → Bool"
        return {"profile": "Nat", "real": "Rat"}.get(sort) or self.names.type(sort)

    def _value(self, sort: str, value: Any) -> str:
        if sort in MEMBERS:
            return f"(members [{', '.join(self._value(MEMBERS[sort], x) for x in sorted(value))}])"
        if sort == "profile":
            return str(self.coding.table(value))
        return f"({value})" if sort == "real" else self.show(constant(value, sort))

    def _instance(self, use: Use) -> str:
        (signed, values), setting = use, self.setting
        bound, body = leading(signed)
        given = dict(zip(bound, values, strict=True))
        world = World(setting.n, range(setting.m), setting.collection, self.profiles)
        numbers = ", ".join(map(str, sorted(set(examples(body, given, world)))))
        at = (self._value(x.sort, value) for x, value in given.items())
        return " ".join([f"y_{self.places[signed]} [{numbers}]", *at])

    def _conclusion(self, stated: list[str]) -> str:
        """It takes a proof of each cited fact, in their order."""
        term, first = self.reader.term, 1 + len(self.axioms)
        reductions = "".join(
            f"⟨_, _, {term(each.menu).proof}, {term(each.read).proof}, h_{place}⟩, "
            for place, each in enumerate(self.reductions.values(), first)
        )
        reduces = f"⟨{reductions}True.intro⟩" if reductions else "True.intro"
        offered = "fun _ x => by cases x <;> simp +contextual [offered]"
        given = [
            f"⟨Nat.succ_pos _, h_0, {offered}, {reduces}⟩",
            *(f"h_{k}" for k in range(1, first)),
        ]
        taken = "".join(f"\n    (h_{place} : {each})" for place, each in enumerate(stated))
        proof = f"have : Given := ⟨{', '.join(given)}⟩\n  absurd"
        return f"theorem contradiction{taken} : False :=\n  {proof}"
