"""The signed axioms of a question as kernel facts, sorted by what an argument can do with them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from axioms.errors import RejectedError, UndecidedError
from axioms.kernel.definedness import has_value
from axioms.kernel.facts import Fact
from axioms.kernel.impossibility import ImpossibleFrom
from axioms.kernel.obligations import require_value
from axioms.language.axiom import Axiom
from axioms.language.tree import TRUE, Node, bind, both, denied, unbind
from axioms.library.collective import ordinality
from axioms.library.consistency import nonempty_choice
from axioms.reductions.properties import arrow_independence
from axioms.tactics.by_hand import assume
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.shapes import Conjunct, conjuncts_of, require_statable
from axioms.tactics.reductions.properties import properties_of
from axioms.tactics.steps import lemma


class Premises:
    def __init__(self, proposition: ImpossibleFrom) -> None:
        self.setting, self.properties = proposition.question.setting, properties_of(proposition)
        self.reads_full_menu = any(x.axiom.reads_full_menu for x in proposition.signed_axioms)
        self.nonempty = assume(nonempty_choice)
        bound, body = unbind("forall", nonempty_choice.formula)
        self.universal = [Conjunct(nonempty_choice.name, bound, (), body, fact=self.nonempty)]
        self.existential: list[Conjunct] = []
        # Parts that speak of named witnesses, with the facts that there are such witnesses.
        self.named: list[Conjunct] = []
        self.witnesses: list[Fact] = []
        self.assumed: list[Fact] = []
        # For each signed axiom that no argument here can use, why not.
        self.refused: dict[str, str] = {}
        for signed, axiom in proposition.signed_axioms.items():
            stated = signed.axiom.formula
            try:
                require_statable(str(signed), stated)
                _require_value(str(signed), axiom, proposition.signed_axioms.values())
                self.assumed.append(assume(axiom))
                parts = conjuncts_of(str(signed), stated if signed.wanted else denied(stated))
                self._add(parts, self.assumed[-1])
            except ObstacleError as obstacle:
                self.refused[str(signed)] = str(obstacle)

    def _add(self, parts: list[Conjunct], assumed: Fact) -> None:
        if named := [each for each in parts if each.named]:
            bound = list(dict.fromkeys(x for each in named for x in each.named))
            statement = bind("exists", bound, both(*(x.statement(self.setting) for x in named)))
            self.witnesses.append(self._restated(statement, assumed))
            self.named += named
        for part in parts:
            if not part.named:
                fact = self._restated(part.statement(self.setting), assumed)
                (self.existential if part.some else self.universal).append(replace(part, fact=fact))

    @staticmethod
    def _restated(statement: Node, assumed: Fact) -> Fact:
        if statement is assumed.formula:
            return assumed
        bound, body = unbind("forall", statement)
        return lemma(f"{assumed.name}, restated", body, [assumed], last=bound).fact

    def _entailed(self, wanted: Axiom) -> Conjunct | None:
        bound, body = unbind("forall", wanted.formula)
        with suppress(ObstacleError):
            return Conjunct(wanted.name, bound, (), body, fact=self.properties.fact(wanted))
        return None

    @cached_property
    def signs(self) -> Conjunct | None:
        return self._entailed(arrow_independence)

    @cached_property
    def orders(self) -> Conjunct | None:
        return self._entailed(ordinality)


def _require_value(name: str, axiom: Axiom, others: Iterable[Axiom]) -> None:
    """The kernel would refuse the finished proof for this, in its own terms."""
    plain = [each.formula for each in others if has_value(each.formula) is TRUE]
    try:
        require_value(name, axiom.formula, plain)
    except (RejectedError, UndecidedError):
        raise ObstacleError(
            f"a proof for all sizes cannot rule out that {name} divides by zero or has a negative "
            "exponent. Try multiplying through, so that it compares totals and not means"
        ) from None
