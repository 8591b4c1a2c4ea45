"""What `r.only(E)` and `r.without(i)` mean for the formula around them.

No rule chooses from a table with no rows, so a quantifier skips the values that would leave none.
That is written into the formula as a premise, and so each reading of the formula has it.
"""

from collections.abc import Iterator, Sequence

from axioms.language.operators import BINDERS
from axioms.language.tree import (
    TRUE,
    Node,
    bind,
    denied,
    formula,
    given,
    join,
    operands,
    unbind,
    walk,
)

NOBODY = Node("set", "coalition")
FIXED_ENVIRONMENTS = (
    "the kernel's proofs are about a fixed set of environments, and `without` or `only` changes it"
)


def rows_left(bound: Sequence[Node], body: Node) -> Node:
    """That no part of a profile is empty, of those which these variables are the last to settle."""
    kept = (each.arguments[1] for each in walk(body) if each.operator == "only")
    settled = (x for x in kept if set(x.free) & set(bound) and set(x.free) <= set(body.free))
    return join("and", (denied(formula("equal", each, NOBODY)) for each in settled))


def for_all(bound: Sequence[Node], body: Node) -> Node:
    inner, rest = unbind("forall", body)
    return bind("forall", [*bound, *inner], given(rows_left(bound, body), rest))


def where_cases_are_left(closed: Node) -> Node:
    """An axiom asks nothing where a quantifier within it skips every value, as one over who leaves
    does at n = 1. Otherwise "some environment can leave" would fail there for every rule."""
    leading, body = unbind("forall", closed)

    def for_some(condition: Node) -> Node:
        return bind("exists", [x for x in condition.free if x not in leading], condition)

    premises = []
    for bound, inner in (each.arguments for each in walk(body) if each.operator in BINDERS):
        if (left := rows_left([bound], inner)) is not TRUE:
            within = join("and", _memberships(bound, inner))
            premises.append(given(for_some(within), for_some(join("and", [within, left]))))
    return bind("forall", leading, given(join("and", premises), body))


def _memberships(bound: Node, body: Node) -> Iterator[Node]:
    """The conditions with which a quantifier's body begins, and which keep it to a set."""
    if body.operator in BINDERS:
        yield from _memberships(bound, body.arguments[1])
    elif body.operator in ("and", "implies", "where"):
        conditions = operands("and", body if body.operator == "and" else body.arguments[0])
        members = (x for x in conditions if x.operator == "member" and not x.chooses)
        yield from (each for each in members if each.arguments[0] is bound)
        yield from _memberships(bound, body.arguments[1]) if body.operator != "and" else ()


def profile_quantifiers(node: Node, truth: bool) -> Iterator[str]:
    """What each quantifier over profiles comes to, given whether the formula holds."""
    if not node.binds_profile:
        return
    if node.operator in ("forall", "exists") and node.arguments[0].sort == "profile":
        yield "forall" if (node.operator == "forall") == truth else "exists"
    for part, sign in signed_parts(node, truth):
        yield from profile_quantifiers(part, sign)


def signed_parts(node: Node, truth: bool) -> Iterator[tuple[Node, bool]]:
    """Its arguments, each with the truths that it may need for the whole to have this one."""
    for place, each in enumerate(node.arguments):
        turned = node.operator == "not" or (node.operator, place) == ("implies", 0)
        for sign in (True, False) if node.operator in ("iff", "where") else [truth != turned]:
            yield each, sign
