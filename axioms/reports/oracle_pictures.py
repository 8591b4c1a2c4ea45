"""Two pictures of the k-comparison oracle, drawn from the running code."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from axioms.oracles import comptron_rounds, noiseless_oracle
from axioms.reports.drawing import BLUE, COLOURS, GREY, RED, label, picture, shape

LEFT, LENGTH, ROW = 80, 560, 26
GAPS, ORDER = (Fraction(1), Fraction(7, 10), Fraction(1, 5)), 32


def _x(value: Fraction) -> float:
    return LEFT + LENGTH * float(value)


def _axis(y: int, name: str) -> Iterator[str]:
    for tick in map(Fraction, ("0", "1/4", "1/3", "1/2", "2/3", "3/4", "1")):
        yield label(_x(tick), y, str(tick), text_anchor="middle")
    yield label(LEFT + LENGTH // 2, y + 20, name, text_anchor="middle")


def _bar(low: Fraction, high: Fraction, y: int, colour: str) -> str:
    width = _x(high) - _x(low)
    return shape(
        "rect", x=_x(low), y=y, width=width, height=16, fill=colour, stroke="#fff", stroke_width=2
    )


def halving_picture() -> str:
    shapes, rounds = [], list(comptron_rounds(noiseless_oracle(GAPS, k=ORDER)))
    bottom = 30 + 44 * len(rounds)
    for t, each in enumerate(rounds):
        shapes.append(label(10, 50 + 44 * t, f"round {t}"))
        for i in (1, 2):
            shapes.append(
                _bar(each.lower[i], each.estimates[i], 12 + 44 * t + 17 * i, COLOURS[i + 3])
            )
    for gap in GAPS[1:]:
        shapes.append(shape("line", x1=_x(gap), x2=_x(gap), y1=22, y2=bottom, stroke=BLUE))
        shapes.append(label(_x(gap), 16, f"true gap {gap}", text_anchor="middle", fill=BLUE))
    shapes += _axis(bottom + 16, f"gap as a multiple of the largest, with k = {ORDER}")
    return picture(LEFT + LENGTH + 20, bottom + 46, "Comptron's halving intervals", shapes)


def ratios_picture(most: int = 10) -> str:
    """With gaps 1 and x, the query of a copies against b copies asks just whether x ≤ a/b."""
    shapes = []
    for k in range(1, most + 1):
        cuts = {Fraction(a, b) for b in range(1, k + 1) for a in range(min(b, k - b) + 1)}
        y = ROW * k - 16
        shapes.append(label(10, y + 13, f"k = {k}"))
        for low, high in pairwise(sorted(cuts | {Fraction(1)})):
            shapes.append(_bar(low, high, y, RED if high == 1 else GREY))
    shapes += _axis(
        ROW * most + 20, "ratio of two gaps: a k-oracle cannot tell apart the ratios inside one bar"
    )
    return picture(LEFT + LENGTH + 20, ROW * most + 50, "What a k-oracle cannot tell apart", shapes)
