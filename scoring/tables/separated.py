"""Text whose cells are parted by commas, semicolons, tabs or bars. No quote may swallow a row."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial

from scoring.errors import BadInput
from scoring.tables.grid import Grid, GridRow, tidy

_SEPARATORS = ",;\t|"
_MOST_OPEN_QUOTES = 20  # each may be followed to the end of the file
_FIGURES = re.compile(r"[0-9][0-9 .+-]*|\S+@\S+")
_OPEN = 'a quote (") opens here and doesn’t close, so it would swallow what follows. Close it or remove it.'


def separations(text: str) -> list[Grid]:
    """One grid for each separator. The headings will show which is meant."""
    last_line = re.compile(r"[^\r\n]*").match(text, len(text.rstrip(f"{_SEPARATORS} \r\n")))
    filled = text[: last_line.end()] if last_line else text
    return [Grid(partial(_rows, filled, separator)) for separator in _SEPARATORS]


def _rows(text: str, separator: str, header_row: int | None) -> Iterator[GridRow]:
    file = io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
    number = width = open_quotes = 0
    while (start := file.tell()) < len(text):
        number, lines_before, trouble = number + 1, reader.line_num, ""
        try:
            cells = next(reader)
        except csv.Error:
            cells, trouble = [], _OPEN
        more = reader.line_num - lines_before - 1
        if more and width and not trouble and _holds_rows(text[start : file.tell()], cells, separator, width):
            trouble = (
                f'a quote (") opens here and closes only in row {number + more}, so it would swallow '
                "the rows between. Remove both quotes or, if that is one cell, its line breaks."
            )
        if trouble:  # this line is a row by itself, and the next begins another
            file.seek(start)
            line = file.readline()
            if len(line) > csv.field_size_limit():
                raise BadInput(f"Row {number} is too long to be a row of a list. Is this the right file?")
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            if not line.count('"') % 2 and "\n" not in cells[-1] and "\r" not in cells[-1]:
                trouble = ""  # as in `"Doc" Lee`
            elif (open_quotes := open_quotes + 1) > _MOST_OPEN_QUOTES:
                if header_row is None:  # it may only be the wrong separator
                    return
                raise BadInput(f"Row {number}: {trouble} So do {_MOST_OPEN_QUOTES} rows above it.")
        if number == header_row:
            width = len(cells)
        yield GridRow(number, tidy(cells), trouble=trouble, spilt=0 < width < len(cells))


def _holds_rows(record: str, cells: list[str], separator: str, width: int) -> bool:
    """Whether its lines are rows, and not the lines of an address or a remark."""
    first, *others = _lines(record, separator)
    if any(min(len(first), len(other)) >= width for other in others):
        return True
    # A short row shows by having figures where the row above has them.
    figures = [column for column, cell in enumerate(first) if column and _FIGURES.fullmatch(cell)]
    return bool(figures) and any(
        all(_FIGURES.fullmatch("".join(line[n : n + 1])) for n in figures)
        for cell in cells
        for line in _lines(cell, separator)[1:]
    )


def _lines(text: str, separator: str) -> list[list[str]]:
    return [line.split(separator) for line in re.split(r"[\r\n]+", text.rstrip("\r\n"))]
