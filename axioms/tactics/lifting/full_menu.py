"""More hypotheses, for axioms about the winners of the full menu.

The padding is worse than every name in each environment. If it then never wins, the winners at a
table are the choice of a small rule from its own full menu.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from axioms.kernel.facts import Assumption, Fact, Instantiation, ancestry
from axioms.kernel.impossibility import full_menu, positive_and_tie_free
from axioms.language.axiom import Axiom, axiom
from axioms.language.definitions import witness_profile
from axioms.language.domains import in_domain, restricted
from axioms.language.logic import every, implies, variables, where
from axioms.language.terms import Environment, Formula, Hypothesis, Profile
from axioms.language.tree import TRUE, Node, bind, both, formula, given, join, substitute, unbind
from axioms.library.classical import differ_only_at, monotonicity, non_dictatorship, prefers, wins
from axioms.library.voting import resolute
from axioms.tactics.by_hand import assume
from axioms.tactics.instances import Pool, from_some, instances_of
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.assumptions import Premises
from axioms.tactics.lifting.induced_rules import (
    FULL_MENU,
    SPREAD,
    Entries,
    Frame,
    InducedRule,
    allowed,
    cells,
)
from axioms.tactics.lifting.shapes import Conjunct, conjuncts_of
from axioms.tactics.reductions.lemmas import LemmaProver
from axioms.tactics.steps import GeneralFact, lemma

IS_OFFERED = assume(full_menu)
# For each guess at what the axioms give. One that is wrong takes all of it.
SECONDS = 0.7


@axiom("monotonicity when one environment changes")
def _monotone_step(r: Profile, s: Profile, i: Environment, f: Hypothesis) -> Formula:
    holds_up = every(Hypothesis, lambda g: implies(prefers(s, i, g, f), prefers(r, i, g, f)))
    return implies(differ_only_at(r, s, i) & holds_up & wins(r, f), wins(s, f))


@axiom("what all rank below another does not win")
def _pareto(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    return implies(every(Environment, lambda i: prefers(r, i, f, g)), ~wins(r, g))


class Monotone:
    """What follows where one winner is chosen, and keeps winning as it moves up. The winner at any
    profile is then the winner at a table, so an axiom that asks for some profile lifts too."""

    def __init__(self, premises: Premises) -> None:
        self.premises, self.setting = premises, premises.setting
        self.resolute = _part(resolute, self._derived(resolute, premises.universal))
        one_step = self._derived(_monotone_step, [self.resolute, *premises.universal])
        chained = LemmaProver(self.setting, assume).chained(one_step, monotonicity)
        self.monotonicity = _part(monotonicity, chained)
        self.pareto = _part(_pareto, self._pareto())
        # Their instances would only repeat those of monotonicity, and are far more.
        sources = {each.name for each in ancestry(one_step) if isinstance(each, Assumption)}
        kept = (x for x in premises.universal if not _is_among(x, sources))
        self.universal = [*kept, self.resolute, self.monotonicity, self.pareto]
        self.existential = list(self._non_dictatorship())

    def same_winner(self, here: Node, there: Node, pair: Sequence[Node]) -> list[Fact]:
        """If one of the pair wins here, and falls behind nothing there."""
        moved = (self.monotonicity.instance([here, there, each], self.setting) for each in pair)
        return [*moved, *(self.resolute.instance([x, *pair], self.setting) for x in (here, there))]

    def _derived(self, wanted: Axiom, parts: Sequence[Conjunct]) -> Fact:
        bound, body = unbind("forall", restricted(wanted.formula, self.setting))
        pool = {x.sort: [y for y in bound if y.sort == x.sort] for x in bound}
        pool["menu"] = [FULL_MENU]
        # The winner at the other profile has no term, so Z3 must find that instance.
        pools: list[Pool] = [pool, pool | {"hypothesis": []}]
        offered = (x for own in pools for part in parts for x in _instances(part, own))
        return from_some(
            wanted.name, body, [IS_OFFERED, *offered], last=bound, seconds=SECONDS
        ).fact

    def _pareto(self) -> Fact:
        """Unless an axiom says it, put f first for all and g second. If f can win at all, it does
        there, and so g cannot."""
        with suppress(ObstacleError):
            return self._derived(_pareto, self.premises.universal)
        bound, body = unbind("forall", restricted(_pareto.formula, self.setting))
        (r, f, g), (s,) = bound, variables(Profile, "s")
        tie_free = self.setting.domain.kind == "tie-free"

        def risk(i: Environment, h: Hypothesis) -> Any:
            rest = 2 + (Profile(SPREAD).risk(i, h) if tie_free else 1)
            return where(h == Hypothesis(f), 1, where(h == Hypothesis(g), 2, rest))

        top = witness_profile("top", risk)
        spread = positive_and_tie_free(SPREAD) if tie_free else TRUE
        name, winner = "what all put first wins", wins(top, Hypothesis(f)).node
        inside = lemma(name, given(spread, in_domain(top.node, self.setting.domain)), []).at()
        elsewhere = both(
            spread, in_domain(s.node, self.setting.domain), wins(s, Hypothesis(f)).node
        )
        moved = [inside, self.monotonicity.instance([s.node, top.node, f], self.setting)]
        from_anywhere = lemma(name, given(elsewhere, winner), moved, last=[s.node]).open
        pool = {"profile": [top.node], "hypothesis": [f, g], "menu": [FULL_MENU]}
        at_the_top = (x for part in self.premises.universal for x in _instances(part, pool))
        try:
            first = from_some(
                name, given(spread, winner), [inside, IS_OFFERED, *at_the_top], seconds=SECONDS
            )
        except ObstacleError:
            general = [IS_OFFERED, self.premises.nonempty, from_anywhere]
            at_f = (
                x for y in self.premises.existential for x in _instances(y, {"hypothesis": [f]})
            )
            first = lemma(name, given(spread, winner), [*general, *at_f], guess=True)
        cited = [
            inside,
            first.at(),
            self.monotonicity.instance([r, top.node, g], self.setting),
            self.resolute.instance([top.node, f, g], self.setting),
        ]
        return lemma(_pareto.name, given(spread, body), cited, last=bound).open

    def _non_dictatorship(self) -> Iterator[Conjunct]:
        """In the library's words, whose witness has just a winner and something that beats it."""
        (wanted,) = conjuncts_of(non_dictatorship.name, non_dictatorship.formula)
        for part in (each for each in self.premises.existential if each.of_sort("environment")):
            with suppress(ObstacleError):
                fact = self._restated(part, wanted)
                yield replace(wanted, name=part.name, fact=fact)
                return

    def _restated(self, part: Conjunct, wanted: Conjunct) -> Fact:
        """The part's own witness is one for the wanted axiom."""
        (i,), (r,), name = part.every, part.of_sort("profile"), f"{part.name}, restated"
        terms = {wanted.every[0]: i, wanted.some[0]: r}
        event = substitute(bind("exists", wanted.some[1:], wanted.body), terms)
        inside = in_domain(r, self.setting.domain)
        pool = {"profile": [r], "menu": [FULL_MENU]}
        cited = [
            IS_OFFERED,
            *instances_of(self.premises.nonempty, pool),
            *_instances(self.resolute, pool),
        ]
        same = lemma(name, given(both(inside, part.body), event), cited, last=part.some, guess=True)
        stated = substitute(wanted.statement(self.setting).arguments[1], terms)
        return lemma(name, stated, [part.instance([i], self.setting), same.open], guess=True).fact


