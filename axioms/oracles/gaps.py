"""What every search for the gaps starts with, and what it ends with."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from axioms.errors import InputError
from axioms.oracles.oracle import Oracle, Query


@dataclass(frozen=True)
class Estimate:
    """As a multiple of the largest gap, gap i lies from `lower[i]` to `estimates[i]`."""

    labels: tuple[int, ...]
    # The position of the largest gap, and the first if several tie.
    largest: int
    estimates: tuple[Fraction, ...]
    lower: tuple[Fraction, ...]
    # No interval is wider, whatever the gaps.
    error_bound: Fraction
    queries: int

    @property
    def differences(self) -> tuple[Fraction, ...]:
        """The estimates of u(x_i, 1) − u(x_i, 0), which are negative where the label is 0."""
        return tuple(x if y else -x for x, y in zip(self.estimates, self.labels, strict=True))


def require_comparisons(k: int) -> None:
    if k < 2:
        raise InputError("k must be at least 2: 1-comparisons give labels, but compare no two gaps")


def labels_and_largest(oracle: Oracle) -> tuple[tuple[int, ...], int]:
    """In 2n − 1 queries. Where both decisions are equally good, the label is 1."""
    require_comparisons(oracle.k)
    labels, largest = tuple(int(oracle({i: 1})) for i in range(oracle.n)), 0
    for i in range(1, oracle.n):
        largest = largest if outweighs(oracle, labels, 1, largest, 1, i) else i
    return labels, largest


def outweighs(
    ask: Callable[[Query], bool], labels: tuple[int, ...], times: int, i: int, against: int, j: int
) -> bool:
    """Whether times·gap_i ≥ against·gap_j."""
    query = {i: times if labels[i] else -times}
    query[j] = query.get(j, 0) - (against if labels[j] else -against)
    return ask(query)
