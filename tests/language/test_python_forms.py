"""Ordinary Python means in a formula what it means anywhere else, or is refused by name."""

from functools import partial

import pytest

from axioms import (
    ALL_HYPOTHESES,
    Environment,
    Hypothesis,
    InputError,
    Menu,
    Natural,
    Profile,
    Real,
    axiom,
    count_of,
    distinct,
    every,
    formula_rule,
    implies,
    maximum_of,
    minimum_of,
    product_of,
    search,
    sequence,
    some,
    total,
    variables,
    witness_profile,
)
from axioms.language.evaluate import World
from axioms.language.tree import spelling

(r,), (H,) = variables(Profile, "r"), variables(Menu, "H")
f, g, h = variables(Hypothesis, "f g h")
i, j = variables(Environment, "i j")


def beats(a, b):
    return r.risk(i, a) < r.risk(i, b)


def gap(a, b):
    return r.risk(i, a) - r.risk(i, b)


class Holder:
    def __init__(self, function):
        self.function = function

    def method(self, a):
        return self.function(a, f)


FORMS = {
    "a default": lambda of: lambda a, f=f: of(a, f),
    "a keyword-only default": lambda of: lambda a, *, f=f: of(a, f),
    "a keyword-only variable": lambda of: lambda *, a: of(a, f),
    "positional only": lambda of: lambda a, /: of(a, f),
    "spare keywords": lambda of: lambda a, **_: of(a, f),
    "partial, by name": lambda of: partial(of, b=f),
    "partial, the first by name": lambda of: partial(lambda b, a: of(a, b), b=f),
    "partial, by place": lambda of: partial(lambda b, a: of(a, b), f),
    "a method": lambda of: Holder(of).method,
}
BINDERS = dict.fromkeys([every, some, count_of], beats)
BINDERS |= dict.fromkeys([total, product_of, minimum_of, maximum_of], gap)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_only_a_parameter_with_no_value_is_a_variable(form):
    for binder, of in BINDERS.items():
        for over in (Hypothesis, H, {g, h}):
            plain = binder(over, lambda a, of=of: of(a, f))
            assert f.node in plain.node.free
            assert spelling(binder(over, form(of)).node) == spelling(plain.node)


def test_a_default_does_not_make_a_possible_axiom_impossible():
    @axiom("stays")
    def stays(r: Profile, x: Hypothesis):
        kept = every(Hypothesis, lambda h, x=x: r.choice(x, h).has(x))
        return implies(r.choice(ALL_HYPOTHESES).has(x), kept)

    assert search(["PO", stays]).verdict == "possible"


def test_an_axioms_default_is_that_value():
    def margin(r: Profile, i: Environment, *, f: Hypothesis, least: Real = 2, unused=None):
        """Risks are large."""
        return r.risk(i, f) >= least

    statement = "for every profile r, environment i, hypothesis f: {} ≤ r_i(f)"
    assert str(axiom("a")(margin).statement) == statement.format(2)
    fixed = axiom("a")(partial(margin, least=5))
    assert (str(fixed.statement), fixed.description) == (statement.format(5), "Risks are large.")


def value(term, at):
    values = dict(zip((f.node, g.node, h.node), at, strict=True))
    return World(1, range(3)).value(term.node, {**values, r.node: [[5, 7, 2]], i.node: 0})


def test_a_listed_set_is_a_range_and_holds_each_member_once():
    def risk(a):
        return r.risk(i, a)

    folds = (total, product_of, minimum_of, maximum_of)
    assert [value(each({f, g}, risk), (0, 1, 2)) for each in folds] == [12, 35, 5, 7]
    assert [value(each({f, g}, risk), (0, 0, 2)) for each in folds] == [5, 5, 5, 5]
    assert value(every([f, g], lambda a: beats(h, a)), (0, 1, 2))
    assert not value(some({f, g}, lambda a: beats(a, h)), (0, 1, 2))
    assert value({f, g} - (ALL_HYPOTHESES - {h}), (0, 1, 1)) == {1}


def test_python_may_still_collect_terms():
    collected = [{f, g, h, f}, {f} | {g, h}, {*{f, g}, h}, set(iter([f, g, h]))]
    collected.append({f, g}.union({h}))
    assert [len(each) for each in collected] == [3] * 5
    assert {f: 1, g: 2}[g] == {(f, g): 1, (g, f): 2}[g, f] == ({f: 1} | {g: 2})[g] == 2


def annotated(k: Natural):
    return k >= 0


def any_number(*hypotheses: Hypothesis):
    return distinct(*hypotheses)


@pytest.mark.parametrize(
    ("written", "named"),
    [
        (lambda: every(Hypothesis, lambda *both: distinct(*both)), r"`\*both`"),
        (lambda: count_of(H, lambda a, *rest: beats(a, f)), r"`\*rest`"),
        (lambda: axiom("a")(any_number), r"`\*hypotheses`"),
        (lambda: count_of(Environment, lambda i=i: beats(f, g)), "no parameter left"),
        (lambda: every(Real, annotated), "`k` is annotated as Natural"),
        (lambda: every(Hypothesis, beats(f, g)), "expected a function"),
        (lambda: sequence("x", Real, 0, lambda x, k=2: x + k), "needs 2 parameters"),
        (lambda: witness_profile("s", lambda i, f=f: r.risk(i, f)), "needs 2 parameters"),
        (lambda: formula_rule("a", lambda r, H, f=f: H.has(f)), "needs 3 parameters"),
        (lambda: sum(beats(f, a) for a in (g, h)), "`sum`"),
        (lambda: any(beats(f, a) for a in (g, h)), "`any`"),
        (lambda: all(beats(f, a) for a in (g, h)), "`all`"),
        (lambda: [beats(f, a) for a in H], "cannot loop over `H`"),
        (lambda: h in {f, g}, "`in`"),
        (lambda: i not in {j: 1}, "`in`"),
        (lambda: {f, g} - {h}, "listed sets"),
        (lambda: {f, g} & {h}, "listed sets"),
        (lambda: {f, g} == {g, h}, "listed sets"),
        (lambda: {h}.issubset({f, g}), "listed sets"),
        (lambda: {f, g}.difference([h]), "listed sets"),
        (lambda: {f: 1}.get(h, 0), "listed sets"),
        (lambda: len({f, g, h}) == 3, "`len`"),
        (lambda: distinct([f, g, h]), r"distinct\(f, g, h\)"),
        (lambda: total([f, g], lambda a: r.risk(i, a)), "may be equal"),
        (lambda: every({f, i}, lambda a: True), "ranges over"),
        (lambda: every(range(3), lambda a: True), "ranges over"),
    ],
)
def test_what_would_be_misread_is_refused_by_name(written, named):
    with pytest.raises(InputError, match=named):
        written()
