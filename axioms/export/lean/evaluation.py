"""A certificate of universal axioms, as a Lean file in which each instance is simply worked out.

Its rule takes a table with any number of rows. So this serves for electorates that vary, which the
kernel's proofs cannot speak of.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import Any

from axioms.algorithms.clauses import Clause
from axioms.engine.refutation.uses import Use
from axioms.engine.refutation.without_symmetry import (
    entries_read,
    size_of,
    uses_in,
    without_symmetry,
)
from axioms.evidence.certificates import read_variables
from axioms.evidence.derivation import leading
from axioms.export.lean.document import PROOF_BEGINS
from axioms.export.lean.layout import declaration, prose
from axioms.export.lean.lowering import NotExportedError
from axioms.export.lean.preamble import sections
from axioms.export.lean.printing import OPEN, comment, source
from axioms.export.lean.table_printing import TablePrinter, as_stated, is_universal
from axioms.language.axiom import Axiom
from axioms.language.question import Question
from axioms.language.tree import MEMBERS, unbind
from axioms.library.consistency import nonempty_choice
from axioms.model.profiles import Risks, exact

MOST_INSTANCES = 2000
MOST_CASES = 20_000


def by_evaluation(question: Question, certificate: Mapping[str, Any]) -> str:
    if not _can_be_worked_out(question, certificate):
        raise NotExportedError(
            "where the electorate varies, the certificate must need no ordinal reduction, and only "
            "axioms about all profiles, with no quantifier over profiles or numbers inside"
        )
    certificate = without_symmetry(question, certificate)
    if len(certificate["instances"]) > MOST_INSTANCES:
        raise NotExportedError(f"its instances are past the limit of {MOST_INSTANCES:,}")
    file, title = _File(question), f"No rule has {question}"
    vocabulary = sections("tables.lean")
    parts = [
        prose("/-!", f"# {comment(title)}") + f"\n\n{source('preface.txt').strip()} -/",
        "set_option autoImplicit false\nset_option linter.all false\nnamespace Claim",
        f"abbrev Hypothesis := Fin {question.setting.m}",
        vocabulary["statement"],
        *file.statement(),
        PROOF_BEGINS,
        vocabulary["proof"],
        *file.proof(certificate),
        "end Claim\n\ntheorem verified : Claim.Statement := Claim.proof_0",
        "#print axioms verified",
    ]
    return "\n\n".join(parts) + "\n"


def _can_be_worked_out(question: Question, certificate: Mapping[str, Any]) -> bool:
    cited = {signed for signed, _ in uses_in(question, certificate)}
    by_signs = any(set(each.get("at", "")) & set("<=>") for each in certificate["variables"])
    return not by_signs and all(each.wanted and is_universal(each.axiom) for each in cited)


class _File:
    """A clause is written as: if each of its literals is false, then False."""

    def __init__(self, question: Question) -> None:
        self.question, self.setting = question, question.setting
        self.axioms = list(filter(is_universal, question.axioms))
        self.names: dict[Axiom, str] = {}
        for each in self.axioms:
            self.names[each] = TablePrinter(list(self.names.values())).free(each.name)
        self.show = TablePrinter(list(self.names.values()))
        self.tables: dict[Risks, str] = {}

    def statement(self) -> Iterator[str]:
        sizes = self.setting.sizes
        for each, name in self.names.items():
            stated = self.show(as_stated(each, self.setting), OPEN)
            body = f"∀ n, {sizes[0]} ≤ n → n ≤ {sizes[-1]} → {stated}"
            yield declaration(each.description, f"def {name} (A : Rule) : Prop", body)
        says = f"No rule has {self.question} at {self.question.scope}."
        if len(self.axioms) < len(self.question.signed_axioms):
            says += " The axioms that are not listed here are not needed."
        premises = "".join(f"{name} A → " for name in self.names.values())
        yield declaration(says, "def Statement : Prop", f"∀ A : Rule, proper A → {premises}False")

    def proof(self, certificate: Mapping[str, Any]) -> list[str]:
        variables = [self._variable(*each) for each in enumerate(certificate["variables"], 1)]
        defining = read_variables(certificate["variables"])[1]
        clauses: list[Clause] = [*defining, *(each["clause"] for each in certificate["instances"])]
        # For each clause, in the certificate's order, a term that proves it.
        proofs = list(_definitions(certificate["variables"]))
        instances = []
        for use, clause in zip(
            uses_in(self.question, certificate), clauses[len(defining) :], strict=True
        ):
            theorem, applied = self._instance(f"t_{len(proofs) + 1}", use, clause)
            instances.append(theorem)
            proofs.append(applied)
        for step in certificate["refutation"]:
            proofs.append(_by_propagation(step["clause"], step["by"], clauses))
            clauses.append(step["clause"])
        given = "".join(f" a_{place}" for place in range(len(self.axioms)))
        lines = [f"theorem proof_0 : Statement := fun A good{given} =>"]
        for place, (clause, term) in enumerate(zip(clauses, proofs, strict=True), 1):
            lines.append(f"  have k_{place} : {_clause(clause)} := {term}")
        tables = (f"def {y} : Table := {_listed(x)}" for x, y in self.tables.items())
        bodies = map(self._body, range(len(self.axioms)))
        whole = "\n".join([*lines, f"  k_{len(proofs)}"])
        return [*bodies, "\n".join(tables), "\n".join(variables), *instances, whole]

    def _body(self, place: int) -> str:
        bound, body = unbind("forall", as_stated(self.axioms[place], self.setting))
        binders, inner = self.show.binding(bound)
        head, names = f"(A : Rule) (n : Nat) {binders}", " ".join(map(inner, bound))
        name, sizes = self.names[self.axioms[place]], self.setting.sizes
        # Lean is slow to see this once the variables have values.
        same = f"∀ n, {sizes[0]} ≤ n → n ≤ {sizes[-1]} → ∀ {binders}, m_{place} A n {names}"
        return (
            f"def m_{place} {head} : Prop := {inner(body, OPEN)}\n"
            f"instance {head} : Decidable (m_{place} A n {names}) := by\n"
            f"  unfold m_{place}; infer_instance\n"
            f"theorem y_{place} {{A : Rule}} : {name} A → {same} := id"
        )

    def _table(self, risks: Risks) -> str:
        return self.tables.setdefault(risks, f"p_{len(self.tables) + 1}")

    def _value(self, sort: str, value: Any) -> str:
        if sort in MEMBERS:
            return f"(listed {sorted(value)})"
        return f"(rows {len(value)} {self._table(value)})" if sort == "profile" else f"({value})"

    def _variable(self, number: int, entry: Mapping[str, Any]) -> str:
        names = self.setting.names
        if "all" in entry:
            meaning = "".join(f"{_false(-each)} ∧ " for each in entry["all"]) + "True"
        else:
            risks = tuple(tuple(map(exact, row.split())) for row in entry["at"].split("|"))
            menu = self._value("menu", map(names.index, entry["from"].split()))
            meaning = (
                f"({names.index(entry['chosen'])} : Hypothesis) ∈ A {self._table(risks)} {menu}"
            )
        return (
            f"def v_{number} (A : Rule) : Prop := {meaning}\n"
            f"instance (A : Rule) : Decidable (v_{number} A) := by\n"
            f"  unfold v_{number}; infer_instance"
        )

    def _instance(self, name: str, use: Use, clause: Clause) -> tuple[str, str]:
        """A theorem that the instance gives the clause, and the term that applies it."""
        (signed, values), n = use, size_of(use, self.setting).n
        entries = entries_read(use, self.setting)
        if prod(2 ** len(menu) - 1 for menu, _ in entries) > MOST_CASES:
            raise NotExportedError(f"an instance of {signed} has more cases than {MOST_CASES:,}")
        keys = ", ".join(f"({self._table(x)}, {self._value('menu', menu)})" for menu, x in entries)

        def by_cases(claim: str) -> str:
            return f"by_cases_on (fun A => {claim}) [{keys}] (by with_unfolding_all eq_refl) good"

        head, stated = f"theorem {name} {{A : Rule}} (good : proper A)", _clause(clause)
        if signed.axiom is nonempty_choice:
            return f"{head} : {stated} :=\n  {by_cases(stated)}", f"{name} good"
        place, pairs = self.axioms.index(signed.axiom), zip(leading(signed)[0], values, strict=True)
        at = " ".join(self._value(bound.sort, value) for bound, value in pairs)
        # The literals come first, since they spare most cases the work on the axiom.
        claim = _clause(clause, f"m_{place} A {n} {at} → False")
        held = "".join(f" h_{k}" for k in range(len(clause)))
        instance = f"y_{place} a_{place} {n} (by decide) (by decide) {at}"
        return (
            f"{head} (a_{place} : {self.names[signed.axiom]} A) : {stated} :=\n"
            f"  {f'fun{held} => ' * bool(held)}({by_cases(claim)}){held} ({instance})",
            f"{name} good a_{place}",
        )


def _listed(risks: Risks) -> str:
    return "[" + ", ".join(f"[{', '.join(map(str, row))}]" for row in risks) + "]"


def _false(literal: int) -> str:
    return f"¬v_{literal} A" if literal > 0 else f"v_{-literal} A"


def _clause(clause: Clause, end: str = "False") -> str:
    return "".join(f"{_false(each)} → " for each in clause) + end


def _definitions(variables: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """A proof of each clause that `read_variables` gives."""
    for parts in (each["all"] for each in variables if "all" in each):
        for place, literal in enumerate(parts):
            part = f"h_0{'.2' * place}.1"
            yield f"fun h_0 h_1 => {f'h_1 {part}' if literal > 0 else f'{part} h_1'}"
        held = [f"h_{place + 1}" for place in range(len(parts))]
        yield f"fun {' '.join(['h_0', *held])} => h_0 ⟨{', '.join([*held, 'True.intro'])}⟩"


def _by_propagation(clause: Clause, hints: Sequence[int], known: Sequence[Clause]) -> str:
    """Each cited clause forces one literal, until one fails."""

    def denial(literal: int) -> str:
        return f"h_{literal}" if literal > 0 else f"n_{-literal}"

    false, text = set(clause), f"fun {' '.join(map(denial, clause))} => " * bool(clause)
    for hint in hints:
        applied = " ".join([f"k_{hint}", *map(denial, known[hint - 1])])
        if not (left := set(known[hint - 1]) - false):
            return text + applied
        forced = left.pop()
        proof = f"{'Classical.byContradiction ' * (forced > 0)}fun {denial(forced)} => {applied}"
        text += f"have {denial(-forced)} : {_false(-forced)} := ({proof}); "
        false.add(-forced)
    raise AssertionError("a certificate that was checked does not replay")
