"""How far the ranks move when the environments are drawn again, with replacement."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from math import lcm

from axioms.auditing.weights import weighs_environments
from axioms.console import progress
from axioms.errors import InputError
from axioms.library.contest import Contest, ranks_of, ranks_under
from axioms.library.rules import mean
from axioms.library.tie_breaks import THEN, stages_of

MOST_DRAWS = 100_000
# The share of draws that an interval may leave out at each end.
TAIL = Fraction(1, 40)


@dataclass(frozen=True)
class Resampling:
    draws: int
    seed: int


@dataclass(frozen=True)
class RankInterval:
    """At least 95% of draws rank the model from `low` to `high`. It wins or ties in `wins`."""

    low: int
    high: int
    wins: Fraction


def follows_position(rule: str) -> bool:
    """Such a rule reads an environment's place in the table, which a draw does not keep."""
    return any(stage.partition(":")[0] in ("erm", "serial") for stage in rule.split(THEN))


def require_resamplable(contest: Contest) -> None:
    if follows_position(contest.rule.name) and not contest.rule.black_box:
        raise InputError(f"{contest.rule.name} follows one environment: resample another rule")
    if len(contest.table.environments) < 2:
        raise InputError("--resample needs at least 2 environments, and the table has 1")


def rank_intervals(contest: Contest, resampling: Resampling) -> dict[str, RankInterval]:
    draws, n = resampling.draws, len(contest.risks)
    # Each stage has its own risks, as it would alone, and a later one only orders the ties.
    stages = [_ranker(replace(contest, rule=each)) for each in stages_of(contest.rule)]
    generator = random.Random(resampling.seed)
    tallies = [Counter[int]() for _ in contest.everyone]
    for done in range(draws):
        progress(f"draw {done:,} of {draws:,}", done, draws)
        drawn = generator.choices(range(n), k=n)
        by_stage = list(zip(*(ranks(drawn) for ranks in stages), strict=True))
        for tally, rank in zip(tallies, ranks_of(by_stage), strict=True):
            tally[rank] += 1
    return dict(zip(contest.table.models, map(_interval, tallies), strict=True))


def _ranker(contest: Contest) -> Callable[[list[int]], list[int]]:
    """From a draw of environments to each model's rank. A weight goes with its environment."""
    rule, risks, arguments = contest.rule, contest.risks, dict(contest.rule.arguments)
    weights = arguments.get("weights") if weighs_environments(rule) else None
    if weights and rule.tail:  # a weighted mean is a plain one of whole numbers, and far faster
        common = lcm(*(weight.denominator for weight in weights))
        weighted = zip((int(weight * common) for weight in weights), risks, strict=True)
        risks = tuple(tuple(weight * risk for risk in row) for weight, row in weighted)
        rule, weights = mean, None

    def ranks(drawn: list[int]) -> list[int]:
        reweighted = rule
        if weights and rule.vary:
            reweighted = rule.vary(**arguments | {"weights": tuple(weights[i] for i in drawn)})
        return ranks_under(reweighted, [risks[i] for i in drawn])

    return ranks


def _interval(tally: Counter[int]) -> RankInterval:
    draws = tally.total()

    def past_the_tail(ranks: list[int]) -> int:
        totals = accumulate(tally[rank] for rank in ranks)
        return next(x for x, total in zip(ranks, totals, strict=True) if total > TAIL * draws)

    ranks = sorted(tally)
    return RankInterval(past_the_tail(ranks), past_the_tail(ranks[::-1]), Fraction(tally[1], draws))
