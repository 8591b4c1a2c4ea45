"""LaTeX source as TeX would see it: with no comment, and with the author's macros expanded.

Lines keep their numbers.
"""

import re
from itertools import count

from axioms.tables.sheet import require_within

MOST_LATEX, MOST_NESTING = 500_000, 20
# Braces, nested up to six deep.
GROUP = r"\{(?:\\.|[^{}\\]|" * 6 + r"(?!)" + r")*+\}" * 6
_UNREAD = r"\\[\\%]|(%[^\n]*|\\begin\{comment\}.*?\\end\{comment\}|\\end\{document\}.*)"
_DEFINITION = (
    r"\\(?:(?:new|renew|provide|DeclareRobust)command\*?|def)\s*\{?\\([a-zA-Z]++)\}?\s*"
    rf"(?:\[(\d)\]\s*(?:\[([^]]*)\])?|((?:#\d)*))\s*({GROUP})"
)


def as_typeset(source: str, preamble: str = "") -> str:
    require_within(len(source) + len(preamble), MOST_LATEX, "characters of LaTeX")
    source, preamble = map(_without_comments, (source, preamble))
    macros = {}
    for name, number, default, listed, body in (
        each.groups() for each in re.finditer(_DEFINITION, preamble + source, re.DOTALL)
    ):
        optional = r"\s*(?:\[([^]]*)\])?" * (default is not None)
        needed = int(number or listed.count("#")) - bool(optional)
        arguments = optional + rf"\s*({GROUP}|\\[a-zA-Z]+|[^\s&{{}}\\])" * needed
        # TeX skips the spaces after a name, and empty braces keep two names from running together.
        body = re.sub(r"\\[a-zA-Z]+$", r"\g<0>{}", body[1:-1].replace("\n", " "))
        macros[name] = re.compile(arguments or " *", re.DOTALL), default, body
    source = re.sub(_DEFINITION, lambda each: _newlines(each[0]), source, flags=re.DOTALL)
    for _ in range(MOST_NESTING):  # one that is left after this is refused like any unknown one
        pieces, done, length = list[str](), 0, len(source)
        for use in re.finditer(r"\\([a-zA-Z]+|.)", source):
            if use.start() < done or use[1] not in macros:
                continue
            pattern, default, body = macros[use[1]]
            if given := pattern.match(source, use.end()):
                for number, argument in zip(count(1), given.groups(default)):
                    bare = re.sub(r"(?s)^\{(.*)\}$", r"\1", argument).replace("\n", " ")
                    body = body.replace(f"#{number}", "{}" * bare[:1].isalpha() + bare)
                    require_within(length + len(body), 4 * MOST_LATEX, "characters, with macros")
                pieces += source[done : use.start()], body, _newlines(given[0])
                done, length = given.end(), length + len(body)
                require_within(length, 4 * MOST_LATEX, "characters, with macros")
        if not pieces:
            break
        source = "".join(pieces) + source[done:]
    return source


def _newlines(text: str) -> str:
    return "\n" * text.count("\n")


def _without_comments(source: str) -> str:
    r"""Authors also comment rows out with \iffalse."""
    source = re.sub(_UNREAD, lambda x: _newlines(x[0]) if x[1] else x[0], source, flags=re.DOTALL)
    # For each conditional that is open, whether its branch is taken, or None if that is unknown.
    taken: list[bool | None] = []
    kept = []
    for piece in re.split(r"(?<!\\newif)(\\(?:if(?!f\b|thenelse)[a-zA-Z]*|else|fi)\b)", source):
        known = piece in (r"\iftrue", r"\iffalse")
        if piece.startswith(r"\if"):
            taken.append(piece == r"\iftrue" if known else None)
        elif taken and piece in (r"\else", r"\fi") and (branch := taken.pop()) is not None:
            known, taken = True, [*taken, *[not branch] * (piece == r"\else")]
        elif piece == r"\else":
            taken.append(None)
        kept.append(_newlines(piece) if known or False in taken else piece)
    return "".join(kept)
