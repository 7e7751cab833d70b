import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rally.entries import MAX_PEOPLE
from rally.models import Car, Person
from rally.roster.guessing import guess_layout
from rally.roster.layout import find_table
from rally.roster.lines import LONGEST
from rally.roster.meanings import SEATS, Part
from scoring.errors import BadInput
from tests.rally.roster.lists import FILES, cars, read
from tests.workbooks import Worksheet, xlsx


@pytest.mark.parametrize(
    ("name", "expected", "left_out", "problems"),
    [
        (
            "club-list",
            ["1: Ann Lee 3, Bob Lee 1", "2: José Núñez 5", "3: Cy Park, Jr. 0, Di O'Neil 2"],
            [],
            [],
        ),
        (
            "car-per-row",
            ["7: Zoë Müller 2, Jörg Müller 1", "12: Ed Marsh 1", "14: Flo Grant 4, Gus Grant 5"],
            [],
            [],
        ),
        ("ticket-site", ["?: Ann Lee 1, Bob Lee 1", "?: Hal Ito 1"], [5, 6], []),
        ("motorsport-entry-list", ["42: Ann Lee 1", "7: Hal Ito 1", "?: Ida Roy 1"], [], []),
        ("online-form", ["?: Ann Lee 3, Bob Lee 0", "?: Hal Ito 2"], [], [4]),
    ],
)
def test_each_kind_of_list_is_read(name, expected, left_out, problems):
    roster = read((FILES / f"{name}.csv").read_bytes())
    assert cars(roster) == expected
    assert [one.row for one in roster.left_out] == left_out
    assert [one.row for one in roster.problems] == problems


