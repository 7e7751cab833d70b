"""Tables as one .xlsx file, in which text is always text."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LOOKS_GUARDED = re.compile(r"'+[=+\-@].")  # reading takes one such apostrophe off, as it must for CSV


def write_workbook(tables: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    workbook = Workbook(write_only=True)
    for title, table in tables.items():
        sheet = workbook.create_sheet(title)
        rows = iter(table)
        header, *first = islice(rows, 100)
        for number, column in enumerate(zip(header, *first, strict=True), start=1):
            widest = max(len(str(value)) for value in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(widest, 40) + 3
        sheet.freeze_panes = "A2"
        headings = [WriteOnlyCell(sheet, str(heading)) for heading in header]
        for heading in headings:
            heading.font = Font(bold=True)
        sheet.append(headings)
        for row in chain(first, rows):
            sheet.append([_cell(sheet, value) for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _cell(sheet: Any, value: object) -> object:
    if isinstance(value, Decimal):
        cell = WriteOnlyCell(sheet, float(value))
        cell.number_format = f"#,##{abs(value * 0)}"  # as many decimals as the currency has
        return cell
    if isinstance(value, datetime) and value.year < 1900:  # where a workbook's calendar begins
        return str(value)
    if not isinstance(value, str):
        return value
    text = _NOT_IN_XML.sub("", value)
    if text.startswith(("=", "+", "-", "@", "#")):
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"  # openpyxl would make it a formula or an error
        cell.quotePrefix = True  # and so would editing the cell
        return cell
    return f"'{text}" if _LOOKS_GUARDED.match(text) else text or None
