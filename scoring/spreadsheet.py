"""Tables as spreadsheets save them: CSV or a workbook in, CSV out."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from scoring.errors import BadInput
from scoring.visible_text import visible_text

MAX_BYTES = 10 * 1024 * 1024
MAX_UNPACKED_BYTES = 100 * 1024 * 1024
MAX_ROWS = 60_000
MAX_COLUMNS = 100
_MAX_WORKSHEETS = 20
_HEADER_WITHIN = 50  # rows

_FORMULA = re.compile(r"'*[=+\-@\t\r].", re.DOTALL)
_WORD = re.compile(r"[^\W_]|[^\x00-\x7f–—]")
_WRONG_KIND = "This file is not a CSV file or an .xlsx workbook. Save it as one of those and try again."

Rows = Callable[[], Iterator[list[str]]]


@dataclass(frozen=True)
class Table:
    header_row: int
    header: list[str]
    rows: list[tuple[int, list[str]]]  # each with its row number, none shorter than the header


def read_table(data: bytes, recognize: Callable[[list[str]], int]) -> Table | None:
    """The table under the row in which `recognize` counts the most headings, or None if it knows none."""
    _check_size(data)
    best: tuple[int, int, list[str], Rows] | None = None
    for rows in _worksheets(data) if data.startswith(b"PK\x03\x04") else _separations(data):
        for number, row in enumerate(islice(rows(), _HEADER_WITHIN), start=1):
            if (known := recognize(row)) > (best[0] if best else 0):
                best = (known, number, row, rows)
    if best is None:
        return None
    _, header_row, header, rows = best
    table = Table(header_row, header, [])
    for number, row in enumerate(islice(rows(), header_row, None), start=header_row + 1):
        if row == header or not any(map(_WORD.search, row)):  # empty, or a line of dashes
            continue
        if number - header_row > MAX_ROWS:
            raise BadInput(f"Row {number}: this file has more than {MAX_ROWS:,} rows, which is the limit.")
        table.rows.append((number, row + [""] * (len(header) - len(row))))
    return table


def decode(data: bytes, *, otherwise: str = "This is not a text file. Choose another.") -> str:
    """A file's text, however Windows or a spreadsheet saved it."""
    import charset_normalizer  # memory that a server needs only once it is sent a file

    _check_size(data)
    # Left to guess freely, it takes Windows' Western encoding for a Central European one.
    decoded = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    # It can also prefer that one to valid UTF-8, which is never a coincidence.
    best = min(decoded, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None or "\x00" in (text := str(best))[:1000] or text.startswith("%PDF"):
        raise BadInput(otherwise)
    return text


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no cell can run as a formula. `read_table` takes the guarding apostrophe off again."""
    text = io.StringIO()
    guarded = ([f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(guarded)
    return text.getvalue()


def _clean(row: Iterable[object]) -> list[str]:
    cells = [_text(cell) for cell in islice(row, MAX_COLUMNS)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(cell: object) -> str:
    if cell is None or cell == "":
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    text = visible_text(str(cell))
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput("This file is larger than 10 MB, which is the limit.")
    if not data.strip():
        raise BadInput("This file is empty.")


def _separations(data: bytes) -> Iterator[Rows]:
    text = decode(data, otherwise=_WRONG_KIND)

    def separated_by(separator: str) -> Rows:
        def rows() -> Iterator[list[str]]:
            reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
            try:
                yield from map(_clean, reader)
            except csv.Error as error:
                raise BadInput(f"Row {reader.line_num} can't be read ({error}). Is a quote open?") from error

        return rows

    return map(separated_by, ",;\t|")


def _worksheets(data: bytes) -> Iterator[Rows]:
    import openpyxl  # a sixth of a second, which most commands never need

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise BadInput("This workbook unpacks to more than 100 MB, which is the limit.")
        with warnings.catch_warnings(action="ignore"):  # of styles and other parts that we don't read
            workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except BadInput:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise BadInput(_WRONG_KIND) from error

    def worksheet(index: int) -> Rows:
        def rows() -> Iterator[list[str]]:
            sheet = workbook.worksheets[index]
            sheet.reset_dimensions()  # type: ignore[union-attr, unused-ignore, attr-defined]
            try:
                for row in sheet.iter_rows(values_only=True, max_col=MAX_COLUMNS):
                    yield _clean(row) if row.count(None) < len(row) else []
            except Exception as error:
                raise BadInput("This workbook is damaged. Open it, save it again and retry.") from error

        return rows

    return map(worksheet, range(min(len(workbook.worksheets), _MAX_WORKSHEETS)))
