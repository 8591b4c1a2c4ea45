"""The argument for axioms that deny each environment a power, as CI does.

No single environment has the power at the coarse tables. By induction no group has it, as it
would pass to a part. So the axiom holds in an induced rule, where it contradicts the others.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from axioms.language.axiom import Axiom
from axioms.language.logic import ALL_ENVIRONMENTS
from axioms.language.tree import FALSE, TRUE, Node, both, denied, formula, given, join, variable
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.by_cells import on_every_pair, on_some_pair
from axioms.tactics.lifting.by_orders import on_the_names
from axioms.tactics.lifting.existentials import (
    ALLIES,
    CoarseWitnesses,
    ExistentialAxiom,
    finite_lemma,
)
from axioms.tactics.lifting.finite import FiniteLemma
from axioms.tactics.lifting.folds import takes_a_total
from axioms.tactics.lifting.full_menu import monotone
from axioms.tactics.lifting.induced_rules import (
    ANYONE,
    ClonedVoters,
    Frame,
    InducedRule,
    alone,
    induced_rule,
)
from axioms.tactics.lifting.merging import CONTRADICTION
from axioms.tactics.lifting.shapes import conjuncts_of
from axioms.tactics.steps import GeneralFact, Terms, by_induction, completions, lemma

_ADDED = variable("added", "environment")


def by_contraction(frame: Frame, implied: Sequence[Axiom] = ()) -> GeneralFact:
    """Each of `implied` denies a further power, and may follow from the universal axioms."""
    if frame.n < 2 and frame.more_environments:
        raise ObstacleError("an axiom that asks for some profile needs two environments to start")
    obstacles: list[ObstacleError] = []
    coarse: list[tuple[ExistentialAxiom, GeneralFact]] = []

    def coarsened(existential: ExistentialAxiom) -> CoarseWitnesses:
        if isinstance(found := _tried(existential, tuple(coarse)), ObstacleError):
            obstacles.append(found)
            return []
        return [(existential, found)]

    # One that has a witness for every pair needs no other, and the others may need it.
    found = (
        ExistentialAxiom(frame, each) for each in (monotone(frame) or frame.premises).existential
    )
    existentials = sorted(found, key=lambda each: not each.asked)
    for each in existentials:
        coarse += [] if each.is_power else coarsened(each)
    powers = [each for each in existentials if each.is_power]
    further = (x for each in implied for x in conjuncts_of(each.name, each.formula))
    extra = [ExistentialAxiom(frame, each) for each in further]
    if not all(each.has_coarse_witness for each in extra):
        raise ObstacleError("a power that might be denied has no coarse witness")
    if existentials and not any(each.has_coarse_witness for each in existentials + extra):
        raise _no_coarse_witness(existentials[0])
    try:
        # This lemma is the likeliest to be false, so it comes first.
        last = _at_the_first_size(
            frame, [x for x in powers + extra if x.has_coarse_witness], coarse
        )
    except ObstacleError as obstacle:
        obstacles += [_no_coarse_witness(each) for each in powers if not each.has_coarse_witness]
        raise (obstacles or [obstacle])[0] from None
    denials = [(each, _implied(each, coarse)) for each in extra]
    denials += [pair for each in powers for pair in coarsened(each)]
    try:
        if obstacles:  # that axiom may not be needed
            last = _at_the_first_size(frame, [each for each, _ in denials], coarse)
        cited = [last.at()]
        cited += [found.at(_swapped(frame, at)) for _, found in denials for at in range(frame.n)]
        cited += [x for at in range(frame.n) for x in frame.still_all(_swapped(frame, at))]
        if frame.more_environments and denials:
            cited.append(_group_contraction(frame, denials, coarse).at({ALLIES: _unnamed(frame)}))
    except ObstacleError as obstacle:
        raise (obstacles or [obstacle])[0] from None
    return lemma(CONTRADICTION, denied(frame.base), cited)


def _no_coarse_witness(existential: ExistentialAxiom) -> ObstacleError:
    if takes_a_total(existential.part.body):
        advice = "Try stating it without the count or sum"
    elif existential.frame.full_menu:
        advice = (
            "Try axioms under which there is one winner, and it keeps winning as it moves up, such "
            "as resolute and monotonicity"
        )
    elif existential.frame.more_hypotheses:
        advice = "Try stating it of one pair, and adding IIH and IR"
    else:
        advice = "Try adding ordinality"
    return ObstacleError(
        f"{existential.part.name} asks for some profile, and that is not shown to be one with just "
        f"a few kinds of environment and hypothesis. {advice}",
        lasting=True,
    )


@lru_cache(maxsize=32)
def _tried(existential: ExistentialAxiom, coarse: CoarseWitnesses) -> GeneralFact | ObstacleError:
    """It is the same whichever powers are denied."""
    try:
        return _coarse_witness(existential, coarse)
    except ObstacleError as obstacle:
        return obstacle


def _coarse_witness(existential: ExistentialAxiom, coarse: CoarseWitnesses) -> GeneralFact:
    """Given the frame's base, the axiom holds of the coarse tables."""
    frame = existential.frame
    if not existential.has_coarse_witness:
        raise _no_coarse_witness(existential)
    if not existential.pairwise:
        found = [on_the_names(existential, each) for each in existential.option_sets(frame.names)]
    else:
        found = [
            on_every_pair(existential) if existential.asked else on_some_pair(existential, coarse)
        ]
    statement = given(frame.base, existential.present(None, frame.names))
    return lemma(f"{existential.part.name} among tables", statement, (x.at() for x in found))


