"""The sorts of the language, as Python objects whose operators build the formula tree."""

import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, NoReturn, Self

from axioms.errors import InputError
from axioms.language.decimals import as_meant
from axioms.language.misuse import WithoutValue
from axioms.language.operators import Operator
from axioms.language.python_sets import is_collecting, note_hashing
from axioms.language.ranges import WHOLE, entrywise_indices, size_of
from axioms.language.symbols import FLOOR, POWER, SQRT, applied
from axioms.language.tree import (
    MEMBERS,
    NUMBERS,
    Node,
    constant,
    formula,
    join,
    substitute,
    variable,
)
from axioms.language.words import words

# A fixed power up to this one is written out as a product.
MOST_FACTORS = 190


class Term:
    sort: ClassVar[str]

    def __init__(self, node: Node) -> None:
        self.node = node

    def __repr__(self) -> str:
        return words(self.node)

    def __hash__(self) -> int:
        if self.sort not in MEMBERS.values():
            return id(self)
        note_hashing(sys._getframe(1))
        return hash(self.sort)

    def __bool__(self) -> bool:
        if is_collecting(sys._getframe(1)):
            return False
        raise InputError(
            f"`{self}` has no truth value yet, so Python cannot test it. Write & for `and`, | for "
            "`or`, ~ for `not`, and (a < b) & (b < c) for chains such as a < b < c. Write "
            "implies or where for `if`; some or every for `any`, `all` and `in`; distinct for "
            "`len`, - and == on listed sets; and the maximum and minimum of axioms.lemmas for "
            "`max` and `min`"
        )

    def __eq__(self, other: object) -> "Formula":  # type: ignore[override]
        return Formula(formula("equal", self.node, node_of(other, self._comparable)))

    def __ne__(self, other: object) -> "Formula":  # type: ignore[override]
        return ~(self == other)

    @property
    def _comparable(self) -> str:
        return (
            "real" if self.sort in NUMBERS else "hypotheses" if self.sort == "menu" else self.sort
        )


class Formula(Term):
    """A statement. Combine with `&`, `|`, `~`, `implies` and `iff`."""

    sort = "formula"

    def __and__(self, other: "Formula | bool") -> "Formula":
        return Formula(join("and", [self.node, node_of(other, "formula")]))

    def __or__(self, other: "Formula | bool") -> "Formula":
        return Formula(join("or", [self.node, node_of(other, "formula")]))

    def __invert__(self) -> "Formula":
        return Formula(formula("not", self.node))

    def __eq__(self, other: object) -> "Formula":  # type: ignore[override]
        return Formula(formula("iff", self.node, node_of(other, "formula")))

    def __add__(self, other: object) -> NoReturn:
        raise InputError(
            f"`{self}` is no number, so `sum` and + cannot count it: write count_of, "
            "or where(..., 1, 0)"
        )

    __rand__, __ror__, __radd__, __hash__ = __and__, __or__, __add__, Term.__hash__


