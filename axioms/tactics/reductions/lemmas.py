"""The proof of each reduction lemma, on each infinite domain.

A proof builds new profiles from the given ones, and Z3 confirms that those stay in the domain.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from axioms.kernel.facts import Fact, Instantiation, Step
from axioms.language.axiom import Axiom
from axioms.language.definitions import witness_profile
from axioms.language.domains import in_domain, restricted
from axioms.language.logic import ALL_ENVIRONMENTS, all_of, every, iff, implies, variables, where
from axioms.language.terms import (
    Coalition,
    Environment,
    Formula,
    Hypothesis,
    Menu,
    Profile,
    Real,
    Term,
    term_of,
)
from axioms.language.tree import join, substitute, unbind
from axioms.library.classical import differ_only_at
from axioms.library.collective import independence, invariance_restriction, ordinality, rescaled
from axioms.library.consistency import alpha, at_least_as_good, beta, nonempty_choice, transitivity
from axioms.model.setting import Setting
from axioms.reductions.lemmas import ReductionLemma
from axioms.reductions.properties import (
    arrow_independence,
    best_elements,
    completeness,
    rational,
    same_sign,
    scale_step,
    shift_step,
    sign_step,
)
from axioms.tactics.by_hand import by_logic, induction, step

r, s, t = variables(Profile, "r s t")
f, g, h, other = variables(Hypothesis, "f g h other")
i, j = variables(Environment, "i j")
(E,), (H,) = variables(Coalition, "E"), variables(Menu, "H")
a, b, x, y = variables(Real, "a b x y")


def _slope(before: Real, after: Real) -> Any:
    return where(before * after > 0, after / before, 1)


def _gaps(i: Environment) -> list[Real]:
    return [each.risk(i, g) - each.risk(i, f) for each in (r, s)]


_HAS_SLOPE = step(
    "a positive slope joins any two gaps of one sign",
    [x, y],
    (_slope(x, y) > 0) & implies(iff(x > 0, y > 0) & iff(x < 0, y < 0), _slope(x, y) * x == y),
    wrong_twin=_slope(x, y) * x == y,
)
_KEEPS_ORDER = step(
    "a positive slope keeps the order",
    [a, b, x, y],
    implies(b > 0, iff(x < y, a + b * x < a + b * y)),
    wrong_twin=iff(x < y, a + b * x < a + b * y),
)


@dataclass(frozen=True)
class LemmaProver:
    """`premise` gives the fact that a property holds on the setting's profiles and menus."""

    setting: Setting
    premise: Callable[[Axiom], Fact]

    def proof(self, lemma: ReductionLemma) -> Fact:
        first, *others = lemma.premises
        if lemma.conclusion is rational:
            return self._best_elements()
        if lemma.conclusion is invariance_restriction:
            return self._rescaling_keeps_orders()
        if first is arrow_independence:
            return self._orders_from_signs() if others else self._by_instance(lemma)
        if not others:
            return self.chained(self.premise(first), lemma.conclusion)
        if others == [shift_step, scale_step]:
            return self.chained(self._by_shift_and_scale(), lemma.conclusion)
        return self._by_rescaling(others[0])

    def _within(self, *profiles: Profile) -> Formula:
        return Formula(
            join("and", (in_domain(each.node, self.setting.domain) for each in profiles))
        )

    def _shown(
        self,
        conclusion: Axiom,
        terms: Sequence[Term],
        by: Sequence[Fact],
        control: Formula | None = None,
    ) -> Fact:
        """The conclusion, with these for its variables."""
        bound, body = unbind("forall", restricted(conclusion.formula, self.setting))
        own = tuple(each.node for each in terms)
        statement = substitute(body, dict(zip(bound, own, strict=True)))
        return Step(
            conclusion.name, own, statement, tuple(by), None if control is None else control.node
        )

    def _by_instance(self, lemma: ReductionLemma) -> Fact:
        instance = self.premise(lemma.premises[0])(r, s, f, g)
        return self._shown(
            lemma.conclusion, [r, s, f, g], [instance], r.choice(f, g) == s.choice(f, g)
        )

    # ---- Arrow's independence: rescale r until it agrees with s on the pair.

    def _start(self) -> tuple[Profile, list[Fact]]:
        """On positive risks the others first become copies of f, so as to stay positive."""
        if self.setting.domain.kind != "positive":
            return r, []
        flat = witness_profile("flat", lambda i, h: where(h == g, r.risk(i, g), r.risk(i, f)))
        return flat, [self.premise(independence)(r, flat, f, g)]

    def _rescaled(
        self, moves: Callable[[Environment], Formula | bool], *, shifted: bool = True
    ) -> tuple[Profile, list[Fact]]:
        """The start, rescaled in the environments that move, and facts about that profile."""
        start = self._start()[0]

        def offset(i: Environment) -> Any:
            return s.risk(i, f) - _slope(*_gaps(i)) * r.risk(i, f) if shifted else 0

        def risk(i: Environment, h: Hypothesis) -> Any:
            image = offset(i) + _slope(*_gaps(i)) * start.risk(i, h)
            return where(moves(i), image, start.risk(i, h))

        bridge, slope = witness_profile("bridge", risk), _HAS_SLOPE(*_gaps(j))
        given = list(map(term_of, bridge.node.free))

        def everywhere(name: str, last: Sequence[Term], statement: Formula, *by: Fact) -> Fact:
            return step(name, [*given, *last], statement, by=[slope, *by])(*given)

        before, after = ([each.risk(j, h), each.risk(j, other)] for each in (start, bridge))
        keeps = _KEEPS_ORDER(offset(j), _slope(*_gaps(j)), *before)
        same_order = iff(before[0] < before[1], after[0] < after[1])
        facts = [everywhere("the bridge keeps each order", [j, h, other], same_order, keeps)]
        if shifted:
            agrees = (bridge.risk(j, f) == s.risk(j, f)) & (bridge.risk(j, g) == s.risk(j, g))
            lands = implies(same_sign(r, s, j, f, g) & moves(j), agrees)
            facts.append(everywhere("the bridge agrees with s on the pair", [j], lands))
        elif start is not r:
            positive = implies(start.risk(j, h) > 0, bridge.risk(j, h) > 0)
            facts.append(everywhere("a positive slope keeps a risk positive", [j, h], positive))
        return bridge, facts

    def _in_domain(self, bridge: Profile, premise: Formula, facts: Sequence[Fact]) -> list[Fact]:
        if self.setting.domain.kind == "reals":
            return []
        statement = implies(self._within(r, s) & premise, self._within(bridge)).node
        own = statement.free
        return [
            Instantiation(
                Step("the bridge is in the domain", own, statement, tuple(facts), None), own
            )
        ]

    def _by_rescaling(self, invariance: Axiom) -> Fact:
        (start, by), (bridge, (orders, lands)) = self._start(), self._rescaled(lambda _: True)
        alike = every(Environment, lambda i: same_sign(r, s, i, f, g))
        by += [lands, *self._in_domain(bridge, alike, [orders, lands])]
        by.append(self.premise(independence)(bridge, s, f, g))
        if invariance is invariance_restriction:
            slope, affine = _slope(*_gaps(j)), rescaled(start, bridge, j)
            numbers = by_logic(affine, s.risk(j, f) - slope * r.risk(j, f), slope)
            name, cited = "the bridge is a rescaling", [_HAS_SLOPE(*_gaps(j)), numbers]
            by.append(step(name, [r, s, f, g, j], affine, by=cited)(r, s, f, g))
        else:
            by.append(orders)
        menu = [[f, g]] if invariance in (invariance_restriction, ordinality) else [f, g]
        by.append(self.premise(invariance)(start, bridge, *menu))
        return self._shown(arrow_independence, [r, s, f, g], by)

    def _by_shift_and_scale(self) -> Fact:
        (start, by), slope = self._start(), _slope(*_gaps(i))
        scaled, on_scaled = self._rescaled(lambda j: j == i, shifted=False)
        bridge, on_bridge = self._rescaled(lambda j: j == i)
        alike = differ_only_at(r, s, i) & same_sign(r, s, i, f, g)
        by += [
            *self._in_domain(scaled, alike, on_scaled),
            *self._in_domain(bridge, alike, on_bridge),
        ]
        by += [
            _HAS_SLOPE(*_gaps(i)),
            self.premise(scale_step)(start, scaled, i, slope, f, g),
            self.premise(shift_step)(scaled, bridge, i, s.risk(i, f) - slope * r.risk(i, f), f, g),
            on_bridge[1](i),
            self.premise(independence)(bridge, s, f, g),
        ]
        return self._shown(sign_step, [r, s, i, f, g], by)

    # ---- What holds when one environment changes holds when all do, one after another.

    def chained(self, one_step: Fact, conclusion: Axiom) -> Fact:
        """The conclusion reads: if each environment is alike at r and s, so is a choice."""
        (first, second, *bound), body = unbind(
            "forall", restricted(conclusion.formula, self.setting)
        )
        names, body = list(map(term_of, bound)), substitute(body, {first: r.node, second: s.node})
        premises = []
        while body.operator == "implies":
            premises.append(Formula(body.arguments[0]))
            body = body.arguments[1]
        premise = all_of(premises)

        def risk(E: Coalition, i: Environment, h: Hypothesis) -> Any:
            return where(E.has(i), s.risk(i, h), r.risk(i, h))

        def mixes(t: Profile, E: Coalition) -> Formula:
            return every(
                Environment, lambda i: every(Hypothesis, lambda h: t.risk(i, h) == risk(E, i, h))
            )

        def same(t: Profile) -> Formula:
            return Formula(substitute(body, {s.node: t.node}))

        def stays(E: Coalition) -> Formula:
            return every(Profile, lambda t: implies(mixes(t, E), same(t)))

        before = witness_profile("mixed", lambda i, h: risk(E, i, h))
        inside = step(
            "a mixture is in the domain",
            [r, s, t, E],
            implies(self._within(r, s) & mixes(t, E), self._within(t)),
        )
        guarded = self.setting.domain.kind != "reals"
        none = step(
            "no environment has changed",
            [r, s, E, *names, t],
            implies(premise & every(E, lambda i: False) & mixes(t, E), same(t)),
            by=[one_step(r, t, i, *names), *[inside(r, s, t, E)] * guarded],
        )
        one_more = step(
            "one more environment changes",
            [r, s, E, j, *names, t],
            implies(premise & stays(E) & mixes(t, E | {j}), same(t)),
            by=[
                by_logic(stays(E), before),
                one_step(before, t, j, *names),
                *[inside(r, s, before, E), inside(r, s, t, E | {j})] * guarded,
            ],
        )
        some_of_them = induction(
            "any coalition may change",
            [E, r, s, *names],
            implies(premise, stays(E)),
            on=E,
            adding=j,
            base=[none(r, s, [], *names)],
            by=[one_more(r, s, E, j, *names)],
        )
        by = [some_of_them(ALL_ENVIRONMENTS, r, s, *names), by_logic(stays(ALL_ENVIRONMENTS), s)]
        return self._shown(conclusion, [r, s, *names], by, same(s))

    # ---- Best elements.

    def _best_elements(self) -> Fact:
        contracts, expands, nonempty = map(self.premise, (alpha, beta, nonempty_choice))
        chosen, triple = r.choice(H), [f, g, h]
        is_best = step(
            "what is chosen is best",
            [r, H, f, g],
            implies(self._within(r) & chosen.has(f) & H.has(g), at_least_as_good(r, f, g)),
            by=[contracts(r, [f, g], H, f)],
        )
        joins = step(
            "what is as good as something chosen is chosen",
            [r, H, f, g],
            implies(
                self._within(r) & H.has(f) & chosen.has(g) & at_least_as_good(r, f, g),
                chosen.has(f),
            ),
            by=[is_best(r, H, g, f), expands(r, [f, g], H, f, g)],
        )
        chain = [joins(r, triple, g, h), joins(r, triple, f, g), is_best(r, triple, f, h)]
        parts = [
            self._shown(completeness, [r, f, g], [nonempty(r, [f, g])]),
            self._shown(transitivity, [r, f, g, h], [nonempty(r, triple), *chain]),
            self._shown(
                best_elements,
                [r, H, f],
                [is_best(r, H, f), joins(r, H, f), nonempty(r, H)],
                iff(chosen.has(f), H.has(f)),
            ),
        ]
        return self._shown(rational, [], parts)

    def part_of_rational(self, part: Axiom) -> Fact:
        """Completeness, transitivity or the choice of best elements."""
        return self._shown(
            part, list(map(term_of, unbind("forall", part.formula)[0])), [self.premise(rational)]
        )

    def _orders_from_signs(self) -> Fact:
        best, inside = self.part_of_rational(best_elements), self._within(r, s)
        alike = every(Environment, lambda i: _same_order(r, s, i))
        same_pair = iff(at_least_as_good(r, f, g), at_least_as_good(s, f, g))
        pairs_agree = step(
            "equal orders give equal choices from a pair",
            [r, s, f, g],
            implies(inside & alike, same_pair),
            by=[self.premise(arrow_independence)(r, s, f, g)],
            wrong_twin=same_pair,
        )
        members_agree = step(
            "and so the same best members of a menu",
            [r, s, H, f],
            implies(inside & alike, iff(r.choice(H).has(f), s.choice(H).has(f))),
            by=[pairs_agree(r, s, f), best(r, H, f), best(s, H, f)],
        )
        return self._shown(ordinality, [r, s, H], [members_agree(r, s, H)])

    def _rescaling_keeps_orders(self) -> Fact:
        is_image = (b > 0) & every(Hypothesis, lambda h: s.risk(i, h) == a + b * r.risk(i, h))
        image_alike = step(
            "an image has the same order",
            [r, s, i, f, g, a, b],
            implies(is_image, iff(r.risk(i, f) < r.risk(i, g), s.risk(i, f) < s.risk(i, g))),
            by=[_KEEPS_ORDER(a, b, r.risk(i, f), r.risk(i, g))],
        )
        rescaled_alike = step(
            "a rescaled environment has the same order",
            [r, s, i],
            implies(rescaled(r, s, i), _same_order(r, s, i)),
            by=[image_alike(r, s, i)],
        )
        by = [rescaled_alike(r, s), self.premise(ordinality)(r, s, H)]
        return self._shown(invariance_restriction, [r, s, H], by)


def _same_order(r: Profile, s: Profile, i: Environment) -> Formula:
    return every(
        Hypothesis, lambda f, g: iff(r.risk(i, f) < r.risk(i, g), s.risk(i, f) < s.risk(i, g))
    )
