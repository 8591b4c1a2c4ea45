"""The lazy engine: solve, look for instances that the table breaks, add them, and solve again.

Every clause is an instance of a requirement, or an assumption that `symmetry` justifies. So a
contradiction is final, and a table is returned only once no instance at all is left broken.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from axioms.algorithms.clauses import Clause
from axioms.console import progress
from axioms.engine.search import symmetry
from axioms.engine.search.columns import Mask
from axioms.engine.search.diagrams import instances_within
from axioms.engine.search.multisets import Array
from axioms.engine.search.outcomes import Outcomes
from axioms.engine.search.problem import LEAST_UP_TO, Problem
from axioms.engine.search.products import Family
from axioms.engine.search.shortening import shortened
from axioms.engine.search.small_changes import nearby
from axioms.engine.search.sparse import SparseSolver
from axioms.engine.search.tseitin import Existential, TseitinEncoding, Universal
from axioms.model.tables import Table

# Rounds after which the engine stops hoping for a quick answer.
PATIENCE = 5
MANY_WAYS = 200
# Families, each with the picks of some of its instances.
Added = list[tuple[Universal, Array]]


@dataclass(frozen=True)
class Tuning:
    # Instances that are simply added at the start, smallest families first.
    eager: int = 30_000
    # Broken instances that a family may add in one round.
    per_round: int = 3000
    # Up to this many variables the least table is found, and symmetry is left alone.
    least_up_to: int = LEAST_UP_TO
    use_symmetry: bool = True


class LazyGrounding:
    def __init__(self, problem: Problem, solver: str, tuning: Tuning | None = None) -> None:
        self.tuning, self.encoding = tuning or Tuning(), TseitinEncoding(problem)
        self.numbering = numbering = self.encoding.numbering
        self.solver = SparseSolver(solver, numbering)
        self.outcomes = Outcomes(numbering)
        self.least = numbering.size <= self.tuning.least_up_to
        by_pairs = problem.is_by_products and numbering.size > 0
        self.simple = symmetry.simple_entries(numbering) if by_pairs else None
        self.symmetric = (
            by_pairs and self.tuning.use_symmetry and not self.least and not problem.further
        )
        self.rounds = 0
        # Requirements of which only some ways were added, by the selector literal that insists on
        # those.
        self.sampled: dict[int, Existential] = {}
        # For each requirement with many ways, the literals of those that are not refuted yet.
        self.options: list[list[int]] = []
        self.assumed: set[bytes] = set()
        self.universal = list(self.encoding.universal)
        self.existential = list(self.encoding.existential)
        # Every instance that was added, for whoever wants to explain a contradiction.
        self.added: Added = []

    def solve(self) -> Table | None:
        return self.table() if self.satisfiable() else None

    def table(self) -> Table:
        return self.numbering.table(self.solver.values)

    def satisfiable(self, where: str = "") -> bool:
        if not self.encoding.selectors and not self.encoding.further and self._first_guess_fits():
            return True
        self._add_what_is_small()
        least = False
        while self._next_table(least):
            self.rounds += 1
            if self.rounds == PATIENCE:
                self._add_more()
                continue
            progress(f"{where}round {self.rounds}: {self.solver.clauses:,} clauses")
            if self.simple is not None and (
                self._add_broken(self.simple) or self._add_existential(self.simple)
            ):
                continue
            if self._add_broken(None) or self._add_existential(None):
                continue
            if least or not self.least:
                return True
            least = True
        return False

    def _next_table(self, least: bool) -> bool:
        self._rule_out_ways()
        if self.sampled and self.solver.solve(list(self.sampled)):
            return True
        for needed in self.sampled.values():  # those few ways were not enough
            self._add_ways(needed.ways(), needed.unless)
        self.sampled = {}
        self._rule_out_ways()
        return self.solver.solve(least=least)

    def _add_ways(self, ways: list[Array], unless: Clause) -> None:
        self.solver.add(clauses := self.encoding.one_of(ways, unless))
        if self.simple is None and len(options := clauses[0][len(unless) :]) > MANY_WAYS:
            self.options.append(list(options))

    def _rule_out_ways(self) -> None:
        for each in self.options:
            self.solver.rule_out(each)

    def _first_guess_fits(self) -> bool:
        false = self._false(None)
        return all(self._met(each, false) for each in self.existential) and not any(
            len(_broken(each.family, false, 1)) for each in self.universal
        )

    def _add_what_is_small(self) -> None:
        self.solver.add(self.encoding.further)
        room, total = self.tuning.eager, sum(each.family.size for each in self.universal)
        if self.simple is None and total <= 8 * room:  # rounds would cost more than they spare
            room = total
        for each in sorted(self.universal, key=lambda each: each.family.size):
            if (room := room - each.family.size) >= 0:
                self._add_all(each)
        for needed in [x for x in self.existential if x.unless or not self.universal]:
            self._add_in_full(needed)

    def _add_more(self) -> None:
        """Where no entries are simpler than others, sampling converges badly, so add in bulk."""
        if self.simple is not None:
            return
        setting, room = self.numbering.setting, 40 * self.tuning.eager
        close = [
            Universal(each.signed, each.unless, family)
            for each in self.universal
            for family in self.encoding.factoring.families(
                x for product in each.family.products for x in nearby(product.guarded, setting)
            )
        ]
        for each in close:
            if (room := room - each.family.size) >= 0:
                self._add(each, each.family.everything())
        for needed in list(self.existential):
            if (room := room - needed.size) >= 0:
                self._add_in_full(needed)

    def _add(self, universal: Universal, picks: Array) -> None:
        self.added.append((universal, picks))
        clauses, definitions = self.outcomes.clauses(universal.family, picks)
        for each in (*definitions, universal.widened(clauses)):
            self.solver.add_array(each)

    def _add_all(self, universal: Universal) -> None:
        self._add(universal, universal.family.everything())
        self.universal.remove(universal)

    def _add_in_full(self, needed: Existential) -> list[Array]:
        """Of a great many ways some are tried first, since a table needs only one."""
        self.existential.remove(needed)
        if self.simple is not None or self.least or needed.size <= self.tuning.eager:
            self._add_ways(ways := needed.ways(), needed.unless)
            return ways
        self.sampled[selector := self.numbering.fresh()] = needed
        ways = needed.some_ways(self.tuning.per_round)
        self._add_ways(ways, (*needed.unless, -selector))
        return ways

    def _false(self, within: Mask | None) -> dict[int, Mask]:
        """For each sign, the variables whose literal of that sign is false in the table."""
        values = self.solver.values
        if within is None:
            return {1: ~values, -1: values}
        return {1: ~values & within, -1: values & within}

    def _in_force(self) -> Iterable[Universal]:
        return (x for x in self.universal if not any(map(self.solver.is_true, x.unless)))

    def _add_broken(self, within: Mask | None) -> bool:
        """Add instances that the table breaks. False if there are none."""
        false, before = self._false(within), len(self.added)
        for each in list(self._in_force()):
            if not len(picks := _broken(each.family, false, self.tuning.per_round)):
                continue
            # A table that keeps dodging a family by one instance at a time is costlier than it.
            if within is None and each.family.size <= self.tuning.eager * min(
                self.rounds - PATIENCE, 12
            ):
                self._add_all(each)
            else:
                self._add(each, picks)
        return len(self.added) > before

    @staticmethod
    def _met(needed: Existential, false: dict[int, Mask]) -> bool:
        return any(len(_broken(family, false, 1)) for family in needed.families)

    def _add_existential(self, within: Mask | None) -> bool:
        """Add one existential requirement that the table does not meet. False if there is none."""
        false = self._false(within)
        needed = next((each for each in self.existential if not self._met(each, false)), None)
        if needed:
            self._forestall(self._assume_sorted(needed) or self._add_in_full(needed))
        return needed is not None

    def _assume_sorted(self, needed: Existential) -> list[Array] | None:
        if not self.symmetric:
            return None
        variables = self.numbering.merged(symmetry.signatures(self.numbering))
        values = self.solver.values[variables]
        signs = self.numbering.setting.domain.row_count(2)
        if values.tobytes() in self.assumed:
            return None
        if ways := symmetry.sorted_ways(needed.families, values, signs):
            self.assumed.add(values.tobytes())
            other_signatures: Clause = tuple(
                np.where(values, -variables, variables).ravel().tolist()
            )
            self.solver.add(self.encoding.one_of(ways, other_signatures))
        return ways

    def _forestall(self, ways: list[Array]) -> None:
        """Add, for each way, an instance that it would break given the table's simple entries.

        Otherwise the solver tries the ways one round at a time.
        """
        if self.simple is None:
            return
        false, wanted = self._false(self.simple), {x: np.zeros_like(self.simple) for x in (1, -1)}
        for literals in ways:
            for sign, mask in wanted.items():
                mask[abs(literals[literals * sign < 0])] = True
        for each in list(self._in_force()):
            signs = each.family.signs.tolist()
            for column, sign in enumerate(signs):
                masks = [wanted[x] if k == column else false[x] for k, x in enumerate(signs)]
                picks = instances_within(each.family, masks, 20 * self.tuning.per_round)
                served, firsts = np.unique(each.family.clauses(picks)[:, column], return_index=True)
                wanted[sign][abs(served)] = False
                self._add(each, picks[firsts])


def _broken(family: Family, false: dict[int, Mask], most: int) -> Array:
    return instances_within(family, [false[sign] for sign in family.signs.tolist()], most)


def solve(problem: Problem, solver: str) -> Table | None:
    return LazyGrounding(shortened(problem), solver).solve()


def satisfiable(problem: Problem, solver: str) -> bool:
    return LazyGrounding(shortened(problem), solver).satisfiable()
