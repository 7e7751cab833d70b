"""Finds a roster's table in a file, and says what each column is taken to hold."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rally.roster.headings import OWN_HEADINGS, UNSURE, is_only_whose, read_heading
from rally.roster.meanings import AMOUNTS, NAMES, REPEATABLE, Meaning, Part
from scoring.errors import BadInput, quoted
from scoring.spreadsheet import Table, read_table

NO_HEADING = re.compile(r"[0-9.,:/ +-]+|[^\s@]+@\S+")


class Reading(NamedTuple):
    label: str
    meanings: Mapping[int, Meaning | None]  # of the columns that are in doubt


class Question(NamedTuple):
    text: str
    readings: Sequence[Reading]  # the likeliest first


@dataclass(frozen=True)
class Layout:
    meanings: Sequence[Meaning | None]  # one for each column
    last_name_first: bool = False
    no_headings: bool = False  # so the top row is a person too
    questions: Sequence[Question] = ()  # that nobody has been asked

    def read_as(self, reading: Reading) -> "Layout":
        return replace(self, meanings=[reading.meanings.get(n, one) for n, one in enumerate(self.meanings)])

    def check(self, table: Table) -> None:
        for meaning, count in Counter(self.meanings).items():
            if meaning and count > 1 and meaning.part not in REPEATABLE:
                advice = "If lists stand side by side, put one under the other. Otherwise choose"
                raise BadInput(
                    f"Row {table.header_row}: {count} columns are marked “{meaning}”. "
                    f"{advice if meaning.part == Part.NUMBER else 'Choose'} one, and leave the rest out."
                )
        if len(amounts := [Meaning(part) for part in AMOUNTS if Meaning(part) in self.meanings]) > 1:
            raise BadInput(f"Columns are marked “{amounts[0]}” and “{amounts[1]}”. Leave one of them out.")
        if not any(Meaning(part) in self.meanings for part in NAMES):
            found = ", ".join(quoted(heading) for heading in table.header[:12] if heading)
            where = f" in worksheet {quoted(table.worksheet)}" if table.worksheet else ""
            raise BadInput(
                f"Row {table.header_row}: no column is known to hold the names{where}. "
                f'Its headings are {found}. Head one "Name" or "Driver", or mark it in the preview.'
            )


def find_table(data: bytes, *, encoding: str = "", worksheet: str = "") -> Table:
    table = read_table(data, like_a_header, encoding=encoding, worksheet=worksheet, unreadable_too=True)
    if table is None:
        raise BadInput("The first 50 rows of this file are empty. Move the list to the top and try again.")
    return _with_upper_headings(table)


def is_own(table: Table) -> bool:
    return table.header[: len(OWN_HEADINGS)] == list(OWN_HEADINGS)


def like_a_header(row: list[str]) -> int:
    """The header row has known headings and no numbers. Failing that, it is the first with two cells."""
    filled = [cell for cell in row if cell]
    known = sum(map(is_a_heading, filled))
    if not known or known <= sum(bool(NO_HEADING.fullmatch(cell)) for cell in filled) / 2:
        return min(len(filled), 2)
    return 4 * known + (len(filled) > 1)


def is_a_heading(cell: str) -> bool:
    parts = read_heading(cell).parts if "@" not in cell else {}
    return any(rank < UNSURE or part == Part.NUMBER for part, rank in parts.items())


def _with_upper_headings(table: Table) -> Table:
    """Driver and Passenger, each written over its own Name and Hands."""
    number, upper = table.above[-1] if table.above else (0, [])
    if number != table.header_row - 1 or sum(map(is_only_whose, upper)) < 2:
        return table
    header, whose = [], ""
    for n, lower in enumerate(table.header):
        over = upper[n] if n < len(upper) else ""
        whose = (over if is_only_whose(over) else "") if over else whose
        of_a_person = lower != over and read_heading(f"{whose} {lower}").parts
        header.append(f"{whose} {lower}".strip() if of_a_person else lower or over)
    return replace(
        table, header=header, above=table.above[:-1], headings_again=[number, *table.headings_again]
    )
