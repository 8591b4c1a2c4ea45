"""A result as part of a paper: the axioms, the statement with its scope, and the evidence."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from axioms.claims.rests_on import DEFINITION
from axioms.claims.running import ClaimResult
from axioms.display import Block, in_words, printable
from axioms.engine.explanation.argument import Argument, formula
from axioms.export import latex_arguments
from axioms.export.latex_formulas import sentence
from axioms.export.latex_lemmas import statement_of
from axioms.export.latex_text import tables, text
from axioms.findings import Finding, Verdict
from axioms.kernel.facts import Assumption, Citation, Fact, Identity, Induction, Step
from axioms.language.axiom import Axiom
from axioms.language.functions import TRUSTED_FACTS
from axioms.language.question import Question
from axioms.language.words import words

HEAD = "% Written by axioms. It needs no package: \\input it."
NOTATION = (
    r"Here $r_i(f)$ is the risk of the hypothesis $f$ in the environment $i$, and $A_r(H)$ is what "
    r"the rule chooses from the menu $H$ at the profile $r$."
)
NONEMPTY_CHOICE = "A rule chooses something from every menu."
# A longer proof is one that a machine made, and that nobody would print.
MOST_STEPS = 100


def of_claims(claims: Sequence[ClaimResult]) -> str:
    return _fragment(x for each in claims for x in (_lemma if each.lemma else _claim)(each))


def of_search(
    question: Question,
    found: Finding,
    checker: str,
    argument: Argument | None,
    evidence: Sequence[Block],
    larger: Mapping[str, Finding],
) -> str:
    """`larger` has the verdicts for more environments and more hypotheses, if they were sought."""
    has = in_words([each.name for each in question.axioms])
    lacks = in_words([each.name for each in question.negated])
    wanted = " and ".join([f"satisfies {has}"] * bool(has) + [f"fails {lacks}"] * bool(lacks))
    wanted += " (each of them)" * (len(question.negated) > 1)
    title, opening = {
        "impossible": ("Theorem", "No rule"),
        "possible": ("Theorem", "Some rule"),
    }.get(found.verdict, ("Open question", "It is not known whether some rule"))
    decided = found.verdict != Verdict.UNKNOWN
    title = "Unchecked claim" if decided and not found.checked_by else title
    setting, reason = question.setting, found.reason or ""
    sizes = f"$n = {setting.n}$ environments and $m = {setting.m}$ hypotheses"
    sizes = (
        f"One rule for each number from 1 up to {sizes}" if setting.varying else f"Exactly {sizes}"
    )
    scope = f"{sizes}; {text(setting.description + question.at_n_alone)}"
    proved = [each for each in larger.values() if each.verdict == Verdict.PROVED]
    if proved:
        scopes = "; and ".join(dict.fromkeys(each.scope for each in proved))
        scope = f"With $n$ environments and $m$ hypotheses, for {_with_sizes_set(scopes)}"
    grounds = f"{reason[:1].upper()}{reason[1:]}" + f". Checked by {checker}" * decided
    heading = f"Grounds at n = {setting.n}, m = {setting.m}" if proved else "Grounds"
    parts = [
        *_axioms([*question.axioms, *question.negated]),
        _titled(title, f"\\textit{{{text(f'{opening} {wanted}.')}}}"),
        _titled("Scope", f"{scope}. {NONEMPTY_CHOICE}"),
        _titled(heading, _ended(grounds)),
        *(latex_arguments.paragraphs(argument) if argument else ()),
        *_blocks(evidence),
        *(_titled(f"More {name}", _beyond(each)) for name, each in larger.items()),
    ]
    return _fragment(parts)


def _beyond(found: Finding) -> str:
    if found.verdict == Verdict.PROVED:
        trusted = "; ".join(found.trusted)
        return _ended(f"This is proved by machine, and not printed here. It trusts: {trusted}")
    opening = "The theorem does not extend" if found.verdict == Verdict.FALSE else "This is open"
    return _with_sizes_set(f"{opening}: {found.reason}.")


def _with_sizes_set(plain: str) -> str:
    marked = re.sub(r"\b[nm]\b(?: [=≥] \d+)?", lambda x: formula(x[0]), printable(plain))
    return latex_arguments.sentence(marked)


def _fragment(parts: Iterable[str]) -> str:
    # Lines of mathematics have few places to break, so spaces may stretch further than usual.
    return "\n\n".join([HEAD, r"\begingroup\sloppy", *parts, r"\endgroup"]) + "\n"


def _ended(plain: str) -> str:
    return text(plain if plain.endswith(".") else f"{plain}.")


def _titled(title: str, body: str) -> str:
    return f"\\smallskip\\noindent\\textbf{{{text(title)}.}} {body}"


def _axioms(axioms: Iterable[Axiom]) -> Iterator[str]:
    distinct = list(dict.fromkeys(axioms))
    if any(each.formula.binds_profile for each in distinct):
        yield f"\\noindent {NOTATION}"
    for each in distinct:
        yield _titled(each.name, f"{text(each.description)} {sentence(each.formula)}")


def _heading(claim: ClaimResult) -> str:
    return f"\\subsection*{{{text(f'{claim.id}: {claim.verdict}')}}}"


def _definitions(claim: ClaimResult) -> Iterator[str]:
    return (_titled("Definition", sentence(x)) for y, x in claim.rests_on if y == DEFINITION)


def _lemma(claim: ClaimResult) -> Iterator[str]:
    """Its steps were found by machine, and nobody would print them."""
    assert claim.lemma
    yield _heading(claim)
    title = {"proved": "Lemma", "refuted": "Refuted lemma"}.get(claim.verdict, "Conjecture")
    yield from _definitions(claim)
    yield _titled(title, statement_of(claim.lemma))
    if claim.says != words(claim.lemma.for_reading):
        yield _titled("In words", text(claim.says))
    facts = [x for each in claim.theorems for x in each.facts]
    for name, said in claim.details().items():
        is_witness = (name, claim.verdict) == ("scope", "refuted")
        if name != "scope" or said != claim.lemma.scope:
            yield _titled("Counterexample" if is_witness else name.capitalize(), _ended(said))
    assumed = (each.axiom for each in facts if isinstance(each, Assumption))
    yield from _axioms(each for each in assumed if each not in TRUSTED_FACTS)
    if facts:
        yield _titled("Proof", "It was found by machine, and each step is checked.")
    yield from (_titled("Repair, proved", statement_of(near)) for _, near in claim.proved_instead)


def _claim(claim: ClaimResult) -> Iterator[str]:
    yield _heading(claim)
    facts = list(dict.fromkeys(x for each in claim.theorems for x in each.facts))
    yield from _axioms(each.axiom for each in facts if isinstance(each, Assumption))
    yield from _definitions(claim)
    title = {"proved": "Theorem", "refuted": "Refuted claim"}.get(claim.verdict, "Claim")
    yield _titled(title, f"\\textit{{{text(claim.says)}}}")
    for each in claim.theorems:
        given = f" (given {in_words(each.premises)})" if each.premises else ""
        yield _titled(f"Formally{given}", sentence(each.formula))
    for name, said in claim.details().items():
        if name != "axioms used":
            yield _titled(name.capitalize(), _ended(said))
    if facts:
        yield from _steps([each.facts[-1] for each in claim.theorems], facts)
    if claim.working:
        yield _titled("Witness", "")
        yield from _blocks(claim.working)


def _steps(theorems: Sequence[Fact], facts: Sequence[Fact]) -> Iterator[str]:
    """Those that the theorems reach without passing through another claim."""
    own = set(theorems)
    for fact in reversed(facts):
        own.update(fact.parents if fact in own and not isinstance(fact, Citation) else ())
    steps = [x for x in facts if x in own and isinstance(x, Step | Identity)]
    if len(steps) > MOST_STEPS:
        yield _titled("Proof", f"It has {len(steps):,} steps, each checked by machine.")
    elif steps:
        yield _titled("Proof", "Each step is checked by machine.")
        numbers: dict[Fact, str] = {x: f"step {place}" for place, x in enumerate(steps, 1)}
        items = (_step(each, numbers) for each in steps)
        yield "\n".join([r"\begin{enumerate}", *items, r"\end{enumerate}"])


def _step(fact: Fact, numbers: dict[Fact, str]) -> str:
    grounds = ["induction"] * isinstance(fact, Induction) + ["algebra"] * isinstance(fact, Identity)
    for each in fact.parents:
        while each.parents and each not in numbers and not isinstance(each, Citation):
            each = each.parents[0]
        grounds.append(numbers.get(each) or each.name)
    by = f" By {text(in_words(list(dict.fromkeys(grounds))))}." if grounds else ""
    return f"\\item{{}} \\textit{{{_ended(fact.name)}}} {sentence(fact.formula)}{by}"


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for each in blocks:
        if isinstance(each, str):
            # Our own A_r(H) and r_i(f), as `text` leaves them.
            written = re.sub(r"\b([Ars])\\_([a-z]|\d+)(?=\()", r"$\1_{\2}$", text(each))
            yield f"\\smallskip\\noindent {written}"
        else:
            yield from tables(each)
