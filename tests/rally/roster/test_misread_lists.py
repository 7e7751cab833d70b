"""Lists of the kinds that ticket sites and form builders export, and that are easy to misread silently."""

import pytest

from rally.roster.guessing import guess_layout
from rally.roster.layout import find_table
from rally.roster.reading import read_roster
from tests.rally.roster.lists import cars, read
from tests.workbooks import EVERY_KIND, Worksheet

ANN_DRIVES_BOB = "?: Ann Lee 1, Bob Roy 1"

# The file, its cars, and the rows that are left out.
READ = {
    "whoever attends beats whoever bought": (
        """
        Booking ref,Status,First name,Last name,Email,Participant first name,Participant last name
        b1,Completed,Ann,Lee,a@x.org,Ann,Lee
        b1,Completed,Ann,Lee,a@x.org,Bob,Roy
        b2,Refunded,Cy,Park,c@x.org,Cy,Park
        """,
        [ANN_DRIVES_BOB],
        [4],
    ),
    "the attendee is headed guest": (
        "Order,Name,Guest name\n1,Ann Lee,Ann Lee\n1,Ann Lee,Bob Roy",
        [ANN_DRIVES_BOB],
        [],
    ),
    "a column names the host": (
        """
        First Name,Last Name,Ticket,Guest Of,Number of Guests Allowed,Attendee ID
        Bob,Roy,Passenger,Ann Lee,0,1
        Cy,Park,Driver,,1,2
        Ann,Lee,Driver,,1,3
        """,
        [ANN_DRIVES_BOB, "?: Cy Park 1"],
        [],
    ),
    "a registration's id makes a car": (
        """
        Registration ID,First Name,Last Name,Registration Contact First Name,Choice
        31,Ann,Lee,Ann,Driver
        32,Cy,Park,Cy,Driver
        31,Bob,Roy,Ann,Passenger
        """,
        [ANN_DRIVES_BOB, "?: Cy Park 1"],
        [],
    ),
    "an order has ended, whichever column says so": (
        """
        Order code,State,Ticket status,Product,Attendee name,Invoice address name
        A1,paid,valid,Driver,Ann Lee,Ann Lee
        A1,paid,valid,Passenger,Bob Roy,Ann Lee
        B2,expired,valid,Driver,Cy Park,Cy Park
        C3,paid,canceled,Driver,Di Ito,Di Ito
        """,
        [ANN_DRIVES_BOB],
        [4, 5],
    ),
    "add-ons are no people": (
        "Order code,Product,Attendee name\nA1,Driver,Ann Lee\nA1,Extra hand,\nA1,Rally mug,",
        ["?: Ann Lee 2"],
        [4],
    ),
    "every part of a name counts": (
        "First Name,Last Name,Suffix,Email\nAl,Roy,II,r@x.org\nAl,Roy,III,r@x.org",
        ["?: Al Roy II 1", "?: Al Roy III 1"],
        [],
    ),
    "a birthday tells namesakes apart": (
        "Name,Email,Date of birth\nAl Roy,r@x.org,1950-01-02\nAl Roy,r@x.org,1981-03-04",
        ["?: Al Roy 1", "?: Al Roy 1"],
        [],
    ),
    "two vehicles in one order are two cars": (
        "Order,Name,Vehicle\n1,Ann Lee,MGB\n1,Bob Roy,Mini",
        ["?: Ann Lee 1", "?: Bob Roy 1"],
        [],
    ),
    "hands belong to the name before them": (
        "Driver,Hands,Navigator,Hands\nAnn Lee,1,Bob Roy,4",
        ["?: Ann Lee 1, Bob Roy 4"],
        [],
    ),
    "every heading begins with ticket": (
        """
        Number,Ticket,Ticket Full Name,Ticket Email,Void Status,Ticket Reference,Order Reference,Order Name
        1,Driver,Ann Lee,a@x.org,,Q-1,Q,Ann Lee
        2,Passenger,Bob Roy,b@x.org,,Q-2,Q,Ann Lee
        3,Driver,Cy Park,c@x.org,voided,R-1,R,Cy Park
        """,
        [ANN_DRIVES_BOB],
        [4],
    ),
    "compound headings": (
        "Submitted,Your name: First,Your name: Last,Number of Hands\n1 May,Ann,Lee,3",
        ["?: Ann Lee 3"],
        [],
    ),
    "a filled column beats an empty one": (
        "ID,Email,Name,Name1,How many hands?\n1,anonymous,,Ann Lee,2\n2,anonymous,,Bob Roy,3",
        ["?: Ann Lee 2", "?: Bob Roy 3"],
        [],
    ),
    "a shop heads its order numbers Name": ("Name,Billing Name\n#101,Ann Lee", ["?: Ann Lee 1"], []),
    "a cell holds several lines": (
        'Name,Address,Hands\nAnn Lee,"1 High St,\nLeeds",2\nBob Roy,,3',
        ["?: Ann Lee 2", "?: Bob Roy 3"],
        [],
    ),
}

