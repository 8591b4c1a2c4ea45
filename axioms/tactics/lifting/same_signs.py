"""Two tables with the same signs on a pair choose alike: from it, or if it is on top, from all.

The argument is made once for any two profiles whose groups have known risks for any two hypotheses.
Each pair of names then needs only its columns, which keeps a proof short enough for Lean.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from axioms.kernel.facts import Fact, Instantiation
from axioms.kernel.impossibility import counted, positive_and_tie_free
from axioms.language.domains import in_domain
from axioms.language.tree import FALSE, TRUE, Node, bind, both, formula, given, join, variable
from axioms.tactics.lifting.full_menu import IS_OFFERED, Monotone, monotone
from axioms.tactics.lifting.induced_rules import (
    ANYONE,
    FULL_MENU,
    SPREAD,
    Entries,
    InducedRule,
    cells,
    same_order,
    unknowns,
)
from axioms.tactics.steps import GeneralFact, lemma

_PROFILES = variable("r", "profile"), variable("s", "profile")
_PAIR = variable("f", "hypothesis"), variable("g", "hypothesis")
_OTHER = variable("other", "hypothesis")
# An induced rule, one of its tables, and the places of a pair among its names.
Side = tuple[InducedRule, Entries, Sequence[int]]


def by_signs(
    coarse: Side, fine: Side, groups: Sequence[int], *, by_winners: bool = False
) -> list[Fact]:
    """`groups` says in which coarse group each fine one lies."""
    general = _same_signs(_members(coarse[0]), fine[0], tuple(groups), by_winners)
    terms = dict(zip(_PAIR, (fine[0].names[h] for h in fine[2]), strict=True))
    cited = []
    for slot, (induced, table, pair) in enumerate([coarse, fine]):
        terms[_PROFILES[slot]] = induced.table(table)
        risks = (row[h] for row in table for h in pair)
        terms |= zip(cells(unknowns(2 + slot, len(table), 2)), risks, strict=True)
        cited += [_column(induced, h).closed(cells(table)) for h in pair]
        if by_winners:
            cited.append(_on_top(induced, tuple(pair)).closed(cells(table)))
    return [general.at(terms), *cited]


def _members(induced: InducedRule) -> tuple[Node, ...]:
    """As a table has it, the last group is whoever is in no other."""
    *first, last = induced.groups
    whole = replace(induced, groups=(*first, replace(last, condition=TRUE)))
    return tuple(whole.inside(place, ANYONE) for place in range(len(induced.groups)))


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


def _is_on_top(profile: Node, pair: Sequence[Node]) -> Node:
    def risk(h: Node) -> Node:
        return Node("risk", "real", [profile, ANYONE, h])

    behind = both(*(formula("less", risk(each), risk(_OTHER)) for each in pair))
    return bind("forall", [ANYONE, _OTHER], join("or", [_is_among(_OTHER, pair), behind]))


def _is_among(h: Node, pair: Sequence[Node]) -> Node:
    return join("or", (formula("equal", h, each) for each in pair))


@lru_cache(maxsize=500)
def _on_top(induced: InducedRule, pair: tuple[int, ...]) -> GeneralFact:
    table, names = induced.unknowns(), [induced.names[each] for each in pair]
    stated = given(
        both(induced.fits(table), induced.on_top(table, pair)), _is_on_top(induced.profile, names)
    )
    return lemma("a pair is on top", given(induced.well_formed, stated), [], last=cells(table))


def _one_wins(known: Monotone, profile: Node) -> list[Fact]:
    """One of the pair, where it is on top."""
    inside = in_domain(profile, known.setting.domain)
    spread = positive_and_tie_free(SPREAD) if known.setting.domain.kind == "tie-free" else TRUE
    wins = formula("member", _OTHER, Node("choice", "hypotheses", [profile, FULL_MENU]))
    premise = both(spread, inside, _is_on_top(profile, _PAIR), wins)
    cited = [known.pareto.instance([profile, _PAIR[0], _OTHER], known.setting)]
    only = lemma(
        "one of the top two wins", given(premise, _is_among(_OTHER, _PAIR)), cited, last=[_OTHER]
    )
    return [only.open, IS_OFFERED, Instantiation(known.premises.nonempty, (profile, FULL_MENU))]


@lru_cache(maxsize=200)
def _same_signs(
    coarse: tuple[Node, ...], fine: InducedRule, groups: tuple[int, ...], by_winners: bool
) -> GeneralFact:
    small, large = unknowns(2, len(coarse), 2), unknowns(3, len(groups), 2)
    premises = [same_order(small[at], row) for at, row in zip(groups, large, strict=True)]
    for profile, members, table in zip(
        _PROFILES, (coarse, _members(fine)), (small, large), strict=True
    ):
        premises.append(in_domain(profile, fine.setting.domain))
        for h, column in zip(_PAIR, zip(*table, strict=True), strict=True):
            premises.append(_has_column(fine, members, profile, h, column))
    if by_winners and (known := monotone(fine.frame)):
        premises += [counted(_PAIR, more=True), *(_is_on_top(each, _PAIR) for each in _PROFILES)]
        menu = FULL_MENU
        cited = [*known.same_winner(*_PROFILES, _PAIR), *_one_wins(known, _PROFILES[0])]
    else:
        assert fine.frame.premises.signs
        menu = Node("set", "menu", _PAIR)
        cited = [fine.frame.premises.signs.instance([*_PROFILES, *_PAIR], fine.setting)]
    choices = [Node("choice", "hypotheses", [each, menu]) for each in _PROFILES]
    alike = (formula("iff", *(formula("member", h, each) for each in choices)) for h in _PAIR)
    return lemma("equal signs give equal choices", fine.under(premises, both(*alike)), cited)
