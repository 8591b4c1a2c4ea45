"""The axioms of Muandet's Section 4.2, with equation 9 and Definition 4."""

from axioms.language.axiom import axiom
from axioms.language.logic import every, iff, implies, some
from axioms.language.terms import Coalition, Environment, Formula, Hypothesis, Menu, Profile, Real


@axiom("PO", "pareto-optimality")
def pareto_optimality(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    """A hypothesis with lower risk in every environment is chosen alone from the pair."""
    unanimous = every(Environment, lambda i: r.risk(i, f) < r.risk(i, g))
    return implies(unanimous, r.choice(f, g) == {f})


@axiom("IIH", "independence-of-irrelevant-hypotheses")
def independence(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    """The choice from a pair depends only on the risks of that pair."""
    agree = every(
        Environment, lambda i: (r.risk(i, f) == s.risk(i, f)) & (r.risk(i, g) == s.risk(i, g))
    )
    return implies(agree, r.choice(f, g) == s.choice(f, g))


def rescaled(r: Profile, s: Profile, i: Environment) -> Formula:
    """s_i = a + b·r_i for some a and some b > 0."""
    return some(
        Real,
        lambda a, b: (b > 0) & every(Hypothesis, lambda h: s.risk(i, h) == a + b * r.risk(i, h)),
    )


@axiom("IR", "invariance-restriction")
def invariance_restriction(r: Profile, s: Profile, H: Menu) -> Formula:
    """Shifting and positively rescaling each environment's risks changes no choice."""
    return implies(every(Environment, lambda i: rescaled(r, s, i)), r.choice(H) == s.choice(H))


def dictates(i: Environment) -> Formula:
    def followed(r: Profile) -> Formula:
        return every(
            Hypothesis, lambda f, g: implies(r.risk(i, f) < r.risk(i, g), r.choice(f, g) == {f})
        )

    return every(Profile, followed)


@axiom("CI", "collective-intelligence")
def collective_intelligence() -> Formula:
    """No environment always has its way on every pair."""
    return ~some(Environment, dictates)


def minimises(r: Profile, i: Environment, H: Menu, f: Hypothesis) -> Formula:
    return H.has(f) & every(H, lambda g: r.risk(i, f) <= r.risk(i, g))


@axiom("risk-minimiser", "risk-minimizer")
def risk_minimiser() -> Formula:
    """For one fixed environment, the choice is always the set of its minimisers (equation 9)."""

    def argmin(r: Profile, i: Environment, H: Menu) -> Formula:
        return every(Hypothesis, lambda f: iff(r.choice(H).has(f), minimises(r, i, H, f)))

    return some(
        Environment, lambda i: every(Profile, lambda r: every(Menu, lambda H: argmin(r, i, H)))
    )


def decisive(E: Coalition, f: Hypothesis, g: Hypothesis) -> Formula:
    """E is locally decisive over f against g (Definition 4)."""

    def followed(r: Profile) -> Formula:
        return implies(every(E, lambda i: r.risk(i, f) < r.risk(i, g)), r.choice(f, g) == {f})

    return every(Profile, followed)


@axiom("ordinality")
def ordinality(r: Profile, s: Profile, H: Menu) -> Formula:
    """Choices depend only on how each environment orders the hypotheses."""

    def same_order(i: Environment) -> Formula:
        return every(
            Hypothesis, lambda f, g: iff(r.risk(i, f) < r.risk(i, g), s.risk(i, f) < s.risk(i, g))
        )

    return implies(every(Environment, same_order), r.choice(H) == s.choice(H))
