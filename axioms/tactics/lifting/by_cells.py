"""A coarse witness, where a rule sees only the signs of a pair.

Any witness parts the environments into three cells, and those are the groups of an induced rule.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations

from axioms.kernel.facts import Fact, Instantiation
from axioms.kernel.impossibility import counted
from axioms.language.tree import (
    TRUE,
    Node,
    both,
    denied,
    formula,
    given,
    join,
    substitute,
    variable,
)
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.events import WITNESS, from_tables, matching_rows, nowhere, row_of
from axioms.tactics.lifting.existentials import (
    CoarseWitnesses,
    ExistentialAxiom,
    Options,
    carried,
    finite_lemma,
)
from axioms.tactics.lifting.finite import FiniteLemma
from axioms.tactics.lifting.induced_rules import (
    ANYONE,
    ClonedVoters,
    Frame,
    alone,
    for_everyone,
    induced_rule,
    numbered,
)
from axioms.tactics.steps import GeneralFact, by_exists_elimination, completions, lemma

_PAIR = variable("f", "hypothesis"), variable("g", "hypothesis")
_MEMBERS = [variable(f"member{place}", "environment") for place in (1, 2, 3)]


def _cells(frame: Frame) -> list[ClonedVoters]:
    """Those who prefer the first name at the witness, those who prefer the second, and the tied."""
    first, second = row_of(ANYONE, frame.names[:2])
    cells = [
        ClonedVoters(formula("less", first, second), order=(0, 1)),
        ClonedVoters(formula("less", second, first), order=(1, 0)),
        ClonedVoters(formula("equal", first, second), order=(0, 0)),
    ]
    return cells[:2] if frame.premises.setting.domain.kind == "tie-free" else cells


def on_some_pair(existential: ExistentialAxiom, coarse: CoarseWitnesses) -> GeneralFact:
    """For an axiom whose witness has a pair of its own, which need not be among the names."""
    frame, (options,) = existential.frame, existential.option_sets(existential.frame.names)
    first_pair = _on_first_pair(existential, options, coarse)
    differ = denied(formula("equal", *_PAIR))
    spread = given(
        both(existential.without_coarse_witness(options), differ), existential.absent(None, [_PAIR])
    )
    hops = _hops(existential, options, coarse) if frame.more_hypotheses else []
    named = [fact for each in _PAIR for fact in frame.is_named(each)]
    any_pair = lemma(f"{existential.part.name} on any pair", spread, hops + named)
    pairs = permutations([*_PAIR, *frame.names], 2)
    cited = [any_pair.at(dict(zip(_PAIR, each, strict=True))) for each in pairs]
    witness = both(
        existential.without_coarse_witness(options), existential.guard, existential.body(_PAIR)
    )
    cases: list[Fact] = [
        Instantiation(frame.premises.nonempty, (WITNESS, Node("set", "menu", _PAIR)))
    ]
    for names in completions(_PAIR, frame.names, frame.m):
        terms = dict(zip(frame.names, names, strict=True))
        statement = denied(both(witness, counted(names, more=True)))
        by = [*cited, first_pair.at(terms), *frame.still_all(terms)]
        cases.append(lemma("the witness's pair may be named first", statement, by).at())
    return existential.contradicted(options, _PAIR, cases)


def _on_first_pair(
    existential: ExistentialAxiom, options: Options, coarse: CoarseWitnesses
) -> GeneralFact:
    """With no coarse witness, there is none on the first two names."""
    frame = existential.frame
    if not frame.more_environments:
        return carried(existential, frame.whole, options, coarse)
    apart, cells = [alone(frame.environments[0])] * existential.is_power, _cells(frame)
    with suppress(ObstacleError):
        induced = induced_rule(frame, apart + cells, frame.names)
        return carried(existential, induced, options, coarse, thorough=False)
    # Some axiom needs each group to have a member. So go through the ways that cells can be empty.
    outside = denied(apart[0].condition) if apart else TRUE
    cells = [replace(cell, member=member) for cell, member in zip(cells, _MEMBERS, strict=False)]
    cited = []
    for groups in (each for size in (1, 2, 3) for each in combinations(cells, size)):
        no_others = for_everyone(outside, join("or", (each.condition for each in groups)))
        induced = induced_rule(frame, [*apart, *groups], frame.names, no_others)
        cited.append(carried(existential, induced, options, coarse).at())
    insides = [both(outside, each.condition) for each in cells]
    members = zip(insides, _MEMBERS, strict=False)
    chosen = {x: for_everyone(inside, substitute(inside, {ANYONE: x})) for inside, x in members}
    rest = both(
        existential.without_coarse_witness(options),
        existential.guard,
        existential.body(frame.names[:2]),
    )
    while chosen:
        member, body = chosen.popitem()
        name = "a cell has a member, or none"
        found = by_exists_elimination(
            name, both(rest, *chosen.values()), [member], body, cited, but=[]
        )
        cited = [found.at()]
    return found


def _hops(existential: ExistentialAxiom, options: Options, coarse: CoarseWitnesses) -> list[Fact]:
    """With no coarse witness on the names, there is none on a name and one more hypothesis.
    Two such hops reach any pair."""
    frame, name = existential.frame, f"{existential.part.name} has a witness among the names"
    names, extra = frame.names, numbered("hypothesis", frame.m)
    with suppress(ObstacleError):
        return _hops_from_a_pair(existential, coarse, name)
    for count in range(len(existential.coarsest.groups), frame.n + 1):
        finite = finite_lemma(
            name, induced_rule(frame, frame.partition(count), [*names, extra]), coarse
        )
        further = existential.absent(finite, list(permutations([names[0], extra])))
        try:
            hop = finite.prove(
                existential.absent(finite, options), further, thorough=count == frame.n
            )
            break
        except ObstacleError:
            if count == frame.n:
                raise
    lists = [[*names[at:], *names[:at], last] for at in range(frame.m) for last in _PAIR]
    lists.append([_PAIR[0], *names[1:], _PAIR[1]])
    return [hop.at(dict(zip([*names, extra], each, strict=True))) for each in lists]


def _hops_from_a_pair(
    existential: ExistentialAxiom, coarse: CoarseWitnesses, name: str
) -> list[Fact]:
    """The same from just two of the names, which spares a fourth in the lemma."""
    frame, names = existential.frame, existential.frame.names
    if frame.m != 3:
        raise ObstacleError("a hop from a pair has three names")
    induced = induced_rule(frame, frame.partition(len(existential.coarsest.groups)), names)
    finite = finite_lemma(name, induced, coarse)
    before, after = (
        existential.absent(finite, list(permutations(x))) for x in (names[:2], names[::2])
    )
    hop = finite.prove(before, after, thorough=False)
    lists = [[*own, last] for own in permutations(names[:2]) for last in _PAIR]
    lists += [[_PAIR[0], each, _PAIR[1]] for each in names[:2]]
    return [hop.at(dict(zip(names, each, strict=True))) for each in lists]


def on_every_pair(existential: ExistentialAxiom) -> GeneralFact:
    """Each pair has its own witness, with its own cells. They meet only in the coarse tables."""
    frame, name = existential.frame, f"{existential.part.name} has unanimous witnesses"
    first = (
        induced_rule(frame, _cells(frame), frame.names) if frame.more_environments else frame.whole
    )
    rows = matching_rows(first)
    at_a_table = from_tables(first, existential.body(frame.names[:2]), rows, 2)
    induced_rules, happen, cited = [], [], []
    witnesses: dict[Node, tuple[Node, Sequence[Node]]] = {}
    for place, pair in enumerate(permutations(frame.names, 2)):
        profile = variable(f"r{place + 1}", "profile")
        order = [*pair, *(each for each in frame.names if each not in pair)]
        terms = {WITNESS: profile, **dict(zip(frame.names, order, strict=True))}
        induced_rules.append(first.at(terms))
        happen.append(denied(nowhere(induced_rules[-1], existential.body(pair), rows)))
        cited += [at_a_table.at(terms), *frame.still_all(terms)]
        event = both(existential.guard, existential.body(pair))
        witnesses[profile] = substitute(event, {WITNESS: profile}), pair
    finite = FiniteLemma(name, induced_rules)
    present = existential.present(finite, frame.names)
    cited.append(finite.prove(both(*happen), present).at())
    while witnesses:
        profile, (event, own) = witnesses.popitem()
        rest = both(frame.base, *(each for each, _ in witnesses.values()), denied(present))
        found = by_exists_elimination(
            name, rest, [profile], event, cited, but=[existential.witness([own])]
        )
        cited = [found.at()]
    return found
