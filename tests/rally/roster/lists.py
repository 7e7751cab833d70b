"""Rosters as files, and their readings in a form that is short to compare."""

from pathlib import Path
from textwrap import dedent

from rally.roster.guessing import guess_layout
from rally.roster.importing import import_roster
from rally.roster.layout import find_table
from rally.roster.reading import read_roster
from tests.day import OLIVE

FILES = Path(__file__).parent / "files"


def read(file):
    table = find_table(dedent(file).lstrip("\n").encode() if isinstance(file, str) else file)
    return read_roster(table, guess_layout(table), max_hands=5)


def load(rally, file):
    return import_roster(rally, read(file), by=OLIVE)


def cars(roster):
    """`["7: Ann 3, Bob joint"]`, the driver first."""
    return [
        f"{car.number or '?'}: "
        + ", ".join(f"{one.name} {'joint' if one.joint else one.hands}" for one in car.people)
        for car in roster.cars
    ]
