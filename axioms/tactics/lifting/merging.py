"""The argument for universal axioms: they hold of an induced rule, and conflict there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from axioms.language.tree import FALSE, TRUE, both, formula
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.axiom_cases import case_of, cases
from axioms.tactics.lifting.finite import FiniteLemma
from axioms.tactics.lifting.induced_rules import Frame, induced_rule
from axioms.tactics.steps import GeneralFact, by_exists_elimination, completions

CONTRADICTION = "the axioms contradict each other"
MOST_NAMED = {"environment": 3, "hypothesis": 5}


def by_replaying(frame: Frame, instances: Iterable[tuple[str, Sequence[Any]]]) -> GeneralFact:
    """`instances` conflict at the frame's size. Each is an axiom's name, and values for the
    variables that it begins with."""
    parts, setting = {each.name: each for each in frame.premises.universal}, frame.whole.setting
    case = cache(lambda name, values: case_of(parts[name], dict(values), setting))
    found = []
    for name, values in instances:
        pairs = list(zip(parts[name].every, values, strict=True))
        tables = tuple(value for bound, value in pairs if bound.sort == "profile")
        found.append((case(name, tuple(x for x in pairs if x[0].sort != "profile")), tables))
    finite = FiniteLemma(CONTRADICTION, [frame.whole], found=found)
    return finite.prove(TRUE, FALSE, thorough=False)


def _patterns(count: int) -> Iterator[tuple[int, ...]]:
    """The ways in which so many things can coincide: each is numbered by its first equal."""
    for values in product(range(count), repeat=count):
        if all(value <= max(values[:at], default=-1) + 1 for at, value in enumerate(values)):
            yield values


def by_naming(frame: Frame) -> GeneralFact:
    """In induced rules that keep the witnesses apart, however those coincide."""
    premises = frame.premises
    named = list(dict.fromkeys(each for part in premises.named for each in part.named))
    environments, hypotheses = ([x for x in named if x.sort == sort] for sort in MOST_NAMED)
    if any(sum(x.sort == sort for x in named) > most for sort, most in MOST_NAMED.items()):
        raise ObstacleError(
            "the axioms single out more than 3 environments or 5 hypotheses, which is past the "
            "limit for lifting. Try a search at each size",
            lasting=True,
        )
    said = both(*(each.statement(premises.setting) for each in premises.named))
    cited = []
    for groups, places in product(_patterns(len(environments)), _patterns(len(hypotheses))):
        n, m = max(frame.n, len(set(groups))), max(frame.m, len(set(places)))
        room = frame.more_environments or n == frame.n, frame.more_hypotheses or m == frame.m
        if not all(room):
            continue
        own = replace(frame, n=n, m=m)
        values = dict(zip(environments + hypotheses, groups + places, strict=True))
        terms = {x: (own.names if x in hypotheses else own.environments)[values[x]] for x in named}
        equal = (formula("equal", *each) for each in terms.items())
        induced = induced_rule(own, own.partition(n), own.names, both(said, *equal))
        closed = (part for part in premises.named if not part.every)
        if any(x.template is FALSE for part in closed for x in cases(induced, part, values)):
            continue
        found = FiniteLemma(CONTRADICTION, [induced], named=values).prove(TRUE, FALSE)
        first = {term: witness for witness, term in reversed(terms.items())}
        ways = (
            completions([first[x] for x in listed if x in first], pool, len(listed))
            for listed, pool in ((own.environments, frame.environments), (own.names, frame.names))
        )
        for members, names in product(*ways):
            chosen = dict(zip(own.environments + own.names, members + names, strict=True))
            cited += [found.at(chosen), *frame.still_all(chosen)]
    return by_exists_elimination(
        CONTRADICTION, frame.base, named, said, cited, but=premises.witnesses
    )
