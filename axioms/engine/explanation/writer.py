"""Nested cases as numbered steps. A run of inferences by one axiom is one step.

Each conclusion is worked out again from the facts as they were stated, and is all that follows
from those. So a step can cite only what a reader has been told.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from axioms.display import in_words, printable
from axioms.engine.explanation import endings
from axioms.engine.explanation.argument import Inference
from axioms.engine.explanation.constraints import Constraint
from axioms.engine.explanation.narrowing import Deduction
from axioms.engine.explanation.phrases import Phrases
from axioms.engine.explanation.requirements import need
from axioms.engine.explanation.runs import EARLIER, Sentence, Told, merged, sources
from axioms.engine.explanation.sentences import Sentences
from axioms.engine.explanation.splitting import Branch, Splitter
from axioms.language import failures
from axioms.language.axiom import Axiom
from axioms.language.question import Question
from axioms.library.classical import neutrality
from axioms.reductions.entailed import entailed
from axioms.reductions.properties import rational

Known = dict[int, Told]
CONTRADICTION = "contradiction"


class Planned(NamedTuple):
    """The outcomes of one entry that one constraint is to rule out."""

    constraint: Constraint
    entry: int | None
    deductions: Sequence[Deduction]


class Writer:
    def __init__(self, question: Question, phrases: Phrases, splitter: Splitter) -> None:
        self.question, self.splitter, self.entries = question, splitter, phrases.entries
        self.phrases, self.sentences = phrases, Sentences(phrases)
        self.case_numbers: dict[Branch, int] = {}
        self.steps: list[Inference] = []
        # For each entry, the constraint that is the first to read it as a premise.
        self.first_use: dict[int, Constraint] = {}
        self._case(splitter.whole, {}, ())

    def _case(self, case: Branch, outer: Known, headings: tuple[str, ...]) -> None:
        known, waiting = dict(outer), list[Deduction]()
        if case.supposed:
            number = self.case_numbers[case] = len(self.case_numbers) + 1
            entry, mask = case.supposed
            heading = f"Case {number}: suppose that {self.sentences.placed(entry, mask)}"
            if (before := known.get(entry)) and mask & ~before.mask and mask & before.mask:
                mask &= before.mask
                heading += f", so that with {sources([before])} {self.phrases.fact(entry, mask)}"
            known[entry], headings = Told(mask, "case", number), (*headings, heading)
            facts = self.entries.example(entry) if mask == 2 else []
            known = {x: Told(own, "case", number) for x, own in facts} | known
        self._note_uses(case)
        for event in case.events:
            if isinstance(event, Deduction):
                waiting.append(event)
            elif not self._write(waiting, known, headings):
                self._case(event, known, headings)
                waiting = []
            else:
                return
        ended = self._write([*waiting, case.failure], known, headings)
        assert ended, "a case does not end in its contradiction"

    def _note_uses(self, case: Branch) -> None:
        for event in (*case.events, case.failure):
            if isinstance(event, Branch):
                self._note_uses(event)
            elif event.constraint and event.constraint.tables:
                for each in event.premises:
                    self.first_use.setdefault(each.entry or 0, event.constraint)

    def _write(self, waiting: list[Deduction], known: Known, headings: tuple[str, ...]) -> bool:
        """Each step takes all that its axiom gives by then. The result is whether they end in a
        contradiction."""
        while ready := list(self._ready(waiting, known)):
            number = self.sentences.step = len(self.steps) + 1
            axiom = self._cited(ready[0].constraint)
            said = list(self._run(axiom, waiting, known))
            sentences = [each for each, _ in said]
            lines = [f"{each}." for each in merged(sentences, number)]
            lines = [x[0].upper() + x[1:] for x in lines] if len(lines) > 1 else lines
            profiles = tuple(dict.fromkeys(x for each in sentences for x in each.profiles))
            links = tuple(x for each in sentences for x in each.links)
            facts = tuple((each.here, fact) for each, fact in said if each.here)
            self.steps.append(
                Inference(number, headings, axiom, profiles, tuple(lines), links, facts)
            )
            if said[-1][1] == CONTRADICTION:
                return True
        return False

    def _run(
        self, axiom: str, waiting: list[Deduction], known: Known
    ) -> Iterator[tuple[Sentence, str]]:
        """Inferences of one form are kept together, so that they can share a sentence."""
        form = None
        while own := [x for x in self._ready(waiting, known) if self._cited(x.constraint) == axiom]:
            forms = Counter(self._form(each, known) for each in own)
            form = form if form in forms else forms.most_common(1)[0][0]
            for planned in own:
                if self._is_needed(planned, known) and self._form(planned, known) == form:
                    yield (said := self._sentence(planned, axiom, known))
                    if said[1] == CONTRADICTION:
                        return

    def _form(self, planned: Planned, known: Known) -> Hashable:
        """All that its sentence says but for the profiles."""
        constraint, entry, move = planned.constraint, planned.entry, planned.constraint.move
        masks = {each: stated.mask for each, stated in self._premises(planned, known).items()}
        allowed = constraint.allows(entry, masks)
        left = allowed & known[entry].mask if entry in known else allowed
        who = None
        if move:
            honest = dict(constraint.tables).get(entry or 0) == move.honest
            who = honest, (move.row, move.report) if self.phrases.anonymous else None
        return tuple(masks.values()), left, left == allowed, who

    def _premises(self, planned: Planned, known: Known) -> Known:
        read = (each.entry for own in planned.deductions for each in own.premises)
        return {each: known[each] for each in read if each is not None and each != planned.entry}

    def _is_stated(self, deduction: Deduction, known: Known) -> bool:
        return deduction.entry in known and not known[deduction.entry].mask & deduction.outcome

    def _is_needed(self, planned: Planned, known: Known) -> bool:
        return not all(self._is_stated(each, known) for each in planned.deductions)

    def _ready(self, waiting: list[Deduction], known: Known) -> Iterator[Planned]:
        """Those whose premises are all stated. One that must wait for some is split only if no
        other is ready, and the contradiction comes last."""
        groups: dict[tuple[Constraint, int | None], list[Deduction]] = {}
        for each in waiting:
            if each.constraint and not self._is_stated(each, known):
                groups.setdefault((each.constraint, each.entry), []).append(each)
        whole, partial = list[Planned](), list[Planned]()
        for (constraint, entry), own in groups.items():
            ready = [x for x in own if all(self._is_stated(y, known) for y in x.premises)]
            if ready and entry is None:
                yield Planned(constraint, entry, ready)
                return
            if ready:
                (whole if ready == own else partial).append(Planned(constraint, entry, ready))
        yield from whole or partial[:1]

    def _sentence(self, planned: Planned, axiom: str, known: Known) -> tuple[Sentence, str]:
        """It, and its conclusion in short. That is added to what is known."""
        constraint, entry = self._located(planned), planned.entry
        premises = self._premises(planned, known)
        masks = {each: stated.mask for each, stated in premises.items()}
        earlier = None if entry is None else known.get(entry)
        allowed = constraint.allows(entry, masks)
        mask = allowed & (earlier.mask if earlier else -1)
        if entry is None or not (mask := mask & self.entries.everything[entry]):
            assert not mask, "a contradiction does not follow from what was stated"
            premises |= {entry: earlier} if entry is not None and earlier and allowed else {}
            return self._contradiction(constraint, axiom, premises), CONTRADICTION
        earlier = earlier if allowed & self.entries.everything[entry] != mask else None
        if constraint.needed or constraint in self.splitter.shown_by:
            also = f" (with {EARLIER})" * bool(earlier)
            # A condition fails once its own alternatives do.
            fails = mask == 1 and not self.entries.cell(entry)
            reason = self._reason(constraint, premises, left=not fails)
            text = f"{reason}, so {self.sentences.placed(entry, mask)}{also}"
            here = self.sentences.number(x) if (x := self.sentences.table(entry)) else None
            sentence = Sentence(text, here, (here,) if here else (), earlier=earlier)
        else:
            sentence = self.sentences.inference(constraint, axiom, premises, (entry, mask), earlier)
        at = sentence.here if self.entries.by_signs(entry) else None
        known[entry] = Told(mask, "step", self.sentences.step, at)
        return sentence, self.phrases.fact(entry, mask)

    def _located(self, planned: Planned) -> Constraint:
        """What an axiom says outright of a pair is said at the profile where it is needed."""
        constraint, entry = planned.constraint, planned.entry
        alone = [each for each, _ in constraint.tables] == [entry]
        if not (constraint.movable and alone and entry is not None and entry in self.first_use):
            return constraint
        return replace(constraint, tables=((entry, dict(self.first_use[entry].tables)[entry]),))

    def _reason(self, constraint: Constraint, premises: Known, *, left: bool) -> str:
        if constraint.needed:
            cited = f" ({sources(premises.values(), self.sentences.step)})" * bool(premises)
            wanted = need(constraint.needed, self.question.setting)
            return (
                f"it needs {wanted}, and {'all others are' if left else 'each is'} ruled out{cited}"
            )
        number = self.case_numbers[self.splitter.shown_by[constraint]]
        if constraint.renaming:
            how = constraint.renaming.words(self.question.setting)
            return f"case {number} goes the same way with {how}"
        return "its supposition fails"

    def _contradiction(self, constraint: Constraint, axiom: str, premises: Known) -> Sentence:
        against, part = self._against(constraint)
        so = f", so {said}" if part and (said := endings.said(part, self.question.setting)) else ""
        end = f"{so}, against {printable(against)}. Contradiction"
        if constraint.needed:
            return Sentence(self._reason(constraint, premises, left=False) + end)
        if constraint in self.splitter.shown_by:
            ((entry, stated),) = premises.items()
            where = sources([stated], self.sentences.step)
            fact = f"{self.sentences.placed(entry, stated.mask)} ({where})"
            reason = self._reason(constraint, {}, left=False)
            if constraint.renaming and not so:
                other = self.phrases.fact(entry, constraint.allows(entry, {}))
                return Sentence(f"{fact}, but {reason}, and shows that {other}. Contradiction")
            return Sentence(f"{fact}, and {reason}{end}")
        sentence = self.sentences.inference(constraint, axiom, premises, None, None)
        read = {entry for way in constraint.ways for entry in way}
        if len(premises) == 1 and read == premises.keys():
            (entry,) = read
            asked = self.phrases.fact(entry, constraint.allows(entry, {}))
            end = f", against {printable(against)}, by which {asked}. Contradiction"
        return sentence._replace(text=sentence.text + end)

    def _against(self, constraint: Constraint) -> tuple[str, failures.Case | None]:
        """The axiom that it stands for, and the example that this asks for, if any."""
        if (case := self.splitter.shown_by.get(constraint)) and case.failure.constraint:
            (against, part), how = self._against(case.failure.constraint), constraint.renaming
            return against, endings.renamed(part, how) if part and how else part
        needed, setting = constraint.needed, self.question.setting
        return self._cited(constraint), endings.unmet_part(needed, setting) if needed else None

    def _cited(self, constraint: Constraint) -> str:
        if case := self.splitter.shown_by.get(constraint):
            return "symmetry" if constraint.renaming else f"case {self.case_numbers[case]}"
        if constraint.signed in self.question.signed_axioms:
            return str(constraint.signed)
        shown, fact = entailed(self.question), rational  # it is transitivity, unless it renames
        if constraint.renaming:
            sizes = map(len, self.entries.numbering.views)
            fact = shown.on_menus_of(next(sizes), neutrality) or neutrality
        return giving(fact, self.question)


def giving(fact: Axiom, question: Question) -> str:
    """The axioms from which a reduction follows."""
    grounds = entailed(question).grounds(fact)
    return (
        in_words(each.name for each in grounds.axioms) if grounds and grounds.axioms else fact.name
    )
