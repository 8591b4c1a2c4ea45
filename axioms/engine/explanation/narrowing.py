"""Ruling out outcomes, each by one constraint, until none is left (arc consistency).

What takes the fewest steps is drawn first, as in Knuth's form of Dijkstra's algorithm, so each
fact comes with a short argument.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import chain, count, islice

from axioms.engine.explanation.constraints import Constraint, Way
from axioms.engine.explanation.entries import Restriction, bits

_SERIAL_NUMBERS = count()


@dataclass(eq=False)
class Deduction:
    """The entry does not have this outcome or, with no entry, there is a contradiction. One with
    no constraint is supposed."""

    constraint: Constraint | None
    entry: int | None
    outcome: int
    premises: Sequence["Deduction"]
    # All the sentences that it takes, its own among them.
    steps: frozenset[object]
    number: int = field(default_factory=lambda: next(_SERIAL_NUMBERS))


@dataclass
class Knowledge:
    # For each entry, the outcomes that are left.
    left: list[int]
    reasons: dict[Restriction, Deduction] = field(default_factory=dict)

    def copy(self) -> "Knowledge":
        return Knowledge(list(self.left), dict(self.reasons))

    def learn(self, found: Deduction) -> None:
        assert found.entry is not None
        self.left[found.entry] &= ~found.outcome
        self.reasons[found.entry, found.outcome] = found


class ArcConsistency:
    def __init__(self, constraints: Sequence[Constraint], entry_count: int) -> None:
        self.reading: list[list[Constraint]] = [[] for _ in range(entry_count)]
        for each in constraints:
            for entry in dict.fromkeys(entry for way in each.ways for entry in way):
                self.reading[entry].append(each)
        # The steps behind a constraint that a case has shown.
        self.steps: dict[Constraint, frozenset[object]] = {}
        # Where a long list of ways last had one that was left.
        self.watched: dict[Constraint, int] = {}
        self.work = 0

    def extend(self, known: Knowledge, waiting: Iterable[Constraint]) -> Deduction | None:
        """Learn all that follows, starting with these constraints, or else find a contradiction."""
        queue: list[tuple[int, int, Deduction]] = []
        fewest: dict[tuple[int | None, int], int] = {}
        so_far = 0
        while True:
            for constraint in waiting:
                for entry, outcome in self._ruled_out(constraint, known.left):
                    if fewest.get((entry, outcome), so_far + 2) > so_far + 1:
                        found = self._deduction(constraint, entry, outcome, known)
                        if len(found.steps) < fewest.get((entry, outcome), len(found.steps) + 1):
                            fewest[entry, outcome] = len(found.steps)
                            heappush(queue, (len(found.steps), found.number, found))
            if not queue:
                return None
            so_far, _, found = heappop(queue)
            if found.entry is None:
                return found
            left, waiting = known.left[found.entry], []
            if left == found.outcome and found.constraint:
                waiting = [found.constraint]  # it will now find the contradiction
            elif left & found.outcome:
                known.learn(found)
                waiting = self.reading[found.entry]

    def _ruled_out(self, constraint: Constraint, left: list[int]) -> list[tuple[int | None, int]]:
        self.work += 1
        ways, start = constraint.ways, self.watched.get(constraint, 0)
        allowed: Way | None = None
        in_turn = chain(islice(enumerate(ways), start, None), islice(enumerate(ways), start))
        for place, way in in_turn if start else enumerate(ways):
            for entry, mask in way.items():
                if not left[entry] & mask:
                    break
            else:
                if allowed is None and constraint.needed:
                    self.watched[constraint] = place
                joined = ((x, y | way[x]) for x, y in (allowed or way).items() if x in way)
                if not (allowed := {x: mask for x, mask in joined if left[x] & ~mask}):
                    return []
        if allowed is None:
            return [(None, 0)]
        return [(x, outcome) for x, mask in allowed.items() for outcome in bits(left[x] & ~mask)]

    def _deduction(
        self, constraint: Constraint, entry: int | None, outcome: int, known: Knowledge
    ) -> Deduction:
        """Each way that would allow the outcome is closed by some other entry."""
        premises: dict[Deduction, None] = {}
        steps: set[object] = {(constraint, entry), *self.steps.get(constraint, ())}
        for way in (x for x in constraint.ways if entry is None or x.get(entry, -1) & outcome):
            closing = (each for each in way.items() if not known.left[each[0]] & each[1])
            options = [[known.reasons[x, each] for each in bits(mask)] for x, mask in closing]
            if len(options) > 1:
                options.sort(
                    key=lambda own: sum(len(x.steps - steps) + (x not in premises) for x in own)
                )
            for each in (x for x in options[0] if x not in premises):
                premises[each] = None
                steps |= each.steps
        return Deduction(constraint, entry, outcome, list(premises), frozenset(steps))
