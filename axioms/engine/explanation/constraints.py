"""What the axioms say of some entries. All the instances of an axiom at the same profiles are one
constraint, so that a step can speak of whole sets of winners."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from math import prod

import numpy as np

from axioms.engine.explanation.changes import Move, move_in
from axioms.engine.explanation.entries import Entries, bits
from axioms.engine.explanation.renamings import Renaming, renamings
from axioms.engine.search.columns import Mask
from axioms.engine.search.diagrams import instances_within
from axioms.engine.search.multisets import Array
from axioms.engine.search.products import Family
from axioms.engine.search.tseitin import NONEMPTY_CHOICE, Existential, TseitinEncoding
from axioms.errors import TooLargeError
from axioms.grounding.guarded_clauses import GuardedClause
from axioms.language.question import SignedAxiom
from axioms.model.profiles import Risks

MOST_INSTANCES, MOST_EXAMPLES, MOST_COMBINATIONS = 150_000, 400_000, 400
MOST_NAMED = 2000
# In place of an entry, for the profile of an instance that reads none.
NO_ENTRY = -1
# For each of some entries, the outcomes that it may have.
Way = dict[int, int]


@dataclass(eq=False)
class Constraint:
    """The outcomes are as one of the ways has them."""

    ways: list[Way]
    # None for neutrality, where the table's shape stands for it, and for what a case has shown.
    signed: SignedAxiom | None = None
    # The instance's profile at each entry that it reads.
    tables: tuple[tuple[int, Risks], ...] = ()
    move: Move | None = None
    # Whether it holds at any profile with the same signs on its one pair.
    movable: bool = False
    # Whether it goes by the order of each environment's risks alone.
    ordinal: bool = True
    needed: Existential | None = None
    renaming: Renaming | None = None

    def allows(self, entry: int | None, masks: Way) -> int:
        """The entry's outcomes, given the others'. With no entry, whether any way is left."""
        found = 0
        for way in self.ways:
            if all(mask & masks.get(each, -1) for each, mask in way.items()):
                found |= -1 if entry is None else way.get(entry, -1)
        return found


def constraints_among(
    encoding: TseitinEncoding, entries: Entries, variables: Iterable[int] | None
) -> list[Constraint]:
    """Those that read only the entries of these variables, or else all."""
    found = [*_universal(encoding, entries, _mask(encoding, variables))]
    found += (_existential(each, entries) for each in encoding.existential)
    if encoding.problem.shape.neutral:
        found += _neutrality(encoding, entries)
    return found


def with_named_examples(constraints: list[Constraint], entries: Entries) -> list[Constraint]:
    """With an entry for each example that takes several facts, so that a case can suppose it."""
    found = []
    for each in constraints:
        if not each.needed or not any(len(way) > 1 for way in each.ways):
            found.append(each)
            continue
        if len(each.ways) > MOST_NAMED:
            raise TooLargeError(f"{each.signed} has more examples than the limit of {MOST_NAMED:,}")
        named = {entries.number(frozenset(way.items())): way for way in each.ways if len(way) > 1}
        found += (Constraint([{x: 1}, {x: 2, **way}], each.signed) for x, way in named.items())
        ways = [*(way for way in each.ways if len(way) < 2), *({x: 2} for x in named)]
        found.append(replace(each, ways=ways))
    return found


def _mask(encoding: TseitinEncoding, variables: Iterable[int] | None) -> Mask:
    numbering = encoding.numbering
    mask = np.full(numbering.size + 1, variables is None)
    for each in (x for x in variables or () if x <= numbering.size):
        cell, _ = numbering.meaning(each)
        mask[[numbering.variable_of(cell, h) for h in cell[0]]] = True
    return numbering.spread(mask)


def _literals(family: Family, picks: Array) -> list[list[int]]:
    """As they are before neutrality merges any."""
    found: list[list[int]] = (
        family.variables(picks, range(len(family.signs))) * family.signs
    ).tolist()
    return found


def _universal(encoding: TseitinEncoding, entries: Entries, mask: Mask) -> Iterator[Constraint]:
    groups: dict[tuple[object, ...], tuple[Constraint, dict[frozenset[int], Way]]] = {}
    room, setting = MOST_INSTANCES, encoding.problem.setting
    for universal in (x for x in encoding.universal if x.signed != NONEMPTY_CHOICE):
        family = universal.family
        picks = instances_within(family, [mask] * len(family.signs), room + 1)
        if (room := room - len(picks)) < 0:
            raise TooLargeError(f"it has more instances than the limit of {MOST_INSTANCES:,}")
        for which in np.unique(picks[:, 0]).tolist():
            source, own = family.products[which], picks[picks[:, 0] == which]
            ordinal = source.guarded.ordinal(setting.m)
            movable = ordinal and source.guarded.arity == 1 and len(source.hypotheses) == 2
            examples = source.profiles(own[:, 1:], setting)
            for literals, profiles in zip(_literals(family, own), examples, strict=True):
                clause = _clause((*universal.unless, *literals), entries)
                if all(each != entries.everything[entry] for entry, each in clause.items()):
                    tables = _tables(source.guarded, literals, profiles, entries)
                    move = move_in(universal.signed, source.guarded, profiles)
                    key = universal.signed, universal.unless, frozenset(tables), move, ordinal
                    first = Constraint([], universal.signed, tables, move, movable, ordinal)
                    groups.setdefault(key, (first, {}))[1][frozenset(literals)] = clause
    for first, clauses in groups.values():
        for ways in _together(list(clauses.values()), entries):
            yield replace(first, ways=ways)


def _tables(
    guarded: GuardedClause, literals: Sequence[int], profiles: Sequence[Risks], entries: Entries
) -> tuple[tuple[int, Risks], ...]:
    if not literals:
        return tuple((NO_ENTRY, each) for each in profiles[:1])
    pairs = zip(literals, guarded.literals, strict=True)
    return tuple(dict.fromkeys((entries.of_literal(x)[0], y.table(profiles)) for x, y in pairs))


def _clause(literals: Iterable[int], entries: Entries) -> Way:
    """Here it is enough that one of the entries has such an outcome."""
    clause: Way = {}
    for entry, mask in map(entries.of_literal, literals):
        clause[entry] = clause.get(entry, 0) | mask
    return clause


def _together(clauses: list[Way], entries: Entries) -> list[list[Way]]:
    """The ways to meet all the clauses. If those are too many to list, or if there is none and a
    reader must be shown why, the ways to meet each."""
    read = list(clauses[0])
    sizes = tuple(entries.everything[each] for each in read)
    if read and prod(map(int.bit_count, sizes[:-1])) <= MOST_COMBINATIONS:
        masks = frozenset(tuple(each[entry] for entry in read) for each in clauses)
        if ways := _combinations(sizes, masks):
            return [[dict(zip(read, each, strict=True)) for each in ways]]
    return [[{entry: mask} for entry, mask in each.items() if mask] for each in clauses]


@lru_cache(maxsize=10_000)
def _combinations(
    everything: tuple[int, ...], clauses: frozenset[tuple[int, ...]]
) -> list[tuple[int, ...]]:
    """Each has one outcome for each entry but the last."""
    found = []
    for first in product(*map(bits, everything[:-1])):
        last = everything[-1]
        for clause in clauses:
            last &= -1 if any(x & y for x, y in zip(first, clause, strict=False)) else clause[-1]
        found += [(*first, last)] * bool(last)
    return found


def _existential(needed: Existential, entries: Entries) -> Constraint:
    if needed.size > MOST_EXAMPLES:
        raise TooLargeError(
            f"{needed.signed} has more possible examples than the limit of {MOST_EXAMPLES:,}"
        )
    ways = [dict([entries.of_literal(each)]) for each in needed.unless]
    for literals in (x for each in needed.families for x in _literals(each, each.everything())):
        failing = _clause(literals, entries).items()
        ways.append({entry: entries.everything[entry] & ~mask for entry, mask in failing})
    possible = {tuple(each.items()): each for each in ways if all(each.values())}
    return Constraint(list(possible.values()), needed.signed, needed=needed)


def _neutrality(encoding: TseitinEncoding, entries: Entries) -> Iterator[Constraint]:
    of_hypotheses = renamings(encoding.problem.setting, environments=False)
    for entry, renaming in product(range(len(entries.subjects)), of_hypotheses):
        outcomes = list(bits(entries.everything[entry]))
        images = [x for each in outcomes if (x := entries.renamed((entry, each), renaming))]
        pairs = list(zip(outcomes, images, strict=False))
        if images and images[0][0] != entry:
            yield Constraint([dict([(entry, x), image]) for x, image in pairs], renaming=renaming)
        elif images:
            kept = sum(outcome for outcome, (_, image) in pairs if outcome == image)
            yield Constraint([{entry: kept}], renaming=renaming)
