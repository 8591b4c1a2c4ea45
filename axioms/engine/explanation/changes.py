"""How the profiles of an instance arise from each other."""

from functools import lru_cache
from typing import NamedTuple

from axioms.grounding.guarded_clauses import GuardedClause, slots
from axioms.language.question import SignedAxiom
from axioms.language.tree import unbind
from axioms.model.profiles import Risks, Row


class Move(NamedTuple):
    """At `honest` one environment reports another row or, with none, leaves."""

    honest: Risks
    environment: int
    report: Row | None
    # Whether the axiom looks at what that environment prefers, and so can be about its gain.
    judged: bool = True

    @property
    def row(self) -> Row:
        return self.honest[self.environment]

    @property
    def result(self) -> Risks:
        before, after = self.honest[: self.environment], self.honest[self.environment + 1 :]
        return (*before, *filter(None, [self.report]), *after)


def move_in(
    signed: SignedAxiom, guarded: GuardedClause, profiles: tuple[Risks, ...]
) -> Move | None:
    """If the axiom is about one environment, and judges by its row at one of two profiles."""
    if guarded.arity > 2 or not _is_about_one(signed):
        return None
    if guarded.arity == 1:
        parts = {each.kept for each in guarded.literals}
        gone = set(range(guarded.n)).difference(*parts)
        if len(parts) != 2 or len(gone) != 1:
            return None
        own_row = ((0, leaving := gone.pop()),)
        return Move(profiles[0], leaving, None, own_row in map(slots, guarded.guards))
    differing = [i for i, rows in enumerate(zip(*profiles, strict=True)) if len(set(rows)) > 1]
    if len(differing) != 1 or (place := _judged_at(guarded, i := differing[0])) is None:
        return None
    return Move(profiles[place], i, profiles[1 - place][i])


@lru_cache(maxsize=64)
def _is_about_one(signed: SignedAxiom) -> bool:
    bound = unbind("forall", signed.axiom.formula)[0]
    return signed.wanted and [each.sort for each in bound].count("environment") == 1


@lru_cache(maxsize=10_000)
def _judged_at(guarded: GuardedClause, i: int) -> int | None:
    """The profile at which more guards read that environment's row alone."""
    read = [slots(each) for each in guarded.guards]
    first, second = (read.count(((place, i),)) for place in (0, 1))
    return None if first == second else int(second > first)
