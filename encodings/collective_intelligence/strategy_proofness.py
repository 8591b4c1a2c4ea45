"""The Gibbard–Satterthwaite theorem, for environments that report their risks.

Only the full menu is used. Reports are real numbers and may tie, and a rule may use their values.
"""

from itertools import permutations

from lemma_2 import three_hypotheses

from axioms import *

r, s = variables(Profile, "r s")
f, g, h, a, b = variables(Hypothesis, "f g h a b")
(j,) = variables(Environment, "j")
E, F, G = variables(Coalition, "E F G")


@axiom("one-winner")
def one_winner(r: Profile) -> Formula:
    """The full menu yields exactly one hypothesis."""
    return some(Hypothesis, lambda f: r.choice(ALL_HYPOTHESES) == {f})


resolute, onto, honest = assume(one_winner), assume("onto"), assume("strategy-proofness")


def wins(r: Profile, f: Hypothesis) -> Formula:
    return r.choice(ALL_HYPOTHESES).has(f)


def prefers(r: Profile, i: Environment, f: Hypothesis, g: Hypothesis) -> Formula:
    return r.risk(i, f) < r.risk(i, g)


def lifts(r: Profile, s: Profile, i: Environment, f: Hypothesis) -> Formula:
    """At s, i puts f strictly ahead of all that f was level with or ahead of at r."""
    return every(Hypothesis, lambda h: (h == f) | prefers(r, i, h, f) | prefers(s, i, f, h))


def unmoved(r: Profile, s: Profile, i: Environment) -> Formula:
    return every(Hypothesis, lambda h: r.risk(i, h) == s.risk(i, h))


def lifted_by(E: Coalition, s: Profile) -> Formula:
    """Going from r to s, the members of E lift f and the others report what they did."""
    members = every(E, lambda i: lifts(r, s, i, f))
    return members & every(Environment, lambda i: E.has(i) | unmoved(r, s, i))


def keeps_winning(E: Coalition) -> Formula:
    return every(Profile, lambda s: implies(lifted_by(E, s), wins(s, f)))


def nonempty(E: Coalition) -> Formula:
    return some(E, lambda i: True)


only_j = lifts(r, s, j, f) & every(Environment, lambda i: (i == j) | unmoved(r, s, i))
no_other_wins = step(
    "if one environment lifts the winner, any change would reward a lie one way or the other",
    [r, s, f, j, g],
    implies(wins(r, f) & only_j & wins(s, g), f == g),
    by=[resolute(r), resolute(s), honest(r, s, j, f, g), honest(s, r, j, g, f)],
    wrong_twin=implies(wins(r, f) & wins(s, g), f == g),
)
one_lifts = step(
    "a winner stays if one environment lifts it",
    [r, s, f, j],
    implies(wins(r, f) & only_j, wins(s, f)),
    by=[no_other_wins(r, s, f, j), resolute(s)],
)

before_j = witness_profile("before_j", lambda i, h: where(i == j, r.risk(i, h), s.risk(i, h)))
# The empty coalition is left out, since we do not assume that equal reports give equal choices.
so_far = wins(r, f) & implies(nonempty(E), keeps_winning(E))
one_more_lifts = step(
    "a winner stays if one more environment lifts it",
    [r, f, E, j, s],
    implies(so_far & lifted_by(E | {j}, s), wins(s, f)),
    by=[
        *(by_logic(keeps_winning(E), each) for each in (s, before_j)),
        *(one_lifts(each, s, f, j) for each in (r, before_j)),
    ],
)
all_of_them_lift = induction(
    "a winner stays if a coalition lifts it",
    [r, f, E],
    implies(wins(r, f) & nonempty(E), keeps_winning(E)),
    on=E,
    adding=j,
    by=[one_more_lifts(r, f, E, j)],
)
stays = step(
    "a winner stays if every environment lifts it",
    [r, s, f],
    implies(wins(r, f) & every(Environment, lambda i: lifts(r, s, i, f)), wins(s, f)),
    by=[all_of_them_lift(r, f, ALL_ENVIRONMENTS), by_logic(keeps_winning(ALL_ENVIRONMENTS), s)],
)


def ranking(x: Hypothesis, *order: Hypothesis) -> Real:
    """The risk of x, where these come first and in this order, and all others tie behind them."""
    return where(x == order[0], 0, 1 + ranking(x, *order[1:])) if order else 0


def blocks(E: Coalition, f: Hypothesis, g: Hypothesis) -> Formula:
    """g never wins where all of E prefer f to it."""
    return every(Profile, lambda s: implies(every(E, lambda i: prefers(s, i, f, g)), ~wins(s, g)))


# This profile lifts f from r and g from s, and they cannot both win there.
on_top = witness_profile(
    "on_top", lambda i, x: where(prefers(s, i, f, g), ranking(x, f, g), ranking(x, g, f))
)
against_the_rest = (
    (f != g) & wins(r, f) & every(Environment, lambda i: E.has(i) | prefers(r, i, g, f))
)
kept_out = step(
    "what lost although all outsiders preferred it loses again",
    [E, r, f, g, s],
    implies(against_the_rest & every(E, lambda i: prefers(s, i, f, g)), ~wins(s, g)),
    by=[stays(r, on_top, f), stays(s, on_top, g), resolute(on_top)],
)
once_is_enough = step(
    "a coalition that wins once against the rest blocks",
    [E, r, f, g],
    implies(against_the_rest, blocks(E, f, g)),
    by=[kept_out(E, r, f, g)],
)
backed_by_all = step(
    "all environments together block in favour of what can win",
    [f, g, r],
    implies((f != g) & wins(r, f), blocks(ALL_ENVIRONMENTS, f, g)),
    by=[once_is_enough(ALL_ENVIRONMENTS, r, f, g)],
)
unanimity = step(
    "all environments together block",
    [f, g],
    implies(f != g, blocks(ALL_ENVIRONMENTS, f, g)),
    by=[onto(f), backed_by_all(f, g)],
)
someone = step(
    "the empty coalition blocks nothing",
    [E, f, g],
    implies(blocks(E, f, g), nonempty(E)),
    by=[onto(g)],
)


