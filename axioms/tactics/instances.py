"""Proving a statement from instances of some facts, at terms that are offered for their variables.

Z3 is erratic at finding instances, above all of numbers, and Lean's prover is slow to. So every
instance is listed, and the step cites those that Z3 says it used.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, product, takewhile

from axioms.kernel.facts import Fact, Instantiation, Step, Tautology
from axioms.kernel.obligations import outline_of
from axioms.kernel.translation import Translation
from axioms.language.tree import Node, denied, formula, rewrite, unbind
from axioms.solvers.smt import unsat_core
from axioms.tactics.interface import ObstacleError
from axioms.tactics.steps import GeneralFact, lemma

MOST_INSTANCES, SECONDS = 2_000, 3.0
# For each sort, the terms to try.
Pool = Mapping[str, Sequence[Node]]


def instances_of(fact: Fact, pool: Pool) -> Iterator[Fact]:
    """From the first variable that has no terms on, the fact stays general."""
    bound = list(takewhile(lambda each: pool.get(each.sort), unbind("forall", fact.formula)[0]))
    for terms in product(*(pool[each.sort] for each in bound)):
        if not any(_repeats(terms, sort, pool) for sort in ("profile", "hypothesis")):
            yield (instance := Instantiation(fact, terms))
            yield from _examples(instance.formula, pool.get("real", ()), instance.formula.free)


def _repeats(terms: Sequence[Node], sort: str, pool: Pool) -> bool:
    """Whether one term stands for two variables, though there are enough to go round."""
    own = [each for each in terms if each.sort == sort]
    return len(set(own)) < len(own) <= len(pool.get(sort, ()))


def _examples(root: Node, numbers: Sequence[Node], fixed: Sequence[Node]) -> Iterator[Fact]:
    """For each "for some real" within, that it holds if it does at one of the numbers."""
    outermost: list[Node] = []

    def note(node: Node) -> Node | None:
        if node.operator == "exists" and node.arguments[0].sort == "real":
            outermost.append(node)
            return node
        return None

    rewrite(root, note)
    for node in outermost:
        reals = list(takewhile(lambda each: each.sort == "real", unbind("exists", node)[0]))
        for terms in product(numbers, repeat=len(reals)):
            case = Tautology(node, terms)
            # Variables that are bound around it stay general.
            outer = [each for each in node.free if each not in fixed]
            first = tuple(each for each in case.formula.free if each not in outer)
            general = Step("an example", (*first, *outer), case.formula, (case,), None)
            yield Instantiation(general, first) if outer else case
            yield from _examples(case.formula.arguments[0], numbers, [*fixed, *first])


def from_some(
    name: str,
    statement: Node,
    offered: Iterable[Fact],
    *,
    last: Sequence[Node] = (),
    seconds: float = SECONDS,
) -> GeneralFact:
    """As `lemma`, citing only those of the facts that are needed."""
    facts = list({each.formula: each for each in islice(offered, MOST_INSTANCES)}.values())
    whole = outline_of(formula("and", denied(statement), *(each.formula for each in facts)))
    translation = Translation(in_proof=True)
    parts = list(map(translation, whole.arguments))
    true = translation.background(whole.arguments)
    if (core := unsat_core([parts[0], *true], parts[1:], seconds)) is None:
        raise ObstacleError(f'no instances give the step "{name}"')
    return lemma(name, statement, (facts[each] for each in core), last=last)
