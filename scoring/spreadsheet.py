"""Tables as spreadsheets save them: CSV or a workbook in, CSV out."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from scoring.errors import BadInput, quoted
from scoring.tables.encodings import ENCODINGS, Decoded, same_encoding, to_text
from scoring.tables.grid import FORMULA, MAX_COLUMNS, WRONG_KIND, Grid, GridRow, Merge
from scoring.tables.separated import separations
from scoring.tables.table import Remark, Table, remark
from scoring.tables.workbooks import is_workbook, worksheets

__all__ = ["MAX_BYTES", "MAX_COLUMNS", "MAX_ROWS", "Table", "decode", "read_table", "write_csv"]

MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 60_000
MAX_GAP = 10_000  # empty rows in a run
_HEADER_WITHIN = 50  # rows
_FILLED = re.compile(r"[^-–—_=*~.+|: ]")  # more than a ruled line

Recognize = Callable[[list[str]], int]


class _Found(NamedTuple):
    grid: Grid
    header_row: int
    known: int
    has_rows: bool


def read_table(
    data: bytes,
    recognize: Recognize,
    *,
    encoding: str = "",
    worksheet: str = "",
    unreadable_too: bool = False,
) -> Table | None:
    """The table under the row in which `recognize` counts the most headings, or None if it knows none.

    A row that can't be read raises `BadInput`, unless the caller takes on `Table.unreadable`.
    """
    _check_size(data)
    text = Decoded("", "") if is_workbook(data) else _decoded(data, encoding, WRONG_KIND)
    if re.match(r"\s*<(\?xml|!doctype|html|table|meta)", text.text[:100], re.IGNORECASE):
        raise BadInput("This file is a web page or XML. Open it in your spreadsheet, and save it as .xlsx.")
    grids = worksheets(data) if is_workbook(data) else separations(text.text)
    titles = [grid.title for grid in grids if grid.title]
    found = [one for grid in _chosen(grids, titles, worksheet) if (one := _headings_in(grid, recognize))]
    if not found:
        return None
    best = max(found, key=lambda one: (not one.grid.hidden, one.has_rows or not titles, one.known))
    table = Table(
        best.header_row, [], [], worksheet=best.grid.title, worksheets=titles, encoding=text.encoding
    )
    _fill(table, best.grid)
    if titles and not worksheet:
        table.notes.extend(_other_worksheets(best, found))
    if text.encoding and not (encoding and same_encoding(encoding, text.encoding)):
        table.notes.extend(_accents(table))
    if table.unreadable and not unreadable_too:
        raise BadInput(remark(*min(table.unreadable.items())).message)
    return table


def decode(data: bytes, *, otherwise: str = "This is not a text file. Choose another.") -> str:
    """A file's text, however Windows or a spreadsheet saved it."""
    _check_size(data)
    return _decoded(data, "", otherwise).text


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no cell can run as a formula. `read_table` takes the guarding apostrophe off again."""
    text = io.StringIO()
    guarded = ([f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(guarded)
    return text.getvalue()


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise BadInput("This file is larger than 10 MB, which is the limit.")
    if not data.strip():
        raise BadInput("This file is empty.")


def _decoded(data: bytes, encoding: str, otherwise: str) -> Decoded:
    decoded = to_text(data, encoding)
    if "\x00" in decoded.text[:1000] or decoded.text.startswith("%PDF"):
        raise BadInput(otherwise)
    return decoded


def _chosen(grids: list[Grid], titles: list[str], worksheet: str) -> list[Grid]:
    if not (worksheet and titles):
        return grids
    if named := [grid for grid in grids if grid.title.casefold() == worksheet.casefold()]:
        return named
    raise BadInput(
        f"This workbook has no worksheet {quoted(worksheet)}. It has {', '.join(map(quoted, titles))}."
    )


def _headings_in(grid: Grid, recognize: Recognize) -> _Found | None:
    top = list(takewhile(lambda row: row.number <= _HEADER_WITHIN + 1, grid.rows(None)))
    counts = [(recognize(row.cells), row.number) for row in top if row.number <= _HEADER_WITHIN]
    known, number = max(counts, key=lambda count: count[0], default=(0, 0))
    has_rows = any(row.cells for row in top if row.number > number)
    return _Found(grid, number, known, has_rows) if known > 0 else None


def _fill(table: Table, grid: Grid) -> None:
    last, folded, spilt = 0, [""], []
    for row in _with_merges(grid.rows(table.header_row), grid.merges, table.merged):
        number, cells = row.number, row.cells
        if number - last > MAX_GAP + 1:
            _stop_reading(table, last + 1, more_follows=not grid.may_end_empty)
            break
        if not row.trouble and number != table.header_row and not any(map(_FILLED.search, cells)):
            continue
        last = number
        if number - table.header_row > MAX_ROWS:
            raise BadInput(f"Row {number}: this file has more than {MAX_ROWS:,} rows, which is the limit.")
        if number < table.header_row:
            table.above.append((number, cells))
        elif number == table.header_row:
            if row.trouble:
                raise BadInput(remark(number, row.trouble).message)
            table.header.extend(cells)
            folded = [cell.casefold() for cell in cells] or folded
        elif cells and cells[0].casefold() == folded[0] and [cell.casefold() for cell in cells] == folded:
            table.headings_again.append(number)
        else:
            table.rows.append((number, cells + [""] * (len(table.header) - len(cells))))
            if row.trouble:
                table.unreadable[number] = row.trouble
            if row.hidden:
                table.notes.append(remark(number, "This row is hidden, and is read like any other."))
            if row.spilt and len(cells) <= len(table.header):
                spilt.append(number)
    if len(spilt) < len(table.rows):  # or it is just how this file ends its rows
        cause = "This row has more separators than the headings. Check that each cell is in its column."
        table.notes.extend(remark(number, cause) for number in spilt)
    if len(table.header) == MAX_COLUMNS:
        table.notes.append(remark(table.header_row, f"Only the first {MAX_COLUMNS} columns are read."))


def _stop_reading(table: Table, number: int, *, more_follows: bool) -> None:
    cause = f"more than {MAX_GAP:,} empty rows begin here, so reading stopped."
    if more_follows:
        table.rows.append((number, [""] * len(table.header)))
        table.unreadable[number] = f"{cause} Something is written below them. Delete the empty rows, or that."
    else:
        table.notes.append(remark(number, f"{cause} If anything is written below them, delete them."))


def _with_merges(
    rows: Iterable[GridRow], merges: Sequence[Merge], merged: set[tuple[int, int]]
) -> Iterator[GridRow]:
    """A merged cell holds for each of its rows that has anything else in it."""
    waiting = sorted((one for one in merges if one.bottom > one.top), reverse=True)
    holding: dict[int, tuple[str, int]] = {}  # for a column, the text and the last row that it holds for
    for row in rows:
        if holding := {column: held for column, held in holding.items() if held[1] >= row.number}:
            cells = row.cells + [""] * (max(holding) + 1 - len(row.cells))
            for column, (text, _) in holding.items():
                cells[column] = text
                merged.add((row.number, column))
            row = row._replace(cells=cells) if row.cells else row
        while waiting and waiting[-1].top <= row.number:
            top, bottom, column = waiting.pop()
            if top == row.number and any(row.cells[column : column + 1]):
                holding[column] = (row.cells[column], bottom)
        yield row


def _other_worksheets(best: _Found, found: list[_Found]) -> Iterator[Remark]:
    title = quoted(best.grid.title)
    if best.grid.hidden:
        yield Remark(best.header_row, f"Worksheet {title} is hidden, but no other has the headings.")
    for one in found:
        if one is not best and one.has_rows and not one.grid.hidden and one.known * 4 >= best.known * 3:
            cause = f"has headings like those of {title}, and isn’t read. Choose it, if it is the one."
            yield Remark(best.header_row, f"Worksheet {quoted(one.grid.title)} {cause}")


def _accents(table: Table) -> Iterator[Remark]:
    if examples := table.accented():
        cause = (
            f"This file isn’t Unicode, so its accents may be wrong. They were read as in "
            f"{', '.join(quoted(cell) for _, cell in examples)}. "
            f"If that is wrong, choose another encoding: {', '.join(ENCODINGS)}."
        )
        yield remark(examples[0][0], cause)
