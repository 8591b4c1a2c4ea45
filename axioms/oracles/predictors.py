"""Utility, excess risk and the plug-in estimator, over a finite class of predictors.

A predictor is its string of decisions, such as "011". Weights are the points' probabilities.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from axioms.errors import InputError
from axioms.oracles.numbers import Numeric, fractions

Vector = Sequence[Fraction]
Weights = Iterable[Numeric] | None


def distribution(weights: Weights, n: int, name: str = "the weights") -> Vector:
    """Uniform if there are no weights."""
    shares = (Fraction(1, n),) * n if weights is None else fractions(weights, name)
    if len(shares) != n:
        raise InputError(f"{name} must be {n} numbers, one for each point, not {len(shares)}")
    if min(shares) < 0:
        raise InputError(f"{name} cannot be negative, but one is {min(shares)}")
    if sum(shares) != 1:
        raise InputError(f"{name} must add up to 1, not {sum(shares)}")
    return shares


def predictor_class(predictors: Iterable[str], n: int) -> list[str]:
    if isinstance(predictors, str) or not isinstance(predictors, Iterable):
        raise InputError(f'the predictors must be a list such as ["10", "01"], not {predictors!r}')
    # A set's order changes from run to run, and the order breaks ties.
    listed = sorted(predictors) if isinstance(predictors, set | frozenset) else list(predictors)
    for each in listed:
        if not isinstance(each, str) or len(each) != n or each.strip("01"):
            raise InputError(f"a predictor is a string of {n} decisions, 0 or 1, not {each!r:.60}")
    if not listed:
        raise InputError("the class needs at least one predictor")
    return list(dict.fromkeys(listed))


def utilities(predictors: Sequence[str], differences: Vector, weights: Vector) -> list[Fraction]:
    worth = [w * d for w, d in zip(weights, differences, strict=True)]
    return [
        sum((x for x, y in zip(worth, each, strict=True) if y == "1"), Fraction(0))
        for each in predictors
    ]


def utility(predictor: str, differences: Iterable[Numeric], *, weights: Weights = None) -> Fraction:
    """U(f; u), less the utility of always deciding 0, which no comparison reveals."""
    d = fractions(differences, "the differences")
    return utilities(predictor_class([predictor], len(d)), d, distribution(weights, len(d)))[0]


def excess_risk(
    chosen: str | Mapping[str, Numeric],
    predictors: Iterable[str],
    differences: Iterable[Numeric],
    *,
    weights: Weights = None,
) -> Fraction:
    """Equation 4, for one predictor or, in expectation, for a mapping to their probabilities."""
    d = fractions(differences, "the differences")
    listed = predictor_class(predictors, len(d))
    worth = dict(zip(listed, utilities(listed, d, distribution(weights, len(d))), strict=True))
    mixture = chosen if isinstance(chosen, Mapping) else {str(chosen): 1}
    if strangers := [each for each in mixture if each not in worth]:
        raise InputError(f"{strangers[0]!r:.60} is not one of the predictors")
    shares = distribution(mixture.values(), len(mixture), "the probabilities")
    return max(worth.values()) - sum(p * worth[f] for f, p in zip(mixture, shares, strict=True))


def plug_in(
    differences: Iterable[Numeric], predictors: Iterable[str], *, weights: Weights = None
) -> str:
    """Equation 7: the best predictor by these estimated differences, and the first if some tie."""
    d = fractions(differences, "the differences")
    listed = predictor_class(predictors, len(d))
    worth = utilities(listed, d, distribution(weights, len(d)))
    return listed[worth.index(max(worth))]
