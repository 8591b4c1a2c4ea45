"""The model and the axiom language, as a user meets them."""

from itertools import combinations, product

import pytest

from axioms import (
    Environment,
    Hypothesis,
    InputError,
    LearningStructure,
    ModelSelectionStructure,
    Profile,
    axiom,
    named,
    variables,
    violation,
)
from axioms.language.evaluate import World
from axioms.language.words import words

(r,), (i,) = variables(Profile, "r"), variables(Environment, "i")
f, g = variables(Hypothesis, "f g")


def nonempty(items):
    return [frozenset(x) for size in range(1, len(items) + 1) for x in combinations(items, size)]


def test_the_evaluator_alone_reproduces_the_counts_of_choices():
    menus, found = nonempty("fgh"), []
    for choices in product(*map(nonempty, menus)):
        structure = LearningStructure("fgh", menus, dict(zip(menus, choices, strict=True)).get)
        found.append([not violation(structure, named(x)) for x in ("α", "β", "transitivity")])
    assert (len(found), *map(sum, zip(*found, strict=True))) == (189, 49, 99, 91)
    assert sum(alpha and beta for alpha, beta, _ in found) == 13
    assert sum(transitive and not (alpha and beta) for alpha, beta, transitive in found) == 78


def test_model_selection_is_checked_like_any_other_structure():
    a, b, c = (LearningStructure([each], [[each]], list) for each in "abc")
    order = {a: 0, b: 1, c: 2}
    menus = nonempty([a, b, c])
    best = ModelSelectionStructure(order, menus, lambda menu: min(menu, key=order.get))
    middle = ModelSelectionStructure(order, menus, lambda x: sorted(x, key=order.get)[len(x) // 3])
    assert violation(best, named("alpha")) is violation(best, named("beta")) is None
    assert violation(middle, named("alpha")) == {"H": {a, b}, "G": {a, b, c}, "h": b}
    with pytest.raises(InputError, match="one learning structure"):
        ModelSelectionStructure(order, menus, lambda menu: menu)


@pytest.mark.parametrize(("choice", "fault"), [([], "nothing is chosen"), (["z"], "members only")])
def test_an_algorithm_must_choose_from_its_menu(choice, fault):
    with pytest.raises(InputError, match=fault):
        LearningStructure("fg", ["fg"], lambda menu: choice)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: (f == g) and (f == g), "Write & for `and`"),
        (lambda: 0 < r.risk(i, f) < 1, "chains"),
        (lambda: f in r.choice(f, g), r"\.has"),
        (lambda: r.risk(f, i), "expected an environment"),
        (lambda: r.risk(i, f) < 0.1, "Fraction"),
        (lambda: axiom("x")(lambda h: f == g), "`h` needs its kind"),
        (lambda: axiom("x")(lambda: f == g), "no parameter"),
        (lambda: axiom("x")(lambda: True), "must return a formula"),
        (lambda: named("IHH"), "did you mean IIH"),
    ],
)
def test_a_mistake_gets_advice(mistake, advice):
    with pytest.raises(InputError, match=advice):
        mistake()


def test_an_axiom_prints_in_words():
    assert words(named("po").formula) == (
        "for every profile r, hypothesis f, g: if (for every environment i: r_i(f) < r_i(g)), "
        "then A_r({f, g}) = {f}"
    )


@pytest.mark.parametrize(
    ("other", "rescaled"),
    [((5, 7, 11), True), ((0, -1, -3), False), ((0, 1, 2), False), ((4, 4, 4), False)],
)
def test_ir_relates_exactly_the_positive_affine_images(other, rescaled):
    """The rule tells the two profiles apart, so IR fails just when it relates them."""
    one, two = ((0, 1, 3),), (other,)
    world = World(1, range(3), [{0, 1}], [one, two], lambda x, _: frozenset({int(x == one)}))
    assert world.value(named("IR").formula, {}) != rescaled
