"""A theorem's scope, short enough for a list. Premises that it leaves out are still mentioned."""

from axioms.kernel.scope import remarks_on
from axioms.kernel.theorem import Theorem

LONGEST_PREMISES = 45


def short_scope(theorem: Theorem) -> str:
    """A scope is its range, then " with " its premises, then remarks such as what it cites."""
    scope = theorem.scope
    remarks = (f", {x}" for each in theorem.assumptions for x in remarks_on(each))
    end = min((scope.index(each) for each in remarks if each in scope), default=len(scope))
    over, _, premises = scope[:end].partition(" with ")
    if len(premises) <= LONGEST_PREMISES:
        return scope
    sizes = over.startswith("every finite n")
    return f"{over if sizes else 'all values'} that meet the premises of its formula{scope[end:]}"
