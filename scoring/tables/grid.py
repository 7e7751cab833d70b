"""What every kind of file is turned into: numbered rows of tidy text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from scoring.visible_text import visible_text

MAX_COLUMNS = 100
MAX_WORKSHEETS = 20
FORMULA = re.compile(r"'*[=+\-@\t\r].", re.DOTALL)

WRONG_KIND = (
    "This file is not a CSV file or an .xlsx, .xls or .ods workbook. Save it as one of those and try again."
)
DAMAGED = "This workbook is damaged or has a password. Open it, save it again without one, and retry."


class GridRow(NamedTuple):
    number: int
    cells: list[str]
    hidden: bool = False
    trouble: str = ""  # why its cells can't be trusted
    spilt: bool = False  # it has more separators than the headings, though nothing after them


class Merge(NamedTuple):
    """A cell that is merged with those below it. Columns count from 0."""

    top: int
    bottom: int
    column: int


@dataclass(frozen=True)
class Grid:
    """A worksheet, or a text cut at one kind of separator."""

    # Given the row of the headings, once that is known. It may skip empty rows.
    rows: Callable[[int | None], Iterator[GridRow]]
    title: str = ""
    hidden: bool = False
    merges: Sequence[Merge] = ()
    may_end_empty: bool = False  # or empty rows always have something below them


def tidy(row: Iterable[object]) -> list[str]:
    cells = [_text(cell) for cell in islice(row, MAX_COLUMNS)]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(cell: object) -> str:
    if cell is None or cell == "":
        return ""
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as a spreadsheet shows it: 7 for 7.0, and 3.3 for 1.1 + 2.2
    text = visible_text(str(cell))
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
