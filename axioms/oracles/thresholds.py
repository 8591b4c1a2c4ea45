"""The search over every threshold that a query can test, which wastes no part of k."""

from fractions import Fraction

from axioms.oracles.gaps import Estimate, labels_and_largest, outweighs
from axioms.oracles.oracle import Oracle


def farey_queries(n: int, k: int) -> int:
    """At most this many. A point's window starts at 1/2, shrinks by 3/2 with each query or by 3
    with two, and has no threshold left inside once it is below 1/k²."""
    return 2 * n - 1 + (n - 1) * 4 * k.bit_length()


def farey(oracle: Oracle) -> Estimate:
    """Each estimate is the least threshold a/b with a + b ≤ k that lies above the ratio, or 1."""
    asked_before = oracle.queries
    labels, largest = labels_and_largest(oracle)

    def interval(i: int) -> tuple[Fraction, Fraction]:
        # Written as a/(a + b), the thresholds are the fractions up to 1/2 with denominator ≤ k.
        low, high = Fraction(0), Fraction(1, 2)
        while low < (middle := ((low + high) / 2).limit_denominator(oracle.k)) < high:
            a, b = middle.numerator, middle.denominator - middle.numerator
            reached = outweighs(oracle, labels, b, i, a, largest)
            low, high = (middle, high) if reached else (low, middle)
        return low / (1 - low), high / (1 - high)

    one = Fraction(1)
    intervals = [(one, one) if i == largest else interval(i) for i in range(oracle.n)]
    lower, upper = zip(*intervals, strict=True)
    error_bound = Fraction(1, (oracle.k + 1) // 2)
    return Estimate(labels, largest, upper, lower, error_bound, oracle.queries - asked_before)
