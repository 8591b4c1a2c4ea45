"""The argument of `--explain` in LaTeX, with its formulas in math mode."""

import re
from collections.abc import Iterator

from axioms.engine.explanation.argument import CLOSES, OPENS, Argument, formula, unmarked
from axioms.export.latex_text import SYMBOLS, tables, text

_MATH = {**SYMBOLS, "{": r"\{", "}": r"\}", "≁": r"\not\sim", **{x: x for x in " +-*/=(),.:"}}
# A letter with its index, a word, a number, or any other character.
_TOKEN = re.compile(r"([A-Za-z])(?:_?(\d+)|_([a-z])\b)?(?![A-Za-z_])|([A-Za-z_]+)|(\d+)|(.)")


def paragraphs(argument: Argument) -> Iterator[str]:
    yield f"\\smallskip\\noindent\\textbf{{Proof.}} {' '.join(map(sentence, argument.legend))}"
    if argument.profiles:
        header, *rows = argument.table
        yield from tables([list(map(_stacked, header)), *rows], _cell)
    for depth, heading, said in argument.paragraphs():
        layout = f"{{\\small\\leftskip={depth}em\\noindent "
        title = f"\\textit{{{text(heading)}}} " * bool(heading)
        yield "\\smallskip" * bool(heading) + f"{layout}{title}{sentence(said)}\\par}}"


def sentence(marked: str) -> str:
    """Whatever is not marked as a formula stays text."""
    pieces = re.split(f"{OPENS}(.*?){CLOSES}", marked)
    return "".join(
        f"${_TOKEN.sub(_token, each)}$" if place % 2 else text(f"x{each}x")[1:-1]
        for place, each in enumerate(pieces)
    )


def _token(found: re.Match[str]) -> str:
    letter, number, index, word, digits, other = found.groups()
    if letter:
        return letter + f"_{{{number or index}}}" * bool(number or index)
    if word:
        return f"\\mbox{{ {text(word)} }}"
    if other in _MATH:
        return _MATH[other] + " " * _MATH[other][-1].isalpha()
    return digits or f"\\mbox{{{text(other)}}}"


def _stacked(heading: str) -> str:
    """A ranking at the head of a column runs downwards, as papers have it."""
    if not heading.startswith(OPENS):
        return heading
    first, *rest = unmarked(heading).split(" ≻ ")
    return "\n".join(map(formula, [first, *(f"≻ {each}" for each in rest)]))


def _cell(marked: str) -> str:
    lines = list(map(sentence, marked.split("\n")))
    return "\\shortstack[r]{" + r"\\".join(lines) + "}" if lines[1:] else lines[0]
