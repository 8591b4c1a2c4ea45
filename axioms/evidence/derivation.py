"""What an axiom says about particular choices, read straight from its definition.

The certificate checker rests on this file and the exact evaluator. The search uses its own reading.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import permutations, product
from typing import Any, NamedTuple, assert_never

from axioms.errors import InputError, TooLargeError
from axioms.evidence.lemmas_used import LemmasUsed
from axioms.evidence.tables import cell_label, set_label
from axioms.language.evaluate import Values, World
from axioms.language.operators import BINDERS, COMPARISONS, set_operator
from axioms.language.question import Question, SignedAxiom
from axioms.language.tree import MEMBERS, Node, formula, unbind, walk
from axioms.language.words import words
from axioms.library.classical import anonymity, neutrality
from axioms.library.collective import ordinality
from axioms.model.profiles import Risks
from axioms.model.setting import Setting, Subset, subsets
from axioms.model.tables import Cell, Form
from axioms.reductions.properties import arrow_independence

MOST_PROFILES_COVERED = 200_000


class Choice(NamedTuple):
    """This hypothesis is chosen from this menu, at these signs or these risks."""

    hypothesis: str
    menu: str
    at: str


class Statement(NamedTuple):
    """A choice, or the conjunction of a set of statements, is true or is false."""

    truth: bool
    subject: "Choice | frozenset[Statement]"

    def __invert__(self) -> "Statement":
        return Statement(not self.truth, self.subject)


TRUE = Statement(True, frozenset())


def conjuncts(statement: Statement) -> frozenset[Statement]:
    truth, subject = statement
    return subject if truth and isinstance(subject, frozenset) else frozenset({statement})


def both(statements: Iterable[Statement]) -> Statement:
    parts: set[Statement] = set()
    for each in statements:
        if each == ~TRUE:
            return each
        parts |= conjuncts(each)
    return parts.pop() if len(parts) == 1 else Statement(True, frozenset(parts))


def either(statements: Iterable[Statement]) -> Statement:
    return ~both(~each for each in statements)


def leading(signed: SignedAxiom) -> tuple[tuple[Node, ...], Node]:
    """The variables for which an instance gives values, and the formula that is left."""
    return unbind("forall", signed.axiom.formula) if signed.wanted else ((), signed.axiom.formula)


class _UnchosenError(Exception):
    """Evaluation has reached a menu and a profile of which nothing is supposed yet."""


class Derivation:
    def __init__(self, question: Question, profiles: list[Risks], lemmas_used: LemmasUsed) -> None:
        self.setting, self.profiles, self.lemmas_used = question.setting, profiles, lemmas_used
        self.at = cache(lambda size: _AtOneSize(size, profiles, lemmas_used))
        self.clauses = cache(self._clauses)

    def _clauses(self, signed: SignedAxiom, values: tuple[Any, ...]) -> list[frozenset[Statement]]:
        """What the signed axiom says at these values of its leading variables.

        One that is stated at several sizes holds at each, or else fails at one.
        """
        bound, body = leading(signed)
        given = dict(zip(bound, values, strict=True))
        sizes = (x for x in signed.axiom.stated_at(self.setting) if _are_of_size(given, x.n))
        parts = (self.at(each).implied(body, given, signed.wanted) for each in sizes)
        said = both(parts) if signed.wanted else either(parts)
        return [frozenset(~x for x in conjuncts(~each)) for each in conjuncts(said)]


def _are_of_size(values: Values, n: int) -> bool:
    def fits(sort: str, value: Any) -> bool:
        if sort == "profile":
            return len(value) == n
        named = value if sort == "coalition" else [value] if sort == "environment" else []
        return all(i < n for i in named)

    return all(fits(bound.sort, value) for bound, value in values.items())


class _AtOneSize:
    def __init__(self, setting: Setting, profiles: list[Risks], lemmas_used: LemmasUsed) -> None:
        self.setting, self.lemmas_used = setting, lemmas_used
        self.world = World(setting.n, range(setting.m), setting.collection)
        self.profiles = [each for each in profiles if len(each) == setting.n]
        self.chosen = cache(self._chosen)
        self.holds = lru_cache(maxsize=1 << 16)(self._holds)

    def _holds(self, node: Node, values: tuple[Any, ...]) -> Any:
        """A premise about risks recurs with each menu."""
        return self.world.value(node, dict(zip(node.free, values, strict=True)))

    def implied(self, node: Node, values: Values, truth: bool) -> Statement:
        """Something that holds of every rule for which `node` has this truth."""
        name, arguments = node.operator, node.arguments
        if not node.chooses and not node.binds_profile:
            holds = self.holds(node, tuple(values[each] for each in node.free))
            return TRUE if holds == truth else ~TRUE
        every, some = (both, either) if truth else (either, both)
        match name:
            case "not":
                return self.implied(arguments[0], values, not truth)
            case "and" | "or":
                parts = (self.implied(each, values, truth) for each in arguments)
                return every(parts) if name == "and" else some(parts)
            case "implies":
                sides = zip(arguments, (not truth, truth), strict=True)
                return some(self.implied(each, values, sign) for each, sign in sides)
            case "iff":
                ways = formula("implies", *arguments), formula("implies", *arguments[::-1])
                return every(self.implied(each, values, truth) for each in ways)
            case "where":
                ways = formula("implies", *arguments[:2]), formula("or", *arguments[::2])
                return every(self.implied(each, values, truth) for each in ways)
            case "forall" | "exists":
                return self._quantified(node, values, truth)
            case "member":
                atom = self._member(self._plain(arguments[0], values), arguments[1], values)
            case "equal" | "subset" if arguments[0].sort in MEMBERS:
                atom = self._compared(node, values)
            case "equal" | "subset" | "less" | "at_most":
                atom = self._by_cases(node, values, {})
            case (
                ("variable" | "constant" | "apply" | "offered" | "risk" | "only")
                | ("add" | "subtract" | "multiply" | "divide" | "power")
                | ("sum" | "product" | "minimum" | "maximum")
                | ("set" | "whole" | "choice" | "union" | "difference")
            ):
                raise InputError(f"a certificate cannot hold `{words(node)}` as a statement")
            case _:
                assert_never(name)
        return atom if truth else ~atom

    def _quantified(self, node: Node, values: Values, truth: bool) -> Statement:
        (bound, body), universal = node.arguments, (node.operator == "forall") == truth
        if bound.sort != "profile":
            parts = (self.implied(body, case, truth) for case in self.world.cases(node, values))
            return both(parts) if universal else either(parts)
        if universal:  # it then holds of the listed profiles in particular
            return both(self.implied(body, {**values, bound: x}, truth) for x in self.profiles)
        variables, body = unbind(node.operator, node)
        if not (self.setting.domain.finite or self.shows_on_ranks(body)):
            return TRUE
        return either(self.implied(body, x, truth) for x in self._cover(variables, body, values))

    def shows_on_ranks(self, body: Node) -> bool:
        """Whether `body` keeps its truth when each environment's risks become ranks."""
        for node in walk(body):
            sorts = {each.sort for each in node.arguments}
            if any(each.operator == "risk" for each in node.arguments):
                rows = {
                    each.arguments[:2] if each.operator == "risk" else None
                    for each in node.arguments
                }
                if node.operator not in COMPARISONS or len(rows) > 1:
                    return False
            elif "profile" in sorts and node.operator not in ("risk", "choice", "only", *BINDERS):
                return False
        return all(
            (size == 2 and self.lemmas_used.on(arrow_independence))
            or self.lemmas_used.on_menus_of(size, ordinality)
            for size in self._sizes_read(body)
        )

    def _sizes_read(self, body: Node) -> set[int]:
        """Those that its menus may have, other than 1."""
        found, largest = set(), self.setting.largest_menu
        for menu in (each.arguments[1] for each in walk(body) if each.operator == "choice"):
            most = min(len(menu.arguments), largest) if menu.operator == "set" else largest
            found |= {self.setting.m} if menu.operator == "whole" else set(range(most + 1))
        return found - {0, 1}

    def only_ordered(self, body: Node) -> list[Node]:
        """Its free hypotheses, if their order is all that it can tell of a profile."""
        only_pairs = _reads_only_pairs(body) and not _reads_unnamed(body)
        only_named = only_pairs and self.lemmas_used.on(arrow_independence)
        return [each for each in body.free if each.sort == "hypothesis" and only_named]

    def _cover(self, variables: Sequence[Node], body: Node, values: Values) -> Iterator[Values]:
        """Every value of the variables: each sign vector or order type, or the whole of a grid."""
        profiles = [each for each in variables if each.sort == "profile"]
        others = [each for each in variables if each.sort != "profile"]
        n, m, domain = self.setting.n, self.setting.m, self.setting.domain
        named = self.only_ordered(body)
        for picked in product(*map(self.world.range, others)):
            case = {**values, **dict(zip(others, picked, strict=True))}
            read = sorted({case[each] for each in named} or range(m))
            if domain.row_count(len(read)) ** (n * len(profiles)) > MOST_PROFILES_COVERED:
                raise TooLargeError(
                    f"more profiles to cover than the limit of {MOST_PROFILES_COVERED:,}"
                )
            rows = [
                tuple(row[read.index(h)] if h in read else 0 for h in range(m))
                for row in domain.rows(len(read))
            ]
            for risks in product(product(rows, repeat=n), repeat=len(profiles)):
                yield {**case, **dict(zip(profiles, risks, strict=True))}

    def _compared(self, node: Node, values: Values) -> Statement:
        members = self.world.value(Node("whole", node.arguments[0].sort), {})
        sides = [[self._member(x, each, values) for each in node.arguments] for x in members]
        if node.operator == "equal":
            sides += [each[::-1] for each in sides]
        return both(either([~inner, outer]) for inner, outer in sides)

    def _by_cases(self, node: Node, values: Values, supposed: dict[Cell, Subset]) -> Statement:
        """A comparison of numbers that depend on choices, for each way that those may fall."""

        def choose(risks: Risks, menu: Subset) -> Subset:
            if (menu, risks) not in supposed:
                raise _UnchosenError(menu, risks)
            return supposed[menu, risks]

        try:
            return TRUE if replace(self.world, choose=choose).value(node, values) else ~TRUE
        except _UnchosenError as needed:
            menu, risks = needed.args
        ways = []
        for chosen in (x for x in subsets(self.setting.m, 1, len(menu)) if x <= menu):
            facts = ((h in chosen, self.chosen(h, menu, risks)) for h in sorted(menu))
            otherwise = [~each if truth else each for truth, each in facts]
            then = self._by_cases(node, values, {**supposed, (menu, risks): chosen})
            ways.append(either([*otherwise, then]))
        return both(ways)

    def _member(self, h: int, members: Node, values: Values) -> Statement:
        name = set_operator(members.operator) if members.chooses else None
        match name:
            case None | "set" | "whole":
                return TRUE if h in self._plain(members, values) else ~TRUE
            case "choice":
                risks, menu = (self._plain(each, values) for each in members.arguments)
                return self.chosen(h, menu, risks)
            case "union":
                return either([self._member(h, each, values) for each in members.arguments])
            case "difference":
                kept, removed = (self._member(h, each, values) for each in members.arguments)
                return both([kept, ~removed])
            case _:
                assert_never(name)

    def _plain(self, node: Node, values: Values) -> Any:
        if node.chooses:
            raise InputError(
                "a certificate cannot hold a menu or hypothesis that depends on a choice"
            )
        return self.world.value(node, values)

    def _chosen(self, h: int, menu: Subset, risks: Risks) -> Statement:
        if len(menu) > self.setting.largest_menu:
            raise InputError(f"{self.setting.show(menu)} is not a menu")
        if h not in menu or len(menu) == 1:
            return TRUE if h in menu else ~TRUE
        form = (
            Form.PAIRS
            if len(menu) == 2 and self.lemmas_used.on(arrow_independence)
            else Form.VALUES
        )
        anonymous = self.lemmas_used.on_menus_of(len(menu), anonymity)

        def named(order: Sequence[int]) -> Choice:
            """The same choice, once the hypotheses stand in this order."""
            image = frozenset(map(order.index, menu))
            views = [form.seen(tuple(row[x] for x in order), image) for row in risks]
            at = cell_label(form, (image, tuple(sorted(views) if anonymous else views)))
            return Choice(self.setting.names[order.index(h)], set_label(self.setting, image), at)

        # Swaps lead to any order, and each is an instance of the symmetry.
        hypotheses = range(self.setting.m)
        neutral = self.lemmas_used.on_menus_of(len(menu), neutrality)
        return Statement(
            True, min(map(named, permutations(hypotheses) if neutral else [hypotheses]))
        )


def _reads_only_pairs(body: Node) -> bool:
    menus = (each.arguments[1] for each in walk(body) if each.operator == "choice")
    return all(each.operator == "set" and len(each.arguments) <= 2 for each in menus)


def _reads_unnamed(body: Node) -> bool:
    """Whether it can reach a hypothesis other than the values of its free variables."""
    return any(x.operator in BINDERS and x.arguments[0].sort == "hypothesis" for x in walk(body))
