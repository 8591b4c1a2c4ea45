"""The page of `axioms verify --html`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from axioms.claims.outlines import outline
from axioms.claims.running import ClaimResult
from axioms.kernel.theorem import Theorem
from axioms.reports.drawing import BLUE, GREY, INK, label, picture, shape
from axioms.reports.oracle_pictures import halving_picture, ratios_picture
from axioms.reports.page import page
from axioms.reports.verdicts import MEANINGS, by_paper

ROW, MARGIN = 20, 120


def verify_page(claims: Sequence[ClaimResult]) -> str:
    about_oracles = any(each.id.startswith("utilities/") for each in claims)
    return page(
        "verify.html",
        "Claims and their verdicts",
        papers=by_paper(claims),
        meanings=MEANINGS,
        ids={each.id for each in claims},
        counts=Counter(each.verdict for each in claims),
        pairs=_with_repairs(claims),
        pictures=about_oracles and (halving_picture(), ratios_picture()),
        graph=_graph,
    )


def _with_repairs(claims: Sequence[ClaimResult]) -> Iterator[tuple[ClaimResult, list[ClaimResult]]]:
    """A repair stands beside the first statement that it mends, and not again by itself."""
    waiting = {each.id: each for each in claims}
    repairs = {name for each in claims for name in each.repairs}
    for each in sorted(claims, key=lambda each: (each.verdict != "refuted", each.id in repairs)):
        if waiting.pop(each.id, None):
            yield each, [waiting.pop(name) for name in each.repairs if name in waiting]


def _graph(theorem: Theorem) -> str:
    """One row for each axiom and step, in the order of the proof, with an arc for each citation."""
    steps = {name: [x for x in cited if x != "logic"] for name, cited in outline(theorem)}
    axioms = [x for cited in steps.values() for x in cited if x not in steps]
    y = {name: ROW * row for row, name in enumerate(dict.fromkeys([*axioms, *steps]), 1)}

    def shapes() -> Iterator[str]:
        for name, cited in ((step, x) for step in steps for x in steps[step]):
            bend = MARGIN - 10 - 1.3 * MARGIN * (y[name] - y[cited]) / (ROW * len(y))
            curve = f"{bend:.0f} {y[cited]} {bend:.0f} {y[name]} {MARGIN} {y[name]}"
            arc = f"M{MARGIN} {y[cited]}C{curve}"
            yield shape("path", d=arc, fill="none", stroke=GREY if cited in steps else BLUE)
        for name in y:
            colour = INK if name in steps else BLUE
            yield shape("circle", cx=MARGIN, cy=y[name], r=4, fill=colour)
            yield label(MARGIN + 10, y[name] + 4, name, fill=colour)

    width = MARGIN + 20 + 7 * max(map(len, y), default=0)
    return picture(width, ROW * (len(y) + 1), "What the proof rests on", shapes())