def _implied(power: ExistentialAxiom, coarse: CoarseWitnesses) -> GeneralFact:
    """The same, from the universal axioms, with the named environments each alone."""
    frame = power.frame
    groups = [*map(alone, frame.environments), *[ClonedVoters(TRUE)] * frame.more_environments]
    finite = finite_lemma(
        f"{power.part.name} follows", induced_rule(frame, groups, frame.names), coarse
    )
    return finite.prove(TRUE, power.present(finite, frame.names))


def _unnamed(frame: Frame) -> Node:
    named = Node("set", "coalition", frame.environments)
    return Node("difference", "coalition", [ALL_ENVIRONMENTS.node, named])


def _swapped(frame: Frame, place: int) -> dict[Node, Node]:
    """With the environment at this place and the first one swapped."""
    first, other = frame.environments[0], frame.environments[place]
    return {first: other, other: first}


def _sides(induced: InducedRule, *places: int) -> list[int]:
    return [int(at not in places) for at in range(len(induced.groups))]


def _at_the_first_size(
    frame: Frame, powers: Sequence[ExistentialAxiom], coarse: CoarseWitnesses
) -> GeneralFact:
    """The impossibility at the first size, with the last environment and all the unnamed as one."""
    finite, premises = finite_lemma(CONTRADICTION, frame.whole, coarse), []
    for power, at in product(powers, range(frame.n)):
        terms = _swapped(frame, at)
        if frame.more_environments:
            groups = _sides(frame.whole, at)
            terms |= {ALLIES: _unnamed(frame)} if at == frame.n - 1 else {}
        else:
            groups = [{0: at, at: 0}.get(each, each) for each in range(frame.n)]
        premises.append(power.present(finite, frame.names, terms, groups))
    return finite.prove(both(*premises), FALSE)


def _group_contraction(
    frame: Frame, denials: CoarseWitnesses, coarse: CoarseWitnesses
) -> GeneralFact:
    """By induction on the allies of the last environment: if they and one more have a power
    together, then they or that one had a power."""
    *others, last = frame.environments
    leading = _swapped(frame, frame.n - 1)
    more = Node("union", "coalition", [ALLIES, Node("set", "coalition", [_ADDED])])
    side = join("or", [formula("equal", ANYONE, last), formula("member", ANYONE, ALLIES)])

    def powerless(finite: FiniteLemma, terms: Terms, *places: int) -> Node:
        groups = _sides(finite.induced_rules[0], *places)
        return both(*(each.present(finite, frame.names, terms, groups) for each, _ in denials))

    for count in range(len(others)):
        groups = [
            ClonedVoters(side, last),
            *map(alone, [_ADDED, *others[:count]]),
            ClonedVoters(TRUE, others[-1]),
        ]
        induced = induced_rule(frame, groups, frame.names)
        finite = finite_lemma("a power passes to a part of a group", induced, coarse)
        before = powerless(finite, leading | {ALLIES: ALLIES}, 0)
        single = powerless(finite, {frame.environments[0]: _ADDED}, 1)
        try:
            after = powerless(finite, leading | {ALLIES: more}, 0, 1)
            passes = finite.prove(both(before, single), after)
            break
        except ObstacleError:
            if count == len(others) - 1:
                raise
    lists = completions([_ADDED], frame.environments, frame.n)
    ways = [dict(zip(frame.environments, each, strict=True)) for each in lists]
    cited = [passes.at(), *(found.at(way) for _, found in denials for way in ways)]
    apart = (denied(formula("member", each, ALLIES)) for each in frame.environments)
    start = [found.at(leading) for _, found in denials]
    statement = given(both(frame.base, *apart), before)
    return by_induction("no group has the power", statement, ALLIES, _ADDED, start, cited)
