"""The tabular environments of a LaTeX file, by pylatexenc."""

import re
from itertools import product
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec  # type: ignore[import-untyped]

from axioms.scores.labels import without_markup
from axioms.scores.sheet import MOST_SPAN, Sheet, require_within
from axioms.scores.tex_source import GROUP, Reader

_ARGUMENT = rf"\s*(?:\[\w\]\s*)?({GROUP})"
_START = rf"\\begin\{{(tabular([*xy])?|longtable)\}}(?(2){_ARGUMENT}){_ARGUMENT}"
# Macros by their arguments. Those before the bar show their last one, and the others nothing.
_MACROS = {
    "{{{": "multicolumn resizebox | specialrule",
    "[{[{[{": "multirow |",
    "[{{": "textcolor colorbox rotatebox scalebox raisebox parbox href | rule fontsize setlength",
    "[{": "makecell shortstack thead textbf textsf textsl texttt textnormal textup mathbf mathsf "
    "bm boldsymbol pmb mbox uline ul hl num smash rlap llap | fontseries color cellcolor rowcolor "
    "cline cdashline cmidrule hhline Xhline noalign footnote tnote label caption ding "
    "arrayrulecolor",
    "*[[{": "| cite citep citet phantom hphantom hspace vspace includegraphics",
    "[": "| toprule midrule bottomrule addlinespace footnotemark",
    "": "| bf it em sc tt rm bfseries itshape boldmath tiny scriptsize footnotesize small "
    "normalsize large scriptstyle scriptscriptstyle selectfont centering hline hdashline newline "
    "xspace endhead endfirsthead endfoot endlastfoot",
}
_PARSING = latexwalker.get_default_latex_context_db()
_SPECS = [macrospec.MacroSpec(x, given) for given, names in _MACROS.items() for x in names.split()]
_PARSING.add_context_category("tables", macros=_SPECS, prepend=True)
_SHOWS = {x: x in y.split("|")[0].split() for y in _MACROS.values() for x in y.split()}


class _Text(latex2text.LatexNodes2Text):  # type: ignore[misc]
    def macro_node_to_text(self, node: Any) -> Any:
        if (name := node.macroname) == "ding":  # a tick, a cross or another symbol
            return "✗" if self.shown(node.nodeargd.argnlist) in ("53", "54", "55", "56") else "✓"
        if name in _SHOWS:
            text = self.nodelist_to_text(node.nodeargd.argnlist[-1:]) if _SHOWS[name] else " "
        elif self.latex_context.get_macro_spec(name):
            text = super().macro_node_to_text(node)
        else:  # it stays in the text, so that its cell is no score
            return {"textsuperscript": "^", "textsubscript": "_"}.get(name, f"\\{name} ")
        return f"\0{text}\0" if name.isalpha() or name == "\\" else text

    def shown(self, nodes: list[Any]) -> str:
        text = " ".join(without_markup(self.nodelist_to_text(nodes)).split())
        if re.search(r"\\[a-zA-Z]+.*\d", text):  # its arguments may have run together
            return " ".join("".join(each.latex_verbatim() for each in nodes if each).split())
        return re.sub(r"^(-?\d+\.\d+) / (\d\.\d+)$", r"\1(\2)", text)  # a spread, in smaller type


_shown = _Text(strict_latex_spaces=True).shown


def sheets(source: str, macros: str) -> list[Sheet]:
    reader = Reader()
    preamble, text = reader.read(macros), reader.read(source)
    column_types = dict(re.findall(rf"\\newcolumntype\{{(\w)\}}({GROUP})", preamble + text))
    text = re.sub(r"(\\cmidrule(?:\[\w*\])?) ?\(\w*(?:\{.*?\}\w*)?\)", r"\1", text)
    walker = latexwalker.LatexWalker(text, _PARSING, tolerant_parsing=False)
    found, end = [], 0
    for match in re.finditer(_START, text, re.DOTALL):
        if match.start() >= end:  # one inside another only lays out a cell
            sheet = Sheet(f"line {walker.pos_to_lineno_colno(match.start())[0]}", states_spans=True)
            found.append(sheet)
            try:
                nodes, start, length = walker.get_latex_nodes(match.end(), None, match[1])
                end = start + length
                _add_rows(sheet, nodes, walker)
                _lay_out(sheet.with_spans_filled(), match[4][1:-1], column_types)
            except Exception as error:  # a macro that lacks its arguments may raise anything
                cause = str(error).splitlines()[0]
                sheet.fault = f"broken LaTeX from {sheet.place}: {cause}. Mend it, or give a CSV"
            if unread := re.search(
                r"\\(if(?!f\b)|input|include\b)[a-zA-Z]*", text[match.end() : end]
            ):
                cause = f"depends on {unread[0]}, which is not followed: write its rows out"
                sheet.fault = f"the table at {sheet.place} {cause}"
    return found


def _add_rows(sheet: Sheet, nodes: list[Any], walker: Any) -> None:
    row, cell = list[str](), []
    for node in nodes:
        ends_cell = getattr(node, "specials_chars", None) == "&"
        if not ends_cell and getattr(node, "macroname", None) not in ("\\", "tabularnewline"):
            cell.append(node)
            if node is not nodes[-1]:
                continue
        source = "".join(each.latex_verbatim() for each in cell)
        stated = (rf"\\multi{x}\s*(?:\[\w\]\s*)?\{{\s*(-?[1-9]\d*)" for x in ("row", "column"))
        down, across = (int(x[1]) if (x := re.search(each, source)) else 1 for each in stated)
        require_within(max(len(row) + across, abs(down)), MOST_SPAN, "columns of LaTeX")
        sheet.spans += [(len(sheet.lines), len(row), down, across)] * (down * across != 1)
        row += [_shown(cell), *[""] * (across - 1)]
        cell = []
        if not ends_cell:
            sheet.lines.append((f"line {walker.pos_to_lineno_colno(node.pos)[0]}", row))
            row = []


def _lay_out(sheet: Sheet, layout: str, column_types: dict[str, str]) -> None:
    """With `r@{.}l`, the two cells `80 & 9` are printed as one, 80.9. A column that is set in a box
    of its own is not printed at all."""

    def written_out(each: re.Match[str]) -> str:
        if each[1]:
            return each[2][1:-1] * min(int(each[1]), MOST_SPAN)
        return column_types[each[0]][1:-1] if each[0] in column_types else each[0]

    for _ in range(2):  # a repeated column may be of the author's own type
        layout = re.sub(
            rf"\*\s*\{{?(\d+)\}}?\s*({GROUP})|{GROUP}|\[[^]]*\]|\w", written_out, layout
        )
    column, glues = 0, dict[int, str]()
    for glue, letter in re.findall(rf"[@!>]\s*({GROUP})|{GROUP}|\[[^]]*\]|([a-zA-Z])", layout):
        column += bool(letter)
        if re.search("setbox|lrbox", glue):
            sheet.hidden_columns.add(column - len(glues))
        elif column and (sign := re.fullmatch(r"(?:[{}$ ]|\\[,;])*([.,/]|\\pm)[\\{}$,; ]*", glue)):
            glues[column] = sign[1].replace("\\pm", "±")
    spanned = {
        (line, column)
        for top, left, down, across in sheet.spans
        for line, column in product(range(top, top + max(down, 1)), range(left + 1, left + across))
    }
    for line, (_, row) in enumerate(sheet.lines):
        for right in (x for x in sorted(glues, reverse=True) if x < len(row)):
            if (text := row.pop(right)) and (line, right) not in spanned:
                row[right - 1] += glues[right] + text
