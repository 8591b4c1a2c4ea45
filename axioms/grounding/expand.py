"""A formula at a fixed size.

Quantifiers over environments, hypotheses, menus and coalitions are written out, and negation is
pushed to the atoms. What remains is "and", "or", quantifiers over profiles and numbers,
comparisons of risks, and atoms "h is chosen from this menu at r".
"""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import product
from math import prod
from typing import Any, assert_never

from axioms.errors import InputError, TooLargeError
from axioms.language.evaluate import Values, World
from axioms.language.operators import COMPARISONS, Fold, Operator, set_operator
from axioms.language.question import SignedAxiom
from axioms.language.symbols import AXIS
from axioms.language.tree import (
    FALSE,
    FINITE,
    MEMBERS,
    TRUE,
    Node,
    constant,
    formula,
    join,
    operands,
    unbind,
    variable,
)
from axioms.language.words import words
from axioms.model.setting import Setting

MOST_CASES = 400_000
DUAL: dict[Operator, Operator] = {"and": "or", "or": "and", "forall": "exists", "exists": "forall"}


@lru_cache(maxsize=256)
def expand(node: Node, setting: Setting) -> Node:
    return Expansion(setting).whole(node)


def expanded(signed: SignedAxiom, setting: Setting) -> Node:
    node = expand(signed.axiom.formula, setting)
    return node if signed.wanted else negate(node)


def negate(node: Node) -> Node:
    """The negation of an expanded formula."""
    if node.operator in ("and", "or"):
        return join(DUAL[node.operator], map(negate, node.arguments))
    if node.operator in ("forall", "exists"):
        return formula(DUAL[node.operator], node.arguments[0], negate(node.arguments[1]))
    if node.operator in ("less", "at_most"):
        return formula("at_most" if node.operator == "less" else "less", *node.arguments[::-1])
    if node.operator == "constant":
        return FALSE if node.value else TRUE
    return node.arguments[0] if node.operator == "not" else formula("not", node)


def stripped(quantifier: Operator, node: Node, only: Container[Node] | None = None) -> Node:
    """An expanded formula without the quantifiers of this kind that lie within no other kind."""
    if node.operator == quantifier and (only is None or node.arguments[0] in only):
        return stripped(quantifier, node.arguments[1], only)
    if node.operator in ("and", "or"):
        return join(node.operator, (stripped(quantifier, each, only) for each in node.arguments))
    return node


def simplified(root: Node, replacement: Callable[[Node], Node | None]) -> Node:
    """An expanded formula with some parts replaced, and whatever that settles worked out."""

    @cache
    def visit(node: Node) -> Node:
        if replaced := replacement(node):
            return replaced
        name = node.operator
        if name in ("and", "or"):
            return join(name, map(visit, node.arguments))
        parts = list(map(visit, node.arguments))
        if name == "not":
            return negate(parts[0])
        if name == "where" and parts[0].operator == "constant":
            return parts[1 if parts[0].value else 2]
        if name in COMPARISONS and parts[0] is parts[1]:
            return FALSE if name == "less" else TRUE
        new = node.with_arguments(parts)
        return (
            constant(World().value(new, {}), "formula")
            if name in COMPARISONS and not new.free
            else new
        )

    return visit(root)


def chosen(profile: Node, menu: frozenset[int], h: int) -> Node:
    choice = Node("choice", "hypotheses", [profile, constant(menu, "menu")])
    return formula("member", constant(h, "hypothesis"), choice)


def choice_atom(node: Node) -> tuple[Node, frozenset[int], int]:
    """The inverse of `chosen`."""
    h, choice = node.arguments
    return choice.arguments[0], choice.arguments[1].value, h.value


def rows_kept(profile: Node) -> tuple[Node, tuple[int, ...]]:
    """The whole profile, and the environments that are kept of it unless all are."""
    if profile.operator != "only":
        return profile, ()
    return profile.arguments[0], tuple(sorted(profile.arguments[1].value))


def keeping(profile: Node, environments: tuple[int, ...]) -> Node:
    """The inverse of `rows_kept`."""
    kept = constant(frozenset(environments), "coalition")
    return Node("only", "profile", [profile, kept]) if environments else profile


