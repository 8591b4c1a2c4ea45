"""One inference as a sentence, from the facts that the reader has been told."""

from collections.abc import Callable

from axioms.display import in_words
from axioms.engine.explanation.argument import Link
from axioms.engine.explanation.changes import Move
from axioms.engine.explanation.constraints import NO_ENTRY, Constraint
from axioms.engine.explanation.entries import Restriction, bits
from axioms.engine.explanation.phrases import Phrases
from axioms.engine.explanation.renamings import Renaming, renamings
from axioms.engine.explanation.runs import (
    EARLIER,
    HERE,
    PREMISE,
    THERE,
    WHO,
    Sentence,
    Told,
    sources,
)
from axioms.model.profiles import Risks
from axioms.model.setting import Setting
from axioms.model.tables import Form, Shape

INDEPENDENCE = "independence"
# A profile in words.
Naming = Callable[[Risks], str]


class Sentences:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.entries = phrases, phrases.entries
        # Each with its number.
        self.profiles: dict[Risks, int] = {}
        # The step that is being written.
        self.step = 1

    def number(self, risks: Risks) -> int:
        key = tuple(sorted(risks)) if self.phrases.anonymous else risks
        return self.profiles.setdefault(key, len(self.profiles) + 1)

    def table(self, entry: int, constraint: Constraint | None = None) -> Risks | None:
        """The profile at which the constraint reads the entry, or else the entry's own."""
        if constraint and entry in (tables := dict(constraint.tables)):
            return tables[entry]
        if self.entries.by_signs(entry) or not (cell := self.entries.cell(entry)):
            return None
        return tuple(map(self.phrases.setting.domain.row_of, cell[1]))

    def placed(self, entry: int, mask: int, profile: str | None = None) -> str:
        """`profile` is in words. Without it, the fact holds wherever the entry is read."""
        if example := self.entries.example(entry):
            parts = "; ".join(self.placed(*each) for each in example)
            return f"the example is {'not ' * (mask == 1)}[{parts}]"
        fact, table = self.phrases.fact(entry, mask), self.table(entry)
        if profile or table:
            return f"at {profile or f'profile {self.number(table or ())}'}, {fact}"
        return f"{fact} {self.phrases.wherever(entry)}" if self.entries.by_signs(entry) else fact

    def inference(
        self,
        constraint: Constraint,
        axiom: str,
        premises: dict[int, Told],
        conclusion: Restriction | None,
        earlier: Told | None,
    ) -> Sentence:
        """With no conclusion it is a contradiction, whose last words the caller adds. `earlier` is
        what was known of the concluded entry, if the conclusion repeats that."""
        read = [*premises, *([conclusion[0]] if conclusion else [])]
        read = read or [*dict(constraint.tables), *(x for way in constraint.ways for x in way)][:1]
        tables = {each: self.table(each, constraint) for each in read}
        numbers = {entry: self.number(table) for entry, table in tables.items() if table}
        here = numbers.get(read[-1]) if read else None
        one_profile = len(set(numbers.values())) == 1 and len(numbers) == len(read)
        simple = conclusion and len(read) == len(set(numbers.values())) == 2
        there, only = (numbers[read[0]], premises[read[0]]) if simple else (None, None)

        def named(table: Risks) -> str:
            return {there: THERE, here: HERE}.get(k := self.number(table), f"profile {k}")

        parts, links = [], []
        for entry, stated in premises.items():
            own, table = numbers.get(entry), tables[entry]
            fact = self.placed(entry, stated.mask, named(table) if table else None)
            fact = self.phrases.fact(entry, stated.mask) if one_profile else fact
            where = PREMISE if only else sources([stated], self.step)
            if own and stated.profile and stated.profile != own:
                where += f", at profile {stated.profile}"
                links.append(Link(stated.profile, own, INDEPENDENCE))
            parts.append(f"{fact} ({where})")
            links += [Link(own, here, axiom)] if own and here and own != here else []
        gain = self._gain(constraint, premises, conclusion, named)
        change = "" if gain else self._change(constraint, tables, named)
        because = in_words(parts) if one_profile else "; ".join(parts)
        also = f" (with {EARLIER})" * bool(earlier)
        reasons = ", and ".join(filter(None, [because, change]))
        if not conclusion:
            nowhere = read and not here and self.entries.by_signs(read[0])
            impossible = "no choice will do" + (
                f" {self.phrases.wherever(read[0])}" if nowhere else ""
            )
            reasons = reasons if because else ", as ".join(filter(None, [impossible, change]))
            text = f"at {HERE}, " * one_profile + reasons
            text += f". So {gain}" * bool(gain)
        elif one_profile and because:
            text = f"at {HERE}, {reasons}, so {self.phrases.fact(*conclusion)}{also}"
        else:
            result = self.placed(*conclusion, HERE if here else None)
            text = f"{reasons}. So " * bool(reasons) + f"{result}{also}"
            text += f", or else {gain}" * bool(gain)
        who = constraint.move.environment + 1 if WHO in text and constraint.move else None
        return Sentence(
            text, here, tuple(numbers.values()), tuple(links), there, only, earlier, who
        )

    def _change(
        self, constraint: Constraint, tables: dict[int, Risks | None], named: Naming
    ) -> str:
        """How the profiles that it reads arise from each other."""
        own = list({self.number(x): x for x in tables.values() if x}.values())
        if renaming := constraint.renaming or self._renaming(constraint):
            how = renaming.words(self.phrases.setting)
            if len(own) == 1 or len(tables) == 1:
                return f"nothing changes {f'in {HERE} ' * bool(own)}with {how}"
            if not own:
                return f"the same holds with {how}"
            ends = dict(constraint.tables) or constraint.ways[0]
            before, after = (named(self.table(each, constraint) or ()) for each in ends)
            return f"{after} is {before} with {how}"
        *parts, whole = sorted(own, key=len) or [()]
        if len(parts) == 2 and sorted(parts[0] + parts[1]) == sorted(whole):
            return f"{named(whole)} is {named(parts[0])} and {named(parts[1])} together"
        changes = ((x, self.phrases.change(x, own[-1], constraint.move)) for x in own[:-1])
        return " and ".join(f"{HERE} is {named(x)} {how}" for x, how in changes if how)

    def _renaming(self, constraint: Constraint) -> Renaming | None:
        """For an axiom about two profiles, one by which it takes the first to the second."""
        if not (constraint.signed and constraint.signed.axiom.relates_profiles):
            return None
        if len(constraint.tables) not in (1, 2) or NO_ENTRY in dict(constraint.tables):
            return None
        (first, before), (second, after) = constraint.tables[0], constraint.tables[-1]
        whole = frozenset(range(self.phrases.setting.m)), before
        # The instance shows that the renamed profile is in the domain.
        for renaming in renamings(Setting(len(before), self.phrases.setting.m)):
            moves = renaming.cell(whole, Shape(Form.VALUES))[1] == after
            if moves and self._follows_from(constraint, renaming, first, second):
                return renaming
        return None

    def _follows_from(
        self, constraint: Constraint, renaming: Renaming, first: int, second: int
    ) -> bool:
        """Whether it follows if the outcome at the second entry is the first's, renamed. That may
        be chance, so it must also force a renamed hypothesis somewhere, as neutrality does."""
        forces = renaming.hypotheses == tuple(sorted(renaming.hypotheses))
        for outcome in bits(self.entries.everything[first]):
            entry, image = self.entries.renamed((first, outcome), renaming) or (None, 0)
            if entry != second:
                return False
            allowed = constraint.allows(second, {first: outcome}) & self.entries.everything[second]
            if (first != second or image == outcome) and not image & allowed:
                return False
            moved = self.entries.outcomes(first, outcome) != self.entries.outcomes(second, image)
            forces |= moved and (first == second or allowed == image)
        return forces

    def _gain(
        self,
        constraint: Constraint,
        premises: dict[int, Told],
        conclusion: tuple[int, int] | None,
        named: Naming,
    ) -> str:
        """Only where, in each pair of outcomes that is ruled out, the move brings in a winner that
        the environment prefers to one that it had."""
        move, masks = constraint.move, {entry: each.mask for entry, each in premises.items()}
        if conclusion:
            masks[conclusion[0]] = ~constraint.allows(conclusion[0], masks)
        if (
            not (move and move.judged)
            or len(masks) != 2
            or not (sides := self._sides(constraint, move))
        ):
            return ""
        honest, lying = (self.entries.outcomes(each, masks.get(each, 0)) for each in sides)
        best = max((min(move.row[h] for h in each) for each in lying), default=None)
        worst = min((max(move.row[h] for h in each) for each in honest), default=None)
        if best is None or worst is None or best >= worst:
            return ""
        return self.phrases.gain(move, WHO, *(named(x) for x in (move.honest, move.result)))

    def _sides(self, constraint: Constraint, move: Move) -> list[int]:
        """The entries for the winners before the move and after it."""
        everything = frozenset(range(self.phrases.setting.m))
        full = (x for x in constraint.tables if (self.entries.cell(x[0]) or [()])[0] == everything)
        at = {table: entry for entry, table in full}
        return [at[move.honest], at[move.result]] if at.keys() == {move.honest, move.result} else []
