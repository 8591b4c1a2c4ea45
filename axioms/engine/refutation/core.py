"""A small set of instances that already contradict each other."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from random import Random
from typing import TypeVar

import numpy as np

from axioms.algorithms.clauses import Clause
from axioms.algorithms.cores import minimal_core
from axioms.console import progress
from axioms.engine.refutation.trimming import trimmed
from axioms.engine.search.choosable import Choosable
from axioms.engine.search.diagrams import instances_within
from axioms.engine.search.lazy import Added, LazyGrounding, Tuning
from axioms.engine.search.numbering import WHOLE_DOMAIN
from axioms.engine.search.outcomes import whole_entries
from axioms.engine.search.problem import Problem
from axioms.engine.search.shortening import Shortened, shortened
from axioms.engine.search.tseitin import (
    NONEMPTY_CHOICE,
    Existential,
    TseitinEncoding,
    something_is_chosen,
)
from axioms.errors import TooLargeError
from axioms.grounding.guarded_clauses import GuardedClause
from axioms.grounding.matches import matches
from axioms.language.question import SignedAxiom
from axioms.model.profiles import Risks
from axioms.model.setting import Subset
from axioms.solvers.sat import PythonSat

Group = TypeVar("Group", bound=Hashable)
MOST_VARIABLES = 5000
MOST_MINIMISED = 1000
# With this few instances all are candidates, and several orders of deletion are tried.
FEW_INSTANCES = 6000
ORDERS_TRIED = 12
# Of more instances than this, only a core becomes the candidates.
MANY_INSTANCES = 20_000


@dataclass(frozen=True, eq=False)
class Instance:
    """A clause, with the guarded clause or the existential requirement behind it."""

    signed: SignedAxiom
    clause: Clause
    source: GuardedClause | Existential
    profiles: tuple[Risks, ...] = ()

    @property
    def tables(self) -> tuple[Risks, ...]:
        """Its profiles, and the parts of them that it reads."""
        literals = self.source.literals if isinstance(self.source, GuardedClause) else ()
        parts = {(x.profile, x.kept): x.table(self.profiles) for x in literals if x.kept}
        return (*self.profiles, *parts.values())


class Candidates:
    """Instances among which a contradiction lies."""

    def __init__(self, problem: Problem, added: Added | None = None) -> None:
        """`added` holds those of a search that has been made already."""
        self.encoding = encoding = TseitinEncoding(problem)
        if problem.form.by_signs and encoding.numbering.size > MOST_VARIABLES:
            raise TooLargeError(
                f"the table has more variables than the limit of {MOST_VARIABLES:,}"
            )
        self.few = _few(encoding)
        examples = [
            Instance(needed.signed, clause, needed)
            for needed in encoding.existential
            for clause in encoding.one_of(needed.ways(), needed.unless)
        ]
        if self.few:
            self.pool = [*_every_instance(encoding), *examples]
            return
        if added is None or problem.is_by_products:
            added = _searched(problem)
        added = [*added, *_taken_for_granted(added, encoding)]
        if sum(len(picks) for _, picks in added) > MANY_INSTANCES:
            added = trimmed(added, [each.clause for each in examples])
        self.pool = [*_in_full(added, encoding), *examples]

    @cached_property
    def _on_fewest_profiles(self) -> list[Instance]:
        """Those on a minimal unsatisfiable set of profiles. Another set may be smaller."""
        by_profile = [(each.clause, each.tables) for each in self.pool]
        profiles = set(core(by_profile, minimal=True, orders=ORDERS_TRIED))
        return [each for each in self.pool if profiles.issuperset(each.tables)]

    def needed(self) -> list[Instance]:
        pool = self._on_fewest_profiles if self.few else self.pool
        return core([(each.clause, [each]) for each in pool], minimal=self.few)


def _guarded_clauses(
    encoding: TseitinEncoding,
) -> dict[tuple[SignedAxiom, Clause, GuardedClause], None]:
    return {
        (x.signed, x.unless, p.guarded): None for x in encoding.universal for p in x.family.products
    }


def _few(encoding: TseitinEncoding) -> bool:
    setting = encoding.problem.setting
    return (
        encoding.problem.part == WHOLE_DOMAIN
        and setting.profile_count <= FEW_INSTANCES
        and sum(
            matches(guarded, setting).estimate() for _, _, guarded in _guarded_clauses(encoding)
        )
        <= FEW_INSTANCES
    )


def _every_instance(encoding: TseitinEncoding) -> Iterator[Instance]:
    for signed, unless, guarded in _guarded_clauses(encoding):
        for profiles in matches(guarded, encoding.problem.setting):
            clause = (*unless, *encoding.numbering.clause(guarded, profiles))
            yield Instance(signed, clause, guarded, profiles)


def _searched(problem: Problem) -> Added:
    """What the lazy engine adds. It numbers its selector literals as any encoding does."""
    # Going lazily from the start keeps a table of signs to simple profiles, and the core short.
    tuning = Tuning(eager=0) if problem.is_by_products else Tuning()
    engine = LazyGrounding(shortened(problem), "glucose", replace(tuning, use_symmetry=False))
    engine.satisfiable()
    return engine.added


def _taken_for_granted(added: Added, encoding: TseitinEncoding) -> Added:
    """That something is chosen, wherever the search went through the outcomes of an entry."""
    read = np.zeros(encoding.numbering.size + 1, np.bool_)
    for universal, picks in added:
        if len(whole_entries(universal.family)) > 1:
            read[abs(universal.family.clauses(picks))] = True
    read = encoding.numbering.spread(read)
    nonempty = (x for x in encoding.universal if x.signed == NONEMPTY_CHOICE and read.any())
    return [
        (x, instances_within(x.family, [read] * len(x.family.signs), x.family.size))
        for x in nonempty
    ]


def _in_full(added: Added, encoding: TseitinEncoding) -> Iterator[Instance]:
    """A clause that was shortened is given whole, with the instances that let it be shortened."""
    numbering, limits = encoding.numbering, Choosable(encoding.problem.requirements).limits
    read: dict[tuple[Risks, Subset], None] = {}
    for universal, picks in added:
        for which in np.unique(picks[:, 0]).tolist():
            product, own = universal.family.products[which], picks[picks[:, 0] == which]
            guarded, clauses = product.guarded, universal.clauses(own).tolist()
            examples = product.profiles(own[:, 1:], numbering.setting)
            for clause, profiles in zip(clauses, examples, strict=True):
                if isinstance(product.guarded, Shortened):
                    guarded = product.guarded.original
                    clause = numbering.clause(guarded, profiles)
                    read |= {(x.table(profiles), x.menu): None for x in guarded.literals}
                yield Instance(universal.signed, clause, guarded, profiles)
    for risks, menu in read:
        for signed, guarded in limits.get((len(risks), menu), []):
            yield Instance(signed, numbering.clause(guarded, [risks]), guarded, (risks,))
        something = something_is_chosen(menu, len(risks))
        yield Instance(NONEMPTY_CHOICE, numbering.clause(something, [risks]), something, (risks,))


def core(
    clauses: Sequence[tuple[Sequence[int], Iterable[Group]]], *, minimal: bool, orders: int = 1
) -> list[Group]:
    """Groups that contradict each other. If `minimal`, each is needed, unless they are very many.

    A clause counts only while all the groups listed with it are kept.
    """
    progress("looking for a short contradiction")
    fresh = count(1 + max((abs(x) for clause, _ in clauses for x in clause), default=0))
    selectors = {x: next(fresh) for x in dict.fromkeys(x for _, groups in clauses for x in groups)}

    def shrunk(seed: int) -> set[int]:
        solver = PythonSat("glucose4")
        solver.add([*clause, *(-selectors[x] for x in groups)] for clause, groups in clauses)
        shuffled = Random(seed).sample(list(selectors.values()), len(selectors))
        if (used := solver.core(shuffled)) is None:
            raise TooLargeError(
                "the contradiction cannot be written as instances, as when an axiom that asks for "
                "some profile compares its risks with another's"
            )
        if not minimal or len(used) > MOST_MINIMISED:
            return used
        solver.add([-x] for x in shuffled if x not in used)
        return set(minimal_core((x for x in shuffled if x in used), solver.core))

    fewest = min(map(shrunk, range(orders)), key=len)
    return [group for group, selector in selectors.items() if selector in fewest]
