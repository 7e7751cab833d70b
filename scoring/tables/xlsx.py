"""Excel's workbooks. openpyxl streams the values, but tells of no merged cell or hidden row as it does."""

import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from defusedxml.ElementTree import fromstring
from openpyxl.utils import column_index_from_string

from scoring.errors import BadInput
from scoring.tables.grid import DAMAGED, MAX_COLUMNS, MAX_WORKSHEETS, Grid, GridRow, Merge, tidy

_CHUNK = 2**20

# Cells that are only formatted. One that doesn't say where it is holds a place, unless it ends its row.
_EMPTY_CELLS = re.compile(rb'(?:<c r="[^<>]{0,200}/>)++(?=<c r=|</row>)|(?:<c/>)++(</row>)?')
_HIDDEN_ROW = re.compile(rb'<(?:\w{1,9}:)?row\s(?=[^<>]{0,400}hidden="[1t])[^<>]{0,400}?\br="(\d{1,7})"')
_MERGE = re.compile(rb'<(?:\w{1,9}:)?mergeCell\s+ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


@dataclass
class _Marks:
    hidden: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)


def worksheets(archive: ZipFile) -> list[Grid]:
    titles = _titles(archive)
    marks = {title: _Marks() for title in titles.values()}
    with ZipFile(slim := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as copy:
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as part, copy.open(name, "w") as written:
                for chunk in _chunks(part):
                    title = titles.get(PurePosixPath(name).name)
                    written.write(chunk if title is None else _looked_over(chunk, marks[title]))
    with warnings.catch_warnings(action="ignore"):  # of styles and other parts that we don't read
        workbook = openpyxl.load_workbook(slim, read_only=True, data_only=True, keep_links=False)
    return [
        Grid(
            partial(_rows, sheet, marks[sheet.title].hidden),
            sheet.title,
            sheet.sheet_state != "visible",
            marks[sheet.title].merges,
            may_end_empty=True,
        )
        for sheet in workbook.worksheets[:MAX_WORKSHEETS]
    ]


def _titles(archive: ZipFile) -> dict[str, str]:
    """Each worksheet's title, by the name of its file."""
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): PurePosixPath(link.get("Target")).name for link in links}
    return {
        files[link]: sheet.get("name")
        for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for attribute, link in sheet.items()
        if attribute.endswith("}id") and link in files
    }


def _chunks(part: IO[bytes]) -> Iterator[bytes]:
    """Pieces that end where a tag does."""
    rest = b""
    while read := part.read(_CHUNK):
        whole, end, after = read.rpartition(b">")
        yield rest + (whole + end or after)
        rest = after if end else b""
    yield rest


def _looked_over(xml: bytes, marks: _Marks) -> bytes:
    """Notes the marks, and takes out the empty cells, on which openpyxl would spend as long as on others."""
    if b"hidden=" in xml:
        marks.hidden.update(map(int, _HIDDEN_ROW.findall(xml)))
    if b"mergeCell" in xml:
        for letters, top, bottom in _MERGE.findall(xml):
            marks.merges.append(Merge(int(top), int(bottom), column_index_from_string(letters.decode()) - 1))
    return _EMPTY_CELLS.sub(lambda run: run[1] or (run[0] if run[0].startswith(b"<c/") else b""), xml)


def _rows(sheet: Any, hidden: set[int], header_row: int | None) -> Iterator[GridRow]:
    sheet.reset_dimensions()
    try:
        rows = sheet.iter_rows(values_only=True, max_col=MAX_COLUMNS)
        for number, row in enumerate(rows, start=1):
            yield GridRow(number, tidy(row) if row.count(None) < len(row) else [], number in hidden)
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise BadInput(DAMAGED) from error
