"""A certificate that relies on anonymity or neutrality, as one that cites each swap instead."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import Any

from axioms.engine.refutation.certify import MOST_PROFILES, from_uses
from axioms.engine.refutation.uses import Use
from axioms.errors import TooLargeError
from axioms.evidence.certificates import read_profile, read_values
from axioms.evidence.derivation import Derivation, leading
from axioms.evidence.lemmas_used import LemmasUsed
from axioms.grounding.expand import choice_atom, expanded
from axioms.language.evaluate import Values, World
from axioms.language.operators import BINDERS
from axioms.language.question import Question, SignedAxiom
from axioms.language.tree import Node, walk
from axioms.library.classical import anonymity, neutrality
from axioms.library.consistency import nonempty_choice
from axioms.model.profiles import Risks
from axioms.model.setting import Setting, Subset
from axioms.model.tables import Cell, Form
from axioms.reductions.entailed import PROPERTIES, SYMMETRIES
from axioms.reductions.properties import arrow_independence

# Two entries, and the environments whose rows differ.
Swap = tuple[Cell, Cell, Sequence[int]]


def uses_in(question: Question, certificate: Mapping[str, Any]) -> list[Use]:
    """One for each of its instances."""
    setting = question.setting
    profiles = [read_profile(each, setting) for each in certificate["profiles"]]
    named = {str(x): x for x in (SignedAxiom(nonempty_choice, True), *question.signed_axioms)}
    cited = ((named[each["axiom"]], each["at"]) for each in certificate["instances"])
    return [(x, read_values(leading(x)[0], at, profiles, setting, str(x))) for x, at in cited]


def size_of(use: Use, setting: Setting) -> Setting:
    given = zip(leading(use[0])[0], use[1], strict=True)
    return setting.at(next((len(y) for x, y in given if x.sort == "profile"), setting.n))


def entries_read(use: Use, setting: Setting) -> list[Cell]:
    """Each menu and table from which the instance may choose."""
    size, (bound, body) = size_of(use, setting), leading(use[0])
    world = World(size.n, range(size.m), size.collection)

    def read(node: Node, values: Values) -> Iterator[Cell]:
        if node.operator == "choice":
            risks, menu = (world.value(each, values) for each in node.arguments)
            yield from [(menu, risks)] if risks else []
        elif node.chooses:
            cases = world.cases(node, values) if node.operator in BINDERS else [values]
            yield from (x for case in cases for part in node.arguments for x in read(part, case))

    return list(dict.fromkeys(read(body, dict(zip(bound, use[1], strict=True)))))


def without_symmetry(question: Question, certificate: Mapping[str, Any]) -> Mapping[str, Any]:
    declared = certificate.get("shortcuts", {})
    symmetries = {name: x for name, x in declared.items() if PROPERTIES[name] in SYMMETRIES}
    if not symmetries:
        return certificate
    names = {name for sources in symmetries.values() for name in sources}
    sources = [SignedAxiom(each, True) for each in question.axioms if each.name in names]
    listed = [read_profile(each, question.setting) for each in certificate["profiles"]]
    uses, allowed = uses_in(question, certificate), LemmasUsed(question, declared)
    entries = dict.fromkeys(x for each in uses for x in _entries(each, question, listed, allowed))
    swaps = [x for entry in entries if len(entry[0]) > 1 for x in _swaps(entry, allowed)]
    uses += [
        x for swap in swaps for each in sources for x in _uses_at(each, swap, question.setting)
    ]
    tables = dict.fromkeys(risks for _, risks in (*entries, *(each[1] for each in swaps)))
    others = {name: own for name, own in declared.items() if name not in symmetries}
    profiles = list(dict.fromkeys([*listed, *tables]))
    return from_uses(question, Derivation(question, profiles, LemmasUsed(question, others)), uses)


def _entries(use: Use, question: Question, listed: list[Risks], allowed: LemmasUsed) -> list[Cell]:
    """An axiom that asks for some profile reads each one: of a pair, each list of signs."""
    if not leading(use[0])[1].binds_profile:
        return entries_read(use, question.setting)
    setting, found = question.setting, []
    for menu in (each for each in setting.collection if len(each) > 1):
        by_signs = len(menu) == 2 and allowed.on(arrow_independence)
        if not (by_signs or len(menu) in _menu_sizes(use[0], setting)):
            continue
        form = Form.PAIRS if by_signs else Form.VALUES
        rows = {form.seen(row, menu): row for row in setting.rows}.values()
        if len(rows) ** setting.n > MOST_PROFILES:
            raise TooLargeError(f"it needs more profiles than the limit of {MOST_PROFILES:,}")
        found += [(menu, risks) for risks in (*product(rows, repeat=setting.n), *listed)]
    return found


def _menu_sizes(signed: SignedAxiom, setting: Setting) -> set[int]:
    atoms = (x for x in walk(expanded(signed, setting.at(setting.n))) if x.operator == "member")
    return {len(choice_atom(each)[1]) for each in atoms}


def _swaps(entry: Cell, allowed: LemmasUsed) -> Iterator[Swap]:
    """Chains from the entry to the least one of its orbit: one for each renaming that leads there,
    since an entry that a renaming keeps has a choice that the renaming keeps."""
    anonymous, neutral = (allowed.on_menus_of(len(entry[0]), x) for x in (anonymity, neutrality))
    hypotheses = range(len(entry[1][0]))

    # Where only signs matter, entries that have the same are one already.
    by_signs = len(entry[0]) == 2 and allowed.on(arrow_independence)
    form = Form.PAIRS if by_signs else Form.VALUES

    def image(order: Sequence[int]) -> tuple[list[int], Risks]:
        menu, risks = _renamed(entry, order)
        views = form.cell(risks, menu)[1]
        return sorted(menu), tuple(sorted(views)) if anonymous else views

    orders: list[Sequence[int]] = list(permutations(hypotheses)) if neutral else [hypotheses]
    least = min(map(image, orders))
    for order in (each for each in orders if image(each) == least):
        now = entry
        for f, g in _transpositions(hypotheses, order):
            before, now = now, _renamed(now, _swapped(hypotheses, f, g))
            yield before, now, ()
        for i, j in _transpositions(form.cell(now[1], now[0])[1], least[1]):
            before, now = now, (now[0], _swapped(now[1], i, j))
            yield before, now, (i, j)


def _renamed(entry: Cell, order: Sequence[int]) -> Cell:
    menu, risks = entry
    return frozenset(map(order.index, menu)), tuple(tuple(x[h] for h in order) for x in risks)


def _swapped(items: Sequence[Any], first: int, second: int) -> tuple[Any, ...]:
    swap = {first: second, second: first}
    return tuple(items[swap.get(place, place)] for place in range(len(items)))


def _transpositions(start: Sequence[Any], end: Sequence[Any]) -> Iterator[tuple[int, int]]:
    for place, wanted in enumerate(end):
        if start[place] != wanted:
            other = next(k for k in range(place, len(end)) if wanted == start[k] != end[k])
            start = _swapped(start, place, other)
            yield place, other


def _uses_at(signed: SignedAxiom, swap: Swap, setting: Setting) -> Iterator[Use]:
    """Those of the axiom's instances that could say that the swap changes nothing."""
    (before, after, moved), everyone = swap, range(len(swap[0][1]))
    menus: list[Subset] = list(dict.fromkeys([before[0], after[0]]))
    values: dict[str, Sequence[Any]] = {
        "profile": [before[1], after[1]],
        "environment": moved or everyone[:1],
        "coalition": [frozenset(moved), frozenset(everyone)],
        "hypothesis": range(setting.m),
        "menu": menus,
        "hypotheses": menus,
    }
    bound = leading(signed)[0]
    yield from ((signed, x) for x in product(*(values.get(each.sort, ()) for each in bound)))
