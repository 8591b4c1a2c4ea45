"""What it means for a question to be impossible, at its size or at every larger one too.

The kernel's rule chooses at every real profile and from every menu. A rule on a smaller domain
extends to one, by choosing everything elsewhere, and then has its axioms `restricted` to that
domain. So a contradiction among the restricted axioms leaves no rule on the domain.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from axioms.errors import InputError
from axioms.kernel.propositions import Proposition
from axioms.language.axiom import Axiom, axiom
from axioms.language.domains import in_domain, restricted
from axioms.language.electorates import FIXED_ENVIRONMENTS
from axioms.language.logic import any_of, distinct, every, some
from axioms.language.question import Question, SignedAxiom
from axioms.language.terms import Formula, Hypothesis, Menu, Profile, term_of
from axioms.language.tree import FALSE, Node, bind, formula, join, variable, walk
from axioms.library.consistency import nonempty_choice
from axioms.model.profiles import Domain
from axioms.model.setting import Setting


def _may_exceed_a_pair(node: Node) -> bool:
    """Of a choice from a set that `restricted` does not confine."""
    if node.operator != "choice":
        return False
    menu = node.arguments[1]
    listed_pair = menu.operator == "set" and len(menu.arguments) <= 2
    return not (listed_pair or (menu.operator == "variable" and menu.sort == "menu"))


def counted(members: Sequence[Node], *, more: bool) -> Node:
    """These are distinct, and unless there may be `more`, they are all that there are."""
    terms = [term_of(each) for each in members]
    no_others = more or every(type(terms[0]), lambda x: any_of(x == each for each in terms))
    return (distinct(*terms) & no_others).node


@cache
def _there_are(sort: str, letter: str, size: int, more: bool) -> Node:
    members = [variable(f"{letter}{place + 1}", sort) for place in range(size)]
    return bind("exists", members, counted(members, more=more))


@cache
def exactly(size: int, sort: str) -> Axiom:
    return Axiom(f"the {sort} count is {size}", _there_are(sort, sort[0], size, False))


def positive_and_tie_free(profile: Node) -> Node:
    return join("and", (in_domain(profile, Domain(kind)) for kind in ("positive", "tie-free")))


@axiom("every finite set of hypotheses is a menu")
def finite_menus(H: Menu, h: Hypothesis) -> Formula:
    return Formula(formula("offered", (H | {h}).node))


@axiom("the set of all hypotheses is a menu")
def full_menu() -> Formula:
    """True if they are finitely many, which is all that a scope with this premise claims."""
    return Formula(formula("offered", Node("whole", "menu")))


@axiom("some profile is positive and tie-free")
def tie_free_profile() -> Formula:
    """True of every finite set of hypotheses, which is all that a tie-free scope claims."""
    return some(Profile, lambda r: Formula(positive_and_tie_free(r.node)))


@lru_cache(maxsize=64)
def as_assumed(signed: SignedAxiom, domain: Domain, menus: str) -> Axiom:
    """The signed axiom as the kernel assumes it."""
    stated, setting = signed.axiom.formula, Setting(1, 1, domain, menus)
    meant = restricted(stated if signed.wanted else formula("not", stated), setting)
    where = "" if restricted(stated, setting) is stated else f" on {setting.description}"
    about = signed.axiom.description if signed.wanted else f"The rule fails {signed.axiom.name}."
    return signed.axiom if meant is stated else Axiom(f"{signed}{where}", meant, about)


@dataclass(frozen=True)
class ImpossibleAt(Proposition):
    """No rule answers the question."""

    question: Question

    @cached_property
    def signed_axioms(self) -> dict[SignedAxiom, Axiom]:
        setting = self.question.setting
        if setting.varying:
            raise InputError(FIXED_ENVIRONMENTS)
        return {
            x: as_assumed(x, setting.domain, setting.menus) for x in self.question.signed_axioms
        }

    @property
    def formula(self) -> Node:
        return FALSE

    @property
    def premises(self) -> list[Axiom]:
        return [nonempty_choice, finite_menus, *self.signed_axioms.values(), *self.fixed_sizes]

    @property
    def fixed_sizes(self) -> list[Axiom]:
        setting = self.question.setting
        return [exactly(setting.n, "environment"), exactly(setting.m, "hypothesis")]

    @property
    def size(self) -> Setting | None:
        return self.question.setting

    @property
    def statement(self) -> str:
        return f"no rule has {self.question} ({self.scope})"

    @property
    def scope(self) -> str:
        return str(self.question.setting)


@dataclass(frozen=True)
class ImpossibleFrom(ImpossibleAt):
    """No rule answers the question, at its size or with any more of what is named."""

    environments: bool
    hypotheses: bool

    @property
    def directions(self) -> list[str]:
        return ["environments"] * self.environments + ["hypotheses"] * self.hypotheses

    @property
    def formula(self) -> Node:
        return formula("not", self.sizes)

    @property
    def premises(self) -> list[Axiom]:
        setting = self.question.setting
        if setting.domain.kind == "single-peaked":
            raise InputError("a proof for all sizes cannot name the axis of single-peaked profiles")
        for each in self.question.signed_axioms if self.hypotheses else ():
            if setting.menus == "pairs" and any(map(_may_exceed_a_pair, walk(each.axiom.formula))):
                raise InputError(f"with more hypotheses, {each} may need larger menus than pairs")
        return super().premises + self.of_finitely_many

    @property
    def of_finitely_many(self) -> list[Axiom]:
        """Premises that may be false of infinitely many hypotheses."""
        whole = self.hypotheses and any(x.axiom.reads_full_menu for x in self.signed_axioms)
        tie_free = self.question.setting.domain.kind == "tie-free"
        return [full_menu] * whole + [tie_free_profile] * tie_free

    @property
    def fixed_sizes(self) -> list[Axiom]:
        sizes = zip(super().fixed_sizes, (self.environments, self.hypotheses), strict=True)
        return [each for each, more in sizes if not more]

    @property
    def size(self) -> None:
        return None

    @cached_property
    def sizes(self) -> Node:
        setting = self.question.setting
        environments = _there_are("environment", "i", setting.n, self.environments)
        return formula(
            "and", environments, _there_are("hypothesis", "h", setting.m, self.hypotheses)
        )

    @property
    def scope(self) -> str:
        setting = self.question.setting
        n = f"every finite n ≥ {setting.n}" if self.environments else f"n = {setting.n}"
        n = n.removesuffix(" ≥ 1")
        if not self.hypotheses:
            m = f"m = {setting.m}"
        elif self.of_finitely_many:
            m = f"every finite m ≥ {setting.m}"
        else:
            m = f"any hypothesis set of {setting.m} or more"
        return f"{n}, {m}, {setting.description}"
