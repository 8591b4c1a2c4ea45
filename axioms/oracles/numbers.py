"""Users' numbers as fractions, so that no rounding ever decides a tie."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real

from axioms.errors import InputError
from axioms.model.profiles import exact

Numeric = Fraction | int | float | Decimal | str


def fraction(value: Numeric, name: str) -> Fraction:
    """A float counts as the decimal that it prints as, so 0.1 + 0.2 ties with 0.3."""
    if isinstance(value, Rational):  # numpy's integers would overflow
        return Fraction(int(value.numerator), int(value.denominator))
    try:
        if isinstance(value, Real | Decimal):
            return Fraction(str(value))
        if isinstance(value, str):
            return Fraction(exact(value.replace("−", "-")))
    except ValueError:
        pass
    raise InputError(f"{name}: {value!r:.60} is not a number such as 2, 0.5 or 1/3")


def fractions(values: Iterable[Numeric], name: str) -> tuple[Fraction, ...]:
    if isinstance(values, str | dict | set) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list of numbers, not {values!r:.60}")
    if not (numbers := tuple(fraction(each, name) for each in values)):
        raise InputError(f"{name} must hold at least one number")
    return numbers


def noise_level(value: Numeric) -> Fraction:
    if not 0 <= (level := fraction(value, "noise")) < Fraction(1, 2):
        raise InputError(f"noise must be at least 0 and below 1/2, not {value}")
    return level


def failure_probability(value: Numeric) -> Fraction:
    if not 0 < (delta := fraction(value, "delta")) < 1:
        raise InputError(f"delta must be above 0 and below 1, not {value}")
    return delta
