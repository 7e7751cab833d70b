"""Rosters as files, and their readings in a form that is short to compare."""

import io
from pathlib import Path
from textwrap import dedent

from openpyxl import Workbook

from rally.roster.guessing import guess_layout
from rally.roster.layout import find_table
from rally.roster.reading import read_roster

FILES = Path(__file__).parent / "files"


def read(file):
    table = find_table(dedent(file).lstrip("\n").encode() if isinstance(file, str) else file)
    return read_roster(table, guess_layout(table), max_hands=5)


def cars(roster):
    """`["7: Ann 3, Bob joint"]`, the driver first."""
    return [
        f"{car.number or '?'}: "
        + ", ".join(f"{one.name} {'joint' if one.joint else one.hands}" for one in car.people)
        for car in roster.cars
    ]


def workbook(**sheets):
    book, file = Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
