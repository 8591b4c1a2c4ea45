"""A finite lemma: a statement about the choices at the tables of some induced rules.

A SAT solver finds the few instances of the axioms that it needs. The kernel step cites just those.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from axioms.kernel.facts import Fact
from axioms.language.tree import Node, both, denied, given
from axioms.model.profiles import Risks
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.axiom_cases import AxiomCase, cases, is_weakened
from axioms.tactics.lifting.cores import Refuter
from axioms.tactics.lifting.full_menu import universal_parts
from axioms.tactics.lifting.induced_rules import InducedRule
from axioms.tactics.lifting.links import Refinement, TableChoice, place_of, same_places
from axioms.tactics.lifting.shapes import Conjunct
from axioms.tactics.lifting.templates import Rows, at_tables, atoms_of, choices_in, instances
from axioms.tactics.steps import GeneralFact, lemma

MOST_INSTANCES = 250_000


def strict_rows(induced: InducedRule) -> Rows:
    """Rows without ties, except that a group known to be tied keeps all of them."""
    every = induced.setting.rows
    strict = tuple(row for row in every if len(set(row)) == len(row)) or every
    return tuple(every if group.order == (0, 0) else strict for group in induced.groups)


def all_rows(induced: InducedRule) -> Rows:
    return (induced.setting.rows,) * len(induced.groups)


class _AtTables(NamedTuple):
    induced: InducedRule
    case: AxiomCase
    tables: tuple[Risks, ...]

    @property
    def choices(self) -> list[TableChoice]:
        at = dict(zip(self.case.profiles, self.tables, strict=True))
        return [(self.induced, at[r], menu) for _, r, menu, _ in choices_in(self.case.template)]

    def cite(self) -> Fact:
        return self.case.at(self.induced, self.tables)


@dataclass
class FiniteLemma:
    name: str
    induced_rules: Sequence[InducedRule]
    # Coarser induced rules, each with the group of it that holds each group of the induced rules
    # above.
    coarser: dict[InducedRule, tuple[int, ...]] = field(default_factory=dict)
    # The group or name that each named witness is.
    named: Mapping[Node, int] = field(default_factory=dict)
    # Facts whose premises are in the induced rules' setup, with their conclusions.
    known: list[tuple[Fact, Node]] = field(default_factory=list)
    lost: set[tuple[InducedRule, Conjunct]] = field(default_factory=set)
    # The instances to choose from, if a search has found them. Otherwise all are listed.
    found: Sequence[tuple[AxiomCase, tuple[Risks, ...]]] = ()

    def prove(self, premise: Node, conclusion: Node, *, thorough: bool = True) -> GeneralFact:
        """Under the induced rules' setup, the one statement about tables gives the other.

        Tables without ties are far fewer and mostly enough. Only if `thorough` are all tried next.
        """
        denial = both(premise, *(said for _, said in self.known), denied(conclusion))
        stated = {atom: self._choice(atom) for atom in atoms_of(denial)}
        ties = thorough and strict_rows(self.induced_rules[0]) != all_rows(self.induced_rules[0])
        for rows in [strict_rows, *[all_rows] * ties]:
            while (needed := self._refutation(denial, stated, rows)) is not None:
                if self._survive(needed):
                    choices = [
                        choice for choice, _ in stated.values() if choice[0] in self.induced_rules
                    ]
                    choices += [choice for each in needed for choice in each.choices]
                    cited = [*(each.cite() for each in needed), *same_places(choices)]
                    cited += [fact for fact, _ in self.known]
                    setup = both(*(each.setup for each in self.induced_rules))
                    return lemma(self.name, given(both(setup, premise), conclusion), cited)
        induced = self.induced_rules[0]
        listed = [] if self.found else self._conjuncts()
        weakened = [each for each in listed if is_weakened(induced, each, self.named)]
        lost = sorted(each.name for each in [*weakened, *(part for _, part in self.lost)])
        size = f"({len(induced.groups)}, {len(induced.names)})"
        raise ObstacleError(f'the lemma "{self.name}" is not shown at {size}', lost)

    def _conjuncts(self) -> list[Conjunct]:
        frame = self.induced_rules[0].frame
        return universal_parts(frame) + (frame.premises.named if self.named else [])

    def _choice(self, atom: Node) -> tuple[TableChoice, int]:
        induced = next(each for each in (*self.induced_rules, *self.coarser) if atom in each.atoms)
        table, menu, h = induced.atoms[atom]
        return (induced, table, menu), h

    def _survive(self, needed: Sequence[_AtTables | Refinement]) -> bool:
        """Whether a refutation's axioms hold in their induced rules. Any other is `lost`."""
        for each in needed:
            if isinstance(each, _AtTables):
                try:
                    each.cite()
                except ObstacleError:
                    self.lost.add((each.induced, each.case.part))
                    return False
        return True

    def _refutation(
        self,
        denial: Node,
        stated: Mapping[Node, tuple[TableChoice, int]],
        rows: Callable[[InducedRule], Rows],
    ) -> list[_AtTables | Refinement] | None:
        refuter: Refuter[_AtTables | Refinement] = Refuter()

        def number(choice: TableChoice, h: int) -> int:
            return refuter.variable(
                (place_of(*choice) if choice[0] in self.induced_rules else choice, h)
            )

        refuter.require(denial, {atom: number(*each) for atom, each in stated.items()})
        for choice in dict.fromkeys(
            x for x, _ in stated.values() if x[0] not in self.induced_rules
        ):
            for induced in self.induced_rules:
                link = Refinement(choice, induced, self.coarser[choice[0]])
                pairs = [(number(choice, h), number(link.fine, link.columns[h])) for h in choice[2]]
                refuter.offer_equal(pairs, link)
        for induced in self.induced_rules:
            place = cache(partial(place_of, induced))
            for case, tables, said in self._instances(induced, rows(induced)):
                at = dict(zip(case.profiles, tables, strict=True))
                atoms = {
                    atom: refuter.variable((place(at[r], menu), h))
                    for atom, r, menu, h in choices_in(said)
                }
                refuter.offer(said, atoms, _AtTables(induced, case, tables))
        return refuter.core()

    def _instances(
        self, induced: InducedRule, rows: Rows
    ) -> Iterator[tuple[AxiomCase, tuple[Risks, ...], Node]]:
        if self.found:
            for case, tables in (x for x in self.found if (induced, x[0].part) not in self.lost):
                yield case, tables, at_tables(case.template, case.profiles, tables)
            return
        room, by_signs = (
            MOST_INSTANCES // len(self.induced_rules),
            bool(induced.frame.premises.signs),
        )
        kept = (each for each in self._conjuncts() if (induced, each) not in self.lost)
        for case in (each for part in kept for each in cases(induced, part, self.named)):
            found = instances(case.template, case.profiles, rows, by_signs)
            if len(found) <= room:
                room -= len(found)
                yield from ((case, *each) for each in found)
