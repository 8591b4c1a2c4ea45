"""Finding a proof of one step, down to single inferences.

Z3 says only that a step holds, and Lean's own tactics may or may not find out why. So the proof is
found here. A SAT solver proposes what might be true; each proposal is answered with a lemma that
it breaks, until there is none left to make.
"""

import time
from collections import defaultdict
from collections.abc import Iterable

from axioms.export.lean.conflicts import Arithmetic, comparisons
from axioms.export.lean.guesses import Guesses
from axioms.export.lean.lowering import number, shape
from axioms.export.lean.propositional import Ground, Proved
from axioms.export.lean.situation import Situation
from axioms.language.tree import Node, formula

# In formulas and cases looked at. It comes to about half a minute.
MOST_WORK, WORK_PER_SECOND = 1_500_000, 30_000
MOST_GUESSES_AT_ONCE, LONGEST_PAUSE = 40, 15


class Search:
    def __init__(self, ground: Ground) -> None:
        self.ground, self.arithmetic = ground, Arithmetic()
        self.made: dict[Node, list[tuple[Node, ...]]] = defaultdict(list)
        self.work = self.pause = self.patience = 0

    def refutes(self, given: Iterable[Proved]) -> bool:
        """Add lemmas to these until the clauses contradict each other, or give up."""
        ground = self.ground
        for each in given:
            ground.add(each)
            ground.cited |= {shape(each.case_of)} if each.case_of else set()
        while (literals := ground.solver.solve()) is not None:
            known = len(ground.lemmas)
            unlisted = range(len(literals) + 1, len(ground.formulas))
            model = {*literals, *(-each for each in unlisted)}
            # Two counts are mostly equal term by term, which spares going through their values.
            situation = self._checked(Situation(ground, model, in_full=False), known)
            if len(ground.lemmas) == known and situation.left_out:
                situation = self._checked(Situation(ground, model, in_full=True), known)
            if len(ground.lemmas) == known:
                self._answer(situation)
            if len(ground.lemmas) == known or self.work > MOST_WORK:
                return False
        return True

    def _checked(self, situation: Situation, known: int) -> Situation:
        """Learn what it breaks of equality and linear arithmetic, unless it brought new lemmas."""
        ground = self.ground
        self.work += 20 + len(situation.atoms) + len(situation.terms)
        if len(ground.lemmas) == known:
            for lemma, term in list(situation.congruences()):
                ground.add(lemma, along_with=term) if term else ground.learn(lemma)
            for lemma in self.arithmetic.linear_conflicts(comparisons(situation)):
                ground.learn(lemma)
        return situation

    def _answer(self, situation: Situation) -> None:
        ground, arithmetic = self.ground, self.arithmetic
        if self._ask(list(arithmetic.equal_arguments(situation, forced=True))):
            return
        proposer = Guesses(situation, self.made)
        guesses = sorted(proposer, key=lambda each: (each.age + each.cost, each.cost))
        self.work += 3 * proposer.work
        # Products are costly: a guess that is sure to make progress goes first, and each time that
        # they come to nothing they are left alone for twice as long.
        self.pause -= 1
        if not guesses or (guesses[0].cost > 0 and self.pause < 0):
            started = time.process_time()
            found = arithmetic.nonlinear_conflict(situation)
            self.work += int(WORK_PER_SECOND * (time.process_time() - started))
            self.patience = 0 if found else 2 * self.patience + 1
            self.pause = min(self.patience, LONGEST_PAUSE)
            if isinstance(found, Proved):
                ground.learn(found)
                return
            if self._ask([formula("equal", each, number(0)) for each in found or ()]):
                return
        far_fetched = not guesses or guesses[0].age + guesses[0].cost > 10
        if far_fetched and self._ask(list(arithmetic.equal_arguments(situation, forced=False))):
            return
        for each in guesses[:MOST_GUESSES_AT_ONCE]:
            if (each.age, each.cost) == (guesses[0].age, guesses[0].cost):
                ground.age = each.age
                each.make()

    def _ask(self, equations: list[Node]) -> bool:
        """Have the next model say whether these hold. The result is whether any is new."""
        new = [each for each in dict.fromkeys(equations) if not self.made[each]]
        for each in new:
            self.made[each].append(())
            self.ground.add(Proved((each,), each, "id"), along_with=each.arguments[0])
        return bool(new)
