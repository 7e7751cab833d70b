"""The rows and cells of a check sheet, with errors that name the row and the column."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from scoring.errors import BadInput, quoted
from scoring.faces import Faces, playing_cards
from scoring.hands import Cell, Gap
from scoring.rules import Rules
from scoring.sheet_columns import Columns, count_headings
from scoring.spreadsheet import Table, read_table

_GAPS = {"?": Gap.TO_DRAW, "-": Gap.NEVER, "–": Gap.NEVER, "—": Gap.NEVER}
NUMBER = re.compile(r"#?\s*([0-9]{1,6})(?:[.,]0+)?")


@dataclass
class Row:
    number: int
    cells: list[str]
    columns: Columns
    rules: Rules

    def __getitem__(self, heading: str) -> str:
        column = self.columns.index.get(heading)
        return "" if column is None else self.cells[column]

    @contextmanager
    def blaming(self, heading: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise self.error(heading, str(error)) from error

    def error(self, heading: str, cause: str) -> BadInput:
        return BadInput(f"Row {self.number}, {heading}: {cause}")

    def whole_number(self, heading: str, least: int = 1) -> int | None:
        if not self[heading]:
            return None
        match = NUMBER.fullmatch(self[heading])
        if not match or int(match[1]) < least:
            raise self.error(heading, f"{quoted(self[heading])} is not a number from 1 up. Write 1, 2, 3…")
        return int(match[1])

    def cards(self, heading: str, count: int | None = None) -> list[Cell]:
        """A cell's cards, filled up to `count` with cards still to draw."""
        faces = self.rules.game.faces
        with self.blaming(heading):
            cells = read_cells(self[heading], faces, several=True)
            if count is None:
                return cells
            if len(cells) > count:
                raise BadInput(f"this holds {len(cells)} {faces.nouns[1]}, but the rules give {count} here.")
        return cells * count if cells == [Gap.NEVER] else cells + [Gap.TO_DRAW] * (count - len(cells))


def parse_cells(text: str, *, suits: bool, several: bool) -> list[Cell]:
    return read_cells(text, playing_cards(suits=suits), several=several)


def read_cells(text: str, faces: Faces, *, several: bool) -> list[Cell]:
    if not text or text in _GAPS:
        return [_GAPS[text]] if text else []
    try:
        return [faces.parse(text)]
    except BadInput:
        words = words_of(text)
        if not several or len(words) < 2 or "of" in words:
            raise
    return [_GAPS.get(word) or faces.parse(word) for word in words]


def words_of(cell: str) -> list[str]:
    return [word.strip() for word in cell.split(",")] if "," in cell else cell.split()


def find_sheet(data: bytes, *, encoding: str = "", worksheet: str = "") -> Table:
    table = read_table(data, count_headings, encoding=encoding, worksheet=worksheet, unreadable_too=True)
    if table is None:
        raise BadInput("No row has the headings of a check sheet: Player, Checkpoint 1, Checkpoint 2.")
    return table


def open_sheet(data: bytes) -> tuple[Table, Columns]:
    table = find_sheet(data)
    columns = Columns.of(table)
    for number, cells in table.rows:
        if trouble := table.trouble_with(number, cells):
            raise BadInput(trouble.message)
    return table, columns
