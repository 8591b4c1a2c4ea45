"""What a lemma's Python means, and what is said of Python that means nothing."""

import math

import numpy as np
import pytest

import axioms.lemmas
from axioms.language.words import words
from axioms.lemmas import (
    Formula,
    InputError,
    Matrix,
    Natural,
    Real,
    Sequence,
    Vector,
    index_set,
    lemma,
    sequence,
)

Arm = index_set("arm")


def stated(body):
    def function(a: Real, T: Natural, x: Vector, y: Vector[Arm], h: Sequence, M: Matrix):
        named = {"a": a, "T": T, "x": x, "y": y, "h": h, "M": M}
        return eval(body, {**vars(axioms.lemmas), "math": math, "np": np, **named})

    return words(lemma(id=None)(function).statement.written)


@pytest.mark.parametrize(
    ("body", "meaning"),
    [
        ("a <= 0.1 + 1/3 * T", "a ≤ 1/10 + (1/3)·T"),
        ("a <= 2**-20", "a ≤ 1/1048576"),
        ("a**0.5 <= T**-2", "sqrt(a) ≤ 1/T^2"),
        ("np.int64(2) * a <= a * np.int64(3)", "2·a ≤ a·3"),
        ("7 % T <= T // 2", "7 − T·⌊7/T⌋ ≤ ⌊T/2⌋"),
        ("x @ x <= total(x - total(x))", "Σ_i (x[i]^2) ≤ Σ_i (x[i] − Σ_i (x[i]))"),
        ("total(y) <= y.size", "Σ_{arm a} (y[a]) ≤ n_arm"),
    ],
)
def test_it_means_what_its_author_meant(body, meaning):
    assert stated(body) == meaning


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("math.log(a) <= a", "use the exp, log, sqrt"),
        ("np.exp(a) >= 0", "use the maximum, minimum, exp"),
        ("np.sum(x) >= 0", "write total, maximum_of"),
        ("x.sum() >= 0", "write total, maximum_of"),
        ("sum(x) >= 0", "write total, maximum_of"),
        ("max(x) >= 0", "write total, maximum_of"),
        ("max(a, 0) >= 0", "maximum and minimum of axioms.lemmas"),
        ("sum(range(T)) >= 0", r"total\(between\(1, T\)"),
        ("len(x) >= 1", r"\.size"),
        ("0 <= a <= 1", "chains such as"),
        ("x >= 0", r"put every\(...\) or some"),
        ("x[0] >= 0", "i: Environment"),
        ("h(T) >= 0", "square brackets"),
        ("h[a] >= 0", "whole number"),
        ("total(between(1, a), lambda t: t) >= 0", "floor or ceil"),
        ("total(x + y) >= 0", "different index sets"),
        ("every(M @ x >= 0)", "row by row"),
        ("a <= math.pi", "write it exactly"),
        ("a <= 1 - 2e-16", "write it exactly"),
        ("a + 1", "must return a statement"),
        ("sequence('S', Real, 0, lambda t, s: s + total(x))(T) == 1", "may use only numbers"),
    ],
)
def test_a_slip_gets_a_message_that_says_what_to_write(body, advice):
    with pytest.raises(InputError, match=advice):
        stated(body)


def test_a_recursion_cannot_be_taken_at_another_sequence():
    def family(h: Sequence, g: Sequence):
        summed = sequence("S", Real, 0, lambda t, so_far: so_far + h[t], of=[h])
        return summed(1, g) == g[0]

    with pytest.raises(InputError, match="may use only numbers"):
        lemma(id=None)(family)


def test_each_parameter_needs_a_sort_of_numbers():
    def of_statements(p: Formula):
        return p | ~p

    for function in (lambda x: x >= 0, of_statements):
        with pytest.raises(InputError, match="needs its kind"):
            lemma(id=None)(function)


@pytest.mark.parametrize(
    "options", [{"expected": "tested"}, {"seconds": 0}, {"by": "gibbs"}, {"by": lambda z: []}]
)
def test_a_bad_option_is_refused(options):
    def square(x: Real):
        return x**2 >= 0

    with pytest.raises(InputError):
        lemma(id=None, **options)(square)