def _part(stated: Axiom, fact: Fact) -> Conjunct:
    bound, body = unbind("forall", stated.formula)
    return Conjunct(stated.name, bound, (), body, fact=fact)


def _is_among(part: Conjunct, names: set[str]) -> bool:
    relates = len(part.of_sort("profile")) > 1
    return bool(relates and part.fact and names & {each.name for each in ancestry(part.fact)})


def _instances(part: Conjunct, pool: Pool) -> Iterator[Fact]:
    return instances_of(part.fact, pool) if part.fact else iter(())


@lru_cache(maxsize=8)
def _monotone(premises: Premises) -> Monotone | None:
    with suppress(ObstacleError):
        return Monotone(premises)
    return None


def monotone(frame: Frame) -> Monotone | None:
    return _monotone(frame.premises) if frame.full_menu else None


def universal_parts(frame: Frame) -> list[Conjunct]:
    return (monotone(frame) or frame.premises).universal


def only_names_win(induced: InducedRule, table: Entries) -> list[Fact]:
    if not induced.frame.full_menu:
        return []
    found = _only_names_win(induced)
    return [
        IS_OFFERED,
        *([Instantiation(found.fact, (*found.first, *cells(table)))] if found else []),
    ]


def keeps_padding_out(frame: Frame) -> bool:
    return _only_names_win(frame.whole) is not None


@lru_cache(maxsize=200)
def _only_names_win(induced: InducedRule) -> GeneralFact | None:
    table, (h,) = induced.unknowns(), variables(Hypothesis, "h")
    is_named = join("or", (formula("equal", h.node, each) for each in induced.names))
    premise = both(induced.fits(table), wins(Profile(induced.profile), h).node)
    statement = given(induced.well_formed, given(premise, is_named))
    pool = {"profile": [induced.profile], "hypothesis": [induced.names[0], h.node]}
    pool["menu"] = [FULL_MENU, Node("set", "menu", pool["hypothesis"])]
    parts = (x for x in universal_parts(induced.frame) if len(x.of_sort("profile")) == 1)
    offered = [
        IS_OFFERED,
        *allowed(induced, table),
        *(x for y in parts for x in _instances(y, pool)),
    ]
    with suppress(ObstacleError):
        last = [*cells(table), h.node]
        return from_some("padding does not win", statement, offered, last=last, seconds=SECONDS)
    return None
