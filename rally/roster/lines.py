"""One row of a roster, read by itself."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from rally.roster import cells
from rally.roster.amounts import Paid, paid_on, refund_on
from rally.roster.listing import Cancelled, Listed
from rally.roster.meanings import BUYER, OF_A_NAME, Part
from rally.roster.names import first_name_first, name_key, several_names, whole_name
from rally.roster.row import Row
from rally.words import words
from scoring.errors import BadInput, quoted
from scoring.tables.labels import is_total

LONGEST = {Part.NAME: 100, Part.PHONE: 40, Part.EMAIL: 254, Part.VEHICLE: 100}  # characters
NO_NAME = "the name is missing. Fill it in, or delete the row."


class LeftOut(Exception):
    """The row is nobody to enter, and nothing is wrong with it."""

    def __init__(self, why: str, cancelled: Cancelled | None = None) -> None:
        super().__init__(why)
        self.cancelled = cancelled


@dataclass(eq=False)
class Line:
    row: int
    people: list[Listed]  # the row's own person, then their passengers. In an order, the name may be empty
    number: int | None
    order: str
    host: str  # whom they ride with
    role: str
    vehicle: str
    ticket: str
    buyer: str
    paid: Paid
    details: list[str]
    cells: list[str]
    buys_hands: bool  # the row is a ticket for hands, which add to its buyer's
    extra: bool  # and they come on top of a first hand
    after_a_gap: bool = False  # the row above wasn't entered
    part_of: "Line | None" = None  # the line of the person whom this row is about too
    rows: set[int] = field(default_factory=set)  # all that were read into this line

    @property
    def person(self) -> Listed:
        return self.people[0]


def read_line(row: Row) -> Line:
    """Raises `LeftOut`, or `BadInput` that begins with the column."""
    ticket, buyer = row.text(Part.ROLE), _name(row, BUYER)
    order = "" if cells.is_nothing(order := row.text(Part.ORDER)) else order.casefold()
    if buyer and not row.sheet.has(Part.ORDER):
        order = name_key(buyer)
    _check_is_entered(row, ticket, bool(order or buyer))
    people = [person for seat in row.sheet.seats for person in _people(row, seat)]
    bought, extra = cells.hands_on_ticket(ticket)
    if bought and not row.text(Part.HANDS):
        quantity = row.parsed(cells.count_in, Part.QUANTITY)
        people[0].hands, people[0].says_hands = bought * (1 if quantity is None else quantity), True
    paid = paid_on(row)
    people[0].paid = None if paid.for_the_order and order else paid.amount
    return Line(
        row.number,
        people,
        row.parsed(cells.car_number, Part.NUMBER),
        order,
        "" if cells.is_nothing(host := row.text(Part.HOST)) else host,
        role_of(row),
        ""
        if cells.is_nothing(vehicle := row.text(Part.VEHICLE)) and not row.sheet.to_the_letter
        else vehicle[: LONGEST[Part.VEHICLE]].strip(),
        ticket,
        buyer[: LONGEST[Part.NAME]],
        paid,
        [row.cells[n][:100] for n in row.sheet.details],
        row.cells,
        bool(bought),
        extra,
        rows={row.number},
    )


def role_of(row: Row) -> str:
    ticket, sheet = row.text(Part.ROLE), row.sheet
    if role := cells.role_in(ticket):
        return role
    if ticket and cells.role_in(sheet.heading(Part.ROLE)) == cells.DRIVER:
        return {True: cells.DRIVER, False: cells.PASSENGER, None: ""}[cells.yes_or_no(ticket)]
    car_per_row = len(sheet.seats) > 1 or cells.role_in(sheet.name_heading) == cells.DRIVER
    return cells.DRIVER if car_per_row else ""


def _check_is_entered(row: Row, ticket: str, in_an_order: bool) -> None:
    name = _name(row, 0)
    label = name if name[:1].isalpha() else next(filter(None, row.cells), "")  # in any column
    if is_total(label) and not cells.role_in(ticket):
        raise LeftOut("This is a totals row, not a person.")
    who = name[: LONGEST[Part.NAME]] or "This entry"
    if cells.is_goods(ticket):
        raise LeftOut(f"{quoted(ticket)} is something that was bought, and not a person.")
    if why := _why_cancelled(row):
        raise LeftOut(f"{who} {why}.", _cancelled(row) if not cells.hands_on_ticket(ticket)[1] else None)
    if cells.role_in(ticket) == cells.HELPER:
        raise LeftOut(f"{who} is down as {quoted(ticket)}, and not in a {words.car}.")
    if not name:
        has_passengers = any(_name(row, seat) for seat in row.sheet.seats)
        if in_an_order and (ticket or _name(row, BUYER)) and not has_passengers:
            return  # the order's other rows may tell whose it is
        if has_passengers or _looks_like_an_entry(row, ticket):
            raise BadInput(f"{row.sheet.name_heading}: {NO_NAME}")
        raise LeftOut("It names nobody.")


def _looks_like_an_entry(row: Row, ticket: str) -> bool:
    numbered = row.text(Part.NUMBER) and (row.text(Part.HANDS) or row.text(Part.VEHICLE))
    return bool(ticket or numbered or row.text(Part.EMAIL) or row.text(Part.PHONE))


def _why_cancelled(row: Row) -> str:
    for status in row.each(Part.STATUS):
        if cells.is_cancelled(status):
            return f"is marked {quoted(status)}"
    if cells.yes_or_no(coming := row.text(Part.COMING)) is False or cells.is_cancelled(coming):
        return "isn’t coming"
    for mark in row.each(Part.CANCELLED):
        if (
            cells.yes_or_no(mark) or cells.is_cancelled(mark) or re.search(r"[1-9]\d{3}|\d/\d", mark)
        ):  # a date
            return "has cancelled"
    return "was refunded in full" if refund_on(row) and paid_on(row).amount == 0 else ""


def _cancelled(row: Row) -> Cancelled:
    people = [
        Listed(row.number, name, 0, phone=row.text(Part.PHONE, seat), email=row.text(Part.EMAIL, seat))
        for seat in row.sheet.seats
        for name in _names(row, seat)
    ]
    marks = [*row.each(Part.STATUS), *row.each(Part.CANCELLED)]
    if any(row.each(Part.CANCELLED)):
        marks.append(row.sheet.heading(Part.CANCELLED))
    cancelled = Cancelled(row.number, None, people, any(map(cells.says_refunded, marks)), None)
    with suppress(BadInput):  # a slip on a row that isn't entered stops nothing
        cancelled.number = row.parsed(cells.car_number, Part.NUMBER)
        paid = paid_on(row).amount
        cancelled.refunded |= bool(refund_on(row)) and paid == 0
        cancelled.kept = None if cancelled.refunded else paid
    return cancelled


def _people(row: Row, seat: int) -> Iterator[Listed]:
    joint = cells.is_joint(row.text(Part.HANDS, seat))
    if not (names := _names(row, seat)) and seat:
        if joint or row.parsed(cells.count_in, Part.HANDS, seat):
            raise row.trouble(
                Part.HANDS, seat, f"these hands have no {words.passenger}. Give a name, or clear them."
            )
        return
    says_hands = row.sheet.has(Part.HANDS, seat) or row.sheet.has(Part.EXTRA, seat)
    hands = 0 if joint else _hands(row, seat, int(seat == 0 or says_hands))
    if len(names) > 1 and hands:
        cause = f"{quoted(_name(row, seat))} is {len(names)} people. Give each a column, to show who plays."
        raise row.trouble(Part.HANDS if row.sheet.has(Part.HANDS, seat) else Part.EXTRA, seat, cause)
    member = bool(cells.yes_or_no(row.text(Part.MEMBER, seat))) if row.sheet.has(Part.MEMBER, seat) else None
    phone, email = (_contact(row, part, seat) for part in (Part.PHONE, Part.EMAIL))
    paid = paid_on(row, seat).amount if seat else None
    size = row.text(Part.SIZE, seat) if len(names) == 1 else ""
    for name in names or [""]:
        if len(name) > LONGEST[Part.NAME]:
            cause = f"{quoted(name)} is too long. A name has 100 letters at most."
            raise BadInput(f"{row.sheet.name_heading}: {cause}")
        yield Listed(row.number, name, hands, joint, member, phone, email, paid, says_hands, size=size)
        paid = None


def _names(row: Row, seat: int) -> list[str]:
    """Only the passengers' cell can hold several."""
    named = _name(row, seat)
    return [_turned(row, name) for name in (several_names(named) if seat else [named]) if name]


def _turned(row: Row, name: str) -> str:
    return first_name_first(name) if row.sheet.layout.last_name_first else name


def _name(row: Row, seat: int) -> str:
    name = whole_name(*(row.text(part, seat) for part in OF_A_NAME))
    if cells.is_nothing(name) and not row.sheet.to_the_letter:
        return ""
    return _turned(row, name) if seat == BUYER else name


def _hands(row: Row, seat: int, otherwise: int) -> int:
    hands = row.parsed(cells.count_in, Part.HANDS, seat)
    return (otherwise if hands is None else hands) + (row.parsed(cells.count_in, Part.EXTRA, seat) or 0)


def _contact(row: Row, part: Part, seat: int) -> str:
    if len(text := row.text(part, seat)) > LONGEST[part]:
        raise row.trouble(part, seat, f"{quoted(text)} is too long. Cut it to {LONGEST[part]} characters.")
    return "" if cells.is_nothing(text) and not row.sheet.to_the_letter else text
