"""What the axioms say of an induced rule: one lemma for each template, for all tables at once.

This is where an axiom is lost, if it does not survive the merging of environments or the padding.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import product
from math import prod
from typing import Any

from axioms.errors import InputError
from axioms.grounding.expand import expand
from axioms.kernel.facts import Fact, Instantiation
from axioms.kernel.impossibility import finite_menus
from axioms.language.logic import variables
from axioms.language.operators import BINDERS
from axioms.language.terms import Hypothesis, Profile
from axioms.language.tree import FINITE, TRUE, Node, constant, substitute, walk
from axioms.model.profiles import Risks
from axioms.model.setting import Setting, subsets
from axioms.tactics.by_hand import assume
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.cloned_voters import moving_together
from axioms.tactics.lifting.folds import folds_at
from axioms.tactics.lifting.full_menu import only_names_win
from axioms.tactics.lifting.induced_rules import InducedRule, allowed, cells, numbers
from axioms.tactics.lifting.real_witnesses import real_witnesses
from axioms.tactics.lifting.shapes import Conjunct
from axioms.tactics.lifting.templates import at_tables, choices_in, is_plain
from axioms.tactics.steps import GeneralFact, lemma, longer_guess

MOST_CASES = 5_000
_FINITE_MENUS = assume(finite_menus)


@dataclass(frozen=True)
class AxiomCase:
    """A universal part, with groups or names for all its variables but the profiles."""

    part: Conjunct
    values: tuple[tuple[Node, Any], ...]
    template: Node

    @property
    def profiles(self) -> tuple[Node, ...]:
        return tuple(self.part.of_sort("profile"))

    def at(self, induced: InducedRule, tables: Sequence[Risks]) -> Fact:
        if not _can_stand(induced, self):
            raise ObstacleError(f"{self.part.name} does not hold of a group")
        if not is_plain(self.template):
            return _lemma_for(induced, self, tuple(tables)).open
        return _lemma_for(induced, self).closed(cells(*map(numbers, tables)))


def case_of(part: Conjunct, values: Mapping[Node, Any], setting: Setting) -> AxiomCase:
    terms = {each: constant(value, each.sort) for each, value in values.items()}
    return AxiomCase(part, tuple(values.items()), expand(substitute(part.body, terms), setting))


def cases(induced: InducedRule, part: Conjunct, named: Mapping[Node, int]) -> Iterator[AxiomCase]:
    """Those that the induced rule can hope to prove."""
    seen = set()
    for case in _all_cases(induced, part, named) or []:
        if case.template not in seen and _can_stand(induced, case):
            seen.add(case.template)
            yield case


def is_weakened(induced: InducedRule, part: Conjunct, named: Mapping[Node, int]) -> bool:
    """Whether it says less of these groups than it would of as many environments."""
    found = _all_cases(induced, part, named)
    if found is None:  # such as IR, whose work the lemma on signs may have done
        return not induced.frame.premises.signs
    return not all(_can_stand(induced, each) for each in found)


def _all_cases(
    induced: InducedRule, part: Conjunct, named: Mapping[Node, int]
) -> list[AxiomCase] | None:
    # Menus larger than the first size had, or than pairs between two profiles, cost too much.
    on_pairs = induced.frame.premises.signs and len(part.of_sort("profile")) > 1
    own = tuple((each, named[each]) for each in part.named)
    return _cases(part, own, induced.setting, 2 if on_pairs else max(induced.frame.m, 3))


@lru_cache(maxsize=500)
def _cases(
    part: Conjunct, named: tuple[tuple[Node, int], ...], setting: Setting, largest: int
) -> list[AxiomCase] | None:
    """None if the part speaks of numbers other than risks, or has too many cases."""
    ranges: dict[str, Sequence[Any]] = {
        "environment": range(setting.n),
        "hypothesis": range(setting.m),
        "menu": [each for each in setting.collection if len(each) <= largest],
        "hypotheses": subsets(setting.m, 0, setting.m),
        "coalition": subsets(setting.n, 0, setting.n),
    }
    finite = [each for each in part.every if each.sort != "profile"]
    if any(each.sort not in FINITE for each in finite) or len(part.of_sort("profile")) > 4:
        return None
    if prod(len(ranges[each.sort]) for each in finite) > MOST_CASES:
        return None
    found = []
    for values in product(*(ranges[each.sort] for each in finite)):
        try:
            case = case_of(part, dict([*named, *zip(finite, values, strict=True)]), setting)
        except InputError:
            return None
        if not is_plain(case.template):
            return None
        found += [case] * (case.template is not TRUE)
    return found


def _merged(induced: InducedRule, case: AxiomCase) -> list[Node]:
    """The case's variables that stand for one environment, and are given a group of several."""
    singles = (each for each in case.values if each[0].sort == "environment")
    return [x for x, at in singles if not induced.groups[at].alone and x not in case.part.named]


