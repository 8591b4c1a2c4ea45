"""Rob-Comptron (Algorithm 2), which outvotes noise by repeating its queries."""

from dataclasses import replace
from decimal import Decimal, localcontext
from fractions import Fraction
from math import ceil

from axioms.errors import TooLargeError, require_whole_number
from axioms.oracles.gaps import Estimate, require_comparisons
from axioms.oracles.halving import comptron, comptron_queries, halve, rounds
from axioms.oracles.numbers import Numeric, failure_probability, noise_level
from axioms.oracles.oracle import Oracle

MOST_REPETITIONS = 10**8


def _repetitions(factor: int, comparisons: int, noise: Numeric, delta: Numeric) -> int:
    """⌈factor·ln(comparisons/δ)/(1 − 2η)²⌉, and never less."""
    margin, odds = 1 - 2 * noise_level(noise), comparisons / failure_probability(delta)
    with localcontext(prec=60):
        logarithm = Fraction((Decimal(odds.numerator) / odds.denominator).ln())
    times = ceil(factor * (logarithm + Fraction(1, 10**50)) / margin**2)
    if times > MOST_REPETITIONS:
        raise TooLargeError(
            f"with noise {noise}, each query would be repeated more than {MOST_REPETITIONS:,} times"
        )
    return times


def repetitions(comparisons: int, *, noise: Numeric, delta: Numeric) -> int:
    """How often to repeat each comparison, for all the votes to be right with probability 1 − δ."""
    require_whole_number("comparisons", comparisons, 1, 10**30)
    return _repetitions(2, comparisons, noise, delta)


def majority(oracle: Oracle, times: int) -> Oracle:
    """As in the paper, a tied vote is a yes."""
    return Oracle(
        lambda query: 2 * sum(oracle(query) for _ in range(times)) >= times, n=oracle.n, k=oracle.k
    )


def rob_comptron(
    oracle: Oracle, *, noise: Numeric, delta: Numeric, as_printed: bool = False
) -> Estimate:
    """Comptron on majority votes: right with probability 1 − δ if no query's noise is higher.

    As printed, the labels and the largest gap come from single queries, and that guarantee fails.
    """
    require_comparisons(oracle.k)
    if as_printed:
        # At k = 2 the printed J is a logarithm of 0, but there is no round to use it.
        times = _repetitions(8, max(oracle.n * rounds(oracle.k), 1), noise, delta)
        return next(halve(oracle, majority(oracle, times)))
    times = repetitions(comptron_queries(oracle.n, oracle.k), noise=noise, delta=delta)
    estimate = comptron(majority(oracle, times))
    return replace(estimate, queries=estimate.queries * times)
