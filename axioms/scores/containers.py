"""The table in a file. Its content tells the format."""

import re
from collections.abc import Callable
from pathlib import Path

from axioms.errors import InputError
from axioms.evidence.files import read_bytes
from axioms.scores import hypertext, markdown, objects, plain_text, workbook
from axioms.scores.labels import listing, tidy
from axioms.scores.sheet import MOST_BYTES, Sheet


def sheets_in(path: Path, sought: Callable[[str], object], macros: str = "") -> list[Sheet]:
    """`sought` knows a cell that shows the text to be parted rightly, such as a score."""
    if (data := read_bytes(path, MOST_BYTES)).startswith(b"PK\x03\x04"):
        return workbook.sheets(data)
    try:
        text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text: save it as CSV UTF-8, or as xlsx") from None
    if re.match(r'\s*(```\w*\s*)?(\[\s*[\[{]|\{\s*")', text):
        return objects.json_sheets(re.sub(r"(?m)^```\w*$", "", text))  # as pasted from a page
    if re.match(r"(#.*\n)*\d+: ?[\d{}]+,[\d{}, ]+(\n|$)", text):
        raise InputError(f"{path} holds ballots in PrefLib's format: give a table of scores")
    found = markdown.sheets(text) if re.search(r"(?m)^(?=.*\|)(?=.*-)[-|:> \t]+$", text) else []
    if re.search(r"(?i)<table\b", text):  # many only lay out a page
        found += (each for each in hypertext.sheets(text) if _holds(each, sought))
    if is_latex := re.search(r"\\end\{(tabular|longtable)", text):
        from axioms.scores import latex

        found += latex.sheets(text, macros)
    if is_latex or any(sheet.fault or _holds(sheet, sought) for sheet in found):
        return sorted(found, key=lambda sheet: int(sheet.place.removeprefix("line ")))
    return plain_text.sheets(text, sought)


def _holds(sheet: Sheet, sought: Callable[[str], object]) -> bool:
    return any(sought(cell.strip()) for _, row in sheet.lines for cell in row)


def chosen(sheets: list[Sheet], number: int | None) -> Sheet:
    """One with no second column, such as a sheet of notes, is counted and never offered."""
    offered = {k: x for k, x in enumerate(sheets, 1) if x.fault or any(y[1:] for _, y in x.lines)}
    if not offered:
        raise InputError("no table was found: expected a header, and rows of scores below it")
    if number not in offered and (number is not None or len(offered) > 1):
        tops = {k: " | ".join(x.lines[0][1]) if x.lines else x.fault for k, x in offered.items()}
        each = [f"--table {k} ({x.place}: {tidy(tops[k]):.60})" for k, x in offered.items()]
        opening = "there are several tables" if number is None else f"there is no table {number!r}"
        raise InputError(f"{opening}: choose {listing(each, 40)}")
    if (sheet := offered[number or min(offered)]).fault:
        raise InputError(sheet.fault)
    return sheet
