"""Show what importing a roster would read."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from cardrally.commands.options import between, read_file
from rally.roster.layout import Layout, find_table, guess_layout
from rally.roster.listing import Roster
from rally.roster.reading import read_roster
from scoring.rules import MAX_HANDS, Rules


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a CSV file or an .xlsx workbook")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a list")
    parser.add_argument(
        "--max-hands",
        metavar="N",
        type=between(1, MAX_HANDS),
        default=Rules.max_hands,
        help="the most that one player may have (default: %(default)s)",
    )


def run(options: argparse.Namespace) -> None:
    table = find_table(read_file(options.file))
    layout = guess_layout(table)
    roster = read_roster(table, layout, max_hands=options.max_hands)
    print(
        json.dumps(_as_json(roster), indent=2)
        if options.json
        else "\n".join(_lines(roster, table.header, layout))
    )


def _as_json(roster: Roster) -> dict[str, object]:
    people = [
        {"name": person.name, "car": car.number, "driver": seat == 0, "hands": person.hands}
        | ({"joint": True} if person.joint else {})
        for car in roster.cars
        for seat, person in enumerate(car.people)
    ]
    remarks = {"problems": roster.problems, "left_out": roster.left_out, "notes": roster.notes}
    listed = {kind: [one._asdict() for one in found] for kind, found in remarks.items() if found}
    return {"people": people, "problems": [], **listed}


def _lines(roster: Roster, headings: list[str], layout: Layout) -> Iterator[str]:
    yield "Columns"
    for heading, meaning in zip(headings, layout.meanings, strict=True):
        if heading:
            yield f"  {heading}: {str(meaning or 'not stored').lower()}"
    for car in roster.cars:
        yield f"\nCar {car.number or 'with the next free number'}"
        for seat, person in enumerate(car.people):
            yield f"  {person.name}, {'passenger' if seat else 'driver'}, {person.plays}"
    sections = {
        "Left out": roster.left_out,
        "Worth a look": roster.notes,
        "Problems, which stop the import": roster.problems,
    }
    for title, remarks in sections.items():
        if remarks:
            yield f"\n{title}"
            yield from (f"  {one.message}" for one in remarks)
