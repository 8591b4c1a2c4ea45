"""An argument as a graph: a box for each profile, and an arrow for each axiom that joins two."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from math import atan2, degrees
from typing import Any

from axioms.display import html_text
from axioms.engine.explanation.argument import Argument, unmarked
from axioms.reports.drawing import COLOURS, GREY, INK, RED, label, picture, shape

LINE, LETTER, PADDING, GAP, RISE = 17, 7.2, 8, 24, 62
MOST_FACTS, LONGEST_FACT = 4, 44


class ArgumentGraph:
    def __init__(self, argument: Argument) -> None:
        self.argument = argument
        # The steps that use each link.
        self.links: dict[tuple[int, int, str], list[int]] = {}
        self.facts: dict[int, list[tuple[int, str]]] = {}
        for step in argument.steps:
            for link in dict.fromkeys(step.links):
                self.links.setdefault(link, []).append(step.number)
            for profile, fact in step.facts:
                self.facts.setdefault(profile, []).append((step.number, unmarked(fact)))
        self.colours = dict(zip(dict.fromkeys(x[2] for x in self.links), cycle(COLOURS)))
        self.lines = {k: list(self._lines(k)) for k in range(1, len(argument.profiles) + 1)}
        longest = max(len(text) for own in self.lines.values() for text, _ in own)
        self.width = longest * LETTER + 2 * PADDING
        self.columns: dict[int, float] = {}
        self.tops: dict[int, float] = {}
        # The middle and the width of each label so far.
        self.labels: list[tuple[float, float, float]] = []
        self._lay_out()

    def _lines(self, profile: int) -> Iterator[tuple[str, int | None]]:
        """Each with the step that it comes from, if it is a fact."""
        argument, risks = self.argument, self.argument.profiles[profile - 1]
        yield f"profile {profile}", None
        if argument.anonymous:
            yield from ((f"{k} × {argument.row(x)}", None) for x, k in Counter(risks).items())
        else:
            yield from ((f"{i}: {argument.row(x)}", None) for i, x in enumerate(risks, 1))
        for number, fact in self.facts.get(profile, [])[-MOST_FACTS:]:
            short = fact if len(fact) <= LONGEST_FACT else f"{fact[: LONGEST_FACT - 1]}…"
            yield f"{short} [{number}]", number

    def _height(self, profile: int) -> float:
        return len(self.lines[profile]) * LINE + 2 * PADDING

    def _lay_out(self) -> None:
        """As trees that grow upwards from where the argument ends."""
        neighbours: dict[int, list[int]] = {each: [] for each in self.lines}
        for source, target, _ in self.links:
            neighbours[target].append(source)
            neighbours[source].append(target)
        depths: dict[int, int] = {}
        children: dict[int, list[int]] = {}
        leaves = 0

        def place(profile: int) -> float:
            nonlocal leaves
            above = [place(each) for each in children[profile]]
            leaves += not above
            self.columns[profile] = (above[0] + above[-1]) / 2 if above else leaves - 1
            return self.columns[profile]

        last_first = [target for _, target, _ in reversed(self.links)]
        for root in (each for each in [*last_first, *self.lines] if each not in depths):
            depths[root], reached = 0, [root]
            for each in reached:
                children[each] = [x for x in dict.fromkeys(neighbours[each]) if x not in depths]
                depths |= dict.fromkeys(children[each], depths[each] + 1)
                reached += children[each]
            place(root)
        top = float(PADDING)
        for depth in range(max(depths.values()), -1, -1):
            row = [each for each in depths if depths[each] == depth]
            self.tops |= dict.fromkeys(row, top)
            top += max(map(self._height, row)) + RISE

    def _left(self, profile: int) -> float:
        return PADDING + self.columns[profile] * (self.width + GAP)

    def _box(self, profile: int) -> str:
        left, top = self._left(profile), self.tops[profile]
        failed = any(fact == "contradiction" for _, fact in self.facts.get(profile, []))
        size: dict[str, Any] = {
            "width": self.width,
            "height": float(self._height(profile)),
            "rx": 6,
        }
        parts = [
            shape("rect", x=left, y=top, fill="#f7f8fa", stroke=RED if failed else GREY, **size)
        ]
        for place, (text, step) in enumerate(self.lines[profile], 1):
            style = {"font_weight": 600} if place == 1 else {"fill": COLOURS[0] if step else INK}
            line = label(left + PADDING, top + PADDING + place * LINE - 4, text, **style)
            parts.append(shape("a", line, href=f"#step-{step}") if step else line)
        return shape("g", "".join(parts), id=f"profile-{profile}")

    def _arrow(self, source: int, target: int, axiom: str) -> tuple[str, str]:
        """Its line, and its label. One within a row dips below it."""
        (x0, x1), colour = (
            (self._left(x) + self.width / 2 for x in (source, target)),
            self.colours[axiom],
        )
        down, level = self.tops[source] < self.tops[target], self.tops[source] == self.tops[target]
        y0 = self.tops[source] + self._height(source) * (down or level)
        y1 = self.tops[target] + self._height(target) * (not down)
        x0, x1 = (
            x0 + (x1 - x0) * 0.08,
            x1 - max(-self.width / 3, min(self.width / 3, (x1 - x0) * 0.2)),
        )
        bend = (x0 + x1) / 2, max(y0, y1) + RISE * 0.7 if level else (y0 + y1) / 2
        steps = self.links[source, target, axiom]
        said = f"{axiom} [{', '.join(map(str, steps))}]"
        line = f"M{x0:.1f},{y0:.1f} Q{bend[0]:.1f},{bend[1]:.1f} {x1:.1f},{y1:.1f}"
        turn = (
            f"translate({x1:.1f},{y1:.1f}) rotate({degrees(atan2(y1 - bend[1], x1 - bend[0])):.0f})"
        )
        parts = [
            shape("title", html_text(f"From profile {source} to profile {target}: {said}")),
            shape("path", d=line, fill="none", stroke=colour, stroke_width=1.4),
            shape("path", d="M0,0 L-9,4 L-9,-4 Z", fill=colour, transform=turn),
        ]
        halo: dict[str, Any] = {
            "stroke": "#fff",
            "stroke_width": 4,
            "paint_order": "stroke",
            "font_size": 11,
        }
        middle = bend[0], (y0 + y1) / 4 + bend[1] / 2 + 4
        if not self._has_room(*middle, len(said) * LETTER * 0.85):
            return shape("g", "".join(parts)), ""
        text = label(*middle, said, fill=colour, text_anchor="middle", **halo)
        return shape("g", "".join(parts)), shape("a", text, href=f"#step-{steps[0]}")

    def _has_room(self, x: float, y: float, width: float) -> bool:
        """An arrow whose label would cover another keeps its colour and its tooltip."""
        free = all(2 * abs(x - a) > width + own or abs(y - b) > LINE for a, b, own in self.labels)
        self.labels += [(x, y, width)] * free
        return free

    def picture(self) -> str:
        arrows = [self._arrow(*each) for each in self.links]
        labels = [text for _, text in arrows if text]
        width = max(map(self._left, self.lines)) + self.width + PADDING
        height = max(self.tops[each] + self._height(each) for each in self.lines) + RISE / 2
        shapes = [*(line for line, _ in arrows), *map(self._box, self.lines), *labels]
        # It shrinks a little to fit the page, and scrolls before its words get too small.
        style = f"max-width: 100%; min-width: {0.75 * width:.0f}px; height: auto"
        title, box = "The profiles of the proof, joined by axioms", f"0 0 {width} {height}"
        return picture(width, height, title, shapes, viewBox=box, style=style)
