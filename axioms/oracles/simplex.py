"""Linear programs in exact arithmetic. No answer is returned until its dual confirms it."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from axioms.errors import RejectedError

Row = Sequence[Fraction | int]


class Optimum(NamedTuple):
    value: Fraction
    primal: list[Fraction]
    dual: list[Fraction]


def dot(left: Row, right: Row) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(left, right, strict=True) if a and b))


def maximise(objective: Row, rows: Sequence[Row], limits: Row) -> Optimum:
    """The most of objective·x with x ≥ 0 and rows·x ≤ limits. No limit may be negative, so that
    x = 0 is a start, and the maximum must be finite."""
    optimum = _simplex(objective, rows, limits)
    confirm(optimum, objective, rows, limits)
    return optimum


def confirm(optimum: Optimum, objective: Row, rows: Sequence[Row], limits: Row) -> None:
    """By weak duality, a feasible primal and a feasible dual of equal value are both optimal."""
    value, primal, dual = optimum
    columns = zip(*rows, strict=True)
    if not (
        min(*primal, *dual) >= 0
        and all(dot(row, primal) <= limit for row, limit in zip(rows, limits, strict=True))
        and all(dot(column, dual) >= x for column, x in zip(columns, objective, strict=True))
        and dot(objective, primal) == value == dot(limits, dual)
    ):
        raise RejectedError("the primal and the dual of a linear program do not confirm its value")


def _simplex(objective: Row, rows: Sequence[Row], limits: Row) -> Optimum:
    """The tableau is held as integers over one `divisor`, so no fraction is ever reduced."""
    given = [[*row, x] for row, x in zip(rows, limits, strict=True)]
    given.append([*(-x for x in objective), 0])
    scale, divisor = lcm(*(x.denominator for row in given for x in row)), 1
    table = [[int(x * scale) for x in row] for row in given]
    # The variables are numbered from 0, and the rows' slacks follow them.
    width = len(objective)
    outside, basis = list(range(width)), list(range(width, width + len(rows)))
    stalled = 0
    while gaining := [j for j in range(width) if table[-1][j] < 0]:
        # The steepest column is quick but can cycle. Bland's rule, the lowest number, cannot.
        column = min(gaining, key=(outside if stalled > len(rows) else table[-1]).__getitem__)
        gain, _, row = min(
            (Fraction(table[i][-1], table[i][column]), basis[i], i)
            for i in range(len(rows))
            if table[i][column] > 0
        )
        stalled = 0 if gain else stalled + 1
        divisor = _pivot(table, row, column, divisor)
        outside[column], basis[row] = basis[row], outside[column]
    values = {x: Fraction(row[-1], divisor) for x, row in zip(basis, table, strict=False)}
    prices = {x: Fraction(price, divisor) for x, price in zip(outside, table[-1], strict=False)}
    return Optimum(
        Fraction(table[-1][-1], divisor * scale),
        [values.get(j, Fraction(0)) for j in range(width)],
        [prices.get(width + i, Fraction(0)) for i in range(len(rows))],
    )


def _pivot(table: list[list[int]], row: int, column: int, divisor: int) -> int:
    """Every division here is exact (Bareiss). The new divisor is returned."""
    chosen, pivot = table[row], table[row][column]
    for i, other in enumerate(table):
        if i != row:
            factor = other[column]
            pairs = zip(other, chosen, strict=True)
            table[i] = [(pivot * x - factor * y) // divisor for x, y in pairs]
            table[i][column] = -factor
    chosen[column] = divisor
    return pivot
