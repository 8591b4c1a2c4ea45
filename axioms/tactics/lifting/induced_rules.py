"""A rule of any size, seen as a small one.

The environments are parted into groups, whose members share a row of risks, or else all but a few
tie everything. A few hypotheses are named, and the others are padding. So a small table of numbers
stands for a whole profile.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache, cached_property, lru_cache, reduce
from itertools import combinations, product
from typing import Any

from axioms.grounding.expand import choice_atom, expand
from axioms.kernel.facts import Fact
from axioms.kernel.impossibility import counted, positive_and_tie_free
from axioms.language.definitions import witness_profile
from axioms.language.domains import in_domain
from axioms.language.logic import all_of, iff, where
from axioms.language.terms import Environment, Hypothesis, Profile, Real, node_of
from axioms.language.tree import (
    FALSE,
    TRUE,
    Node,
    bind,
    both,
    constant,
    denied,
    formula,
    given,
    join,
    rewrite,
    substitute,
    variable,
)
from axioms.model.profiles import Domain, Risks, Row
from axioms.model.setting import Setting, Subset
from axioms.tactics.lifting.assumptions import Premises
from axioms.tactics.steps import GeneralFact, Terms, lemma

Entries = Sequence[Sequence[Node]]
# The environment of which a group's condition speaks, and the profile that keeps padding tie-free.
ANYONE, SPREAD = variable("i", "environment"), variable("spread", "profile")
# All rank the padding as this one does there, so that anonymity is kept.
_MODEL = Environment(variable("model", "environment"))
FULL_MENU = Node("whole", "menu")
# Padding that is worse than every name has at least this risk, and a table stays below it.
CEILING = 100


@cache
def numbered(sort: str, place: int) -> Node:
    return variable(f"{'e' if sort == 'environment' else 'h'}{place + 1}", sort)


@cache
def unknowns(slot: int, rows: int, columns: int) -> Entries:
    """A table of real variables."""
    return [
        [variable(f"{'xyzw'[slot]}{b}{h}", "real") for h in range(columns)] for b in range(rows)
    ]


def numbers(risks: Risks) -> Entries:
    return [[constant(each, "real") for each in row] for row in risks]


def cells(*tables: Entries) -> list[Node]:
    return [each for table in tables for row in table for each in row]


def same_order(left: Sequence[Node], right: Sequence[Node]) -> Node:
    pairs = combinations(zip(map(Real, left), map(Real, right), strict=True), 2)
    return node_of(all_of(iff(a < b, c < d) & iff(b < a, d < c) for (a, c), (b, d) in pairs))


@cache
def tied_profile(domain: Domain) -> Node:
    """Each environment ties everything. With risks of 0 it adds nothing to a sum of risks."""
    risk = domain.values[0] if domain.finite else int(domain.kind == "positive")
    return witness_profile("tied", lambda i, h: risk).node


@dataclass(frozen=True)
class Frame:
    """What a whole argument takes as given: n distinct environments and m distinct hypotheses,
    which are all that there are unless it says that there may be more."""

    premises: Premises
    n: int
    m: int
    more_environments: bool
    more_hypotheses: bool
    # "copy" of the first name, the "mean" of the names, or "worse" than each.
    padding: str
    # Whether further environments tie everything. Otherwise they copy the last named one.
    indifferent: bool = False

    @property
    def full_menu(self) -> bool:
        """Whether all the names together stand for all the hypotheses, padding included."""
        return self.more_hypotheses and self.padding == "worse" and self.premises.reads_full_menu

    @property
    def spreads(self) -> bool:
        """Whether the padding must be kept from tying."""
        return self.premises.setting.domain.kind == "tie-free"

    @property
    def environments(self) -> list[Node]:
        return [numbered("environment", place) for place in range(self.n)]

    @property
    def names(self) -> list[Node]:
        return [numbered("hypothesis", place) for place in range(self.m)]

    @cached_property
    def stages(self) -> list[tuple[list[Node], Node]]:
        """The variables that are given, each list with what is known of it."""
        return [
            (self.environments, counted(self.environments, more=self.more_environments)),
            (self.names, counted(self.names, more=self.more_hypotheses)),
            *[([SPREAD], positive_and_tie_free(SPREAD))] * self.spreads,
        ]

    @cached_property
    def base(self) -> Node:
        return both(*(known for _, known in self.stages))

    def still_all(self, terms: Terms) -> Iterator[Fact]:
        """Where there are no others, the terms put for a list are all there are, if distinct.
        Z3 sees this at once, but not amid a larger step."""
        open_ended = self.more_environments, self.more_hypotheses
        for members, more in zip((self.environments, self.names), open_ended, strict=True):
            own = [terms.get(each, each) for each in members]
            if not more and own != members:
                premise = both(counted(members, more=False), counted(own, more=True))
                conclusion = substitute(counted(members, more=False), terms)
                yield lemma("these too are all that there are", given(premise, conclusion), []).at()

    def is_named(self, hypothesis: Node) -> list[Fact]:
        """Where there are no others, any hypothesis is one of the names."""
        if self.more_hypotheses:
            return []
        named = join("or", (formula("equal", hypothesis, each) for each in self.names))
        statement = given(counted(self.names, more=False), named)
        return [lemma("each hypothesis is named", statement, []).at()]

    @property
    def whole(self) -> "InducedRule":
        """The induced rule of the first size."""
        if not self.indifferent:
            return induced_rule(self, self.partition(self.n), self.names)
        groups = list(map(alone, self.environments))
        unnamed = both(*(denied(each.condition) for each in groups))
        rest = unnamed, tied_profile(self.premises.setting.domain)
        return induced_rule(self, groups, self.names, frozen=rest)

    def partition(self, count: int) -> list["ClonedVoters"]:
        """The first environments each alone, and the last of them with all the rest."""
        *first, last = self.environments[:count]
        whole = count == self.n and not self.more_environments
        return [*map(alone, first), alone(last) if whole else ClonedVoters(TRUE, last)]


@dataclass(frozen=True)
class ClonedVoters:
    """Those that meet the condition and are in no earlier group. With no member named it may be
    empty. `order` is how its members are known to order the first two names, at some profile."""

    condition: Node
    member: Node | None = None
    alone: bool = False
    order: Row | None = None


def alone(member: Node) -> ClonedVoters:
    return ClonedVoters(formula("equal", ANYONE, member), member, alone=True)


@dataclass(frozen=True)
class InducedRule:
    frame: Frame
    groups: tuple[ClonedVoters, ...]
    names: tuple[Node, ...]
    # Environments that are in no group, and the profile whose rows they keep.
    frozen: Node
    kept: Node
    # The profile that the first table of `unknowns` stands for.
    profile: Node
    # What is taken as given, beyond the frame's base and the groups' members.
    condition: Node
    # Each choice at a table of numbers that was written so far, with its table, menu and member.
    atoms: dict[Node, tuple[Risks, Subset, int]] = field(default_factory=dict, compare=False)

    def at(self, terms: Terms) -> "InducedRule":
        def put(node: Any) -> Any:
            return node and substitute(node, terms)

        groups = (replace(x, condition=put(x.condition), member=put(x.member)) for x in self.groups)
        others = map(put, (self.frozen, self.kept, self.profile, self.condition))
        return InducedRule(self.frame, tuple(groups), tuple(map(put, self.names)), *others)

    @cached_property
    def setting(self) -> Setting:
        return replace(self.frame.premises.setting, n=len(self.groups), m=len(self.names))

    def inside(self, place: int, environment: Node) -> Node:
        earlier = [self.frozen, *(each.condition for each in self.groups[:place])]
        outside = (denied(each) for each in earlier if each is not FALSE)
        return substitute(both(*outside, self.groups[place].condition), {ANYONE: environment})

    @cached_property
    def setup(self) -> Node:
        members = (self.inside(at, x.member) for at, x in enumerate(self.groups) if x.member)
        return both(self.frame.base, counted(self.names, more=True), self.condition, *members)

    @cached_property
    def well_formed(self) -> Node:
        """The part of the setup that a table needs. A lemma under it alone is one for all names."""
        spread = [positive_and_tie_free(SPREAD)] * self.frame.spreads
        return both(counted(self.names, more=True), *spread, self.condition)

    def on_top(self, table: Entries, columns: Sequence[int]) -> Node:
        """Where the full menu is read, these names must be ahead of the others, as of padding."""
        others = [h for h in range(len(self.names)) if h not in columns] * self.frame.full_menu
        return both(*(formula("less", x[f], x[g]) for x, f, g in product(table, columns, others)))

    def under(self, premises: Iterable[Node], conclusion: Node) -> Node:
        """The setup stays one premise, so that no later step need take it apart."""
        return given(self.setup, reduce(lambda x, y: given(y, x), list(premises)[::-1], conclusion))

    def unknowns(self, slot: int = 0) -> Entries:
        return unknowns(slot, len(self.groups), len(self.names))

    def table(self, table: Entries) -> Node:
        return substitute(
            self.profile, dict(zip(cells(self.unknowns()), cells(table), strict=True))
        )

    def fits(self, *tables: Entries) -> Node:
        """That the rows are in the domain, and ahead of any padding that is to be worse."""
        rows = [[Real(each) for each in row] for table in tables for row in table]
        inside = [x for row in rows for x in self.setting.domain.conditions(row)]
        below = [x < CEILING for row in rows for x in row if self.frame.padding == "worse"]
        return node_of(all_of([*inside, *below]))

    def menu(self, members: Subset, sort: str = "menu") -> Node:
        if self.frame.full_menu and sort == "menu" and len(members) == len(self.names):
            return FULL_MENU
        return Node("set", sort, [self.names[each] for each in sorted(members)])

    def template(self, statement: Node, values: Mapping[Node, Any]) -> Node:
        """The statement as the small rule reads it, with positions for its names and members."""
        members = {x.member: at for at, x in enumerate(self.groups) if x.member}
        values = members | {name: at for at, name in enumerate(self.names)} | dict(values)
        terms = {
            each: constant(values[each], each.sort) for each in statement.free if each in values
        }
        return expand(substitute(statement, terms), self.setting)

    def written(self, template: Node, tables: Mapping[Node, Entries]) -> Node:
        """A template as a statement about the large rule, with these tables for its profiles."""
        profiles = {each: self.table(table) for each, table in tables.items()}

        def replacement(node: Node) -> Node | None:
            if node.operator == "risk":
                r, group, h = node.arguments
                return tables[r][int(group.value)][int(h.value)]
            if node.operator == "member":
                r, menu, place = choice_atom(node)
                return self.chosen(profiles[r], tables[r], menu, place)
            return None

        return rewrite(template, replacement)

    def chosen(self, profile: Node, table: Entries, menu: Subset, place: int) -> Node:
        choice = Node("choice", "hypotheses", [profile, self.menu(menu)])
        atom = formula("member", self.names[place], choice)
        if all(each.operator == "constant" for each in cells(table)):
            self.atoms[atom] = tuple(tuple(x.value for x in row) for row in table), menu, place
        return atom


def induced_rule(
    frame: Frame,
    groups: Sequence[ClonedVoters],
    names: Sequence[Node],
    condition: Node = TRUE,
    frozen: tuple[Node, Node] | None = None,
) -> InducedRule:
    """Equal induced rules are one object, so that they share their lemmas."""
    return _induced_rule(frame, tuple(groups), tuple(names), condition, frozen)


@lru_cache(maxsize=200)
def _induced_rule(
    frame: Frame,
    groups: tuple[ClonedVoters, ...],
    names: tuple[Node, ...],
    condition: Node,
    frozen: tuple[Node, Node] | None,
) -> InducedRule:
    table = [[Real(each) for each in row] for row in unknowns(0, len(groups), len(names))]

    def padded(row: list[Real], h: Hypothesis) -> Any:
        if frame.padding == "worse":
            ceiling = Real(constant(CEILING, "real"))
            value = ceiling + Profile(SPREAD).risk(_MODEL, h) if frame.spreads else ceiling
        else:
            value = (
                Fraction(1, len(row)) * sum(row[1:], row[0]) if frame.padding == "mean" else row[0]
            )
        for name, risk in reversed(list(zip(names, row, strict=True))):
            value = where(h == Hypothesis(name), risk, value)
        return value

    def risk(i: Environment, h: Hypothesis) -> Any:
        rows = [(x.condition, padded(row, h)) for x, row in zip(groups, table, strict=True)]
        rows = [(frozen[0], Profile(frozen[1]).risk(i, h)), *rows] if frozen else rows
        value = rows.pop()[1].node
        for holds, row in reversed(rows):
            value = Node("where", "real", [substitute(holds, {ANYONE: i.node}), row.node, value])
        return Real(value)

    profile = witness_profile("table", risk).node
    return InducedRule(frame, groups, names, *(frozen or (FALSE, FALSE)), profile, condition)


def allowed(induced: InducedRule, table: Entries) -> list[Fact]:
    """That the table's profile is in the domain. It is slow to show anew in each step."""
    if induced.setting.domain.kind == "reals":
        return []
    return [_allowed(induced).closed(cells(table))]


@lru_cache(maxsize=500)
def _allowed(induced: InducedRule) -> GeneralFact:
    table, inside = induced.unknowns(), in_domain(induced.profile, induced.setting.domain)
    statement = given(induced.well_formed, given(induced.fits(table), inside))
    return lemma("a table is in the domain", statement, [], last=cells(table))


def for_everyone(condition: Node, statement: Node) -> Node:
    return bind("forall", [ANYONE], join("or", [denied(condition), statement]))
