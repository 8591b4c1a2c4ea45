"""Terms in Python's own sets.

`{f, g}` is how a set of hypotheses is listed, so Python must be able to collect terms. But it would
also answer `h in {f, g}` or `{f, g} - {h}` by itself, as if variables with different names had
different values. So all terms of one sort have one hash, which makes Python ask whether two are
equal. While it collects them the answer is no. Anywhere else the question is an error.
"""

import dis
from types import FrameType

# These merge collections, whose members are not hashed again.
_MERGING = ("SET_UPDATE", "DICT_UPDATE", "DICT_MERGE", "|", "|=")
# The frame and the instruction that last hashed a term.
_hashed_at = (0, 0)


def note_hashing(frame: FrameType) -> None:
    global _hashed_at
    _hashed_at = id(frame), frame.f_lasti


def is_collecting(frame: FrameType) -> bool:
    """Whether the frame is putting terms into a set or a dictionary, or fetching one's entry."""
    operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
    if _hashed_at == (id(frame), frame.f_lasti):
        return operation != "CONTAINS_OP"
    if operation == "BINARY_OP":
        instructions = dis.get_instructions(frame.f_code)
        operation = next(each.argrepr for each in instructions if each.offset == frame.f_lasti)
    return operation in _MERGING
