"""Named terms and facts as the lines of a tactic block.

Lean spends far more time and memory on a line than on a term, so what is used once has no line.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

# Lean's parser recurses, and its stack is small.
MOST_DEPTH = 40
# Each tactic has a fixed cost, and one term takes time in the square of its length.
LINES_PER_TACTIC = 16
# The names that a proof makes up. Text in guillemets is a user's name.
_NAME = re.compile(r"«[^»]*»|(?<![\w'.])[knpty]_\d+(?![\w'])")
_BOUND = re.compile(r"(?:\(|fun |have )([ny]_\d+) (?::|=>)")


class Named(NamedTuple):
    keyword: str
    name: str
    type: str
    value: str
    # Whether Lean finds the type from the value alone.
    shows_type: bool = False
    # Hypotheses, whose names hide those outside.
    binders: str = ""


def block(definitions: Sequence[Named], last: str) -> list[str]:
    """Each definition comes after those that it mentions. `last` proves the goal."""
    # One that is inlined with no type does not mention its type, so work backwards.
    uses, inlined, needed = Counter(_NAME.findall(last)), set(), list[Named]()
    texts = [last, *(f"{each.binders} {each.value}" for each in definitions)]
    hidden = {name for each in texts for name in _BOUND.findall(each)}
    for each in reversed(definitions):
        if uses[each.name] == 1 and not each.binders and each.name not in hidden:
            inlined.add(each.name)
        if uses[each.name]:
            needed.append(each)
            untyped = each.shows_type and each.name in inlined
            uses.update(_NAME.findall(f"{each.binders} {each.type * (not untyped)} {each.value}"))
    terms: dict[str, tuple[str, int]] = {}

    def filled(text: str) -> tuple[str, int]:
        depths = [terms[name][1] for name in _NAME.findall(text) if name in terms]
        whole = _NAME.sub(lambda x: terms[x[0]][0] if x[0] in terms else x[0], text)
        return whole, 1 + max(depths, default=0)

    lines = []
    for each in reversed(needed):
        value, depth = filled(each.value)
        untyped = each.shows_type and each.name in inlined
        stated = "" if untyped else f" : {filled(each.type)[0]}"
        if each.name in inlined and depth <= MOST_DEPTH:
            terms[each.name] = f"({value}{stated})", depth
        else:
            head = " ".join(filter(None, [each.keyword, each.name, filled(each.binders)[0]]))
            lines.append(f"{head}{stated} := {value}")
    runs = (
        lines[start : start + LINES_PER_TACTIC] for start in range(0, len(lines), LINES_PER_TACTIC)
    )
    tactics = (["refine", *(f"  {each}" for each in run), "  ?_"] for run in runs)
    return [*(line for each in tactics for line in each), f"exact {filled(last)[0]}"]