class Real(WithoutValue, Term):
    """A real number, or one for each entry of a vector. `/` is exact division, on integers too."""

    sort = "real"

    def __add__(self, other: "Number") -> "Real":
        return arithmetic("add", self, other)

    def __radd__(self, other: "Number") -> "Real":
        return arithmetic("add", other, self)

    def __sub__(self, other: "Number") -> "Real":
        return arithmetic("subtract", self, other)

    def __rsub__(self, other: "Number") -> "Real":
        return arithmetic("subtract", other, self)

    def __mul__(self, other: "Number") -> "Real":
        return arithmetic("multiply", self, other)

    def __rmul__(self, other: "Number") -> "Real":
        return arithmetic("multiply", other, self)

    def __truediv__(self, other: "Number") -> "Real":
        return arithmetic("divide", self, other)

    def __rtruediv__(self, other: "Number") -> "Real":
        return arithmetic("divide", other, self)

    def __neg__(self) -> "Real":
        return arithmetic("subtract", 0, self)

    def __abs__(self) -> "Real":
        negated = (-self).node
        return Real(Node("where", negated.sort, [(self < 0).node, negated, self.node]))

    def __floordiv__(self, other: "Number") -> "Real":
        return Integer(applied(FLOOR, (self / other).node))

    def __rfloordiv__(self, other: "Number") -> "Real":
        return Integer(applied(FLOOR, (other / self).node))

    def __mod__(self, other: "Number") -> "Real":
        return self - other * (self // other)

    def __rmod__(self, other: "Number") -> "Real":
        return other - self * (other // self)

    def __pow__(self, exponent: "Number") -> "Real":
        if isinstance(exponent := as_meant(exponent), Fraction) and exponent.denominator <= 2:
            base = self if exponent.denominator == 1 else Real(applied(SQRT, self.node))
            return base**exponent.numerator
        if not isinstance(exponent, int) or not 0 < abs(exponent) <= MOST_FACTORS:
            return raised(self, exponent)
        if exponent < 0:
            return 1 / self**-exponent
        return self if exponent == 1 else self ** (exponent - 1) * self

    def __rpow__(self, base: int | Fraction) -> "Real":
        """`2 ** t` is an integer if t is one. A proof must then show that t is not negative."""
        if isinstance(base, int) and base >= 1 and self.node.sort in WHOLE:
            return Real(Node("power", "integer", [node_of(base), self.node]))
        # Up to Python 3.12, a Fraction turns itself into a float before it asks the exponent.
        caller = sys._getframe(1)
        rounded = isinstance(base, float) and caller.f_globals.get("__name__") == "fractions"
        return raised(caller.f_locals["a"] if rounded else base, self)

    def __getitem__(self, i: Term) -> "Real":
        """One entry of a vector."""
        for each in entrywise_indices(self.node):
            if isinstance(i, Term) and i.node.sort == each.sort:
                entry: Real = term_of(substitute(self.node, {each: i.node}))
                return entry
        raise InputError(
            f"`{self}` has no entry `{i}`. A vector's index is a variable of its index set: a "
            "parameter `i: Environment`, or the i of total(Environment, lambda i: ...)"
        )

    def __matmul__(self, other: "Real") -> "Real":
        """The inner product of two vectors."""
        product = self * other
        i = variable("i", product._index.sort)
        summand = substitute(product.node, {product._index: i})
        return Real(Node("sum", number_sort(summand), [i, summand]))

    @property
    def size(self) -> "Natural":
        """The number of a vector's entries."""
        return Natural(size_of(self._index.sort))

    @property
    def _index(self) -> Node:
        if len(indices := entrywise_indices(self.node)) != 1:
            raise InputError(f"`{self}` is not a vector")
        return indices[0]

    def __lt__(self, other: "Number") -> Formula:
        return Formula(formula("less", self.node, node_of(other, "real")))

    def __le__(self, other: "Number") -> Formula:
        return Formula(formula("at_most", self.node, node_of(other, "real")))

    def __gt__(self, other: "Number") -> Formula:
        return Formula(formula("less", node_of(other, "real"), self.node))

    def __ge__(self, other: "Number") -> Formula:
        return Formula(formula("at_most", node_of(other, "real"), self.node))


Number = Real | int | Fraction


class Integer(Real):
    sort = "integer"


class Natural(Integer):
    """0, 1, 2, ..."""

    sort = "natural"


class Hypothesis(Term):
    sort = "hypothesis"


class Environment(Term):
    sort = "environment"


class SetTerm(Term):
    """A set. A Python set of terms, such as `{f, g}`, may stand wherever one is expected."""

    def has(self, member: Term) -> Formula:
        return Formula(formula("member", node_of(member, MEMBERS[self.sort]), self.node))

    def __contains__(self, member: object) -> NoReturn:
        raise InputError(f"Python's `in` cannot give a formula: write {self}.has({member})")

    def __iter__(self) -> NoReturn:
        raise InputError(f"Python cannot loop over `{self}`: write every, some or total")

    def __le__(self, other: "SetTerm | Iterable[Term]") -> Formula:
        return Formula(formula("subset", self.node, node_of(other, self._comparable)))

    def __ge__(self, other: "SetTerm | Iterable[Term]") -> Formula:
        return Formula(formula("subset", node_of(other, self._comparable), self.node))

    def __or__(self, other: "SetTerm | Iterable[Term]") -> Self:
        return self._combined("union", other)

    def __sub__(self, other: "SetTerm | Iterable[Term]") -> Self:
        return self._combined("difference", other)

    def __ror__(self, other: Iterable[Term]) -> Self:
        return self | other

    def __rsub__(self, other: Iterable[Term]) -> Self:
        listed: Self = term_of(node_of(other, self._comparable))
        return listed - self

    def _combined(self, operator: Operator, other: object) -> Self:
        sort = self._comparable
        combined: Self = term_of(Node(operator, sort, [self.node, node_of(other, sort)]))
        return combined


class Hypotheses(SetTerm):
    """Any set of hypotheses, possibly empty, whether or not it is a menu."""

    sort = "hypotheses"


class Menu(Hypotheses):
    """A member of the collection of menus."""

    sort = "menu"


class Coalition(SetTerm):
    """A set of environments, possibly empty."""

    sort = "coalition"


class Profile(Term):
    """A real risk for each environment and hypothesis."""

    sort = "profile"

    def __eq__(self, other: object) -> Formula:  # type: ignore[override]
        sides = (self.node, node_of(other, "profile"))
        kept = [each.arguments[1] if each.operator == "only" else None for each in sides]
        if kept.count(None) == 1:
            raise InputError(
                f"`{self}` and `{other}` are a whole profile and a part of one. All the profiles "
                "that an axiom names have the same environments: use the part itself"
            )
        # Other parts would be matched row by row, and no axiom may see the environments' order.
        one_row_each = all(x and x.operator == "set" and len(x.arguments) == 1 for x in kept)
        if kept[0] is not kept[1] and not one_row_each:
            raise InputError(
                f"`{self}` and `{other}` keep different environments, so their rows do not "
                "correspond: compare the risks of the environments that you mean"
            )
        return super().__eq__(other)

    __hash__ = Term.__hash__

    def only(self, E: Coalition | Iterable[Environment]) -> "Profile":
        """The table of this coalition's rows, in their order, from which to choose."""
        kept = Coalition(node_of(E, "coalition"))
        if kept.node.operator == "whole":
            return self
        if not kept.node.free:
            raise InputError(f"`{kept}` names no environment, so it picks no rows")
        if self.node.operator != "only":
            return Profile(Node("only", "profile", [self.node, kept.node]))
        whole, earlier = map(term_of, self.node.arguments)
        return Profile.only(whole, earlier - (earlier - kept))

    def without(self, i: Environment) -> "Profile":
        """The table with this environment's row deleted, from which to choose."""
        gone = [Environment(node_of(i, "environment"))]
        if self.node.operator != "only":
            return self.only(Coalition(Node("whole", "coalition")) - gone)
        whole, earlier = map(term_of, self.node.arguments)
        return Profile.only(whole, earlier - gone)

    def risk(self, i: Environment, h: Hypothesis) -> Real:
        if self.node.operator == "only":
            whole, kept = map(words, self.node.arguments)
            raise InputError(
                f"`{self}` lacks some rows, so only a choice can be read from it. Take the risks "
                f"from `{whole}`, and let the environment range over the rows that are kept, "
                f"`{kept}`, as in count_of(E, ...) or every(ALL_ENVIRONMENTS - {{i}}, ...)"
            )
        arguments = [self.node, node_of(i, "environment"), node_of(h, "hypothesis")]
        return Real(Node("risk", "real", arguments))

    def choice(self, *menu: Menu | Hypothesis | Iterable[Hypothesis]) -> Hypotheses:
        """A_r(H), written `r.choice(H)` or `r.choice(f, g)`."""
        whole = len(menu) == 1 and not isinstance(menu[0], Hypothesis)
        offered = node_of(menu[0] if whole else menu, "menu")
        return Hypotheses(Node("choice", "hypotheses", [self.node, offered]))


_SETS = (Hypotheses, Menu, Coalition)
_CLASSES: dict[str, type[Term]] = {
    each.sort: each
    for each in (Formula, Real, Integer, Natural, Hypothesis, Environment, Profile, *_SETS)
}
# A term of each of these sorts may also stand for the sorts listed with it. An integer given for
# a natural is not assumed to be one: the kernel makes that a condition.
_ALSO = {"natural": ("integer", "real"), "integer": ("natural", "real"), "menu": ("hypotheses",)}
_KINDS = {"real": "number", "natural": "natural number", "hypotheses": "set of hypotheses"}


def sort(name: str) -> type[Term]:
    """A sort of your own, such as labels: a nonempty set of which nothing else is known."""
    return type(name, (Term,), {"sort": f"{name} element"})


def term_of(node: Node) -> Any:
    return (_CLASSES.get(node.sort) or sort(node.sort.removesuffix(" element")))(node)


def node_of(value: object, expected: str | None = None) -> Node:
    """The tree of a term or of a plain Python value, checked against the sort expected."""
    if isinstance(value := as_meant(value), Term):
        node = value.node
    elif isinstance(value, bool):
        node = constant(value, "formula")
    elif isinstance(value, int | Fraction):
        node = constant(value, "integer" if isinstance(value, int) else "real")
    elif isinstance(value, set | frozenset | tuple | list) and expected in MEMBERS:
        members = [node_of(each, MEMBERS[expected]) for each in value]
        if expected == "menu" and not members:
            raise InputError("a menu cannot be empty")
        if isinstance(value, set | frozenset):  # their order changes from run to run
            members.sort(key=words)
        node = Node("set", expected, members)
    else:
        hint = ": write Fraction(1, 10) for 0.1" if isinstance(value, float) else ""
        raise InputError(f"expected {a_kind(expected or 'term')}, not {value!r}{hint}")
    if expected not in (None, node.sort, *_ALSO.get(node.sort, ())):
        raise InputError(
            f"expected {a_kind(expected or 'term')}, but `{words(node)}` is {a_kind(node.sort)}"
        )
    return node


def a_kind(sort: str) -> str:
    """What a message calls a term of this sort."""
    name = _KINDS.get(sort, sort)
    return f"{'an' if name[:1] in 'aeiou' else 'a'} {name}"


def number_sort(*nodes: Node) -> str:
    return "real" if any(each.sort == "real" for each in nodes) else "integer"


def raised(base: Number, exponent: Number) -> Real:
    return Real(applied(POWER, node_of(base, "real"), node_of(exponent, "real")))


def arithmetic(operator: Operator, left: Number, right: Number) -> Real:
    nodes = [node_of(left, "real"), node_of(right, "real")]
    result: Real = term_of(
        Node(operator, "real" if operator == "divide" else number_sort(*nodes), nodes)
    )
    return result
