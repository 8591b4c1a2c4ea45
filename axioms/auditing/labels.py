"""What the name of a row or a column suggests about it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from axioms.library.names import unknown_name

# Colour codes, control characters, and marks of no width that are no part of a word.
_UNSEEN = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069\ufeff]"
)
_MEAN = r"(?:avg|average|mean|median|overall|total|sum)\.?"
_STANDING = r"rank|ranking|wins|win rate|position"
_WORDS = rf"{_MEAN}|{_STANDING}|pooled|worst|best|min|max|std|stdev|stderr"
_SUMMARY = re.compile(
    rf"(?:(?:grand |macro )?{_MEAN}(?: (?:{_STANDING}|score))?|{_STANDING}|#|std|stdev)"
)
_OPENS_AS_SUMMARY = re.compile(rf"(?:{_WORDS})(?!\w)")
_HAS_SUMMARY_WORD = re.compile(rf"\b(?:{_MEAN}|{_STANDING})(?!\w)")
_FACT_ABOUT_MODEL = re.compile(
    r"\b(?:params?|parameters|g?flops|size|dimensions?|tokens|std|stderr)\b"
    r"|^(?:year|seed|id|index|epochs?|run)$"
)
_MODELS = re.compile(r"(?:model|name|method|algorithm|system|approach|hypothesis)s?\b")


def tidy(text: str) -> str:
    """On one line, with accents in one form, and with nothing that a terminal would obey."""
    return unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", text).split()))


def _words(name: str) -> str:
    """Without brackets, arrows and the like: `Avg. (%) ↑` is `avg.`."""
    return " ".join(re.sub(r"\(.*?\)|[^\w#.]|_", " ", name.casefold()).split())


def is_summary(name: str) -> bool:
    return bool(_SUMMARY.fullmatch(_words(name)))


def is_doubtful(name: str) -> bool:
    """Whether a column of this name is more likely than not to be no environment."""
    return bool(_OPENS_AS_SUMMARY.match(_words(name)) or _FACT_ABOUT_MODEL.search(_words(name)))


def hints_at_summary(name: str) -> bool:
    return bool(_OPENS_AS_SUMMARY.match(_words(name)) or _HAS_SUMMARY_WORD.search(_words(name)))


def names_models(heading: str) -> bool:
    return bool(_MODELS.match(_words(heading)))


def told_apart(names: Sequence[str]) -> list[str]:
    """A second X becomes `X #2`."""
    taken, seen, labels = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} #{seen[name]}" in taken:
            seen[name] += 1
        labels.append(name if seen[name] == 1 else f"{name} #{seen[name]}")
    return labels


def lookalikes(names: Iterable[str]) -> list[str]:
    """The names that differ from another only in case, spaces or a closing full stop."""
    keys = {name: "".join(name.casefold().split()).rstrip(".") for name in names}
    counts = Counter(keys.values())
    return [name for name, key in keys.items() if counts[key] > 1]


def matching(wanted: str, names: Iterable[str]) -> list[str]:
    """Case counts only where it tells two names apart."""
    wanted, names = tidy(wanted), list(names)
    return [x for x in names if x == wanted] or [
        x for x in names if x.casefold() == wanted.casefold()
    ]


def required(kind: str, wanted: str, names: Sequence[str]) -> list[str]:
    if found := matching(wanted, names):
        return found
    raise unknown_name(kind, wanted, names, f"the table has {listing(names, 8)}")


def listing(names: Sequence[str], most: int = 6) -> str:
    if len(names) > most + 1:
        return f"{', '.join(names[:most])} and {len(names) - most:,} more"
    return ", ".join(names)