def _can_stand(induced: InducedRule, case: AxiomCase) -> bool:
    for variable, value in case.values:
        if variable.sort == "environment" and not induced.groups[value].member:
            return False
        if variable.sort == "coalition" and not all(induced.groups[each].alone for each in value):
            return False
    if _merged(induced, case) and _singles_out(case.part):
        return moving_together(induced.frame, case.part) is not None
    return True


def _singles_out(part: Conjunct) -> bool:
    comparisons = (each for each in walk(part.body) if each.operator == "equal")
    return any(x in part.of_sort("environment") for each in comparisons for x in each.arguments)


@lru_cache(maxsize=2_000)
def _lemma_for(induced: InducedRule, case: AxiomCase, given: tuple[Risks, ...] = ()) -> GeneralFact:
    """For all tables, or for those given. Only at numbers is a premise such as IR's linear."""
    part, setting = case.part, induced.setting
    tables = {each: induced.unknowns(slot) for slot, each in enumerate(case.profiles)}
    known = dict(zip(case.profiles, given, strict=False))
    tables |= {each: numbers(risks) for each, risks in known.items()}
    terms = {each: induced.table(table) for each, table in tables.items()}
    terms |= {each: _term(induced, each.sort, value) for each, value in case.values}
    merged = _merged(induced, case)
    if merged and _singles_out(part) and (together := moving_together(induced.frame, part)):
        cited = [together(induced, dict(case.values)[merged[0]], terms)]
    else:
        cited = [part.instance([terms[each] for each in part.every], setting)]
    for each, table in tables.items():
        cited += [*singletons(induced, terms[each], part.body), *allowed(induced, table)]
        cited += only_names_win(induced, table)
    cited += (folds := list(folds_at(induced, part.body, terms, tables)))
    if given:
        cited += real_witnesses(substitute(part.body, terms), case.template, known)
    for _, r, menu, _ in choices_in(case.template):
        cited += on_offer(induced, menu)
        pair = induced.menu(menu).arguments
        if len(pair) == 2 and any(x.operator in BINDERS and x.chooses for x in walk(part.body)):
            cited.append(either_way().closed([terms[r], *pair]))
    for each, value in case.values:
        cited += on_offer(induced, value) if each.sort == "menu" else []
    said = at_tables(case.template, case.profiles, given)
    statement = induced.under(map(induced.fits, tables.values()), induced.written(said, tables))
    name = f"{part.name} for {len(induced.groups)} groups"
    guess = longer_guess if folds or given else partial(lemma, guess=True)
    return guess(name, statement, cited, last=() if given else cells(*tables.values()))


@cache
def either_way() -> GeneralFact:
    """Z3 finds an instance only if its terms are there, so it is shown each pair in both orders."""
    (r,), (f, g) = variables(Profile, "r"), variables(Hypothesis, "f g")
    statement = r.choice(f, g) == r.choice(g, f)
    return lemma("a pair has no order", statement.node, [], last=[r.node, f.node, g.node])


def _term(induced: InducedRule, sort: str, value: Any) -> Any:
    if sort == "environment":
        return induced.groups[value].member
    if sort == "real":
        return constant(value, sort)
    if sort == "coalition":
        return Node("set", sort, [_term(induced, "environment", each) for each in sorted(value)])
    return induced.names[value] if sort == "hypothesis" else induced.menu(value, sort)


def singletons(induced: InducedRule, profile: Node, said: Node) -> list[Fact]:
    """A template takes for granted that a hypothesis is chosen when it has no rival."""
    menus = {each.arguments[1].operator for each in walk(said) if each.operator == "choice"}
    if menus == {"whole"} and len(induced.names) > 1:
        return []
    nonempty = induced.frame.premises.nonempty
    return [Instantiation(nonempty, (profile, Node("set", "menu", [x]))) for x in induced.names]


def on_offer(induced: InducedRule, menu: frozenset[int]) -> list[Fact]:
    """Pairs and triples are menus in any proof. Larger ones grow from them."""
    members = induced.menu(menu).arguments
    grown = (
        (Node("set", "menu", members[:size]), members[size]) for size in range(3, len(members))
    )
    return [Instantiation(_FINITE_MENUS, each) for each in grown]