LISTS = {
    "names alone": ("Name\nAnn Lee\nHal Ito", ["?: Ann Lee 1", "?: Hal Ito 1"]),
    "last name first": (
        'Entrant,Car No\n"Lee, Ann",7.0\n"Park, Cy, Jr.",#8\n"Di Roy, Jr.",TBD',
        ["7: Ann Lee 1", "8: Cy Park, Jr. 1", "?: Di Roy, Jr. 1"],
    ),
    "one comma among plain names": (
        'Name\n"Lee, Ann"\nHal Ito\nIda Roy',
        ["?: Lee, Ann 1", "?: Hal Ito 1", "?: Ida Roy 1"],
    ),
    "name beside surname": ("NAME;SURNAME;NO. OF HANDS\nAnn;Lee;2,0", ["?: Ann Lee 2"]),
    "a database's headings": ("first_name,lastName,car_number,numHands\nAnn,Lee,3,two", ["3: Ann Lee 2"]),
    "a row counter beside the car number": ("#,Car Number,Name\n1,42,Ann", ["42: Ann 1"]),
    "a car column of makes": (
        "Driver,Car,Navigator\nAnn,1967 Mini,Bob\nHal,MGB,n/a",
        ["?: Ann 1, Bob 0", "?: Hal 1"],
    ),
    "a driver column of ticks": ("Car,Name,Driver?\n1,Bob,No\n1,Ann,Yes", ["1: Ann 1, Bob 1"]),
    "a driver column of crosses": ("Car,Name,Driver\n1,Bob,\n1,Ann,x", ["1: Ann 1, Bob 1"]),
    "the number on the driver's row only": (
        "Car,Name,Driver/Passenger\n5,Ann,D\n,Bob,P\n,Hal,D\n,Ida,P",
        ["5: Ann 1, Bob 1", "?: Hal 1, Ida 1"],
    ),
    "a car's rows far apart": ("Car,Name\n1,Ann\n2,Hal\n01,Bob", ["1: Ann 1, Bob 1", "2: Hal 1"]),
    "numbered passengers": (
        "Rider,Hands,Passenger 1 Name,Passenger 1 Hands,Passenger #2,Hands (Passenger 2)\n"
        "Ann,2,Bob,,Cy,joint",
        ["?: Ann 2, Bob 1, Cy joint"],
    ),
    "numbered players": ("Car,Player 1,Player 2,Hands 1,Hands 2\n4,Ann,Bob,2,3", ["4: Ann 2, Bob 3"]),
    "split names on a car's row": (
        "Driver First Name,Driver Last Name,Co-Driver First Name,Co-Driver Last Name\nAnn,Lee,Bob,Lee",
        ["?: Ann Lee 1, Bob Lee 0"],
    ),
    "passengers in one cell": (
        'Driver,Passenger(s)\nAnn,"Bob Lee, Cy Lee and Di"\nHal,"Ed Ito, Jr."',
        ["?: Ann 1, Bob Lee 0, Cy Lee 0, Di 0", "?: Hal 1, Ed Ito, Jr. 0"],
    ),
    "a form's questions and priced answers": (
        "What is your name?,Emergency contact name,How many hands?,Will you be attending?\n"
        'Ann,Zed,3 hands ($5),Yes!\nHal,Zed,2 - $4,Yes\nIda,Zed,1,"No, sorry"',
        ["?: Ann 3", "?: Hal 2"],
    ),
    "a form with parts of a name in brackets": (
        "Name (First),Name (Last),Extra hands\nAnn,Lee,2\nHal,Ito,",
        ["?: Ann Lee 3", "?: Hal Ito 1"],
    ),
    "a form sent again": (
        "Name,Email,Hands\nAnn,a@x.org,1\nHal,h@x.org,1\nann,A@x.org,4",
        ["?: ann 4", "?: Hal 1"],
    ),
    "namesakes": ("Name,Email\nAnn Lee,a@x.org\nAnn Lee,b@x.org", ["?: Ann Lee 1", "?: Ann Lee 1"]),
    "buyers beside attendees": (
        "Order ID,Buyer first name,Buyer last name,"
        "Attendee first name,Attendee last name,Ticket name,Order status\n"
        "A1,Zed,Zed,Bob,Lee,Passenger,Completed\nA1,Zed,Zed,Ann,Lee,Car and driver,Partially refunded\n"
        "A2,Zed,Zed,Hal,Ito,Driver,Refunded\nA3,Zed,Zed,Ida,Roy,Volunteer,Completed",
        ["?: Ann Lee 1, Bob Lee 1"],
    ),
    "two cars in one order": (
        "Order,Name,Ticket\n1,Ann,Driver\n1,Bob,Passenger\n1,Hal,Driver\n1,Ida,Passenger",
        ["?: Ann 1, Bob 1", "?: Hal 1, Ida 1"],
    ),
    "hands sold as tickets": (
        "Order,Name,Ticket type,Qty\n1,Ann,Driver,1\n1,Ann,Extra hand,2\n2,Hal,Poker hand,2\n"
        "2,Hal,Poker hand,1\n3,Ida,Entry with 4 hands,1\n4,Ann,Extra hand,1",
        ["?: Ann 4", "?: Hal 3", "?: Ida 4"],
    ),
    "full-width digits and brackets": ("Car,Name（in full）,Hands\n７,Ann,３", ["7: Ann 3"]),
    "a surname that looks like a total": ("Surname,Forename\nSum,Ann\nTotal,1", ["?: Ann Sum 1"]),
    "guests who drive": ("Name,Type\nAnn,Member\nHal,Guest", ["?: Ann 1", "?: Hal 1"]),
    "a cancelled column": ("Name,Cancelled?\nAnn,\nHal,Y\nIda,no", ["?: Ann 1", "?: Ida 1"]),
    "totals, spare numbers and a title": (
        "Spring run drivers,,\n,,\nCar,Name,Hands\n1,Ann,2\n2,,\n,Total hands:,2\n,,2",
        ["1: Ann 2"],
    ),
}


@pytest.mark.parametrize(("text", "expected"), LISTS.values(), ids=LISTS)
def test_other_clubs_lists_are_read(text, expected):
    roster = read(text)
    assert (cars(roster), roster.problems) == (expected, [])


@pytest.mark.parametrize(
    ("heading", "cell", "meaning"),
    [
        ("E-mail address", "a@x.org", "email"),
        ("Mobile #", "555 0101", "phone"),
        ("Cell Phone Number", "555 0101", "phone"),
        ("Passenger's phone", "555 0101", "phone_1"),
        ("Are you a club member?", "Yes", "member"),
        ("Make & Model", "MGB", "vehicle"),
        ("Emergency phone", "555 0101", None),
        ("May we email you about other events?", "Yes", None),
        ("Member", "100234", None),
        ("Member number", "100234", None),
        ("Driver's licence number", "12345", None),
        ("Number of passengers", "2", None),
        ("Passengers", "2", None),
        ("Passengers", "1", None),
        ("Club name", "MG Club", None),
        ("Fee for hands", "5", None),
        ("Plate number", "123", None),
        ("Year", "1967", "vehicle"),
        ("Year of birth", "1950", None),
        ("Address", "1 High St", None),
    ],
)
def test_a_heading_is_known_only_when_its_cells_bear_it_out(heading, cell, meaning):
    found = guess_layout(find_table(f"Name,{heading}\nAnn,{cell}".encode())).meanings[1]
    assert (found and found.key) == meaning