def cyclic_risk(i: Environment, x: Hypothesis) -> Real:
    outside_f = where(G.has(i), ranking(x, h, f, g), ranking(x, g, h, f))
    return where(F.has(i), ranking(x, f, g, h), outside_f)


cyclic = witness_profile("cyclic", cyclic_risk)
on_the_cycle = step(
    "one of the three on top wins",
    [F, G, f, g, h, a],
    implies(wins(cyclic, a), (a == f) | (a == g) | (a == h)),
    by=[unanimity(f, a), by_logic(blocks(ALL_ENVIRONMENTS, f, a), cyclic)],
)
splits = step(
    "one part of a blocking coalition blocks",
    [E, F, G, f, g, h],
    implies(
        distinct(f, g, h) & blocks(E, f, g) & every(E, lambda i: F.has(i) | G.has(i)),
        blocks(F, f, h) | blocks(G, h, g),
    ),
    by=[
        resolute(cyclic),
        on_the_cycle(F, G, f, g, h),
        by_logic(blocks(E, f, g), cyclic),
        once_is_enough(F, cyclic, f, h),
        once_is_enough(G, cyclic, h, g),
    ],
)
spreads = step(
    "blocking spreads to a third hypothesis",
    [E, f, g, h],
    implies(distinct(f, g, h) & blocks(E, f, g), blocks(E, f, h) & blocks(E, h, g)),
    by=[splits(E, E, [], f, g, h), splits(E, [], E, f, g, h), someone([], h, g), someone([], f, h)],
)
reaches = step(
    "blocking reaches any pair",
    [E, f, g, h, a, b],
    implies(distinct(f, g, h) & blocks(E, f, g) & (a != b), blocks(E, a, b)),
    by=[spreads(E, *three) for three in permutations([f, g, h, a, b], 3)],
)


def minimised(i: Environment) -> Formula:
    def at(r: Profile) -> Formula:
        return every(Hypothesis, lambda f, g: implies(wins(r, f), r.risk(i, f) <= r.risk(i, g)))

    return every(Profile, at)


dictator = some(Environment, minimised)
alone = distinct(f, g, h) & blocks(E, f, g) & ({j} == E)
no_worse = step(
    "an environment that blocks alone has its least risk at the winner",
    [E, j, f, g, h, r, a, b],
    implies(alone & wins(r, a), r.risk(j, a) <= r.risk(j, b)),
    by=[reaches(E, f, g, h, b, a), by_logic(blocks(E, b, a), r)],
)
dictates_winner = step(
    "an environment that blocks alone is a dictator",
    [E, j, f, g, h],
    implies(alone, minimised(j)),
    by=[no_worse(E, j, f, g, h)],
)
shrinks = induction(
    "a blocking coalition holds a dictator",
    [E, f, g, h],
    implies(distinct(f, g, h) & blocks(E, f, g), dictator),
    on=E,
    adding=j,
    base=[someone([], f, g)],
    by=[
        splits(E | {j}, {j}, E, f, g, h),
        dictates_winner({j}, j, f, h, g),
        spreads(E, h, g, f),
        by_logic(dictator, j),
    ],
)
given_three = step(
    "some environment is a dictator",
    [f, g, h],
    implies(distinct(f, g, h), dictator),
    by=[unanimity(f, g), shrinks(ALL_ENVIRONMENTS, f, g, h)],
)
theorem = step(
    "Gibbard–Satterthwaite",
    [],
    implies(three_hypotheses, dictator),
    by=[given_three],
    wrong_twin=dictator,
)


def dictated(r: Profile, H: Menu, h: Hypothesis) -> Formula:
    """A model on three hypotheses: j decides, and its ties go to a and then to b."""

    def beats(g: Hypothesis) -> Formula:
        tie_break = (h == a) | ((h == b) & (g != a))
        return prefers(r, j, h, g) | (~prefers(r, j, g, h) & tie_break)

    return every(H, lambda g: (g == h) | beats(g))


claim(
    "collective/strategy-proofness",
    says="""Let finitely many environments report real risks, ties allowed, on three or more
    hypotheses. If the full menu always yields one hypothesis, each can be chosen, and no
    environment gains by misreporting, then the choice from it always minimises one fixed
    environment's risk.""",
    summary="""With m ≥ 3, if there is one winner, each can win, and misreporting never pays, the
    winner is always one fixed environment's best.""",
    expected="proved",
    by=proof(theorem, model=formula_rule("dictatorship", dictated)),
    note="""The paper ends by asking for this. It is the classical Gibbard–Satterthwaite theorem in
    the paper's model, and nothing new. Neither IIH nor IR is assumed.""",
)

if __name__ == "__main__":
    run_script(__file__)
