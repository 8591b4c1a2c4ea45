"""The rules that proofs of lemmas add to the kernel, and wrong proofs that each must reject."""

from fractions import Fraction

import pytest

from axioms.errors import RejectedError
from axioms.kernel.facts import Assumption, Obligation, Step
from axioms.kernel.lemma_holds import AtEntries, LemmaHolds
from axioms.kernel.mean_value import MeanValue
from axioms.kernel.obligations import countermodel
from axioms.kernel.proving import check
from axioms.language import symbols
from axioms.language.lemma import statement_of
from axioms.language.ranges import Range, with_range
from axioms.language.terms import node_of
from axioms.language.tree import FALSE, Node, formula, rewrite, variable
from axioms.language.words import words
from axioms.lemmas import (
    Integer,
    Natural,
    Real,
    Sequence,
    axiom,
    every,
    floor,
    function,
    implies,
    log,
    sqrt,
    variables,
)

x, y, z = variables(Real, "x y z")


def step(statement, bound=(), by=()):
    return Step("a step", tuple(bound), statement, tuple(by), None)


def in_one_step(function, change=lambda body: body, by=()):
    stated = statement_of("mine", function)
    return check(step(change(stated.body), stated.variables, by), LemmaHolds(stated))


def test_a_proof_must_say_the_lemma_and_no_other():
    def square(x: Real):
        return x * x >= 0

    assert in_one_step(square).statement == "for every real x: 0 ≤ x^2"
    with pytest.raises(RejectedError, match="does not say"):
        in_one_step(square, lambda body: formula("or", body, formula("not", body)))


def test_a_proof_may_assume_only_what_the_hints_do():
    def false(x: Real):
        return x > 0

    for cited in (True, False):
        with pytest.raises(RejectedError, match="assumes"):
            in_one_step(false, by=[Assumption(axiom("exp increases")(false), cited=cited)])


def test_a_lemma_must_have_a_value():
    def trivial(x: Real):
        return log(x) == log(x)

    with pytest.raises(RejectedError, match="0 < x"):
        in_one_step(trivial)


def test_two_functions_of_one_name_are_not_one():
    f, other = function("f", Real, Real), function("f", Real, Real)

    def same(x: Real):
        return f(x) == other(x)

    with pytest.raises(RejectedError, match="does not say"):
        in_one_step(same, lambda body: body.with_arguments([body.arguments[0]] * 2))


def test_a_declared_function_cannot_be_given_whole_values():
    def gap(h: Sequence):
        return (h[0] <= 0) | (h[0] >= 1)

    def whole(node):
        is_entry = node.value is symbols.SEQUENCE_ENTRY
        return Node("apply", "integer", node.arguments, node.value) if is_entry else None

    with pytest.raises(RejectedError, match="ill formed"):
        in_one_step(gap, lambda body: rewrite(body, whole))


def test_a_power_in_an_exponent_is_not_rounded():
    def tower(k: Integer):
        return implies((2**k > 0) & (2**k < 1), 2 ** (2**k) <= 1)

    with pytest.raises(RejectedError, match="does not follow"):
        in_one_step(tower)


def test_sums_of_powers_that_differ_in_sort_are_two_sums():
    """To Z3, 2^−1 is 1 as an integer and 1/2 as a real."""
    t, at = variable("t", "integer"), node_of(-1)

    def value(sort, number):
        term = Real(Node("power", sort, [node_of(2), t])) * Fraction(1)
        fold = Range(at, at).binding("sum", t, term.node)
        empty = with_range(fold, Range(at, (Integer(at) - 1).node))
        return step(((Real(empty) == 0) & (Real(fold) == number)).node)

    both = [value("integer", 1), value("real", Fraction(1, 2))]
    with pytest.raises(RejectedError, match="does not follow"):
        check(step(FALSE, by=both))


def test_the_mean_value_theorem_asks_for_a_derivative_on_the_whole_interval():
    fact = MeanValue(sqrt(z).node, z.node, x.node, y.node)
    assert words(fact.formula.arguments[0]) == (
        "x < y and (for every real z: if x ≤ z and z ≤ y, then 0 < z)"
    )


@pytest.mark.parametrize(
    ("term", "by", "low"),
    [(abs(z), z, x), (floor(z), z, x), (z * z, z, z), (x, *variables(Integer, "k"), x)],
)
def test_the_mean_value_theorem_is_refused_where_it_may_be_false(term, by, low):
    with pytest.raises(RejectedError):
        check(MeanValue(term.node, by.node, low.node, y.node))


def test_entries_are_put_for_a_sequence_only_where_nothing_is_captured():
    (h,), (i,), (t,) = variables(Sequence, "h"), variables(Integer, "i"), variables(Natural, "t")
    general = step(formula("not", formula("exists", t.node, (h[t] * h[t] < 0).node)), [h.node])
    used = AtEntries(general, h.node, (i.node,), (i + x).node)
    assert words(check(used).formula) == "for no natural t: (t + x)^2 < 0"
    for vector, indices, entry in [(h, [i], i + t), (x, [i], i), (h, [x], x), (h, [], x)]:
        with pytest.raises(RejectedError):
            check(AtEntries(general, vector.node, tuple(x.node for x in indices), entry.node))


@pytest.mark.parametrize("relaxed", ["linear", "polynomials"])
def test_a_relaxation_only_forgets(relaxed):
    def follows(goal):
        return not countermodel(Obligation("goal", (), goal.node), relaxed=relaxed)

    (k,) = variables(Integer, "k")
    assert follows((x + y) * (x - y) / 2 == (x * x - y * y) / 2)
    for false in (
        x / y * y == x,
        x / 0 == 0,
        k >= 0,
        log(x) == log(y),
        every(Real, lambda x: x > 0),
    ):
        assert not follows(false)
