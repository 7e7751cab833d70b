"""The headings of a check sheet."""

import re
from dataclasses import dataclass

from scoring.errors import BadInput, quoted
from scoring.rules import MAX_CHECKPOINTS
from scoring.spreadsheet import Table

PLAYER, CODE, HAND, TIE = "Player", "Code", "Hand", "Tie-break"
REDRAWS, EXTRA_CARD, SWAPPED, OUT, LOT = "Redraws", "Extra card", "Swapped card", "Out", "Won by lot"
AWARDED = "Awarded"

_NOT_A_LETTER = re.compile(r"[\W_]+")
_CHECKPOINT = re.compile(r"(?:checkpoint|cp|stop)(?:no)?0*([0-9]{1,4})")
_HEADINGS = {
    _NOT_A_LETTER.sub("", heading.lower()): heading
    for heading in (PLAYER, CODE, HAND, TIE, REDRAWS, EXTRA_CARD, SWAPPED, OUT, LOT, AWARDED)
} | {"name": PLAYER, "playername": PLAYER, "playercode": CODE, "handno": HAND, "tiebreaker": TIE}
_HEADINGS |= {"extracards": EXTRA_CARD, "swappedcards": SWAPPED, "rolloff": TIE}


def checkpoint_heading(number: int) -> str:
    return f"Checkpoint {number}"


def heading_of(cell: str) -> str | None:
    word = _NOT_A_LETTER.sub("", cell.lower())
    match = _CHECKPOINT.fullmatch(word)
    return checkpoint_heading(int(match[1])) if match else _HEADINGS.get(word)


def count_headings(row: list[str]) -> int:
    return sum(1 for cell in row if heading_of(cell))


@dataclass(frozen=True)
class Columns:
    index: dict[str, int]
    checkpoints: list[int]

    @classmethod
    def of(cls, table: Table) -> "Columns":
        index: dict[str, int] = {}
        for column, cell in enumerate(table.header):
            if (heading := heading_of(cell)) and index.setdefault(heading, column) != column:
                first = quoted(table.header[index[heading]])
                raise BadInput(
                    f"Row {table.header_row}: {first} and {quoted(cell)} are both a {heading} column. "
                    "Rename or remove one."
                )
        numbers = sorted(int(heading.split()[1]) for heading in index if heading.startswith("Checkpoint"))
        if PLAYER not in index and CODE not in index:
            raise BadInput(f"Row {table.header_row}: there is no Player column. Add one.")
        if not numbers:
            raise BadInput(f"Row {table.header_row}: there is no Checkpoint 1 column. Add one.")
        if numbers[0] < 1 or numbers[-1] > MAX_CHECKPOINTS:
            raise BadInput(f"Row {table.header_row}: checkpoints are numbered from 1 to {MAX_CHECKPOINTS}.")
        return cls(index, numbers)
