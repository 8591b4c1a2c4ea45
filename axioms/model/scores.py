"""A table of scores, once it has been read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import lcm

from axioms.errors import InputError, TooLargeError
from axioms.model.profiles import Exact, Risks

MOST_MODELS = 5_000
MOST_ENVIRONMENTS = 1_000
MOST_SCORES = 250_000


def require_size(models: int, environments: int) -> None:
    scores = models * environments
    if models > MOST_MODELS or environments > MOST_ENVIRONMENTS or scores > MOST_SCORES:
        raise TooLargeError(
            f"{models:,} models by {environments:,} environments is past the limit of "
            f"{MOST_MODELS:,} models, {MOST_ENVIRONMENTS:,} environments and {MOST_SCORES:,} scores"
            ": leave some out"
        )
    if models < 2 or environments < 1:
        raise InputError(
            f"a table needs at least 2 models and 1 environment, but what is left of this one "
            f"has {models} and {environments}: leave out less, or see whether it needs --transpose"
        )


@dataclass(frozen=True)
class Scores:
    """As in a profile, there is one row per environment."""

    models: tuple[str, ...]
    environments: tuple[str, ...]
    rows: Risks

    @cached_property
    def denominator(self) -> int:
        return lcm(*{score.denominator for row in self.rows for score in row})

    @cached_property
    def numerators(self) -> tuple[tuple[int, ...], ...]:
        """The scores over their common denominator. Whole numbers are many times faster."""
        return tuple(
            tuple(x.numerator * (self.denominator // x.denominator) for x in row)
            for row in self.rows
        )

    def named(self, models: Iterable[int]) -> list[str]:
        return [self.models[h] for h in models]

    def only(self, models: Sequence[int]) -> "Scores":
        rows = tuple(tuple(row[h] for h in models) for row in self.rows)
        return Scores(tuple(self.named(models)), self.environments, rows)

    def rescaled(self, i: int, multiplier: Exact) -> "Scores":
        row = tuple(score * multiplier for score in self.rows[i])
        return replace(self, rows=(*self.rows[:i], row, *self.rows[i + 1 :]))
