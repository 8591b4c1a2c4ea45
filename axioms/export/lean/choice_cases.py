"""A certificate in which a number that depends on choices is taken apart as Lean will take it.

The certificate checker goes through the sets that may be chosen. Lean goes through the cases of
each `where`, which gives other clauses, so those are derived from the same instances.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from axioms.engine.refutation.certify import from_uses
from axioms.engine.refutation.without_symmetry import uses_in
from axioms.evidence.certificates import read_profile
from axioms.evidence.derivation import Derivation
from axioms.evidence.lemmas_used import LemmasUsed
from axioms.export.lean.coding import choices_in
from axioms.export.lean.lowering import Lowering, equal, number
from axioms.export.lean.readings import conditions_in
from axioms.export.lean.unfolding import is_menu
from axioms.language.axiom import Axiom
from axioms.language.operators import COMPARISONS
from axioms.language.question import Question, SignedAxiom
from axioms.language.tree import FALSE, MEMBERS, TRUE, Node, rewrite
from axioms.library.consistency import nonempty_choice
from axioms.model.setting import Setting


def by_cases_of_choices(question: Question, certificate: Mapping[str, Any]) -> Mapping[str, Any]:
    setting, uses = question.setting, uses_in(question, certificate)

    def opened(axiom: Axiom) -> Axiom:
        return replace(axiom, formula=rewrite(axiom.formula, lambda x: _by_cases(x, setting)))

    cited = {x: SignedAxiom(opened(x.axiom), x.wanted) for x in dict.fromkeys(x for x, _ in uses)}
    if all(x.axiom.formula is y.axiom.formula for x, y in cited.items()):
        return certificate
    uses = [(cited[signed], values) for signed, values in uses]
    entries = dict.fromkeys(each[1:] for each in choices_in(certificate, setting).values())
    # The checker takes for granted there that something is chosen.
    uses += [(SignedAxiom(nonempty_choice, True), (risks, menu)) for menu, risks in entries]
    listed = [read_profile(each, setting) for each in certificate["profiles"]]
    profiles = list(dict.fromkeys([*listed, *(risks for _, risks in entries)]))
    wanted, negated = (tuple(map(opened, x)) for x in (question.axioms, question.negated))
    allowed = LemmasUsed(question, certificate.get("shortcuts", {}))
    asked = Question(wanted, negated, setting)
    return from_uses(asked, Derivation(asked, profiles, allowed), uses)


def _by_cases(node: Node, setting: Setting) -> Node | None:
    if node.operator not in COMPARISONS or node.arguments[0].sort in MEMBERS or not node.chooses:
        return None

    def plain(part: Node) -> Node | None:
        return is_menu(part.arguments[0], setting) if part.operator == "offered" else None

    def split(comparison: Node) -> Node:
        if not (test := next((x for x in conditions_in(comparison) if x.chooses), None)):
            return rewrite(comparison, _as_lean_divides)
        ways = (split(rewrite(comparison, {test: truth}.get)) for truth in (TRUE, FALSE))
        return Node("where", "formula", [rewrite(test, lambda x: _by_cases(x, setting)), *ways])

    return split(rewrite(Lowering(setting)(node), plain))


def _as_lean_divides(node: Node) -> Node | None:
    """One of the cases is that nothing is chosen, where a mean over the winners is 0 / 0."""
    if node.operator != "divide":
        return None
    top, bottom = (rewrite(each, _as_lean_divides) for each in node.arguments)
    quotient = node.with_arguments([top, bottom])
    return Node("where", "real", [equal(bottom, number(0)), number(0), quotient])
