"""The sheets of an xlsx workbook, by openpyxl."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from typing import Any
from xml.etree.ElementTree import iterparse

from axioms.errors import InputError
from axioms.scores.cells import UNCOMPUTED
from axioms.scores.sheet import MOST_BYTES, Sheet, require_within


def sheets(data: bytes) -> list[Sheet]:
    import openpyxl  # type: ignore[import-untyped]

    found, cells = [], 0
    try:
        # No member of an archive is unpacked past the size that it declares.
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        require_within(sum(each.file_size for each in members), MOST_BYTES, "bytes, unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles that it does not know
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for page in book:
            page.reset_dimensions()  # some programs state too few rows
            sheet, rows = Sheet(f"sheet {page.title}"), {}
            for number, stored in enumerate(page.rows, 1):
                if filled := [each for each in stored if each.value is not None]:
                    row = rows[number] = [_text(x, sheet) for x in stored[: filled[-1].column]]
                    # One long text may be shared by many cells, so its letters count as well.
                    require_within(cells := cells + len(row) + sum(map(len, row)) // 16)
            found.append(_with_layout(sheet, rows, page))
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise InputError(
            f"cannot read the file as an xlsx workbook: {error!s:.100}. Save it as CSV"
        ) from None
    return found


def _text(cell: Any, sheet: Sheet) -> str:
    """With the unit that the cell shows. Past 15 digits is noise from the sheet's arithmetic."""
    if type(cell.value) not in (int, float):
        return "" if cell.value is None else str(cell.value)
    if cell.font.strike:  # as in Markdown, where that is no score either
        return f"~~{cell.value}~~"
    shown = re.sub(r'\[\$-\w+\]|"[^"$€£¥]*"|\\%', "", cell.number_format)
    currency = "".join(re.findall("[$€£¥]", shown.replace("[$", "["))[:1])
    text = f"{cell.value * 100:.15g}%" if "%" in shown else f"{currency}{cell.value:.15g}"
    sheet.numbers.add(text)
    return text


def _with_layout(sheet: Sheet, rows: dict[int, list[str]], page: Any) -> Sheet:
    """openpyxl tells what is hidden, merged or uncomputed only if it builds every empty cell."""
    from openpyxl.utils import range_boundaries  # type: ignore[import-untyped]

    hidden, merged = set(), []
    for _, element in iterparse(page._get_source()):
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "c" and element.find("{*}f") is not None and not element.findtext("{*}v"):
            left, top, _, _ = range_boundaries(element.get("r"))
            row = rows.setdefault(top, [])
            row += [""] * (left - len(row))
            row[left - 1] = "" if element.get("t") == "str" else UNCOMPUTED
        elif tag == "row":
            hidden.update([int(element.get("r", 0))] * is_hidden)
            element.clear()
        elif tag == "col" and is_hidden:
            last = min(int(element.get("max", 0)), 2**14)
            sheet.hidden_columns.update(range(int(element.get("min", 1)) - 1, last))
        elif tag == "mergeCell":
            merged.append(range_boundaries(element.get("ref")))
    numbers = sorted(rows)
    sheet.lines = [(f"row {number}", rows[number]) for number in numbers]
    sheet.hidden_lines = {line for line, number in enumerate(numbers) if number in hidden}
    for left, top, _, bottom in merged:
        if left <= len(rows.get(top, ())):
            line = bisect_left(numbers, top)
            sheet.spans.append((line, left - 1, bisect_right(numbers, bottom) - line, 1))
    return sheet.with_spans_filled()
