"""Finds a roster's table in a file, and guesses what each column holds from its heading and its cells."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rally.roster import cells
from rally.roster.headings import OWN_HEADINGS, says_last_name_first, suggestions
from rally.roster.meanings import NAMES, REPEATABLE, Meaning, Part
from rally.roster.names import first_name_first
from scoring.errors import BadInput, quoted
from scoring.spreadsheet import Table, read_table

_SAMPLE = 500  # rows
_ROLES = ("driver", "passenger", "navigator", "co driver", "rider", "d", "p")
_NO_HEADING = re.compile(r"[0-9.,:/ +-]+|[^\s@]+@\S+")


@dataclass(frozen=True)
class Layout:
    meanings: Sequence[Meaning | None]  # one for each column
    last_name_first: bool = False
    no_headings: bool = False  # so the top row is a person too

    def check(self, table: Table) -> None:
        for meaning, count in Counter(self.meanings).items():
            if meaning and count > 1 and meaning.part not in REPEATABLE:
                raise BadInput(f"{count} columns are marked “{meaning}”. Choose one, and leave the rest out.")
        if not any(Meaning(part) in self.meanings for part in NAMES):
            found = ", ".join(quoted(heading) for heading in table.header[:12] if heading)
            raise BadInput(
                f"Row {table.header_row}: no column is known to hold the names. Its headings are {found}. "
                'Head one "Name" or "Driver", or mark it in the preview.'
            )


def find_table(data: bytes) -> Table:
    if (table := read_table(data, _like_a_header)) is None:
        raise BadInput("The first 50 rows of this file are empty. Move the list to the top and try again.")
    return table


def is_own(table: Table) -> bool:
    return table.header[: len(OWN_HEADINGS)] == OWN_HEADINGS


def guess_layout(table: Table) -> Layout:
    columns = [[row[n][:300] for _, row in table.rows[:_SAMPLE] if row[n]] for n in range(len(table.header))]
    offers = sorted(
        (rank, column, meaning)
        for column, heading in enumerate(table.header)
        for rank, meaning in suggestions(heading)
        if is_own(table) or _fits(meaning, heading, columns[column])
    )
    meanings: list[Meaning | None] = [None] * len(columns)
    # An empty column gets a meaning only if no filled column could have it.
    for _, column, meaning in sorted(offers, key=lambda offer: not columns[offer[1]]):
        if meanings[column] is None and (meaning not in meanings or meaning.part in REPEATABLE):
            meanings[column] = meaning
    named = [n for n, meaning in enumerate(meanings) if meaning and meaning.part == Part.NAME]
    names = [name for n in named for name in columns[n]]
    reversed_ = any(says_last_name_first(table.header[n]) for n in named) or (
        sum(first_name_first(name) != name for name in names) > len(names) / 2
    )
    return Layout(meanings, last_name_first=reversed_ and not is_own(table))


def _like_a_header(row: list[str]) -> int:
    """The header row has known headings and no numbers. Failing that, it is the first with two cells."""
    filled = [cell for cell in row if cell]
    known = [found for cell in filled if (found := suggestions(cell))]
    if not known or len(known) <= sum(bool(_NO_HEADING.fullmatch(cell)) for cell in filled) / 2:
        return min(len(filled), 2)
    return 4 * len(known) + (len(filled) > 1)


def _fits(meaning: Meaning, heading: str, values: list[str]) -> bool:
    """Whether the cells fit the meaning. "Car" may head numbers or makes, and "Driver" names or ticks."""

    def mostly(test: Callable[[str], object]) -> bool:
        return sum(bool(test(value)) for value in given) >= len(given) / 2

    given = [value for value in values if not cells.is_nothing(value) and not cells.is_total(value)]
    ticks = bool(values) and all(len(one.split()) < 2 and cells.yes_or_no(one) is not None for one in values)
    match meaning.part:
        case Part.NAME:
            return not ticks and mostly(lambda one: not (one.isdigit() or cells.plain(one) in _ROLES))
        case Part.NUMBER if cells.plain(heading) in ("car", "vehicle", "bike", "entry"):
            return mostly(lambda one: not re.search(r"[^\W\d]{2}", re.sub("(?i)^(car|no)", "", one)))
        case Part.EMAIL:
            return not ticks and (mostly(lambda one: "@" in one) or len(heading.split()) < 3)
        case Part.PHONE:
            return not ticks and mostly(re.compile("[0-9]").search)
        case Part.MEMBER:
            return mostly(lambda one: cells.yes_or_no(one) is not None)
    return True
