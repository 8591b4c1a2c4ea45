"""Identities, confirmed by SymPy."""

import operator
from collections.abc import Callable
from typing import Any

import sympy

from axioms.errors import InputError
from axioms.language.tree import NUMBERS, Node
from axioms.language.words import words

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": operator.pow,
}


def is_identity(equation: Node) -> bool:
    symbols = {each: sympy.Dummy(real=True) for each in equation.free if each.sort in NUMBERS}

    def expression(node: Node) -> Any:
        if node in symbols:
            return symbols[node]
        if node.operator == "constant" and node.sort in NUMBERS:
            return sympy.Rational(node.value)
        if node.operator not in _OPERATIONS:
            raise InputError(f"an identity holds only numbers, + − · / and powers: `{words(node)}`")
        return _OPERATIONS[node.operator](*map(expression, node.arguments))

    left, right = map(expression, equation.arguments)
    return bool(sympy.simplify(left - right) == 0)