class Expansion:
    """Terms come out as Python values where they are known, and as trees where they are not."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.world = World(setting.n, range(setting.m), setting.collection)
        self.cases = 0

    def whole(self, node: Node) -> Node:
        # No premise can prune the outermost two loops, so a hopeless size shows at once.
        outer = [each for each in unbind("forall", node)[0] if each.sort in FINITE][:2]
        self.require_room(prod(len(list(self.values_of(each, {}))) for each in outer))
        return self.formula(node, {}, True)

    def formula(self, node: Node, values: Values, positive: bool) -> Node:
        name, arguments = node.operator, node.arguments
        match name:
            case "not":
                return self.formula(arguments[0], values, not positive)
            case "and" | "or":
                parts = (self.formula(each, values, positive) for each in arguments)
                return join(name if positive else DUAL[name], parts)
            case "implies":
                sides = zip(arguments, (not positive, positive), strict=True)
                parts = (self.formula(each, values, sign) for each, sign in sides)
                return join("or" if positive else "and", parts)
            case "iff":
                ways = formula("implies", *arguments), formula("implies", *arguments[::-1])
                return self.formula(formula("and", *ways), values, positive)
            case "where":
                condition, then, otherwise = arguments
                ways = formula("implies", condition, then), formula("or", condition, otherwise)
                return self.formula(formula("and", *ways), values, positive)
            case "forall" | "exists":
                return self.quantifier(node, values, positive)
        atom = _tree(self.term(node, values), "formula")
        return atom if positive else negate(atom)

    def quantifier(self, node: Node, values: Values, positive: bool) -> Node:
        bound, body = node.arguments
        quantifier = node.operator if positive else DUAL[node.operator]
        if bound.sort not in FINITE:
            # A fresh variable for each copy, so that copies can later be moved past each other.
            fresh = variable(bound.value.name, bound.sort)
            inside = self.formula(body, {**values, bound: fresh}, positive)
            return formula(quantifier, fresh, inside) if fresh in inside.free else inside
        if node.operator == "forall" and self.vacuous(node, values):
            return TRUE if positive else FALSE
        parts = (self.formula(body, case, positive) for case in self.listed(node, values))
        return join("and" if quantifier == "forall" else "or", parts)

    def vacuous(self, node: Node, values: Values) -> bool:
        """Whether a premise such as H ⊆ G fails already, which spares the inner loops."""
        body = unbind("forall", node)[1]
        premises = operands("and", body.arguments[0]) if body.operator == "implies" else ()
        return any(
            self.formula(each, values, True) is FALSE
            for each in premises
            if each.operator in ("subset", "member") and all(x in node.free for x in each.free)
        )

    def listed(self, binder: Node, values: Values) -> Iterator[Values]:
        for each in self.values_of(bound := binder.arguments[0], values):
            self.cases += 1
            self.require_room(self.cases)
            yield {**values, bound: each}

    def values_of(self, bound: Node, values: Values) -> Iterable[Any]:
        return self.world.range(bound)

    def require_room(self, cases: int) -> None:
        if cases > MOST_CASES:
            raise TooLargeError(
                f"at n = {self.setting.n}, m = {self.setting.m} an axiom has more cases than "
                f"the limit of {MOST_CASES:,}"
            )

    def term(self, node: Node, values: Values) -> Any:
        name, arguments = node.operator, node.arguments
        match name:
            case "variable":
                return values.get(node, node)
            case "constant" | "whole":
                return self.world.value(node, {})
            case "member":
                return self.member(self.known(arguments[0], values), arguments[1], values)
            case "equal" | "subset" if arguments[0].sort in MEMBERS and node.chooses:
                return self.member_by_member(node, values)
            case "equal" if arguments[0].sort == "profile":
                return self.same_rows(*(self.term(each, values) for each in arguments))
            case "only":
                profile, kept = self.term(arguments[0], values), self.known(arguments[1], values)
                part = node.with_arguments([profile, constant(kept, "coalition")])
                return profile if len(kept) == self.setting.n else part
            case "risk" | "equal" | "less" | "at_most" | "subset" | "set" | "union" | "difference":
                return self.applied(node, values)
            case "add" | "subtract" | "multiply" | "divide" | "power":
                return self.applied(node, values)
            case "sum" | "product" | "minimum" | "maximum":
                parts = [self.term(arguments[1], case) for case in self.listed(node, values)]
                return reduce(lambda x, y: self.folded(name, node.sort, x, y), parts)
            case "where" if node.sort != "profile":
                condition = self.formula(arguments[0], values, True)
                if condition.operator == "constant":
                    return self.term(arguments[1 if condition.value else 2], values)
                branches = (_tree(self.term(each, values), each.sort) for each in arguments[1:])
                return node.with_arguments([condition, *branches])
            case "not" | "and" | "or" | "implies" | "iff" | "forall" | "exists":
                return self.formula(node, values, True)
            case "apply" if node.value is AXIS:
                return self.known(arguments[0], values)
            case "choice" | "where" | "apply" | "offered":
                raise InputError(
                    f"`{words(node)}` is for proofs only; it has no value at a fixed size. "
                    "For a search, write it in terms of risks and choices"
                )
            case _:
                assert_never(name)

    def same_rows(self, first: Node, second: Node) -> Node:
        everyone = range(self.setting.n)
        (r, ours), (s, theirs) = rows_kept(first), rows_kept(second)
        if len(ours or everyone) != len(theirs or everyone):
            return FALSE
        cells = product(
            zip(ours or everyone, theirs or everyone, strict=True), self.world.hypotheses
        )
        return join("and", (formula("equal", risk(r, i, h), risk(s, j, h)) for (i, j), h in cells))

    def applied(self, node: Node, values: Values) -> Any:
        """The exact value if all the arguments are known, and otherwise a tree of them."""
        if node.arguments and all(
            x.operator == "variable" and x.sort in FINITE for x in node.arguments
        ):
            return self.world.value(node, values)
        sorts = [each.sort for each in node.arguments]
        read = (self.known if sort in FINITE else self.term for sort in sorts)
        parts = [how(each, values) for how, each in zip(read, node.arguments, strict=True)]
        if node.operator in COMPARISONS and parts[0] is parts[1]:
            return node.operator != "less"
        if Node in map(type, parts):
            return node.with_arguments(map(_tree, parts, sorts))
        return self.world.value(node.with_arguments(map(constant, parts, sorts)), {})

    def folded(self, name: Fold, sort: str, left: Any, right: Any) -> Any:
        x, y = _tree(left, sort), _tree(right, sort)
        match name:
            case "sum" | "product":
                both = Node("add" if name == "sum" else "multiply", sort, [x, y])
            case "minimum" | "maximum":
                branches = [x, y] if name == "minimum" else [y, x]
                both = Node("where", sort, [formula("at_most", x, y), *branches])
            case _:
                assert_never(name)
        return both if Node in (type(left), type(right)) else self.world.value(both, {})

    def member_by_member(self, node: Node, values: Values) -> Node:
        parts = []
        for h in range(self.setting.n if node.arguments[0].sort == "coalition" else self.setting.m):
            left, right = (self.member(h, each, values) for each in node.arguments)
            parts.append(join("or", [negate(left), right]))
            parts.append(join("or", [left, negate(right)]) if node.operator == "equal" else TRUE)
        return join("and", parts)

    def member(self, member: int, members: Node, values: Values) -> Node:
        name = set_operator(members.operator) if members.chooses else None
        match name:
            case None | "set" | "whole":
                return TRUE if member in self.known(members, values) else FALSE
            case "union":
                return join("or", [self.member(member, x, values) for x in members.arguments])
            case "difference":
                kept, removed = (self.member(member, x, values) for x in members.arguments)
                return join("and", [kept, negate(removed)])
            case "choice":
                profile, menu = members.arguments
                offered = self.known(menu, values)
                if len(offered) > self.setting.largest_menu:
                    raise InputError(
                        f"`{words(members)}` needs larger menus than pairs: leave out --menus pairs"
                    )
                if member not in offered or len(offered) == 1:
                    return TRUE if member in offered else FALSE
                return chosen(self.term(profile, values), offered, member)
            case _:
                assert_never(name)

    def known(self, node: Node, values: Values) -> Any:
        value = self.term(node, values)
        if isinstance(value, Node):
            raise InputError(
                f"in a search, the {node.sort} `{words(node)}` may not depend on risks or choices: "
                "use a variable, and say in a premise what it equals"
            )
        return value


def risk(profile: Node, i: int, h: int) -> Node:
    return Node("risk", "real", [profile, constant(i, "environment"), constant(h, "hypothesis")])


def _tree(value: Any, sort: str) -> Node:
    return value if isinstance(value, Node) else constant(value, sort)
