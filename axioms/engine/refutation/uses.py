"""The instances of the axioms themselves that cover a core, with the search's reductions undone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import Any, cast

from axioms.engine.refutation.core import Instance, core
from axioms.engine.search.factoring import mentioned
from axioms.engine.search.representatives import OF_ENVIRONMENTS, representatives
from axioms.engine.search.tseitin import NONEMPTY_CHOICE
from axioms.errors import TooLargeError
from axioms.evidence.derivation import Derivation, Statement, leading
from axioms.evidence.lemmas_used import LemmasUsed
from axioms.grounding.expand import Expansion, expanded, negate, simplified
from axioms.grounding.guarded_clauses import GuardedClause, Literal, largest_menu_read
from axioms.language.question import Question, SignedAxiom
from axioms.language.tree import FALSE, MEMBERS, TRUE, Node, constant
from axioms.model.profiles import Risks
from axioms.reductions.entailed import entailed
from axioms.reductions.properties import rational

# A signed axiom, with values for its leading variables.
Use = tuple[SignedAxiom, tuple[Any, ...]]


class Uses:
    """A pattern is a use with places in a list for its profiles. What says something at the
    profiles of one instance of a guarded clause does at those of the others."""

    def __init__(self, question: Question, derivation: Derivation, *, anonymous: bool) -> None:
        self.anonymous = anonymous
        self.question, self.setting, self.derivation = question, question.setting, derivation
        grounds = entailed(question).grounds(rational)
        self.consistency = [
            NONEMPTY_CHOICE,
            *(SignedAxiom(x, True) for x in (grounds.axioms if grounds else ())),
        ]
        self.useful: dict[object, list[Use]] = {}
        self.for_transitivity = cache(self._for_transitivity)

    def covering(self, found: Sequence[Instance], everywhere: Sequence[Risks]) -> Iterator[Use]:
        own, everything = (
            {NONEMPTY_CHOICE, *self.question.signed_axioms},
            frozenset(range(self.setting.m)),
        )
        for each in found:
            source, profiles = each.source, each.profiles
            within = (
                frozenset(mentioned(source)) if isinstance(source, GuardedClause) else everything
            )
            if each.signed not in own and isinstance(source, GuardedClause):
                yield from (_filled(x, profiles) for x in self.for_transitivity(source.literals))
                continue
            over_profiles = any(x.sort == "profile" for x in leading(each.signed)[0])
            among = within if over_profiles and self.setting.m > 4 else everything
            yield from self._at(each.signed, source if over_profiles else None, profiles, among)
            # The search may have read its larger menus off the pairs.
            if each.signed != NONEMPTY_CHOICE and self._reads_larger_menus(each.signed):
                for signed, risks in product(self.consistency, each.tables):
                    yield from self._at(signed, within, [risks], within)
        for signed, risks in product(self.consistency, everywhere):
            yield from self._at(signed, everything, [risks], everything)

    @cache  # noqa: B019 (it lives as long as one certificate is being made)
    def _reads_larger_menus(self, signed: SignedAxiom) -> bool:
        if rational not in entailed(self.question):
            return False
        return largest_menu_read(expanded(signed, self.setting.at(self.setting.n))) > 2

    def _at(
        self, signed: SignedAxiom, key: object, profiles: Sequence[Risks], within: frozenset[int]
    ) -> Iterator[Use]:
        n = len(profiles[0]) if profiles else self.setting.n
        patterns = self._patterns(signed, len(profiles), within, n)
        if any(each.sort == "real" for each in leading(signed)[0]):
            return filter(None, (self._with_numbers(_filled(x, profiles)) for x in patterns))
        if (signed, key, n) not in self.useful:
            says_something = (x for x in patterns if self.derivation.clauses(*_filled(x, profiles)))
            self.useful[signed, key, n] = list(says_something)
        return (_filled(each, profiles) for each in self.useful[signed, key, n])

    def _patterns(
        self, signed: SignedAxiom, arity: int, within: frozenset[int], n: int
    ) -> Iterator[Use]:
        world, bound = self.derivation.at(self.setting.at(n)).world, leading(signed)[0]

        def values(each: Node, before: tuple[Any, ...]) -> Iterable[Any]:
            listed = {"profile": range(arity), "hypothesis": sorted(within), "real": [None]}
            if each.sort in listed:
                return cast(Iterable[Any], listed[each.sort])
            if self.anonymous and each.sort in OF_ENVIRONMENTS:
                pairs = zip(bound, before, strict=False)
                return representatives(
                    each.sort, [y for x, y in pairs if x.sort in OF_ENVIRONMENTS], n
                )
            return [
                x
                for x in world.range(each)
                if MEMBERS.get(each.sort) != "hypothesis" or x <= within
            ]

        found: list[tuple[Any, ...]] = [()]
        for each in bound:
            found = [(*before, value) for before in found for value in values(each, before)]
        yield from ((signed, each) for each in found)

    def _with_numbers(self, use: Use) -> Use | None:
        """With the least numbers at which some choices would break the axiom, if there are any."""
        from axioms.tactics.least_solutions import least_solution

        (bound, body), values = leading(use[0]), use[1]
        given = dict(zip(bound, values, strict=True))
        finite = {x: y for x, y in given.items() if x.sort not in ("profile", "real")}

        def settled(node: Node) -> Node | None:
            if node.operator == "risk":
                r, i, h = node.arguments
                return constant(given[r][i.value][h.value], "real")
            return TRUE if node.chooses and node.operator not in ("and", "or") else None

        n = next((len(y) for x, y in given.items() if x.sort == "profile"), self.setting.n)
        broken = simplified(
            negate(Expansion(self.setting.at(n)).formula(body, finite, True)), settled
        )
        numbers = [each for each in bound if each.sort == "real"]
        solution = None if broken is FALSE else least_solution(numbers, broken)
        return (use[0], tuple((given | solution).values())) if solution else None

    def _for_transitivity(self, literals: tuple[Literal, ...]) -> list[Use]:
        """The fewest patterns of α and β that give this clause, at one profile and so at any."""
        bare = Question((), (), size := self.setting.at(self.setting.n))
        profile = (tuple(range(1, self.setting.m + 1)),) * self.setting.n
        plain = Derivation(bare, [profile], LemmasUsed(bare, {}))
        numbers: dict[object, int] = {}

        def literal(statement: Statement) -> int:
            number = numbers.setdefault(statement.subject, len(numbers) + 1)
            return number if statement.truth else -number

        within = frozenset(h for each in literals for h in each.menu)
        patterns = [x for each in self.consistency for x in self._patterns(each, 1, within, size.n)]
        said = ((x, clause) for x in patterns for clause in plain.clauses(*_filled(x, [profile])))
        offered = [(sorted(map(literal, sorted(clause, key=repr))), [x]) for x, clause in said]
        choices = (
            (x.chosen, plain.at(size).chosen(x.hypothesis, x.menu, profile)) for x in literals
        )
        denial = [([literal(~each if chosen else each)], list[Use]()) for chosen, each in choices]
        try:
            return core([*denial, *offered], minimal=True)
        except TooLargeError:  # a statement that is no clause of choices stands in the way
            return patterns


def _filled(pattern: Use, profiles: Sequence[Risks]) -> Use:
    pairs = zip(leading(pattern[0])[0], pattern[1], strict=True)
    return pattern[0], tuple(
        profiles[value] if x.sort == "profile" else value for x, value in pairs
    )
