"""LibreOffice's workbooks. A row or a cell can stand for a million like it, so none is copied out early."""

from collections.abc import Iterator
from functools import partial
from typing import IO, Any
from xml.sax import ContentHandler
from zipfile import ZipFile

from defusedxml import sax
from odf import opendocument
from odf.namespaces import OFFICENS, STYLENS, TABLENS, TEXTNS

from scoring.errors import BadInput
from scoring.tables.grid import MAX_COLUMNS, MAX_WORKSHEETS, Grid, GridRow, Merge, tidy

# odfpy holds the whole workbook in memory, at about a kilobyte for each element.
MAX_UNPACKED_BYTES = 12 * 1024 * 1024
_MAX_ELEMENTS = 150_000
_TOO_LARGE = "This .ods workbook is too large to read. Save it as .xlsx or CSV and try again."
_ROW_GROUPS = ("table-header-rows", "table-row-group", "table-rows")
_SPACES = ("s", "tab", "line-break")


class _Counter(ContentHandler):
    elements = 0

    def startElement(self, name: str, attrs: object) -> None:
        self.elements += 1
        if self.elements > _MAX_ELEMENTS:
            raise BadInput(_TOO_LARGE)


def worksheets(archive: ZipFile, file: IO[bytes]) -> list[Grid]:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise BadInput(_TOO_LARGE)
    counter = _Counter()
    for name in archive.namelist():
        if name.endswith(".xml") and (xml := archive.read(name)):
            sax.parseString(xml, counter)  # of damaged XML, odfpy would keep the first part and carry on
    document = opendocument.load(file)
    hidden_styles = {
        style.getAttrNS(STYLENS, "name")
        for style in _children(document.automaticstyles, "style")
        if any(one.getAttrNS(TABLENS, "display") == "false" for one in _children(style, "table-properties"))
    }
    tables = [one for book in _children(document.body, "spreadsheet") for one in _children(book, "table")]
    return [_grid(table, hidden_styles) for table in tables[:MAX_WORKSHEETS]]


def _grid(table: Any, hidden_styles: set[str]) -> Grid:
    runs: list[tuple[GridRow, int]] = []
    merges: list[Merge] = []
    number = 1
    for row in _table_rows(table):
        values: list[object] = []
        for cell in _children(row, "table-cell", "covered-table-cell"):
            if (rows := _count(cell, "number-rows-spanned")) > 1:
                merges.append(Merge(number, number + rows - 1, len(values)))
            times = min(_count(cell, "number-columns-repeated"), MAX_COLUMNS - len(values))
            values += [_value(cell)] * times
        times = _count(row, "number-rows-repeated")
        if cells := tidy(values):
            hidden = row.getAttrNS(TABLENS, "visibility") in ("collapse", "filter")
            runs.append((GridRow(number, cells, hidden), times))
        number += times
    hidden = table.getAttrNS(TABLENS, "style-name") in hidden_styles
    return Grid(partial(_rows, runs), table.getAttrNS(TABLENS, "name") or "", hidden, merges)


def _rows(runs: list[tuple[GridRow, int]], header_row: int | None) -> Iterator[GridRow]:
    for row, times in runs:
        yield from (row._replace(number=row.number + n) for n in range(times))


def _children(element: Any, *names: str) -> list[Any]:
    return [one for one in element.childNodes if one.nodeType == one.ELEMENT_NODE and one.qname[1] in names]


def _table_rows(element: Any) -> Iterator[Any]:
    for child in _children(element, "table-row", *_ROW_GROUPS):
        yield from _table_rows(child) if child.qname[1] in _ROW_GROUPS else [child]


def _count(element: Any, attribute: str) -> int:
    return max(int(element.getAttrNS(TABLENS, attribute) or 1), 1)


def _value(cell: Any) -> object:
    if cell.qname[1] == "covered-table-cell":
        return None
    match cell.getAttrNS(OFFICENS, "value-type"):
        case "float" | "currency":
            return float(cell.getAttrNS(OFFICENS, "value"))
        case "boolean":
            return cell.getAttrNS(OFFICENS, "boolean-value") == "true"
    return " ".join(map(_text, _children(cell, "p")))  # and not a comment's paragraphs


def _text(node: Any) -> str:
    if node.nodeType != node.ELEMENT_NODE:
        return str(node.data)
    return (
        " " if node.qname[0] == TEXTNS and node.qname[1] in _SPACES else "".join(map(_text, node.childNodes))
    )
