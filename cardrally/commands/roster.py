"""Show what importing a roster would read."""

import argparse
import json
from collections.abc import Iterator
from decimal import Decimal

from cardrally.commands.options import add_table_options, between, read_file
from rally.roster.guessing import guess_layout
from rally.roster.layout import Layout, find_table
from rally.roster.listing import Roster
from rally.roster.reading import read_roster
from scoring.rules import MAX_HANDS, Rules


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of a list")
    parser.add_argument(
        "--max-hands",
        metavar="N",
        type=between(1, MAX_HANDS),
        default=Rules.max_hands,
        help="the most that one player may have (default: %(default)s)",
    )
    add_table_options(parser, "file")


def run(options: argparse.Namespace) -> None:
    table = find_table(read_file(options.file), encoding=options.encoding, worksheet=options.worksheet)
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
        | ({} if person.paid is None else {"paid": _money(person.paid)})
        for car in roster.cars
        for seat, person in enumerate(car.people)
    ]
    return {"people": people, "problems": [], **roster.as_json()}


def _money(amount: Decimal) -> str:
    """The file doesn't say its currency, so this has two decimals unless it needs more."""
    return f"{amount:.2f}" if amount == round(amount, 2) else f"{amount:f}"


def _lines(roster: Roster, headings: list[str], layout: Layout) -> Iterator[str]:
    yield "Columns"
    for heading, meaning in zip(headings, layout.meanings, strict=True):
        if heading:
            yield f"  {heading}: {str(meaning or 'not stored').lower()}"
    for car in roster.cars:
        yield f"\nCar {car.number or 'with the next free number'}"
        for seat, person in enumerate(car.people):
            paid = "" if person.paid is None else f", paid {_money(person.paid)}"
            yield f"  {person.name}, {'passenger' if seat else 'driver'}, {person.plays}{paid}"
    if roster.says_paid:
        yield f"\nPaid in all: {_money(roster.paid)}"
    yield ""
    yield from roster.as_lines()
