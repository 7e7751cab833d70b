"""A row's cells, by what their columns hold."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from rally.roster.headings import tells_namesakes_apart
from rally.roster.layout import Layout, is_own
from rally.roster.meanings import NAMES, Meaning, Part
from scoring.errors import BadInput, quoted
from scoring.spreadsheet import Table

T = TypeVar("T")


class Sheet:
    """What all the rows share."""

    def __init__(self, table: Table, layout: Layout, currency: str) -> None:
        self.currency = currency
        self.layout, self.to_the_letter, self.merged = layout, is_own(table), table.merged
        self.headings = [
            f"column {n}" if layout.no_headings or not heading else quoted(heading).strip('"')
            for n, heading in enumerate(table.header, start=1)
        ]
        columns: defaultdict[tuple[Part, int], list[int]] = defaultdict(list)
        for column, meaning in enumerate(layout.meanings):
            if meaning:
                columns[meaning].append(column)
        self.columns = dict(columns)
        self.details = [
            n for n, text in enumerate(table.header) if not layout.meanings[n] and tells_namesakes_apart(text)
        ]
        self.seats = sorted({seat for part, seat in columns if part in NAMES and seat >= 0})
        self.name_column = next(columns[Meaning(part)][0] for part in NAMES if Meaning(part) in columns)
        self.name_heading = self.headings[self.name_column]

    def has(self, part: Part, seat: int = 0) -> bool:
        return (part, seat) in self.columns

    def heading(self, part: Part, seat: int = 0) -> str:
        return self.headings[self.columns[part, seat][0]]


@dataclass
class Row:
    sheet: Sheet
    number: int
    cells: list[str]

    def each(self, part: Part, seat: int = 0) -> list[str]:
        """Cut well past any length that is allowed, so that no pattern works through a huge cell."""
        return [self.cells[n][:1000] for n in self.sheet.columns.get((part, seat), ())]

    def text(self, part: Part, seat: int = 0) -> str:
        return " ".join(filter(None, self.each(part, seat)))[:1000] if self.sheet.has(part, seat) else ""

    def continues_above(self, part: Part, seat: int = 0) -> bool:
        return any((self.number, n) in self.sheet.merged for n in self.sheet.columns.get((part, seat), ()))

    def parsed(self, parse: Callable[[str], T], part: Part, seat: int = 0) -> T:
        try:
            return parse(self.text(part, seat))
        except BadInput as error:
            raise self.trouble(part, seat, str(error)) from error

    def trouble(self, part: Part, seat: int, cause: str) -> BadInput:
        return BadInput(f"{self.sheet.heading(part, seat)}: {cause}")
