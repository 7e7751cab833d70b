"""Workbooks from Excel 97 to 2003."""

import io
from collections.abc import Iterator
from functools import partial

import xlrd
from xlrd.sheet import Cell, Sheet

from scoring.errors import BadInput
from scoring.tables.grid import MAX_COLUMNS, MAX_WORKSHEETS, Grid, GridRow, Merge, tidy

_MAX_CELLS = 5_000_000  # xlrd keeps every cell up to a row's last, filled or not


def worksheets(data: bytes) -> list[Grid]:
    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), formatting_info=True, ragged_rows=True, on_demand=True
    )
    grids, cells = [], 0
    for index in range(min(book.nsheets, MAX_WORKSHEETS)):
        sheet = book.sheet_by_index(index)
        if (cells := cells + sum(map(sheet.row_len, range(sheet.nrows)))) > _MAX_CELLS:
            raise BadInput("This .xls workbook has too many cells. Save it as .xlsx or CSV and try again.")
        merges = [Merge(top + 1, bottom, left) for top, bottom, left, _ in sheet.merged_cells]
        grids.append(Grid(partial(_rows, sheet, book.datemode), sheet.name, bool(sheet.visibility), merges))
    return grids


def _rows(sheet: Sheet, datemode: int, header_row: int | None) -> Iterator[GridRow]:
    for index in range(sheet.nrows):
        if any(value != "" for value in sheet.row_values(index)):
            cells = sheet.row_slice(index, 0, min(sheet.row_len(index), MAX_COLUMNS))
            hidden = index in sheet.rowinfo_map and bool(sheet.rowinfo_map[index].hidden)
            yield GridRow(index + 1, tidy(_value(cell, datemode) for cell in cells), hidden)


def _value(cell: Cell, datemode: int) -> object:
    """xlrd gives a date, a tick and an error as numbers, which would pass for hands or a car's number."""
    match cell.ctype:
        case xlrd.XL_CELL_DATE:
            try:
                return xlrd.xldate_as_datetime(float(cell.value), 1 if datemode else 0)
            except (OverflowError, ValueError):
                return "#VALUE!"
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(int(cell.value), "#VALUE!")
    return cell.value
