"""Tables as one .xlsx file, in which text is always text."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from functools import cache
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LOOKS_GUARDED = re.compile(r"'+[=+\-@].")  # reading takes one such apostrophe off, as it must for CSV


def write_workbook(tables: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    file = io.BytesIO()
    # Each row goes to a scratch file as soon as it is written.
    with TemporaryDirectory() as folder, Workbook(file, {"constant_memory": True, "tmpdir": folder}) as book:
        look = cache(lambda **properties: book.add_format(properties))
        for title, table in tables.items():
            _write_table(book.add_worksheet(title), iter(table), look)
    return file.getvalue()


def _write_table(sheet: Any, rows: Iterator[Sequence[object]], look: Callable[..., Any]) -> None:
    header, *first = islice(rows, 100)
    for column, values in enumerate(zip(header, *first, strict=True)):
        sheet.set_column(column, column, min(max(len(str(value)) for value in values), 40) + 3)
        sheet.write_string(0, column, str(values[0]), look(bold=True))
    sheet.freeze_panes(1, 0)
    for row, cells in enumerate(chain(first, rows), start=1):
        for column, value in enumerate(cells):
            if value is not None and value != "":
                _write_cell(sheet, row, column, value, look)


def _write_cell(sheet: Any, row: int, column: int, value: object, look: Callable[..., Any]) -> None:
    if isinstance(value, int):
        sheet.write_number(row, column, value)
    elif isinstance(value, Decimal):  # with as many decimals as the currency has
        sheet.write_number(row, column, float(value), look(num_format=f"#,##{abs(value * 0)}"))
    elif isinstance(value, datetime) and value.year >= 1900:  # where a workbook's calendar begins
        sheet.write_datetime(row, column, value, look(num_format="yyyy-mm-dd h:mm:ss"))
    elif isinstance(value, str) and value[0].isalnum() and value.isprintable():  # as nearly all text is
        sheet.write_string(row, column, value)
    elif (text := _NOT_IN_XML.sub("", str(value))).startswith(("=", "+", "-", "@", "#")):
        sheet.write_string(row, column, text, look(quote_prefix=True))  # or editing it would make a formula
    else:
        sheet.write_string(row, column, f"'{text}" if _LOOKS_GUARDED.match(text) else text)
