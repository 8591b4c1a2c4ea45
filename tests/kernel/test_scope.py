"""A scope must not sound wider than its theorem."""

import pytest
from proof_checking import checked

from axioms import (
    ALL_ENVIRONMENTS,
    Environment,
    Hypothesis,
    Menu,
    Natural,
    Profile,
    Real,
    assume,
    axiom,
    cite,
    dictates,
    distinct,
    every,
    function,
    implies,
    named,
    some,
    step,
    variables,
)
from axioms.kernel.scope import scope_of
from axioms.language.tree import bind

x, other_x = variables(Real, "x x")
(k,), (r,), (H,) = variables(Natural, "k"), variables(Profile, "r"), variables(Menu, "H")
f, g, h, e = variables(Hypothesis, "f g h e")
i, j = variables(Environment, "i j")
ANY = "every finite n, any hypothesis set, all real profiles"
SOME = "every finite n, any hypothesis set, real profiles with"
chosen = r.choice(H).has(f)


def scope(theorem, *assumptions):
    return scope_of(bind("forall", theorem.node.free, theorem.node), assumptions)


@pytest.mark.parametrize(
    ("theorem", "expected"),
    [
        (
            implies((k >= 2) & (abs(x) < 1 / k), x < 1),
            "every natural k, real x with 2 ≤ k and |x| < 1/k",
        ),
        (implies(k > 0, implies(x > k, x > 0)), "every natural k, real x with 0 < k and k < x"),
        (implies(x < other_x, x != other_x), "every real x, x′ with x < x′"),
        (implies(H.has(f) & chosen, chosen), ANY),
        (implies(chosen & (r.risk(i, f) < r.risk(j, f)), chosen), f"{SOME} r_i(f) < r_j(f)"),
        (implies(i == j, chosen), f"{ANY} with i = j"),
        (implies({i} >= ALL_ENVIRONMENTS, chosen), f"{ANY} with all environments ⊆ {{i}}"),
        (implies(r.risk(i, f) > 0, chosen), f"{SOME} 0 < r_i(f)"),
        (implies(r.risk(i, f) > x, chosen), f"{SOME} x < r_i(f)"),
        (
            implies(
                some(
                    Hypothesis,
                    lambda g: (g != f) & every(Hypothesis, lambda h: (h == f) | (h == g)),
                ),
                chosen,
            ),
            "every finite n, any hypothesis set of 2 or more, all real profiles with "
            "(for some hypothesis g: g ≠ f and (for every hypothesis h: h = f or h = g))",
        ),
    ],
)
def test_a_premise_that_narrows_is_shown(theorem, expected):
    assert scope(theorem) == expected


@pytest.mark.parametrize(
    ("premise", "size"),
    [
        ((f != g) & (g != h), 2),
        (distinct(f, g, h) & (h != e), 3),
        (distinct(f, g, h, e), 4),
        (some(Hypothesis, lambda f, g, h: distinct(f, g, h)), 3),
    ],
)
def test_inequalities_become_the_least_size(premise, size):
    expected = f"every finite n ≥ 2, any hypothesis set of {size} or more, all real profiles"
    assert scope(implies(i != j, implies(premise, chosen))) == expected


@axiom("one environment")
def one(i: Environment, j: Environment):
    return i == j


@pytest.mark.parametrize("taken", [assume, cite])
def test_an_axiom_that_narrows_is_shown(taken):
    fact = step("all dictate", [i], dictates(i), by=[assume("PO"), taken(one)])
    expected = (
        f"{SOME} r_i(f) < r_i(g), assuming one environment (for every environment i, j: i = j)"
    )
    expected += ", citing one environment" * (taken is cite)
    assert checked(fact, model="erm", n=1).scope == expected


def test_it_is_found_beside_a_statement_about_choices_and_among_numbers():
    u = function("u", Real, Real)

    @axiom("both")
    def both(r: Profile, f: Hypothesis, g: Hypothesis):
        return named("PO").statement & (f == g)

    @axiom("bounded")
    def bounded(x: Real):
        return u(x) <= 1

    assert scope(chosen, assume(both)).endswith("both (for every hypothesis f, g: f = g)")
    assert scope(u(x) < 2, assume(bounded)).endswith("bounded (for every real x: u(x) ≤ 1)")


def test_an_axiom_of_one_s_own_that_may_narrow_in_passing_is_named():
    @axiom("sly")
    def sly(r: Profile, f: Hypothesis, i: Environment, j: Environment):
        return implies(r.choice(f).has(f), i == j)

    assert scope(chosen, assume(sly), assume("anonymity")) == f"{ANY}, assuming sly"


def test_a_premise_that_narrows_is_shown_though_a_quantifier_joins_it_to_risks_or_choices():
    def alone(i):
        return every(Environment, lambda j: j == i) & (r.risk(i, f) < r.risk(i, g))

    def positive(i):
        return (r.risk(i, f) > 0) & implies(r.choice(f, g).has(f), r.risk(i, f) <= r.risk(i, g))

    assert "j = i" in scope(implies(some(Environment, alone), chosen))
    assert "0 < " in scope(implies(every(Environment, positive), chosen))
    sly = every(Environment, lambda i, j: implies(r.choice(f).has(f), i == j))
    assert "i = j" in scope(implies(sly, chosen))


def identical(r):
    return every(
        Environment, lambda i, j: every(Hypothesis, lambda h: r.risk(i, h) == r.risk(j, h))
    )


@pytest.mark.parametrize(
    "theorem",
    [
        implies(identical(r), chosen),
        implies(H.has(f), implies(identical(r), chosen)),
        ~identical(r) | chosen,
        ~(identical(r) & ~chosen),
        implies(identical(r), chosen) & implies(identical(r), ~r.choice(H).has(g)),
        some(
            Hypothesis,
            lambda f: every(Profile, lambda r: implies(identical(r), r.choice(H).has(f))),
        ),
    ],
    ids=["if", "if twice", "or", "not both", "two theorems", "under for some"],
)
def test_a_theorem_about_some_profiles_never_claims_all(theorem):
    assert scope(theorem) == f"{SOME} (for every environment i, j, hypothesis h: r_i(h) = r_j(h))"


def test_a_premise_about_choices_can_leave_profiles_out_too():
    all_tie = every(Hypothesis, lambda f, g: r.choice(f, g) == {f, g})
    assert scope(implies(all_tie, chosen)).startswith(SOME)
    assert scope(implies(named("PO").statement, some(Environment, dictates))) == ANY


def test_a_namesake_of_a_library_axiom_is_pointed_out():
    @axiom("PO")
    def impostor(r: Profile, f: Hypothesis, g: Hypothesis):
        return r.choice(f, g).has(f)

    found = checked(step("all", [], impostor.statement, by=[assume(impostor)]), model="choose-all")
    assert found.premises == ("PO",)
    assert found.scope == f"{ANY}, where PO is your own axiom, not the library's"
    assert scope(chosen, assume("PO")) == ANY
