"""Nothing is both proved and refuted. The prover and the refuter each get every mutant, and the
prover may not look at samples, which would warn it off a false one."""

from dataclasses import replace
from random import Random

import pytest
from test_deciding_lemmas import TRUE

from axioms.engine.lemmas.deciding import _checked, _Values
from axioms.errors import UndecidedError
from axioms.language.lemma import statement_of
from axioms.language.ranges import Range, over_range
from axioms.language.terms import node_of
from axioms.language.tree import NUMBERS, Node, both, formula, operands
from axioms.tactics.inequalities.tactic import InequalityProver


def mutants(node):
    """A constant changed, a sign turned, a premise dropped, or < for ≤, at one place."""
    name, parts = node.operator, node.arguments
    if ranged := over_range(node):
        over, index, body = ranged
        yield from (over.binding(name, index, each) for each in mutants(body))
        yield from (Range(each, over.high).binding(name, index, body) for each in mutants(over.low))
        return
    if name == "constant" and node.sort in NUMBERS:
        yield from (node_of(node.value + each) for each in (1, -1))
    if name in ("add", "subtract"):
        yield Node("add" if name == "subtract" else "subtract", node.sort, parts)
    if name in ("at_most", "equal"):
        yield formula("less" if name == "at_most" else "at_most", *parts)
    if name == "implies":
        premises = operands("and", parts[0])
        for each in premises:
            yield formula(name, both(*(x for x in premises if x is not each)), parts[1])
    for place, part in enumerate(parts):
        if (name, place) != ("power", 0):
            for each in mutants(part):
                yield node.with_arguments([*parts[:place], each, *parts[place + 1 :]])


def verdicts(lemma, seconds):
    against, prover = _Values.against(lemma), InequalityProver("mutant", lemma)
    prover.search.trusts_samples = False
    found = {"refuted"} if against.quickly(5) or against.thoroughly(seconds) else set()
    try:
        fact = prover.attempt(seconds, thoroughly=False)
        return found | ({"proved"} if fact and _checked(lemma, fact, ()) else set())
    except UndecidedError:
        return found


@pytest.mark.parametrize(
    ("functions", "count"), [(TRUE[:3], 5), pytest.param(TRUE, 40, marks=pytest.mark.slow)]
)
def test_no_mutant_is_both_proved_and_refuted(functions, count):
    lemmas = [statement_of(each.__name__, each) for each in functions]
    everything = [replace(x, written=each) for x in lemmas for each in mutants(x.written)]
    found = [verdicts(each, 0.6) for each in (*lemmas[:3], *Random(0).sample(everything, count))]
    assert {"proved", "refuted"} not in found
    assert {"proved"} in found and {"refuted"} in found
