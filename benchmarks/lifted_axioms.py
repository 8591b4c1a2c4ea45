"""Published axioms that the library lacks, for `lifting.py`."""

from axioms import (
    ALL_HYPOTHESES,
    Environment,
    Formula,
    Hypothesis,
    Profile,
    axiom,
    every,
    implies,
    some,
)


def prefers(r, i, f, g):
    return r.risk(i, f) < r.risk(i, g)


def beats(r, f, g):
    return r.choice(f, g) == {f}


@axiom("preference-reversal")
def preference_reversal(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    """If f beats g at one profile and not at another, someone has turned from f to g (Eliaz)."""
    turned = some(Environment, lambda i: prefers(r, i, f, g) & prefers(s, i, g, f))
    return implies((f != g) & beats(r, f, g) & ~beats(s, f, g), turned)


@axiom("neutral-and-monotone")
def neutral_and_monotone(
    r: Profile, s: Profile, f: Hypothesis, g: Hypothesis, x: Hypothesis, y: Hypothesis
) -> Formula:
    """If f beats g, so does any x beat any y where it does as well with each (Blau and Deb)."""

    def as_well(i):
        kept = implies(prefers(r, i, f, g), prefers(s, i, x, y))
        return kept & implies(prefers(s, i, y, x), prefers(r, i, g, f))

    return implies(
        (f != g) & (x != y) & every(Environment, as_well) & beats(r, f, g), beats(s, x, y)
    )


@axiom("sure-thing")
def sure_thing(r: Profile, s: Profile, i: Environment) -> Formula:
    """No misreport gives winners that are better by the sure-thing principle (Gärdenfors)."""
    honest, lying = r.choice(ALL_HYPOTHESES), s.choice(ALL_HYPOTHESES)

    def better(X, Y):
        never_worse = every(X, lambda f: every(Y, lambda g: ~prefers(r, i, g, f)))
        return never_worse & some(X, lambda f: some(Y, lambda g: prefers(r, i, f, g)))

    def same_row(j):
        return (j == i) | every(Hypothesis, lambda h: r.risk(j, h) == s.risk(j, h))

    fewer = (lying <= honest) & better(lying, honest - lying)
    more = (honest <= lying) & better(lying - honest, honest)
    return implies(
        every(Environment, same_row), ~(fewer | more | better(lying - honest, honest - lying))
    )
