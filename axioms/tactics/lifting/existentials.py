"""Axioms that say "at some profile...", such as "no environment always has its way".

An induced rule loses such an axiom, since the profile need not be one of its tables. Here it is
shown that some table of a very coarse induced rule is a witness too: a coarse witness.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations, product

from axioms.kernel.facts import Fact
from axioms.language.domains import in_domain
from axioms.language.terms import Coalition, Environment
from axioms.language.tree import TRUE, Node, both, denied, formula, join, substitute, variable, walk
from axioms.model.profiles import ranks
from axioms.tactics.lifting.events import WITNESS, fitting, from_tables, matching_rows, nowhere
from axioms.tactics.lifting.finite import FiniteLemma, all_rows, strict_rows
from axioms.tactics.lifting.folds import takes_a_total
from axioms.tactics.lifting.full_menu import monotone
from axioms.tactics.lifting.induced_rules import (
    ANYONE,
    ClonedVoters,
    Frame,
    InducedRule,
    induced_rule,
)
from axioms.tactics.lifting.shapes import Conjunct
from axioms.tactics.steps import UNCHANGED, GeneralFact, Terms, by_exists_elimination, lemma

# Those who are on the first environment's side in a coarse table.
ALLIES = variable("allies", "coalition")
NOBODY = Node("set", "coalition")
# Choices of hypotheses, for one of which an axiom has a witness.
Options = Sequence[Sequence[Node]]


@dataclass(frozen=True)
class ExistentialAxiom:
    """A part with `some`. If it speaks of an environment, it denies each one a power."""

    frame: Frame
    part: Conjunct

    @cached_property
    def pairwise(self) -> bool:
        """Whether it reads one pair, and the rule sees only the signs on it: since it chooses from
        that pair, or since a winner keeps winning when the pair is moved to the top."""
        two = len(self.part.of_sort("hypothesis")) == 2 and len(self.asked) != 1
        if any(x.operator == "whole" and x.sort != "coalition" for x in walk(self.part.body)):
            return two and not self.asked and monotone(self.frame) is not None
        by_signs = self.frame.premises.signs is not None and not self.frame.full_menu
        return two and self.frame.m > 1 and by_signs

    @property
    def has_coarse_witness(self) -> bool:
        by_orders = not self.frame.more_hypotheses and bool(self.frame.premises.orders)
        return not takes_a_total(self.part.body) and (self.pairwise or by_orders)

    @property
    def is_power(self) -> bool:
        return bool(self.part.of_sort("environment"))

    @property
    def asked(self) -> list[Node]:
        """The hypotheses for each choice of which there is a witness."""
        return [each for each in self.part.every if each.sort == "hypothesis"]

    def body(self, hypotheses: Sequence[Node]) -> Node:
        """What happens at the witness, for the first environment."""
        terms = dict(zip(self.part.of_sort("hypothesis"), hypotheses, strict=True))
        terms |= dict.fromkeys(self.part.of_sort("environment"), self.frame.environments[0])
        return substitute(self.part.body, terms | {self.part.of_sort("profile")[0]: WITNESS})

    def option_sets(self, names: Sequence[Node]) -> list[list[tuple[Node, ...]]]:
        """The choices of hypotheses. In each set, one at least has a witness."""
        size, asked = len(self.part.of_sort("hypothesis")), len(self.asked)
        choices = list(permutations(names, 2) if self.pairwise else product(names, repeat=size))
        return [
            [x for x in choices if x[:asked] == own]
            for own in dict.fromkeys(x[:asked] for x in choices)
        ]

    @property
    def guard(self) -> Node:
        return in_domain(WITNESS, self.frame.premises.setting.domain)

    def witness(self, options: Options) -> Fact:
        """What the axiom itself says."""
        first = self.frame.environments[:1]
        terms = first if self.is_power else options[0][: len(self.asked)]
        return self.part.instance(terms, self.frame.premises.setting)

    def without_coarse_witness(self, options: Options) -> Node:
        return both(self.frame.base, self.absent(None, options))

    def contradicted(
        self, options: Options, free: Sequence[Node], by: Sequence[Fact]
    ) -> GeneralFact:
        """There is a coarse witness, as otherwise the facts leave none on `free` hypotheses."""
        body = both(self.guard, self.body([*options[0][: len(self.asked)], *free]))
        name, axiom = f"{self.part.name} has a witness", self.witness(options)
        return by_exists_elimination(
            name, self.without_coarse_witness(options), [WITNESS, *free], body, by, but=[axiom]
        )

    def event(self, options: Options) -> Node:
        return join("or", map(self.body, options))

    @cached_property
    def coarsest(self) -> InducedRule:
        """One group for all; for a power, one for each side; at a fixed n, one for each."""
        frame, first = self.frame, self.frame.environments[0]
        if not frame.more_environments:
            groups = frame.partition(frame.n)
        elif self.is_power:
            side = Coalition(ALLIES).has(Environment(ANYONE)).node
            groups = [
                ClonedVoters(join("or", [formula("equal", ANYONE, first), side]), first),
                ClonedVoters(TRUE),
            ]
        else:
            groups = frame.partition(1)
        return induced_rule(frame, groups, frame.names[:2] if self.pairwise else frame.names)

    def coarse_groups(self, induced: InducedRule) -> list[int]:
        """Which coarse group holds each group. The first environment must be in the first."""
        return [min(at, len(self.coarsest.groups) - 1) for at in range(len(induced.groups))]

    def absent(
        self,
        finite: FiniteLemma | None,
        options: Options,
        terms: Terms = UNCHANGED,
        groups: Sequence[int] | None = None,
    ) -> Node:
        """That these options have no coarse witness. `finite` learns the induced rules used."""
        parts = []
        for choice in options:
            names = dict(zip(self.coarsest.names, choice, strict=True)) if self.pairwise else {}
            induced = self.coarsest.at({ALLIES: NOBODY, **terms, **names})
            if finite:  # an equal induced rule that it has already must learn these atoms too
                induced = next((each for each in finite.coarser if each == induced), induced)
                finite.coarser[induced] = tuple(
                    groups or self.coarse_groups(finite.induced_rules[0])
                )
            sides = self.is_power and self.frame.more_environments
            listed = (strict_rows if sides else all_rows)(induced)
            rows = tuple(tuple({ranks(row): row for row in each}.values()) for each in listed)
            parts.append(nowhere(induced, substitute(self.body(choice), terms), rows))
        return both(*parts)

    def present(
        self,
        finite: FiniteLemma | None,
        names: Sequence[Node],
        terms: Terms = UNCHANGED,
        groups: Sequence[int] | None = None,
    ) -> Node:
        """The axiom, as it would read if the coarse tables were the only profiles."""
        return both(
            *(denied(self.absent(finite, x, terms, groups)) for x in self.option_sets(names))
        )


# Existential axioms, each with the lemma that it has coarse witnesses.
CoarseWitnesses = Sequence[tuple[ExistentialAxiom, GeneralFact]]


def finite_lemma(name: str, induced: InducedRule, coarse: CoarseWitnesses) -> FiniteLemma:
    """One that may use the coarse witnesses."""
    finite = FiniteLemma(name, [induced])
    for existential, found in coarse:
        own = existential.frame.names
        for names in combinations(induced.names, len(own)):
            fact = found.at(dict(zip(own, names, strict=True)))
            finite.known.append((fact, existential.present(finite, names)))
    return finite


def carried(
    existential: ExistentialAxiom,
    induced: InducedRule,
    options: Options,
    coarse: CoarseWitnesses,
    *,
    thorough: bool = True,
) -> GeneralFact:
    """With no coarse witness, there is none that the induced rule's groups fit."""
    if existential.pairwise:
        event, rows, columns = existential.body(induced.names[:2]), matching_rows(induced), 2
    else:
        event, rows, columns = existential.event(options), all_rows(induced), len(induced.names)
    finite = finite_lemma(f"{existential.part.name} has a coarser witness", induced, coarse)
    absent = existential.absent(finite, options)
    at_tables = finite.prove(absent, nowhere(induced, event, rows), thorough=thorough)
    cited = [at_tables.at(), from_tables(induced, event, rows, columns).at()]
    return lemma(finite.name, denied(both(fitting(induced, event, columns), absent)), cited)
