"""A rule applied to a table of scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from axioms.language.rule import Matrix, Rule, RuleError
from axioms.library.tie_breaks import with_each_stage
from axioms.model.profiles import Risks
from axioms.model.scores import Scores


def ranks_of(scores: Sequence[Any]) -> list[int]:
    """One more than the number of lower scores, so that ties share a rank."""
    order, ranks = sorted(range(len(scores)), key=scores.__getitem__), [1] * len(scores)
    for place in range(1, len(order)):
        ahead, h = order[place - 1], order[place]
        ranks[h] = ranks[ahead] if scores[h] == scores[ahead] else place + 1
    return ranks


def ranks_under(rule: Rule, risks: Matrix) -> list[int]:
    """A rule that only chooses has two ranks."""
    everyone = range(len(risks[0]))
    if rule.scores:
        return ranks_of(rule.scores(risks, everyone))
    return ranks_of([not each for each in rule.definition(risks, everyone)])


def winners_among(rule: Rule, risks: Matrix, models: Sequence[int]) -> list[int]:
    """The winners if the table had held no other models."""
    kept = [[row[h] for h in models] for row in risks]
    menu = range(len(models))
    if rule.black_box or not rule.scores:
        return [h for h, chosen in zip(models, rule.definition(kept, menu), strict=True) if chosen]
    scores = rule.scores(kept, menu)
    best = min(scores)
    return [h for h, score in zip(models, scores, strict=True) if score == best]


def _on_inverted_scores(stage: Rule) -> Rule:
    if stage.positive or not (scores := stage.scores):
        return stage

    def on_negated_scores(risks: Matrix, menu: Sequence[int]) -> Sequence[Any]:
        return scores([[-1 / Fraction(risk) for risk in row] for row in risks], menu)

    return replace(stage, scores=on_negated_scores)


@dataclass(frozen=True)
class Contest:
    rule: Rule
    table: Scores
    higher_is_better: bool

    @cached_property
    def risks(self) -> Risks:
        """A score that should be high is negated, or inverted where risks must be positive."""
        rows = self.table.numerators if self.rule.homogeneous else self.table.rows
        if not self.rule.admits(rows):
            raise RuleError(f"{self.rule.name} needs every score to be above 0")
        if not self.higher_is_better:
            return rows
        if self.inverted:
            return tuple(tuple(Fraction(1, score) for score in row) for row in rows)
        return tuple(tuple(-score for score in row) for row in rows)

    @cached_property
    def judge(self) -> Rule:
        """The rule, for `risks`. Each stage of a chain reads the scores as it would alone."""
        if not (self.inverted and self.rule.stages):
            return self.rule
        return with_each_stage(self.rule, _on_inverted_scores)

    @property
    def inverted(self) -> bool:
        return self.rule.positive and self.higher_is_better

    @property
    def everyone(self) -> range:
        return range(len(self.table.models))

    @cached_property
    def ranks(self) -> list[int]:
        return ranks_under(self.judge, self.risks)

    @cached_property
    def winners(self) -> list[int]:
        if self.rule.black_box:  # its definition knows about rounding noise; its scores do not
            return winners_among(self.rule, self.risks, self.everyone)
        return [h for h in self.everyone if self.ranks[h] == 1]

    @cached_property
    def losers(self) -> list[int]:
        """The best placed come first."""
        return sorted(set(self.everyone) - set(self.winners), key=lambda h: (self.ranks[h], h))

    def winners_of(self, table: Scores) -> list[str]:
        """The same rule's winners on another table."""
        return table.named(replace(self, table=table).winners)
