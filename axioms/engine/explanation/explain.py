"""A contradiction as an argument by cases, in numbered steps that each cite an axiom."""

from collections.abc import Iterable, Iterator, Sequence

from axioms.console import progress
from axioms.display import in_words, printable
from axioms.engine.explanation.argument import Argument, formula
from axioms.engine.explanation.constraints import constraints_among, with_named_examples
from axioms.engine.explanation.entries import Entries
from axioms.engine.explanation.phrases import Phrases
from axioms.engine.explanation.renamings import renamings
from axioms.engine.explanation.splitting import Splitter
from axioms.engine.explanation.writer import Writer, giving
from axioms.engine.refutation.core import Candidates, Instance
from axioms.engine.search.tseitin import TseitinEncoding
from axioms.errors import TooLargeError
from axioms.language.question import Question
from axioms.model.setting import Subset
from axioms.model.tables import Form
from axioms.reductions.entailed import entailed
from axioms.reductions.properties import arrow_independence, rational

# An argument of no more lines than this is not worth a search for a shorter one.
SHORT = 12
PAIRS = (
    f"Of the rule, {formula('f ≿ g')} says that it chooses {formula('f')} from "
    f"{formula('{f, g}')}, {formula('f ≻ g')} that it chooses {formula('f')} alone, "
    f"{formula('f ∼ g')} that it chooses both, and {formula('f ≁ g')} that it does not."
)


def explain(question: Question, candidates: Candidates) -> Argument:
    """The shortest of several arguments: few entries can make for many cases."""
    core, found, refusals = _variables(candidates.needed()), list[Argument](), []
    for variables, naming in ((core, False), (None, False), (core, True)):
        progress("looking for a short argument")
        try:
            found += _argued(question, candidates.encoding, variables, core, naming=naming)
        except TooLargeError as error:
            refusals.append(error)
        if any(_length(each) <= SHORT for each in found):
            break
    if not found:
        raise refusals[0]
    return min(found, key=_length)


def _variables(instances: Iterable[Instance]) -> list[int]:
    """Those in the most instances first. An axiom's possible examples count for little."""
    uses: dict[int, float] = {}
    for each in instances:
        for literal in each.clause:
            uses[abs(literal)] = uses.get(abs(literal), 0) + 1 / len(each.clause)
    return sorted(uses, key=lambda each: -uses[each])


def _length(argument: Argument) -> int:
    return len(argument.profiles) + sum(1 for _ in argument.paragraphs())


def _argued(
    question: Question,
    encoding: TseitinEncoding,
    variables: list[int] | None,
    core: Sequence[int],
    *,
    naming: bool,
) -> Iterator[Argument]:
    """`naming` lets a case suppose a whole example. That gives nothing if each is one fact."""
    entries, setting = Entries(encoding), encoding.problem.setting
    constraints = constraints_among(encoding, entries, variables)
    # The search has selector literals for examples too, which have no entries.
    own = (x for x in core if not isinstance(encoding.selectors.get(x), tuple))
    preferred, count = [entries.of_literal(each)[0] for each in own], len(entries.subjects)
    if naming:
        constraints = with_named_examples(constraints, entries)
        if not (examples := range(count, len(entries.subjects))):
            return
        preferred = [*examples, *preferred]
    others = renamings(setting, environments=not entries.shape.anonymous)
    splitter = Splitter(entries, constraints, others, preferred)
    phrases = Phrases(encoding, entries, ordinal=all(x.ordinal for x in splitter.whole.cited))
    writer = Writer(question, phrases, splitter)
    profiles, steps = tuple(writer.sentences.profiles), tuple(writer.steps)
    legend = tuple(_legend(question, phrases, "\n".join(x for each in steps for x in each.lines)))
    yield Argument(setting.names, profiles, steps, legend, phrases.ordinal, phrases.anonymous)


def _legend(question: Question, phrases: Phrases, text: str) -> Iterator[str]:
    entries, names = phrases.entries, phrases.setting.names
    sizes = set(map(len, entries.numbering.views))
    ranked = (
        f"An environment has {formula('f ≻ g')} if its risk is lower for {formula('f')}, and "
        f"{formula('f ∼ g')} if the risks are equal."
    )
    listed = f"An environment is given by its risks of {in_words(map(formula, names))}."
    first = ranked if phrases.ordinal else listed + f" {ranked}" * entries.shape.form.by_signs
    anonymous = " By anonymity, it matters only how many environments are of each kind."
    yield first + anonymous * phrases.anonymous
    if 2 in sizes:
        yield PAIRS
        if entries.shape.form.by_signs:
            by = printable(giving(arrow_independence, question))
            yield f"By {by}, that depends only on how each environment orders the pair."
        if entries.shape.form is Form.PAIRS and len(names) > 2 and rational in entailed(question):
            by = printable(giving(rational, question))
            yield f"By {by}, {formula('≿')} is transitive, and each menu yields its best members."
    if " win" in text or entries.fixed_sizes:
        fixed = "".join(f" {each}." for each in _fixed_sizes(phrases))
        yield f"The winners are what the rule chooses from all the hypotheses.{fixed}"
    if "goes the same way" in text:
        yield "No axiom names an environment or a hypothesis, so an argument holds when renamed."
    yield from phrases.conditions.definitions()


def _fixed_sizes(phrases: Phrases) -> Iterator[str]:
    """What the steps take for granted of how many are chosen."""
    setting, sizes = phrases.setting, dict[tuple[str, int, Subset], list[int]]()
    for (n, menu), size in sorted(phrases.entries.fixed_sizes.items(), key=lambda x: x[0][0]):
        by = in_words(map(str, phrases.entries.choosable.limiting(n, menu)))
        sizes.setdefault((printable(by), size, menu), []).append(n)
    for (by, size, menu), own in sizes.items():
        many = "is just one" if size == 1 else f"are {size}"
        offered = f" from {formula(setting.show(menu))}" * (len(menu) < setting.m)
        read = {len(x[1]) for x in phrases.entries.cells if x[0] == menu}
        where = f" where the environments number {in_words(own, 'or')}" * (read != set(own))
        yield f"By {by}, there {many}{offered}{where}"
