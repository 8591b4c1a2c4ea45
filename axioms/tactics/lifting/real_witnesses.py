"""The numbers that meet a premise such as IR's at some tables, which Z3 would have to guess."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from axioms.grounding.expand import negate, stripped
from axioms.kernel.facts import Fact, Tautology
from axioms.language.tree import Node, constant, rewrite, substitute
from axioms.model.profiles import Risks
from axioms.tactics.least_solutions import least_solution
from axioms.tactics.steps import untried


def real_witnesses(instance: Node, template: Node, tables: Mapping[Node, Risks]) -> Iterator[Fact]:
    """Cases of each quantifier over reals in an axiom's instance at these tables. The template is
    the axiom at a fixed size, where such a premise reads "for all" and keeps its names."""

    def number(node: Node) -> Node | None:
        if node.operator != "risk":
            return None
        profile, i, h = node.arguments
        return constant(tables[profile][i.value][h.value], "real")

    values: dict[str, dict[Node, None]] = defaultdict(dict)
    for denial in _over_reals(rewrite(template, number)):
        premise = stripped("exists", negate(denial))
        for unknown, value in (least_solution(premise.free, premise) or {}).items():
            values[unknown.value.name][constant(value, "real")] = None

    def cases(node: Node) -> Iterator[Fact]:
        for general in _over_reals(node):
            bound, body = general.arguments
            inner = [each for each in general.free if each not in instance.free]
            for value in values[bound.value.name]:
                case = Tautology(general, (value,))
                yield untried("a number for a premise", case.formula, [case], last=inner).open
                yield from cases(substitute(body, {bound: value}))

    return cases(instance)


def _over_reals(node: Node) -> Iterator[Node]:
    """The outermost."""
    binds = node.operator in ("forall", "exists") and node.arguments[0].sort == "real"
    if binds and not node.chooses:
        yield node
    elif node.sort == "formula":
        yield from (x for each in node.arguments for x in _over_reals(each))
