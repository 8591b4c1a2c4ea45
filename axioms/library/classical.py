"""Axioms from classical social choice, with environments for voters and risks for preferences."""

from collections.abc import Callable

from axioms.language.axiom import axiom
from axioms.language.logic import ALL_HYPOTHESES, every, iff, implies, some
from axioms.language.terms import Environment, Formula, Hypothesis, Menu, Profile
from axioms.library.consistency import at_least_as_good


def prefers(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis) -> Formula:
    return r.risk(i, f) < r.risk(i, g)


def always(statement: Callable[[Profile, Hypothesis, Hypothesis], Formula]) -> Formula:
    return every(Profile, lambda r: every(Hypothesis, lambda f, g: statement(r, f, g)))


def same_risks(r: Profile, i: Environment, s: Profile, j: Environment) -> Formula:
    return every(Hypothesis, lambda h: r.risk(i, h) == s.risk(j, h))


def differ_only_at(r: Profile, s: Profile, i: Environment) -> Formula:
    return every(Environment, lambda j: implies(j != i, same_risks(r, j, s, j)))


@axiom("strong-pareto")
def strong_pareto(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    """What is no worse anywhere and better somewhere is chosen alone from the pair."""
    no_worse = every(Environment, lambda i: r.risk(i, f) <= r.risk(i, g))
    better = some(Environment, lambda i: prefers(r, i, f, g))
    return implies(no_worse & better, r.choice(f, g) == {f})


@axiom("pareto-indifference")
def pareto_indifference(r: Profile, f: Hypothesis, g: Hypothesis) -> Formula:
    """Two hypotheses with equal risks everywhere are both chosen from their pair."""
    equal = every(Environment, lambda i: r.risk(i, f) == r.risk(i, g))
    return implies(equal, r.choice(f, g) == {f, g})


@axiom("anonymity")
def anonymity(r: Profile, s: Profile, i: Environment, j: Environment, H: Menu) -> Formula:
    """Swapping two environments, and so any permutation of them, changes no choice."""
    others = every(Environment, lambda k: implies((k != i) & (k != j), same_risks(r, k, s, k)))
    swapped = same_risks(r, i, s, j) & same_risks(r, j, s, i) & others
    return implies(swapped, r.choice(H) == s.choice(H))


@axiom("neutrality")
def neutrality(r: Profile, s: Profile, f: Hypothesis, g: Hypothesis, H: Menu, G: Menu) -> Formula:
    """Swapping two hypotheses, in the risks and in the menu, swaps them in the choice."""

    def swaps(same: Callable[[Hypothesis, Hypothesis], Formula]) -> Formula:
        others = every(Hypothesis, lambda h: implies((h != f) & (h != g), same(h, h)))
        return same(f, g) & same(g, f) & others

    menus = swaps(lambda x, y: iff(H.has(x), G.has(y)))
    risks = every(Environment, lambda i: swaps(lambda x, y: r.risk(i, x) == s.risk(i, y)))
    choices = swaps(lambda x, y: iff(r.choice(H).has(x), s.choice(G).has(y)))
    return implies(menus & risks, choices)


@axiom("positive-responsiveness")
def positive_responsiveness(
    r: Profile, s: Profile, i: Environment, f: Hypothesis, g: Hypothesis
) -> Formula:
    """If f is chosen from a pair and one environment's sign on it moves towards f, the other signs
    staying, then f is chosen alone."""

    def same_sign(j: Environment) -> Formula:
        ahead = iff(prefers(r, j, f, g), prefers(s, j, f, g))
        return ahead & iff(prefers(r, j, g, f), prefers(s, j, g, f))

    gains = ~prefers(r, i, f, g) & prefers(s, i, f, g)
    recovers = prefers(r, i, g, f) & ~prefers(s, i, g, f)
    moved = (gains | recovers) & every(Environment, lambda j: implies(j != i, same_sign(j)))
    return implies(moved & at_least_as_good(r, f, g), s.choice(f, g) == {f})


@axiom("no-veto")
def no_veto() -> Formula:
    """No environment can always keep what it prefers among the chosen of a pair."""

    def vetoes(i: Environment) -> Formula:
        return always(lambda r, f, g: implies(prefers(r, i, f, g), at_least_as_good(r, f, g)))

    return ~some(Environment, vetoes)


@axiom("non-imposition")
def non_imposition(f: Hypothesis, g: Hypothesis) -> Formula:
    """Each member of each pair is chosen from it at some profile."""
    return some(Profile, lambda r: at_least_as_good(r, f, g))


@axiom("non-null")
def non_null() -> Formula:
    """Some pair is not tied at some profile."""
    return ~always(at_least_as_good)


@axiom("no-inverse-dictator")
def no_inverse_dictator() -> Formula:
    """No environment always gets the opposite of what it prefers from a pair."""

    def thwarted(i: Environment) -> Formula:
        return always(lambda r, f, g: implies(prefers(r, i, f, g), r.choice(f, g) == {g}))

    return ~some(Environment, thwarted)


@axiom("minimal-liberalism")
def minimal_liberalism() -> Formula:
    """Two environments are each decisive, both ways, over some pair."""

    def has_say(i: Environment, f: Hypothesis, g: Hypothesis) -> Formula:
        return every(Profile, lambda r: implies(prefers(r, i, f, g), r.choice(f, g) == {f}))

    def has_pair(i: Environment) -> Formula:
        return some(Hypothesis, lambda f, g: (f != g) & has_say(i, f, g) & has_say(i, g, f))

    return some(Environment, lambda i, j: (i != j) & has_pair(i) & has_pair(j))


def wins(r: Profile, f: Hypothesis) -> Formula:
    return r.choice(ALL_HYPOTHESES).has(f)


@axiom("onto")
def onto(f: Hypothesis) -> Formula:
    """Each hypothesis is chosen from the full menu at some profile."""
    return some(Profile, lambda r: wins(r, f))


@axiom("non-dictatorship")
def non_dictatorship() -> Formula:
    """No environment always gets only its best from the full menu."""

    def satisfied(i: Environment) -> Formula:
        return always(lambda r, f, g: implies(wins(r, f), r.risk(i, f) <= r.risk(i, g)))

    return ~some(Environment, satisfied)


@axiom("monotonicity")
def monotonicity(r: Profile, s: Profile, f: Hypothesis) -> Formula:
    """What is chosen from the full menu stays chosen if it falls behind nothing that it was not
    behind (Maskin's monotonicity)."""

    def holds_up(i: Environment) -> Formula:
        return every(Hypothesis, lambda g: implies(prefers(s, i, g, f), prefers(r, i, g, f)))

    return implies(wins(r, f) & every(Environment, holds_up), wins(s, f))


@axiom("strategy-proofness")
def strategy_proofness(
    r: Profile, s: Profile, i: Environment, f: Hypothesis, g: Hypothesis
) -> Formula:
    """No environment, by misreporting, turns a sole winner of the full menu into one it prefers."""
    truthful, manipulated = r.choice(ALL_HYPOTHESES) == {f}, s.choice(ALL_HYPOTHESES) == {g}
    return implies(differ_only_at(r, s, i) & prefers(r, i, g, f), ~(truthful & manipulated))
