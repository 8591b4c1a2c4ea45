"""The search for a proof of an impossibility at all sizes: each way to add environments and
hypotheses, and with each the arguments that fit, from the smallest sizes up."""

import gc
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import product
from typing import Any

from axioms.console import progress
from axioms.display import in_words
from axioms.engine.by_tables import contradiction
from axioms.engine.inquiry import Answer, Inquiry
from axioms.engine.refutation.without_symmetry import uses_in, without_symmetry
from axioms.engine.welfare.methods import conflict_of_risk_vectors, is_about_values
from axioms.errors import InputError, UndecidedError
from axioms.evidence.derivation import leading
from axioms.kernel.facts import Assumption, Fact, ancestry
from axioms.kernel.impossibility import ImpossibleFrom, tie_free_profile
from axioms.language.question import Question, SignedAxiom
from axioms.language.tree import both, denied
from axioms.library.classical import no_inverse_dictator, no_veto, non_dictatorship
from axioms.library.collective import collective_intelligence
from axioms.library.consistency import nonempty_choice
from axioms.solvers.processes import run
from axioms.solvers.sat import SOLVERS
from axioms.tactics.by_hand import assume
from axioms.tactics.interface import ObstacleError
from axioms.tactics.lifting.assumptions import Premises
from axioms.tactics.lifting.contraction import by_contraction
from axioms.tactics.lifting.folds import takes_a_total
from axioms.tactics.lifting.full_menu import keeps_padding_out
from axioms.tactics.lifting.induced_rules import Frame
from axioms.tactics.lifting.merging import by_naming, by_replaying
from axioms.tactics.lifting.outright import by_logic
from axioms.tactics.steps import GeneralFact, lemma

# For an argument that lists all the instances of the axioms.
MOST_GROUPS, MOST_NAMES = 5, 4
# Processor time after which no further argument is begun.
SECONDS = 60.0
# For a search among all the axioms, and for one among fewer, which seldom conflict.
SECONDS_TO_SEARCH, SECONDS_AMONG_FEWER = 30.0, 3.0
NO_RULE = "there is no rule at these sizes"
# An axiom such as anonymity is lost by cloning, but it may deny some powers, and that is kept.
POWERS = [
    [collective_intelligence],
    [no_veto],
    [collective_intelligence, no_inverse_dictator],
    [non_dictatorship],
]
_PADDINGS = {
    "copy": "copies of a hypothesis",
    "mean": "hypotheses with the mean risks of the others",
    "worse": "hypotheses that all rank last",
}


def by_lifting(goal: ImpossibleFrom) -> Fact:
    """A fact that denies the goal's sizes. Otherwise an ObstacleError says what was in the way."""
    try:
        _ = goal.premises  # it refuses a setting that has no meaning at other sizes
        with _seldom_collecting():
            return _found(goal, Premises(goal))
    except InputError as error:
        raise ObstacleError(f"{error}. Try a search at each size", lasting=True) from None


def next_size(question: Question, direction: str) -> Question:
    setting = question.setting
    n, m = setting.n + (direction == "environments"), setting.m + (direction == "hypotheses")
    return replace(question, setting=replace(setting, n=n, m=m))


