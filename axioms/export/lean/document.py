"""A whole Lean file: the statement, which a person must read, then its proof, which Lean reads."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from axioms.export.lean import preamble, sizes
from axioms.export.lean.layout import prose
from axioms.export.lean.lowering import Lowering, nested
from axioms.export.lean.printing import Names, comment, source
from axioms.export.lean.theorems import Steps
from axioms.kernel.facts import Assumption, Fact, Step, ancestry
from axioms.language.axiom import Axiom
from axioms.language.operators import FOLDS
from axioms.language.symbols import AXIS
from axioms.language.tree import Node, formula, spelling, up_to_renaming, walk
from axioms.library.names import Library
from axioms.model.setting import Setting

HEAD = """\
set_option autoImplicit false
set_option linter.all false
open Lean.Grind Std
noncomputable section"""
PROOF_BEGINS = "/-! # The proof\n\nIt is generated, and need not be read. -/"
PROOF_OPTIONS = """\
set_option maxRecDepth 100000
set_option maxHeartbeats 0
set_option Elab.async false"""
SET_OPERATORS = ("∅", "∪", "\\", "everything")


@dataclass(frozen=True)
class Stated:
    """A theorem, and the premises to state it under: at least those that it rests on."""

    theorem: Fact
    premises: tuple[Axiom, ...] = ()


def lean_file(
    title: str,
    says: str,
    parts: Sequence[Stated],
    setting: Setting | None = None,
    axioms: Iterable[Axiom] = (),
) -> str:
    """Where the statement holds one of `axioms` or of the library's, that is shown by name."""
    names, theorems = Names(Lowering(setting)), [_closed(each.theorem) for each in parts]
    facts = list(dict.fromkeys(x for each in theorems for x in ancestry(each)))
    premises = [_premises(part, each) for part, each in zip(parts, theorems, strict=True)]
    every_premise = list(dict.fromkeys(x for each in premises for x in each))
    claims = [_under(own, each.formula) for own, each in zip(premises, theorems, strict=True)]
    statement = nested("and", claims)

    # Axioms and functions are named before any variable is, which might otherwise hide one.
    shown = _mentioned(statement, every_premise, [*axioms, *Library().axioms.values()])
    for each in shown:
        names.of(each, each.name)
    formulas = [statement, *(each.formula for each in facts)]
    # At a fixed size the axis is written out.
    functions = [x for x in preamble.symbols(formulas) if not (setting and x.value is AXIS)]
    for node in functions:
        names.symbol(node.value, node.sort)

    stated = [each for each in preamble.symbols([statement]) if each.value.body]
    definitions = [preamble.definition(each, names) for each in stated]
    for each in _inner_first(shown):
        name = names.given[each]
        definitions.append(preamble.named_formula(each.description, name, each.formula, names))
        names.formulas[names.lower(each.formula)] = name
    definitions.append(preamble.named_formula(says, "Statement", statement, names))
    read = set(names.used)

    steps = Steps(names, every_premise)
    for fact in facts:
        steps.add(fact)
    helpers = [each for each in functions if each.value.body and each not in stated]
    proof = [preamble.definition(each, names) for each in helpers]
    proof += (f"theorem {name} {x} :=\n  {by}" for x, (name, by) in names.arithmetic.items())
    proof += steps.theorems
    proofs = [steps.under(own, each) for own, each in zip(premises, theorems, strict=True)]
    whole = f"⟨{', '.join(proofs)}⟩" if len(proofs) > 1 else proofs[0]
    proof.append(f"theorem proof_0 : Statement := {whole}")

    given = preamble.given_class([each for each in functions if not each.value.body], names)
    return "\n\n".join(_assembled(title, names, read, given, definitions, proof)) + "\n"


def _assembled(
    title: str,
    names: Names,
    read: set[str],
    given: list[str],
    definitions: list[str],
    proof: list[str],
) -> Iterator[str]:
    """Of the vocabulary, only what is `read` in the statement comes before the proof."""
    vocabulary, world = preamble.sections("vocabulary.lean"), preamble.world(names)
    classes = re.findall(r"^variable (\[\w+\])$", "\n".join(world), re.MULTILINE)
    needed = {"logic", *names.used}
    needed |= {"Set", "Rule", *SET_OPERATORS} if "[Rule]" in classes else set()
    needed |= {"Int"} if needed & {"power", "recursion"} else set()
    optional = (*SET_OPERATORS, "abs", "lesser", "greater", "power", "recursion", *FOLDS)

    yield prose("/-!", f"# {comment(title)}") + f"\n\n{source('preface.txt').strip()} -/"
    yield from (HEAD, *world, *(vocabulary[each] for each in optional if each in read))
    yield from ("namespace Claim", *given, *definitions, "end Claim")

    yield from (PROOF_BEGINS, PROOF_OPTIONS)
    yield from (vocabulary[each] for each in optional if each in needed - read)
    yield "namespace Proof"
    yield from sizes.lemmas(names) if names.lower.setting else ()
    lemmas = preamble.sections("lemmas.lean")
    yield from (text for uses, text in lemmas.items() if needed.intersection(uses.split()))
    yield "end Proof\nnamespace Claim\nopen Proof\nopen CommRing (Expr)"
    yield from (*["variable [Given]"] * bool(given), *proof, "end Claim\nend")

    # Outside every section, so that it can have no hypothesis but those written here.
    taken = " ".join([*classes, *["[Claim.Given]"] * bool(given)])
    yield f"theorem verified {taken} : Claim.Statement := Claim.proof_0"
    yield "#print axioms verified"


def _closed(theorem: Fact) -> Fact:
    if isinstance(theorem, Step):
        return theorem
    return Step(theorem.name, theorem.formula.free, theorem.formula, (theorem,), None)


def _premises(part: Stated, theorem: Fact) -> list[Axiom]:
    used = ancestry(theorem)
    assumed = [*part.premises, *(each.axiom for each in used if isinstance(each, Assumption))]
    # A theorem from another process has its own copy of each axiom.
    first = {up_to_renaming(each.formula): each for each in reversed(assumed)}
    return [x for x in dict.fromkeys(assumed) if first[up_to_renaming(x.formula)] is x]


def _under(premises: Sequence[Axiom], conclusion: Node) -> Node:
    for each in reversed(premises):
        conclusion = formula("implies", each.formula, conclusion)
    return conclusion


def _mentioned(statement: Node, premises: list[Axiom], known: list[Axiom]) -> list[Axiom]:
    """The premises, then the known axioms that stand within the formulas."""
    spelled = {spelling(each.formula): each for each in reversed(known)}
    shown = {each.formula: each for each in reversed(premises)}
    found = [each for each in premises if shown[each.formula] is each]
    for node in (x for x in walk(statement) if x.sort == "formula" and not x.free):
        if node not in shown and (axiom := spelled.get(spelling(node))):
            shown[node] = replace(axiom, formula=node)
            found.append(shown[node])
    return found


def _inner_first(axioms: list[Axiom]) -> list[Axiom]:
    within = {each: set(walk(each.formula)) for each in axioms}
    return sorted(axioms, key=lambda x: sum(each.formula in within[x] for each in axioms))
