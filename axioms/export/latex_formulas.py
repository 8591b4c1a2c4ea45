"""A formula as a sentence in LaTeX: its logic in words, and its terms in mathematics."""

import re
from collections.abc import Sequence
from typing import ClassVar, get_args

from axioms.display import in_words
from axioms.export.latex_text import GREEK, SYMBOLS, text
from axioms.language.notation import Infix, Notation, Pattern, Phrase, bracketed
from axioms.language.operators import FOLDS, Connective
from axioms.language.symbols import ENTRIES
from axioms.language.tree import Node
from axioms.language.words import Words, names_apart, shown_arguments, simplified, unbind_unranged

# What binds at least so tightly is set as mathematics.
MATHEMATICS = 3
# The arguments that stand in braces.
_SCRIPTS = {("power", 1), ("raised", 1), ("risk", 1), ("choice", 0), ("sqrt", 0)}
_SCRIPTS |= {(each.name, place) for each in ENTRIES for place in (1, 2)}
_SCRIPTS |= {(f"{each} between", place) for each in FOLDS for place in range(3)}
_SCRIPTS |= {(each, 0) for each in FOLDS}
_PLURALS = {"hypothesis": "hypotheses", "hypotheses": "sets of hypotheses", "matrix": "matrices"}


class Latex(Notation):
    table: ClassVar = {
        **{name: form for name, form in Words.table.items() if name != "count"},
        "not": Pattern("not ({})", 2),
        "offered": Pattern("${}$ is a menu", 2),
        "not equal": Infix(r" \neq ", 3),
        "at_most": Infix(r" \leq ", 3),
        "member": Infix(r" \in ", 3),
        "not member": Infix(r" \notin ", 3),
        "subset": Infix(r" \subseteq ", 3),
        "only": Pattern("{}|_{}", 7),
        "without": Pattern("{}_{{-{}}}", 7, (0, 5)),
        "negative": Pattern("-{}", 4, (5,)),
        "subtract": Infix(" - ", 4, "left"),
        "union": Infix(r" \cup ", 4),
        "difference": Infix(r" \setminus ", 4),
        "multiply": Infix(r" \cdot ", 5, "left"),
        "divide": Infix(" / ", 5),
        "power": Pattern("{}^{}", 6, (7, 0)),
        "where": Pattern("({1}$ if {0}, else ${2})", 7),
        "raised": Pattern("{}^{}", 6, (7, 0)),
        "exp": Pattern(r"\exp{}", 7, (8,)),
        "log": Pattern(r"\log{}", 7, (8,)),
        "sqrt": Pattern(r"\sqrt{}", 6),
        "floor": Pattern(r"\lfloor {}\rfloor", 7),
        "ceil": Pattern(r"\lceil {}\rceil", 7),
        "greater": Pattern(r"\max\{{{}, {}\}}", 7),
        "lesser": Pattern(r"\min\{{{}, {}\}}", 7),
        "vector entry": Pattern("{}_{}", 7),
        "sequence entry": Pattern("{}_{}", 7),
        "matrix entry": Pattern("{}_{{{},{}}}", 7),
        "forall between": Pattern("for all ${}$ from ${}$ to ${}$: {}", 0),
        "exists between": Pattern("for some ${}$ from ${}$ to ${}$: {}", 0),
        "sum": Pattern(r"\sum_{} {}", 4, (0, 5)),
        "product": Pattern(r"\prod_{} {}", 4, (0, 5)),
        "minimum": Pattern(r"\min_{} {}", 4, (0, 5)),
        "maximum": Pattern(r"\max_{} {}", 4, (0, 5)),
        "sum between": Pattern(r"\sum_{{{}={}}}^{} {}", 4, (0, 0, 0, 5)),
        "product between": Pattern(r"\prod_{{{}={}}}^{} {}", 4, (0, 0, 0, 5)),
        "minimum between": Pattern(r"\min_{{{1} \leq {0} \leq {2}}} {3}", 4, (0, 0, 0, 5)),
        "maximum between": Pattern(r"\max_{{{1} \leq {0} \leq {2}}} {3}", 4, (0, 0, 0, 5)),
    }

    def __call__(self, node: Node, tightness: int = 0) -> str:
        """Inside mathematics."""
        written, own = self.phrase(node)
        return bracketed((f"{{}}${written}${{}}" if own < MATHEMATICS else written, own), tightness)

    def statement(self, node: Node, tightness: int = 0) -> str:
        """Inside text."""
        written, own = self.phrase(node)
        return bracketed((written if own < MATHEMATICS else f"${written}$", own), tightness)

    def argument(self, name: str, arguments: Sequence[Node], place: int, tightness: int) -> str:
        node = arguments[place]
        is_ranged_statement = name in ("forall between", "exists between") and place == 3
        if name in get_args(Connective) or (name, place) == ("where", 0) or is_ranged_statement:
            return self.statement(node, tightness)
        written = self(node, tightness)
        if (name, place) in _SCRIPTS:
            return "{" + boxed(written, r"\scriptsize") + "}"
        is_a_made_profile = (name, place) == ("risk", 0) and node.operator != "variable"
        return f"[{written}]" if is_a_made_profile else written

    def quantified(self, node: Node) -> str:
        (bound, body), universal = unbind_unranged(node), node.operator == "forall"
        opening = "for all" if universal else "for some"
        return f"{opening} {_introduced(bound, universal)}: {self.statement(body)}"

    def atom(self, node: Node) -> Phrase:
        if node.operator == "constant" and node.sort == "formula":
            return str(node.value).lower(), 2
        if node.operator == "constant":
            return str(node.value), 7 if str(node.value).isdigit() else 4
        if node.operator == "whole":
            return rf"\mbox{{{Words()(node)}}}", 7
        if node.operator == "set":
            return f"\\{{{_listed(node.arguments)}\\}}" if node.arguments else r"\emptyset", 7
        arguments = _listed(shown_arguments(node))
        return _name(node.value.name) + (f"({arguments})" if arguments else ""), 7


