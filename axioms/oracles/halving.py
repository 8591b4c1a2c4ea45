"""Comptron (Algorithm 1), which halves an interval around each gap in every round."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from axioms.oracles.gaps import Estimate, labels_and_largest, outweighs
from axioms.oracles.oracle import Oracle, Query


def rounds(k: int) -> int:
    """T = log₂ k − 1, with k rounded down to a power of two."""
    return k.bit_length() - 2


def comptron_queries(n: int, k: int) -> int:
    return 2 * n - 1 + n * rounds(k)


def halve(
    oracle: Oracle, ask: Callable[[Query], bool], *, every_round: bool = False
) -> Iterator[Estimate]:
    """The labels and the largest gap come from `oracle`, and the rounds' answers from `ask`."""
    asked_before = oracle.queries
    labels, largest = labels_and_largest(oracle)
    half = 2 ** rounds(oracle.k)
    scaled = [half] * oracle.n  # the estimates times k/2, which keeps them whole
    for t in range(rounds(oracle.k) + 1):
        width = half >> t
        for i in range(oracle.n) if t else ():
            lowered = scaled[i] - width  # the paper's λ
            if not outweighs(ask, labels, half, i, lowered, largest):
                scaled[i] = lowered
        if every_round or width == 1:
            upper = tuple(Fraction(x, half) for x in scaled)
            lower = tuple(Fraction(x - width * (i != largest), half) for i, x in enumerate(scaled))
            queries = oracle.queries - asked_before
            yield Estimate(labels, largest, upper, lower, Fraction(width, half), queries)


def comptron_rounds(oracle: Oracle) -> Iterator[Estimate]:
    """The estimates after rounds 0, 1, ..., T."""
    return halve(oracle, oracle, every_round=True)


def comptron(oracle: Oracle) -> Estimate:
    """Algorithm 1. A k that is no power of two is rounded down, and the error bound says so."""
    return next(halve(oracle, oracle))