def by_lifting_in_two(goal: ImpossibleFrom, direction: str) -> Fact:
    """From one proof for the first size of that direction, and one from the next size on."""
    rest = replace(goal, question=next_size(goal.question, direction))
    environments = goal.environments and direction != "environments"
    first = ImpossibleFrom(
        goal.question, environments, goal.hypotheses and direction != "hypotheses"
    )
    whole = lemma(NO_RULE, denied(goal.sizes), [by_lifting(rest), by_lifting(first)]).fact
    if any(isinstance(x, Assumption) and x.axiom not in goal.premises for x in ancestry(whole)):
        raise ObstacleError("a reduction is shown only at the first size")
    return whole


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """The clauses are millions of small objects without cycles. Python would scan them often."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _found(goal: ImpossibleFrom, premises: Premises) -> Fact:
    with suppress(ObstacleError):
        return by_logic(NO_RULE, denied(goal.sizes), premises, goal.premises)
    end, attempts = time.process_time() + SECONDS, []
    for indifferent, padding in _ways(goal, premises):
        attempts.append(attempt := _Attempt(goal, premises, padding, indifferent))
        for frame, argument in attempt.arguments():
            if time.process_time() > end:
                raise ObstacleError(
                    f"no proof was found in {SECONDS:g} processor seconds. Try a smaller size to "
                    "start from, or fewer axioms"
                )
            try:
                return _concluded(goal, frame, argument(frame))
            except ObstacleError as obstacle:
                attempt.lost |= dict.fromkeys(obstacle.lost)
                attempt.obstacles += [str(obstacle)] * obstacle.lasting
        if not (attempt.lost or attempt.obstacles or indifferent):
            break  # another way could keep no more
    # Z3 may need longer to find its way among the witnesses than the first try allowed.
    with suppress(ObstacleError):
        if premises.existential or premises.refused:
            return by_logic(NO_RULE, denied(goal.sizes), premises, goal.premises, patient=True)
    raise _why_not(premises, attempts)


def _ways(goal: ImpossibleFrom, premises: Premises) -> Iterator[tuple[bool, str]]:
    """Whether further environments tie everything, and the padding. A copy of a named hypothesis
    keeps orders, and the mean keeps neutrality. Both make ties."""
    domain = premises.setting.domain
    paddings = {"tie-free": ["worse"], "grid": ["copy"]}.get(domain.kind)
    paddings = paddings or (
        ["worse"] if premises.reads_full_menu and goal.hypotheses else ["copy", "mean"]
    )
    fillings = [False, True] if goal.environments and domain.kind != "tie-free" else [False]
    if any(takes_a_total(each.axiom.formula) for each in goal.question.signed_axioms):
        fillings.reverse()
    return product(fillings, paddings if goal.hypotheses else paddings[:1])


@dataclass
class _Attempt:
    """One way to add environments and hypotheses."""

    goal: ImpossibleFrom
    premises: Premises
    padding: str
    indifferent: bool
    # The names of the axioms that the induced rule does not inherit.
    lost: dict[str, None] = field(default_factory=dict)
    # What else was in the way, at any size.
    obstacles: list[str] = field(default_factory=list)

    def frames(self) -> Iterator[Frame]:
        """Fewer groups and names make smaller lemmas, and prove more than was asked."""
        goal, n, m = self.goal, self.premises.setting.n, self.premises.setting.m
        groups = range(min(n, 2), n + 1) if goal.environments else [n]
        names = range(min(m, 3), m + 1) if goal.hypotheses else [m]
        for size in sorted(product(groups, names), key=sum):
            more = goal.environments, goal.hypotheses
            yield Frame(self.premises, *size, *more, self.padding, self.indifferent)

    def arguments(self) -> Iterator[tuple[Frame, Callable[[Frame], GeneralFact]]]:
        """`lost` grows as they are tried."""
        premises, unusable = self.premises, set(self.premises.refused)
        if self.goal.environments and not self.indifferent:
            signed_axioms = self.goal.question.signed_axioms
            self.lost |= {str(x): None for x in signed_axioms if takes_a_total(x.axiom.formula)}
            unusable |= set(self.lost)
        for frame in self.frames():
            progress(f"lifting from ({frame.n}, {frame.m})")
            if (conflict := self._conflict(self._asked(frame, unusable))) is None:
                return  # a larger size would take longer still
            if not conflict:
                continue
            if frame.full_menu and not keeps_padding_out(frame):
                self.obstacles.append(self._padding_may_win())
                return
            listable = not self.indifferent and frame.n <= MOST_GROUPS and frame.m <= MOST_NAMES
            yield from [(frame, by_contraction)] * (listable and bool(premises.existential))
            yield from [(frame, by_naming)] * (listable and bool(premises.named))
            yield frame, self._by_searching
            lost = (x for x in premises.universal if x.name in self.lost and x.name not in unusable)
            if listable and any(each.of_sort("environment") for each in lost):
                yield from ((frame, partial(by_contraction, implied=x)) for x in POWERS)

    def _asked(self, frame: Frame, without: Collection[str]) -> Question:
        kept = [x for x in self.goal.question.signed_axioms if str(x) not in without]
        wanted, negated = (tuple(x.axiom for x in kept if x.wanted == y) for y in (True, False))
        return Question(wanted, negated, frame.whole.setting)

    def _conflict(self, question: Question) -> bool | None:
        fewer = len(question.signed_axioms) < len(self.goal.question.signed_axioms)
        return _conflict(question, SECONDS_AMONG_FEWER if fewer else SECONDS_TO_SEARCH)

    def _by_searching(self, frame: Frame) -> GeneralFact:
        """With the instances that a search finds. An axiom that they lose is then left out."""
        others = {str(x) for x in self.goal.question.signed_axioms if not self._is_universal(x)}
        while self._conflict(question := self._asked(frame, {*others, *self.lost})):
            try:
                return by_replaying(frame, _instances(question))
            except ObstacleError as obstacle:
                if self.lost.keys() >= set(obstacle.lost):
                    break
                self.lost |= dict.fromkeys(obstacle.lost)
        raise ObstacleError("the universal axioms that are kept do not conflict")

    def _is_universal(self, signed: SignedAxiom) -> bool:
        parts = [each.every for each in self.premises.universal if each.name == str(signed)]
        return signed.wanted and parts == [leading(signed)[0]]

    def _padding_may_win(self) -> str:
        about = [x.name for x in self.goal.question.axioms if x.reads_full_menu]
        return (
            f"nothing is shown to keep a new hypothesis that all rank last from winning, as "
            f"{in_words(about or ['the axioms'])} would need. Try adding an axiom that what all "
            "rank below another hypothesis does not win"
        )

    @property
    def added(self) -> str:
        clones, tied = "copies of an environment", "environments that tie everything"
        environments = [tied if self.indifferent else clones] * self.goal.environments
        return " and ".join(environments + [_PADDINGS[self.padding]] * self.goal.hypotheses)


def _why_not(premises: Premises, attempts: list[_Attempt]) -> ObstacleError:
    lasting = [*premises.refused.values(), *(x for each in attempts for x in each.obstacles)]
    if lasting:
        return ObstacleError(lasting[0], lasting=True)
    ways: dict[str, list[str]] = {}
    for attempt in (each for each in attempts if each.lost):
        lost = [each for each in attempt.lost if each != nonempty_choice.name] or attempt.lost
        ways.setdefault(in_words(lost), []).append(attempt.added)
    if losses := [f"{lost} may fail once {' or '.join(x)} are added" for lost, x in ways.items()]:
        advice = "Try a weaker axiom that such an addition cannot affect, or a search at each size"
        return ObstacleError(f"{', and '.join(losses)}. {advice}")
    names = [
        each.name for each in (*premises.existential, *premises.named, *premises.universal[1:])
    ]
    return ObstacleError(
        f"no argument carries {in_words(list(dict.fromkeys(names)))} to larger sizes from "
        f"{premises.setting.size}. Try another size to start from, or a search at each size"
    )


def _impossible(question: Question, seconds: float) -> Answer | None:
    inquiry = Inquiry(question, SOLVERS[0], most_seconds=seconds)
    return (conflict_of_risk_vectors if is_about_values(inquiry) else contradiction)(inquiry)


@lru_cache(maxsize=256)
def _conflict(question: Question, seconds: float) -> bool | None:
    """Whether a search shows that, if it ends. An argument for axioms that do not conflict would
    fail, but slowly."""

    def search() -> bool:
        return _impossible(question, seconds) is not None

    with suppress(InputError, UndecidedError):
        return bool(question.signed_axioms) and run(search, budget=seconds)
    return None


@lru_cache(maxsize=16)
def _instances(question: Question) -> list[tuple[str, tuple[Any, ...]]]:
    def search() -> list[tuple[str, tuple[Any, ...]]]:
        found = _impossible(question, SECONDS_TO_SEARCH)
        assert found, "a search that succeeded has failed"
        uses = uses_in(question, without_symmetry(question, found.refutation.certificate))
        return [(str(signed), values) for signed, values in dict.fromkeys(uses)]

    try:
        return run(search, budget=SECONDS_TO_SEARCH)
    except (InputError, UndecidedError) as error:
        raise ObstacleError(
            f"the contradiction among {question} is too large to lift: {error}. Try a smaller size "
            "to start from",
            lasting=True,
        ) from None


def _concluded(goal: ImpossibleFrom, frame: Frame, contradiction: GeneralFact) -> Fact:
    """From "no such environments and hypotheses" to "no such sizes", some of them at a time."""
    stages, cited = list(frame.stages), [contradiction.at()]
    spread = [assume(tie_free_profile)] * frame.spreads
    while stages:
        statement = denied(both(goal.sizes, *(known for _, known in stages)))
        cited = [lemma(NO_RULE, statement, cited, last=stages.pop()[0]).open, *spread]
        spread = []
    return lemma(NO_RULE, denied(goal.sizes), cited).fact
