"""One list of worksheets, saved in each kind of workbook."""

import io
from typing import NamedTuple

import openpyxl
import xlwt
from odf import opendocument, style, table, text


class Worksheet(NamedTuple):
    title: str
    rows: list
    hidden: bool = False
    hidden_row: int = 0
    merged: tuple = ()  # the first column's cell, from one row to another


def xlsx(*worksheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for one in worksheets:
        sheet = book.create_sheet(one.title)
        sheet.sheet_state = "hidden" if one.hidden else "visible"
        for row in one.rows:
            sheet.append(row)
        if one.hidden_row:
            sheet.row_dimensions[one.hidden_row].hidden = True
        if one.merged:
            sheet.merge_cells("A{}:A{}".format(*one.merged))
    return _saved(book)


def xls(*worksheets):
    book = xlwt.Workbook()
    for one in worksheets:
        sheet = book.add_sheet(one.title)
        sheet.visibility = int(one.hidden)
        for number, row in enumerate(one.rows):
            for column, cell in enumerate(row):
                if cell is not None:
                    sheet.write(number, column, cell)
        if one.hidden_row:
            sheet.row(one.hidden_row - 1).hidden = True
        if one.merged:
            sheet.merge(one.merged[0] - 1, one.merged[1] - 1, 0, 0)
    return _saved(book)


def ods(*worksheets):
    book = opendocument.OpenDocumentSpreadsheet()
    hidden = style.Style(name="hidden", family="table")
    hidden.addElement(style.TableProperties(display="false"))
    book.automaticstyles.addElement(hidden)
    for one in worksheets:
        sheet = table.Table(name=one.title, stylename="hidden" if one.hidden else "shown")
        for number, cells in enumerate(one.rows, start=1):
            row = table.TableRow(visibility="collapse" if number == one.hidden_row else "visible")
            for cell in cells:
                row.addElement(_ods_cell(cell))
            if one.merged[:1] == (number,):
                row.firstChild.setAttribute("numberrowsspanned", one.merged[1] - number + 1)
            sheet.addElement(row)
        book.spreadsheet.addElement(sheet)
    return _saved(book)


def _ods_cell(value):
    if isinstance(value, int | float):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell()
    cell.addElement(text.P(text=value or ""))
    return cell


def _saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


EVERY_KIND = [xlsx, xls, ods]
