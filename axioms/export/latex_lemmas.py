"""A lemma as a paper sets it: its premises in a sentence, and its conclusion displayed."""

from collections.abc import Sequence

from axioms.display import in_words
from axioms.export.latex_formulas import Latex, boxed
from axioms.language.lemma import LemmaStatement, premises_and_conclusion
from axioms.language.notation import Phrase
from axioms.language.operators import BINDERS
from axioms.language.tree import Node, bind, substitute, unbind, variable
from axioms.language.words import names_apart

_TALL = (r"\frac", r"\sum", r"\prod", r"\begin{array}")
_FENCES = {"absolute": ("|", "|"), "floor": (r"\lfloor ", r"\rfloor")}
_FENCES["ceil"] = r"\lceil ", r"\rceil"
# No line can break within a fraction or a tall bracket. This much LaTeX is about half a line.
MOST_UNBROKEN = 240


class Tall(Latex):
    """With fractions, cases and brackets that take the height that they need."""

    def __call__(self, node: Node, tightness: int = 0) -> str:
        if node.sort == "formula":
            return super().__call__(node, tightness)
        written, own = self.phrase(node)
        return _fenced("(", written, ")") if own < tightness else written

    def _from_table(self, name: str, arguments: Sequence[Node]) -> Phrase:
        if name in _FENCES:
            return _fenced(_FENCES[name][0], self(arguments[0]), _FENCES[name][1]), 7
        if name not in ("divide", "where") or arguments[1].sort == "formula":
            return super()._from_table(name, arguments)
        *_, first, second = (boxed(self(each)) for each in arguments)
        if max(len(first), len(second)) > MOST_UNBROKEN:
            return super()._from_table(name, arguments)
        if name == "divide":
            return rf"\frac{{{first}}}{{{second}}}", 6
        condition = rf"\mbox{{if {self.statement(arguments[0])}}}"
        rows = rf"{first} & {condition}\\ {{}}{second} & \mbox{{otherwise}}"
        return rf"\left\{{\begin{{array}}{{ll}}{rows}\end{{array}}\right\}}", 7


def _fenced(opening: str, inside: str, closing: str) -> str:
    if len(inside) > MOST_UNBROKEN or not any(each in inside for each in _TALL):
        return opening + inside + closing
    return rf"\left{opening}{boxed(inside)}\right{closing}"


def _with_indices_apart(node: Node, enclosing: tuple[str, ...] = ()) -> Node:
    """A sum within a sum gets another letter, even where no confusion could arise."""
    if node.operator not in BINDERS:
        return node.with_arguments(_with_indices_apart(x, enclosing) for x in node.arguments)
    bound, body = node.arguments
    letters = [bound.value.name, *"jkl"]
    name = next((each for each in letters if each not in enclosing), letters[0])
    index = variable(name, bound.sort)
    inside = _with_indices_apart(substitute(body, {bound: index}), (*enclosing, name))
    return node.with_arguments([index, inside])


def statement_of(lemma: LemmaStatement) -> str:
    renamed = [lemma.renamed[each] for each in lemma.variables]
    taken = tuple(each.value.name for each in renamed)
    said = _with_indices_apart(substitute(lemma.said, lemma.renamed), taken)
    shown, body = unbind("forall", names_apart(bind("forall", renamed, said)), len(renamed))
    names = dict(zip((*lemma.sizes.values(), *lemma.parameters), map(Latex(), shown), strict=True))
    sizes = {index_set: names[each] for index_set, each in lemma.sizes.items()}
    groups: dict[str, list[str]] = {}
    for each in names:
        groups.setdefault(_kind(lemma, each, sizes), []).append(names[each])
    introduced = [kind.replace("@", r",\allowbreak ".join(x)) for kind, x in groups.items()]
    premises, conclusion = premises_and_conclusion(body)
    given = in_words([Latex().statement(each, 3) for each in premises])
    opening = [f"for all {in_words(introduced)}"] * bool(introduced)
    words = ", ".join(opening + [f"if {given}, then"] * bool(premises))
    displayed = rf"\everymath{{\displaystyle}}{Tall().statement(conclusion)}."
    return f"{words[:1].upper()}{words[1:]}\n\\begin{{center}}\n{displayed}\n\\end{{center}}"


def _kind(lemma: LemmaStatement, parameter: Node, sizes: dict[str, str]) -> str:
    """What it ranges over, with @ for its name."""
    shape = r" \times ".join(sizes[each] for each in lemma.shapes.get(parameter, ()))
    if parameter in lemma.distributions:
        return rf"distributions~$@$ on $\{{1, \dots, {shape}\}}$"
    if shape:
        return rf"$@ \in \mathbf{{R}}^{{{shape}}}$"
    if parameter.sort in sizes:
        return rf"$@ \in \{{1, \dots, {sizes[parameter.sort]}\}}$"
    if parameter in lemma.sizes.values():
        return r"integers~$@ \geq 1$"
    by_sort = {"real": "reals~$@$", "integer": "integers~$@$", "natural": r"integers~$@ \geq 0$"}
    return by_sort.get(parameter.sort, "sequences~$@$ of reals, from index 0")
