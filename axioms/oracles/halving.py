"""Comptron (Algorithm 1), which halves an interval around each gap in every round."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from axioms.errors import InputError
from axioms.oracles.oracle import Oracle


@dataclass(frozen=True)
class Estimate:
    """Each gap lies between its estimate and `error_bound` below, in units of the largest gap."""

    labels: tuple[int, ...]
    estimates: tuple[Fraction, ...]
    error_bound: Fraction
    queries: int


def comptron_rounds(oracle: Oracle) -> Iterator[Estimate]:
    """The estimates after rounds 0, 1, ..., T. A k that is no power of two is rounded down."""
    if oracle.k < 2:
        raise InputError("Comptron needs k ≥ 2: 1-comparisons give labels, but compare no two gaps")
    rounds, asked_before = oracle.k.bit_length() - 2, oracle.queries
    half = 2**rounds
    labels = tuple(int(oracle({i: 1})) for i in range(oracle.n))

    def outweighs(i: int, times: int, j: int, against: int) -> bool:
        """Whether times·gap_i ≥ against·gap_j."""
        query = Counter({i: times if labels[i] else -times})
        query[j] -= against if labels[j] else -against
        return oracle(query)

    largest = 0
    for i in range(1, oracle.n):
        largest = largest if outweighs(largest, 1, i, 1) else i
    weights = [half] * oracle.n  # the estimates times k/2, which keeps them whole
    for t in range(rounds + 1):
        for i in range(oracle.n) if t else ():
            lowered = weights[i] - (half >> t)  # the paper's λ
            weights[i] = weights[i] if outweighs(i, half, largest, lowered) else lowered
        estimates = tuple(Fraction(each, half) for each in weights)
        yield Estimate(labels, estimates, Fraction(1, 2**t), oracle.queries - asked_before)


def comptron(oracle: Oracle) -> Estimate:
    return deque(comptron_rounds(oracle), maxlen=1)[0]
