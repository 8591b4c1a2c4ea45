"""The lemmas that say what a term or an atom means. Each comes into play with its subject."""

from collections.abc import Iterator, Sequence

from axioms.export.lean import recursions
from axioms.export.lean.folds import of_fold
from axioms.export.lean.lowering import (
    CAST,
    Lowering,
    equal,
    kind,
    nested,
    number,
    placeholder,
    pushed,
)
from axioms.export.lean.printing import Printer
from axioms.export.lean.propositional import Ground, Proved, every_value
from axioms.export.lean.unfolding import closed_truth
from axioms.grounding.expand import expand
from axioms.language.operators import COMPARISONS, FOLDS
from axioms.language.tree import (
    FALSE,
    MEMBERS,
    Node,
    bind,
    denied,
    formula,
    rewrite,
    substitute,
    walk,
)
from axioms.language.words import words

WHOLE_ARITHMETIC = ("constant", "add", "subtract", "multiply", "where")


def of_atom(atom: Node) -> Iterator[Proved]:
    if atom.operator == "offered" and atom.arguments[0].operator == "set":
        members = atom.arguments[0].arguments
        if 1 <= len(members) <= 3:
            yield Proved((), atom, lambda show: _small_menu(members, show))
    if atom.operator not in ("member", "equal", "less", "at_most"):
        return
    x, y = atom.arguments
    if y.operator == "choice" and atom.operator == "member":
        within = formula("member", x, y.arguments[1])
        parts = (*y.arguments, x)
        yield Proved((atom,), within, lambda show: f"within_menu {' '.join(map(show, parts))}")
    elif atom.operator == "equal":
        yield from _of_equation(atom, x, y)
    elif atom.operator == "less":
        yield from _whole_gap(atom, x, y, "whole_gap")
    elif atom.operator == "at_most":
        yield from _whole_gap(denied(atom), y, x, "whole_gap'")


def as_written_out(atom: Node, ground: Ground) -> Iterator[Proved]:
    """Writing a formula out settles each "if x ≤ x" in it. Left to find that for each comparison
    of counts, a proof goes through their cases."""
    setting, aside = ground.lower.setting, ground.aside
    if not (setting and aside and atom.operator in COMPARISONS):
        return
    tests = (each.arguments[0] for each in walk(atom) if each.operator == "where")
    if not any(x.operator in COMPARISONS and x.arguments[0] is x.arguments[1] for x in tests):
        return
    found = (x for x in walk(atom) if x.operator in ("risk", "apply") and x.sort == "real")
    risks = {each: placeholder("x", place, "real") for place, each in enumerate(found)}
    general = rewrite(atom, risks.get)
    if risks and set(general.free) <= set(risks.values()):
        same = formula("iff", general, ground.lower(expand(general, setting)))
        closed = bind("forall", list(risks.values()), same)
        stated = substitute(same, {x: risk for risk, x in risks.items()})
        yield Proved((), stated, lambda show: " ".join([aside(closed), *map(show, risks)]))


def _small_menu(members: Sequence[Node], show: Printer) -> str:
    show.names.used.add("small_menus")
    three, part = [*members, *members, *members][:3], (".1", ".2.1", ".2.2")[len(members) - 1]
    return f"(small_menus {' '.join(map(show, three))}){part}"


def _of_equation(atom: Node, x: Node, y: Node) -> Iterator[Proved]:
    if x is y:
        yield Proved((), atom, "rfl")
    elif x.sort == "real":
        orders = formula("less", x, y), formula("less", y, x)
        yield Proved(tuple(map(denied, orders)), atom, "trichotomy")
    elif x.sort in MEMBERS:
        both = formula("and", formula("subset", x, y), formula("subset", y, x))
        yield Proved((), formula("iff", atom, both), "set_equal")
    elif x.sort == "profile":
        cell = placeholder("i", 0, "environment"), placeholder("h", 0, "hypothesis")
        risks = equal(*(Node("risk", "real", [each, *cell]) for each in (x, y)))
        yield Proved((), formula("iff", atom, bind("forall", cell, risks)), "profile_equal")
    elif x.operator == y.operator == "constant" and None not in (x.value, y.value):
        yield Proved((atom,), FALSE, "nofun")


