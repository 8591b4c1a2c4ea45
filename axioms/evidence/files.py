"""Reading files, and the form of a stored document."""

import json
import os
from collections.abc import Mapping
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any, TypeVar

from axioms.display import UNPRINTABLE
from axioms.errors import InputError, RejectedError, TooLargeError
from axioms.model.profiles import Exact, exact

# The format in which each kind is written, where that is not the first.
FIRST_FORMAT, FORMATS = 1, {"impossibility": 2, "possibility": 2}
MOST_BYTES = 200_000_000
# Reading a number takes time that grows with the square of its length.
MOST_DIGITS = 4_000
Kind = TypeVar("Kind")


def read_bytes(path: Path, most_bytes: int) -> bytes:
    """A pipe or a device has no size to ask for, so the limit is kept while reading."""
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > most_bytes
            data = b"" if too_large else file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if too_large or len(data) > most_bytes:
        raise TooLargeError(f"{path} is past the limit of {most_bytes:,} bytes")
    return data


def read_text(path: Path, most_bytes: int) -> str:
    try:
        return TextIOWrapper(BytesIO(read_bytes(path, most_bytes)), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text: save it with that encoding") from None


def dumps(value: Any, indent: str = "") -> str:
    """JSON with each short item on one line, so that a table reads and diffs as a table."""
    flat = UNPRINTABLE.sub(lambda x: json.dumps(x[0])[1:-1], json.dumps(value, ensure_ascii=False))
    if len(flat) + len(indent) <= 100 or not isinstance(value, dict | list):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        if not any(isinstance(each, dict | list) for each in value):
            return flat
        return "[\n" + ",\n".join(inner + dumps(each, inner) for each in value) + f"\n{indent}]"
    items = (f"{inner}{dumps(key)}: {dumps(each, inner)}" for key, each in value.items())
    return "{\n" + ",\n".join(items) + f"\n{indent}}}"


def document_text(kind: str, content: Mapping[str, Any]) -> str:
    return dumps({"format": FORMATS.get(kind, FIRST_FORMAT), "kind": kind, **content}) + "\n"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise RejectedError("a key is repeated, so the file can be read in two ways")
    return found


def _whole_number(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise RejectedError(f"a number is past the limit of {MOST_DIGITS:,} digits")
    return int(digits)


def parse_document(data: bytes) -> tuple[str, dict[str, Any]]:
    """A document's kind, and the rest of its content."""
    try:
        content = json.loads(data, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except (ValueError, RecursionError) as error:
        raise RejectedError(f"not JSON, or cut short: {error}") from None
    if not isinstance(content, dict) or not {"format", "kind"} <= content.keys():
        raise RejectedError("not evidence written by axioms: it has no `format` and `kind`")
    version = typed(content.pop("format"), int, "format")
    kind = typed(content.pop("kind"), str, "kind")
    latest = FORMATS.get(kind, FIRST_FORMAT)
    if not FIRST_FORMAT <= version <= latest:
        raise RejectedError(f"format {version} is not one that this version reads (up to {latest})")
    return kind, content


def read_document(path: Path) -> tuple[str, dict[str, Any]]:
    try:
        return parse_document(read_bytes(path, MOST_BYTES))
    except TooLargeError:
        raise RejectedError(f"larger than the limit of {MOST_BYTES:,} bytes") from None


def typed(value: object, kind: type[Kind], what: str) -> Kind:
    if type(value) is not kind:
        expected = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}
        raise RejectedError(
            f"{what} must be {expected.get(kind, kind.__name__)}, not {value!r:.60}"
        )
    return value


def fields(value: object, what: str, *names: str) -> list[Any]:
    """The values under exactly these keys. An extra key would go unchecked, so it is refused."""
    content = typed(value, dict, what)
    if missing := [name for name in names if name not in content]:
        raise RejectedError(f"{what} lacks `{missing[0]}`")
    if extra := [name for name in content if name not in names]:
        raise RejectedError(f"{what} has an unknown key `{extra[0]:.60}`")
    return [content[name] for name in names]


def number(value: object, what: str) -> Exact:
    try:
        return exact(typed(value, str, what))
    except InputError as error:
        raise RejectedError(f"{what}: {error}") from None
