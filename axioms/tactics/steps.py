"""Kernel steps that are tried as they are written, so that a dead end shows at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from types import MappingProxyType

from axioms.errors import UndecidedError
from axioms.kernel.facts import Fact, Induction, Instantiation, Step, ancestry
from axioms.kernel.obligations import countermodel, follows
from axioms.language.tree import Node, bind, both, denied, formula, given, variable
from axioms.tactics.interface import ObstacleError

Terms = Mapping[Node, Node]
UNCHANGED: Terms = MappingProxyType({})
SECONDS_FOR_A_GUESS = 2.5
_PREMISE = variable("premise", "formula")


@dataclass(frozen=True)
class GeneralFact:
    """A fact for all values of its variables, of which those in `last` can be left open."""

    fact: Fact
    first: tuple[Node, ...]
    last: tuple[Node, ...]

    def at(self, terms: Terms = UNCHANGED) -> Fact:
        return Instantiation(self.fact, tuple(terms.get(x, x) for x in self.first + self.last))

    @cached_property
    def open(self) -> Fact:
        return Instantiation(self.fact, self.first)

    def closed(self, terms: Iterable[Node]) -> Fact:
        return Instantiation(self.open, tuple(terms))


def lemma(
    name: str,
    statement: Node,
    by: Iterable[Fact],
    *,
    last: Sequence[Node] = (),
    guess: bool = False,
) -> GeneralFact:
    """A `guess` may well be false, so Z3 is given little time for it."""
    found = untried(name, statement, by, last=last)
    _tried(found.fact, guess)
    return found


def longer_guess(
    name: str, statement: Node, by: Iterable[Fact], *, last: Sequence[Node] = ()
) -> GeneralFact:
    """As a guess, but one that Z3 may need a few seconds for."""
    found = untried(name, statement, by, last=last)
    (obligation,) = found.fact.obligations()
    with suppress(UndecidedError):
        if follows(obligation, quickly=True) or not countermodel(obligation, SECONDS_FOR_A_GUESS):
            return found
    raise ObstacleError(f'Z3 does not confirm the step "{name}"')


def untried(
    name: str, statement: Node, by: Iterable[Fact], *, last: Sequence[Node] = ()
) -> GeneralFact:
    """A step for all values of the statement's variables, which only the kernel will try."""
    first = tuple(each for each in statement.free if each not in last)
    fact = Step(name, (*first, *last), statement, tuple(dict.fromkeys(by)), None)
    return GeneralFact(fact, first, tuple(last))


def outward(premise: Node, bound: Sequence[Node], body: Node) -> Fact:
    """A premise may leave a "for all". Z3 is shown a letter in its place, or it gets lost there."""
    inside = bind("forall", bound, formula("implies", _PREMISE, body))
    statement = given(both(_PREMISE, inside), bind("forall", bound, body))
    return lemma('a premise leaves a "for all"', statement, []).at({_PREMISE: premise})


def for_all(
    name: str, premise: Node, bound: Sequence[Node], body: Node, by: Iterable[Fact]
) -> GeneralFact:
    """The premise gives the body for all values of the bound variables, which it does not have."""
    each = lemma(name, formula("implies", premise, body), by, last=bound)
    cited = [each.open, outward(premise, bound, body)]
    return lemma(name, given(premise, bind("forall", bound, body)), cited)


def by_exists_elimination(
    name: str,
    premise: Node,
    bound: Sequence[Node],
    body: Node,
    by: Iterable[Fact],
    *,
    but: Iterable[Fact],
) -> GeneralFact:
    """The premise is false: `by` shows that it leaves the body no witness, `but` there is one."""
    none = for_all(name, premise, bound, denied(body), by)
    one = lemma(name, denied(bind("forall", bound, denied(body))), but)
    return lemma(name, denied(premise), [none.at(), one.at()])


def by_induction(
    name: str, statement: Node, on: Node, adding: Node, base: Iterable[Fact], by: Iterable[Fact]
) -> GeneralFact:
    fact = Induction(name, statement.free, statement, tuple(by), None, tuple(base), on, adding)
    return GeneralFact(_tried(fact, False), statement.free, ())


def confirmed(proof: Fact) -> Fact:
    """For a proof that was written in one piece."""
    for each in ancestry(proof):
        _tried(each, False)
    return proof


def _tried(fact: Fact, guess: bool) -> Fact:
    for obligation in fact.obligations():
        with suppress(UndecidedError):
            if follows(obligation, quickly=guess):
                continue
        raise ObstacleError(f'Z3 does not confirm the step "{obligation.name}"')
    return fact


def completions(leading: Sequence[Node], pool: Sequence[Node], size: int) -> Iterator[list[Node]]:
    """Lists of this size that begin with `leading`. If those are distinct, and the pool has as many
    distinct members as that size, then the members of one list are distinct."""
    for others in combinations(pool, max(size - len(leading), 0)):
        yield [*leading, *others]