def _whole_gap(premise: Node, low: Node, high: Node, rule: str) -> Iterator[Proved]:
    if _is_whole(low) and _is_whole(high) and premise.free:
        gap = formula("at_most", Node("add", "real", [low, number(1)]), high)

        def proof(show: Printer) -> str:
            return f"{rule} {_whole(low, show)} {_whole(high, show)}"

        yield Proved((premise,), gap, proof)


def _is_whole(term: Node) -> bool:
    parts = (each for each in term.arguments if each.sort != "formula")
    return term.value is CAST or (term.operator in WHOLE_ARITHMETIC and all(map(_is_whole, parts)))


def _whole(term: Node, show: Printer) -> str:
    """A proof that the cast of some integer equals this real term."""
    show.names.used.add("Int")
    if term.value is CAST:
        return f"(cast_congr (Eq.refl {show.typed(term.arguments[0])}))"
    if term.operator == "constant":
        size = f"(cast_number (nat_lit {abs(term.value)}))"
        return f"(cast_negative {size})" if term.value < 0 else size
    parts = (show(x) if x.sort == "formula" else _whole(x, show) for x in term.arguments)
    return f"(cast_{term.operator} {' '.join(parts)})"


def of_term(term: Node, ground: Ground) -> Iterator[Proved]:
    name, arguments, lower = term.operator, term.arguments, ground.lower
    values = () if term.sort in MEMBERS and name != "variable" else ground.values(term.sort)
    if values and term not in values:
        yield _one_of(term, values)
    if kind(term.sort) == "integer" and name in WHOLE_ARITHMETIC:
        yield Proved((), equal(term, pushed(term)), lambda show: _whole(pushed(term), show))
    elif name == "where":
        test, then, otherwise = arguments
        yield Proved((test,), equal(term, then), "fun h_0 => if_pos h_0")
        yield Proved((denied(test),), equal(term, otherwise), "fun h_0 => if_neg h_0")
    elif name == "divide":
        top, bottom = arguments
        restored = equal(Node("multiply", "real", [term, bottom]), top)
        yield Proved((denied(equal(bottom, number(0))),), restored, "quotient")
    elif name == "risk" and (value := _risk(*arguments, lower=lower)):
        yield Proved((), equal(term, value), "rfl")
    elif (
        name == "set" and (plain := tuple(sorted(dict.fromkeys(arguments), key=words))) != arguments
    ):
        ways = f"⟨{_among(arguments, plain)}, {_among(plain, arguments)}⟩"
        yield Proved((), equal(term, term.with_arguments(plain)), f"set_equal.2 {ways}")
    elif name in ("whole", "union", "difference") and not (term.free or term.chooses):
        # At a fixed size it is one of the listed sets. Asking brings in the lemma that says so.
        setting, everyone = lower.setting, ground.values(MEMBERS[term.sort])
        inside = [
            x for x in everyone if setting and closed_truth(formula("member", x, term), setting)
        ]
        same = equal(term, Node("set", term.sort, inside))
        yield from [Proved((same,), same, "id")] if everyone else []
    elif name in FOLDS:
        yield from of_fold(term)
    elif name == "power":
        yield from recursions.of_power(term)
    elif name == "apply" and term.value.start:
        yield from recursions.of_sequence(term, lower)


def _one_of(term: Node, values: Sequence[Node]) -> Proved:
    x = placeholder("x", 0, term.sort)
    cases = nested("or", [equal(x, each) for each in values])
    proofs = " ".join(injection(place, len(values), "rfl") for place in range(len(values)))

    def proof(show: Printer) -> str:
        return f"{every_value(term.sort, show)} {show.function([x], cases)} {proofs} {show(term)}"

    return Proved((), substitute(cases, {x: term}), proof)


def injection(place: int, size: int, proof: str) -> str:
    """A proof of an "or" of this size, from that of one of its parts."""
    return "(Or.inr " * place + (f"(Or.inl {proof})" if place < size - 1 else proof) + ")" * place


def _among(members: Sequence[Node], others: Sequence[Node]) -> str:
    *earlier, proof = (injection(others.index(each), len(others), "h_0") for each in members)
    for each in reversed(earlier):
        proof = f"Or.elim h_0 (fun h_0 => {each}) fun h_0 => {proof}"
    return f"fun _ h_0 => {proof}"


def _risk(r: Node, i: Node, h: Node, *, lower: Lowering) -> Node | None:
    if r.operator == "apply" and r.value.body:
        values = dict(zip(r.value.parameters, [i, h, *r.arguments], strict=True))
        return substitute(lower(r.value.body), values)
    return None
