"""An argument by cases, for where ruling out outcomes comes to a stop.

A supposition that fails leaves a fact. So does each renaming of it, which is how a symmetric case
comes to be argued once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import inf

from axioms.engine.explanation.constraints import Constraint
from axioms.engine.explanation.entries import Entries, Restriction, bits
from axioms.engine.explanation.narrowing import ArcConsistency, Deduction, Knowledge
from axioms.engine.explanation.renamings import Renaming
from axioms.errors import TooLargeError

MOST_CASES = 300
# Suppositions that are tried for one case, and the looks at a constraint that they may take.
CANDIDATES, WORK_FOR_A_CASE = 100, 250_000


@dataclass(eq=False)
class Branch:
    """A supposition, or None for the whole argument, and what follows up to a contradiction."""

    supposed: Restriction | None
    depth: int
    failure: Deduction = field(init=False)
    # The cases around it on whose suppositions the failure rests.
    within: frozenset["Branch"] = frozenset()
    # Only what is needed, in order. Each is in the outermost case that it can be.
    events: "list[Deduction | Branch]" = field(default_factory=list)

    @property
    def cited(self) -> Iterator[Constraint]:
        for event in (*self.events, self.failure):
            if isinstance(event, Branch):
                yield from event.cited
            elif event.constraint:
                yield event.constraint


class Splitter:
    def __init__(
        self,
        entries: Entries,
        constraints: Sequence[Constraint],
        renamings: Sequence[Renaming],
        preferred: Sequence[int],
    ) -> None:
        """Suppositions are about the `preferred` entries first."""
        self.entries, self.renamings, self.cases = entries, renamings, 0
        self.narrowing = ArcConsistency(constraints, len(entries.subjects))
        self.order = list(dict.fromkeys([*preferred, *range(len(entries.subjects))]))
        # The case that has shown each such constraint, and that in which each was supposed.
        self.shown_by: dict[Constraint, Branch] = {}
        self.supposed_in: dict[Deduction, Branch] = {}
        self.resting: dict[Deduction, frozenset[Branch]] = {}
        self.whole = Branch(None, 0)
        self.whole.failure = self._failure(Knowledge(list(entries.everything)), constraints, [])
        self._keep(self.whole.failure)

    def _failure(
        self, known: Knowledge, waiting: Sequence[Constraint], around: list[Branch]
    ) -> Deduction:
        while not (failure := self.narrowing.extend(known, waiting)):
            if (cases := self.cases + 1) > MOST_CASES:
                raise TooLargeError(f"the argument has more cases than the limit of {MOST_CASES}")
            self.cases, before = cases, len(self.shown_by)
            case = Branch(supposed := self._best_supposition(known, not around), len(around) + 1)
            inner = self._supposing(known, supposed, case)
            case.failure = self._failure(
                inner, self.narrowing.reading[supposed[0]], [*around, case]
            )
            if case not in self._rests_on(case.failure):
                return case.failure
            self._learn(case, supposed[0])
            new = islice(self.shown_by.items(), before, None)
            waiting = [each for each, shown in new if shown.within.issubset(around)]
        return failure

    def _supposing(
        self, known: Knowledge, supposed: Restriction, case: Branch | None = None
    ) -> Knowledge:
        inner, (entry, mask) = known.copy(), supposed
        for outcome in bits(known.left[entry] & ~mask):
            inner.learn(made := Deduction(None, entry, outcome, (), frozenset([entry])))
            self.supposed_in |= {made: case} if case else {}
        return inner

    def _rests_on(self, deduction: Deduction) -> frozenset[Branch]:
        for each in _in_order(deduction, self.resting):
            shown = each.constraint and self.shown_by.get(each.constraint)
            own = [self.supposed_in[each]] if each in self.supposed_in else []
            earlier = (self.resting[x] for x in each.premises)
            self.resting[each] = frozenset(own).union(shown.within if shown else (), *earlier)
        return self.resting[deduction]

    def _learn(self, case: Branch, entry: int) -> None:
        """The entry has one of the outcomes whose absence the failure needed."""
        case.within = self._rests_on(case.failure) - {case}
        behind = self._all_behind(case.failure)
        used = sum(each.outcome for each in behind if self.supposed_in.get(each) is case)
        renamed = (
            self.shown_by.get(x.constraint)
            for x in behind
            if x.constraint and x.constraint.renaming
        )
        if case.supposed and any(each and case in each.within for each in renamed):
            # A renaming within the case has relied on the whole supposition, which it keeps.
            used = self.entries.everything[entry] & ~case.supposed[1]
        case.supposed = entry, self.entries.everything[entry] & ~used
        images: dict[Restriction | None, Renaming | None] = {(entry, used): None}
        for renaming in self.renamings:
            kept = (
                x.supposed and self.entries.renamed(x.supposed, renaming) == x.supposed
                for x in case.within
            )
            if all(kept):
                images.setdefault(self.entries.renamed((entry, used), renaming), renaming)
        for image, how in images.items():
            if image:
                self.shown_by[fact := Constraint([dict([image])], renaming=how)] = case
                # A renaming takes more words, so a case is cited as it stands if that will do.
                self.narrowing.steps[fact] = case.failure.steps.union([how] if how else [])

    def _all_behind(self, deduction: Deduction) -> set[Deduction]:
        """Those in the inner cases too."""
        found, waiting = {deduction}, [deduction]
        for each in waiting:
            shown = each.constraint and self.shown_by.get(each.constraint)
            behind = {*each.premises, *([shown.failure] if shown else [])} - found
            found |= behind
            waiting += behind
        return found

    def _suppositions(self, known: Knowledge, outermost: bool) -> Iterator[Restriction]:
        """That some hypothesis is chosen. If nothing is supposed yet, a renaming is no other."""
        seen: set[Restriction | None] = set()
        undecided = (x for x in self.order if known.left[x].bit_count() > 1)
        # One example is enough, so within a case the others come last.
        for entry in sorted(
            undecided, key=lambda x: bool(self.entries.example(x)) and not outermost
        ):
            cell, left = self.entries.cell(entry), known.left[entry]
            for mask in [self.entries.choosing(entry, h) for h in sorted(cell[0])] if cell else [2]:
                if (
                    left & mask
                    and left & ~mask
                    and seen.isdisjoint([(entry, left & mask), (entry, left & ~mask)])
                ):
                    yield entry, mask
                    seen.add(own := (entry, left & mask))
                    seen.update(self.entries.renamed(own, x) for x in self.renamings if outermost)

    def _best_supposition(self, known: Knowledge, outermost: bool) -> Restriction:
        """One that fails without a further case, if there is one: the whole argument then stays
        shallow. Otherwise the one that settles most either way."""
        end, settled, lengths = self.narrowing.work + WORK_FOR_A_CASE, {}, {}
        opposite: dict[Restriction, Restriction] = {}
        for entry, mask in islice(self._suppositions(known, outermost), CANDIDATES):
            ways = (entry, mask), (entry, self.entries.everything[entry] & ~mask)
            opposite |= zip(ways, ways[::-1], strict=True)
            for each in ways:
                inner = self._supposing(known, each)
                if failure := self.narrowing.extend(inner, self.narrowing.reading[entry]):
                    lengths[each] = len(failure.steps)
                settled[each] = len(inner.reasons) - len(known.reasons)
            if self.narrowing.work > end:
                break
        if not opposite:
            raise TooLargeError("these instances do not contradict each other")
        if both_ways := [each for each in lengths if opposite[each] in lengths]:
            # Of the two, the weaker leaves the stronger fact, whose renamings may end the argument.
            total = {each: lengths[each] + lengths[opposite[each]] for each in both_ways}
            return min(both_ways, key=lambda each: (total[each], -each[1].bit_count()))
        if examples := [
            x for x in opposite if x[1] == 2 and self.entries.example(x[0]) and outermost
        ]:
            return min(examples, key=lambda each: lengths.get(each, inf))
        if lengths:
            return max(lengths, key=lambda each: settled[opposite[each]] / lengths[each])
        return max(opposite, key=lambda each: settled[each] * settled[opposite[each]])

    def _keep(self, failure: Deduction) -> None:
        needed = self._all_behind(failure)
        cited = (self.shown_by.get(each.constraint) for each in needed if each.constraint)
        cases = set(filter(None, cited))
        failures = {self.whole.failure, *(each.failure for each in cases)}
        events: list[Deduction | Branch] = [
            *(x for x in needed if x.constraint and x not in failures),
            *cases,
        ]
        for each in sorted(
            events, key=lambda x: (x.failure if isinstance(x, Branch) else x).number
        ):
            around = each.within if isinstance(each, Branch) else self._rests_on(each)
            max(around, key=lambda x: x.depth, default=self.whole).events.append(each)


def _in_order(last: Deduction, done: dict[Deduction, frozenset[Branch]]) -> list[Deduction]:
    """It and what it was drawn from, as far as those are not done, the earliest first."""
    found, waiting = {last}, [last]
    for each in waiting:
        waiting += (new := {x for x in each.premises if x not in done} - found)
        found |= new
    return sorted(found, key=lambda each: each.number)
