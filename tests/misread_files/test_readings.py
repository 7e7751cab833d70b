"""Small files of the kinds that clubs and ticket sites really make, each with its right reading."""

import json
from pathlib import Path

import pytest

from cardrally.cli import main

FILES = Path(__file__).parent / "files"

# Its people and their hands, with a + before a passenger. Then how each message that it gives begins.
ROSTERS = {
    "roster-open-quote.csv": ("Paul Venn 1, Rita Holm 3", 'problems Row 2: a quote (") opens'),
    "roster-too-many-cells.csv": ("Oda Brink 1", 'problems Row 2, column 4: "2" has no heading'),
    "roster-hidden-row.xlsx": ("Oda Brink 2, Paul Venn 1, Rita Holm 3", "notes Row 3: This row is hidden"),
    "roster-merged-cells.xlsx": ("Oda Brink 2, +Paul Venn 1, Rita Holm 3",),
    "roster-buyer-and-attendee.csv": ("Oda Brink 1, +Paul Venn 1", "left_out Row 4: Sam Tull is marked"),
    "roster-guest-of.csv": ("Oda Brink 1, +Paul Venn 1, Rita Holm 1",),
    "roster-registration-id.csv": ("Oda Brink 1, +Paul Venn 1, Rita Holm 1",),
    "roster-expired-order.csv": ("Oda Brink 1, +Paul Venn 1", "left_out Row 4: Rita", "left_out Row 5: Sam"),
    "roster-add-on-rows.csv": ("Oda Brink 2, Rita Holm 1", 'left_out Row 4: "Club T-shirt"'),
    "roster-two-tickets-one-name.csv": ("Oda Brink 1", "notes Row 3: Oda Brink’s passenger has no name yet"),
    "roster-senior-and-junior.csv": ("Hugh Marlow Sr. 1, Hugh Marlow Jr. 1",),
    "roster-one-number-two-cars.csv": ("Rita Holm 1", "problems Row 3: Two vehicles share a number"),
    "roster-two-hands-columns.csv": (
        "Oda Brink 1, +Paul Venn 5, Late entries 1, Rita Holm 2, +Sam Tull 2, Cheques payable to the club 1",
        'notes Row 3: "Late entries" is read as a person',
        'notes Row 5: "Cheques payable to the club" is read as a person',
    ),
    "roster-ticket-headings.csv": (
        "Oda Brink 1, +Paul Venn 1",
        "left_out Row 4: Rita Holm has cancelled",
        'notes Row 1: What is "Price"?',
    ),
    "roster-compound-headings.csv": ("Oda Brink 2",),
    "roster-empty-name-column.csv": ("Oda Brink 2, Paul Venn 3",),
    "roster-mac-roman.csv": ("RenŽe Kšhl 2, JosŽ Pe–a 1", "notes Row 2: This file isn’t Unicode"),
    "roster-mac-roman.csv --encoding mac-roman": ("Renée Köhl 2, José Peña 1",),
    "roster-windows-1250.csv": ("Jiøí Dvoøáèek 2, £ucja W¹s 1", "notes Row 2: This file isn’t Unicode"),
    "roster-windows-1250.csv --encoding windows-1250": ("Jiří Dvořáček 2, Łucja Wąs 1",),
    "roster.ods": ("Oda Brink 2",),
    "roster.xls": ("Oda Brink 2",),
}
# Its players from first to last, then the messages.
SHEETS = {
    "sheet-hidden-worksheet.xlsx": ("Oda Brink, Paul Venn",),
    "sheet-two-apostrophes.csv": ("Di O'Hare, Paul",),
    "sheet-ditto.csv": ("Oda, Rita, Paul", 'notes Row 3: The ditto mark is read as "Oda"'),
    "sheet-totals-row.csv": ("Oda, Paul, Rita", 'left_out Row 5: "Total" is a totals row'),
}


def run(command, arguments, capsys):
    name, *options = arguments.split()
    main([command, str(FILES / name), "--json", *options])
    return json.loads(capsys.readouterr().out)


def check_messages(found, beginnings):
    kinds = ("problems", "left_out", "notes")
    said = [f"{kind} {one['message']}" for kind in kinds for one in found.get(kind, [])]
    assert [text[: len(start)] for text, start in zip(said, beginnings, strict=True)] == beginnings


@pytest.mark.parametrize("arguments", ROSTERS)
def test_a_roster_is_read_rightly_or_says_what_is_wrong(arguments, capsys):
    found, (people, *messages) = run("roster", arguments, capsys), ROSTERS[arguments]
    read = (f"{'' if one['driver'] else '+'}{one['name']} {one['hands']}" for one in found["people"])
    assert ", ".join(read) == people
    check_messages(found, messages)


@pytest.mark.parametrize("name", SHEETS)
def test_a_check_sheet_pays_the_right_players(name, capsys):
    found, (players, *messages) = run("score", name, capsys), SHEETS[name]
    assert ", ".join(one["player"] for one in found["standings"]) == players
    assert [one["prize"] for one in found["standings"][:2]] == ["20.00", "10.00"]
    assert found.get("worksheet") == ("2026" if name.endswith("xlsx") else None)
    check_messages(found, messages)


def test_every_file_has_its_reading():
    assert {name.split()[0] for name in (*ROSTERS, *SHEETS)} == {file.name for file in FILES.iterdir()}
