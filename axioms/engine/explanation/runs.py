"""Sentences that differ only in their profiles, said as one."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from axioms.display import in_words
from axioms.engine.explanation.argument import Link, formula
from axioms.engine.explanation.phrases import numbered

# What a sentence leaves open: the profile of its conclusion, that of its one premise, where that
# premise was stated, where the earlier fact was that the conclusion adds to, and who would gain.
HERE, THERE, PREMISE, EARLIER, WHO = "\x01", "\x04", "\x05", "\x06", "\x07"
FEWEST_LISTED, MOST_LISTED = 3, 14


class Told(NamedTuple):
    """All that has been said of an entry, and where it was last said."""

    mask: int
    kind: str
    number: int
    # For a pair's signs, the profile at which it was said, if any.
    profile: int | None = None


class Sentence(NamedTuple):
    text: str
    here: int | None = None
    profiles: tuple[int, ...] = ()
    links: tuple[Link, ...] = ()
    there: int | None = None
    premise: Told | None = None
    earlier: Told | None = None
    who: int | None = None


def sources(stated: Collection[Told], step: int = 0) -> str:
    """Such as "case 1, steps 2–5, above". `step` is the one that is being written."""
    parts = [f"case {x}" for x in sorted({each.number for each in stated if each.kind == "case"})]
    steps = {each.number for each in stated if each.kind == "step"}
    for _, run in groupby(enumerate(sorted(steps - {step})), key=lambda each: each[1] - each[0]):
        first, *rest = (number for _, number in run)
        parts.append(f"steps {first}–{rest[-1]}" if rest else f"step {first}")
    return ", ".join(parts + ["above"] * (step in steps))


def merged(sentences: Sequence[Sentence], step: int) -> Iterator[str]:
    """One may rest on one before it, so only neighbours are merged."""
    for _, alike in groupby(sentences, key=lambda each: each.text):
        own = list(alike)
        apart = [list(run) for _, run in groupby(own, key=lambda each: (each.there, each.who))]
        if len(apart) >= FEWEST_LISTED and own[0].there:
            runs = (own[k : k + MOST_LISTED] for k in range(0, len(own), MOST_LISTED))
            yield from (_in_turn(each, step) for each in runs)
            continue
        for same in apart:
            heres = list(dict.fromkeys(each.here for each in same if each.here))
            here = numbered("profile", heres) if heres else ""
            yield _filled(same, step, here, f"profile {same[0].there}", str(same[0].who))


def _in_turn(alike: Sequence[Sentence], step: int) -> str:
    several = len({each.who for each in alike}) > 1
    cases = (", ".join(map(str, [x.there, x.here, *[x.who] * several])) for x in alike)
    values = in_words(formula(f"({each})") for each in cases)
    who = formula("i") if several else str(alike[0].who)
    said = _filled(alike, step, f"profile {formula('q')}", f"profile {formula('p')}", who)
    return f"for {formula('(p, q, i)' if several else '(p, q)')} = {values} in turn: {said}"


def _filled(alike: Sequence[Sentence], step: int, here: str, there: str, who: str) -> str:
    premises = sources([each.premise for each in alike if each.premise], step)
    earlier = sources([each.earlier for each in alike if each.earlier], step)
    parts = {HERE: here, THERE: there, PREMISE: premises, WHO: who}
    parts[EARLIER] = earlier.replace("above", "the above")
    several = here.startswith("profiles")
    text = alike[0].text.replace(f"{HERE} is ", f"{'each of ' * several}{HERE} is ")
    return text.translate(str.maketrans(parts))