def test_a_workbook_reads_like_its_csv_whichever_sheet_has_the_list():
    rows = [["Spring run"], [], ["Car", "Name", "Hands"], [7.0, "Ann", "3"], ["007", "Bob", 2.0]]
    assert cars(read(xlsx(Worksheet("Notes", [["Bring lunch"]]), Worksheet("Entries", rows)))) == [
        "7: Ann 3, Bob 2"
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2,Hal,Driver,lots", 'Row 3, Hands: "lots" is not a number of hands'),
        ("2,Hal,Driver,2.5", 'Row 3, Hands: "2.5" is not a number of hands'),
        ("2,Hal,Driver,-1", 'Row 3, Hands: "-1" is not a number of hands'),
        ("2,Hal,Driver,$5", 'Row 3, Hands: "$5" is not a number of hands'),
        ("2,Hal,Driver,6", "Row 3, Hands: Hal can’t have 6 hands. A player has 5 at most."),
        ("2,Hal,Driver,joint", "Row 3, Hands: Hal shares the driver’s hands, but the driver has none"),
        ("0,Hal,Driver,1", 'Row 3, Car: "0" is not a car number'),
        ("100000,Hal,Driver,1", 'Row 3, Car: "100000" is not a car number'),
        ("2,,Driver,1", "Row 3, Name: the name is missing"),
        (f"2,{'x' * 101},Driver,1", "is too long"),
        ("1,Hal,Driver,1", "Row 3: Ann drives this car, in row 2"),
        ("2,Hal,Passenger,1", "Row 3: Hal is a passenger without a driver"),
        ("\n".join(f"1,Guest {n},Passenger,0" for n in range(8)), "Row 10: Ann’s car has 9 people"),
    ],
)
def test_a_problem_names_its_row_column_and_cause(row, message):
    (problem,) = read(f"Car,Name,Role,Hands\n1,Ann,Driver,1\n{row}").problems
    assert message in problem.message


def test_a_cancelled_drivers_passenger_is_not_put_in_the_car_above():
    roster = read("Name,Role,Status\nAnn,Driver,\nHal,Driver,Cancelled\nIda,Passenger,")
    assert (cars(roster), [one.row for one in roster.problems]) == (["?: Ann 1"], [4])


def test_several_tickets_are_pointed_out_and_not_guessed_to_be_hands():
    roster = read("Name,Ticket,Quantity\nAnn,General admission,3\nHal,General admission,1")
    assert cars(roster) == ["?: Ann 1", "?: Hal 1"]
    assert [one.message[:25] for one in roster.notes] == ["Row 2: Ann has 3 tickets."]


def zip_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 * 1024 * 1024))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.7 ...", "not a CSV file"),
        (
            lambda: b"Fruit,Price\nApple,3",
            'no column is known to hold the names. Its headings are "Fruit", "Price"',
        ),
        (lambda: b"1,Ann Lee,Driver,3\n1,Bob Lee,Passenger,1", "no column is known to hold the names"),
        (lambda: b"Car,Name\n", "nobody is listed"),
        (
            lambda: b"Name\n" + b"\n".join(b"P%d" % n for n in range(10_001)),
            "Row 10002: a rally takes 10,000 players",
        ),
        (zip_bomb, "unpacks to more than 100 MB"),
    ],
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(make, message):
    with pytest.raises(BadInput, match=message):
        read(make())


HEADINGS = [
    "Name",
    "Driver",
    "Passenger",
    "Surname",
    "Car",
    "Hands",
    "Passenger hands",
    "Role",
    "Order",
    "Qty",
    "",
]
CELLS = [
    "",
    "",
    "Ann",
    "Bob",
    "Lee, Ann",
    "1",
    "2",
    "9",
    "joint",
    "Driver",
    "Passenger",
    "Extra hand",
    ";",
    "Total",
]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(HEADINGS), max_size=6),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=8), max_size=6),
)
def test_any_table_gives_whole_cars_or_a_message(headings, rows):
    with suppress(BadInput):
        roster = read(
            "\n".join(",".join(f'"{cell}"' for cell in row) for row in [["Name", *headings], *rows])
        )
        numbers = [car.number for car in roster.cars if car.number]
        assert len(numbers) == len(set(numbers))
        for car in roster.cars:
            assert 1 <= len(car.people) <= 8
            assert all(person.name and 0 <= person.hands <= 5 for person in car.people)


def test_the_reader_has_the_databases_limits():
    assert SEATS == MAX_PEOPLE
    stored = {part: Person._meta.get_field(part).max_length for part in (Part.NAME, Part.PHONE, Part.EMAIL)}
    assert stored | {Part.VEHICLE: Car._meta.get_field("description").max_length} == LONGEST