def sentence(node: Node) -> str:
    """It can be broken across lines anywhere, so no formula is too long for a page."""
    said = Latex().statement(names_apart(simplified(node)))
    return said[0].upper() + said[1:] + "."


def boxed(written: str, size: str = "") -> str:
    """Words cannot leave the mathematics inside braces, so there they are boxed."""
    return f"\\mbox{{{size}${written}$}}" if "$" in written else written


def _listed(nodes: Sequence[Node]) -> str:
    return r",\allowbreak ".join(map(Latex(), nodes))


def _name(name: str) -> str:
    """A letter is a letter of mathematics, with its digits below it, and so is a Greek one that
    is spelled out. Any other name is text."""
    if not (parts := re.fullmatch(rf"(\w|{'|'.join(GREEK.values())})([0-9]*)(′*)", name)):
        return f"\\mbox{{\\textit{{{text(name.replace('′', chr(39)))}}}}}"
    letter, digits, primes = parts.groups()
    if letter.isascii() and letter.isalpha():
        written = f"\\{letter}" if letter[1:] else letter
    else:
        written = SYMBOLS.get(letter) or f"\\mbox{{\\textit{{{text(letter)}}}}}"
    return f"{{{written}{f'_{{{digits}}}' if digits else ''}{chr(39) * len(primes)}}}"


def _introduced(variables: tuple[Node, ...], plural: bool) -> str:
    """Such as "profiles r, s and menus H"."""
    names: dict[str, list[Node]] = {}
    for each in variables:
        names.setdefault(each.sort, []).append(each)
    groups = []
    for sort, group in names.items():
        one = "set of hypotheses" if sort == "hypotheses" else sort.removesuffix(" element")
        word = _PLURALS.get(sort, f"{one}s") if plural or len(group) > 1 else one
        groups.append(f"{text(word)}~${_listed(tuple(group))}$")
    return in_words(groups)
