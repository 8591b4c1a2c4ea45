"""Finding all that an audit reports."""

from collections.abc import Mapping
from typing import Any

from axioms.auditing import standings
from axioms.auditing.occurrence import CANNOT, HAPPENS, Occurrence
from axioms.auditing.removal import fewest_removals
from axioms.auditing.report import AuditResult
from axioms.auditing.rescaling import least_rescaling
from axioms.console import progress
from axioms.errors import UndecidedError
from axioms.language.rule import RoundingError, Rule, RuleError
from axioms.library import pairs
from axioms.library.contest import Contest
from axioms.library.rules import mean
from axioms.model.frozen import FrozenMapping
from axioms.scores.reading import Reading

NOISE = "its choice from this table may hang on floating-point rounding"


def examine(
    reading: Reading, chosen: Contest, name: str, rules: Mapping[str, Rule], watched: dict[str, str]
) -> AuditResult:
    """`name` is that of the chosen rule among `rules`."""
    table, notes = reading.table, list(reading.notes)
    try:
        winners, ranks = {name: chosen.winners}, {name: chosen.ranks}
    except RoundingError:
        raise UndecidedError(f"{name} has no clear winner: {NOISE}. Try another --rule") from None
    for key, rule in rules.items():
        progress(f"ranking by {key}")
        try:
            contest = chosen if key == name else Contest(rule, table, chosen.higher_is_better)
            winners[key], ranks[key] = contest.winners, contest.ranks
        except (RuleError, RoundingError) as error:
            notes.append(f"Left out the rule {key}: {str(error) or NOISE}")
    inputs = {key: _rule_input(rules[key], chosen.higher_is_better, reading) for key in ranks}
    notes += filter(None, inputs.values())
    risks = Contest(mean, table, chosen.higher_is_better).risks
    wins = pairs.wins(risks)
    condorcet = standings.condorcet_winner(wins)
    deciders = standings.sole_deciders(risks, ranks)
    progress("looking for the smallest change")
    rescaled, rescaling = least_rescaling(chosen)
    removed, removal = fewest_removals(chosen)
    findings = {"rescaling": rescaled, "removal": removed, "dominance": _dominance(chosen, wins)}
    by_model = {key: FrozenMapping(zip(table.models, x, strict=True)) for key, x in ranks.items()}
    return AuditResult(
        models=table.models,
        environments=table.environments,
        ignored=reading.ignored,
        notes=tuple(notes),
        higher_is_better=chosen.higher_is_better,
        rule=name,
        winners=tuple(table.named(chosen.winners)),
        winners_by_rule=FrozenMapping({key: tuple(table.named(x)) for key, x in winners.items()}),
        ranks_by_rule=FrozenMapping(by_model),
        pareto_front=tuple(table.named(standings.pareto_front(wins))),
        condorcet_winner=None if condorcet is None else table.models[condorcet],
        cycle=tuple(table.named(standings.majority_cycle(wins))) if condorcet is None else (),
        decided_by=FrozenMapping({key: table.environments[i] for key, i in deciders.items()}),
        lead=standings.lead(chosen, reading),
        rescaling=rescaling,
        removal=removal,
        findings=FrozenMapping(findings),
        watched=FrozenMapping(watched),
        turned=reading.turned,
        rule_input=inputs[name],
    )


def _rule_input(rule: Rule, higher_is_better: bool, reading: Reading) -> str | None:
    """A function that was written for scores, and not for risks, would choose the worst model."""
    if not rule.black_box or not (higher_is_better or reading.turned):
        return None
    given = "inverted (0.8 as 1.25)" if rule.positive else "negated (0.8 as -0.8)"
    return (
        f"{rule.name} was given risks, not scores: each score that should be high was {given}, "
        "and the function must prefer low ones"
    )


def _dominance(contest: Contest, wins: Any) -> Occurrence:
    models = contest.table.models
    for h in contest.winners:
        if wins[:, h].max() == len(contest.risks):
            better = models[wins[:, h].argmax()]
            return Occurrence(
                HAPPENS, f"{better} beats the winner {models[h]} in every environment"
            )
    return Occurrence(CANNOT, "no model beats a winner in every environment")
