"""A refutation by chains, in words."""

from collections.abc import Iterator
from typing import Any

from axioms.engine.explanation.argument import Argument, Inference, formula
from axioms.language.polynomials import term_for
from axioms.language.tree import substitute
from axioms.language.words import words
from axioms.tactics.welfare.linear_forms import form_of
from axioms.tactics.welfare.orderings import Lemma, Point, Premise, Terms, Theory, vector
from axioms.tactics.welfare.scenarios import Exclusion, Preference

LONGEST_CONDITION = 200


def composed(inner: Terms, outer: Terms) -> Terms:
    return {x: term_for(form_of(substitute(term, outer))) for x, term in inner.items()}


def _axiom(lemma: Lemma) -> str | None:
    """The axiom of which it is an instance, if it is one."""
    source = lemma.uses[0][0] if lemma.uses else None
    return str(source.signed) if isinstance(source, Premise) else None


class ChainWriter:
    def __init__(self, theory: Theory) -> None:
        self.theory, self.names = theory, theory.setting.names
        self.steps: list[Inference] = []
        self.numbers: dict[Lemma, int] = {}

    def argument(self, *conventions: str) -> Argument:
        legend = [
            f"{formula('x ≿ y')} says that the rule chooses the first of the pair, and "
            f"{formula('x ≻ y')} that it chooses it alone. A vector lists one hypothesis's risks. "
            + (
                "By IIH and Pareto indifference, a comparison depends on its two vectors alone."
                if self.theory.merged
                else "By IIH, a comparison depends on its two hypotheses and their vectors alone."
            ),
            *["Each risk is written as its logarithm."] * self.theory.logarithms,
        ]
        return Argument(self.names, (), tuple(self.steps), (" ".join([*legend, *conventions]),))

    def say(self, by: str, *lines: str) -> int:
        self.steps.append(Inference(len(self.steps) + 1, (), by, (), lines))
        return len(self.steps)

    def _point(self, point: Point, terms: Terms) -> str:
        risks = tuple(terms.get(x, x) for x in point.risks)
        whole = next((x for x in "xyuv" if risks == vector(x, len(risks))), None)
        name = "" if self.theory.merged else self.names[point.hypothesis]
        if whole:
            return f"{name}({whole})" if name else whole
        return f"{name}({', '.join(map(words, risks))})"

    def _claim(self, claim: Preference, terms: Terms) -> str:
        sign = "≻" if claim.strict else "≿"
        return formula(
            f"{self._point(claim.better, terms)} {sign} {self._point(claim.worse, terms)}"
        )

    def cycle(self, lemma: Lemma) -> None:
        uses: Any = lemma.uses
        numbers = [self._particular(*each) for each in uses]
        chain = self._point(uses[0][0].claims[0].better, uses[0][1])
        for clause, terms in uses:
            (claim,) = clause.claims
            chain += f" {'≻' if claim.strict else '≿'} {self._point(claim.worse, terms)}"
        by = f"transitivity on steps {', '.join(map(str, numbers))}"
        self.say(by, f"{formula(chain)}, a contradiction.")

    def _particular(self, region: Exclusion, terms: Terms) -> int:
        claim = self._claim(region.claims[0], terms)
        uses: Any = region.uses
        if name := _axiom(region):
            return self.say(name, f"{claim}.")
        if len(uses) == 1:
            return self.say(f"{_axiom(uses[0][0])}", f"{claim}, as the reverse would give it too.")
        earlier = self._particular(uses[0][0], composed(uses[0][1], terms))
        return self.say(f"{_axiom(uses[1][0])} on step {earlier}", f"{claim}.")

    def against(self, lemma: Lemma) -> None:
        premise: Any
        (premise, _), *cases = lemma.uses
        told: list[int] = []
        clause: Any
        for clause in dict.fromkeys(each for each, _ in cases):
            # The cases of larger menus mostly follow from those of pairs.
            if not any(
                each in self.numbers and self.numbers[each] in told for each, _ in clause.uses
            ):
                sources = list(dict.fromkeys(self._source(each) for each, _ in clause.uses))
                claims = " or ".join(self._claim(each, {}) for each in clause.claims)
                by = ", ".join(x for x in sources if "renamed" not in x) or "logic"
                condition = formula(words(clause.case.guard))
                if len(condition) > LONGEST_CONDITION:
                    condition = f'"{premise.signed}" could hold by denying {claims}'
                covered = f"If {condition}, one of these applies, so {claims}."
                told.append(self.say(by, covered))
                self.numbers[clause] = told[-1]
        by = f"step{'s' * (len(told) > 1)} {', '.join(map(str, told))}"
        self.say(by, f'"{premise.signed}" has no case left, a contradiction.')

    def _source(self, clause: Any) -> str:
        if clause.original:
            return f"{self._source(clause.original)}, renamed"
        if name := _axiom(clause):
            return name
        if clause not in self.numbers:
            lines = list(self._lines(clause))
            last = _axiom(clause.uses[-1][0]) if len(clause.uses[-1][0].claims) == 2 else None
            self.numbers[clause] = self.say(last or "transitivity", *lines)
        return f"step {self.numbers[clause]}"

    def _lines(self, region: Any) -> Iterator[str]:
        claim = self._claim(region.claims[0], {})
        yield f"If {formula(words(region.case.guard))}, then {claim}, since"
        if len(region.uses) == 1:
            yield f"  the reverse would give {claim} too"
        for clause, terms in region.uses:
            if len(clause.claims) == 1:
                yield f"  {self._claim(clause.claims[0], terms)}, by {self._source(clause)}"
