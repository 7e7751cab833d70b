"""One row of a roster, read by itself."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from rally.roster import cells
from rally.roster.layout import Layout, is_own
from rally.roster.listing import Listed
from rally.roster.meanings import NAMES, Meaning, Part
from rally.roster.names import first_name_first, several_names
from scoring.errors import BadInput, quoted
from scoring.spreadsheet import Table

T = TypeVar("T")
LONGEST = {Part.NAME: 100, Part.PHONE: 40, Part.EMAIL: 254, Part.VEHICLE: 100}  # characters


class LeftOut(Exception):
    """The row is nobody to enter, and nothing is wrong with it."""


@dataclass(frozen=True)
class Line:
    row: int
    people: list[Listed]  # the row's own person, then their passengers
    number: int | None
    order: str
    role: str
    vehicle: str
    buys_hands: bool  # the row is a ticket for hands, which add to its buyer's
    extra: bool  # and they come on top of a first hand
    note: str


class LineReader:
    def __init__(self, table: Table, layout: Layout) -> None:
        self.layout, self.to_the_letter = layout, is_own(table)
        self.headings = [
            f"column {n}" if layout.no_headings or not heading else quoted(heading).strip('"')
            for n, heading in enumerate(table.header, start=1)
        ]
        self.columns: defaultdict[tuple[Part, int], list[int]] = defaultdict(list)
        for column, meaning in enumerate(layout.meanings):
            if meaning:
                self.columns[meaning].append(column)
        self.seats = sorted({seat for part, seat in self.columns if part in NAMES})
        named = next(self.columns[Meaning(part)][0] for part in NAMES if Meaning(part) in self.columns)
        self.name_heading = self.headings[named]
        self.car_per_row = len(self.seats) > 1 or cells.role_in(self.name_heading) == cells.DRIVER

    def read(self, number: int, row: list[str]) -> Line:
        """Raises `LeftOut`, or `BadInput` that begins with the column."""
        self.number, self.row = number, row
        ticket = self._text(Part.ROLE)
        self._check_is_entered(ticket)
        people = [person for seat in self.seats for person in self._people(seat)]
        bought, extra = cells.hands_on_ticket(ticket) if not self._text(Part.HANDS) else (0, False)
        if bought:
            quantity = self._parsed(cells.count_in, Part.QUANTITY)
            people[0].hands = bought * (1 if quantity is None else quantity)
        return Line(
            number,
            people,
            self._parsed(cells.car_number, Part.NUMBER),
            "" if cells.is_nothing(order := self._text(Part.ORDER)) else order.casefold(),
            self._role(ticket),
            self._text(Part.VEHICLE)[: LONGEST[Part.VEHICLE]].strip(),
            bool(bought),
            extra,
            "" if bought else self._unused_tickets(people[0]),
        )

    def is_a_passenger(self) -> bool:
        """Of the row last read, even if it was left out."""
        return self._role(self._text(Part.ROLE)) == cells.PASSENGER

    def _check_is_entered(self, ticket: str) -> None:
        name = self._name(0)
        # A total's label may be in any column. It must be the whole cell, since Ann Sum is a person.
        label = name if name[:1].isalpha() else next(filter(None, self.row))
        if cells.is_total(label) and not cells.role_in(ticket):
            raise LeftOut("This is a totals row, not a person.")
        who = name[: LONGEST[Part.NAME]] or "This entry"
        for column in self.columns.get(Meaning(Part.STATUS), ()):
            if cells.is_cancelled(self.row[column]):
                raise LeftOut(f"{who} is marked {quoted(self.row[column])}.")
        if cells.yes_or_no(coming := self._text(Part.COMING)) is False or cells.is_cancelled(coming):
            raise LeftOut(f"{who} isn’t coming.")
        if cells.yes_or_no(cancelled := self._text(Part.CANCELLED)) or cells.is_cancelled(cancelled):
            raise LeftOut(f"{who} has cancelled.")
        if cells.role_in(ticket) == cells.HELPER:
            raise LeftOut(f"{who} is down as {quoted(ticket)}, and not in a car.")
        if not name:
            is_entry = ticket or self._text(Part.EMAIL) or self._text(Part.PHONE)
            if (
                is_entry
                or any(map(self._name, self.seats))
                or (self._text(Part.NUMBER) and self._text(Part.HANDS))
            ):
                raise BadInput(f"{self.name_heading}: the name is missing. Fill it in, or delete the row.")
            raise LeftOut("It names nobody.")

    def _unused_tickets(self, person: Listed) -> str:
        tickets = self._text(Part.QUANTITY)
        if not re.match(r"[2-9]|1[0-9]", tickets) or self._text(Part.HANDS):
            return ""
        return f"{person.name} has {tickets[:9]} tickets. If those are hands, mark that column as Hands."

    def _role(self, ticket: str) -> str:
        if role := cells.role_in(ticket):
            return role
        if ticket and cells.role_in(self.headings[self.columns[Meaning(Part.ROLE)][0]]) == cells.DRIVER:
            return {True: cells.DRIVER, False: cells.PASSENGER, None: ""}[cells.yes_or_no(ticket)]
        return cells.DRIVER if self.car_per_row else ""

    def _people(self, seat: int) -> Iterator[Listed]:
        if not (named := self._name(seat)):
            if seat and (self._joint(seat) or self._parsed(cells.count_in, Part.HANDS, seat)):
                raise self._trouble(
                    Part.HANDS, seat, "these hands have no passenger. Give a name, or clear them."
                )
            return
        names = several_names(named) if seat else [named]
        hands = self._hands(seat)
        if len(names) > 1 and hands:
            cause = (
                f"{quoted(named)} is {len(names)} people. Give each a column, so that it is clear who plays."
            )
            raise self._trouble(Part.HANDS, seat, cause)
        member = bool(cells.yes_or_no(self._text(Part.MEMBER, seat)))
        phone, email = (self._contact(part, seat) for part in (Part.PHONE, Part.EMAIL))
        for name in names:
            if len(name) > LONGEST[Part.NAME]:
                raise BadInput(
                    f"{self.name_heading}: {quoted(name)} is too long. A name has 100 letters at most."
                )
            name = first_name_first(name) if self.layout.last_name_first else name
            yield Listed(self.number, name, hands, self._joint(seat), member, phone, email)

    def _name(self, seat: int) -> str:
        whole, first, last = (self._text(part, seat) for part in NAMES)
        if first and last:
            name = whole if last in whole and first in whole else f"{first} {last}"
        elif last and last not in whole:  # "Name" beside "Surname" is a first name
            name = f"{whole} {last}".strip()
        else:
            name = whole or first
        return "" if cells.is_nothing(name) and not self.to_the_letter else name

    def _joint(self, seat: int) -> bool:
        return cells.is_joint(self._text(Part.HANDS, seat))

    def _hands(self, seat: int) -> int:
        if self._joint(seat):
            return 0
        has_a_column = any(Meaning(part, seat) in self.columns for part in (Part.HANDS, Part.EXTRA))
        hands = self._parsed(cells.count_in, Part.HANDS, seat)
        if hands is None:
            hands = int(seat == 0 or has_a_column)
        return hands + (self._parsed(cells.count_in, Part.EXTRA, seat) or 0)

    def _contact(self, part: Part, seat: int) -> str:
        if len(text := self._text(part, seat)) > LONGEST[part]:
            raise self._trouble(
                part, seat, f"{quoted(text)} is too long. Cut it to {LONGEST[part]} characters."
            )
        return "" if cells.is_nothing(text) and not self.to_the_letter else text

    def _text(self, part: Part, seat: int = 0) -> str:
        """Cut well past any length that is allowed, so that no pattern works through a huge cell."""
        columns = self.columns.get((part, seat))
        return " ".join([self.row[n] for n in columns if self.row[n]])[:1000] if columns else ""

    def _parsed(self, parse: Callable[[str], T], part: Part, seat: int = 0) -> T:
        try:
            return parse(self._text(part, seat))
        except BadInput as error:
            raise self._trouble(part, seat, str(error)) from error

    def _trouble(self, part: Part, seat: int, cause: str) -> BadInput:
        return BadInput(f"{self.headings[self.columns[Meaning(part, seat)][0]]}: {cause}")