# The file, and how its one problem begins.
REFUSED = {
    "a quote never closes": ('Name,Hands,Notes\nAnn,2,"Big Red\nBob,1,\nCy,3,', "Row 2: a quote"),
    "a quote closes rows later": ('Name,Hands,Notes\nAnn,2,"Red\nBob,1,\nCy,3,wheels 15"', "Row 2: a quote"),
    "a quote closes in a short row": ('Name,Hands,Notes,Club\nAnn,2,"Red\nBob,1,15"', "Row 2: a quote"),
    "a cell too many": ("First name;Last name;Hands\nAnn;Lee;1\nJo;Pe&#241;a;2", "Row 3, column 4"),
    "two vehicles under one number": (
        "No.,Name,Year/Make/Model\n4,Ann Lee,1967 Mini\n4,Bob Roy,1972 MGB",
        "Row 3: Two vehicles share a number",
    ),
}


@pytest.mark.parametrize(("text", "expected", "left_out"), READ.values(), ids=READ)
def test_a_list_is_read_by_what_it_means(text, expected, left_out):
    roster = read(text)
    assert (cars(roster), [one.row for one in roster.left_out], roster.problems) == (expected, left_out, [])


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=REFUSED)
def test_a_row_that_cannot_be_trusted_is_a_problem(text, message):
    (problem,) = read(text).problems
    assert problem.message.startswith(message)


def test_a_second_ticket_in_the_buyers_name_is_a_passenger_without_one():
    roster = read("Order #,Name,Ticket Type\n8,Ann Lee,Driver\n8,Ann Lee,Passenger")
    assert cars(roster) == ["?: Ann Lee 1"]
    assert roster.notes[0].message.startswith("Row 3: Ann Lee’s passenger has no name yet.")


def test_a_remark_among_the_names_is_pointed_out():
    roster = read("Driver,Hands\nAnn Lee,1\nReserves,\nBob van Roy,\nPay on the day,")
    assert [one.row for one in roster.notes] == [3, 5]


def test_every_row_that_is_not_empty_is_counted():
    assert read("Spring run\n\nName,Hands\nAnn,1\n,\nBob,2\nCy,lots\nTotal,3").summary == (
        "The file has 6 rows that aren’t empty: 2 read, 1 left out, 1 with a problem "
        "and 2 of headings or titles (rows 1 and 3)."
    )


@pytest.mark.parametrize("save", EVERY_KIND)
def test_a_workbooks_merged_cells_and_hidden_rows_and_worksheets(save):
    rows = [["Car", "Name", "Hands"], [5, "Ann Lee", 2], [None, "Bob Roy", 1], [6, "Zoë Ito", 3]]
    old = Worksheet("Last year", [*rows, [7, "Cy Park", 1]], hidden=True)
    roster = read(save(old, Worksheet("Entries", rows, hidden_row=4, merged=(2, 3))))
    assert cars(roster) == ["5: Ann Lee 2, Bob Roy 1", "6: Zoë Ito 3"]
    assert [one.message for one in roster.notes] == ["Row 4: This row is hidden, and is read like any other."]
    assert roster.summary.startswith('Worksheet "Entries" has 4 rows')


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("mac-roman", "Noël Muñoz"), ("windows-1250", "Věra Černá")],
)
def test_a_file_that_is_not_unicode_says_so_until_its_encoding_is_chosen(encoding, name):
    data = f"Name,Hands\r{name},2".encode(encoding)
    (note,) = read(data).notes
    assert "isn’t Unicode" in note.message
    assert name.encode(encoding).decode("windows-1252") in note.message
    table = find_table(data, encoding=encoding)
    asked = read_roster(table, guess_layout(table), max_hands=5)
    assert (cars(asked), asked.notes) == ([f"?: {name} 2"], [])


PAID = {
    "each row's": ("Name,Amount paid\nAnn,$3.00\nBob,\nCy,5 cash", 8),
    "an order's total, once": ("Order,Name,Order total paid\n1,Ann,6\n1,Bob,6\n2,Cy,3", 9),
    "a price, where it is paid": ("Name,Price,Status\nAnn,3,Paid\nBob,3,Pending", 3),
    "a fee and its state": ("Name,Total fee,Payment state\nAnn,3,Paid\nBob,4,Unpaid", 3),
    "less refunds": ("Name,Paid,Amount refunded\nAnn,5,2\nBob,3,3", 3),
    "not a price alone": ("Name,Price\nAnn,3", 0),
    "not a tick": ("Name,Paid?\nAnn,Yes\nBob,No", 0),
    "not a row that is sent again": ("Name,Email,Paid\nAnn,a@x.org,3\nAnn,a@x.org,3", 3),
}


@pytest.mark.parametrize(("text", "total"), PAID.values(), ids=PAID)
def test_what_was_paid_is_read(text, total):
    roster = read(text)
    assert (roster.paid, roster.problems) == (total, [])
