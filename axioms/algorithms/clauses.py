"""Clauses, and unit propagation that keeps its reasons, for proofs that others replay."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import islice

# As in DIMACS: a variable is a number from 1, and its negation the negative number.
Clause = Sequence[int]
# A true literal, and the position of the clause that forced it. None marks a supposition.
Trail = dict[int, int | None]


class Propagator:
    def __init__(self, clauses: Iterable[Clause]) -> None:
        self.clauses: list[Clause] = []
        self.holding: dict[int, list[int]] = {}
        self.short: list[int] = []
        for each in clauses:
            self.add(each)

    def add(self, clause: Clause) -> None:
        literals = list(dict.fromkeys(clause))
        for literal in literals:
            self.holding.setdefault(literal, []).append(len(self.clauses))
        if len(literals) < 2:
            self.short.append(len(self.clauses))
        self.clauses.append(literals)

    def extend(self, trail: Trail, supposed: Sequence[int]) -> int | None:
        """Add to the trail all that follows. The result is a clause that fails, if one does."""
        waiting = [*self.short, *(k for x in supposed for k in self.holding.get(-x, ()))]
        trail.update(dict.fromkeys(supposed))
        forced: list[tuple[int, int, int]] = []
        while waiting or forced:
            for position in waiting:
                left = list(islice((x for x in self.clauses[position] if -x not in trail), 2))
                if not left:
                    return position
                if len(left) == 1 and left[0] not in trail:
                    heappush(forced, (len(trail), position, left[0]))
            waiting = []
            if forced:
                _, position, literal = heappop(forced)
                if literal not in trail:
                    trail[literal] = position
                    waiting = self.holding.get(-literal, [])
        return None

    def grounds(self, trail: Trail, literals: Iterable[int]) -> set[int]:
        """These true literals, and all that they were derived from."""
        needed = set(literals)
        for literal, reason in reversed(trail.items()):
            if literal in needed and reason is not None:
                needed.update(-each for each in self.clauses[reason] if each != literal)
        return needed


def hinted(
    given: Sequence[Clause], lemmas: Iterable[Clause]
) -> dict[int, tuple[Clause, list[int]]]:
    """The lemmas that the empty clause needs, by their places after the given clauses.

    Each has its LRAT hints: once it is supposed false, these force a literal each, and the last
    fails.
    """
    propagator, steps = Propagator(given), {}
    for lemma in [*lemmas, []]:
        trail: Trail = {}
        failed = propagator.extend(trail, [-each for each in lemma])
        assert failed is not None, "a lemma of the SAT solver does not follow"
        needed = propagator.grounds(trail, (-each for each in propagator.clauses[failed]))
        forcing = [reason for x, reason in trail.items() if x in needed and reason is not None]
        steps[len(propagator.clauses)] = lemma, [*forcing, failed]
        propagator.add(lemma)
    used = {max(steps)}
    for place in reversed(steps):
        used.update(steps[place][1] if place in used else ())
    return {place: step for place, step in steps.items() if place in used}
