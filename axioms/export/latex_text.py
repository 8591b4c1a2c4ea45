"""Text and tables in LaTeX. They need no package, and whatever a user wrote stays text."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from axioms.display import Grid

# A `tabular` cannot be broken across pages or lines, so a larger table is cut into several.
MOST_ROWS, MOST_CHARACTERS = 30, 72
GREEK = dict(
    zip(
        "αβγδεϵζηθικλμµνξπρστυφϕχψωΓΔΘΛΞΠΣΦΨΩ",
        """alpha beta gamma delta varepsilon epsilon zeta eta theta iota kappa lambda mu mu nu xi pi
        rho sigma tau upsilon varphi phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi
        Omega""".split(),  # noqa: SIM905
        strict=True,
    )
)
SYMBOLS = {
    **{letter: f"\\{name}" for letter, name in GREEK.items()},
    **{"<": "<", ">": ">", "|": "|", "−": "-", "±": r"\pm", "×": r"\times", "·": r"\cdot"},
    **{"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx", "∼": r"\sim", "∞": r"\infty"},
    **{"∈": r"\in", "∉": r"\notin", "⊆": r"\subseteq", "∪": r"\cup", "∖": r"\setminus"},
    **{"≻": r"\succ", "≿": r"\succeq", "→": r"\to", "↑": r"\uparrow", "↓": r"\downarrow"},
    **{"⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil", "√": r"\surd"},
    **{"′": "{}'", "∀": r"\forall", "∃": r"\exists", "¬": r"\neg", "∩": r"\cap"},
    **{"²": "^2", "³": "^3", "°": r"^\circ", "†": r"\dagger", "‡": r"\ddagger", "∅": r"\emptyset"},
}
_REPLACED = {
    **{each: f"\\{each}" for each in "#$%&_{}"},
    # After the end of a table's row, a bare [ or * would be read as an option.
    **{each: f"{{{each}}}" for each in "[]*"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{'"': r"\texttt{\char34}", "`": "{`}", "‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}"},
    **{"–": "{--}", "—": "{---}", "…": r"\dots{}", "§": r"\S{}", "ß": r"\ss{}", "ı": r"\i{}"},
    **{"ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}"},
    **{"æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}"},
    **{sign: f"\\ensuremath{{{command}}}" for sign, command in SYMBOLS.items()},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)


def text(plain: str) -> str:
    """LaTeX that prints these characters, on one line."""
    characters = unicodedata.normalize("NFC", " ".join(plain.split()))
    # TeX would join two hyphens into a dash, and two quotes or commas into one sign.
    pieces = re.split(r"(?<=-)(?=-)|(?<=')(?=')|(?<=,)(?=,)", characters)
    return "{}".join("".join(map(_character, piece)) for piece in pieces)


def _character(character: str) -> str:
    if character in _REPLACED:
        return _REPLACED[character]
    if " " <= character <= "~":
        return character
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{letter}}}"
    number = f"{{[}}U+{ord(character):04X}{{]}}"
    if not character.isprintable():
        return number
    # pdfLaTeX stops at a character that it has no font for. XeLaTeX and LuaLaTeX take any.
    return f"\\ifdefined\\Umathcode {character}\\else{number}\\fi{{}}"


def table(rows: Grid, alignment: str = "", cell: Callable[[str], str] = text) -> str:
    """A `tabular` whose first row is its header. `alignment` has l, c or r for each column."""
    header, *body = (" & ".join(map(cell, row)) + r" \\" for row in rows)
    columns = alignment or "l" * len(rows[0])
    lines = [r"\hline", header, r"\hline", *body, r"\hline"]
    return "\n".join([f"\\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}"])


def tables(grid: Grid, cell: Callable[[str], str] = text) -> Iterator[str]:
    """Centred, and cut to the size of a page."""
    widths = [
        3 + max(len(x) for each in own for x in each.split("\n")) for own in zip(*grid, strict=True)
    ]
    groups: list[list[int]] = [[0]]
    for column in range(1, len(widths)):
        if len(groups[-1]) > 1 and sum(widths[k] for k in (*groups[-1], column)) > MOST_CHARACTERS:
            groups.append([0])
        groups[-1].append(column)
    for columns in groups:
        # Columns of long sentences share the line, and are broken within it.
        fits, room = sum(widths[k] for k in columns) <= MOST_CHARACTERS, 0.85 / len(columns)
        alignment = ("l" if fits else f"p{{{room:.2f}\\linewidth}}") * len(columns)
        for start in range(1, max(len(grid), 2), MOST_ROWS):
            rows = [grid[0], *grid[start : start + MOST_ROWS]]
            piece = table([[row[k] for k in columns] for row in rows], alignment, cell)
            yield f"\\begin{{center}}\\small\n{piece}\n\\end{{center}}"
