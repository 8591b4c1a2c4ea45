"""What a refusal tells the user: which axioms are the cause, and what would make them smaller."""

from dataclasses import replace

from axioms.engine.search.numbering import TableTooLargeError
from axioms.errors import InputError, TooLargeError
from axioms.grounding.guarded_clauses import requirement_of
from axioms.language.axiom import among
from axioms.language.electorates import signed_parts
from axioms.language.question import Question
from axioms.language.tree import FINITE, Node
from axioms.library.classical import anonymity
from axioms.library.collective import ordinality
from axioms.model.profiles import Domain
from axioms.reductions.entailed import INVARIANCES, entailed
from axioms.reductions.properties import arrow_independence


def unreadable(question: Question) -> InputError | None:
    """Why no table can be held against one of the axioms, where that shows from its form."""
    setting = question.setting
    small = replace(setting, n=min(setting.n, 2), m=min(setting.m, 3))
    for signed in question.signed_axioms:
        try:
            if _alternates(signed.axiom.formula, True, None):
                requirement_of(signed, small)
        except InputError as error:
            advice = (
                "Leave it out, or state a consequence of it with one kind of quantifier, such as "
                "one with a fixed number in place of the one that is said to exist"
            )
            return InputError(f"{error}. {advice}")
    return None


def _alternates(node: Node, truth: bool, universal: bool | None) -> bool:
    """`universal` is the kind of the quantifiers over profiles and numbers around it, if any."""
    if not node.chooses:
        return False
    if node.operator in ("forall", "exists") and node.arguments[0].sort not in FINITE:
        own = (node.operator == "forall") == truth
        return universal not in (None, own) or _alternates(node.arguments[1], truth, own)
    return any(_alternates(each, sign, universal) for each, sign in signed_parts(node, truth))


def with_advice(error: TooLargeError, question: Question) -> TooLargeError:
    cause, ways = str(error), _ways_to_shrink(question)
    if isinstance(error, TableTooLargeError):
        names = [str(x) for x in question.signed_axioms if not among(INVARIANCES, x.axiom)]
        cause = f"{', '.join(names) or question}: {cause}"
    ways.append("fewer environments or hypotheses")
    return TooLargeError(f"{cause}. It would be smaller with {', or with '.join(ways)}")


def hint(question: Question) -> str:
    """For an `unknown`. An example may lie anywhere among the reals, unless only orders count."""
    asking = [str(x) for x in question.signed_axioms if x.axiom.asks_for_a_profile and x.wanted]
    setting, shown = question.setting, entailed(question)
    by_orders = arrow_independence in shown or shown.on_menus_of(setting.largest_menu, ordinality)
    if not asking or by_orders or setting.domain.finite:
        return ""
    return f". {asking[0]} asks for some profile: if only rankings are to count, add ordinality"


def _ways_to_shrink(question: Question) -> list[str]:
    setting, shown = question.setting, entailed(question)
    full_menu = any("whole" in each.axiom.operators for each in question.signed_axioms)
    by_pairs = not full_menu and arrow_independence not in shown
    ways = {
        "the axiom anonymity": not shown.on_menus_of(setting.largest_menu, anonymity),
        "the axioms IIH and IR": by_pairs and not setting.domain.finite,
        "--domain tie-free": setting.domain in (Domain(), Domain("positive")),
    }
    return [way for way, helps in ways.items() if helps]
