"""Two tables with the same signs on a pair choose alike from it.

The argument is made once for any two profiles whose groups have known risks for any two hypotheses.
Each pair of names then needs only its columns, which keeps a proof short enough for Lean.
"""

from collections.abc import Sequence
from functools import lru_cache

from axioms.kernel.facts import Fact
from axioms.kernel.impossibility import counted
from axioms.language.domains import in_domain
from axioms.language.tree import FALSE, Node, bind, both, formula, given, variable
from axioms.tactics.lifting.induced_rules import (
    ANYONE,
    Entries,
    InducedRule,
    cells,
    same_order,
    unknowns,
)
from axioms.tactics.steps import GeneralFact, lemma

_PROFILES = variable("r", "profile"), variable("s", "profile")
_PAIR = variable("f", "hypothesis"), variable("g", "hypothesis")
# An induced rule, one of its tables, and the places of a pair among its names.
Side = tuple[InducedRule, Entries, Sequence[int]]


def by_signs(coarse: Side, fine: Side, groups: Sequence[int]) -> list[Fact]:
    """`groups` says in which coarse group each fine one lies."""
    general = _same_signs(_members(coarse[0]), fine[0], tuple(groups))
    terms = dict(zip(_PAIR, (fine[0].names[h] for h in fine[2]), strict=True))
    cited = []
    for slot, (induced, table, pair) in enumerate([coarse, fine]):
        terms[_PROFILES[slot]] = induced.table(table)
        risks = (row[h] for row in table for h in pair)
        terms |= zip(cells(unknowns(2 + slot, len(table), 2)), risks, strict=True)
        cited += [_column(induced, h).closed(cells(table)) for h in pair]
    return [general.at(terms), *cited]


def _members(induced: InducedRule) -> tuple[Node, ...]:
    return tuple(induced.inside(place, ANYONE) for place in range(len(induced.groups)))


def _has_column(
    induced: InducedRule, members: Sequence[Node], profile: Node, h: Node, column: Sequence[Node]
) -> Node:
    def risk(of: Node) -> Node:
        return Node("risk", "real", [of, ANYONE, h])

    cases = list(zip(members, column, strict=True))
    cases += [(induced.frozen, risk(induced.kept))] if induced.frozen is not FALSE else []
    known = (given(inside, formula("equal", risk(profile), value)) for inside, value in cases)
    return bind("forall", [ANYONE], both(*known))


@lru_cache(maxsize=500)
def _column(induced: InducedRule, place: int) -> GeneralFact:
    table, h = induced.unknowns(), induced.names[place]
    stated = _has_column(induced, _members(induced), induced.profile, h, [x[place] for x in table])
    statement = given(counted(induced.names, more=True), stated)
    return lemma("the risks of a name in a table", statement, [], last=cells(table))


@lru_cache(maxsize=200)
def _same_signs(
    coarse: tuple[Node, ...], fine: InducedRule, groups: tuple[int, ...]
) -> GeneralFact:
    small, large = unknowns(2, len(coarse), 2), unknowns(3, len(groups), 2)
    premises = [
        fine.setup,
        *(same_order(small[at], row) for at, row in zip(groups, large, strict=True)),
    ]
    for profile, members, table in zip(
        _PROFILES, (coarse, _members(fine)), (small, large), strict=True
    ):
        premises.append(in_domain(profile, fine.setting.domain))
        for h, column in zip(_PAIR, zip(*table, strict=True), strict=True):
            premises.append(_has_column(fine, members, profile, h, column))
    choices = [Node("choice", "hypotheses", [x, Node("set", "menu", _PAIR)]) for x in _PROFILES]
    alike = (formula("iff", *(formula("member", h, each) for each in choices)) for h in _PAIR)
    signs = fine.frame.premises.signs
    assert signs
    cited = [signs.instance([*_PROFILES, *_PAIR], fine.setting)]
    return lemma("equal signs give equal choices", given(both(*premises), both(*alike)), cited)
