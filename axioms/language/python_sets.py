"""Terms in Python's own sets.

`{f, g}` is how a set of hypotheses is listed, so Python must be able to collect terms. But it would
also answer `h in {f, g}` or `{f, g} - {h}` by itself, as if variables with different names had
different values. So all terms of one sort have one hash, which makes Python ask whether two are
equal. While it collects them the answer is no. Anywhere else the question is an error.
"""

from dis import get_instructions
from functools import lru_cache
from types import CodeType, FrameType

# These merge collections, whose members are not hashed again.
_MERGING = {"SET_UPDATE", "DICT_UPDATE", "DICT_MERGE", "|", "|=", "union", "update"}
# These hash terms as collecting does, but their answer depends on which are equal.
_ASKING = {"CONTAINS_OP", "len", "get", "discard", "remove", "difference", "symmetric_difference"}
_ASKING |= {"intersection", "isdisjoint", "issubset", "issuperset"}
# The frame and the instruction that last hashed a term.
_hashed_at = (0, 0)


def note_hashing(frame: FrameType) -> None:
    global _hashed_at
    _hashed_at = id(frame), frame.f_lasti


def is_collecting(frame: FrameType) -> bool:
    """Whether the frame is putting terms into a set or a dictionary, or fetching one's entry."""
    doing = _operation(frame.f_code, frame.f_lasti)
    hashing = _hashed_at == (id(frame), frame.f_lasti)
    return not doing & _ASKING and (hashing or bool(doing & _MERGING))


@lru_cache(maxsize=1 << 10)
def _operation(code: CodeType, offset: int) -> set[str]:
    """Words for an instruction: its kind, its operator, and for a call the names in its line."""
    instructions = list(get_instructions(code))
    place = max(k for k, each in enumerate(instructions) if each.offset <= offset)
    current, following = instructions[place], instructions[place + 1]
    line = current.positions and current.positions.lineno
    names = {str(x.argval) for x in instructions if x.positions and x.positions.lineno == line}
    if "CALL" in current.opname:
        return names
    # A set that goes straight into a call may be going into `len`.
    return {
        current.opname,
        current.argrepr,
        *(names & {"len"} if "CALL" in following.opname else ()),
    }
