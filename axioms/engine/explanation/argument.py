"""A refutation for a person to read."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from axioms.display import Block, Grid, printable
from axioms.model.profiles import Risks, Row

# Around each formula in a sentence, so that a typesetter can find it. No printable text has them.
OPENS, CLOSES = "\x02", "\x03"


def formula(text: str) -> str:
    return f"{OPENS}{printable(text)}{CLOSES}"


def unmarked(text: str) -> str:
    return text.replace(OPENS, "").replace(CLOSES, "")


def ranking(row: Row, names: tuple[str, ...]) -> str:
    """Best first, such as f ≻ g ∼ h."""
    tiers = ([x for x, own in zip(names, row, strict=True) if own == y] for y in sorted(set(row)))
    return " ≻ ".join(map(" ∼ ".join, tiers))


class Link(NamedTuple):
    """What is known at one profile tells something of another."""

    source: int
    target: int
    axiom: str


@dataclass(frozen=True)
class Inference:
    number: int
    # The suppositions in force, outermost first.
    suppositions: tuple[str, ...]
    axiom: str
    # Numbered from 1.
    profiles: tuple[int, ...]
    # A run of inferences by one axiom is one step, with a line for each.
    lines: tuple[str, ...]
    links: tuple[Link, ...] = field(default=(), repr=False)
    # What it shows at each profile, in short.
    facts: tuple[tuple[int, str], ...] = field(default=(), repr=False)

    @property
    def cases(self) -> tuple[str, ...]:
        return tuple(map(unmarked, self.suppositions))

    @property
    def text(self) -> str:
        return unmarked("\n".join(self.lines))

    @property
    def content(self) -> dict[str, object]:
        """As JSON holds it."""
        return {x: getattr(self, x) for x in ("number", "cases", "axiom", "profiles", "text")}


@dataclass(frozen=True)
class Argument:
    hypotheses: tuple[str, ...]
    profiles: tuple[Risks, ...]
    steps: tuple[Inference, ...]
    # The sentences that say how to read it.
    legend: tuple[str, ...]
    # Whether only the order of each environment's risks matters, and whether only how many have it.
    ordinal: bool = True
    anonymous: bool = False

    def row(self, row: Row) -> str:
        return ranking(row, self.hypotheses) if self.ordinal else f"({', '.join(map(str, row))})"

    @property
    def table(self) -> Grid:
        """A line for each profile, with its formulas marked."""
        kinds = sorted({row for risks in self.profiles for row in risks})
        most = max(map(len, self.profiles))
        if not self.anonymous:
            header = [f"environment {i + 1}" for i in range(most)]
            lines = [[formula(self.row(row)) for row in risks] for risks in self.profiles]
        elif len(kinds) < most:
            header = [formula(self.row(each)) for each in kinds]
            lines = [[str(x.count(row) or "") for row in kinds] for x in self.profiles]
        else:
            counted = (sorted(Counter(risks).items()) for risks in self.profiles)
            lines = [
                [formula(f"{k} × " * (k > 1) + self.row(x)) for x, k in each] for each in counted
            ]
            header = ["environments", *[""] * (max(map(len, lines)) - 1)]
        filled = ([*each, *[""] * (len(header) - len(each))] for each in lines)
        return [["profile", *header], *([str(k), *each] for k, each in enumerate(filled, 1))]

    def paragraphs(self) -> Iterator[tuple[int, str, str]]:
        """Each with its depth, its heading if it has one, and its text, with formulas marked."""
        before: tuple[str, ...] = ()
        for step in self.steps:
            for depth, each in enumerate(step.suppositions):
                heading, _, text = each.partition(" suppose ")
                yield from [(depth, heading, f"suppose {text}.")] * (each not in before)
            before, depth = step.suppositions, len(step.suppositions)
            heading = f"Step {step.number}, by {printable(step.axiom)}:"
            if len(step.lines) == 1:
                yield depth, heading, step.lines[0]
            else:
                yield from [(depth, heading, ""), *((depth + 1, "", x) for x in step.lines)]

    def blocks(self) -> list[Block]:
        blocks: list[Block] = list(map(unmarked, self.legend))
        blocks += [[list(map(unmarked, row)) for row in self.table]] if self.profiles else []
        for depth, *parts in self.paragraphs():
            blocks.append("  " * depth + unmarked(" ".join(filter(None, parts))))
        return blocks
