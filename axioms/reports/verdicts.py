"""Verdicts on claims as a reader meets them: paper by paper, and then what was refuted."""

from collections import Counter
from collections.abc import Iterator, Sequence

from axioms.claims.running import ClaimResult
from axioms.display import Block, Heading, Labelled, Quiet, in_words
from axioms.findings import Verdict

# By the first part of a claim's id.
TITLES = {
    "collective": 'Muandet, "(Im)possibility of Collective Intelligence"',
    "utilities": 'Bhatia et al., "Agnostic Learning with Unknown Utilities"',
    "classical": "Classical theorems of social choice",
    "welfare": "Rules that compare risk values",
    "shortcuts": "Reductions, which make a search smaller",
}
MEANINGS = {
    Verdict.PROVED: "for all values in its scope",
    Verdict.CHECKED: "every case at the sizes in its scope",
    Verdict.TESTED: "on samples only",
    Verdict.REFUTED: "a counterexample was found and replayed",
    Verdict.UNKNOWN: "nothing was shown",
}


def by_paper(claims: Sequence[ClaimResult]) -> dict[str, list[ClaimResult]]:
    """Each paper's title, and its claims with the theorems first. Claims with no paper in their
    ids have no title."""
    papers: dict[str, list[ClaimResult]] = {}
    for each in claims:
        paper = each.id.rpartition("/")[0].partition("/")[0]
        papers.setdefault(TITLES.get(paper, paper), []).append(each)
    for own in papers.values():
        own.sort(key=lambda each: not each.id.rpartition("/")[2].startswith("theorem"))
    return dict(sorted(papers.items(), key=lambda item: bool(item[0])))


def overview(claims: Sequence[ClaimResult]) -> Iterator[Block]:
    for title, own in by_paper(claims).items():
        rows: list[list[str]] = [["", ""]]
        for each in own:
            rows += [[each.verdict, Labelled(each.id)], ["", each.summary]]
            if each.verdict != Verdict.UNKNOWN:
                label = "counterexample:" if each.verdict == Verdict.REFUTED else "scope:"
                rows.append(["", Quiet(f"{label} {each.short_scope}")])
        yield from [Heading(title)] * bool(title)
        yield rows


def refutations(claims: Sequence[ClaimResult]) -> Iterator[Block]:
    decided = {each.id: each for each in claims}
    refuted = [x for own in by_paper(claims).values() for x in own if x.verdict == Verdict.REFUTED]
    yield from [Heading("What was refuted, and how it is repaired")] * bool(refuted)
    for each in refuted:
        yield from (Labelled(each.id), f"  false: {each.summary}")
        yield from [f"  note: {each.note}"] * bool(each.note)
        for name in each.repairs:
            if repair := decided.get(name):
                yield f"  repair, {repair.verdict} ({name}): {repair.summary}"
            else:
                yield f"  repair, not run here: {name}"
        yield from each.repairs_in_lines
        yield from ["  no repair is given"] * (not each.repairs and not each.proved_instead)
        yield ""


def counts(claims: Sequence[ClaimResult]) -> str:
    """Such as "2 proved (for all values in its scope)"."""
    found = Counter(each.verdict for each in claims)
    return in_words(f"{found[x]} {x} ({meaning})" for x, meaning in MEANINGS.items() if found[x])
